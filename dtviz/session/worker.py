"""A process that does one job at a time, and keeps its own caches between them.

A job is a function that yields. Its items and its progress come back through a pipe as they are made.
"""

import os
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from importlib import import_module
from multiprocessing import resource_tracker
from multiprocessing.connection import Connection
from typing import Any

import psutil

from dtviz import progress, registry
from dtviz.garbage import collect_seldom
from dtviz.session.hosting import HOSTING, Hosting
from dtviz.session.pickling import Files, dumps, loads
from dtviz.text import DtvizError

POLL_SECONDS = 0.05
# A job that nobody wants has this long to notice. Then its worker is ended, and the caches go with it.
GRACE_SECONDS = 1.2


class Worker:
    def __init__(self) -> None:
        # Unlike Python's own, loky's processes do not run `__main__` again, which Streamlit has set to the app.
        context = import_module("loky.backend").get_context("loky")
        self._pipe, theirs = context.Pipe()
        self._executor = ProcessPoolExecutor(1, context, _start, (theirs, HOSTING))
        with _deaf_to_ctrl_c():
            self._started = self._executor.submit(os.getpid)
        theirs.close()
        self._jobs, self._digests = 0, set[str]()

    def run(self, job: Callable[[], Iterable[Any]], files: Files) -> Iterator[Any]:
        """The job's items. Its errors are raised here, and closing this iterator ends it."""
        running: Future[None] | None = None
        try:
            while not self._started.done():
                progress.report()
                time.sleep(POLL_SECONDS)
            new = {digest: None if digest in self._digests else content for digest, content in files.items()}
            self._jobs += 1
            running = self._executor.submit(_run, self._jobs, dumps(job, files), new)
            self._digests, share = set(files), ("progress.working", 0.0)
            while True:
                match loads(self._pipe.recv_bytes(), files) if self._pipe.poll(POLL_SECONDS) else None:
                    case ("item", item):
                        yield item
                    case ("progress", label, done):
                        share = (label, done) if done < 1 else ("progress.working", 0.0)
                        progress.relay(label, done)
                    case ("end",):
                        ended, running = running, None
                        return ended.result()
                    case _:
                        progress.relay(*share)
        except (EOFError, ConnectionError, BrokenExecutor) as error:
            running = None
            self.stop()
            raise DtvizError("app.worker_died") from error
        finally:
            if running:
                self._cancel()

    def _cancel(self) -> None:
        deadline = time.monotonic() + GRACE_SECONDS
        with suppress(EOFError, OSError):
            self._pipe.send(self._jobs)
            while self._pipe.poll(max(deadline - time.monotonic(), 0)):
                if self._pipe.recv_bytes() == _END:
                    return
        self.stop()

    @property
    def process_id(self) -> int:
        return self._started.result()

    @property
    def alive(self) -> bool:
        """Ask it between jobs. All that can then be waiting in the pipe is its end, if the process has died."""
        with suppress(OSError):
            return not self._pipe.poll()
        return False

    def stop(self, *, wait: bool = False) -> None:
        """A program that is about to end must `wait`: Python 3.11 can trip over an executor that is closing."""
        if not self._pipe.closed:
            with suppress(BrokenExecutor, psutil.NoSuchProcess):
                if self._started.done():
                    psutil.Process(self.process_id).kill()
            self._pipe.close()
            self._executor.shutdown(wait=wait)


@contextmanager
def _deaf_to_ctrl_c() -> Iterator[None]:
    """A process that is started here inherits this. Ctrl-C during its imports would print a traceback."""
    if sys.platform == "win32":
        yield
        return
    # Starting the tracker, as the first worker would, clears the mask.
    resource_tracker.ensure_running()
    before = signal.pthread_sigmask(signal.SIG_BLOCK, {signal.SIGINT})
    try:
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


# The rest runs in the worker.

_END = dumps(("end",), {})
_pipe: Connection
_files: dict[str, bytes] = {}
_unwanted = 0


class _Cancelled(BaseException):
    pass


def _start(pipe: Connection, hosting: Hosting) -> None:
    global _pipe
    _pipe = pipe
    vars(HOSTING).update(vars(hosting))
    # Ctrl-C is for the server. Pages come before jobs.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    psutil.Process().nice(getattr(psutil, "BELOW_NORMAL_PRIORITY_CLASS", 10))
    threading.Thread(target=_listen, daemon=True).start()
    for topic in registry.TOPICS:
        registry.part(topic, "view")
    collect_seldom()


def _listen() -> None:
    """Note each job that is no longer wanted, and never outlive the server."""
    global _unwanted
    with suppress(EOFError, OSError):
        while True:
            _unwanted = _pipe.recv()
    os._exit(0)


def _run(number: int, job: bytes, files: dict[str, bytes | None]) -> None:
    """A file whose content is None came with the last job."""
    global _files
    _files = {digest: _files[digest] if content is None else content for digest, content in files.items()}
    due, shown = 0.0, False

    def receive(label: str, share: float) -> None:
        nonlocal due, shown
        if _unwanted == number:
            raise _Cancelled
        if shown if share == 1 else time.monotonic() >= due:
            due, shown = time.monotonic() + 2 * POLL_SECONDS, share < 1
            _pipe.send(("progress", label, share))

    try:
        with suppress(_Cancelled), progress.listening(receive, "progress.working"):
            for item in loads(job, _files)():
                _pipe.send_bytes(dumps(("item", item), _files))
                progress.report()
    finally:
        _pipe.send_bytes(_END)
