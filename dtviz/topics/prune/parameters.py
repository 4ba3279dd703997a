"""What the Prune page shows, as its links say it."""

from dtviz.app.setting import option, switch


class Parameters:
    method = option("alpha", "reduced_error", "early")
    # Whether an example stands in for the study.
    xor = switch("columns")
