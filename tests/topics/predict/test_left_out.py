"""Leave-one-out, against scikit-learn's."""

import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from tests.frames import about, csv_of, noisy, numbers_in, xy
from tests.pages import open_link

# No value lies midway between two others, where scikit-learn's rounding could send it the other way.
ROWS = noisy()[:24].assign(x=lambda frame: (frame.x**1.5).round(2))


def test_the_error_and_the_wrong_rows_are_those_of_the_pruned_trees():
    wrong = cross_val_predict(DecisionTreeClassifier(ccp_alpha=0.07), *xy(ROWS), cv=LeaveOneOut()) != ROWS.y
    page = open_link("/predict?show=leave_one_out&alpha=0.07", table=csv_of(ROWS))
    (line,) = (line for line in page.lines if "Leave-one-out error" in line)
    assert numbers_in(line) == about(wrong.mean(), wrong.sum(), 24, 1 - wrong.mean())
    assert [int(row[0].rstrip(" *")) - 1 for row in page.tables[0][1:]] == [*wrong[wrong].index]


def test_a_regression_tree_gets_its_mean_squared_error():
    rows = ROWS.assign(y=noisy(True).y)
    predicted = cross_val_predict(DecisionTreeRegressor(max_depth=2), *xy(rows), cv=LeaveOneOut())
    page = open_link("/predict?show=leave_one_out&max_depth=2&target=y", table=csv_of(rows))
    (line,) = (line for line in page.lines if "Leave-one-out mean" in line)
    assert numbers_in(line) == pytest.approx([((predicted - rows.y) ** 2).mean()], rel=5e-3)


def test_a_table_of_counts_leaves_out_one_row_and_not_its_line():
    page = open_link("/predict?show=leave_one_out&target=y", table=b"c,y,Freq\na,P,5\na,Q,2\nb,Q,4\n")
    assert "Leave-one-out error: 2 of 11" in page.text


def test_a_row_is_marked_only_where_a_tie_could_change_its_answer():
    # Without the last row, a and b tie, and send it different ways. Without any other, b wins.
    table = b"a,b,y\nu,u,P\nu,u,P\nv,v,Q\nv,v,Q\nv,u,P\n"
    page = open_link("/predict?show=leave_one_out&target=y", table=table)
    assert ([row[0] for row in page.tables[0][1:]], "For 1 row, marked" in page.text) == (["5 *"], True)


def test_prune_validates_on_a_fold_for_every_row():
    right = cross_val_predict(DecisionTreeClassifier(), *xy(ROWS), cv=LeaveOneOut()) == ROWS.y
    for asked in ("leave_one_out=1", "folds=24"):
        chart = open_link(f"/prune?{asked}", table=csv_of(ROWS)).board["chart"]
        assert chart["lines"]["validated"]["values"][0] == pytest.approx(right.mean())


def test_a_larger_table_is_refused():
    assert "up to 500 rows" in open_link("/predict?show=leave_one_out&data=breast_cancer").notices[0]
