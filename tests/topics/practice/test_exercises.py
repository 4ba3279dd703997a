"""Each key is worked again from the exercise's own table, in fractions and 50-digit logarithms."""

import math
import re
from contextlib import suppress
from fractions import Fraction
from itertools import pairwise
from statistics import multimode

import pandas as pd
import pytest

import dtviz
from dtviz.engine import prune
from dtviz.text import ENGLISH, DtvizError, translator_for
from dtviz.topics.practice.catalogue import Material, new_exercise
from dtviz.topics.practice.course import course_exercise
from tests import oracle
from tests.marking import verdict, verdicts
from tests.samples import bundled, tree_of

SEEDS = 150


def typed(value, places=8):
    return f"{float(value):.{places}f}"


def roundings(value):
    """To three decimals, as working is printed, and to the three digits that a question bank asks for."""
    return [typed(rounded) for rounded in (round(value, 3), float(f"{float(value):.3g}")) if float(rounded)]


def named(answer, value):
    """The usual mistakes that give this value."""
    return {
        band.mistake.partition(".")[0]
        for band in answer.bands
        if band.verdict == "mistake" and band.low <= value <= band.high
    }


def check_amount(question, value, **planted):
    answer = question.answer
    assert answer.value == pytest.approx(float(value), abs=1e-10)
    forms = [typed(value), typed(value).replace(".", ","), question.key, *question.key.split("≈")]
    expected = dict.fromkeys([*filter(None, forms), *roundings(value)], "right")
    for name, wrong in planted.items():
        if abs(wrong - value) > 1e-7:
            # A mistake that gives the very number that the answer rounds to cannot be told from it.
            expected.setdefault(typed(wrong), "mistake")
            assert name.rstrip("0123456789") in named(answer, float(wrong))
    assert verdicts(answer, expected) == expected


def check_pick(question, right, **planted):
    for at, option in enumerate(question.answer.options):
        assert (verdict(question.answer, str(at)) == "right") == (option in right)
        if option not in right:
            assert {name for name, wrong in planted.items() if wrong == option} <= named(question.answer, at)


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
    while path[-1].split:
        path.append(child_for(tree, path[-1], row))
    return path


def child_for(tree, node, row):
    split, feature = node.split, tree.data.features[node.split.feature]
    if feature.categories is None:
        return tree.node(node.children[float(row[feature.name]) > split.threshold])
    sides = {feature.categories[c]: at for at, group in enumerate(split.groups) for c in group}
    return tree.node(node.children[sides[row[feature.name]]])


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
    check_amount(exercise.questions[1], oracle.impurity(targets, criterion) - min(after.values()))


def threshold(exercise, targets, criterion):
    name, answer = exercise.frame.columns[0], exercise.questions[0].answer
    ways = parts_of(exercise, name)
    after = [round(oracle.weighted(parts, criterion), 30) for parts in ways]
    plain = [round(plain_mean(parts, criterion), 30) for parts in ways]
    for at, (low, high) in enumerate(pairwise(sorted(set(exercise.frame[name])))):
        for t in (low, (low + high) / 2, high - 1e-6):
            assert (verdict(answer, typed(t)) == "right") == (after[at] == min(after))
            if after[at] != min(after):
                assert ("highest_impurity" in named(answer, t)) == (at == after.index(max(after)))
                assert ("unweighted" in named(answer, t)) == (at == plain.index(min(plain)))
    check_amount(exercise.questions[1], oracle.impurity(targets, criterion) - min(after))


def regression(exercise, targets, criterion):
    rows, variance = len(targets), oracle.impurity(targets, criterion)
    drop = max(oracle.gain(parts, criterion) for parts in parts_of(exercise, exercise.frame.columns[0]))
    check_amount(exercise.questions[0], Fraction(sum(targets), rows), sum_for_mean=sum(targets))
    check_amount(exercise.questions[1], rows * variance, mean_for_sum=variance)
    *_, last = exercise.solution
    assert verdict(exercise.questions[2].answer, last.latex.split()[-1]) == "right", last.latex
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


