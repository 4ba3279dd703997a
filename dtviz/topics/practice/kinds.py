"""The eight kinds of exercise. A maker returns None for a table that would make a poor one."""

from dataclasses import dataclass, replace
from typing import Any

import pandas as pd

from dtviz.engine import CRITERIA, Node, Tree, grow, links
from dtviz.engine.options import Options
from dtviz.story.alphas import branch_name, link_working
from dtviz.story.answers import Amount, Pick, Question
from dtviz.story.conditions import Wording, path_name
from dtviz.story.following import Row, cell_text, way_down
from dtviz.story.narration import Narrator
from dtviz.story.questions import Grid, Root, Step, key_text
from dtviz.tables.encode import encode
from dtviz.text import Words
from dtviz.topics.practice.drawing import Dice
from dtviz.topics.practice.exercise import Exercise

STOPS = ("pure", "max_depth", "min_samples_split", "min_samples_leaf")
MOST_NODES = 11


@dataclass(frozen=True)
class Setup:
    """A table whose last column is the target, and what to make of it."""

    frame: pd.DataFrame
    criterion: str
    level: int
    dice: Dice
    say: Words
    # The visitor's own tree, to ask about in place of one grown on the table.
    own: Tree | None = None

    def tree(self, **limits: Any) -> Tree:
        if self.own:
            return self.own
        *features, target = self.frame.columns
        criterion = CRITERIA[self.criterion]
        return grow(encode(self.frame, target, features, criterion.task), Options(criterion, **limits))

    def root(self) -> Root | None:
        root = Root(self.tree(), self.say)
        return root if root.node.split and root.node.split.gain else None

    def exercise(
        self, kind: str, tree: Tree, questions: list[Question], solution: list[Step], **values: Any
    ) -> Exercise:
        say, target = self.say, Wording(tree.data, self.say).label(tree.data.target_name)
        intro = say(
            f"exercise.{kind}.intro",
            target=target,
            measure=say(f"criterion.{self.criterion}.measure"),
            **values,
        )
        hint = say(f"exercise.{kind}.hint", formula=say(f"criterion.{self.criterion}.formula"))
        return Exercise(intro, questions, hint, solution, self.frame, tree)


def impurity(setup: Setup) -> Exercise | None:
    if not (root := setup.root()) or not isinstance(root.node.value, tuple):
        return None
    names = [root.wording.label(label) for label in root.tree.data.classes or ()]
    counts = Grid(
        [setup.say("solution.rows"), *names], [[str(n) for n in (root.node.samples, *root.node.value)]]
    )
    made = setup.exercise("impurity", root.tree, [root.impurity()], [counts, *root.working.impurity().lines])
    return replace(made, place={"node": "root", "phase": "look"})


def gain(setup: Setup) -> Exercise | None:
    if not (root := setup.root()) or not (split := root.node.split):
        return None
    if min(split.gain, root.node.impurity - split.gain) < 0.02:
        return None
    solution = [*root.working.impurity().lines, *root.worked(split)]
    return setup.exercise("gain", root.tree, [root.weighted(split), root.gain(split)], solution)


def feature(setup: Setup) -> Exercise | None:
    if not (root := setup.root()) or len(rivals := sorted(root.node.rivals, key=lambda r: r.feature)) < 2:
        return None
    question = root.best_feature()
    if not _clear([rival.gain for rival in rivals]):
        return None
    steps = [step for rival in rivals for step in root.worked(rival)]
    return setup.exercise(
        "feature", root.tree, [question], [*root.working.impurity().lines, *steps, root.ranked(rivals)]
    )


def threshold(setup: Setup) -> Exercise | None:
    if (
        not (root := setup.root())
        or len(splits := root.thresholds()) < 3
        or not _clear([s.gain for s in splits])
    ):
        return None
    solution = [*root.working.impurity().lines, root.ranked(splits), *root.worked(root.node.rivals[0])]
    return setup.exercise("threshold", root.tree, [root.best_threshold()], solution)


def regression(setup: Setup, *, friendly: bool = False) -> Exercise | None:
    if not (root := setup.root()) or not (split := root.node.split):
        return None
    if friendly and round(root.node.prediction * (1, 2, 10)[setup.level - 1], 9) % 1:
        return None
    questions = [root.mean(), root.error(), root.error_drop(split)]
    return setup.exercise(
        "regression", root.tree, questions, [*root.working.impurity().lines, *root.worked(split)]
    )


def predict(setup: Setup) -> Exercise | None:
    tree, say, dice = setup.tree(max_depth=setup.level + 1), setup.say, setup.dice
    if not _drawable(tree) or tree.depth < 2 or not tree.data.classes:
        return None
    wording = Wording(tree.data, say)
    values = [float(column[dice.below(len(column))]) for column in tree.data.columns]
    if setup.level == 3 and (split := tree.nodes[0].split) and split.threshold is not None:
        values[split.feature] = split.threshold
    texts = [cell_text(wording, *cell) for cell in enumerate(values)]
    way = list(way_down(tree, Row(values, texts), wording))
    if len(way) < 3 or way[-1][0].split:
        return None
    end, names = way[-1][0], tuple(map(wording.label, tree.data.classes))
    row = [f"{wording.name(at)} = {text}" for at, text in enumerate(texts)]
    question = Question(
        say("ask.predict", row=row), Pick(names, frozenset([int(end.prediction)])), wording.prediction(end)
    )
    steps = Grid(
        [say("solution.step"), say("solution.why")], [[said.headline, said.detail] for _, said in way]
    )
    return _about_node(setup.exercise("predict", tree, [question], [steps]), end, marked=False)


