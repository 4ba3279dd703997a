"""Workbooks (.xlsx, .xls and .ods), from bytes to records."""

import datetime
import io
import re
import zipfile
import zlib
from contextlib import suppress
from xml.parsers import expat

from python_calamine import CalamineError, CalamineSheet, CalamineWorkbook, SheetVisibleEnum

from dtviz.tables.limits import SPARE_LINES, check_bytes, check_shape
from dtviz.tables.table import Reading, Records
from dtviz.text import DtvizError, shorten

ZIP, OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
FILLED_CELL = re.compile(rb'[<:]c [^>]*?r="([A-Z]+)(\d{1,9})"[^>]*(?<!/)>')
DAMAGE = (
    CalamineError,
    expat.ExpatError,
    zipfile.BadZipFile,
    zlib.error,
    EOFError,
    OSError,
    ValueError,
    RuntimeError,
)


def sheet_records(content: bytes, sheet: str | None, reading: Reading, decimal: str | None) -> Records:
    """Number cells are written with the `decimal` mark that the sheet will be read by."""
    try:
        book = _open(content)
        reading.sheets = tuple(book.sheet_names)
        if sheet is not None and sheet not in reading.sheets:
            raise DtvizError("read_error.no_sheet", name=shorten(sheet), names=reading.sheets)
        found = book.get_sheet_by_name(sheet) if sheet is not None else _first_table(book)
    except DAMAGE:
        key = "bad_workbook" if content.startswith(ZIP) else "locked_workbook"
        raise DtvizError(f"read_error.{key}") from None
    reading.sheet, reading.lines = found.name, found.height
    if sheet is None and len(reading.sheets) > 1:
        reading.warn("sheet", name=shorten(found.name), names=[shorten(name) for name in reading.sheets])
    rows = found.iter_rows() if found.height else ()

    def with_comma(cell: object) -> str:
        text = _text(cell)
        return (
            text.replace(".", ",") if isinstance(cell, float) and "." in text and reading.revises() else text
        )

    write = with_comma if decimal == "," else _text
    return ((line, [write(cell) for cell in row]) for line, row in enumerate(rows, 1))


def shown_sheets(content: bytes) -> tuple[str, ...]:
    """The names of a workbook's visible sheets. Any other file has none."""
    if content.startswith((ZIP, OLD_EXCEL)):
        with suppress(DtvizError, *DAMAGE):
            return _shown(_open(content))
    return ()


def _open(content: bytes) -> CalamineWorkbook:
    if content.startswith(ZIP):
        _check_size(zipfile.ZipFile(io.BytesIO(content)))
    return CalamineWorkbook.from_filelike(io.BytesIO(content))


def _shown(book: CalamineWorkbook) -> tuple[str, ...]:
    return tuple(sheet.name for sheet in book.sheets_metadata if sheet.visible == SheetVisibleEnum.Visible)


def _check_size(archive: zipfile.ZipFile) -> None:
    """Refuse a sheet whose rectangle is too large: it is loaded whole, so one far-off cell could fill the memory."""
    check_bytes(sum(part.file_size for part in archive.infolist()), "read_error.too_big_unpacked")
    if "xl/workbook.xml" in archive.namelist():
        _check_excel(archive)
    elif "content.xml" in archive.namelist():
        _check_open_document(archive)
    else:
        raise DtvizError("read_error.bad_workbook")


def _check_open_document(archive: zipfile.ZipFile) -> None:
    """Refuse an OpenDocument sheet that is too large once its repeated cells and rows are written out."""
    rows = columns = widest = 0

    def opened(tag: str, given: dict[str, str]) -> None:
        nonlocal rows, columns, widest
        if tag == "table:table":
            rows = widest = 0
        elif tag == "table:table-row":
            rows, columns = rows + int(given.get("table:number-rows-repeated", 1)), 0
        elif tag in ("table:table-cell", "table:covered-table-cell"):
            columns += int(given.get("table:number-columns-repeated", 1))
            if any(name.startswith("office:") for name in given):
                widest = max(widest, columns)
                check_shape(rows - SPARE_LINES, widest)

    parser = expat.ParserCreate()
    parser.StartElementHandler = opened
    parser.ParseFile(archive.open("content.xml"))


def _check_excel(archive: zipfile.ZipFile) -> None:
    for part in archive.infolist():
        rows = columns = 0
        seen = set()
        for cell in FILLED_CELL.finditer(archive.read(part) if part.filename.endswith(".xml") else b""):
            if cell[1] not in seen or int(cell[2]) > rows:
                seen.add(cell[1])
                position = sum((letter - 64) * 26**power for power, letter in enumerate(cell[1][:-9:-1]))
                rows, columns = max(rows, int(cell[2])), max(columns, position)
                check_shape(rows - SPARE_LINES, columns)


def _first_table(book: CalamineWorkbook) -> CalamineSheet:
    """The first visible sheet that holds more than a few lines of notes."""
    fallback = None
    for found in map(book.get_sheet_by_name, _shown(book) or book.sheet_names):
        if found.height > 1 and found.width > 1:
            return found
        fallback = fallback if fallback and fallback.height else found
    if fallback is None:
        raise DtvizError("read_error.empty")
    return fallback


def _text(cell: object) -> str:
    if isinstance(cell, float):
        # Excel shows 15 digits.
        return f"{cell:.15g}"
    return cell.isoformat() if isinstance(cell, datetime.date) else str(cell)
