"""The Predict page's link parameters."""

from dtviz.session.settings import frame, number, option, text
from dtviz.tables.limits import MAX_ROWS
from dtviz.text import languages


class Parameters:
    show = option("row", "scores", "leave_one_out", "importances", "rules", "node", "file", "typed_tree")
    # The row that is followed: its kind, and its number in the table.
    which = option("test", "training", "wrong", "unlabelled", "typed")
    row = number(0, 0, MAX_ROWS, "columns")
    # The node whose rows are listed.
    at = text("columns")
    # The languages that a tree and its row were typed in, which tell what `3,255` is.
    typed_in = option(*languages()).optional()
    row_in = option(*languages()).optional()
    step = frame()
