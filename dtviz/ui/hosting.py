"""What `dtviz serve` was started with: a teacher's own tables, and whether a class is listening."""

import socket
from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path

from dtviz.tables import MAX_BYTES
from dtviz.tables.bundled import BUNDLED
from dtviz.tables.limits import MEGABYTE
from dtviz.text import DtvizError, shorten

# The value of the `data` setting while a visitor's own table is open.
UPLOAD = "upload"
ENDINGS = (".csv", ".tsv", ".txt", ".data", ".xlsx")
CLASSROOM_MEGABYTES = 5


@dataclass
class Hosting:
    """A link can name these files, by their keys, and no others."""

    files: dict[str, Path] = field(default_factory=dict)
    # What links and QR codes start with, when that is not the address in the teacher's own browser.
    address: str | None = None
    upload_megabytes: int = MAX_BYTES // MEGABYTE
    language: str | None = None


HOSTING = Hosting()


def named_files(paths: Iterable[str]) -> dict[str, Path]:
    """The given files, and the tables directly inside the given folders, by the name that links use."""
    found: dict[str, Path] = {}
    for path in map(Path, paths):
        if not path.exists():
            if str(path) in BUNDLED:
                continue
            raise DtvizError("read_error.no_file", name=shorten(str(path), 80))
        files = [path] if path.is_file() else sorted(filter(_is_table, path.iterdir()))
        if not files:
            raise DtvizError("cli.empty_folder", name=shorten(str(path), 80), endings=ENDINGS)
        for file in files:
            if file.resolve() not in found.values():
                spare = (f"{file.stem}-{number}" for number in range(2, len(found) + 3))
                taken = {*found, *BUNDLED, UPLOAD}
                found[next(n for n in (file.stem, file.name, *spare) if n not in taken)] = file.resolve()
    return found


def network_address() -> str:
    """This computer on the local network. Connecting a UDP socket only picks a route; it sends nothing."""
    with socket.socket(type=socket.SOCK_DGRAM) as probe:
        try:
            probe.connect(("192.0.2.1", 9))
        except OSError:
            return socket.gethostname()
        return str(probe.getsockname()[0])


def _is_table(path: Path) -> bool:
    hidden = path.name.startswith((".", "~$"))
    return path.suffix.lower() in ENDINGS and path.is_file() and not hidden and not path.is_symlink()
