"""Text files, from bytes to records."""

import codecs
import csv
import io
import re
from collections.abc import Container
from itertools import islice

import chardet
import clevercsv

from dtviz.tables.cells import spelling
from dtviz.tables.limits import MAX_COLUMNS, MAX_ROWS, SPARE_LINES, check_shape
from dtviz.tables.table import Reading, Records
from dtviz.text import DtvizError, Message, shorten

# With every encoding allowed, a short French file can pass for Thai.
ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "cp1252", "cp1250", "cp1251")
SEPARATORS = (",", ";", "\t", "|", " ")
SIGN_NAMES = {",": "comma", ";": "semicolon", "\t": "tab", "|": "pipe", " ": "spaces", ".": "point"}
SAMPLE_LINES, SAMPLE_LETTERS = 100, 12_000
# Some programs write a blank line after every row.
MOST_LINES = 2 * MAX_ROWS + SPARE_LINES
EXCEL_HINT = re.compile(r'"?sep=([,;\t|])"?[,;\s]*', re.IGNORECASE)
PADDING = re.compile(r" *([,;\t|]) *")
OTHER_FORMATS = {"markup": r"<(!doctype|html|\?xml|table)\b", "json": r'(\[\s*)?\{\s*"', "rtf": r"\{\\rtf"}


def text_records(
    content: bytes, encoding: str | None, separator: str | None, reading: Reading, names: Container[str]
) -> Records:
    """Under a first line that is one of `names` there is one column, so `7,5` and `New York` are whole cells."""
    lines = _decode(content, encoding, reading)
    start = "".join(lines[:5]).lstrip()[:100]
    for name, pattern in OTHER_FORMATS.items():
        if re.match(pattern, start, re.IGNORECASE):
            raise DtvizError(f"read_error.{name}")
    if lines and (hint := EXCEL_HINT.fullmatch(lines[0])):
        separator, lines[0] = separator or hint[1], "\n"
    if spelling(next(filter(str.strip, lines), "").strip().strip('"')) in names:
        separator = "\t"
    reading.separator = separator = separator or _find_separator(lines)
    if separator != ",":
        reading.note("separator", sign=Message(f"read.signs.{SIGN_NAMES[separator]}"))
    if separator == " ":
        lines = [line.replace("\t", " ").strip() + "\n" for line in lines]
    _refuse_early(lines, separator)
    return _parse(lines, separator)


def _decode(content: bytes, encoding: str | None, reading: Reading) -> list[str]:
    guess = (
        encoding or chardet.detect(content, include_encodings=ENCODINGS, max_bytes=len(content))["encoding"]
    )
    if guess is None:
        raise DtvizError("read_error.not_text")
    try:
        reading.encoding = codecs.lookup(guess).name
        lines = list(islice(io.TextIOWrapper(io.BytesIO(content), guess), MOST_LINES + 1))
    except UnicodeError:
        raise DtvizError("read_error.undecodable", encoding=guess) from None
    except (LookupError, ValueError):
        raise DtvizError("read_error.no_encoding", value=shorten(guess), options=ENCODINGS) from None
    if len(lines) > MOST_LINES:
        raise DtvizError("read_error.too_many_rows", most=MAX_ROWS)
    for number, line in enumerate(lines, 1):
        if "\0" in line:
            raise DtvizError("read_error.control_character", line=number)
    if encoding is None and content.isascii() and reading.encoding.startswith("cp"):
        # Plain letters are the same in every encoding, so name the one that people expect.
        reading.encoding = "utf-8"
    elif encoding is None and reading.encoding.startswith("cp"):
        reading.warn("encoding", encoding=Message(f"data.encodings.{reading.encoding}"))
    elif reading.encoding == "utf-16":
        reading.note("utf16")
    return [lines[0].removeprefix("\ufeff"), *lines[1:]] if lines else []


def _find_separator(lines: list[str]) -> str:
    sample = ""
    for line in islice(filter(str.strip, lines), SAMPLE_LINES):
        if len(sample) < SAMPLE_LETTERS:
            # Padding would pass for a separator.
            sample += PADDING.sub(r"\1", re.sub(" +", " ", line[: SAMPLE_LETTERS // 4].strip(" \n"))) + "\n"
    dialect = clevercsv.Detector().detect(sample, delimiters=SEPARATORS)
    return dialect.delimiter if dialect and dialect.delimiter in SEPARATORS else ","


def _refuse_early(lines: list[str], separator: str) -> None:
    """Refuse what is plainly past a limit, before the slow work. The exact check comes with the cells."""
    if any(len(line) > 10**6 and line.count(separator) > 10**5 for line in lines):
        raise DtvizError("read_error.too_many_columns", most=MAX_COLUMNS)
    if len(lines) > 10 * SPARE_LINES and not any(line.count('"') % 2 for line in lines):
        blank = separator + ' "\n'
        rows = sum(1 for line in lines if line.strip(blank))
        _, cells = next(_parse([lines[len(lines) // 2]], separator))
        check_shape(rows - SPARE_LINES, sum(map(bool, cells)))


def _parse(lines: list[str], separator: str) -> Records:
    """The csv module tells each row's line and length; pandas would pad a short row without a word."""
    reader = csv.reader([*lines, "\n"], delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            if reader.line_num > done + 1:
                # Only a quote can carry a row past the end of its line, so it must be a well-formed one.
                next(csv.reader(lines[done : reader.line_num], reader.dialect, strict=True))
            yield done + 1, cells
            done = reader.line_num
    except csv.Error:
        too_long = reader.line_num == done + 1
        raise DtvizError(
            "read_error.long_cell" if too_long else "read_error.open_quote", line=done + 1
        ) from None
