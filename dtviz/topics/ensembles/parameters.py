"""The Ensembles page's link parameters."""

from dtviz.api.ensemble_arguments import MAX_RATE
from dtviz.evaluation.holdout import MAX_SEED
from dtviz.session.settings import frame, number, option, switch
from dtviz.tables.limits import MAX_ROWS

MAX_MEMBERS = 100
MAX_PENALTY = 1e12


class Parameters:
    ensemble = option("bagging", "forest", "adaboost", "gradient", "xgboost")
    trees = number(25, 2, MAX_MEMBERS)
    rounds = number(10, 1, MAX_MEMBERS)
    # None is the method's usual one.
    max_features = number(1, 1, 10_000, "columns").optional()
    learning_rate = number(1.0, 0.001, MAX_RATE).optional()
    member_depth = number(1, 1, 10).optional()
    stumps = option("error", "gini")
    reg_lambda = number(1.0, 0.0, MAX_PENALTY)
    gamma = number(0.0, 0.0, MAX_PENALTY)
    min_child_weight = number(1.0, 0.0, MAX_PENALTY)
    base_score = option("best", "half")
    draws = number(0, 0, MAX_SEED)
    # The row that is followed, by its number in the table, and the member that is open. 0 is none.
    followed = number(0, 0, MAX_ROWS, "columns")
    member = number(0, 0, MAX_MEMBERS, "columns")
    # Whether a sample stands in for a table that is too large.
    sampled = switch("columns")
    # The frame of a member's replay, and of the overview.
    node, phase, rival, threshold, step, guess, pace, frame = (frame() for _ in range(8))
