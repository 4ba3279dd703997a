"""The numbers and rows on the Predict page, against scikit-learn and pandas."""

import csv
import io
import json
import re

import pandas as pd
import pytest
from sklearn.metrics import confusion_matrix, mean_squared_error, r2_score
from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from dtviz.text import distinct, translator_for
from tests.frames import about, csv_of, frame_of, noisy, numbers_in, with_errors, xy
from tests.pages import open_link

ALPHA = 0.02
PARTS = TRAIN, TEST = train_test_split(noisy(), test_size=0.25, random_state=0)


@pytest.fixture(scope="module")
def model():
    return DecisionTreeClassifier(ccp_alpha=ALPHA).fit(*xy(TRAIN))


def opened(show):
    return open_link("/predict?test_share=0.25", table=csv_of(noisy()), alpha=ALPHA, show=show)


def lines_with(page, text):
    return [numbers_in(line) for line in page.lines if text in line]


def test_accuracy_baseline_and_confusion_are_those_of_the_pruned_tree(model):
    page = opened("scores")
    assert numbers_in(page.line("This tree"))[0] == model.get_n_leaves()
    assert lines_with(page, "Accuracy of the tree") == [
        with_errors([model.score(*xy(rows))]) for rows in PARTS
    ]
    assert lines_with(page, "Baseline:") == [
        with_errors([(rows.y == TRAIN.y.mode()[0]).mean()]) for rows in PARTS
    ]
    for table, rows in zip(page.tables, PARTS, strict=True):
        counts = confusion_matrix(rows.y, model.predict(rows[["x"]]))
        assert [list(map(int, row[1:])) for row in table[1:]] == counts.tolist()


def test_a_regression_tree_is_set_against_the_mean_of_the_training_rows():
    parts = train, _ = train_test_split(noisy(True), test_size=0.25, random_state=0)
    model, mean = DecisionTreeRegressor(max_depth=2).fit(*xy(train)), train.y.mean()
    page = open_link("/predict?show=scores&max_depth=2&test_share=0.25", table=csv_of(noisy(True)))
    shown = (lines_with(page, words) for words in ("error of the tree", "Baseline:", "square root"))
    for tree, baseline, root, rows in zip(*shown, parts, strict=True):
        answers, always = model.predict(rows[["x"]]), [mean] * len(rows)
        assert root == about(mean_squared_error(rows.y, answers) ** 0.5, rel=5e-3)
        assert tree == about(mean_squared_error(rows.y, answers), r2_score(rows.y, answers), rel=5e-3)
        assert baseline == about(mean_squared_error(rows.y, always), mean, r2_score(rows.y, always), rel=5e-3)


def test_importances_are_scikit_learns():
    train, _ = train_test_split(frame_of("moons"), test_size=0.25, random_state=0)
    model = DecisionTreeClassifier(max_depth=3, random_state=0).fit(*xy(train))
    (table,) = open_link("/predict?data=moons&max_depth=3&test_share=0.25&show=importances").tables
    shares = {row[0]: numbers_in(row[-1])[-1] for row in table[1:]}
    assert [shares["x1"], shares["x2"]] == about(*model.feature_importances_)


def test_each_rule_counts_the_training_rows_that_it_covers_and_gets_right(model):
    (table,) = opened("rules").tables
    leaves = [rows for _, rows in TRAIN.groupby(model.apply(TRAIN[["x"]]))]
    for (condition, answer, counts), rows in zip(table[1:], leaves, strict=True):
        assert answer.endswith(rows.y.mode()[0])
        assert numbers_in(counts) == [rows.y.value_counts().max(), len(rows)]
        ends = [
            TRAIN.x[TRAIN.x < rows.x.min()].max() + rows.x.min(),
            TRAIN.x[TRAIN.x > rows.x.max()].min() + rows.x.max(),
        ]
        assert numbers_in(condition) == [end / 2 for end in ends if end > 0]


