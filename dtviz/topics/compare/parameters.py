"""The Compare page's link parameters."""

from dtviz.engine.criteria import criteria_for
from dtviz.evaluation.holdout import MAX_SEED
from dtviz.session.settings import frame, number, option, switch, text
from dtviz.session.study import GROWTH

FOR_CLASSES = [criterion.name for criterion in criteria_for("classification")]


class Parameters:
    view = option("impurity", "trees", "algorithms", "best", "id", "bayes", "sklearn", "resample")
    left = option(*FOR_CLASSES)
    right = option(*FOR_CLASSES, default="entropy")
    # With none named, a side splits categories as the study does.
    left_categorical = option(*GROWTH["categorical"].options).optional()
    right_categorical = option(*GROWTH["categorical"].options).optional()
    left_depth = number(3, 1, 10)
    # With none named it is 3; or 2 for a numeric target, which has no second criterion to tell the trees apart.
    right_depth = number(3, 1, 10).optional()
    # With none named, the page takes the study's on the left, and another on the right.
    left_algorithm = option(*GROWTH["algorithm"].options).optional()
    right_algorithm = option(*GROWTH["algorithm"].options).optional()
    # With none named, the page takes the study's, or else one that suits the table's size.
    best_depth = option("none", *map(str, range(1, 11))).optional()
    random_state = number(0, 0, MAX_SEED)
    # The feature that the Naive Bayes comparison changes, and how.
    changing = text("columns")
    rescale, log, duplicate, blank = switch(), switch(), switch(), switch()
    step = frame()
