"""The Learn page's screens, in the course's order. The catalogue has their words, and the engine their numbers."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

import numpy as np

from dtviz.app.study import COURSE_IRIS
from dtviz.engine import Tree
from dtviz.evaluation.bayes import on_the_same_folds
from dtviz.evaluation.crossval import validate_limit
from dtviz.evaluation.holdout import Folds, make_folds
from dtviz.evaluation.path import score_path
from dtviz.registry import TOPICS
from dtviz.story.alphas import step_text
from dtviz.story.answers import Amount, Pick, Question
from dtviz.story.questions import Root
from dtviz.story.scores import score_text
from dtviz.story.working import class_counts
from dtviz.text import Words

Facts = dict[str, object]

FOLDS, SEED = 5, 0
TENNIS, MOONS = {"data": "play_tennis"}, {"data": "moons"}
ROOT_SEARCH = {"node": "root", "phase": "search"}


@dataclass(frozen=True)
class Screen:
    """The topic `page` lends `figure`, drawn for the settings in `link`, which also opens its full tool.

    `check` is a question with a number for an answer. Without one, the catalogue has the question's options,
    and `right` is the position of the right one.
    """

    chapter: str
    figure: str
    page: str
    link: Mapping[str, str]
    facts: Callable[[Root], Facts]
    panels: tuple[str, ...] = ()
    place: Mapping[str, str] = field(default_factory=dict)
    check: Callable[[Root], Question] | None = None
    right: int = 0


def taught(name: str, tree: Tree, say: Words) -> tuple[list[str], Question]:
    """A screen's paragraphs and its question."""
    screen, root = SCREENS[name], Root(tree, say)
    facts = screen.facts(root)
    paragraphs = say(f"learn.{name}.text", **facts).split("\n")
    if screen.check:
        return paragraphs, screen.check(root)
    prompt, *options = say(f"learn.{name}.check", **facts).split("|")
    return paragraphs, Question(
        prompt, Pick(tuple(options), frozenset([screen.right])), options[screen.right]
    )


def _sizes(root: Root) -> Facts:
    tree = root.tree
    return {"rows": len(tree.data), "leaves": tree.leaves, "root": root.wording.question(root.node.rivals[0])}


def _mix(root: Root) -> Facts:
    no, yes = class_counts(root.node)
    return {"no": no, "yes": yes, "rows": no + yes, "value": root.scale.impurity(root.node)}


def _search(root: Root) -> Facts:
    best, scale = root.node.rivals[0], root.scale
    return _sizes(root) | {
        "before": scale.impurity(root.node),
        "after": scale.total(root.node.impurity - best.gain),
        "gain": scale.total(best.gain),
        "mean": root.wording.prediction(root.node),
    }


def _thresholds(root: Root) -> Facts:
    # Commas between them could be taken for decimal commas.
    listed = "; ".join(root.say.number(split.threshold or 0) for split in root.thresholds())
    return _search(root) | {"thresholds": listed}


def _course_tree(root: Root) -> Facts:
    counts, names = class_counts(root.node), root.tree.data.classes or ()
    ties = sum(bool(node.split and node.ties) for node in root.tree.nodes)
    return _sizes(root) | {
        "value": str(list(counts)),
        "classes": list(names),
        "ties": ties,
        "last": counts[-1],
    }


def _folds(tree: Tree) -> Folds:
    return make_folds(tree.data, FOLDS, SEED)


def _pruning(root: Root) -> Facts:
    found, say, data = score_path(root.tree, _folds(root.tree), None), root.say, root.tree.data
    assert found.validated is not None
    best = found.validated.best
    return _sizes(root) | {
        "seen": score_text(data, found.training[0], say),
        "unseen": score_text(data, found.validated.mean[0], say),
        "pruned": score_text(data, found.validated.mean[best], say),
        "first": step_text(found.path, 1, say),
        "alpha": step_text(found.path, best, say),
        "kept": found.path[best].leaves,
        "folds": FOLDS,
    }


def _limits(root: Root) -> Facts:
    curve = validate_limit(root.tree, "max_depth", _folds(root.tree))
    best = curve.validated.best
    return {
        "depth": curve.values[best],
        "score": score_text(root.tree.data, curve.validated.mean[best], root.say),
    }


def _models(root: Root) -> Facts:
    data = root.tree.data
    answers = on_the_same_folds(data, root.tree.options, _folds(root.tree))
    return {model: root.say.percent(share) for model, share in answers.accuracy(data).items()}


def _gini_of_a_quarter(root: Root) -> Question:
    shares = np.array([1, 3]) / 4
    squares = float(shares @ shares)
    return Question(root.say("learn.gini.check"), Amount(1 - squares, {"no_one_minus": squares}), "")


def _second_best(root: Root) -> Question:
    return root.weighted(root.node.rivals[1])


_LESSON = {
    "tree": Screen("tree", "follow", "predict", TENNIS, _sizes, right=1),
    "gini": Screen("impurity", "curves", "compare", TENNIS, _mix, check=_gini_of_a_quarter),
    "entropy": Screen("impurity", "curves", "compare", TENNIS | {"criterion": "entropy"}, _mix, right=2),
    "feature": Screen(
        "feature", "growth", "grow", TENNIS, _search, ("search", "ranking"), ROOT_SEARCH, _second_best
    ),
    "threshold": Screen(
        "threshold",
        "growth",
        "grow",
        {"data": "study_pass"},
        _thresholds,
        ("search",),
        ROOT_SEARCH,
        lambda root: root.weighted(root.thresholds()[0]),
    ),
    "regression": Screen(
        "regression",
        "growth",
        "grow",
        {"data": "study_grade"},
        _search,
        ("search", "working"),
        {"node": "root", "phase": "look"},
        right=1,
    ),
    "sklearn": Screen(
        "sklearn", "versus", "compare", COURSE_IRIS | {"view": "sklearn"}, _course_tree, right=2
    ),
    "overfit": Screen("overfit", "alphas", "prune", MOONS, _pruning, ("data",), right=1),
    "early": Screen("overfit", "early", "prune", MOONS | {"method": "early"}, _limits, ("limits",)),
    "weakest": Screen("pruning", "alphas", "prune", {"data": "iris"}, _pruning, ("tree", "working"), right=1),
    "alpha": Screen("pruning", "alphas", "prune", MOONS, _pruning, ("scores",), right=2),
    "models": Screen("models", "regions", "compare", MOONS | {"view": "bayes", "max_depth": "4"}, _models),
}
SCREENS = {name: screen for name, screen in _LESSON.items() if screen.page in TOPICS}
# The last screen has no figure: it answers what learners ask most, each with a place that shows it.
QUESTIONS = "questions"
ANSWERED_AT: Mapping[str, tuple[str, Mapping[str, str]]] = {
    "another_tree": ("compare", COURSE_IRIS | {"view": "sklearn"}),
    "true_branch": ("predict", {"data": "iris"}),
    "value": ("grow", COURSE_IRIS),
    "by_hand": ("practice", {}),
    "no_split": ("grow", {"data": "iris", "max_depth": "2", "node": "root.1.0"}),
    "same_class": ("grow", {"data": "iris", "node": "root.1.1", "phase": "split"}),
    "less_pure": ("grow", TENNIS | {"node": "root", "phase": "split"}),
    "alphas": ("prune", MOONS),
    "above_one": ("grow", {"data": "iris", "criterion": "entropy"}),
    "missing": ("grow", {"data": "penguins", "node": "root", "phase": "split"}),
}