def test_a_node_lists_its_training_rows_by_their_numbers_in_the_table(model):
    page = opened("node")
    page = page.enter(translator_for("en")("report.branch"), 0)
    (table,) = page.tables
    rows = TRAIN[TRAIN.x <= model.tree_.threshold[0]].sort_index()
    assert table[1:] == [[str(at + 1), str(x), y] for at, x, y in rows.itertuples()]


def test_a_test_row_is_followed_to_its_leaf(model):
    page, row = opened("row"), TEST.sort_index().head(1)
    assert [numbers_in(label)[0] for label in page.widget("Which row", 1).options] == sorted(TEST.index + 1)
    frames = page.board["frames"]
    assert len(frames) == model.decision_path(row[["x"]]).sum()
    assert numbers_in(frames[0]["headline"]) == [row.x.item(), model.tree_.threshold[0]]
    fellows = TRAIN.y[model.apply(TRAIN[["x"]]) == model.apply(row[["x"]])]
    most = fellows.value_counts().max()
    assert frames[-1]["accent"] == model.predict(row[["x"]])[0]
    assert numbers_in(frames[-1]["detail"]) == about(most, len(fellows), most / len(fellows))


def test_the_rows_that_it_got_wrong_are_those_and_no_others(model):
    page, frame = opened("row"), noisy()
    page = page.enter("Which row", "wrong")
    labels = page.widget("Which row", 1).options
    wrong = frame.index[model.predict(frame[["x"]]) != frame.y]
    assert {numbers_in(label)[0]: "test" in label for label in labels} == {
        n + 1: n in TEST.index for n in wrong
    }


def test_a_file_of_new_rows_comes_back_with_the_trees_answers(model):
    page, rows = opened("file"), TEST[["y", "x"]].rename(columns={"y": "note"})
    page = page.enter("Predict new rows", ("new.csv", csv_of(rows)))
    (table,) = page.tables
    answers = model.predict(rows[["x"]])
    assert [[*row[2:4], row[1]] for row in table[1:]] == rows.assign(answer=answers).astype(
        str
    ).to_numpy().tolist()


def test_a_regression_row_is_told_how_far_off_its_answer_is():
    # The first student got a 5, and those who studied at most 4.5 hours got 5, 6 and 7; the last got 10.
    page = open_link("/predict?data=study_grade&max_depth=1")
    assert numbers_in(page.board["frames"][-1]["detail"]) == [3, 5, 1]
    page = page.enter("Which row", 5, 1)
    answer = page.board["frames"][-1]
    assert numbers_in(f"{answer['headline']} {answer['detail']}") == [9.5, 2, 10, 0.5]


def test_a_nodes_rows_keep_the_tables_decimal_comma():
    page = open_link("/predict?show=node&target=y", table=b"x;y\n1,5;p\n2,5;q\n3,5;q\n")
    assert page.tables[-1][1] == ["1", "1,5", "p"]
    assert '"1";"1,5";"p"' in page.download("Download these rows").decode()


def test_a_nodes_lines_of_counts_leave_out_the_held_out_rows():
    table = b"sex,lived,Freq\nF,yes,140\nF,no,20\nM,yes,60\nM,no,180\n"
    page = open_link("/predict?show=node&test_share=0.25&target=lived", table=table)
    saved = [*csv.reader(page.download("Download these rows").decode().splitlines())]
    assert [sum(int(line[2]) for line in lines[1:]) for lines in (page.tables[0], saved)] == [300, 300]


def test_the_baseline_is_the_commonest_class_whatever_the_classes_weigh():
    table = b"x,y\n1.5,a\n2.5,b\n3.5,b\n4.5,b\n"
    shown = open_link("/predict?show=scores&class_weight=balanced", table=table).line("75%")
    assert "always “b”" in shown


