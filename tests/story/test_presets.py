"""What is shown and said under weights and under each algorithm's own rules."""

import numpy as np
import pandas as pd
import pytest

import dtviz
from dtviz.engine import pessimistic
from dtviz.export.files import exported
from dtviz.export.snapshot import Snapshot
from dtviz.story.conditions import Wording
from dtviz.story.following import decision_path, table_row
from dtviz.story.narration import Narrator
from dtviz.story.working import working_for
from dtviz.text import ENGLISH, translator_for
from dtviz.topics.compare.bayes import change_effect, needs_table
from dtviz.topics.grow.board import grow_board
from dtviz.topics.prune.estimates import Estimates
from dtviz.topics.prune.pessimistic_board import pessimistic_board
from tests.arithmetic import check
from tests.frames import numbers_in
from tests.samples import tree_of
from tests.tools.tables import case, for_rpart

ROMANIAN = translator_for("ro")


def seeded(seed, algorithm, **options):
    rows = (for_rpart(seed) if algorithm in ("rpart", "cart") else case(seed)).rows
    if options.pop("weighted", False):
        options["weights"] = np.random.default_rng(seed).uniform(0.5, 3, len(rows)).round(1)
    return dtviz.grow(rows, "y", algorithm=algorithm, **options)._tree


def said_at_root(frame, algorithm, **options):
    tree = dtviz.grow(frame, "y", algorithm=algorithm, **options)._tree
    whole = tree.unpruned or tree
    caption = Narrator(whole, whole.nodes[0], Wording(whole.data, ENGLISH)).split()
    return [caption.headline, *(remark.text for remark in caption.remarks)]


CASES = [
    (1, "c4.5", {}),
    (2, "c4.5", {"weighted": True}),
    (5, "id3", {"class_weight": "balanced", "max_depth": 3}),
    (1, "rpart", {}),
    (7, "rpart", {}),
    (3, "cart", {"weighted": True, "max_depth": 5}),
]


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "algorithm", "options"), CASES)
def test_every_line_of_working_adds_up(seed, algorithm, options):
    tree = seeded(seed, algorithm, **options)
    tree, compared = tree.unpruned or tree, 0
    for node in tree.nodes:
        writer = working_for(tree, node, Wording(tree.data, ROMANIAN))
        # Regression rounds every R to four digits of the node's own.
        room = 0.006 if tree.data.classes else 0.002 * node.weight * node.impurity + 0.01
        for working in (writer.leaf(), *map(writer.gain, node.rivals)):
            compared += sum(check(line, abs=room, rel=0.01) for line in (*working.lines, *working.details))
    assert compared > 100


@pytest.mark.parametrize(("seed", "algorithm", "options"), CASES[::3])
def test_every_export_takes_them(seed, algorithm, options):
    tree = seeded(seed, algorithm, **options)
    for ending in ("svg", "tex", "txt", "html"):
        assert b"x" in exported(ending, Snapshot(tree.unpruned, folds=2), ROMANIAN)


def test_the_estimates_of_pruning_add_up():
    verdicts = []
    pessimistic.prune_tree(seeded(2, "c4.5").unpruned, verdicts.append)
    workings = [Estimates(0.25, ENGLISH).working(one) for one in verdicts if one.outcome != "collapse"]
    assert sum(check(line, abs=0.02) for one in workings for line in one.details[:-1]) > 30


def test_quinlans_own_example_of_pruning():
    """His leaves of 6, 9 and 1 rows are expected to make 3.273 errors, and one leaf in their place fewer."""
    frame = pd.DataFrame({"x": [*"a" * 6, *"b" * 9, "c"], "y": [*"d" * 15, "r"]})
    whole = dtviz.grow(frame, "y", algorithm="c4.5")._tree.unpruned
    frame = pessimistic_board(whole, ENGLISH)["frames"][1]
    leaves = sum(n * (1 - 0.25 ** (1 / n)) for n in (6, 9, 1))
    assert (frame["headline"], frame["sides"][1][1]) == ("Cut x", f"{leaves:.3f}") == ("Cut x", "3.273")


def test_each_raising_gets_a_picture_and_the_cuts_lead_to_the_finished_tree():
    tree = seeded(2, "c4.5")
    board = pessimistic_board(tree.unpruned, ENGLISH)
    raisings = [frame for frame in board["frames"] if frame["headline"].startswith("Raise")]
    assert len(raisings) == len(board["pictures"]) - 1 > 0
    last = [frame for frame in board["frames"] if frame["picture"] == len(raisings)]
    cut, boxes = {top for frame in last for top in frame["cut"]}, {}
    for box in board["pictures"][-2]["nodes"]:
        if box["parent"] is None or (box["parent"] in boxes and box["parent"] not in cut):
            boxes[box["id"]] = box["counts"]
    assert np.array([*boxes.values()]) == pytest.approx(
        np.array([node.value for node in tree.nodes]), abs=0.005
    )
    assert len(grow_board(tree.unpruned, ENGLISH, tree)["kept"]["nodes"]) == len(tree.nodes)


