"""What the app asks about a visitor's own table."""

import pytest

from dtviz.session import links
from dtviz.session.events import change
from dtviz.session.grid import grid_cells
from dtviz.session.hosting import HOSTING
from dtviz.session.results import Results
from dtviz.session.study import Study
from dtviz.session.uploads import reread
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


COUNTS = b"A,B,Yes,No\n0,0,4,30\n0,1,12,3\n1,0,9,0\n1,1,20,2\n"
CODES = b"x,y\n0,a\n0,a\n1,b\n1,b\n2,a\n2,a\n"
POINTS = b"point,pay,on,class\nP,$130K,01/02/2024,a\nQ,$72K,03/02/2024,b\nR,$105K,05/02/2024,a\nS,$60K,07/02/2024,b\n"


def root(page):
    return page.board["tree"]["nodes"][0]


def test_one_press_reads_a_table_of_counts_and_a_switch_undoes_it():
    page = open_link("/", table=COUNTS)
    assert page.board is None
    page = page.press("Read it as a table of counts")
    assert root(page)["counts"] == root(open_link(page.shared()))["counts"] == [45, 35]
    assert page.go("data").enter("Yes and No count the rows of each class", False).go("grow").board is None


def test_one_press_undoes_id3s_categories_and_elsewhere_makes_them():
    page = open_link("/?algorithm=id3", table=CODES)
    assert "ID3 takes them as categories" in page.text
    assert len(root(page)["children"]) == len(root(open_link(page.shared()))["children"]) == 3
    assert root(page.press("Use them as numbers"))["split"]["threshold"] == 0.5
    page = open_link("/", table=CODES)
    assert len(root(page.press("Use them as categories"))["children"]) == 3
    assert "Are they codes?" not in page.press("They are numbers").text


def test_only_id3s_side_of_a_comparison_takes_codes_as_categories():
    page = open_link("/compare?view=algorithms&left_algorithm=id3&right_algorithm=cart", table=CODES)
    assert [len(side["tree"]["nodes"][0]["children"]) for side in page.board["sides"]] == [3, 2]


def test_units_and_row_names_are_on_screen():
    page = open_link("/", table=POINTS)
    assert page.board["rows"]["names"] == [*"PQRS"]
    assert [node["answer"] for node in page.board["tree"]["nodes"][1:]] == ["≤ $88.5K", "> $88.5K"]
    assert root(open_link(page.shared()))["split"]["threshold"] == 88.5
    assert "Row Q: b" in page.go("predict").widget("Which row", 1).options


def test_one_press_puts_the_month_first():
    page = open_link("/?features=on", table=POINTS)
    assert page.board["tree"]["nodes"][1]["answer"] == "≤ 2024-02-02"
    assert page.press("The month comes first").board["tree"]["nodes"][1]["answer"] == "≤ 2024-02-01"


@pytest.mark.parametrize("link", ["features=on,pay", "features=on&algorithm=rpart", "algorithm=id3"])
@pytest.mark.parametrize(
    "name",
    [
        "data?",
        "prune?",
        "predict?which=typed&",
        "build?",
        "compare?",
        "ensembles?",
        "practice?practice=new&source=table&",
    ],
)
def test_every_page_opens_on_dates_units_and_codes(name, link):
    page = open_link(f"/{name}{link}", table=CODES if "id3" in link else POINTS)
    assert page.lines
    assert not any("170" in line and "00" in line for line in page.lines)


def test_a_dismissed_notice_stays_away_for_its_table_alone():
    table = b"Name,Hours,Passed\nAna Pop,1,no\nBob Ray,2,no\nCy Dean,6,yes\nDan Ion,7,\n"
    page = open_link("/?foo=1", table=table)
    assert ("foo=1" in page.text, "has no “Passed”" in page.text) == (True, True)
    page = page.press("Dismiss")
    assert ("foo=1" in page.text, "has no “Passed”" in page.text) == (False, True)
    page = page.press("Dismiss").go("predict")
    assert "has no “Passed”" not in page.text
    assert "Închide mesajul" not in [one.label for one in page.go("grow").enter("Language", "ro").widgets]
    assert "has no “Passed”" in page.enter("Open a file", ("more.csv", table + b"Ed Lee,8,yes\n")).text


def plants(ninth="died"):
    rows = (
        f"{n % 7 * 10},{'ab'[n % 2]},{ninth if n == 9 else 5 + n * 0.5},{'ny'[n % 3 > 0]}" for n in range(40)
    )
    return "\n".join(["Water,Soil,Height,Fed", *rows]).encode()


