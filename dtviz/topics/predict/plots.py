"""How near a regression tree's predictions are to the true values."""

from typing import Any

from dtviz.engine import Dataset, Tree
from dtviz.story import GREY, Plot, axis, padded, plot
from dtviz.text import Translator

MAX_POINTS = 2000


def predicted_against_actual(tree: Tree, rows: Dataset, translate: Translator) -> Plot:
    sample = slice(None, None, 1 + len(rows) // MAX_POINTS)
    actual, predicted = rows.target[sample], tree.predict(rows.columns)[sample]
    ends, mean = [float(actual.min()), float(actual.max())], tree.nodes[0].prediction
    heights = [*ends, mean, float(predicted.min()), float(predicted.max())]
    traces: list[dict[str, Any]] = []
    for name, y, dash in (("perfect", ends, "solid"), ("baseline", [mean, mean], "dash")):
        line = {"color": GREY, "dash": dash}
        traces.append({"x": ends, "y": y, "mode": "lines", "name": translate(f"report.{name}"), "line": line})
    marker = {"color": "#2B8CCB"}
    traces.append({"x": actual, "y": predicted, "mode": "markers", "marker": marker, "showlegend": False})
    across = axis(translate("report.actual"), range=padded(*ends))
    up = axis(translate("report.predicted"), range=padded(min(heights), max(heights)))
    label, legend = translate("report.diagonal"), {"orientation": "h", "y": 1.12}
    return plot(label, traces, translate, xaxis=across, yaxis=up, showlegend=True, legend=legend)
