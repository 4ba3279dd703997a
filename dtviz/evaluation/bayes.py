"""Naive Bayes for mixed columns, from scikit-learn's two models, and changes to a table to try on it."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass, replace
from statistics import fmean
from typing import Any

import numpy as np

from dtviz import progress
from dtviz.engine import Dataset, Floats, Ints, Options, grow
from dtviz.engine.data import Flags
from dtviz.evaluation.holdout import Folds
from dtviz.text import DtvizError, shorten

Predictor = Callable[[Sequence[Floats]], Floats | Ints]

SCALE = 100
BLANK_SHARE = 0.3
# Beyond this, or its inverse, a variance does not fit in a float.
LARGEST = 1e100


class Bayes:
    """P(class | row) ∝ P(class) × Π P(cell | class), with the prior counted once though two models take part.

    Numbers go to `GaussianNB`, with the mean in place of missing cells. They are standardised first, since it adds
    a share of the widest column's variance to every column's, and a price or a date would flatten all the others.
    Categories go to `CategoricalNB`, with missing as one more category for the features in `with_blanks`.
    """

    def __init__(self, data: Dataset, with_blanks: Collection[int]) -> None:
        from sklearn.naive_bayes import CategoricalNB, GaussianNB

        assert data.classes is not None
        self.data = data
        with np.errstate(divide="ignore"):
            self.log_prior = np.log(np.bincount(data.target, data.weights, len(data.classes)) / data.total)
        self.seen = np.unique(data.target)
        self.categories = [at for at, feature in enumerate(data.features) if feature.categories]
        filled = {at: v[~np.isnan(v)] for at, v in enumerate(data.columns) if at not in self.categories}
        for at, cells in filled.items():
            if np.abs(cells).max(initial=0) > LARGEST or (len(cells) and 0 < np.ptp(cells) < 1 / LARGEST):
                raise DtvizError("bayes.extreme", name=shorten(data.features[at].name))
        # A column that never varies has no bell curve, and says nothing about the class.
        self.scales = {
            at: (cells.mean(), cells.std()) for at, cells in filled.items() if len(cells) and np.ptp(cells)
        }
        sizes = [len(data.features[at].categories or ()) + int(at in with_blanks) for at in self.categories]
        labels = data.target, data.weights
        self.gaussian: Any = self.scales and GaussianNB().fit(self._numbers(data.columns), *labels)
        counter = CategoricalNB(min_categories=sizes)
        self.counter: Any = sizes and counter.fit(self._codes(data.columns), *labels)

    def log_factors(self, columns: Sequence[Floats]) -> Floats:
        """log P(cell | class), by (feature, row, class)."""
        factors = np.zeros((len(columns), len(columns[0]), len(self.log_prior)))
        if self.gaussian:
            curves = self._numbers(columns).T, self.gaussian.theta_.T, self.gaussian.var_.T
            for at, cells, mean, variance in zip(self.scales, *curves, strict=True):
                bell = np.log(2 * np.pi * variance) + (cells[:, None] - mean) ** 2 / variance
                factors[at][:, self.seen] = -bell / 2 - np.log(self.scales[at][1])
        if self.counter:
            tables = self.counter.feature_log_prob_
            for at, codes, shares in zip(self.categories, self._codes(columns).T, tables, strict=True):
                factors[at][:, self.seen] = shares.T[codes]
        return factors

    def probabilities(self, columns: Sequence[Floats]) -> Floats:
        """The posterior probabilities, by (row, class)."""
        joint = np.tile(self.log_prior, (len(columns[0]), 1))
        for model, read in ((self.gaussian, self._numbers), (self.counter, self._codes)):
            if model:
                prior = self.log_prior[self.seen]
                joint[:, self.seen] += model.predict_joint_log_proba(read(columns)) - prior
        odds: Floats = np.exp(joint - joint.max(axis=1, keepdims=True))
        return np.asarray(odds / odds.sum(axis=1, keepdims=True))

    def predict(self, columns: Sequence[Floats]) -> Ints:
        return np.asarray(self.probabilities(columns).argmax(axis=1))

    def _numbers(self, columns: Sequence[Floats]) -> Floats:
        standard = [(columns[at] - mean) / deviation for at, (mean, deviation) in self.scales.items()]
        return np.asarray(np.nan_to_num(np.column_stack(standard)))

    def _codes(self, columns: Sequence[Floats]) -> Ints:
        blanks = {at: len(self.data.features[at].categories or ()) for at in self.categories}
        codes = [np.nan_to_num(columns[at], nan=code) for at, code in blanks.items()]
        return np.column_stack(codes).astype(int)


@dataclass(frozen=True)
class Answers:
    """Each row's class according to a model that was trained on the other folds."""

    tree: Ints
    bayes: Ints

    def accuracy(self, data: Dataset, folds: Folds) -> dict[str, float]:
        """Each model's mean over the folds, as on the Prune page."""

        def mean(right: Flags) -> float:
            return fmean(np.average(right[rows], weights=data.weights_of(rows)) for _, rows in folds.parts)

        return {model: mean(found == data.target) for model, found in vars(self).items()}

    def changed_from(self, before: "Answers") -> dict[str, int]:
        return {model: int(np.sum(found != vars(before)[model])) for model, found in vars(self).items()}


def on_the_same_folds(data: Dataset, options: Options, folds: Folds) -> Answers:
    """Both models' cross-validated predictions. The table must have a line for each row: see `written_out`."""
    answers = Answers(np.empty(len(data), dtype=np.intp), np.empty(len(data), dtype=np.intp))
    for train, check in progress.each(folds.parts):
        learned, asked = data.take(train), data.take(check).columns
        answers.tree[check] = grow(learned, options).predict(asked)
        answers.bayes[check] = Bayes(learned, data.with_blanks).predict(asked)
    return answers


def changed(data: Dataset, at: int, changes: Collection[str], copy_name: str) -> Dataset:
    """The table with one feature changed: `duplicate`, `blank`, and for numbers `rescale` and `log`."""
    feature = data.features[at]
    values = feature.values
    if feature.categories is None and "log" in changes:
        lowest = np.nanmin(values, initial=np.inf)
        values = np.log(values) if lowest > 0 else np.log1p(values - lowest)
    if feature.categories is None and "rescale" in changes:
        values = values * SCALE
    # A reader checks with these numbers, so logarithms are cut to six decimals unless that would merge some.
    if "log" in changes and len(np.unique(values.round(6))) == len(np.unique(values)):
        values = values.round(6)
    if "blank" in changes:
        blank = np.random.default_rng(0).permutation(len(data)) < BLANK_SHARE * len(data)
        values = np.where(blank, np.nan, values)
    features = list(data.features)
    features[at] = replace(feature, values=values)
    if "duplicate" in changes:
        features.append(replace(features[at], name=copy_name))
    return replace(data, features=tuple(features))


def on_two_features(
    data: Dataset, axes: Sequence[int], options: Options
) -> tuple[Dataset, dict[str, Predictor]]:
    """Both models, trained again on just the features that a picture has room for."""
    flat = replace(data, features=tuple(data.features[at] for at in axes))
    # The tree has them in the table's order, since the first column wins a tie.
    order = np.argsort(axes).tolist()
    tree = grow(replace(flat, features=tuple(flat.features[at] for at in order)), options)
    return flat, {
        "tree": lambda columns: tree.predict([columns[at] for at in order]),
        "bayes": Bayes(flat, flat.with_blanks).predict,
    }