def test_the_best_ratio_loses_with_a_gain_below_the_average():
    """`rare` splits off 3 rows of 24, for a gain of 0.138 and a ratio of 0.254. `wide` gains 0.350."""
    y = [*"p" * 12, *"q" * 12]
    wide = [*"a" * 5, *"b" * 5, "c", "d", "a", "b", *"c" * 5, *"d" * 5]
    frame = pd.DataFrame({"rare": [*"u" * 3, *"v" * 21], "wide": wide, "y": y})
    assert said_at_root(frame, "c4.5") == [
        "Split on wide",
        "rare has a better ratio, 0.254. But its gain, 0.138, is below the average, 0.244, so C4.5 passes it over.",
    ]
    assert said_at_root(frame, None, criterion="gain_ratio")[0] == "Split on rare"


def test_a_threshold_pays_for_being_picked():
    frame = pd.DataFrame({"x": range(12), "kind": [*"aaaabbabbbbb"], "y": [*"pppppqpqqqqq"]})
    assert said_at_root(frame, "c4.5")[:2] == [
        "Split on kind",
        f"x ≤ 4 would win, but it is the best of 9 thresholds. C4.5 takes {np.log2(9) / 12:.3f} off its gain for that.",
    ]


def test_missing_cells_are_shared_or_follow_a_surrogate():
    x = [*[1] * 12, *[4] * 8, None, None]
    frame = pd.DataFrame({"x": x, "z": [*[0.5] * 9, *[7] * 11, 0.5, 7], "y": [*"p" * 12, *"q" * 9, "p"]})
    assert said_at_root(frame, "c4.5")[1:] == [
        "The cut lies between 1 and 4. C4.5 writes the table's largest value that is not above their midpoint: 1.",
        "2 rows have no x. Each is shared among the branches as the others are: 60% to “≤ 1” and 40% to “> 1”.",
    ]
    assert said_at_root(frame, "rpart") == [
        "Split on x < 2.5",
        "2 rows have no x. They are first asked a surrogate, z < 3.75, which sends 17 of the other 20 the same way.",
    ]


def test_rpart_says_when_a_better_cut_leaves_too_few_rows():
    frame = pd.DataFrame({"x": range(30), "y": [*"p" * 5, *"q" * 25]})
    assert said_at_root(frame, "rpart")[:2] == [
        "Split on x < 6.5",
        "Another threshold on x gains more. But it leaves only 5 rows on one side, and each side needs 7.",
    ]


@pytest.mark.parametrize("algorithm", ["c4.5", "rpart"])
def test_a_followed_row_ends_with_the_trees_own_answer(algorithm):
    tree = seeded(2 if algorithm == "c4.5" else 1, algorithm)
    wording, told = Wording(tree.data, ENGLISH), ""
    for row, predicted in enumerate(tree.predict(tree.data.columns)):
        captions = [
            caption for _, caption in decision_path(tree, table_row(tree.data, row, wording), wording)
        ]
        assert captions[-1].headline == f"The tree predicts {tree.data.classes[predicted]}"
        if captions[-1].detail.startswith("Adding") and "…" not in captions[-1].detail:
            *factors, total = numbers_in(captions[-1].detail)
            assert np.dot(factors[::2], factors[1::2]) == pytest.approx(total, abs=0.003)
        told += " ".join(caption.detail for caption in captions)
    assert ("Adding up the parts" if algorithm == "c4.5" else "rpart asks a surrogate") in told


def test_a_table_of_counts_is_told_as_its_rows_written_out():
    counts = pd.DataFrame(
        {"a": [*"ppqq"] * 2, "b": [*"uv"] * 4, "y": [*"mmmmnnnn"], "n": [9, 1, 4, 2, 3, 7, 1, 5]}
    )
    rows = counts.loc[counts.index.repeat(counts["n"]), ["a", "b", "y"]]
    one, other = (
        grow_board(t._tree, ENGLISH) for t in (dtviz.grow(counts, "y", weights="n"), dtviz.grow(rows, "y"))
    )
    assert one["frames"][0].pop("remarks")[0]["text"].startswith("Each line of the table counts")
    other["frames"][0].pop("remarks")
    for part in ("frames", "tree", "details"):
        assert one[part] == other[part]
    assert one["endings"]["end"]["facts"] == other["endings"]["end"]["facts"]


@pytest.mark.parametrize(("algorithm", "file"), [("id3", "textbook"), ("c4.5", "c45"), ("rpart", "rpart")])
def test_the_highlight_algorithm_is_the_presets_own(algorithm, file):
    tree = tree_of("penguins", algorithm=algorithm, max_depth=1)
    board = grow_board(tree.unpruned or tree, ENGLISH)
    code, highlight = board["listing"]["python"], board["details"][0]["frames"][-1]["highlight"]
    assert board["listing"]["file"] == f"engine/{file}.py"
    assert "choose(" in code["lines"][code["places"][highlight["lines"][0]]]


@pytest.mark.parametrize(
    ("algorithm", "rule", "effect"),
    [
        (None, "on both sides", "learns where"),
        ("id3", "on both sides", "learns where"),
        ("c4.5", "shared among", "shares the other rows"),
        ("rpart", "surrogate", "surrogate"),
    ],
)
def test_compare_states_the_algorithms_own_rule_for_missing_cells(algorithm, rule, effect):
    tree = dtviz.grow(case(2).rows, "y", algorithm=algorithm)._tree
    needs = needs_table(tree.data, tree.options.algorithm, ENGLISH)
    assert rule in needs
    assert ("one more category" in needs) == (rule == "on both sides")
    assert effect in change_effect("blank", tree.data.features[0], tree.options.algorithm, ENGLISH)
