"""How near a regression tree's predictions are to the true values."""

from dtviz.engine import Dataset, Tree
from dtviz.story.plots import GREY, Plot, axis, padded, plot
from dtviz.text import Translator

MAX_POINTS = 2000


def predicted_against_actual(tree: Tree, rows: Dataset, translate: Translator) -> Plot:
    shown = slice(None, None, 1 + len(rows) // MAX_POINTS)
    actual, predicted = rows.target[shown], tree.predict(rows.columns)[shown]
    ends, mean = [float(actual.min()), float(actual.max())], tree.nodes[0].prediction
    heights = [*ends, mean, float(predicted.min()), float(predicted.max())]
    lines = [
        {
            "x": ends,
            "y": y,
            "mode": "lines",
            "name": translate(f"report.{name}"),
            "line": {"color": GREY, "dash": dash},
        }
        for name, y, dash in (("perfect", ends, "solid"), ("baseline", [mean, mean], "dash"))
    ]
    points = {
        "x": actual,
        "y": predicted,
        "mode": "markers",
        "marker": {"color": "#2B8CCB"},
        "showlegend": False,
    }
    return plot(
        translate("report.diagonal"),
        [*lines, points],
        translate,
        xaxis=axis(translate("report.actual"), range=padded(*ends)),
        yaxis=axis(translate("report.predicted"), range=padded(min(heights), max(heights))),
        showlegend=True,
        legend={"orientation": "h", "y": 1.12},
    )
