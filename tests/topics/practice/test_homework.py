"""Variants, and the Moodle bank as Moodle's documentation says that it is read."""

import html
import math
import re
from itertools import combinations, pairwise
from xml.etree import ElementTree

import pandas as pd
import pytest

from dtviz.cli import main
from dtviz.text import ENGLISH
from dtviz.topics.practice.variants import homework
from tests import oracle
from tests.frames import parts_by
from tests.marking import verdict
from tests.pages import read_html

BLANK = re.compile(r"\{1:(NUMERICAL|MULTICHOICE):(.*?)\}")
# A # after a backslash ends nothing.
OPTION = re.compile(r"(=|%0%)?((?:\\#|[^#])*)(?:#(.*))?")
NAMES = ["=a~b#c}", "%50%{1:SA:=x}", "<b>$$ș&amp;\\"]


def bank(folder, *arguments):
    """Each question's category, table, blanks and solution."""
    assert not main(["worksheet", *arguments, "-o", str(folder / "bank.xml")])
    content = (folder / "bank.xml").read_bytes()
    assert content.startswith(b'<?xml version="1.0" encoding="UTF-8"?>\n<quiz>')
    for question in ElementTree.fromstring(content):
        if question.get("type") == "category":
            assert question.findtext("category/text").startswith("dtviz/")
            continue
        text = question.findtext("questiontext/text")
        assert question.get("type") == "cloze"
        assert not set("{}") & set(BLANK.sub("", text))
        assert "<table" in question.findtext("generalfeedback/text")
        header, *rows = read_html(text).tables[0]
        yield pd.DataFrame(rows, columns=header).drop(columns="#"), BLANK.findall(text)


def shown(text):
    """Moodle decodes an option as it imports it, and a browser then reads it as HTML."""
    return html.unescape(re.sub("<[^>]*>?", "", html.unescape(text).replace("\\#", "#")))


def graded(blank, answer):
    """Whether the first option that matches is right, and its feedback."""
    kind, options = blank
    for option in options.split("~"):
        sign, text, feedback = OPTION.fullmatch(option).groups("")
        if kind == "NUMERICAL":
            middle, tolerance = map(float, text.split(":"))
        if abs(float(answer) - middle) <= tolerance if kind == "NUMERICAL" else shown(text) == answer:
            return sign == "=", shown(feedback)
    assert kind == "NUMERICAL"
    return False, ""


def test_a_banks_numbers_have_tolerances_and_name_the_usual_mistakes(tmp_path):
    questions = list(bank(tmp_path, "--kinds=gain", "--variants=12", "--level=2", "--criterion=entropy"))
    assert len(questions) == 12
    for frame, (after, gain) in questions:
        parts = parts_by(frame, frame.columns[0])
        left, gained = oracle.weighted(parts, "entropy"), oracle.gain(parts, "entropy")
        assert graded(after, round(left, 4)) == graded(gain, round(gained, 4)) == (True, "Right.")
        for blank, value in ((after, float(left)), (gain, float(gained))):
            assert graded(blank, f"{value:.3f}")[0]
            assert graded(blank, f"{value:.3g}")[0]
            # The first option is the answer itself, give or take one in its third digit, or in a later one.
            middle, tolerance = map(float, re.match("=(.*?):(.*?)#", blank[1]).groups())
            assert middle == pytest.approx(value, abs=1e-12)
            assert 0 < tolerance < 0.101 * 10 ** (math.floor(math.log10(value)) - 1)
            # It counts up to half of the digit before that.
            tolerance *= 5
            assert [graded(blank, value + share * tolerance)[0] for share in (-0.99, 0.99)] == [True, True]
            # Working with three decimals can be off by two in the last, and a rounding is right too.
            tolerance = max(tolerance, 0.002 * (value >= 0.1), abs(float(f"{value:.2g}") - value))
            assert not any(graded(blank, value + share * tolerance)[0] for share in (-1.01, 1.01))
        assert "ln" in graded(gain, gained * 0.693147)[1]


def test_a_bank_takes_every_threshold_that_divides_the_rows_best(tmp_path):
    for frame, (cut, _) in bank(
        tmp_path, "--kinds=threshold", "--variants=8", "--level=3", "--criterion=gini"
    ):
        values = frame.iloc[:, 0].astype(float)
        tried = [t / 2 for t in range(2 * int(values.min()), 2 * int(values.max()))]
        gains = [oracle.gain(parts_by(frame, values <= t), "gini") for t in tried]
        assert [graded(cut, t)[0] for t in tried] == [gain == max(gains) for gain in gains]


def test_the_correct_answer_that_moodle_shows_is_the_threshold_itself(tmp_path):
    for frame, (cut, _) in bank(tmp_path, "--kinds=threshold", "--variants=8"):
        values = sorted({*frame.iloc[:, 0].astype(float)})
        assert float(re.match("=(.*?):", cut[1])[1]) in [(a + b) / 2 for a, b in pairwise(values)]


