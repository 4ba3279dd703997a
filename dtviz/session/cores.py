"""A command's jobs, shared between its own process and a worker for each other core."""

import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from importlib import import_module
from typing import TypeVar

from dtviz import progress
from dtviz.session.worker import Worker

T = TypeVar("T")

# Each takes over a second to start, and loads its own copy of the libraries.
MAX_WORKERS = 3


def on_every_core(jobs: Sequence[Callable[[], T]]) -> list[T]:
    """The jobs' results, in order. This process starts from the last job, and the workers from the first."""
    waiting, results = deque(range(len(jobs))), dict[int, T]()

    def share(worker: Worker) -> None:
        # A job that fails there is done again here, where its error can be raised.
        with suppress(Exception):
            # A worker takes no job until it has started.
            list(worker.run(tuple, {}))
            while True:
                job = jobs[at := waiting.popleft()]
                [results[at]] = worker.run(lambda job=job: [job()], {})  # type: ignore[misc]

    def own_turns() -> Iterator[int]:
        """The jobs that no worker has taken, and then those that one lost."""
        with suppress(IndexError):
            while True:
                yield waiting.pop()
        for thread in threads:
            thread.join()
        yield from (at for at in range(len(jobs)) if at not in results)

    spare = min(import_module("loky").cpu_count(), len(jobs)) - 1
    workers = [Worker() for _ in range(min(spare, MAX_WORKERS))]
    threads = [threading.Thread(target=share, args=[worker], daemon=True) for worker in workers]
    try:
        for thread in threads:
            thread.start()
        for at in own_turns():
            with progress.part(len(results) / len(jobs), (len(results) + 1) / len(jobs)):
                results[at] = jobs[at]()
    finally:
        waiting.clear()
        for worker in workers:
            worker.stop(wait=True)
    return [results[at] for at in range(len(jobs))]
