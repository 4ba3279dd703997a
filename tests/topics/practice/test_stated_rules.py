"""A student who follows only what an exercise says gets its answers."""

import re
from collections import Counter
from math import log2
from statistics import fmean

import numpy as np
import pandas as pd
import pytest

from tests.pages import band_of, open_link


def entropy(labels):
    return -sum(n / len(labels) * log2(n / len(labels)) for n in Counter(labels).values())


def gain(sides, y):
    return entropy(y) - sum(len(part) / len(y) * entropy(part) for _, part in y.groupby(sides))


def offer(cells, y):
    """A feature's gain less its cost, and its ratio. None if it drops out."""
    numeric = cells.dtype.kind in "if"
    splits = [cells <= value for value in sorted({*cells})[:-1]] if numeric else [cells]
    allowed = [sides for sides in splits if (sides.value_counts() >= 2).sum() >= 2]
    if not allowed:
        return None
    best = max(allowed, key=lambda sides: round(gain(sides, y), 9))
    net = gain(best, y) - log2(len(allowed)) / len(y)
    return None if numeric and net < 1e-9 else (net, net / entropy(best))


def winners(rows, intro):
    offers = {name: found for name in rows.columns[:-1] if (found := offer(rows[name], rows["y"]))}
    left_out = "".join(re.findall("Leave (.*) out of the average", intro))
    counted = [net for name, (net, _) in offers.items() if name not in left_out]
    ratios = {
        name: ratio for name, (net, ratio) in offers.items() if counted and net >= fmean(counted) - 0.001
    }
    return {name for name, ratio in ratios.items() if ratio > max(1e-9, max(ratios.values()) - 1e-9)}


@pytest.mark.parametrize("seed", range(25))
def test_every_node_of_a_tree_is_decided_by_the_stated_rules(seed):
    random = np.random.default_rng(seed)
    choices = {"A": [*"pq"], "B": [*"uvw"], "C": [*"klmn"], "D": np.arange(9) + 0.5, "y": ["no", "yes"]}
    table = pd.DataFrame({name: random.choice(values, 10 + seed % 4) for name, values in choices.items()})
    link = "/practice?practice=new&exercise=tree&algorithm=c4.5&target=y"
    card = open_link(link, table=table.to_csv(index=False).encode()).card
    for question in (one for one in card["questions"] if one["options"]):
        numbers = [int(number) - 1 for number in re.findall(r"\d+", question["prompt"])]
        right = {one for one in question["options"] if band_of(question, one)["verdict"] == "right"}
        expected = winners(table.iloc[numbers] if numbers else table, card["intro"])
        assert {one.removeprefix("Split on ") for one in right if "leaf" not in one} == expected


def test_a_split_of_the_filled_cells_from_the_missing_ones_is_stated():
    table = b"A,D,y\np,1.5,no\nq,2.5,no\np,3.5,no\nq,,yes\np,,yes\nq,4.5,no\n"
    card = open_link("/practice?practice=new&exercise=feature&target=y", table=table).card
    assert band_of(card["questions"][1], 4 / 9)["verdict"] == "right"
    assert "split into its filled and its missing cells" in card["intro"]


@pytest.mark.parametrize("variant", range(1, 5))
def test_a_row_is_followed_down_the_studys_own_regression_tree(variant):
    table = b"x,y\n1,1\n2,2\n3,11\n4,12\n5,51\n6,52\n7,71\n8,72\n"
    link = f"/practice?practice=new&exercise=predict&task=regression&max_depth=2&variant={variant}"
    page = open_link(link, table=table)
    [question] = page.card["questions"]
    x = int(re.search(r"x = (\d)", question["prompt"])[1])
    assert (page.notices, question["options"]) == ([], ["1.5", "11.5", "51.5", "71.5"])
    right = [one for one in question["options"] if band_of(question, one)["verdict"] == "right"]
    assert right == [question["options"][(x - 1) // 2]]


def test_a_threshold_that_must_be_exact_says_so():
    asked = open_link("/practice?practice=new&exercise=partition").card["questions"][1]
    assert asked["prompt"].endswith("? (Do not round.)")


@pytest.mark.parametrize("kind", ["feature", "threshold"])
def test_a_hint_weights_the_sides_only_for_classes(kind):
    link = f"/practice?practice=new&exercise={kind}"
    assert "Weight each side" in open_link(link, data="iris").card["hint"]
    assert (
        "with no weights"
        in open_link(link, table=b"a,b,y\n1,4,1.5\n2,1,2.5\n3,3,7.5\n4,2,9.5\n", target="y").card["hint"]
    )


def test_a_drawn_tree_says_why_it_has_a_branch_with_no_rows():
    table = b"k,m,y\np,u,a\np,v,b\np,u,a\nq,w,b\nq,u,b\nq,v,b\nq,u,b\n"
    said = [
        "still gets a branch"
        in open_link(f"/practice?practice=new&exercise=predict&{rules}", table=table).card["intro"]
        for rules in ("algorithm=id3", "criterion=entropy")
    ]
    assert said == [True, False]
