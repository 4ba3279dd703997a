"""rpart's cross-validated error, which is a share of the root's."""

import pytest

from dtviz.engine import grow_whole
from dtviz.evaluation.crossval import validate_cp
from dtviz.evaluation.holdout import make_folds
from tests.samples import tree_of


@pytest.mark.parametrize("class_weight", [None, {"benign": 2, "malignant": 5}])
def test_the_root_has_an_xerror_of_one_whatever_the_class_weights(class_weight):
    """Every fold's root has the whole table's class, so the folds' errors add up to the root's."""
    tree = tree_of("breast_cancer", algorithm="rpart", class_weight=class_weight, max_depth=2)
    validated = validate_cp(grow_whole(tree.data, tree.options), make_folds(tree.data, 5, 0))
    assert validated.losses[:, -1].sum() == pytest.approx(1)