@pytest.mark.parametrize("scale", [1e-6, 1, 1517, 1e7])
def test_an_answer_that_is_rounded_as_the_bank_allows_is_right(tmp_path, scale):
    prices = [(n * 37 % 101 + 40.37) * scale for n in range(40)]
    pd.DataFrame({"area": range(1013, 41000, 1013), "price": prices}).to_csv(tmp_path / "t.csv", index=False)
    questions = list(bank(tmp_path, str(tmp_path / "t.csv"), "--kinds=regression,threshold", "--variants=12"))
    texts = [one.findtext("questiontext/text") for one in ElementTree.parse(tmp_path / "bank.xml").getroot()]
    asked = re.findall(r"<span>([^<]*)</span> \{1:(NUMERICAL):(.*?)\}", "".join(filter(None, texts)))
    assert len(asked) >= 2 * len(questions) == 48
    for prompt, *blank in asked:
        value = float(re.match("=(.*?):", blank[1])[1])
        assert ("Do not round" in prompt) == ("threshold" in prompt)
        for digits in [15] if "Do not round" in prompt else range(3, 12):
            assert graded(blank, f"{value:.{digits}g}")[0], (prompt, value, digits)


def test_a_bank_names_both_decimal_marks_and_writes_its_formulas_as_tex(tmp_path):
    list(bank(tmp_path, "--kinds=gain", "--variants=1", "--lang=ro"))
    _, question = ElementTree.parse(tmp_path / "bank.xml").getroot()
    assert "0,25 în română, dar 0.25 în engleză" in question.findtext("questiontext/text")
    worked = question.findtext("generalfeedback/text")
    assert "<math" not in worked
    assert any(r"\frac{" in formula for formula in re.findall(r"\\\((.*?)\\\)", worked))


def test_a_bank_keeps_awkward_names_as_text_and_takes_every_tied_feature(tmp_path):
    first = [NAMES[at] for at in (0, 0, 0, 1, 1, 1, 2, 2)]
    table = pd.DataFrame({NAMES[0]: first, NAMES[1]: list("uuuvvvww"), NAMES[2]: list("stststst")})
    table["{y}"] = ["~p}" if label == "p" else "#q" for label in "pppqqpqq"]
    table.to_csv(tmp_path / "own.csv", index=False)
    arguments = [str(tmp_path / "own.csv"), "--target={y}", "--kinds=feature", "--variants=3"]
    questions = list(bank(tmp_path, *arguments))
    assert questions[0][0].equals(table)
    assert [graded(questions[0][1][0], name)[0] for name in NAMES] == [True, True, False]
    for frame, (pick, gain) in questions:
        gains = {name: oracle.gain(parts_by(frame, name), "gini") for name in NAMES}
        assert all(graded(pick, name)[0] == (gains[name] == max(gains.values())) for name in NAMES)
        assert graded(gain, round(max(gains.values()), 4))[0]


@pytest.mark.parametrize("seed", range(10))
def test_no_easy_variant_takes_anothers_answer(seed):
    made = homework(["impurity"], 1, 4, seed, ENGLISH, None, "").exercises["impurity"]
    for earlier, later in combinations(made, 2):
        value = oracle.impurity(earlier.frame.iloc[:, -1].tolist(), "gini")
        assert verdict(later.questions[0].answer, str(float(value))) != "right"


def test_sixty_variants_have_as_many_answers_and_begin_as_fewer_do():
    made = homework(["gain"], 2, 60, 1, ENGLISH, None, "").exercises["gain"]
    answers = set()
    for exercise in made:
        parts, name = (
            parts_by(exercise.frame, exercise.frame.columns[0]),
            exercise.tree.options.criterion.name,
        )
        answers.add((round(oracle.weighted(parts, name), 9), round(oracle.gain(parts, name), 9)))
    assert len(answers) == 60
    fewer = homework(["stop", "gain"], 2, 3, 1, ENGLISH, None, "").exercises["gain"]
    assert all(one.frame.equals(other.frame) for one, other in zip(fewer, made, strict=False))


def test_a_table_is_printed_once_and_a_teacher_is_told_when_answers_repeat(tmp_path, capsys):
    main(["worksheet", "play_tennis", "--kinds=impurity,gain", "-o", str(tmp_path / "a.html")])
    sheet = (tmp_path / "a.html").read_text("utf-8")
    assert (sheet.count(">Temperature</th>"), sheet.count("Use the table of exercise 1.")) == (1, 1)
    assert "share their answers" not in capsys.readouterr().err
    main(["worksheet", "--kinds=predict", "--variants=9", "-o", str(tmp_path / "a.xml")])
    assert "share their answers" in capsys.readouterr().err


@pytest.mark.parametrize("algorithm", ["c4.5", "rpart"])
def test_an_algorithm_with_its_own_pruning_gets_a_made_up_weakest_link(algorithm, tmp_path, capsys):
    output = str(tmp_path / "a.html")
    assert not main(["worksheet", "iris", f"--algorithm={algorithm}", "--kinds=alpha", "-o", output])
    assert "made-up" in capsys.readouterr().err
