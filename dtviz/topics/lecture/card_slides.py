"""A page with no player, as slides: its words, tables, formulas, trees, regions and plots."""

import re
from collections.abc import Iterator, Sequence
from itertools import pairwise
from math import ceil

from markupsafe import Markup

from dtviz.export.slide_panels import steps_panel, table_panel, words_panel
from dtviz.export.slide_parts import Json, Panel, Slide, captioned
from dtviz.text import Translator
from dtviz.topics.lecture.card_figures import outline_panel, regions_panel
from dtviz.topics.lecture.card_plots import plots_panel

# A panel's weight here is its height, in points.
PAGE, LINE, FORMULA, PICTURE = 440, 17, 60, 190
LINE_LETTERS, TABLE_ROWS = 120, 20
# The height that a stop's own text may take from the page.
OWN_WORDS = 70
TREE, REGIONS = r'<div[^>]*"dtviz-small-tree.*?</ul>(?!</li>)', r'(?:<svg[^>]*"dtviz-regions.*?</svg>)+'
# It stays on the line of its column.
TARGET = '<p class="dtviz-target"'
LABEL = re.compile(r"</strong>(<[^/>]*>)*$")
BLOCKS = re.compile(
    rf"({TREE}|{REGIONS}|<table.*?</table>|(?:<math.*?</math>)+|<h[23].*?</h[23]>)|</(?:p|li)>(?!{TARGET})",
    re.DOTALL,
)


def card_slides(parts: Sequence[Json], translate: Translator) -> list[Slide]:
    if cards := [card for part in parts for card in part.get("data", {}).get("cards", ())]:
        return [slide for card in cards for slide in _exercise(card)]
    blocks = [
        block
        for part in parts
        for block in (
            [plots_panel(part["plots"], translate)] if "plots" in part else _blocks(part.get("html", ""))
        )
    ]
    headline = _words(str(blocks.pop(0))) if blocks and _is_heading(blocks[0]) else ""
    return [Slide(captioned(headline), [(1, page)]) for page in _pages(blocks)]


def _exercise(card: Json) -> Iterator[Slide]:
    """The questions stand beside what is given. A later step would give away the one before it."""
    asked = [(card["intro"], "")]
    for question in card["questions"][: 1 if card["stepwise"] else None]:
        asked += [(question["prompt"], "bold"), ("\n".join(f"○ {one}" for one in question["options"]), "")]
    questions = [words_panel([line for line in asked if line[0]], 14)]
    for page in _pages(_blocks(card["given"])):
        columns = [(1.5, page), (1, questions)] if page[1:] else [(1, questions)]
        yield Slide(captioned(card["title"]), columns)


def _blocks(html: str) -> list[str]:
    return [block for block in BLOCKS.split(html) if block and _says(block)]


def _is_heading(block: str | Panel) -> bool:
    return isinstance(block, str) and block.startswith("<h")


def _pages(blocks: Sequence[str | Panel]) -> list[list[Panel]]:
    """Each ends with an empty panel, which takes the height that is left."""
    pages: list[list[Panel]] = [[]]
    starts = [at for at, block in enumerate(blocks) if not at or _is_heading(block)]
    for start, end in pairwise([*starts, len(blocks)]):
        section = [panel for block in blocks[start:end] for panel in _panels(block)]
        # What a heading begins stays on one slide if it can, and else each bold line stays with what follows it.
        ends = [at for at, panel in enumerate(section[:-1], 1) if panel.name != "bold"]
        for first, last in pairwise([0, *(ends if _height(section) > PAGE else ()), len(section)]):
            together = section[first:last]
            if pages[-1] and _height([*pages[-1], *together]) > PAGE:
                pages.append([])
            pages[-1] += together
    return [[*page, Panel(lambda *_: None, max(0, PAGE - OWN_WORDS - _height(page)))] for page in pages]


def _says(block: str) -> bool:
    return bool(re.fullmatch(REGIONS, block, re.DOTALL) or _words(block))


def _panels(block: str | Panel) -> Iterator[Panel]:
    if isinstance(block, Panel):
        yield block._replace(weight=PICTURE)
    elif re.fullmatch(TREE, block, re.DOTALL):
        depths = [
            block.count("<ul", 0, at.start()) - block.count("</ul", 0, at.start()) - 1
            for at in re.finditer("<li", block)
        ]
        nodes = [_words(node) for node in re.split("<li.*?>", block.replace("</em>", " → "))[1:]]
        yield outline_panel([*zip(depths, nodes, strict=True)])._replace(weight=min(LINE * len(nodes), PAGE))
    elif re.fullmatch(REGIONS, block, re.DOTALL):
        yield regions_panel(re.findall("<svg.*?</svg>", block, re.DOTALL))._replace(weight=PICTURE)
    elif block.startswith("<math"):
        yield steps_panel([("", re.findall("<math.*?</math>", block, re.DOTALL))])._replace(weight=FORMULA)
    elif block.startswith("<table"):
        lines = re.findall(r"<tr.*?</tr>", block, re.DOTALL)
        head, *rows = [[*map(_words, re.findall(r"<t[hd].*?</t[hd]>", line, re.DOTALL))] for line in lines]
        if any(len("".join(row)) > LINE_LETTERS for row in rows):
            for first_cell, *cells in rows:
                yield _paragraph(first_cell, "bold")
                yield from (
                    _paragraph(f"{name}: {cell}") for name, cell in zip(head[1:], cells, strict=False) if cell
                )
            return
        # A column of bars has no words.
        kept = [at for at in range(len(head)) if not rows or any(row[at:] and row[at] for row in rows)]
        head, *rows = [[cell for at, cell in enumerate(row) if at in kept] for row in (head, *rows)]
        for first in range(0, len(rows), TABLE_ROWS):
            some = rows[first : first + TABLE_ROWS]
            yield table_panel("", head, some, ())._replace(weight=15 * (len(some) + 4))
    else:
        # Boxes, the ends of a range, and a value and its count must not run into one number.
        block = re.sub(r'("dtviz-ends"><span>[^<]*)', r"\1 …", block)
        block = re.sub(r'("dtviz-value"[^>]*><span[^>]*>[^<]*)(?=</span><span>[^<])', r"\1:", block)
        text = " · ".join(filter(None, map(_words, re.split("</div>|</p>", block))))
        yield _paragraph(text, "bold" if _is_heading(block) or LABEL.search(block) else "")


def _paragraph(text: str, look: str = "") -> Panel:
    height = LINE * ceil(len(text) / LINE_LETTERS) + 9
    return words_panel([(text, look)], 13)._replace(weight=height, name=look)


def _words(html: str) -> str:
    """A drawing's labels mean nothing without it."""
    return Markup(re.sub("<svg.*?</svg>", "", html, flags=re.DOTALL).replace("><", "> <")).striptags()


def _height(panels: Sequence[Panel]) -> float:
    return sum(panel.weight + 8 for panel in panels)
