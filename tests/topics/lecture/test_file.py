"""A lecture's file, through the commands that take one."""

import json
import re

import pytest

from dtviz.cli import main
from dtviz.cli.lectures import split_off
from dtviz.text import translator_for
from dtviz.topics.lecture.deck import sights_of
from dtviz.topics.lecture.handouts import from_file
from dtviz.topics.lecture.served import EXAMPLE, served
from tests.export.test_slides import pages
from tests.pages import open_link

MARKS = "name,hours,passed\nAna Pop,1,no\nBob Ion,2,no\nCris Lup,4,yes\nDan Rus,5,yes\nEva Sas,7,no\n"
WEEK = """format = 1
title = "Week </script> 5"

[[stop]]
link = "/?data=marks&target=passed&node=root&phase=look"
until = "node=root&phase=split"
title = "Who <b>passes</b>?"
notes = "Only for me"

[[stop]]
link = "/?data=marks&target=passed&node=root.0.1"

[[stop]]
link = "https://example.org/trees/prune?data=marks&target=passed&alpha=0.02"
question = "Will the training score rise?"
options = ["Yes", "No"]
answer = ["No"]
"""


@pytest.fixture
def week(tmp_path):
    (tmp_path / "course").mkdir()
    (tmp_path / "course/marks.csv").write_text(MARKS)
    (tmp_path / "course/week5.toml").write_text(WEEK)
    return tmp_path / "course/week5.toml"


def exported(week, ending, *flags):
    assert main(["export", str(week), *flags, "-o", str(week.with_suffix(ending))]) == 0
    return week.with_suffix(ending).read_bytes()


def test_the_offline_file_has_every_stop_but_no_notes_and_no_students_names(week, capsys):
    html = exported(week, ".html").decode()
    deck = json.loads(re.search('id="boards">(.*?)</script>', html, re.DOTALL)[1])
    first, broken, last = (deck["sights"][f"{stop['link']}\n"] for stop in deck["lecture"]["stop"])
    assert (first["start"]["phase"], first["end"]["phase"], last["start"]["alpha"]) == (
        "look",
        "split",
        "0.02",
    )
    assert deck["parcels"][first["name"]]["board"]["frames"][2]["headline"] == "Split on hours ≤ 3"
    assert broken["problem"] == "It names node=root.0.1, which is not in this tree or lesson."
    assert f"week5.toml: Stop 2: {broken['problem']}" in capsys.readouterr().err
    assert [word for word in ("Only for me", "Ana Pop", "<b>passes", "Week </script>") if word in html] == []


def test_the_slides_have_her_words_each_frame_and_the_answer_after_the_question(week):
    look, _, split, broken, asked, told = pages(exported(week, ".pdf"))
    assert look.startswith("Who <b>passes</b>?")
    # By hand: Gini falls from 12/25 to 3/5 · 4/9.
    assert all(part in split for part in ("Split on hours ≤ 3", "from 0.480 to 0.267"))
    assert split.startswith("Who <b>passes</b>? · Split on")
    assert "cannot be shown" in broken
    assert ("✓" in asked, "✓ No" in told, "Only for me" in look) == (False, True, False)


@pytest.mark.parametrize(
    ("link", "shown"),
    [
        ("/?draw=1", ["Drawing works only in the dtviz app"]),
        ("/?data=play_tennis&node=root.1&phase=search&step=1&pace=detailed", ["Try Temperature", "Outlook?"]),
        ("/prune?data=study_grade&alpha=0.45", ["2 leaves are left", "Study hours?"]),
        ("/prune?data=play_tennis&algorithm=c4.5&step=2", ["Outlook", "Humidity"]),
        ("/prune?data=iris&algorithm=rpart&step=2", ["petal", "nsplit"]),
        ("/prune?data=iris&pruning=reduced_error&test_share=0.3&step=2", ["petal"]),
        ("/prune?data=xor&method=early", ["Training"]),
        ("/ensembles?data=study_pass&ensemble=adaboost&frame=search1", ["Study Hours"]),
        ("/ensembles?data=sine&ensemble=gradient&rounds=2&frame=tree1", ["x"]),
        ("/compare?data=play_tennis&view=algorithms", ["Outlook"]),
        ("/predict?data=play_tennis", ["Outlook?", "The row"]),
        ("/predict?data=play_tennis&show=rules", ["The tree as 5 rules", "Outlook is Overcast"]),
        ("/prune?data=play_tennis&pruning=chi_squared&step=2", ["Observed counts", "Total"]),
        ("/build?data=play_tennis", ["?", "Your tree", "The greedy tree"]),
        ("/build?data=play_tennis&built=root~0~g~0~1~2", ["Outlook?", "Overcast"]),
        ("/learn?screen=cut", ["A question is a cut", "flipper"]),
        ("/data?data=iris", ["sepal length · 4.3 … 7.9", "setosa: 50 · versicolor: 50"]),
        ("/data?data=iris", ["None missing · The column to predict"]),
        ("/?data=penguins", ["The cuts in the data"]),
        ("/practice?number=1", ["Overcast"]),
        ("/practice?practice=new&exercise=regions&level=2", ["> 0.8 → petal width?", "↑ petal width", "○ C"]),
    ],
)
def test_a_stop_on_any_page_has_a_slide(tmp_path, link, shown):
    (file := tmp_path / "one.toml").write_text(f'format = 1\n[[stop]]\nlink = "{link}"')
    text = pages(exported(file, ".pdf"))[0]
    assert [part for part in [*shown, "cannot be shown"] if part in text] == shown


