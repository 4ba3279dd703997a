"""Every view writes a number the same way, and hides none of its whole digits."""

import re

import numpy as np
import pandas as pd
import pytest

import dtviz
from dtviz.cli import main
from dtviz.engine import links
from dtviz.export.files import exported
from dtviz.export.snapshot import Snapshot
from dtviz.story.conditions import Wording
from dtviz.story.following import Row, decision_path
from dtviz.story.questions import key_text
from dtviz.story.rows import row_sample
from dtviz.text import ENGLISH
from tests.samples import tree_of


def between(low, high):
    return dtviz.grow(pd.DataFrame({"price": [low, high], "sold": ["no", "yes"]}), "sold")


def caption_for(tree, value):
    return next(decision_path(tree, Row([value], [str(value)]), Wording(tree.data, ENGLISH)))[1].headline


@pytest.mark.parametrize(
    ("low", "high", "text"),
    [
        (1250000, 1375001, "1312500.5"),
        (1_000_000_000, 3_000_000_003, "2000000001.5"),
        (0.00002, 0.00004, "0.00003"),
        (2e-9, 4e-9, "3e−9"),
        (0, 2 / 3, "0.333333"),
        (0, 2e7 / 3, "3333333.3"),
    ],
)
def test_a_threshold_reads_the_same_in_print_rules_pictures_captions_and_the_player(low, high, text):
    trace = between(low, high)
    files = [exported(kind, Snapshot(trace._tree), ENGLISH).decode() for kind in ("txt", "dot")]
    for view in (str(trace), *files, caption_for(trace._tree, low)):
        assert set(re.findall(r"≤\s([\d.e−]*\d)", view)) == {text}


def test_a_row_between_a_threshold_and_its_rounding_is_shown_the_full_one():
    assert "0.3333331 ≤ 0.33333333" in caption_for(between(0, 2 / 3)._tree, 0.3333331)


def test_the_players_rows_keep_their_whole_digits():
    tree = between(5, 1234567891)._tree
    assert row_sample(tree, Wording(tree.data, ENGLISH))["columns"][0]["values"] == [5, 1234567891]


def test_a_small_number_is_not_written_as_zero():
    assert [ENGLISH.fixed(value) for value in (0.00003, 0, -1e-17)] == ["0.00003", "0.000", "0.000"]
    keys = [key_text(value, ENGLISH) for value in (0.00003, 0.000034567, 12 / 35, 0.48, 0)]
    assert keys == ["0.00003", "≈ 0.0000346", "12/35 ≈ 0.3429", "0.48", "0"]


def test_a_huge_tree_is_cut_and_says_how_to_see_it_all(tmp_path, capsys):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame({"x": rng.permutation(600) / 2, "y": rng.choice(["a", "b"], 600)})
    trace = dtviz.grow(frame, "y")
    nodes, (_, *shown, last) = len(trace.to_dict()["nodes"]), str(trace).splitlines()
    assert len(shown) < 64
    assert f"{nodes - len(shown)} nodes" in last
    assert ("to_text()" in last, len(trace.to_text().splitlines())) == (True, nodes + 1)
    frame.to_csv(path := tmp_path / "noise.csv", index=False)
    main(["grow", str(path)])
    assert capsys.readouterr().out.endswith("add --all.\n")
    main(["grow", str(path), "--all"])
    assert capsys.readouterr().out == trace.to_text() + "\n"


def test_a_branch_of_pure_leaves_costs_exactly_nothing():
    assert {link.branch_cost for link in links(tree_of("moons"))} == {0}
