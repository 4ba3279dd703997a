"""Scores as students read them: accuracy for classes, mean squared error and R² for numbers."""

import math

from dtviz.engine import Dataset, Node, Tree
from dtviz.evaluation.best import outcome
from dtviz.evaluation.metrics import loss, r_squared
from dtviz.text import Translator, short


def score(data: Dataset, lost: float) -> float:
    """A loss as the score that is shown: accuracy, or the mean squared error itself."""
    return lost if data.classes is None else 1 - lost


def score_text(data: Dataset, lost: float, translate: Translator) -> str:
    if data.classes is not None:
        return translate.percent(round(1 - lost, 12))
    # Sums of many errors leave a few stray bits where the answer is 0.
    return translate.rounded(lost if lost > 1e-12 * data.target.var() else 0, 3)


def with_error(data: Dataset, lost: float, translate: Translator) -> str:
    """`96% (error 4%)`, or the mean squared error alone."""
    text = score_text(data, lost, translate)
    return f"{text} ({error_text(lost, translate)})" if data.classes else text


def error_text(lost: float, translate: Translator) -> str:
    return translate("score.wrong", share=translate.percent(round(lost, 12)))


def score_name(data: Dataset, translate: Translator) -> str:
    return translate("score.error" if data.classes is None else "score.accuracy")


def r_squared_text(explained: float, translate: Translator) -> str:
    """`R² 0.812`, or an empty text where the targets do not vary."""
    return "" if math.isnan(explained) else f"R² {translate.fixed(explained)}"


def mistakes_text(error: float, translate: Translator, *, weighed: bool) -> str:
    """`2 mistakes`, or `mistakes that weigh 2.5`."""
    amount = short(round(error, 9))
    return translate("score.weighed" if weighed and amount else "units.mistakes", count=amount)


def outcome_text(tree: Tree, translate: Translator, top: Node | None = None) -> str:
    """`2 mistakes with 5 leaves`, of a whole tree or of one branch."""
    error, leaves = outcome(tree, top)
    if tree.data.classes is None:
        text = f"R = {translate.rounded(error, 5)}"
    else:
        text = mistakes_text(error, translate, weighed=not tree.data.in_rows)
    return translate("score.outcome", error=text, count=leaves)


def score_sentence(tree: Tree, data: Dataset, rows: str, translate: Translator) -> str:
    """A sentence with a tree's score on some rows. `rows` is `training`, `test` or `new`."""
    lost = loss(tree, data)
    text = with_error(data, lost, translate)
    if data.classes is None and (explained := r_squared_text(float(r_squared(data, lost)), translate)):
        text += f" ({explained})"
    return translate(f"score.on_{rows}", name=score_name(data, translate), value=text)


def both_scores(tree: Tree, test: Dataset | None, translate: Translator) -> str:
    """The score on the training rows and, if any are held out, on the test rows."""
    parts = {"training": tree.data} | ({"test": test} if test else {})
    scores = {name: with_error(rows, loss(tree, rows), translate) for name, rows in parts.items()}
    return translate("score.both" if test else "score.one", name=score_name(tree.data, translate), **scores)
