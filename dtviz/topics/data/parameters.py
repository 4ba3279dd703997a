"""The Data page's link parameters."""

from dtviz.session.settings import number, option
from dtviz.tables.limits import MAX_COLUMNS


class Parameters:
    tab = option("columns", "rows", "paste", "formula")
    # The page of the columns' cards.
    cards = number(1, 1, MAX_COLUMNS, "columns")
