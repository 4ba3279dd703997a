"""Exercises about one split. A maker returns None for a table that would make a poor one."""

from dataclasses import replace

from dtviz.story import Grid, skips_rows
from dtviz.topics.practice.exercise import Exercise, Setup

# The solution works through this many of the best features. Its table ranks them all.
MAX_WORKED = 4


def impurity(setup: Setup) -> Exercise | None:
    if not (root := setup.root()) or not isinstance(root.node.value, tuple):
        return None
    names = [root.wording.label(label) for label in root.tree.data.classes or ()]
    counts = [*map(setup.translate.weight, (root.node.weight, *root.node.value))]
    grid = Grid([root.size_name, *names], [counts])
    made = setup.exercise("impurity", root.tree, [root.impurity()], [grid, *root.working.impurity().lines])
    return replace(made, place={"node": "root", "phase": "look"})


def gain(setup: Setup) -> Exercise | None:
    if not (root := setup.root()):
        return None
    split = root.node.rivals[0] if setup.can_redraw else setup.rng.pick(root.node.rivals)
    if setup.can_redraw and min(split.gain, root.node.impurity - split.gain) < 0.02:
        return None
    questions = [] if skips_rows(root.tree, root.node, split) else [root.weighted(split)]
    questions.append(root.gain(split))
    if root.criterion.by_ratio and split.score > 0:
        questions.append(root.ratio(split))
    made = setup.exercise("gain", root.tree, questions, [*root.working.impurity().lines, *root.worked(split)])
    return replace(made, place={"node": "root", "phase": "search", "rival": str(split.feature)})


def feature(setup: Setup, kind: str = "feature") -> Exercise | None:
    if not (root := setup.root()) or len(rivals := sorted(root.node.rivals, key=lambda r: r.feature)) < 2:
        return None
    scores = [rival.score / (root.node.impurity if root.scale.regression else 1) for rival in rivals]
    if setup.can_redraw and not is_clear(scores, 0.01 if kind == "feature" else 0.001):
        return None
    best = root.node.rivals[:MAX_WORKED]
    worked = [step for rival in rivals if rival in best for step in root.worked(rival)]
    questions = [root.best_feature(), root.its_merit(root.node.rivals[0])]
    if kind == "counts":
        questions = [root.impurity(), *map(root.merit, rivals[:MAX_WORKED]), root.best_feature()]
    solution = [*root.working.impurity().lines, *worked, root.ranked(rivals)]
    return setup.exercise(kind, root.tree, questions, solution)


def threshold(setup: Setup) -> Exercise | None:
    numeric = [at for at, one in enumerate(setup.data.features) if one.categories is None]
    if not numeric or not (root := setup.root()):
        return None
    splits = root.thresholds(numeric[0] if len(numeric) == 1 else setup.rng.pick(numeric))
    unit = root.node.impurity if root.scale.regression else 1
    clear = len(splits) > 2 and is_clear([split.gain / unit for split in splits])
    if len(splits) < 2 or (setup.can_redraw and not clear):
        return None
    best = max(splits, key=lambda split: round(split.gain / unit, 10))
    questions = [root.best_threshold(best.feature), root.its_merit(best, ranked=False)]
    solution = [*root.working.impurity().lines, root.ranked(splits), *root.worked(best)]
    made = setup.exercise("threshold", root.tree, questions, solution)
    return replace(made, place={"node": "root", "phase": "search", "rival": str(best.feature)})


def regression(setup: Setup, *, friendly: bool = False) -> Exercise | None:
    if friendly and round(float(setup.data.target.mean()) * (1, 2, 10)[setup.level - 1], 9) % 1:
        return None
    if not (root := setup.root()) or not (split := root.node.split):
        return None
    split = split if setup.can_redraw else setup.rng.pick(root.node.rivals)
    questions = [root.mean(), root.error(), root.error_drop(split)]
    solution = [*root.working.impurity().lines, *root.worked(split)]
    return setup.exercise("regression", root.tree, questions, solution)


def is_clear(merits: list[float], margin: float = 0.01) -> bool:
    """Whether the best stands out from all that it does not tie with, even in rounded arithmetic."""
    gaps = [max(merits) - merit for merit in merits if max(merits) - merit > 1e-10]
    return bool(gaps) and min(gaps) > margin + 1e-9
