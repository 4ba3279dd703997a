"""A fitted scikit-learn forest or boosted model, with each of its trees replayed on the rows that it really had."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from dtviz import progress
from dtviz.engine import Dataset, Floats, Ints, Node, Tree
from dtviz.engine.ensembles import AdaBoost, BaseEnsemble, Forest, GradientBoosting, adaboost, gradient_boost
from dtviz.evaluation.fitted import check_model, replayed, rows_of
from dtviz.text import DtvizError, shorten


def is_ensemble(model: Any) -> bool:
    from sklearn import ensemble as their

    forests = their.RandomForestClassifier | their.RandomForestRegressor
    forests |= their.ExtraTreesClassifier | their.ExtraTreesRegressor
    boosted = their.AdaBoostClassifier | their.GradientBoostingClassifier | their.GradientBoostingRegressor
    return isinstance(model, forests | boosted)


def check_ensemble(model: Any) -> None:
    """Refuse what a replay would misrepresent."""
    if not hasattr(model, "estimators_"):
        raise DtvizError("fitted.not_fitted")
    usual = {
        "loss": ("squared_error", "log_loss"),
        "subsample": (1,),
        "init": (None,),
        "n_iter_no_change": (None,),
        "algorithm": ("SAMME", "deprecated"),
    }
    for name, values in usual.items():
        if (value := getattr(model, name, values[0])) not in values:
            raise DtvizError("fitted.setting", setting=f"{name}={shorten(repr(value))}")
    if hasattr(model, "loss") and len(getattr(model, "classes_", ())) > 2:
        raise DtvizError("ensemble.two_classes", count=len(model.classes_))
    if not hasattr(model, "loss"):
        check_model(model.estimators_[0])


def replayed_ensemble(model: Any, data: Dataset, y: Any, sample_weight: Any) -> BaseEnsemble:
    if hasattr(model, "bootstrap"):
        return _forest(model, data, y, sample_weight)
    return _gradient(model, data) if hasattr(model, "loss") else _adaboost(model, data)


def _adaboost(model: Any, data: Dataset) -> AdaBoost:
    trees, rate = model.estimators_, float(model.learning_rate)
    if getattr(trees[0], "class_weight", None) is not None:
        raise DtvizError("fitted.setting", setting="class_weight")
    ensemble = adaboost(data, lambda m, rows: replayed(trees[m], rows), len(trees), rate)
    if len(ensemble) != len(trees):
        raise DtvizError("fitted.other_data")
    return ensemble


def _gradient(model: Any, data: Dataset) -> GradientBoosting:
    """Their leaves hold the step that is taken, in place of the mean, so only the whole model can be checked."""
    trees, rate = model.estimators_[:, 0], float(model.learning_rate)
    ensemble = gradient_boost(data, lambda m, rows: replayed(trees[m], rows, means=False), len(trees), rate)
    cells = np.array(data.columns, dtype=np.float32).T
    *_, ours = ensemble.sums(data.columns)
    theirs = ensemble.start + rate * sum(tree.predict(cells) for tree in trees)
    if not np.allclose(ours, theirs, rtol=0, atol=1e-6 * np.abs(ours).max()):
        raise DtvizError("fitted.other_data")
    return ensemble


def _forest(model: Any, data: Dataset, y: Any, sample_weight: Any) -> Forest:
    size, samples = len(np.ravel(y)), model.estimators_samples_
    if max(drawn.max() for drawn in samples) >= size:
        raise DtvizError("fitted.other_data")
    counts = np.array([np.bincount(drawn, minlength=size) for drawn in samples])
    trees = [
        _member(model.estimators_[m], data, counts[m], _factors(model, y, sample_weight, samples[m]))
        for m in progress.each(range(len(counts)))
    ]
    count = model.estimators_[0].max_features_
    return Forest(data, (1 / len(trees),) * len(trees), counts[:, data.row_numbers], count, trees.__getitem__)


def _factors(model: Any, y: Any, sample_weight: Any, drawn: Ints) -> Iterator[Floats | float]:
    """What the times that a row was drawn may be multiplied by. Newer versions draw by the weights instead."""
    from sklearn.utils.class_weight import compute_sample_weight

    own, by_class = 1.0 if sample_weight is None else np.asarray(sample_weight, dtype=float), 1.0
    if (asked := getattr(model, "class_weight", None)) == "balanced_subsample":
        by_class = compute_sample_weight("balanced", np.ravel(y), indices=drawn)
    elif asked is not None:
        by_class = compute_sample_weight(asked, np.ravel(y))
    yield from (1.0, by_class, own * by_class)


def _member(model: Any, data: Dataset, counts: Ints, factors: Iterator[Floats | float]) -> Tree:
    for factor in factors:
        weights = (counts * factor)[data.row_numbers].astype(float)
        rows, classes = np.flatnonzero(weights), data.classes
        shares = np.bincount(data.target, weights, len(classes)) / weights.sum() if classes else None
        same = np.isclose(weights.sum(), model.tree_.weighted_n_node_samples[0], rtol=1e-9)
        if same and (shares is None or np.allclose(shares, model.tree_.value[0].ravel(), rtol=1e-9)):
            if (counts != 1).any():
                data = replace(data.take(rows), weights=weights[rows], weighed_by="bootstrap")
            elif (weights != 1).any():
                data = replace(data.take(rows), weights=weights[rows], weights_name="sample_weight")
            tree = replayed(model, data)
            drew = model.max_features_ < len(data.features) and model.splitter == "best"
            return replace(tree, nodes=tuple(map(_with_undrawn, tree.nodes))) if drew else tree
    raise DtvizError("fitted.other_data")


def _with_undrawn(node: Node) -> Node:
    """scikit-learn does not keep its draws. But a feature that would have won was surely not among them."""
    if not node.split or node.found is None:
        return node
    enough = node.split.score + 1e-6 * node.impurity
    better = {one.feature for one in node.found if one.score > enough} - {node.split.feature}
    found = [replace(one, barred="not_drawn") if one.feature in better else one for one in node.found]
    return replace(node, found=found)


def lone_member(model: Any, X: Any, y: Any) -> Tree | None:
    """A tree that was taken out of a forest. Its `random_state` also drew its rows, and its classes are numbers."""
    fitted, seed, size = model.tree_, model.random_state, len(np.ravel(y))
    count = fitted.weighted_n_node_samples[0]
    drawn = not count % 1 and fitted.n_node_samples[0] < count <= 100 * size
    if not (drawn and isinstance(seed, int | np.integer)):
        return None
    counts = np.bincount(np.random.RandomState(seed).randint(0, size, int(count)), minlength=size)
    if np.count_nonzero(counts) != fitted.n_node_samples[0]:
        return None
    classes = np.unique(np.ravel(y)) if hasattr(model, "classes_") else None
    if classes is not None and len(classes) != len(model.classes_):
        raise DtvizError("fitted.other_data")
    return _member(model, rows_of(model, X, y, classes=classes), counts, iter([1.0]))
