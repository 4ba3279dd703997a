"""A progress bar for commands and calls, on a terminal or in a notebook. A pipe gets none."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from dtviz import progress
from dtviz.text import ENGLISH, Translator

# Work that ends sooner shows no bar.
QUIET_SECONDS = 1.0


@contextmanager
def progress_bar(label: str = "progress.working", translate: Translator = ENGLISH) -> Iterator[None]:
    """Inside other work that is listened to, it only names the job."""
    if progress.is_heard() or not (sys.stderr and (sys.stderr.isatty() or "ipykernel" in sys.modules)):
        with progress.job(label):
            yield
        return
    due, bars = time.monotonic() + QUIET_SECONDS, list[Any]()

    def receive(job: str, share: float) -> None:
        if bars and (share == 1 or bars[0].desc != translate(job)):
            bars.pop().close()
        if bars:
            bars[0].update(max(0, share - bars[0].n))
        elif share < 1 and time.monotonic() >= due:
            from tqdm import tqdm

            form = "{desc} {percentage:3.0f}% |{bar:20}| {elapsed}"
            bars.append(
                tqdm(desc=translate(job), total=1, initial=share, leave=False, miniters=0, bar_format=form)
            )

    with progress.listening(receive, label):
        try:
            yield
        finally:
            progress.finish()
