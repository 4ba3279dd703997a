"""A Matplotlib page to draw on. Places are in points from its top left corner."""

import logging
import re
import threading
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import Any

import matplotlib as mpl
from matplotlib.figure import Figure
from matplotlib.font_manager import FontProperties
from matplotlib.textpath import text_to_path

INK, MUTED, EDGE, TRACK, ACCENT = "#161c2d", "#4d576a", "#8792a3", "#eceef3", "#6d28d9"
NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
# Matplotlib's settings and fonts are shared by all threads.
_MATPLOTLIB = threading.Lock()
# It remarks on the dates inside Matplotlib's own fonts, and on a fallback font that has no bold.
for _name in ("fontTools", "matplotlib.font_manager"):
    logging.getLogger(_name).setLevel(logging.ERROR)


@contextmanager
def drawing(fallbacks: Sequence[str] = ()) -> Iterator[None]:
    """Hold Matplotlib, with our settings in place of the user's. `fallbacks` are fonts for rarer letters."""
    settings: Any = {
        "font.family": ["DejaVu Sans", *fallbacks],
        "mathtext.fontset": "cm",
        "pdf.fonttype": 42,
        "svg.fonttype": "none",
        "svg.hashsalt": "dtviz",
        "savefig.bbox": None,
        "text.usetex": False,
    }
    with _MATPLOTLIB, mpl.rc_context(settings), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield


class Sheet:
    def __init__(self, width: float, height: float) -> None:
        self.figure = Figure(figsize=(width / 72, height / 72), dpi=72, facecolor="white")
        self.axes = self.figure.add_axes((0, 0, 1, 1), xlim=(0, width), ylim=(height, 0))
        self.axes.axis("off")

    def text(
        self, x: float, y: float, text: str, size: float, room: float | None = None, **look: Any
    ) -> None:
        """Write a text, smaller if it must be to fit its room. It is never read as a formula."""
        text = " ".join(NOT_IN_XML.sub(" ", text).split())
        if room is not None and len(text) * size > room:
            size *= min(1, room / max(1, text_width(text, size, look.get("weight", "normal"))))
        look.setdefault("color", INK)
        self.axes.text(x, y + 0.35 * size, text, size=size, parse_math=False, **look)


@lru_cache(maxsize=4096)
def text_width(text: str, size: float, weight: Any = "normal", *, math: bool = False) -> float:
    font, text = FontProperties(size=size, weight=weight), NOT_IN_XML.sub(" ", text)
    return float(text_to_path.get_text_width_height_descent(text, font, ismath=math)[0]) if text else 0.0
