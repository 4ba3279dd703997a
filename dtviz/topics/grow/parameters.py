"""The Grow page's link parameters."""

from dtviz.session.settings import frame, option, switch


class Parameters:
    node, rival, threshold, step = frame(), frame(), frame(), frame()
    phase = frame("look", "search", "split", "end", "pruned")
    guess = frame("0", "1")
    pace = option("usual", "detailed")
    # Whether an empty plane stands in for the study.
    draw = switch("columns")
