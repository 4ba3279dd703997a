"""Watch a decision tree grow, one greedy decision at a time. docs/reference.md lists the public names."""

from dtviz.api import Trace, grow
from dtviz.sklearn_api import from_sklearn
from dtviz.tables import Table, read_table
from dtviz.team_api import Ensemble, boost, grow_forest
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
