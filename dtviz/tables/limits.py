"""How large a table may be. docs/data-files.md states these too."""

from dtviz.text import DtvizError

MEGABYTE = 2**20
MAX_BYTES = 200 * MEGABYTE
MAX_ROWS = 1_000_000
MAX_COLUMNS = 1_000
MAX_CELLS = 20_000_000
MAX_CLASSES = 50
# Room for a title and a header, where rows are counted before those have been found.
SPARE_LINES = 100
# Above this many rows, the app works on a sample unless it is asked not to.
SAMPLE_ROWS = 50_000


def check_bytes(size: int, key: str = "read_error.too_big") -> None:
    if size > MAX_BYTES:
        raise DtvizError(key, most=MAX_BYTES // MEGABYTE)


def check_shape(rows: int, columns: int) -> None:
    if columns > MAX_COLUMNS:
        raise DtvizError("read_error.too_many_columns", most=MAX_COLUMNS)
    if rows > MAX_ROWS:
        raise DtvizError("read_error.too_many_rows", most=MAX_ROWS)
    if rows * columns > MAX_CELLS:
        raise DtvizError("read_error.too_many_cells", most=MAX_CELLS)
