"""Scores as students read them: accuracy for classes, mean squared error and R² for numbers."""

import math

from dtviz.engine import Dataset, Tree
from dtviz.evaluation.metrics import loss, r_squared
from dtviz.text import Words


def score(data: Dataset, lost: float) -> float:
    """A loss as the score that is shown: accuracy, or the mean squared error itself."""
    return lost if data.classes is None else 1 - lost


def score_text(data: Dataset, lost: float, say: Words) -> str:
    if data.classes is not None:
        return say.percent(round(1 - lost, 12))
    # Sums of many errors leave a few stray bits where the answer is 0.
    return say.number(lost if lost > 1e-12 * data.target.var() else 0, 3)


def score_name(data: Dataset, say: Words) -> str:
    return say("score.error" if data.classes is None else "score.accuracy")


def r_squared_text(explained: float, say: Words) -> str:
    """Blank where R² has no meaning, since the targets do not vary."""
    return "" if math.isnan(explained) else f"R² {say.fixed(explained)}"


def score_sentence(tree: Tree, data: Dataset, rows: str, say: Words) -> str:
    """`rows` is `training`, `test` or `new`."""
    lost = loss(tree, data)
    text = score_text(data, lost, say)
    if data.classes is None and (explained := r_squared_text(float(r_squared(data, lost)), say)):
        text += f" ({explained})"
    return say(f"score.on_{rows}", name=score_name(data, say), value=text)


def both_scores(tree: Tree, test: Dataset | None, say: Words) -> str:
    """The score on the training rows and, if any are held out, on the test rows."""
    parts = {"training": tree.data} | ({"test": test} if test else {})
    scores = {name: score_text(rows, loss(tree, rows), say) for name, rows in parts.items()}
    return say("score.both" if test else "score.one", name=score_name(tree.data, say), **scores)