def tree(exercise, targets, criterion, binary=False):
    """Each node's rows are those that its parent's answer sends there."""
    frame, questions = exercise.frame, iter(exercise.questions)
    reached = walk(exercise.tree, frame)
    for node in exercise.tree.nodes:
        rows, question = frame.iloc[reached[node.id]], next(questions)
        kept = rows.iloc[:, -1].tolist()
        assert not node.id or re.findall(r"\d+", question.prompt) == [str(at + 1) for at in reached[node.id]]
        found = {name: oracle.best_of(rows[name], kept, criterion, binary) for name in rows.columns[:-1]}
        scores = {name: best[0] for name, best in found.items() if best}
        if len(set(kept)) == 1 or not scores:
            check_pick(question, {f"A leaf: {label}" for label in multimode(kept)})
            continue
        check_pick(question, {f"Split on {name}" for name in scores if scores[name] == max(scores.values())})
        column = rows.iloc[:, node.split.feature]
        if column.dtype.kind in "if":
            answer = next(questions).answer
            for low in sorted(set(column))[:-1]:
                gained = round(oracle.gain(oracle.divided(kept, column > low), criterion), 40)
                assert (verdict(answer, str(low)) == "right") == (gained == found[column.name][1])
        elif binary and column.nunique() > 2:
            answer = next(questions).answer
            for at, option in enumerate(answer.options):
                left = [cell in option.split(" | ")[0] for cell in column]
                gained = round(oracle.gain(oracle.divided(kept, left), criterion), 40)
                assert (at in answer.right) == (gained == found[column.name][1])
    assert next(questions, None) is None


def validation(exercise, targets, criterion):
    grown, held = exercise.tree, len(exercise.more[1].rows)
    assert [row[1:] for row in exercise.more[1].rows] == exercise.frame[-held:].astype(
        str
    ).to_numpy().tolist()
    training, held_rows = walk(grown, exercise.frame[:-held]), exercise.frame[-held:].to_dict("records")
    cut, outcomes = set(), []

    def ends_at(row):
        way = [grown.nodes[0]]
        with suppress(KeyError):
            while way[-1].split and way[-1].id not in cut:
                way.append(child_for(grown, way[-1], row))
        return way[-1].id

    def wrong():
        said = [min(multimode(targets[at] for at in training[ends_at(row)])) for row in held_rows]
        return sum(label != actual for label, actual in zip(said, targets[-held:], strict=True))

    def prune_below(node):
        if not node.split:
            return 1
        leaves, before = sum(prune_below(grown.node(child)) for child in node.children), wrong()
        cut.add(node.id)
        if wrong() > before:
            cut.remove(node.id)
        outcomes.append("Cut it" if node.id in cut else "Keep it")
        return 1 if node.id in cut else leaves

    first, *trials, last, size = exercise.questions
    check_amount(first, wrong())
    check_amount(size, prune_below(grown.nodes[0]))
    check_amount(last, wrong())
    for question, outcome in zip(trials, outcomes, strict=True):
        check_pick(question, {outcome})


def counts(exercise, targets, criterion):
    """The lines are written out as rows."""
    rows = exercise.frame.loc[exercise.frame.index.repeat(targets)].iloc[:, :-1]
    kept, (first, *each, last) = rows.iloc[:, -1].tolist(), exercise.questions
    found = {name: oracle.best_of(rows[name], kept, criterion) for name in rows.columns[:-1]}
    gains = {name: best[1] for name, best in found.items() if best}
    check_amount(first, oracle.impurity(kept, criterion))
    for question, (name, gained) in zip(each, gains.items(), strict=True):
        assert name in question.prompt
        check_amount(question, gained)
    check_pick(last, {name for name in gains if gains[name] == max(gains.values())})


CHECKS = (impurity, gain, feature, threshold, regression, predict, stop, alpha, tree, validation, counts)
# These take longer to draw.
FEWER_SEEDS = {tree: 30, validation: 30, counts: 30}


def work_again(check, exercise, **how):
    check(exercise, exercise.frame.iloc[:, -1].tolist(), exercise.tree.options.criterion.name, **how)


