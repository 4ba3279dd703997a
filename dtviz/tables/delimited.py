"""Text files, from bytes to records."""

import csv
import re
from collections.abc import Container, Iterable, Iterator
from itertools import chain, islice
from statistics import mode

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from pyarrow import csv as arrow_csv

from dtviz.engine.data import Ints
from dtviz.tables.arff_file import arff_records, is_arff
from dtviz.tables.cells import Texts, spelling
from dtviz.tables.decoding import as_utf8, lines_of
from dtviz.tables.header import MAX_TITLE_LINES
from dtviz.tables.latex_table import is_latex, latex_records
from dtviz.tables.limits import MAX_CELLS, MAX_COLUMNS, MAX_ROWS, SPARE_LINES, check_shape
from dtviz.tables.orange import with_orange_header
from dtviz.tables.table import Reading, Record, Records
from dtviz.text import DtvizError, Message

SEPARATORS = (",", ";", "\t", "|", " ")
SIGN_NAMES = {",": "comma", ";": "semicolon", "\t": "tab", "|": "pipe", " ": "spaces", ".": "point"}
BULK_CELLS = 20_000
SAMPLE_LINES, SAMPLE_LETTERS = 100, 12_000
# Some programs write a blank line after every row.
MAX_LINES = 2 * MAX_ROWS + SPARE_LINES
EXCEL_HINT = re.compile(r'"?sep=([,;\t|])"?[,;\s]*', re.IGNORECASE)
PADDING = re.compile(r" *([,;\t|]) *")
OTHER_FORMATS = {
    "saved_work": r'\{"format":"dtviz work"',
    "lecture": r"format = \d+\s+(title = |\[\[stop\]\])",
    "markup": r"<(!doctype|html|\?xml|table)\b",
    "json": r'(\[\s*)?\{\s*"',
    "rtf": r"\{\\rtf",
}


def text_records(
    content: bytes, encoding: str | None, separator: str | None, reading: Reading, names: Container[str]
) -> Records:
    """A text file's records. If its first line is one of `names`, it has one column, and `7,5` is a whole cell."""
    text = as_utf8(content, encoding, reading)
    reading.lines = _count_lines(text)
    if reading.lines > MAX_LINES:
        raise DtvizError("read_error.too_many_rows", most=MAX_ROWS)
    if is_arff(lines_of(text)):
        return arff_records(text, reading)
    if is_latex(text[:SAMPLE_LETTERS].decode(errors="ignore")) and reading.revises():
        reading.note("latex")
        return latex_records(text.decode())
    start = "".join(islice(lines_of(text), 5)).lstrip()[:100]
    for name, pattern in OTHER_FORMATS.items():
        if re.match(pattern, start, re.IGNORECASE):
            raise DtvizError(f"read_error.{name}")
    if hint := EXCEL_HINT.fullmatch(next(lines_of(text), "")):
        separator, text = separator or hint[1], b"\n" + text.partition(b"\n")[2]
    if spelling(next(filter(str.strip, lines_of(text)), "").strip().strip('"')) in names:
        separator = "\t"
    reading.separator = separator = separator or _find_separator(lines_of(text))
    if separator != ",":
        reading.note("separator", sign=Message(f"read.signs.{SIGN_NAMES[separator]}"))
    if separator == " ":
        text = _with_whole_phrases([line.replace("\t", " ").strip() for line in lines_of(text)])
    _refuse_early(text, separator, reading.lines)
    text = _with_double_quotes(_with_whole_numbers(text, separator, reading), separator, reading)
    records = with_orange_header(_parse(lines_of(text), separator), reading)
    return records if separator == " " else Delimited(records, text, separator, reading.lines)


