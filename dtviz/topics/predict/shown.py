"""What the Predict page shows, as its links say it."""

from dtviz.app.setting import option


class Shown:
    show = option("row", "scores", "importances", "rules", "node", "file")
