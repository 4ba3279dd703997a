"""Plots that do not step. Python describes each in Plotly's own terms, and the player's plotly.js draws it."""

from typing import Any, TypedDict

from markupsafe import escape

from dtviz.text import Translator

GREY = "#8792a3"


class Plot(TypedDict):
    # What a screen reader says.
    label: str
    data: list[dict[str, Any]]
    layout: dict[str, Any]


def as_plot_text(text: str) -> str:
    """Plotly reads tags, `$` and `%` in a text, so they become entities."""
    return str(escape(text)).replace("$", "&#36;").replace("%", "&#37;")


def padded(low: float, high: float) -> list[float]:
    """A range with a little room at both ends."""
    room = (high - low) * 0.06 or abs(low) * 0.06 or 1.0
    return [low - room, high + room]


def axis(title: str, **more: Any) -> dict[str, Any]:
    """Give it a `range`, along which the player writes the numbers, or ticks of its own."""
    line = {"showline": True, "linecolor": GREY, "showgrid": False, "zeroline": False, "automargin": True}
    return {"title": {"text": as_plot_text(title), "standoff": 8}, **line, **more}


def plot(label: str, data: list[dict[str, Any]], translate: Translator, **layout: Any) -> Plot:
    margin, separators = {"t": 10, "r": 14, "b": 52, "l": 10}, f"{translate.decimal}\u2009"
    usual = {"margin": margin, "showlegend": False, "separators": separators}
    return {"label": label, "data": data, "layout": usual | layout}
