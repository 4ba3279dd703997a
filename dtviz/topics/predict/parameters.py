"""What the Predict page shows, as its links say it."""

from dtviz.app.setting import number, option, text
from dtviz.tables.limits import MAX_ROWS


class Parameters:
    show = option("row", "scores", "importances", "rules", "node", "file")
    # The row that is followed: its kind, and its number in the table.
    which = option("test", "training", "wrong", "typed")
    row = number(0, 0, MAX_ROWS, "columns")
    # The node whose rows are listed.
    at = text("columns")