def test_a_slide_groups_the_digits_of_long_numbers_but_not_of_names(week):
    week.with_name("flats.csv").write_text(
        "area,floor,price\nzip 40011,1,100000\nzip 40011,2,100000\nzip 50022,1,400000"
    )
    week.write_text(
        'format = 1\n[[stop]]\nlink = "/?data=flats&target=price&task=regression&display=data.plot"'
    )
    text = pages(exported(week, ".pdf"))[0].replace("\u202f", " ")
    assert ("mean is 200 000" in text, "R = 60 000 000 000" in text) == (True, True)
    assert ("price: 100 000" in text, "400 000" in text) == (True, True)
    assert set(re.findall(r"\d{5,}", text)) == {"40011", "50022"}


def test_a_slide_that_asks_for_a_feature_has_the_nodes_rows_and_no_gains(week):
    week.write_text('format = 1\n[[stop]]\nlink = "/?data=play_tennis&node=root.2"\nask = "feature"')
    asked, told = pages(exported(week, ".pdf"))
    assert (asked.count("Mild") + asked.count("Cool") + asked.count("Hot"), "gain" in asked) == (5, False)
    assert "gain" in told


def test_a_slide_that_asks_for_a_feature_has_all_of_thirty_rows(week):
    rows = (f"{at % 7},{at % 5},k{at % 4},{'ny'[at % 2]}" for at in range(30))
    week.with_name("class.csv").write_text("\n".join(["a,b,c,y", *rows]))
    week.write_text('format = 1\n[[stop]]\nlink = "/?data=class&target=y"\nask = "feature"')
    assert len(re.findall(r"k\d", pages(exported(week, ".pdf"))[0])) == 30


def test_a_slide_that_asks_for_one_of_many_features_plots_the_rows(week):
    week.write_text('format = 1\n[[stop]]\nlink = "/?data=penguins"\nask = "feature"')
    assert "The cuts in the data" in pages(exported(week, ".pdf"))[0]


def test_a_slide_of_a_tree_to_grow_asks_only_about_its_root(week):
    week.write_text('format = 1\n[[stop]]\nlink = "/practice?practice=new&exercise=tree&data=play_tennis"')
    assert "".join(pages(exported(week, ".pdf"))).count("what does the tree do there?") == 1


@pytest.mark.parametrize(
    ("view", "there", "gone"),
    [
        ("", ["Outlook?", "0.092", "Δ"], ["return"]),
        ("display=no-ranking+no-working", ["Outlook?"], ["0.092", "Δ"]),
        ("display=steps+no-working", ["0.092"], ["Δ", "0.480 ="]),
        ("display=algorithm&panel=data", ["return", "Mild", "0.092"], []),
        ("panel=algorithm&display=no-algorithm", ["0.092"], ["return"]),
    ],
)
def test_a_slide_has_the_panels_that_its_stop_shows(week, view, there, gone):
    week.write_text(f'format = 1\n[[stop]]\nlink = "/?data=play_tennis&phase=split&{view}"')
    [slide] = pages(exported(week, ".pdf"))
    assert [part for part in (*there, *gone) if part in slide] == there


def test_a_tree_on_half_a_slide_names_each_question_that_has_room_beside_it(week):
    week.write_text('format = 1\n[[stop]]\nlink = "/prune?data=breast_cancer&method=early"')
    assert pages(exported(week, ".pdf"))[0].count("mean texture ≤ 16.11") == 2