def stop(setup: Setup) -> Exercise | None:
    say, dice, reasons = setup.say, setup.dice, STOPS[: 4 if setup.level == 3 else 3]
    limits = {"max_depth": 2 + dice.below(2), "min_samples_split": 3 + dice.below(2 + setup.level // 3)}
    limits |= {"min_samples_leaf": 2} if setup.level == 3 else {}
    tree, wanted = setup.tree(**limits), dice.pick(reasons)
    # By their first row, since the order of categories, and so of nodes, differs between languages.
    leaves = sorted((node for node in tree.nodes if node.stop == wanted), key=lambda node: node.rows.min())
    if not leaves or not _drawable(tree) or (leaf := leaves[0]).parent is None:
        return None
    holds = {
        "pure": leaf.impurity == 0,
        "max_depth": leaf.depth >= limits["max_depth"],
        "min_samples_split": leaf.samples < limits["min_samples_split"],
        "min_samples_leaf": leaf.samples < 2 * tree.options.min_samples_leaf > 2,
    }
    if any(held for reason, held in holds.items() if reason != wanted):
        return None
    options = tuple(say(f"ask.stops.{reason}") for reason in reasons)
    question = Question(
        say("ask.stop"), Pick(options, frozenset([reasons.index(wanted)])), say(f"ask.stops.{wanted}")
    )
    narrator = Narrator(tree, leaf, Wording(tree.data, say))
    checks = [[text, say("player.yes" if held else "player.no")] for text, held in narrator.checks()]
    solution: list[Step] = [
        Grid([say("player.checks"), ""], checks, frozenset([len(checks) - 1])),
        narrator.leaf().detail,
    ]
    settings = [f"{name} = {value}" for name, value in limits.items()]
    return _about_node(setup.exercise("stop", tree, [question], solution, limits=settings), leaf, marked=True)


def alpha(setup: Setup) -> Exercise | None:
    tree, say = setup.tree(max_depth=setup.level + 1), setup.say
    wording, found = Wording(tree.data, say), links(tree)
    if (
        not _drawable(tree)
        or len(found) < 2
        or found[0].alpha < 0.01
        or not _clear([-link.alpha for link in found], 0.003)
    ):
        return None
    weakest, listed = found[0], sorted(found, key=lambda link: link.node)
    names = tuple(branch_name(tree.node(link.node), wording) for link in listed)
    if len(set(names)) < len(names):
        return None
    right = frozenset(at for at, link in enumerate(listed) if link.alpha - weakest.alpha < 1e-10)
    saved, top = weakest.alpha * (weakest.leaves - 1), tree.node(weakest.node)
    mistakes = {
        "all_leaves": saved / weakest.leaves,
        "no_share": weakest.alpha * len(tree.data) / top.samples,
    }
    questions = [
        Question(
            say("ask.weakest"),
            Pick(names, right, {"strongest": listed.index(found[-1])}),
            say.join([names[at] for at in sorted(right)], "or"),
        ),
        Question(say("ask.alpha"), Amount(weakest.alpha, mistakes), key_text(weakest.alpha, say)),
    ]
    rows = [
        [
            name,
            key_text(link.cost, say),
            key_text(link.branch_cost, say),
            str(link.leaves),
            key_text(link.alpha, say),
        ]
        for name, link in zip(names, listed, strict=True)
    ]
    header = [
        say("solution.branch"),
        say("prune.as_leaf"),
        say("prune.as_branch"),
        say("summary.leaves"),
        "α",
    ]
    working = link_working(tree, weakest, say)
    made = setup.exercise(
        "alpha", tree, questions, [Grid(header, rows, right), *working.details, *working.lines]
    )
    return replace(made, shows_tree=True, page="prune", place={})


def _about_node(exercise: Exercise, node: Node, *, marked: bool) -> Exercise:
    place = {"node": path_name(exercise.tree.path(node.id))}
    return replace(exercise, shows_tree=True, marked=node.id if marked else None, place=place)


def _drawable(tree: Tree) -> bool:
    """Small enough for a page, and with no leaf whose answer hangs on the order of the classes."""
    return len(tree.nodes) <= MOST_NODES and not any(node.tied for node in tree.nodes if not node.split)


def _clear(merits: list[float], margin: float = 0.01) -> bool:
    """Whether the best stands out from all that it does not tie with, even in rounded arithmetic."""
    gaps = [max(merits) - merit for merit in merits if max(merits) - merit > 1e-10]
    return bool(gaps) and min(gaps) > margin + 1e-9