@pytest.mark.parametrize("row", [{"row": 77}, {"which": "typed"}])
def test_the_offline_file_opens_on_the_row_that_is_followed(row):
    page = open_link("/predict?data=iris&alpha=0.02", **row)
    file = page.dialog("export", step="2").download("Download the HTML file").decode()
    parcels = json.loads(re.search(r'id="boards">(.*?)</script>', file)[1])
    [opened] = [parcel for parcel in parcels if parcel.get("opens")]
    assert (opened["board"]["frames"], opened["start"]["step"]) == (page.board["frames"], "2")


def test_a_typed_rent_with_a_thousands_point_is_not_a_little_over_one():
    page = open_link(
        "/predict?which=typed&lang=ro", table=b"x;z;y\n170;1,5;a\n200;1,5;a\n800;1,5;b\n830;1,5;b\n"
    )
    assert page.enter("x", "1.200").board["cells"][0]["text"] == "1200"


def test_a_link_that_comes_before_its_file_keeps_its_node():
    file = ("marks.csv", b"x,y\n1,a\n2,a\n3,b\n4,b\n")
    name = open_link("/").enter("Open a file", file).address["data"]
    page = open_link("/predict?show=node&at=root.1", data=name).enter("Open a file", file)
    assert page.address["at"] == "root.1"


def test_a_held_out_row_with_a_new_category_is_followed():
    page = open_link(
        "/predict?held_from=file", table=b"x,y\np,a\np,a\nq,b\nq,b\n", held_table=b"x,y\nnew,a\np,a\n"
    )
    assert page.board["cells"][0]["text"] == "new"


def test_a_menu_numbers_equal_names_past_those_that_are_taken():
    assert [*distinct({1: "a (2)", 2: "a", 3: "a"}).values()] == ["a (2)", "a", "a (3)"]


def test_an_exams_rows_with_no_class_are_followed_also_from_a_link():
    table = "Name,Smell,Height,Eat\nA,no,1,yes\nB,no,2,yes\nC,bad,1,no\nD,bad,9,no\nE,no,8,yes\n"
    table += "U,bad,2,?\nV,sweet,3,?\n"
    page = open_link("/predict", table=table.encode(), target="Eat").enter("Which row", "unlabelled")
    assert page.widget("Which row", 1).options == ["Row U: ?", "Row V: ?"]
    assert page.board["frames"][-1]["headline"].endswith(" no")
    for shown in (last := page.enter("Which row", 7, 1), open_link(last.shared())):
        assert shown.board["frames"][-1]["headline"].endswith(" yes")
        assert "sweet" in json.dumps(shown.board["frames"])


@pytest.mark.parametrize(
    ("cells", "threshold"), [("0.2 0.3 0.7 0.8", "0.3 ≤ 0.5"), ("20 30 70 80", "30 ≤ 50")]
)
def test_a_typed_percentage_is_a_share_in_a_column_of_shares(cells, threshold):
    table = "Seen,y\n" + "".join(f"{cell},{y}\n" for cell, y in zip(cells.split(), "aabb", strict=True))
    page = open_link("/predict?which=typed", table=table.encode(), target="y").enter("Seen", "30%")
    assert page.board["frames"][0]["headline"] == f"Seen: {threshold}"


def test_a_followed_rows_picture_has_its_way_down():
    early, dialog = (open_link("/predict?data=iris").dialog("export", step=step) for step in ("", "2"))
    assert "petal length: 1.4 ≤ 2.45</text>" in early.download("SVG").decode()
    assert "petal length: 1.4 ≤ 2.45 → The tree predicts setosa" in dialog.download("SVG").decode()
    assert re.findall(r"(\d+ -> \d+) .* color=", dialog.download("DOT").decode()) == ["0 -> 1"]


def test_a_typed_number_may_have_the_unit_in_its_columns_name():
    page = open_link("/predict?which=typed", table=b"Water (ml),y\n10,a\n20,a\n130,b\n140,b\n")
    assert page.enter("Water ml", "100ml").board["frames"][0]["headline"] == "Water (ml): 100 > 75"
    assert "but you typed “1 l”" in page.enter("Water ml", "1 l").notices[0]


