"""Watch a decision tree grow, one greedy decision at a time. docs/reference.md lists the public names."""

from dtviz.api.ensemble import Ensemble, boost, grow_forest
from dtviz.api.fitted import from_sklearn
from dtviz.api.trace import Trace, grow
from dtviz.tables import Table, read_table
from dtviz.text import DtvizError

__all__ = [
    "DtvizError",
    "Ensemble",
    "Table",
    "Trace",
    "boost",
    "from_sklearn",
    "grow",
    "grow_forest",
    "read_table",
]
