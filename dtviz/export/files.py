"""Every kind of file that a tree can be taken away as, by its ending."""

import json
import math
from collections.abc import Callable
from functools import partial

from dtviz.export.latex import working_latex
from dtviz.export.picture import tree_dot
from dtviz.export.replay import replay_html
from dtviz.export.snapshot import Snapshot
from dtviz.export.text import text_rules
from dtviz.export.trace_format import tree_to_dict
from dtviz.story.board import check_size
from dtviz.story.layout import render
from dtviz.text import Translator

# A PNG's dots an inch, its most pixels in all, and its most along one side.
SHARP, MAX_PIXELS, MAX_ACROSS = 144, 25_000_000, 30_000
MARGIN_INCHES = 0.45


def _dot(snapshot: Snapshot, translate: Translator) -> str:
    tree, waiting = snapshot.so_far()
    return tree_dot(tree, translate, waiting)


def _picture(kind: str, snapshot: Snapshot, translate: Translator) -> bytes:
    check_size(snapshot.so_far()[0])
    source = _dot(snapshot, translate)
    if kind == "png":
        source = source.replace("{", f"{{dpi={_dots_per_inch(source)};", 1)
    return render(source, kind)


def _dots_per_inch(source: str) -> float:
    """A PNG's resolution: lower for a tree so large that its picture would pass the bounds."""
    scale, *sides = map(float, render(source, "plain").split(maxsplit=4)[1:4])
    width, height = (scale * side + MARGIN_INCHES for side in sides)
    return min(SHARP, math.sqrt(MAX_PIXELS / (width * height)), MAX_ACROSS / max(width, height))


def _latex(snapshot: Snapshot, translate: Translator) -> str:
    tree, waiting = snapshot.so_far()
    check_size(tree)
    return working_latex(tree, translate, waiting)


WRITERS: dict[str, Callable[[Snapshot, Translator], str | bytes]] = {
    "html": replay_html,
    **{kind: partial(_picture, kind) for kind in ("svg", "png", "pdf")},
    "dot": _dot,
    "txt": lambda snapshot, translate: text_rules(snapshot.finished, translate),
    "tex": _latex,
    "json": lambda snapshot, _: json.dumps(
        tree_to_dict(snapshot.finished), ensure_ascii=False, allow_nan=False
    ),
}


def exported(ending: str, snapshot: Snapshot, translate: Translator) -> bytes:
    content = WRITERS[ending](snapshot, translate)
    return content.encode(errors="replace") if isinstance(content, str) else content
