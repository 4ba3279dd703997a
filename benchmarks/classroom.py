"""A class on one laptop: a hundred visitors for three minutes."""

import asyncio
import random
import time
from collections.abc import Iterator
from dataclasses import dataclass, field
from statistics import median
from typing import Any

import psutil

from benchmarks import tables
from benchmarks.measure import alone, p95
from benchmarks.servers import Server, dtviz_server
from benchmarks.visitor import Visitor
from dtviz.tables.limits import MEGABYTE

VISITORS, UPLOADERS = 100, 20
ARRIVAL_SECONDS, PAUSE_SECONDS, CHANGES = 5, 10, 18
LINK = "data=iris&criterion=entropy&max_depth=4"
# A widget's key, the field that carries its value, and the values that a student might try, the link's first.
SETTINGS: list[tuple[str, str, list[Any]]] = [
    ("criterion", "string_array_value", [{"data": [name]} for name in ("Entropy", "Gini", "Gain ratio")]),
    ("max_depth", "string_value", ["4", "2", "3", "5"]),
    ("min_samples_leaf", "double_value", [1, 2, 5, 10, 20]),
    ("min_samples_split", "double_value", [2, 5, 10, 20]),
]


@dataclass
class Log:
    arrivals: list[float] = field(default_factory=list)
    changes: list[float] = field(default_factory=list)
    uploads: list[float] = field(default_factory=list)
    megabytes: list[float] = field(default_factory=list)


def rows() -> Iterator[str]:
    log = Log()
    with dtviz_server() as server:
        errors = asyncio.run(_lesson(server, log))
    for error in errors:
        print(repr(error))
    yield alone("Visitors who met an error", len(errors), 0, "")
    everything = [*log.arrivals, *log.changes, *log.uploads]
    yield alone(f"All {len(everything):,} responses, median", median(everything), None)
    yield alone("All responses, p95", p95(everything), 2)
    yield alone("Arrivals alone, p95", p95(log.arrivals), None)
    yield alone("Uploads alone, median", median(log.uploads), None)
    yield alone("Server memory, peak", max(log.megabytes), 1500, "MB")
    yield alone("Its growth in the last 30 seconds", log.megabytes[-1] - log.megabytes[-31], None, "MB")


async def _lesson(server: Server, log: Log) -> list[BaseException]:
    files = [tables.as_csv(tables.classes(5000, 10, seed)) for seed in range(UPLOADERS)]
    # The teacher has the page open already.
    await Visitor(server.address, "").arrive()
    students = asyncio.gather(
        *(_student(server, log, seed, files[seed] if seed < UPLOADERS else None) for seed in range(VISITORS)),
        return_exceptions=True,
    )
    while not students.done():
        log.megabytes.append(psutil.Process(server.process_id).memory_info().rss / MEGABYTE)
        await asyncio.sleep(1)
    return [result for result in students.result() if isinstance(result, BaseException)]


async def _student(server: Server, log: Log, seed: int, file: bytes | None) -> Visitor:
    chance, start = random.Random(seed), time.monotonic()
    visitor, chosen = Visitor(server.address, LINK), [0] * len(SETTINGS)
    await asyncio.sleep(chance.uniform(0, ARRIVAL_SECONDS))
    log.arrivals.append(await visitor.arrive())
    first, upload_turn = start + ARRIVAL_SECONDS + chance.uniform(0, PAUSE_SECONDS), chance.randrange(6)
    for turn in range(CHANGES):
        await asyncio.sleep(first + turn * PAUSE_SECONDS - time.monotonic())
        if file and turn == upload_turn:
            log.uploads.append(await visitor.upload(file))
            continue
        at = chance.randrange(len(SETTINGS))
        key, carrier, values = SETTINGS[at]
        chosen[at] = chance.choice([n for n in range(len(values)) if n != chosen[at]])
        log.changes.append(await visitor.change(key, **{carrier: values[chosen[at]]}))
    return visitor
