"""χ² pruning, against SciPy."""

import json

import pandas as pd
import pytest
from scipy.stats import chi2, chi2_contingency

from dtviz.evaluation.chi_squared import chi_squared_pruned, critical_value, tail
from tests.frames import about, frame_of, numbers_in
from tests.pages import open_link
from tests.samples import tree_of


@pytest.mark.parametrize("degrees", [1, 2, 3, 8, 51, 2000])
def test_the_distribution_is_scipys(degrees):
    for level in (1e-9, 0.05, 0.9):
        limit = chi2.isf(level, degrees)
        assert tail(limit, degrees) == pytest.approx(level, rel=1e-8)
        assert critical_value(level, degrees) == pytest.approx(limit, rel=1e-7)


@pytest.mark.parametrize("level", [1e-4, 0.05])
@pytest.mark.parametrize("name", ["penguins", "moons"])
def test_the_tree_is_that_of_scipys_tests_from_the_leaves_up(name, level):
    tree = tree_of(name)

    def kept(node):
        children = [*map(tree.node, node.children)]
        below = [split for child in children for split in kept(child)]
        if not children or below:
            return [node.id, *below] if children else []
        counts = pd.DataFrame([child.value for child in children])
        return [node.id] * int(chi2_contingency(counts.loc[:, counts.any()], False).pvalue <= level)

    expected = kept(tree.nodes[0])
    assert [node.id for node in chi_squared_pruned(tree, level).splits] == expected
    assert 0 < len(expected) < len(tree.splits)


def test_a_frame_has_the_counts_the_statistic_and_its_degrees_of_freedom():
    frame = frame_of("play_tennis")
    observed = pd.crosstab(frame["Outlook"], frame.iloc[:, -1])
    statistic, _, degrees, expected = chi2_contingency(observed, False)
    shown = open_link("/prune?data=play_tennis&pruning=chi_squared&max_depth=1").board["frames"][1]
    assert numbers_in(shown["detail"]) == about(statistic, degrees, chi2.isf(0.05, degrees), 0.05)
    for row, *both in zip(shown["counts"]["rows"], observed.to_numpy(), expected, strict=False):
        cells = [cell for pair in zip(*both, strict=True) for cell in pair]
        assert numbers_in(" ".join(row[1:])) == about(*cells, both[0].sum())
    assert shown["cut"]


def test_the_slider_prunes_the_tree_of_every_page_link_and_file():
    # Both lower splits have χ² = 5, whose p is 0.0253.
    page = open_link("/prune?data=play_tennis").send("tab", name="chi_squared")
    assert page.line("This tree").startswith("This tree: 5 leaves")
    page = open_link(page.send("level", level=0.025).shared()).go("predict")
    assert page.line("This tree").startswith("This tree: 1 leaf")
    dialog = page.dialog("export")
    files = {
        one.element.file_name: one.element for one in dialog.widgets if hasattr(one.element, "file_name")
    }
    assert files["tree.txt"].make() == b"Always Yes.\n"


def test_numbers_have_no_such_test():
    page = open_link("/prune?data=study_grade&pruning=chi_squared")
    assert (page.board["scene"], "no effect" in page.notices[0]) == ("prune", True)


def test_the_offline_file_opens_at_the_test_on_screen():
    page = open_link("/prune?data=play_tennis&pruning=chi_squared").dialog("export", step="2")
    file = page.download("Download the HTML file").decode()
    growth, pruning = json.loads(file.partition('id="boards">')[2].partition("</script>")[0])
    assert (pruning["opens"], pruning["start"]["step"], "step" in growth["start"]) == (True, "2", False)


def test_a_tree_that_loses_nothing_is_not_called_pruned():
    page = open_link("/prune?data=play_tennis&pruning=chi_squared")
    assert page.board["frames"][-1]["headline"] == "Nothing is cut: the tree keeps its 5 leaves"
    assert "pruned from" not in page.text
