"""Where commands put their results: files, and notes on standard error."""

import sys
from pathlib import Path

from dtviz.text import DtvizError, Translator, shorten


def ending_of(path: Path, allowed: list[str]) -> str:
    ending = path.suffix.lower().removeprefix(".")
    if ending not in allowed:
        raise DtvizError(
            "cli.bad_ending", name=shorten(path.name), endings=[f".{other}" for other in allowed]
        )
    return ending


def save(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError:
        raise DtvizError("cli.cannot_write", name=shorten(str(path), 80)) from None


def note(translate: Translator, *notes: str) -> None:
    for text in notes:
        print(translate.message(text), file=sys.stderr)