def test_a_column_of_numbers_with_a_stray_word_can_be_predicted():
    page = open_link("/", table=plants()).enter("Column to predict", "Height")
    page = page.press("Treat the words as missing")
    assert "grown on 39 rows" in page.line("This tree:")
    assert not page.board.get("classes")


def test_a_corrected_file_keeps_what_was_chosen_for_its_columns():
    page = open_link("/").enter("Open a file", ("plants.csv", plants())).enter("Column to predict", "Height")
    page = page.press("Treat the words as missing").enter("Features", ["Water", "Fed"])
    page = page.after(change(Study.alpha, 0.5))
    corrected = page.enter("Open a file", ("plants.csv", plants("wilted")))
    assert corrected.address["data"] != page.address["data"]
    assert corrected.address | {"data": ""} == page.address | {"data": ""}
    assert corrected.notices[0].startswith("This table has the same columns as plants.csv")
    assert [*page.enter("Open a file", ("days.csv", DAYS)).address] == ["data"]


def test_a_corrected_file_keeps_the_built_tree_by_the_names_in_its_questions():
    days = b"Sky,Wind,Play\n" + b"rain,3,no\nsun,2,yes\nsun,9,no\nfog,4,yes\n" * 2 + b"clod,5,yes\n"
    page = open_link("/build").enter("Open a file", ("days.csv", days))
    # Clod, fog, rain and sun are 0 to 3. Without clod, and with Sky second, rain still stands alone.
    page = page.send("move", path="root", kind="groups", feature=0, groups=[[2], [0, 1, 3]])
    corrected = b"Wind,Sky,Play\n" + b"3,rain,no\n2,sun,yes\n9,sun,no\n4,fog,yes\n" * 2
    page = page.enter("Open a file", ("days.csv", corrected))
    assert page.address["built"] == "root~1~g~1~0.2"
    assert page.notices == [
        "This table has the same columns as days.csv, so what you chose for them is kept."
    ]


@pytest.mark.parametrize(
    ("fog", "rain", "built"), [("wet", "rain", "2~0~1_root.0~leaf"), ("wet", "damp", "1~0~2")]
)
def test_a_category_that_is_renamed_keeps_a_branch_of_its_own(fog, rain, built):
    days = "Sky,Wind,Play\n" + "fog,3,no\nrain,2,yes\nsun,9,no\n" * 2
    page = open_link("/build").enter("Open a file", ("days.csv", days.encode()))
    page = page.send("move", path="root", kind="groups", feature=0, groups=[[0], [1], [2]])
    page = page.send("move", path="root.0", kind="leaf")
    page = page.enter("Open a file", ("days.csv", days.replace("fog", fog).replace("rain", rain).encode()))
    assert page.address["built"] == f"root~0~g~{built}"


def test_a_misspelt_class_that_is_corrected_leaves_the_others_their_weights():
    days = b"x,y\n1,kept\n2,missed\n3,mised\n4,kept\n"
    page = open_link("/").enter("Open a file", ("days.csv", days))
    page = page.after(change(Study.class_weight, (("kept", 1.0), ("mised", 1.0), ("missed", 3.0))))
    page = page.enter("Open a file", ("days.csv", days.replace(b"mised", b"missed")))
    assert page.state.study.class_weight == (("kept", 1.0), ("missed", 3.0))


def test_a_built_tree_is_on_offer_after_a_file_whose_stray_word_took_its_feature_away():
    def version(cell):
        rows = "".join(f"{n}.5,{'ab'[n % 2]},{'pq'[n > 9]}\n" for n in range(20))
        return "days.csv", f"Age,Sky,y\n{rows}{cell},a,q\n".encode()

    page = open_link("/build").enter("Open a file", version(30))
    built = page.send("move", path="root", kind="threshold", feature=0, threshold=10)
    page = built.enter("Open a file", version("unknown")).enter("Open a file", version(31))
    assert page.press("Bring back the tree that you built").address["built"] == built.address["built"]


def test_cells_that_wait_in_the_grid_are_read_in_the_new_encoding():
    page = open_link("/data").enter("Open a file", ("zile.csv", "x,y\n1,ă\n2,ş\n".encode("cp1250")))
    page = page.after(
        links.open_link("data", {**page.address, "tab": "rows", "reading": '{"encoding":"cp1251"}'})
    )
    grid = next(one for one in page.widgets if one.kind == "grid")
    page = page.enter(grid.label, [["7", "г"], grid.value[1]]).after(reread(encoding="cp1250"))
    assert grid_cells(Results(page.state)).to_numpy().tolist() == [["7", "ă"], ["2", "ş"]]


