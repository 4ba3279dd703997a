"""The search of textbook.py, done for many nodes at once by array arithmetic. It gives the same trees."""

from dtviz.engine.data import Dataset
from dtviz.engine.fast.candidates import candidates_among
from dtviz.engine.fast.levels import decide, grow

__all__ = ["candidates_among", "covers", "decide", "grow"]


def covers(data: Dataset) -> bool:
    """Its running sums span many nodes, and stay exact only because they count whole rows."""
    return data.weights is None