def test_a_slide_does_not_count_the_rows_that_its_storyboard_leaves_out(week):
    week.write_text('format = 1\n[[stop]]\nlink = "/ensembles?data=moons&trees=2&panel=rows"')
    [slide] = pages(exported(week, ".pdf"))
    assert ("…" in slide, re.search(r"\d+ more", slide)) == (True, None)


def test_a_slide_that_asks_for_a_branch_has_the_counts_to_work_from(week):
    week.write_text('format = 1\n[[stop]]\nlink = "/prune?data=play_tennis"\nask = "branch"')
    assert "●3 ■2 → ●3 | ■2" in pages(exported(week, ".pdf"))[0]


def test_a_slide_of_the_chi_squared_test_shows_the_tree_as_it_was_cut(week):
    week.write_text('format = 1\n[[stop]]\nlink = "/prune?data=marks&pruning=chi_squared"\nuntil = "step=4"')
    first, *_, last = pages(exported(week, ".pdf"))
    assert ("hours?" in first, "1 leaf" in last, "hours?" in last) == (True, True, False)


def test_a_stop_follows_the_commands_notation_and_decimals_unless_it_names_its_own(week):
    link = "/?data=play_tennis&criterion=entropy"
    week.write_text(f'format = 1\n[[stop]]\nlink = "{link}"\n[[stop]]\nlink = "{link}&decimals=2"')
    followed, own = pages(exported(week, ".pdf", "--decimals=5"))
    assert ("is 0.94029," in followed, "is 0.94," in own) == (True, True)


def test_a_stop_on_the_data_page_hands_out_no_other_column_or_file(week):
    (week.parent / "secret.csv").write_text(MARKS.replace("name,", "pupil,"))
    stops = ("/data?data=marks&features=hours", "/learn?data=secret")
    week.write_text("format = 1" + "".join(f'\n[[stop]]\nlink = "{link}"' for link in stops))
    assert [word in exported(week, ".html") for word in (b"5 rows", b"Ana", b"secret")] == [
        True,
        False,
        False,
    ]


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('title = "Who', "title = Who", "Line 7 is not valid TOML"),
        ("format = 1", "", "starts with the line format = 1"),
        ("format = 1", "format = 2", "newer dtviz"),
        ("notes =", "note =", "Stop 1: We do not know “note”"),
        ('answer = ["No"]', 'answer = ["Maybe"]', "Stop 3: The answer “Maybe” is not among its options"),
        ('link = "/?data=marks&target=passed&node=root.0.1"', 'title = "x"', "Stop 2: It needs a link"),
        ('"Only for me"', "[1]", "Stop 1: “notes” must be text"),
        (
            "data=marks&target=passed&alpha",
            "data=../secret&alpha",
            "Stop 3: “../secret” is outside the lecture's folder",
        ),
        (
            "data=marks&target=passed&alpha",
            "data=linked&alpha",
            "Stop 3: “linked” is outside the lecture's folder",
        ),
    ],
)
def test_a_bad_file_is_refused_by_its_line_or_stop_and_the_earlier_export_stays(week, capsys, old, new, said):
    (secret := week.parent.parent / "secret.csv").write_text(MARKS)
    week.with_name("linked.csv").symlink_to(secret)
    week.write_text(WEEK.replace(old, new))
    (out := week.with_suffix(".html")).write_text("earlier")
    assert (main(["export", str(week), "-o", str(out)]), out.read_text()) == (2, "earlier")
    assert said in capsys.readouterr().err


def test_a_command_names_each_stop_whose_frame_end_or_question_is_not_there(week, capsys):
    stops = (
        '"/ensembles?trees=2&frame=tree9"',
        '"/?data=play_tennis&phase=end"\nuntil = "node=root&phase=split"',
        '"/prune?data=play_tennis"\nask = "feature"',
    )
    week.write_text("format = 1" + "".join(f"\n[[stop]]\nlink = {stop}" for stop in stops))
    assert "cannot be shown" in pages(exported(week, ".pdf"))[0]
    said = re.findall(r"Stop \d: (.{21})", capsys.readouterr().err)
    assert said == ["Its frame is not in t", "Its last frame is not", "Its frame has no such"]


def test_a_folder_gives_its_lectures_and_no_other_toml(week):
    week.with_name("pyproject.toml").write_text("[project]")
    assert split_off([str(week.parent), str(week)]) == ({"week5": week}, [str(week.parent)])


def test_a_table_that_has_changed_breaks_only_the_stops_that_no_longer_fit(week):
    week.with_name("marks.csv").write_text(MARKS.replace("passed", "result"))
    week.write_text(f'{WEEK}\n[[stop]]\nlink = "/?data=iris"\n[[stop]]\nlink = "/?data=gone"')
    state, lecture = from_file(week, translator_for("en"))
    first, iris, gone = (
        next(iter(sights_of(state, [lecture.stops[at]]).values())).problem for at in (0, 3, 4)
    )
    assert (first, iris) == ("Its link says target=passed, which does not fit its table.", "")
    assert gone.startswith("The table “gone” is not here.")


