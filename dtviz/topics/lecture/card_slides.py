"""A page with no player, as slides: its words, tables, formulas, trees and regions, without its plots."""

import re
from collections.abc import Iterator, Sequence
from math import ceil

from markupsafe import Markup, escape

from dtviz.export.slide_panels import steps_panel, table_panel, words_panel
from dtviz.export.slide_parts import Json, Panel, Slide, captioned
from dtviz.text import Translator
from dtviz.topics.lecture.card_figures import outline_panel, regions_panel

# A panel's weight here is its height, in points.
PAGE, LINE, FORMULA, PICTURE = 440, 17, 60, 190
LINE_LETTERS, TABLE_ROWS = 120, 20
TREE, REGIONS = r'<div[^>]*"dtviz-small-tree.*?</ul>(?!</li>)', r'(?:<svg[^>]*"dtviz-regions.*?</svg>)+'
BLOCKS = re.compile(
    rf"({TREE}|{REGIONS}|<table.*?</table>|(?:<math.*?</math>)+|<h[23].*?</h[23]>)|</(?:p|li)>", re.DOTALL
)


def card_slides(parts: Sequence[Json], translate: Translator) -> list[Slide]:
    blocks = [block for part in parts for block in BLOCKS.split(_html(part)) if block and _says(block)]
    headline = _words(blocks.pop(0)) if blocks and blocks[0].startswith("<h") else ""
    pages: list[list[Panel]] = [[]]
    for panel in (panel for block in blocks for panel in _panels(block, translate)):
        if pages[-1] and _height([*pages[-1], panel]) > PAGE:
            pages.append([])
        pages[-1].append(panel)
    return [
        Slide(captioned(headline), [(1, [*page, Panel(lambda *_: None, max(0, PAGE - _height(page)))])])
        for page in pages
    ]


def _html(part: Json) -> str:
    exercises = (
        f"<h2>{escape(card['title'])}</h2><p>{escape(card['intro'])}</p>{card['given']}"
        # A later step would give away the one before it.
        + "".join(map(_question, card["questions"][: 1 if card["stepwise"] else None]))
        for card in part.get("data", {}).get("cards", ())
    )
    return str(part.get("html", "")) + "".join(exercises)


def _question(asked: Json) -> str:
    options = " ".join(f"○\u00a0{one}" for one in asked["options"] or ())
    return f"<p>{escape(asked['prompt'])} {escape(options)}</p>"


def _says(block: str) -> bool:
    return bool(re.fullmatch(REGIONS, block, re.DOTALL) or _words(block))


def _panels(block: str, translate: Translator) -> Iterator[Panel]:
    if re.fullmatch(TREE, block, re.DOTALL):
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
            yield _paragraph(" | ".join(head), "bold")
            yield from (_paragraph(" | ".join(filter(None, row))) for row in rows)
            return
        for first in range(0, len(rows), TABLE_ROWS):
            some = rows[first : first + TABLE_ROWS]
            yield table_panel("", head, some, (), translate)._replace(weight=15 * (len(some) + 4))
    else:
        yield _paragraph(_words(block), "bold" if block.startswith("<h") else "")


def _paragraph(text: str, look: str = "") -> Panel:
    return words_panel([(text, look)], 13)._replace(weight=LINE * ceil(len(text) / LINE_LETTERS) + 9)


def _words(html: str) -> str:
    """A drawing's labels mean nothing without it."""
    return Markup(re.sub("<svg.*?</svg>", "", html, flags=re.DOTALL).replace("><", "> <")).striptags()


def _height(panels: Sequence[Panel]) -> float:
    return sum(panel.weight + 8 for panel in panels)
