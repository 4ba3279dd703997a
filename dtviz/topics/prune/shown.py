"""What the Prune page shows, as its links say it."""

from dtviz.app.setting import option


class Shown:
    method = option("alpha", "reduced_error", "early")
