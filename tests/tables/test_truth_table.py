from itertools import product

import pytest

from dtviz.tables.truth_table import TruthTable
from dtviz.text import DtvizError
from tests.pages import open_link


@pytest.mark.parametrize(
    ("text", "meaning"),
    [
        ("A and (B xor not C)", lambda a, b, c: a and (b != (not c))),
        ("A ∧ (B ⊕ ¬C)", lambda a, b, c: a and (b != (not c))),
        ("A OR B AND NOT C", lambda a, b, c: a or (b and not c)),
        ("C xor A ∨ B", lambda a, b, c: (c != a) or b),
        ("A ^ B ^ C", lambda a, b, c: (a + b + c) % 2),
        ("A -> B -> C", lambda a, b, c: not a or not b or c),
        ("[A && !!B] <-> (C | 0)", lambda a, b, c: (a and b) == c),
        ("non A sau B și C", lambda a, b, c: not a or (b and c)),
        ("nu A sau B și C", lambda a, b, c: not a or (b and c)),
    ],
)
def test_a_formula_has_its_truth_table_and_reads_back_as_itself(text, meaning):
    rows = [",".join(str(int(cell)) for cell in (*row, meaning(*row))) for row in product((0, 1), repeat=3)]
    table = TruthTable.of(text)
    assert table.csv().decode().split() == ["A,B,C,Y", *rows]
    assert TruthTable.of(str(table.formula)) == table


def test_names_are_in_natural_order_and_the_result_has_one_of_its_own():
    assert TruthTable.of("f = x10 or x2").csv().startswith(b"x2,x10,f\n")
    assert TruthTable.of("X and Y").csv().startswith(b"X,Y,Y_\n")


@pytest.mark.parametrize(
    ("text", "said"),
    [
        ("", "ends where a name"),
        ("A B", "“B” where an operation"),
        ("A and or B", "where a name"),
        ("(A", "never closes"),
        ("A)", "closes no bracket"),
        ("true", "this one has 0"),
        (" or ".join("ABCDEFGHIJK"), "this one has 11"),
        ("(" * 400 + "A", "inside one another"),
        ("A or " * 300, "too long"),
        ("print('x')", "where an operation"),
    ],
)
def test_a_wrong_formula_is_named(text, said):
    with pytest.raises(DtvizError, match=said):
        TruthTable.of(text)


def test_a_formula_becomes_the_table_of_every_page_and_a_wrong_one_loses_nothing():
    def typed(text):
        return (
            open_link("/data?tab=formula")
            .enter("Type a formula with up to ten names.", text)
            .press("Use its truth table")
        )

    page = typed("id and count or weight")
    assert page.line("8 rows") == "8 rows and 4 columns"
    assert open_link(page.go("grow").shared()).line("This tree").startswith("This tree: 4 leaves")
    assert typed(" xor ".join("ABCDEFGHIJ")).line("1,024 rows") == "1,024 rows and 11 columns"
    wrong = typed("A and")
    assert (wrong.address["data"], wrong.widget("Type a formula with up to ten names.").value) == (
        "iris",
        "A and",
    )
    assert "ends where a name" in wrong.notices[0]
