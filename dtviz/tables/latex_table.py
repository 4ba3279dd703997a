"""A LaTeX `tabular`, from its source to records."""

import re
import unicodedata

from latex2mathml.symbols_parser import convert_symbol

from dtviz.tables.table import Records

GROUP = r"\{(?:[^{}]|\{(?:[^{}]|\{[^{}]*+\})*+\})*+\}"
START = re.compile(
    rf"\\begin\{{(?:(?:tabular[x*y])\}}\s*{GROUP}|(?:tabular|longtable|array)\}})\s*(?:\[\w*\])?\s*{GROUP}"
)
END = re.compile(r"\\end\{(?:tabular[x*y]?|longtable|array)\}")
COMMENT = re.compile(r"(?<!\\)%.*")
ROW_END = re.compile(r"\\\\\*?(?:\[[\d.-]+\w\w\])?|\\tabularnewline\b")
LINE_END = re.compile(r"\\\\(?:\[\w+\])?\s*(?:[\\%].*)?$")
SPAN = re.compile(r"\\multi(column|row)\s*\{(\d{1,3})\}\s*(?:\*|" + GROUP + ")")
# Commands whose first argument is not text to keep.
LAYOUT = re.compile(
    r"\\(?:cline|cmidrule(?:\(\w*\))?|(?:row|cell|text)?color(?:\[\w*\])?|[hv]space\*?|label|caption|footnote|"
    rf"noalign|hhline|phantom)\s*{GROUP}|\\(?:(?:top|mid|bottom)rule|addlinespace)(?:\[[^]]*\])?"
)
ACCENTS = dict(zip("'`^\"~uvc", "\u0301\u0300\u0302\u0308\u0303\u0306\u030c\u0327", strict=True))
ACCENT = re.compile(r"\\(['`^\"~]|[uvc](?![a-zA-Z]))\s*\{?\\?([a-zA-Z])\}?")
SIGNS = {"le": "≤", "ge": "≥", "textless": "<", "textgreater": ">", "dots": "…", "ldots": "…", "circ": "°"}
PIECE = re.compile(r"\\([a-zA-Z]+)|\\(.)|--+|[${}^_]|~")


def is_latex(start: str) -> bool:
    """Whether a text begins a `tabular`, or holds only its rows."""
    lines = [line for line in start.splitlines()[:20] if "&" in line]
    return bool(START.search(start)) or (len(lines) > 1 and all(map(LINE_END.search, lines[:-1])))


def latex_records(text: str) -> Records:
    """The rows of the first `tabular`, each with the line that its first cell is on."""
    text = COMMENT.sub("", text)
    opening = START.search(text)
    start = opening.end() if opening else 0
    line, last = text.count("\n", 0, start) + 1, 0
    # For each column, the cell that `\multirow` carries down, once for each row.
    carried: dict[int, list[str]] = {}
    for row in ROW_END.split(END.split(text[start:])[0]):
        cells: list[str] = []
        for typed in re.split(r"(?<!\\)&", row):
            span, cell = SPAN.search(typed), _plain(typed)
            if span and span[1] == "row":
                carried[len(cells)] = [cell] * int(span[2])
            above = carried[len(cells)].pop() if carried.get(len(cells)) else ""
            cells += [cell or above, *[""] * (int(span[2]) - 1 if span and span[1] == "column" else 0)]
        if any(cells):
            last = max(last + 1, line + row.partition("&")[0].count("\n"))
            yield last, cells
        line += row.count("\n")


def _plain(cell: str) -> str:
    """What a cell shows: its words and signs, without the commands that style them."""
    cell = ACCENT.sub(lambda found: found[2] + ACCENTS[found[1]], LAYOUT.sub("", SPAN.sub("", cell)))
    return unicodedata.normalize("NFC", " ".join(PIECE.sub(_shown, cell).split()))


def _shown(piece: re.Match[str]) -> str:
    if piece[1]:
        code = convert_symbol(piece[0])
        return SIGNS.get(piece[1]) or (chr(int(code, 16)) if code else "")
    if piece[2]:
        return " " if piece[2] in ",;:" else "" if piece[2] in "()!" else piece[2]
    return {"~": " ", "-": "–"}.get(piece[0][0], "")