def test_another_encoding_keeps_the_built_tree_and_what_was_chosen():
    days = "Vânt,Ţară,Preţ,Joacă\n" + "1,ţ,3,nu\n2,ş,2,da\n3,ă,9,nu\n" * 2
    page = open_link("/build").enter("Open a file", ("zile.csv", days.encode("cp1250")))
    page = (
        page.after(reread(encoding="cp1251"))
        .enter("Column to predict", "Joacг")
        .enter("Features", ["Vвnt", "Юarг"])
    )
    # In cp1251 the labels sort as ă, ţ, ş, and in cp1250 as ă, ş, ţ.
    page = page.send("move", path="root", kind="groups", feature=1, groups=[[2], [0, 1]])
    page = page.after(reread(encoding="cp1250"))
    assert (Results(page.state).target, Results(page.state).features) == ("Joacă", ("Vânt", "Ţară"))
    assert page.address["built"] == "root~1~g~1~0.2"


def test_a_refused_number_is_still_told_of_after_the_next_box_or_page():
    page = open_link("/ensembles?ensemble=xgboost&rounds=1")
    first, second, *_ = (widget.label for widget in page.widgets[::-1] if widget.kind == "text")
    page = page.enter(first, "3,000").enter(second, "0.5")
    assert page.notices[0] == f"{first}: “3,000” can be read in two ways, so nothing changed. Type 3000 or 3."
    assert page.enter(first, "1").notices == []
    assert page.notices[0] in page.go("grow").notices


def test_a_link_that_hides_the_settings_still_takes_the_file_that_it_needs():
    own = open_link("/").enter("Open a file", ("days.csv", DAYS))
    page = open_link("/", hide_settings=1, **own.address).enter("Open a file", ("days.csv", DAYS))
    assert page.address == own.address | {"hide_settings": "1"}


@pytest.mark.parametrize(
    ("common", "rare", "asked"),
    [
        ("toothed", "toothd", True),
        ("Quercus robur", "Quercus rubor", True),
        ("Type A", "Type B", False),
        ("oak", "elm", False),
    ],
)
def test_a_columns_card_asks_about_a_likely_typo(common, rare, asked):
    table = "x,y\n" + "".join(f"{label},{'ab'[at % 2]}\n" for at, label in enumerate([*[common] * 5, rare]))
    assert (f"Only one row says “{rare}”" in open_link("/data", table=table.encode()).text) == asked


def test_a_new_stray_word_is_warned_of_also_in_the_file_that_follows_an_edit():
    page = open_link("/").enter("Open a file", ("plants.csv", plants("9.5")))
    page = page.send("edit", edits=[{"row": 1, "delete": True}]).enter(
        "Open a file", ("plants.csv", plants())
    )
    assert "says “died”. The column is left out" in page.text


def test_a_stray_word_in_a_corrected_file_does_not_move_the_target():
    def runs(last):
        return (
            "runs.csv",
            ("Km,Surface,Time\n" + "5,road,25.5\n8,trail,44.5\n10,road,52\n7,road,36\n" * 4 + last).encode(),
        )

    page = open_link("/").enter("Open a file", runs("")).enter("Open a file", runs("9,road,DNF\n"))
    assert page.address["target"] == "Time"
    assert "grown on 16 rows" in page.press("Treat the words as missing").line("This tree:")


def test_a_target_with_a_stray_word_keeps_its_way_out():
    lines = "".join(f"{n % 7},{'yes' if n % 3 else 'no'},{100 + n}.5\n" for n in range(80))
    page = open_link("/", table=f"x,hurt,time\n{lines}3,yes,DNF\n".encode(), target="time")
    assert "DNF" in page.text
    assert page.press("Treat the words as missing").board["classes"] is None


def test_numbers_that_stay_categories_for_their_words_have_the_button_too():
    table = b"hours,y\n" + b"6,a\n7,b\n8,b\n" * 20 + b"varies,b\nvaries,a\n"
    page = open_link("/?target=y").enter("Open a file", ("sleep.csv", table))
    assert page.board["rows"]["columns"][0]["categories"]
    assert not page.press("Treat the words as missing").board["rows"]["columns"][0]["categories"]