class Delimited(Iterator[Record]):
    """Records, one at a time. A large file with nothing odd about its rows can also give them all at once."""

    def __init__(self, records: Records, text: bytes, separator: str, lines: int) -> None:
        self.records, self.text, self.separator, self.lines = records, text, separator, lines

    def __next__(self) -> Record:
        return next(self.records)

    def in_bulk(self, body: list[Record], width: int) -> tuple[Ints, list[Texts]] | None:
        """The lines and columns from the first of `body` on, if each line is a row of `width` cells."""
        if not body or self.lines * width < BULK_CELLS:
            return None
        text, first, start = self.text, body[0][0], 0
        for _ in range(first - 1):
            start = text.index(b"\n", start) + 1
        ending = text[-SAMPLE_LETTERS:]
        blank = ending[len(ending.rstrip(b"\n")) :]
        last, quoted = self.lines - max(0, len(blank) - 1), text.find(b'"', start) >= 0
        # pyarrow takes a quote after a space for a letter, and lets the last quote stay open.
        if quoted and (_quote_after_space(text, self.separator) or text.count(b'"', start) % 2):
            return None
        names = [str(place) for place in range(width)]
        try:
            table = arrow_csv.read_csv(
                pa.py_buffer(text).slice(start),
                arrow_csv.ReadOptions(column_names=names),
                arrow_csv.ParseOptions(delimiter=self.separator, newlines_in_values=quoted),
                arrow_csv.ConvertOptions(
                    column_types=dict.fromkeys(names, pa.large_string()), check_utf8=False
                ),
            )
        except pa.ArrowInvalid:
            return None
        if table.num_rows != last - first + 1 or _has_blank_row(table):
            return None
        check_shape(table.num_rows, 0)
        return np.arange(first, last + 1), [pd.Series(column, dtype=str) for column in table.columns]


def _with_whole_numbers(text: bytes, separator: str, reading: Reading) -> bytes:
    """Where a comma and a space part the cells, as in `Glosa, 80, 4,3`, a number's bare comma gets quotes around it."""
    start = text[:SAMPLE_LETTERS]
    if separator != "," or b", " not in start or b'"' in text or not re.search(rb"\d,\d", start):
        return text
    rows = [re.split(rb", |,$", line) for line in text.split(b"\n")]
    widths = [len(row) for row in rows if any(cell.strip() for cell in row)][1:]
    if (width := mode(widths or [1])) < 2 or 2 * widths.count(width) <= len(widths):
        return text
    # New rows may all lack their last cell. In a short one, though, a bare comma may just lack its space.
    header, *body = (row for row in rows if len(row) == width or len(row) > width > 3)
    has_whole = any(b"," in cell for row in body if len(row) == width for cell in row)
    if not has_whole or b"," in b"".join(header) or not reading.revises():
        return text

    def quoted(cell: bytes, row: list[bytes]) -> bytes:
        """A title, or a line with a slip, has another number of cells. Only its numbers are sure to be whole."""
        is_whole = b"," in cell if len(row) == width else re.search(rb"\d,\d", cell)
        return b'"%s"' % cell if is_whole else cell

    return b"\n".join(b",".join(quoted(cell, row) for cell in row) for row in rows)


def _with_whole_phrases(lines: list[str]) -> bytes:
    """Where only wide gaps give every line as many cells, a cell such as `Age group` gets quotes around it."""
    names, *counts = [len(line.split()) for line in lines if line] or [0]
    # R and pandas print no name above the rows' own labels.
    if {*counts} not in ({names}, {names + 1}) and not any('"' in line for line in lines):
        rows = [re.split("  +", line) if line else [] for line in lines]
        if len(widths := {len(row) for row in rows if row}) == 1 and widths != {1}:
            lines = [" ".join(f'"{cell}"' for cell in row) for row in rows]
    return "".join(f"{line}\n" for line in lines).encode()


def _with_double_quotes(text: bytes, separator: str, reading: Reading) -> bytes:
    """Cells in single or curly quotes get the usual ones. An apostrophe that closes no cell is a letter."""
    sign, start = re.escape(separator), text[:SAMPLE_LETTERS].decode(errors="ignore")

    def quoted(letter: str) -> re.Pattern[str]:
        cell = rf"(?<![^{sign}\n]) *+['‘“„]({letter}{{0,1000}}?)['’”“] *?(?![^{sign}\n])"
        return re.compile(rf'(?<![^{sign}\n]) *+"(?:[^"]|"")*+"|{cell}')

    plain = quoted(rf"[^{sign}\n]")
    count = sum(found[1] is not None for found in plain.finditer(start))
    if not count or not reading.revises():
        return text
    # Only a file that quotes as a habit may have the separator inside its quotes.
    pattern = quoted(rf"(?:(?!{sign} *')[^\n])") if 2 * count >= start.count("\n") else plain

    def requoted(found: re.Match[str]) -> str:
        if found[1] is None:
            return found[0]
        return '"' + re.sub(r"['\\]'", "'", found[1]).replace('"', '""') + '"'

    return pattern.sub(requoted, text.decode()).encode()


