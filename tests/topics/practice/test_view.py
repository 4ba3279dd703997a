"""Exercises as a student meets them: solved from the table on the page, by hand or by the exact oracle."""

import re
from fractions import Fraction

import pandas as pd
import pytest

from dtviz.text import ENGLISH, translator_for
from dtviz.topics.practice.catalogue import KINDS
from tests import oracle
from tests.frames import about, frame_of, numbers_in, parts_by
from tests.pages import band_of, open_link, read_html


def given(page):
    header, *rows = page.tables[0]
    return pd.DataFrame(rows, columns=header).drop(columns="#")


def criterion_of(page):
    return "entropy" if "entropy" in page.text else "gini"


def marks(page, *answers):
    """Whether each answer is marked right."""
    return [
        band_of(question, answer if question["options"] else float(Fraction(answer)))["verdict"] == "right"
        for question, answer in zip(page.card["questions"], answers, strict=True)
    ]


def worked(page):
    return read_html(page.card["solution"])


@pytest.mark.parametrize(
    ("number", "right", "wrong"),
    [
        (1, ["45/98", "12/35", "37/84", "Outlook"], ["53/98", "57/490", "12/35", "Humidity"]),
        (2, ["0.940", "0.694", "0.911", "Outlook"], ["0.459", "0.247", "0.029", "Temperature"]),
        (3, ["12/25", "4"], ["13/25", "6"]),
        (4, ["7.4", "17.2", "5.9"], ["6", "3.44", "2.9"]),
    ],
)
def test_the_courses_answers_are_marked_right_and_its_slips_wrong(number, right, wrong):
    assert marks(open_link("/practice", number=number), *right) == [True] * len(right)
    assert marks(open_link("/practice", number=number), *wrong) == [False] * len(wrong)


def test_the_worked_solution_lists_what_each_threshold_leaves_and_gains():
    ranking = worked(open_link("/practice?number=4")).tables[0]
    shown = [[numbers_in(cell)[-1] for cell in row] for row in ranking[1:]]
    gains = {1.5: 7.2, 2.5: 361 / 30, 4.5: 14.7, 6.5: 8.45}
    assert shown == [about(threshold, 17.2 - gain, gain) for threshold, gain in gains.items()]


def test_the_worked_solution_counts_the_classes_of_each_branch():
    page, frame = open_link("/practice?number=1"), frame_of("play_tennis")
    assert given(page).to_numpy().tolist() == frame.to_numpy().tolist()
    for table, name in zip(worked(page).tables[:2], ("Outlook", "Temperature"), strict=True):
        counts = pd.crosstab(frame[name], frame["Play Tennis"])
        assert table[1:] == [[at, str(no + yes), str(no), str(yes)] for at, no, yes in counts.itertuples()]


@pytest.mark.parametrize("level", [1, 2, 3])
class TestNewExercises:
    def opened(self, kind, level):
        page = open_link("/practice?practice=new&source=made_up", exercise=kind, level=level, variant=5)
        return page, given(page), criterion_of(page)

    def test_the_impurity_of_the_rows_shown_is_right(self, level):
        page, frame, criterion = self.opened("impurity", level)
        assert marks(page, f"{float(oracle.impurity(frame.iloc[:, -1].tolist(), criterion)):.4f}") == [True]

    def test_the_weighted_impurity_and_the_gain_of_the_rows_shown_are_right(self, level):
        page, frame, criterion = self.opened("gain", level)
        parts = parts_by(frame, frame.columns[0])
        answers = (f"{float(measure(parts, criterion)):.4f}" for measure in (oracle.weighted, oracle.gain))
        assert marks(page, *answers) == [True, True]

    def test_the_feature_that_gains_most_is_right(self, level):
        page, frame, criterion = self.opened("feature", level)
        best = max(frame.columns[:-1], key=lambda name: oracle.gain(parts_by(frame, name), criterion))
        assert marks(page, best, oracle.gain(parts_by(frame, best), criterion)) == [True, True]

    def test_the_threshold_that_gains_most_is_right(self, level):
        page, frame, criterion = self.opened("threshold", level)
        values = frame.iloc[:, 0].astype(float)
        best = max(
            sorted(set(values))[:-1], key=lambda t: oracle.gain(parts_by(frame, values <= t), criterion)
        )
        assert marks(page, best, oracle.gain(parts_by(frame, values <= best), criterion)) == [True, True]


