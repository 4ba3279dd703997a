"""A command's jobs, shared between its own process and a worker for each other core."""

import threading
from collections import deque
from collections.abc import Callable, Sequence
from contextlib import suppress
from importlib import import_module
from typing import TypeVar

from dtviz import progress
from dtviz.session.worker import Worker

T = TypeVar("T")

# Each takes a second to start, and 150 MB.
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

    spare = min(import_module("loky").cpu_count(), len(jobs)) - 1
    workers = [Worker() for _ in range(min(spare, MAX_WORKERS))]
    threads = [threading.Thread(target=share, args=[worker], daemon=True) for worker in workers]
    try:
        for thread in threads:
            thread.start()
        while len(results) < len(jobs):
            try:
                at = waiting.pop()
            except IndexError:
                for thread in threads:
                    thread.join()
                at = next((at for at in range(len(jobs)) if at not in results), -1)
            if at >= 0:
                with progress.part(len(results) / len(jobs), (len(results) + 1) / len(jobs)):
                    results[at] = jobs[at]()
    finally:
        waiting.clear()
        for worker in workers:
            worker.stop(wait=True)
    return [results[at] for at in range(len(jobs))]
