"""A column of numbers in a few figures."""

import numpy as np

from dtviz.engine import Floats, Ints


def quartiles(values: Floats, weights: Floats | None = None) -> list[float]:
    """The lowest, the lower quartile, the upper quartile and the highest. Each is one of the values."""
    if weights is not None:
        order = values.argsort()
        running = weights[order].cumsum()
        # With counts, these are the places that the rows would have if they were written out.
        last = running[-1] - 1 if weights.dtype.kind == "i" else running[-1]
        quarter = last // 4 if weights.dtype.kind == "i" else last / 4
        places = running.searchsorted([0, quarter, last - quarter], side="right")
        return [float(value) for value in values[order][[*places, -1]]]
    last = len(values) - 1
    return [float(value) for value in np.sort(values)[[0, last // 4, last - last // 4, last]]]


def histogram(values: Floats, bins: int) -> Ints:
    """Counts in equal bins from the lowest value to the highest."""
    # Halved, since the distance between two huge floats can overflow.
    low, high = values.min() / 2, values.max() / 2
    shares = (values / 2 - low) / (high - low or 1)
    return np.bincount(np.minimum((shares * bins).astype(int), bins - 1), minlength=bins)
