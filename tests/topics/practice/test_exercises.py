"""Each key is worked again from the exercise's own table, in fractions and 50-digit logarithms."""

import math
import re
from fractions import Fraction
from itertools import pairwise
from statistics import multimode

import pytest

from dtviz.engine import prune
from dtviz.story.answers import Amount, Mark, Typed
from dtviz.text import ENGLISH, DtvizError, words_for
from dtviz.topics.practice.catalogue import KINDS, course_exercise, new_exercise
from tests import oracle
from tests.samples import bundled, tree_of

RIGHT = Mark("right")
SEEDS = 150


def typed(value, places=8):
    return f"{float(value):.{places}f}"


def check_amount(question, value, **planted):
    answer = question.answer
    assert answer.value == pytest.approx(float(value), abs=1e-10)
    assert answer.mark(typed(value)) == answer.mark(typed(value).replace(".", ",")) == RIGHT
    for form in question.key.split("≈"):
        assert not form or answer.mark(form) == RIGHT
    for name, wrong in planted.items():
        if abs(wrong - value) > 1e-7:
            mark = answer.mark(typed(wrong))
            assert mark.verdict == "mistake"
            assert name.rstrip("0123456789") in [found.partition(".")[0] for found in mark.mistakes]


def check_pick(question, right, **planted):
    for at, option in enumerate(question.answer.options):
        mark = question.answer.mark(at)
        assert (mark == RIGHT) == (option in right)
        if option not in right:
            assert {name for name, wrong in planted.items() if wrong == option} <= set(mark.mistakes)


def parts_of(exercise, name, binary=False):
    column, targets = exercise.frame[name], exercise.frame.iloc[:, -1].tolist()
    ways = oracle.partitions(column.tolist(), column.dtype.kind in "if", binary)
    return [oracle.divided(targets, children) for children in ways]


def plain_mean(parts, criterion):
    return sum(oracle.impurity(part, criterion) for part in parts) / len(parts)


def walk(tree, frame):
    """Each node with its rows, found by reading the tree's questions on the table."""
    reached = {node.id: [] for node in tree.nodes}
    for at, row in enumerate(frame.to_dict("records")):
        for node in path_of(tree, row):
            reached[node.id].append(at)
    return reached


def path_of(tree, row):
    path = [tree.nodes[0]]
    while split := path[-1].split:
        feature = tree.data.features[split.feature]
        if feature.categories is None:
            side = int(float(row[feature.name]) > split.threshold)
        else:
            sides = {feature.categories[c]: at for at, group in enumerate(split.groups) for c in group}
            side = sides[row[feature.name]]
        path.append(tree.node(path[-1].children[side]))
    return path


def impurity(exercise, targets, criterion):
    value = oracle.impurity(targets, criterion)
    if criterion == "gini":
        check_amount(exercise.questions[0], value, no_one_minus=1 - value)
    else:
        check_amount(exercise.questions[0], value, natural_log=value * math.log(2))


def gain(exercise, targets, criterion):
    name, before = exercise.frame.columns[0], oracle.impurity(targets, criterion)
    [parts] = parts_of(exercise, name)
    after = oracle.weighted(parts, criterion)
    wrong = {
        f"binary{at}": oracle.weighted(two, criterion)
        for at, two in enumerate(parts_of(exercise, name, True))
    }
    wrong["unweighted"] = plain_mean(parts, criterion)
    logs = [
        {"natural_log": value * math.log(2)} if criterion == "entropy" else {}
        for value in (after, before - after)
    ]
    check_amount(exercise.questions[0], after, gain_for_impurity=before - after, **wrong, **logs[0])
    drops = {name: before - value for name, value in wrong.items()}
    check_amount(exercise.questions[1], before - after, impurity_for_gain=after, **drops, **logs[1])


def feature(exercise, targets, criterion):
    ways = {name: found[0] for name in exercise.frame.columns[:-1] if (found := parts_of(exercise, name))}
    after = {name: round(oracle.weighted(parts, criterion), 30) for name, parts in ways.items()}
    check_pick(
        exercise.questions[0],
        {name for name in after if after[name] == min(after.values())},
        highest_impurity=max(after, key=after.get),
        unweighted=min(ways, key=lambda name: round(plain_mean(ways[name], criterion), 30)),
    )


def threshold(exercise, targets, criterion):
    name, answer = exercise.frame.columns[0], exercise.questions[0].answer
    ways = parts_of(exercise, name)
    after = [round(oracle.weighted(parts, criterion), 30) for parts in ways]
    plain = [round(plain_mean(parts, criterion), 30) for parts in ways]
    for at, (low, high) in enumerate(pairwise(sorted(set(exercise.frame[name])))):
        for mark in (answer.mark(typed(t)) for t in (low, (low + high) / 2, high - 1e-6)):
            assert (mark == RIGHT) == (after[at] == min(after))
            if mark != RIGHT:
                assert ("highest_impurity" in mark.mistakes) == (at == after.index(max(after)))
                assert ("unweighted" in mark.mistakes) == (at == plain.index(min(plain)))


def regression(exercise, targets, criterion):
    rows, variance = len(targets), oracle.impurity(targets, criterion)
    drop = max(oracle.gain(parts, criterion) for parts in parts_of(exercise, exercise.frame.columns[0]))
    check_amount(exercise.questions[0], Fraction(sum(targets), rows), sum_for_mean=sum(targets))
    check_amount(exercise.questions[1], rows * variance, mean_for_sum=variance)
    check_amount(
        exercise.questions[2], rows * drop, mean_for_sum=drop, impurity_for_gain=rows * (variance - drop)
    )