@pytest.mark.slow
def test_the_example_is_the_same_lecture_in_both_languages_and_all_of_it_plays():
    english, romanian = (served(EXAMPLE, translator_for(code)).lecture for code in ("en", "ro"))
    assert [(one.link, one.until, one.ask) for one in english.stops] == [
        (one.link, one.until, one.ask) for one in romanian.stops
    ]
    sights = sights_of(open_link("/?lang=ro").state, romanian.stops).values()
    assert {(bool(sight.parcel), sight.problem, sight.warning) for sight in sights} == {(True, "", "")}
    minutes = [re.match(r"Minutes (\d+)–(\d+)", stop.notes).groups() for stop in english.stops]
    assert ["0", *(end for _, end in minutes)] == [*(start for start, _ in minutes), "50"]


@pytest.mark.parametrize("words", ['title = "Mine"', 'text = "Look"', 'title = "Mine"\ntext = "Look"'])
def test_a_question_to_the_room_is_on_its_slide_beside_her_words(week, words):
    week.write_text(f'format = 1\n[[stop]]\nlink = "/?data=play_tennis"\nask = "feature"\n{words}')
    asked = pages(exported(week, ".pdf"))[0]
    assert all(word in asked for word in ("Which feature", *re.findall('"(.+)"', words)))


@pytest.mark.parametrize(
    ("link", "there", "gone"),
    [
        (
            "data=iris&show=node&at=root.1.1",
            "petal length > 2.45 and petal width > 1.75 holds 46 rows",
            "branch",
        ),
        ("data=study_grade&show=scores", "true value", "Hold out"),
        ("data=iris&show=importances", "Part of the total", "Importance"),
        ("show=typed_tree", "This tree has 4 leaves", "Write a branch"),
        ("data=iris&show=scores&test_share=0.3", "Training: 105 rows", "Test: 45 rows"),
    ],
)
def test_the_first_slide_of_a_page_of_text_stands_by_itself(week, link, there, gone):
    week.write_text(f'format = 1\n[[stop]]\nlink = "/predict?{link}"')
    slide = pages(exported(week, ".pdf"))[0]
    assert (there in slide, gone in slide) == (True, False)


def test_the_offline_file_can_set_out_a_typed_tree_and_its_rules(week):
    week.write_text('format = 1\n[[stop]]\nlink = "/predict?show=typed_tree"')
    styles = "".join(re.findall(r"<style.*?</style>", exported(week, ".html").decode(), re.DOTALL))
    assert (".dtviz-small-tree" in styles, ".dtviz-sheet" in styles) == (True, True)


def test_a_question_about_a_page_comes_after_all_of_it(week):
    link = "/predict?data=iris&show=scores&test_share=0.3"
    week.write_text(f'format = 1\n[[stop]]\nlink = "{link}"\nquestion = "How many?"\noptions = ["1", "2"]')
    asks = ["How many?" in page for page in pages(exported(week, ".pdf"))]
    assert asks == [False, True]


def test_a_stop_shows_the_rival_that_was_built_by_hand(week):
    link = "/?data=iris&use_built=1&built=root~0~t~4.75&node=root&phase=search"
    week.write_text(
        "format = 1\n" + "".join(f'[[stop]]\nlink = "{link}&rival={one}"\n' for one in ("chosen", 0))
    )
    # By hand, 4.75 leaves 11 setosa on the left.
    assert [" 11 " in f" {page} ".replace("\n", " ") for page in pages(exported(week, ".pdf"))] == [
        True,
        False,
    ]


def test_a_rivals_working_under_the_winners_headline_has_its_name(week):
    link = "/?data=play_tennis&node=root&phase=split"
    week.write_text("format = 1\n" + "".join(f'[[stop]]\nlink = "{link}&rival={one}"\n' for one in (0, 3)))
    winner, rival = (page.count("Windy") for page in pages(exported(week, ".pdf")))
    assert rival == winner + 1


def test_a_label_is_on_the_slide_of_its_formula(week):
    week.write_text('format = 1\n[[stop]]\nlink = "/compare?view=impurity"')
    text = " ".join(pages(exported(week, ".pdf")))
    assert [pair for pair in ("Entropy H(S)", "Gini G(S)", "error 1 − 50") if pair not in text] == []
