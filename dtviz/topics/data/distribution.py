"""A column at a glance, as a few lines of HTML."""

import html

import numpy as np
import pandas as pd

from dtviz.text import Words

BINS = 18
SHOWN_VALUES = 3


def distribution(column: "pd.Series[str] | pd.Series[float]", kind: str, say: Words) -> str:
    """A histogram for numbers, the commonest values for categories, and the first few of anything else."""
    present = column.dropna()
    if present.empty:
        return ""
    if kind == "number":
        return _histogram(np.asarray(present, dtype=np.float64), say)
    if kind != "category":
        return "".join(_line(str(value), "", 0) for value in present.head(SHOWN_VALUES))
    counts = present.value_counts()
    shown = counts.head(SHOWN_VALUES if len(counts) <= SHOWN_VALUES else SHOWN_VALUES - 1)
    lines = [_line(str(value), say.count(count), count / len(present)) for value, count in shown.items()]
    if rest := len(counts) - len(shown):
        others = len(present) - int(shown.sum())
        lines.append(_line(say("units.more", count=rest), say.count(others), others / len(present)))
    return "".join(lines)


def _histogram(values: "np.typing.NDArray[np.float64]", say: Words) -> str:
    low, high = float(values.min()), float(values.max())
    # Halved, since the distance between two huge floats can overflow.
    shares = (values / 2 - low / 2) / (high / 2 - low / 2 or 1)
    counts = np.bincount(np.minimum((shares * BINS).astype(int), BINS - 1), minlength=BINS)
    heights = np.where(counts, np.maximum(4, 100 * counts // counts.max()), 0)
    bars = "".join(f'<span style="height: {height}%"></span>' for height in heights)
    ends = "".join(f"<span>{say.number(end)}</span>" for end in (low, high))
    return f'<div class="dtviz-histogram">{bars}</div><div class="dtviz-ends">{ends}</div>'


def _line(value: str, count: str, share: float) -> str:
    text = html.escape(value[:1000])
    return (
        f'<div class="dtviz-value" style="--share: {share:.0%}">'
        f'<span title="{text}">{text}</span><span>{count}</span></div>'
    )