def predict(exercise, targets, criterion):
    tree, question = exercise.tree, exercise.questions[0]
    cells = {
        name: re.search(rf"{name} = ([\w]+(?:\.\d+)?)", question.prompt)[1]
        for name in exercise.frame.columns[:-1]
    }
    rows = walk(tree, exercise.frame)[path_of(tree, cells)[-1].id]
    [majority] = multimode(targets[row] for row in rows)
    check_pick(question, {majority})


def stop(exercise, targets, criterion):
    limits = {name: int(value) for name, value in re.findall(r"(\w+) = (\d+)", exercise.intro)}
    rows = exercise.frame.iloc[walk(exercise.tree, exercise.frame)[exercise.marked]]
    kept, least = rows.iloc[:, -1].tolist(), limits.get("min_samples_leaf", 1)
    holds = {
        "pure": len(set(kept)) == 1,
        "max_depth": len(exercise.tree.path(exercise.marked)) >= limits["max_depth"],
        "min_samples_split": len(kept) < limits["min_samples_split"],
        "min_samples_leaf": not any(
            oracle.best_of(rows[c], kept, "gini", min_leaf=least) for c in rows.columns[:-1]
        ),
    }
    check_pick(exercise.questions[0], {ENGLISH(f"ask.stops.{next(rule for rule in holds if holds[rule])}")})


def alpha(exercise, targets, criterion):
    tree, rows = exercise.tree, walk(exercise.tree, exercise.frame)
    cost = {
        at: Fraction(len(r), len(targets)) * oracle.impurity([targets[row] for row in r], "gini")
        for at, r in rows.items()
    }

    def leaves(at):
        return [leaf for child in tree.node(at).children for leaf in leaves(child)] or [at]

    tops = [node.id for node in tree.nodes if node.split]
    alphas = [(cost[top] - sum(cost[leaf] for leaf in leaves(top))) / (len(leaves(top)) - 1) for top in tops]
    names, weakest = exercise.questions[0].answer.options, min(alphas)
    check_pick(
        exercise.questions[0], {name for name, value in zip(names, alphas, strict=True) if value == weakest}
    )
    planted = {}
    if alphas.count(weakest) == 1:
        top = tops[alphas.index(weakest)]
        count = len(leaves(top))
        planted = {
            "all_leaves": weakest * (count - 1) / count,
            "no_share": weakest * len(targets) / len(rows[top]),
        }
    check_amount(exercise.questions[1], weakest, **planted)


@pytest.mark.parametrize("kind", KINDS)
def test_every_key_and_every_usual_mistake_is_marked_as_an_independent_calculation_says(kind):
    tables = set()
    for seed in range(SEEDS):
        exercise = new_exercise(kind, 1 + seed % 3, seed, ENGLISH)
        globals()[kind](exercise, exercise.frame.iloc[:, -1].tolist(), exercise.tree.options.criterion.name)
        tables.add(exercise.frame.to_csv())
    assert len(tables) > 0.9 * SEEDS


@pytest.mark.parametrize(
    ("number", "answers"),
    [
        (1, ["45/98", "12/35", "37/84"]),
        (2, ["0.94", "0,6935", "0.911"]),
        (3, ["12/25", "4"]),
        (4, ["7.4", "17,2", "5.9"]),
    ],
)
def test_the_courses_answers_are_accepted(number, answers):
    questions = course_exercise(number, words_for("ro")).questions
    assert [q.answer.mark(text) for q, text in zip(questions, answers, strict=False)] == [RIGHT] * len(
        answers
    )


@pytest.mark.parametrize(
    ("text", "verdict"),
    [
        ("12/35", "right"),
        ("24 / 70", "right"),
        ("0,343", "right"),
        ("0.342", "right"),
        (".34", "right"),
        ("0.3", "more_places"),
        ("0.344", "close"),
        ("0.32", "mistake"),
        ("5/14", "mistake"),
        ("0.9", "wrong"),
        ("1/0", "unreadable"),
        ("__import__('os')", "unreadable"),
        ("1e999999", "unreadable"),
    ],
)
def test_typed_answers(text, verdict):
    assert course_exercise(1, ENGLISH).questions[1].answer.mark(text).verdict == verdict


def test_a_rounding_that_a_mistake_shares_asks_for_more_decimals():
    answer = Amount(0.3429, {"unweighted": 0.3381})
    assert [answer.mark(text).verdict for text in ("0.34", "0.343", "0.338")] == [
        "more_places",
        "right",
        "mistake",
    ]
    assert Typed.read("−1,5").value == Fraction(-3, 2)


@pytest.mark.parametrize("name", ["play_tennis", "penguins", "iris"])
def test_an_exercise_on_the_current_table_uses_its_rows(name):
    tree, table = tree_of(name), bundled(name).frame
    exercise = new_exercise("gain", 2, 7, ENGLISH, tree)
    rows = {tuple(row) for row in table[exercise.frame.columns].itertuples(index=False)}
    assert {tuple(row) for row in exercise.frame.itertuples(index=False)} <= rows
    with pytest.raises(DtvizError, match="does not suit"):
        new_exercise("regression", 1, 7, ENGLISH, tree)


def test_a_small_tree_of_ones_own_is_itself_the_one_that_is_asked_about():
    pruned = prune(tree_of("iris"), 0.02)
    assert new_exercise("predict", 1, 7, ENGLISH, pruned).tree is pruned
    assert (
        new_exercise("gain", 1, 7, ENGLISH, tree_of("iris", criterion="entropy")).tree.options.criterion.name
        == "entropy"
    )