def _count_lines(text: bytes) -> int:
    """The number of lines. NumPy counts them several times faster than `bytes.count`."""
    letters, step = np.frombuffer(text, np.uint8), 2**18
    ends = sum(
        int(np.count_nonzero(letters[at : at + step] == ord("\n"))) for at in range(0, len(text), step)
    )
    return ends if text.endswith(b"\n") else ends + 1


def _quote_after_space(text: bytes, separator: str) -> bool:
    return any(
        re.search(re.escape(sign.encode()) + b' +"', text) for sign in (separator, "\n") if b' "' in text
    )


def _has_blank_row(table: pa.Table) -> bool:
    """Whether some row holds only blanks or dashes, and so must be skipped."""
    for place in range(table.num_columns):
        table = table.filter(pc.match_substring_regex(table.column(place), r"^[-=:+\s\pZ]*$"))
    return bool(table.num_rows)


def _find_separator(lines: Iterable[str]) -> str:
    sample = ""
    for number, line in enumerate(islice(filter(str.strip, lines), SAMPLE_LINES)):
        # The detector is slow. Past any title, a third of the letters is enough.
        if len(sample) < SAMPLE_LETTERS // (1 if number < MAX_TITLE_LINES else 3):
            # Padding would pass for a separator.
            sample += PADDING.sub(r"\1", re.sub(" +", " ", line[: SAMPLE_LETTERS // 4].strip(" \n"))) + "\n"
    if not any(other in sample for other in SEPARATORS if other != ","):
        return ","
    # It takes half as long to load as pandas.
    import clevercsv

    dialect = clevercsv.Detector().detect(sample, delimiters=SEPARATORS)
    found = dialect.delimiter if dialect and dialect.delimiter in SEPARATORS else ","
    # In a single column, the name and some cells may have several words.
    spaced = [" " in line for line in sample.splitlines()[1:]]
    return "," if found == " " and spaced and 2 * sum(spaced) <= len(spaced) else found


def _refuse_early(text: bytes, separator: str, count: int) -> None:
    """Refuse what is plainly past a limit, before the slow work. The exact check comes with the cells."""
    rows, start = count - SPARE_LINES, text.rfind(b"\n", 0, len(text) // 2) + 1
    middle = text[start : max(start, text.find(b"\n", start))].decode()
    width = middle.count(separator) + 1
    if count <= 10 * SPARE_LINES or (rows <= MAX_ROWS and width <= MAX_COLUMNS and rows * width <= MAX_CELLS):
        return
    if b'"' not in text or not any(line.count('"') % 2 for line in lines_of(text)):
        blank = separator + ' "\n'
        rows = sum(1 for line in lines_of(text) if line.strip(blank))
        _, cells = next(_parse([middle], separator))
        check_shape(rows - SPARE_LINES, sum(map(bool, cells)))


def _parse(lines: Iterable[str], separator: str) -> Records:
    """Each row's line number and cells. This uses the csv module, since pandas would silently pad a short row."""
    taken: list[str] = []

    def take(line: str) -> str:
        if len(line) > 10**6 and line.count(separator) > 10**5:
            raise DtvizError("read_error.too_many_columns", most=MAX_COLUMNS)
        taken.append(line)
        return line

    reader = csv.reader(map(take, chain(lines, ["\n"])), delimiter=separator, skipinitialspace=True)
    done = 0
    try:
        for cells in reader:
            if len(taken) > 1:
                # Only a quote can carry a row past the end of its line, so it must be a well-formed one.
                next(csv.reader(taken, reader.dialect, strict=True))
            yield done + 1, cells
            done = reader.line_num
            taken.clear()
    except csv.Error:
        key = "read_error.long_cell" if len(taken) == 1 else "read_error.open_quote"
        raise DtvizError(key, line=done + 1) from None
