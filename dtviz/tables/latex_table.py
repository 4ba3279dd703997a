"""A LaTeX `tabular`, from its source to records."""

import math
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
FRACTION = re.compile(rf"\\(?:[dts]|nice)?frac\s*({GROUP}|\d)\s*({GROUP}|\d)")
ROOT = re.compile(r"\\sqrt\s*(\{[\w.]+\}|\d)")
POWER = re.compile(r"\^(\{-?\d+\}|\d)")
NUMBER, SUPERSCRIPTS = r"\d+(?:\.\d+)?", "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
RAISED, LOWERED = str.maketrans("0123456789-", SUPERSCRIPTS), str.maketrans(SUPERSCRIPTS, "0123456789-")
# These stay, or what is left of a formula would read as another number.
FUNCTIONS = ("log", "ln", "lg", "exp", "sin", "cos", "tan", "binom")
PIECE = re.compile(r"\\([a-zA-Z]+)|\\(.)|--+|[${}~]|(?<!\d)[_^]|[_^](?!\{?-?\d)")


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
    lined = POWER.sub(_raised, ROOT.sub(r"√\1", FRACTION.sub(_over, cell)))
    shown = unicodedata.normalize("NFC", " ".join(PIECE.sub(_shown, lined).split()))
    return _worked_out(shown) if lined != cell else "" if shown == "–" else shown


def _over(fraction: re.Match[str]) -> str:
    """`1/2`, `(a+b)/2`, and with a space after a whole number, `2 1/2`."""
    parts = (part if re.fullmatch(r"\{?-?[\w.]+\}?", part) else f"({part})" for part in fraction.groups())
    return " " + "/".join(parts)


def _raised(power: re.Match[str]) -> str:
    return power[1].translate(RAISED)


def _worked_out(shown: str) -> str:
    """A fraction, a root or a power of plain numbers as a decimal. Anything else stays as it is shown."""
    text = shown.replace("−", "-")
    sign, text = -1 if text.startswith("-") else 1, text.removeprefix("-").strip()
    try:
        if found := re.fullmatch(rf"(?:(\d+) )?(-?{NUMBER})/({NUMBER})", text):
            value = float(found[1] or 0) + float(found[2]) / float(found[3])
        elif found := re.fullmatch(rf"√({NUMBER})", text):
            value = math.sqrt(float(found[1]))
        elif found := re.fullmatch(rf"(?:({NUMBER}) ?[×⋅·] ?)?({NUMBER})(⁻?[{SUPERSCRIPTS[:10]}]+)", text):
            value = float(found[1] or 1) * float(found[2]) ** int(found[3].translate(LOWERED))
        else:
            return shown
    except ArithmeticError:
        return shown
    return f"{sign * value:.15g}"


def _shown(piece: re.Match[str]) -> str:
    if piece[1] in FUNCTIONS:
        return f"{piece[1]} "
    if piece[1]:
        code = convert_symbol(piece[0])
        return SIGNS.get(piece[1]) or (chr(int(code, 16)) if code else "")
    if piece[2]:
        return " " if piece[2] in ",;:" else "" if piece[2] in "()!" else piece[2]
    return {"~": " ", "-": "–"}.get(piece[0][0], "")
