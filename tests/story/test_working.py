import numpy as np
import pandas as pd
import pytest

import dtviz
from dtviz.engine import links, prune, pruning_path
from dtviz.story.alphas import alpha_to_type, link_working
from dtviz.story.conditions import Wording
from dtviz.story.narration import Narrator
from dtviz.story.working import working_for
from dtviz.text import ENGLISH
from dtviz.topics.grow.board import grow_board
from tests.arithmetic import from_latex, side_of
from tests.samples import tree_of


def root_working(tree):
    root = tree.nodes[0]
    return working_for(tree, root, Wording(tree.data, ENGLISH)).gain(root.split)


def said(tree):
    frames = grow_board(tree, ENGLISH)["frames"]
    return " ".join(
        text for f in frames for text in (f["detail"], *(remark["text"] for remark in f["remarks"]))
    )


def test_gini_is_worked_in_exact_fractions():
    working = root_working(tree_of("play_tennis"))
    assert working.lines[0].latex == (
        r"\Delta i = \frac{45}{98} - \frac{4}{14} \cdot 0 - \frac{5}{14} \cdot \frac{12}{25} "
        r"- \frac{5}{14} \cdot \frac{12}{25} = \frac{57}{490} \approx 0.116"
    )
    assert working.details[-1].latex.endswith(r"= \frac{12}{35} \approx 0.343")


def test_a_half_is_rounded_up_though_it_comes_from_a_subtraction():
    tree = dtviz.grow(pd.DataFrame({"x": [2] * 12 + [3] * 8, "y": [*"a" * 13, *"b" * 7]}), "y")._tree
    assert root_working(tree).details[-1].latex.endswith(r"= \frac{7}{80} \approx 0.088")
    [rival] = grow_board(tree, ENGLISH)["decisions"][0]["search"]["rivals"]
    assert (rival["after"], *rival["curve"]["after"]) == ("0.088", 0.088)


def test_regression_is_worked_as_sums_of_squares():
    assert root_working(tree_of("study_grade")).lines[0].latex == r"\Delta R = 17.2 - (2 + 0.5) = 14.7"


def test_the_weakest_link_is_worked_from_costs():
    tree = tree_of("study_pass")
    assert (
        link_working(tree, links(tree)[0], ENGLISH).lines[0].latex.endswith(r"\frac{0.48 - 0}{2 - 1} = 0.48")
    )


def test_a_look_frame_gives_no_hint_of_the_split():
    tree = tree_of("iris")
    caption = Narrator(tree, tree.nodes[0], Wording(tree.data, ENGLISH)).look()
    assert "petal" not in repr(caption)


@pytest.mark.parametrize(
    ("name", "words"),
    [
        ("iris", "A tie: petal width ≤ 0.8 is just as good."),
        ("xor", "Why split for no gain?"),
        ("penguins", "We tried them on both sides"),
        ("moons", "Every branch still predicts"),
        ("play_tennis", "A branch is less pure than its parent"),
    ],
)
def test_the_narration_names_what_surprises_students(name, words):
    assert words in said(tree_of(name))


@pytest.mark.parametrize("spread", [1e-9, 1e-3, 1, 1e7])
def test_a_printed_threshold_routes_every_row_as_the_real_one(spread):
    rng = np.random.default_rng(0)
    values = 1234.5 + spread * rng.random(60)
    tree = dtviz.grow(pd.DataFrame({"x": values, "y": rng.choice([*"ab"], 60)}), "y")._tree
    for threshold in (node.split.threshold for node in tree.nodes if node.split):
        printed = float(Wording(tree.data, ENGLISH).threshold(0, threshold))
        assert ((values <= printed) == (values <= threshold)).all()


@pytest.mark.parametrize("name", ["sine", "breast_cancer"])
def test_the_alpha_in_a_link_prunes_to_its_own_step(name):
    tree = tree_of(name)
    path = pruning_path(tree)
    assert [prune(tree, alpha_to_type(path, at)).leaves for at in range(1, len(path))] == [
        s.leaves for s in path[1:]
    ]


@pytest.mark.parametrize("name", ["breast_cancer", "penguins"])
def test_a_small_gain_ratio_follows_from_its_printed_digits(name):
    tree, compared = tree_of(name, algorithm="c4.5"), 0
    for node in tree.splits:
        for rival in (one for one in node.rivals if one.barred != "penalty" and one.score > 1e-4):
            line = working_for(tree, node, Wording(tree.data, ENGLISH)).gain(rival).lines[1]
            assert side_of(from_latex(line.pieces[0])).value == pytest.approx(rival.score, rel=0.021)
            compared += 1
    assert compared > 10