def check_printed_results(exercise):
    """Each result in the solution that is a rounding of an answer is marked right. Returns how many there are."""
    texts = [getattr(step, "latex", "") for step in exercise.solution]
    cells = [cell for step in exercise.solution for row in getattr(step, "rows", []) for cell in row[1:]]
    printed = {found[1] for text in texts + cells if (found := re.search(r"(\d+\.\d+)$", text))}
    count = 0
    for answer in (question.answer for question in exercise.questions if hasattr(question.answer, "value")):
        own = [text for text in printed if abs(float(text) - answer.value) <= 0.5001 * last_digit(text)]
        assert set(verdicts(answer, own).values()) <= {"right"}, (answer, own)
        count += len(own)
    return count


def last_digit(text):
    """Zeros at the end are dropped, so a result has at least three decimals, or else four digits."""
    whole, decimals = text.split(".")
    return 10.0 ** -max(len(decimals), 4 - len(whole))


@pytest.mark.slow
@pytest.mark.parametrize("check", CHECKS)
def test_every_key_and_every_usual_mistake_is_marked_as_an_independent_calculation_says(check):
    seeds = FEWER_SEEDS.get(check, SEEDS)
    tables, printed = set(), 0
    for seed in range(seeds):
        exercise = new_exercise(check.__name__, 1 + seed % 3, seed, ENGLISH)
        work_again(check, exercise)
        printed += check_printed_results(exercise)
        tables.add(exercise.frame.to_csv())
    assert len(tables) > 0.9 * seeds
    assert printed > 0.9 * seeds or check in (predict, stop, tree, validation)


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
    questions = course_exercise(number, translator_for("ro")).questions
    assert {verdict(q.answer, text) for q, text in zip(questions, answers, strict=False)} == {"right"}


def on_study(kind, grown, level=2, seed=7):
    return new_exercise(kind, level, seed, ENGLISH, Material(grown.options, grown))


@pytest.mark.parametrize("name", ["play_tennis", "penguins", "iris"])
def test_an_exercise_on_the_current_table_uses_its_rows(name):
    grown, table = tree_of(name), bundled(name).frame
    exercise = on_study("gain", grown)
    rows = {tuple(row) for row in table[exercise.frame.columns].itertuples(index=False)}
    assert {tuple(row) for row in exercise.frame.itertuples(index=False)} <= rows
    assert len(exercise.frame) == 14 if name == "play_tennis" else len(exercise.frame) <= 10
    with pytest.raises(DtvizError, match="does not suit"):
        on_study("regression", grown)


def test_a_small_tree_of_ones_own_is_itself_the_one_that_is_asked_about():
    pruned = prune(tree_of("iris"), 0.02)
    assert on_study("predict", pruned, level=1).tree is pruned
    assert on_study("gain", tree_of("iris", criterion="entropy")).tree.options.criterion.name == "entropy"


@pytest.mark.parametrize(
    ("options", "criterion", "binary"),
    [
        ({"criterion": "gain_ratio"}, "gain_ratio", False),
        ({"algorithm": "id3"}, "entropy", False),
        ({"algorithm": "cart"}, "gini", True),
    ],
)
def test_the_whole_tree_is_that_of_the_studys_criterion_and_algorithm(options, criterion, binary):
    grown = tree_of("play_tennis", **options)
    exercise = on_study("tree", grown)
    tree(exercise, exercise.frame.iloc[:, -1].tolist(), criterion, binary)
    for kind in ("tree", "feature"):
        assert ("two groups" in on_study(kind, grown).intro) == binary


def test_the_solution_of_a_whole_tree_names_both_classes_of_a_tied_leaf():
    table = pd.DataFrame({"a": [*"pppqq"], "y": ["no", "no", "no", "yes", "no"]})
    exercise = on_study("tree", dtviz.grow(table, "y")._tree)
    ties = [step for step in exercise.solution if isinstance(step, str) and "tie" in step]
    assert [re.findall(r"\b(no|yes)\b", tie.partition("right:")[2]) for tie in ties] == [["no", "yes"]]
