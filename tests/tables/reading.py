"""Short ways to read a table that a test has typed."""

import io

import pandas as pd

import dtviz
from dtviz.tables.retyping import editable, retyped


def read(text, **overrides):
    return dtviz.read_table(text.encode(), **overrides)


def column(cells, labels=None, name="x"):
    rows = zip(cells, labels or "ab" * len(cells), strict=False)
    return f"{name};y\n" + "".join(f"{cell};{label}\n" for cell, label in rows)


def root(trace):
    return trace.to_dict()["nodes"][0]["split"]


def every_way(text, target="y", **options):
    """The tree from the file, from the file after the app has written it again, and from a DataFrame."""
    table = read(text)
    content, arguments = retyped(table, editable(table))
    frame = pd.read_csv(io.StringIO(text), sep=table.reading.separator)
    return [
        dtviz.grow(one, target, **options) for one in (table, dtviz.read_table(content, **arguments), frame)
    ]