def test_an_exercise_on_ones_own_table_uses_its_rows():
    shown = given(open_link("/practice?practice=new&exercise=gain&source=table&data=play_tennis"))
    rows = frame_of("play_tennis")[shown.columns]
    assert (shown.value_counts() <= rows.value_counts()[shown.value_counts().index]).all()


@pytest.mark.parametrize(
    ("number", "answers"),
    [
        (1, [[45, 98, 45 / 98], [12, 35, 12 / 35], [37, 84, 37 / 84], []]),
        (2, [[0.940286], [0.693536], [0.911063], []]),
        (3, [[12 / 25], [5, 4, 6]]),
        (4, [[7.4], [17.2], [4.5, 3, 6]]),
    ],
)
def test_the_worked_solution_starts_with_the_courses_answers(number, answers):
    shown = [question["key"] for question in open_link("/practice", number=number).card["questions"]]
    assert list(map(numbers_in, shown)) == [about(*answer) for answer in answers]


def test_an_exercise_has_the_links_whole_table_and_its_criterion():
    frame = pd.DataFrame({f"f{at}": ["ab"[n * (at + 2) // 3 % 2] for n in range(12)] for at in range(10)})
    frame["y"] = list("pqqppqpqqqpq")
    link = "/practice?practice=new&exercise=impurity&data=upload&criterion=entropy"
    page = open_link(link, table=frame.to_csv(index=False).encode())
    assert given(page).equals(frame)
    assert marks(page, oracle.impurity(frame["y"].tolist(), "entropy")) == [True]


def test_a_link_that_holds_the_solution_back_does_not_send_it():
    card = open_link("/practice?solution=never").card
    assert (card["solution"], card["link"], {q["key"] for q in card["questions"]}) == ("", None, {""})


@pytest.mark.parametrize("kind", ["impurity", "feature", "gain"])
def test_another_exercise_on_a_small_table_is_not_the_same_one(kind):
    page, seen = open_link(f"/practice?practice=new&source=table&data=play_tennis&exercise={kind}"), set()
    for _ in range(5):
        seen.add(page.text)
        page = page.press("Another one")
    assert len({re.sub(r"number\s\d+", "", text) for text in seen}) == 5


def test_an_exercise_that_was_made_up_for_an_unsuited_table_is_shared_without_the_table():
    page = open_link("/practice?practice=new&source=table&exercise=regression", table=b"x,y\n1,a\n2,b\n3,b\n")
    link = page.shared()
    assert ("table=" in link, open_link(link).card) == (False, page.card)
    assert "Download" not in [widget.label for widget in page.widgets]


@pytest.mark.parametrize(("rules", "other"), [("gini", "entropy"), ("entropy", "gini"), ("id3", "gini")])
def test_made_up_exercises_and_sheets_have_the_chosen_criterion(rules, other):
    page = open_link("/practice?practice=new&source=made_up&level=2").enter("Criterion", rules)
    for _ in range(6):
        assert other not in page.text.lower().partition("another one")[2]
        page = page.press("Another one")
    sheets = page.enter("What to practise", "sheets")
    assert f"impurity ({other})" not in sheets.download("Download the sheets").decode().lower()


def test_a_validation_row_that_no_branch_names_is_told_where_to_go():
    rows = "x,c,y,part\n1,a,n,train\n2,a,n,train\n3,b,n,train\n6,a,p,train\n7,a,p,train\n8,b,n,train\n9,a,p,train\n"
    rows += ",a,p,test\n7,z,p,test\n2,a,n,test\n"
    link = "/practice?practice=new&exercise=validation&held_from=column&held_column=part&held_value=test&target=y"
    shown = open_link(link, table=rows.encode()).text
    assert (
        "Row 1: x is missing. Every training row here had a value for x. So the row follows the branch"
        in shown
    )
    assert "Row 2: No training row here had “z” for c" in shown
    assert "Row 3:" not in shown


def test_under_c45_a_thresholds_gain_is_asked_for_before_its_cost():
    table = b"x,y\n" + b"".join(b"%.1f,%c\n" % (at * 1.5, b"aaaaaabbbb"[at]) for at in range(10))
    asked = open_link("/practice?practice=new&exercise=threshold&algorithm=c4.5", table=table).card[
        "questions"
    ][1]
    assert "before the threshold’s cost" in asked["prompt"]
    # Seven cuts leave two rows on each side: 0.971 − log₂ 7 / 10.
    assert "cost is taken off" in str(band_of(asked, 0.690))


def test_another_exercise_leaves_the_sheets_seed_alone():
    page = open_link("/practice?practice=sheets&source=made_up&kinds=impurity&variant=12")
    later = page.enter("What to practise", "new").press("Another one").enter("What to practise", "sheets")
    assert later.download("Download the sheets") == page.download("Download the sheets")
    assert later.enter("What to practise", "new").address["variant"] == "2"


@pytest.mark.parametrize(
    "other", ["alpha=0.2", "pruning=chi_squared", "max_depth=1", "built=root~3~g~0~1&use_built=1"]
)
def test_an_exercise_keeps_its_answers_while_the_tree_changes(other):
    link = "/practice?practice=new&data=play_tennis&exercise=gain"
    assert open_link(f"{link}&{other}").card == open_link(link).card


def test_a_gain_to_the_two_decimals_that_were_asked_for_is_right():
    # Gini falls from 1/2 to 0.495, and the working prints that gain as 0.01.
    table = b"c,y,count\na,p,11\na,q,9\nb,p,9\nb,q,11\n"
    link = "/practice?practice=new&exercise=gain&target=y"
    asked = [open_link(link + more, table=table).card["questions"][1] for more in ("", "&decimals=2")]
    assert [(band_of(one, 0.01) or {}).get("verdict") == "right" for one in asked] == [False, True]


def test_a_small_fall_in_r_is_right_as_the_working_prints_it():
    # The branches' means are 21 and 21.75, so ΔR = 2 × 0.75² = 1.125.
    table = b"a,y\np,11\np,30\np,31\np,12\nq,14\nq,28\nq,27\nq,18\n"
    card = open_link(
        "/practice?practice=new&exercise=regression&task=regression", table=table, target="y"
    ).card
    assert read_html(card["solution"]).lines[-1].endswith("≈ 1.1")
    assert band_of(card["questions"][2], 1.1)["verdict"] == "right"


def test_a_key_fits_its_sheets_after_a_visit_to_prune_and_its_code_tells_when_it_does_not():
    def code(file="Download the key", **more):
        page = open_link(
            "/practice?data=iris&practice=sheets&kinds=threshold,predict&variants=1&max_depth=2", **more
        )
        return re.search(r"cod\w* (\w{4}) ·", page.download(file).decode())[1]

    printed = code("Download the sheets")
    assert code(test_share=0.25, alpha=0.3) == code("Descarcă rezolvările", lang="ro") == printed
    assert code(criterion="entropy") != printed


@pytest.mark.parametrize(
    ("table", "kinds", "told"),
    [
        ("play_tennis", "feature,predict", True),
        ("play_tennis", "feature,gain", False),
        ("iris", "feature,stop", False),
        ("study_pass", "gain,threshold", True),
        ("iris", "gain,threshold", False),
    ],
)
def test_a_sheet_that_prints_the_tree_which_it_asks_for_says_so(table, kinds, told):
    page = open_link("/practice?practice=sheets&variants=1", data=table, kinds=kinds)
    assert ("gives away" in page.text) == told


def test_variants_stop_for_different_reasons():
    page = open_link("/practice?practice=sheets&source=made_up&kinds=stop&level=2&variant=7&variants=3")
    assert "share their answers" not in page.text


def test_a_link_that_holds_the_solution_back_offers_no_worksheets():
    tabs = [
        open_link(f"/practice?{link}").widget("What to practise").options for link in ("", "solution=never")
    ]
    assert tabs[1] == tabs[0][:2]


def test_share_can_hold_a_solution_back_and_cannot_give_it_out_again():
    label = "The link shows the worked solution"
    sender = open_link("/practice?number=2").dialog("share").enter(label, "never")
    receiver = open_link(sender.codes[-1])
    assert (sender.address.get("solution"), receiver.address["solution"]) == (None, "never")
    assert label not in [one.label for one in receiver.dialog("share").widgets]


def test_answers_stay_with_an_exercise_that_a_setting_leaves_as_it_is():
    rows = "".join(f"{1990 + n * 7 % 31},{n % 3 + 1},{900 + n * n * 13 % 700}\n" for n in range(60))
    link = "/practice?practice=new&exercise=regression&target=Rent&task=regression"
    first, *same = (
        open_link(link + more, table=f"Year,Rooms,Rent\n{rows}".encode()).card
        for more in ("", "&algorithm=cart", '&reading={"kinds":{"Rooms":"number"}}')
    )
    assert [(one["given"], one["id"]) for one in same] == [(first["given"], first["id"])] * 2
    other = open_link(link, table=f"Year,Rooms,Rent\n{rows}".replace(",1", ",2").encode()).card
    assert other["id"] != first["id"]


def test_the_key_of_a_whole_tree_has_the_thresholds_that_tie():
    table = b"x,y\n1,a\n2,a\n3,b\n4,b\n5,a\n6,a\n"
    card = open_link("/practice?practice=new&exercise=tree", table=table).card
    assert "2 ≤ t < 3 or 4 ≤ t < 5" in read_html(card["solution"]).text


def test_a_tied_feature_is_right_and_says_which_one_the_next_questions_follow():
    table = (
        b"a,b,c,y\n"
        + b"p,p,u,yes\np,p,v,yes\np,p,u,yes\nq,q,u,yes\nq,q,v,no\nq,q,v,no\nq,q,u,yes\np,p,v,yes\n"
    )
    root = open_link("/practice?practice=new&exercise=tree", table=table).card["questions"][0]
    first, second = (band_of(root, f"Split on {name}") for name in "ab")
    assert (first["text"], second["verdict"]) == ("Right.", "right")
    assert "ties with an earlier column" in second["text"]


def test_an_exercises_link_does_not_tell_what_the_homework_has():
    page = open_link("/practice?practice=new&kinds=gain,stop&variants=3")
    assert page.address["kinds"] == "gain,stop"
    assert not re.search("kinds|variants", page.shared())


@pytest.mark.parametrize("count", [1, 40])
def test_c45_states_how_a_threshold_is_chosen_and_the_rows_that_its_sides_need(count):
    rows = "".join(f"{at % 4 + 0.5},{'uv'[at % 3 == 0]},{'ab'[at > 3]},{count + at % 3}\n" for at in range(8))
    link = "/practice?practice=new&exercise=threshold&algorithm=c4.5&target=y&weights=Freq"
    intro = open_link(link, table=f"x,z,y,Freq\n{rows}".encode()).card["intro"]
    assert ("chosen by plain gain" in intro, "10 × classes" in intro) == (True, count > 1)


def test_a_built_tree_is_shared_only_with_an_exercise_that_shows_it():
    link = "/practice?practice=new&exercise=predict&data=play_tennis&use_built=1&built=root~0~g~0~1~2"
    for page, shown in ((open_link(link), False), (open_link(link, finished=1), True)):
        assert ("built" in page.shared()) == shown == ("not on the tree that you built" not in page.text)
        assert open_link(page.shared()).card["given"] == page.card["given"]


def test_the_bar_does_not_give_away_how_many_leaves_an_exercises_tree_has():
    link = "?data=play_tennis&algorithm=id3&practice=new&source=table&exercise=tree"
    assert "5 leaves" in open_link(f"/{link}").text
    assert "ID3 · grown on 14 rows" in (page := open_link(f"/practice{link}")).text
    assert "5 leaves" not in page.text


def test_a_table_with_one_category_has_a_best_feature_to_find():
    lines = "".join(f"{n * 7 % 23},{'pq'[n % 2]},{'yes' if n * 7 % 23 > 9 else 'no'}\n" for n in range(90))
    page = open_link("/practice?practice=new&exercise=feature&target=y", table=f"x,c,y\n{lines}".encode())
    assert (page.notices, page.card["questions"][0]["options"]) == ([], ["x", "c"])


@pytest.mark.parametrize("data", ["play_tennis", "study_pass"])
@pytest.mark.parametrize("source", ["table", "made_up"])
def test_an_exercise_is_the_same_one_in_both_languages(data, source):
    for kind in KINDS:
        link = f"/practice?practice=new&source={source}&data={data}&exercise={kind}&variant={len(data)}"
        english, romanian = (open_link(link, lang=lang).card for lang in ("en", "ro"))
        assert (english["id"], english["digest"]) == (romanian["id"], romanian["digest"])


def test_a_made_up_tables_words_sort_alike_in_both_languages():
    lists = [key for key, text in ENGLISH.catalogue.items() if key.startswith("story.") and "|" in text]
    assert lists
    for key in lists:
        english, romanian = (translator_for(lang)(key).split("|")[1:] for lang in ("en", "ro"))
        assert [*map(sorted(english).index, english)] == [*map(sorted(romanian).index, romanian)], key
