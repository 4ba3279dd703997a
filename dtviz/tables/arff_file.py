"""Weka's ARFF, from lines to records. A line is cut into tokens as Weka cuts it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from dtviz.tables.decoding import lines_of
from dtviz.tables.limits import check_shape
from dtviz.tables.table import Declared, Reading, Records, unused_name
from dtviz.text import ENGLISH, DtvizError

# A quoted text, a comment, a word, or a brace or unclosed quote. Commas and blanks only part them.
TOKEN = re.compile(r"""'(?:[^'\\]|\\.)*+'|"(?:[^"\\]|\\.)*+"|%.*|[^\s,{}%'"]+|[{}'"]""")
ESCAPES = {"n": "\n", "r": "\r", "t": "\t"}
KINDS = {"numeric": "number", "real": "number", "integer": "number", "date": "date", "string": "text"}
WEIGHT = re.compile(rb"[^\s%][ \t,]*\{[ \t]*[0-9.eE+-]+[ \t]*\}[ \t,]*(?:%.*)?$", re.MULTILINE)


class Attribute(NamedTuple):
    name: str
    kind: str
    # A category's labels, or a date's pattern.
    details: dict[str, None]


def is_arff(lines: Iterable[str]) -> bool:
    said = (line.strip() for line in lines if line.strip() and not line.lstrip().startswith("%"))
    return any(re.match(r"@relation\s", line, re.IGNORECASE) for line in islice(said, 1))


def arff_records(text: bytes, reading: Reading) -> Records:
    lines = enumerate(lines_of(text), 1)
    header, attributes = _header(lines)
    names = [one.name for one in attributes]
    # A few letters of a sparse file can stand for a vast table.
    check_shape(sum(line.lstrip().startswith("{") for line in lines_of(text)), len(names))
    rows = text.split(b"\n", header)[-1]
    weighted = b"{" in rows and any(
        _tokens(found[0].decode(errors="ignore")) for found in WEIGHT.finditer(rows)
    )
    weights = unused_name(ENGLISH("read.weight_column"), names) if weighted else None
    patterns = [pattern for one in attributes if one.kind == "date" for pattern in one.details]
    reading.declared = Declared(
        header,
        {one.name: one.kind for one in attributes},
        {one.name: [*filter(None, one.details)] for one in attributes if one.kind == "category"},
        names[-1],
        weights=weights,
        date_order=next(({"d": "dmy", "M": "mdy"}.get(pattern[:1]) for pattern in patterns), None),
    )

    def records() -> Records:
        yield header, [*names, weights] if weights else names
        for line, typed in lines:
            if tokens := _tokens(typed):
                weight = "1"
                if weights and len(tokens) > 3 and (tokens[-3], tokens[-1]) == ("{", "}"):
                    tokens, weight = tokens[:-3], _number(tokens[-2], line)
                if len(tokens) < len(names) and tokens[0] != "{":
                    # Weka refuses an empty cell, though it can only mean a missing one.
                    tokens = _tokens(re.sub(r"(^|,)\s*(?=,|$)", r"\1?", typed.strip()))
                cells = _cells(tokens, attributes, line)
                yield line, [*cells, weight] if weights else cells

    return records()


def _header(lines: Iterator[tuple[int, str]]) -> tuple[int, list[Attribute]]:
    """The line of `@data`, and the attributes above it."""
    found: dict[str, Attribute] = {}
    line = 0
    for line, typed in lines:
        keyword, *rest = _tokens(typed) or ["@relation"]
        if keyword.lower() == "@data" and found:
            return line, list(found.values())
        if keyword.lower() != "@relation":
            one = _attribute(rest) if keyword.lower() == "@attribute" else None
            if one is None or found.setdefault(one.name, one) is not one:
                break
    raise DtvizError("read_error.arff.header", line=line)


def _attribute(tokens: list[str]) -> Attribute | None:
    match tokens:
        case [name, "{", *details, "}"] if not {"{", "}", "'", '"'} & {*details}:
            kind = "category"
        case [name, word, *details] if word.lower() in KINDS:
            kind = KINDS[word.lower()]
        case _:
            return None
    return Attribute(" ".join(_unquoted(name).split()), kind, dict.fromkeys(map(_unquoted, details)))


def _cells(tokens: list[str], attributes: Sequence[Attribute], line: int) -> list[str]:
    if tokens[0] == "{" and tokens[-1] == "}" and len(tokens) % 2 == 0:
        given = dict(zip(tokens[1:-1:2], tokens[2:-1:2], strict=True))
        pairs = [(one, given.pop(str(at), None)) for at, one in enumerate(attributes)]
        if not given:
            return [_cell(token, one, line) for one, token in pairs]
    elif len(tokens) == len(attributes) and not {"{", "}", "'", '"'} & {*tokens}:
        return [_cell(token, one, line) for one, token in zip(attributes, tokens, strict=True)]
    raise DtvizError("read_error.arff.row", line=line, width=len(attributes))


def _cell(token: str | None, attribute: Attribute, line: int) -> str:
    """Where a sparse row has no token, the cell is 0 or the first category."""
    if token is None:
        return next(iter(attribute.details), "?") if attribute.kind == "category" else "0"
    text = _unquoted(token)
    if text != "?" and attribute.kind == "category" and text not in attribute.details:
        raise DtvizError("read_error.arff.value", line=line)
    return _number(text, line) if attribute.kind == "number" and text != "?" else text


def _number(text: str, line: int) -> str:
    try:
        return repr(float(text))
    except ValueError:
        raise DtvizError("read_error.arff.number", line=line) from None


def _tokens(line: str) -> list[str]:
    tokens = TOKEN.findall(line)
    return tokens[:-1] if tokens and tokens[-1].startswith("%") else tokens


def _unquoted(token: str) -> str:
    if token[0] not in "'\"":
        return token
    return re.sub(r"\\(.)", lambda escape: ESCAPES.get(escape[1], escape[1]), token[1:-1])