def test_a_row_with_no_answer_may_have_its_columns_only_category():
    table = b"x,note,y\n1.5,,a\n2.5,,a\n3.5,,b\n4.5,,b\n4,fell over,\n"
    page = open_link("/predict?which=unlabelled&features=x,note&target=y", table=table)
    assert page.board["frames"][-1]["headline"] == "The tree predicts b"
    assert [cell["text"] for cell in page.board["cells"]] == ["4", "fell over"]


def test_the_file_of_rules_says_where_a_held_out_blank_goes():
    table = b"x,set,y\n1,train,a\n2,train,a\n3,train,b\n,test,a\n"
    page = open_link("/predict?show=rules&held_from=column&held_column=set&held_value=test", table=table)
    assert "(x ≤ 2.5 or missing)" in page.text
    assert "(x ≤ 2.5 or missing)" in page.dialog("export").download("Rules").decode()


def test_a_workbooks_predictions_have_the_languages_decimal_mark():
    ro = translator_for("ro")
    pd.DataFrame({"x": [1.25], "code": ["1.10"]}).to_excel(book := io.BytesIO(), index=False)
    page = open_link("/predict?show=file&lang=ro&task=regression", table=b"x,y\n1,0.5\n2,0.5\n8,4\n9,4\n")
    saved = page.enter(ro("predict.file"), ("new.xlsx", book.getvalue())).download(ro("predict.download"))
    assert saved.decode().splitlines()[1] == '"1,25";"1.10";"0,5"'


@pytest.mark.parametrize(("typed", "asked"), [("85", True), ("85%", False), ("0.85", False), ("1.1", False)])
def test_a_percentage_typed_without_its_sign_is_asked_about(typed, asked):
    page = open_link("/predict?which=typed", table=b"Battery,y\n0.6,no\n0.7,no\n0.9,yes\n1,yes\n")
    assert ("type 85%" in page.enter("Battery", typed).text) == asked


@pytest.mark.parametrize(
    ("year", "typed", "refused"),
    [(" 2026", "Oct 4", True), (" 2026", "4 Oct 2000", False), ("", "Oct 4", False)],
)
def test_a_date_needs_a_year_where_the_tables_dates_have_one(year, typed, refused):
    lines = "".join(
        f"{day} {month}{year},{y}\n" for day in (3, 9) for month, y in (("May", "a"), ("July", "b"))
    )
    page = open_link("/predict?which=typed&target=y&features=day", table=f"day,y\n{lines}".encode())
    assert ("should hold a date" in page.enter("day", typed).text) == refused


def test_share_on_the_last_rows_player_leaves_the_new_row_at_its_leaf():
    old = open_link("/predict?which=typed")
    new = old.enter("petal length", "5.45")

    def start(pressed):
        return new.send("share", place={"step": "2"}, series=pressed.board["page"]["series"]).board["start"]

    assert start(old) == new.board["start"] != start(new) == {"step": "2"}


@pytest.mark.parametrize(
    ("name", "typed"), [("Mass", "3 lb"), ("Mass", "lots"), ("Day", "soon"), ("Kind", "eel")]
)
def test_a_typed_cells_warning_names_no_row(name, typed):
    rows = "".join(f"{n} kg,2026-03-{n + n % 3:02},{'pq'[n % 2]},{'ab'[n > 4]}\n" for n in range(1, 9))
    page = open_link("/predict?which=typed&features=Mass,Day,Kind", table=f"Mass,Day,Kind,y\n{rows}".encode())
    (warning,) = page.enter(name, typed).notices
    assert f"you typed “{typed}”" in warning.lower()
    assert "row" not in warning.lower()


def test_each_typed_cell_is_read_by_its_own_column():
    table = b"km;engine;y\n3000;1,2;a\n90000;1,6;a\n200000;1,4;b\n330000;2,0;b\n"
    page = open_link("/predict?which=typed&target=y&features=km,engine", table=table)
    cells = page.enter("km", "120.000").enter("engine", "1.5").board["cells"]
    assert [cell["text"] for cell in cells] == ["120000", "1.5"]
