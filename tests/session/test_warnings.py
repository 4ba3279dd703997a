"""What the app asks about a visitor's own table."""

import pytest

from dtviz.session.hosting import HOSTING
from tests.pages import open_link

COSTS = (
    "smoker,age,bmi,charges\n"
    + "".join(f"{'ny'[n % 2]},{20 + n},{n * 7 % 11},{n * 1.5}\n" for n in range(12))
).encode()
DAYS = ("Day,sky,go\n" + "".join(f"{n},{'ab'[n % 2]},{'ny'[n > 4]}\n" for n in range(1, 9))).encode()


@pytest.mark.parametrize("name", ["grow", "data", "prune", "predict", "build", "compare"])
def test_no_page_grows_a_tree_until_an_unsure_target_is_chosen(name):
    page = open_link(f"/{name}", table=COSTS)
    assert (page.board, page.notices) == (None, [])
    assert "Which column should the tree predict?" in page.lines


def test_one_press_chooses_the_target():
    page = open_link("/", table=COSTS).press("smoker (n, y)")
    assert (page.address["target"], bool(page.board), page.notices) == ("smoker", True, [])


def test_one_press_uses_a_column_that_counts_the_rows():
    page = open_link("/", table=DAYS)
    assert "Left out: Day." in page.text
    page = page.press("Use it anyway")
    assert (page.address["added"], "only counts" in page.text) == ("Day", False)
    assert "2 leaves" in page.line("This tree")


def test_a_teachers_unsure_table_grows_with_a_warning(tmp_path, monkeypatch):
    (path := tmp_path / "costs.csv").write_bytes(COSTS)
    monkeypatch.setattr(HOSTING, "files", {"costs": path})
    page = open_link("/")
    assert page.board
    assert "Also likely: smoker" in page.notices[0]
