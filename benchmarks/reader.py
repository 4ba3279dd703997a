"""Reading large files beside `pandas.read_csv`, and refusing larger ones. Memory is measured on Linux."""

import subprocess
import sys
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

import pandas as pd

import dtviz
from benchmarks import tables
from benchmarks.measure import RUNS, alone, compared, medians, seconds

PEAK_KILOBYTES = """
import contextlib, sys, dtviz
with contextlib.suppress(dtviz.DtvizError):
    dtviz.read_table(sys.argv[1])
print(open("/proc/self/status").read().split("VmHWM:")[1].split()[0])
"""


def rows() -> Iterator[str]:
    with TemporaryDirectory() as folder:
        path = Path(folder, "table.csv")
        for count in (100_000, 1_000_000):
            path.write_bytes(tables.as_csv(tables.classes(count, 19)))
            times = medians(partial(dtviz.read_table, path), partial(pd.read_csv, path))
            yield compared(f"Read {count:,}×20, beside pandas", *times, 5)
            yield alone("Its peak memory", _peak(path), 2000, "MB")
        for limit, (count, width) in {
            "rows": (3_000_000, 20),
            "columns": (1000, 50_000),
            "cells": (100_000, 900),
        }.items():
            path.write_bytes((b"1," * (width - 1) + b"1\n") * count)
            yield alone(
                f"Refuse too many {limit}", median(seconds(partial(_refuse, path)) for _ in range(RUNS)), 2
            )
            yield alone("Its peak memory", _peak(path), 2000, "MB")


def _refuse(path: Path) -> None:
    with suppress(dtviz.DtvizError):
        dtviz.read_table(path)
        raise AssertionError("the file was read")


def _peak(path: Path) -> float:
    return int(subprocess.check_output([sys.executable, "-c", PEAK_KILOBYTES, path])) / 1024
