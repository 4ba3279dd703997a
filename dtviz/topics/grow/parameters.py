"""What the Grow page shows, as its links say it."""

from dtviz.app.setting import option


class Parameters:
    pace = option("usual", "detailed")
