"""The Prune page's link parameters."""

from dtviz.session.settings import frame, option, switch


class Parameters:
    # The page shows the study's own pruning, unless this asks for Stop early.
    method = option("alpha", "early")
    # Whether an example stands in for the study.
    xor = switch("columns")
    step = frame()
