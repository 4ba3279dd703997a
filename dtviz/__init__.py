"""Watch a decision tree grow, one greedy decision at a time. docs/reference.md lists the public names."""

from dtviz.api import Trace, from_sklearn, grow
from dtviz.tables import Table, read_table
from dtviz.text import DtvizError

__all__ = ["DtvizError", "Table", "Trace", "from_sklearn", "grow", "read_table"]
