"""A tree as a picture of its own: SVG, PNG or PDF."""

import io
import math
from collections.abc import Collection, Sequence

from dtviz.engine import Tree
from dtviz.export.fonts import fallback_fonts
from dtviz.export.sheet_figure import as_figure, drawing
from dtviz.export.tree_drawing import Shown, TreeDrawing, draw_legend, legend_places
from dtviz.player import fonts
from dtviz.story import Wording, tree_picture
from dtviz.text import Translator

# A PNG's dots an inch, its most pixels in all, and its most along one side.
SHARP, MAX_PIXELS, MAX_ACROSS = 144, 25_000_000, 30_000
# In points. A larger tree is scaled down, since PDF readers refuse larger pages.
LARGEST = 14_000
MARGIN, NAME_WIDTH, TEXT, HEADING = 16, 48, 13, 44
UNDATED = {"svg": {"Date": None}, "pdf": {"CreationDate": None}, "png": {}}


def trees_page(
    kind: str,
    trees: Sequence[tuple[Tree, Collection[int], str]],
    unfinished: str,
    translate: Translator,
    path: Sequence[int] = (),
) -> bytes:
    """Trees of one table, one under another. Each comes with the leaves that say `unfinished`, and any heading.

    The nodes on a row's `path` stand out, and most of all the last.
    """
    wording, content, pictures = Wording(trees[0][0].data, translate, NAME_WIDTH), io.BytesIO(), []
    for tree, waiting, _ in trees:
        picture = tree_picture(tree, Wording(tree.data, translate, NAME_WIDTH))
        titles = {box["id"]: box["question"] or box["prediction"] for box in picture["nodes"]}
        titles |= {at: unfinished for at in waiting if at in titles}
        pictures.append(Shown(picture, titles, waiting, path[-1] if path else None, path))
    names = [wording.label(label) for label in wording.data.classes or ()]
    title = translate("bar.target", name=wording.label(wording.data.target_name))
    scale = min(1, LARGEST / max(length for shown in pictures for length in shown.size()))
    heights = [
        (HEADING if heading else 0, shown.size()[1] * scale)
        for shown, (*_, heading) in zip(pictures, trees, strict=True)
    ]
    with drawing([*dict.fromkeys(family for tree, *_ in trees for family in fallback_fonts(tree))]) as sheet:
        longest = max(sheet.text_width(text, TEXT, "bold") for text in (title, *names)) + 2 * TEXT
        across = max(*(shown.size()[0] * scale for shown in pictures), longest, 300)
        top = MARGIN + 26 + max((y + 22 for _, y in legend_places(sheet, names, across, TEXT)), default=0)
        width, height = across + 2 * MARGIN, top + sum(map(sum, heights)) + MARGIN
        sheet.text(MARGIN, MARGIN + 6, title, TEXT, face="bold")
        draw_legend(sheet, names, (MARGIN, MARGIN + 28), across, TEXT)
        for shown, (above, own), (*_, heading) in zip(pictures, heights, trees, strict=True):
            if heading:
                sheet.text(MARGIN, top + above - TEXT, heading, TEXT, across, face="bold")
            TreeDrawing(sheet, shown, (MARGIN, top + above), (across, own), translate, always_cards=True)
            top += above + own
        dots = min(SHARP, 72 * math.sqrt(MAX_PIXELS / (width * height)), 72 * MAX_ACROSS / max(width, height))
        as_figure(sheet, width, height).savefig(content, format=kind, dpi=dots, metadata=UNDATED[kind])
    return _with_font(content.getvalue().decode()).encode() if kind == "svg" else content.getvalue()


def _with_font(svg: str) -> str:
    """An SVG that holds the player's text font, for the programs that read fonts from one."""
    rules = fonts.embedded_text([svg]) + 'text { font-family: Inter, "DejaVu Sans", sans-serif !important; }'
    return svg.replace("</style>", f"{rules}</style>", 1)
