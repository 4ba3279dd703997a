"""Weka's ARFF, from lines to records."""

import re
from collections.abc import Iterable, Iterator
from itertools import islice

import arff

from dtviz.tables.decoding import lines_of
from dtviz.tables.limits import check_shape
from dtviz.tables.table import Declared, Reading, Records
from dtviz.text import DtvizError

KEYWORD = re.compile(r"\s*(@\w+)\s+")
ATTRIBUTE = re.compile(r"""(@attribute) ('.*?'|".*?"|[^\s{]+)\s*(.*)""", re.IGNORECASE)
# A comment may follow anything, unless its sign is inside quotes.
UNCOMMENTED = re.compile(r"""(?:[^%'"]|'(?:[^'\\]|\\.)*'|"(?:[^"\\]|\\.)*")*+(?=%)""")
KINDS = {"numeric": "number", "real": "number", "integer": "number", "date": "date", "string": "text"}
PROBLEMS = {arff.BadNominalValue: "value", arff.BadNumericalValue: "number", arff.BadDataFormat: "row"}


def is_arff(lines: Iterable[str]) -> bool:
    said = (line.strip() for line in lines if line.strip() and not line.lstrip().startswith("%"))
    return any(re.match(r"@relation\s", line, re.IGNORECASE) for line in islice(said, 1))


def arff_records(text: bytes, reading: Reading) -> Records:
    source = _Source(lines_of(text))
    try:
        parsed = arff.load(source.lines(), return_type=arff.DENSE_GEN)
    except (arff.ArffException, ValueError):
        raise DtvizError("read_error.arff.header", line=source.line) from None
    names = [" ".join(name.split()) for name, _ in parsed["attributes"]]
    # A few letters of a sparse file can stand for a vast table.
    check_shape(sum(line.lstrip().startswith("{") for line in lines_of(text)), len(names))
    reading.declared = Declared(
        source.line,
        dict(zip(names, source.kinds, strict=True)),
        {
            name: [label for label in labels if label]
            for name, (_, labels) in zip(names, parsed["attributes"], strict=True)
            if isinstance(labels, list)
        },
        names[-1],
    )

    def records(header: int) -> Records:
        yield header, names
        try:
            for row in parsed["data"]:
                yield source.line, ["?" if cell is None else _text(cell) for cell in row]
        except (arff.ArffException, ValueError, IndexError) as error:
            key = PROBLEMS.get(type(error), "row")
            raise DtvizError(f"read_error.arff.{key}", line=source.line, width=len(names)) from None

    return records(source.line)


class _Source:
    """Hands the library the lines in the strict form that it takes, where Weka allows more, and counts them."""

    def __init__(self, lines: Iterable[str]) -> None:
        self.typed, self.line = lines, 0
        self.kinds: list[str] = []

    def lines(self) -> Iterator[str]:
        for self.line, typed in enumerate(self.typed, 1):  # noqa: B020
            text = (bare[0] if "%" in typed and (bare := UNCOMMENTED.match(typed)) else typed).strip()
            yield self._declaration(KEYWORD.sub(r"\1 ", text, count=1)) if text.startswith("@") else text

    def _declaration(self, text: str) -> str:
        if text.lower().startswith("@relation "):
            return "@relation table"
        if not (found := ATTRIBUTE.fullmatch(text)):
            return text
        keyword, name, kind = found.groups()
        if kind.startswith("{"):
            self.kinds.append("category")
        elif (word := kind.lower().partition(" ")[0]) in KINDS:
            self.kinds.append(KINDS[word])
            # The library knows no dates, and would round an `integer` down, which Weka does not.
            kind = "real" if KINDS[word] == "number" else "string"
        return f"{keyword} {name} {kind}".replace("\t", " ")


def _text(cell: str | float) -> str:
    return cell if isinstance(cell, str) else repr(cell)
