"""The small plot in a split node, against the rows themselves."""

import numpy as np
import pandas as pd
import pytest

import dtviz
from dtviz.story import Wording, tree_picture
from dtviz.text import ENGLISH
from tests.samples import tree_of


def boxes_of(tree):
    return {box["id"]: box for box in tree_picture(tree, Wording(tree.data, ENGLISH))["nodes"]}


def root_of(**columns):
    return boxes_of(dtviz.grow(pd.DataFrame(columns), "y", max_depth=1)._tree)[0]["sketch"]


@pytest.mark.parametrize("algorithm", ["cart", "id3", "rpart"])
@pytest.mark.parametrize("name", ["iris", "play_tennis", "wine"])
def test_the_bars_between_two_cuts_are_that_branchs_rows(name, algorithm):
    boxes = boxes_of(tree_of(name, algorithm=algorithm))
    for box in filter(lambda box: box["children"], boxes.values()):
        sketch, drawn = box["sketch"], np.zeros((len(box["children"]), len(box["counts"])))
        for slot, kind, bottom, top in sketch["bars"]:
            drawn[np.searchsorted(sketch["cuts"], slot, "right"), kind] += top - bottom
        counts = np.array([boxes[child]["counts"] for child in box["children"]])
        assert drawn * counts.sum() / drawn.sum() == pytest.approx(counts, abs=0.2)


def test_play_tennis_has_a_named_bar_for_each_outlook():
    sketch = boxes_of(tree_of("play_tennis"))[0]["sketch"]
    assert (sketch["names"], sketch["cuts"]) == (["Overcast", "Rainy", "Sunny"], [1, 2])
    assert sketch["bars"][0] == (0, 1, 0, 80)


def test_evenly_spread_whole_numbers_give_level_bars_and_blanks_are_left_out():
    sketch = root_of(x=[*range(60), None], y=["a"] * 20 + ["b"] * 41)
    assert {top for *_, top in sketch["bars"]} == {100}
    assert (sketch["cuts"][0] / sketch["slots"], sketch["ends"]) == (pytest.approx(1 / 3), ["0", "59"])


def test_a_regression_has_its_rows_on_either_side_of_the_cut_and_the_two_means():
    sketch = root_of(x=range(8), y=[0.5, 2.5, 0.5, 2.5, 8.5, 10.5, 8.5, 10.5])
    assert sketch["means"] == [10, 90]
    cut = 100 * sketch["cuts"][0] / sketch["slots"]
    assert [(x > cut, y) for x, y in sketch["dots"]] == [(False, 0), (False, 20)] * 2 + [
        (True, 80),
        (True, 100),
    ] * 2


@pytest.mark.parametrize("size", [1e-300, 1e9, 1.7e307])
def test_numbers_of_any_size_keep_their_sides(size):
    sketch = root_of(x=np.arange(-10, 10) * size, y=["a"] * 7 + ["b"] * 13)
    assert {(slot >= sketch["cuts"][0], kind) for slot, kind, *_ in sketch["bars"]} == {(False, 0), (True, 1)}


def test_a_node_asks_yes_or_no_only_if_every_no_goes_right():
    frame = pd.DataFrame({"x": [*"pppqqqq"], "c": [*"abbaccb"], "y": [*"mnnzzzz"]})
    boxes = boxes_of(dtviz.grow(frame, "y", features=["x", "c"])._tree)
    assert [box["condition"] for box in boxes.values() if box["children"]] == ["x is p", "c: a | b"]


@pytest.mark.parametrize(
    ("x", "said"), [([*"aabbcc"], "x: a or b | c"), ([1, 2, 3, 4, None, None], "x: filled in | missing")]
)
def test_a_node_names_the_branch_that_sentences_know_it_by(x, said):
    frame = pd.DataFrame({"x": x, "y": [*"mmmmnn"]})
    assert (
        boxes_of(dtviz.grow(frame, "y", features=["x"], categorical="binary")._tree)[0]["condition"] == said
    )
