"""How an answer is marked, by the player's own JavaScript."""

import math
from itertools import combinations

import pytest

import dtviz
from dtviz.story.answers import Amount, Cut, Pick, marking
from dtviz.story.questions import NodeQuestions
from dtviz.text import ENGLISH, translator_for
from dtviz.topics.practice.course import course_exercise
from tests.marking import call, verdict, verdicts


def course_verdict(number, question, text):
    return verdict(course_exercise(number, ENGLISH).questions[question].answer, text)


@pytest.mark.parametrize(
    ("number", "question", "texts"),
    [
        (1, 0, ["45.9%", "G = 0.459", "1-(9/14)^2-(5/14)^2", "1 − (9/14)² − (5/14)²", "0,46"]),
        (1, 1, ["12/35 ≈ 0.3429", "12/35", "24 / 70", "0,343", "0.342", ".34", "12/35 (0.343)"]),
        (1, 2, ["37/84", "0.440", "0.4405"]),
        (
            2,
            0,
            ["0.94 bits", "=-0.643*LOG(0.643,2)-0.357*LOG(0.357,2)", "-(9/14)log2(9/14) - 5/14*log₂(5/14)"],
        ),
        (2, 1, ["5/14*H(2,3)+4/14*H(0,4)+5/14*H(3,2)"]),
        (2, 2, ["0.91", "0.911"]),
        (3, 1, ["[4, 6)", "t ∈ [4; 6)", "[4,5; 5,5]"]),
        (3, 1, ["t = 5", "≤ 5", "Study Hours ≤ 5", "<= 4", "4 ≤ t < 6"]),
        (3, 1, ["4-6", "t ∈ [4,6)", "between 4 and 6", "între 4 și 6", "Intre 4 si 6 ore"]),
        (3, 1, ["between 4 h and 6 h", "4 ore - 6 ore", "4,5, 5,5", "t∈(4,6)"]),
        (3, 1, ["[8/2, 12/2)", "[9/2; 11/2)", "(9/2,11/2]", "între 9/2 și 11/2", "t ≥ 9/2 and t < 11/2"]),
    ],
)
def test_a_right_answer_may_be_typed_in_many_ways(number, question, texts):
    assert {text: course_verdict(number, question, text) for text in texts} == dict.fromkeys(texts, "right")


def test_other_answers():
    expected = dict.fromkeys(["0", "0.4", "0.5", "0.9"], "wrong") | dict.fromkeys(["0.32", "5/14"], "mistake")
    expected |= {"0.349": "close", "0.3": "close", " ": "blank", "1/0": "unreadable"}
    assert {text: course_verdict(1, 1, text) for text in expected} == expected
    assert [course_verdict(1, 0, text) for text in ("0", "0.5")] == ["wrong", "close"]
    # The plain mean of impurities that are rounded, against the weighted one.
    typed = ("(0.5+0.444+0.375)/3", "0.439", "0.286*0.5+0.429*0.444+0.286*0.375")
    assert [course_verdict(1, 2, text) for text in typed] == ["close", "close", "right"]


@pytest.mark.parametrize(
    ("answer", "expected"),
    [
        (Amount(0.0035), {"0.00": "wrong", "0.005": "wrong", "0.004": "right", "0.0035": "right"}),
        (Amount(131_000), {"131k": "right", "131 K": "right", "0,131M": "right", "131 km": "wrong"}),
        (Amount(5.44e9), {"5,44 miliarde": "right", "5.44bn": "right", "5.44 million": "wrong"}),
        (
            Cut(((8, 8.5),)),
            {
                "< 8.5": "right",
                "x < 8": "wrong",
                "t ≥ 8": "right",
                "8 ≤ t": "right",
                "8.5 > x": "right",
                "8 ≤ x": "wrong",
                "x < 8,5": "right",
                "x ≥ 8.5": "right",
                "x ≤ 8.5": "wrong",
                "8.5": "wrong",
            },
        ),
        (Cut(((8, 8.5),), strict=True), {"x ≤ 8": "right", "x < 8": "wrong"}),
        (Amount(3 / 7, {"unweighted": 0.4375}), {"0.42": "right", "0.43": "right", "0.44": "mistake"}),
        (
            Cut(((6.5, 7), (8, 9))),
            dict.fromkeys(
                ["6,75 și 8,5", "{6.75; 8.5}", "6.75 or 8.5", "între 8 și 9", "t ∈ [8; 9)"], "right"
            )
            | dict.fromkeys(["4 și 9", "3 sau 8,5"], "wrong"),
        ),
        (Cut(((79_000, 183_000),)), {"între 79.000 și 183.000": "right"}),
        (Amount(97.5), {"97.5K": "right"}),
        (
            Amount(2),
            {"2 din 4": "right", "2 rows out of 4": "right", "3 out of 4": "wrong", "1 of 2": "wrong"},
        ),
        (Amount(1, exact=True), {"1/5": "right", "1 / 5 rows": "right", "2/5": "wrong", "5/5": "right"}),
        (Amount(1.0), {"1/5": "wrong"}),
        (
            Amount(9.5),
            dict.fromkeys(
                ["9 and a half", "9 ore și jumătate", "19 halves", "9 hours and 2 quarters"], "right"
            ),
        ),
        (Amount(1.0), {"1 and a half": "wrong", "1 half": "wrong", "3 thirds": "right"}),
        (
            Cut(((4, 6),)),
            dict.fromkeys(
                ["6 and over", "6 upwards", "6 plus", "from 6", "min 6", "de la 6 în sus", "from 4 down"],
                "right",
            )
            | dict.fromkeys(["4 and under", "max 4", "from 4 to 6", "de la 4 la 6", "5 min"], "right")
            | dict.fromkeys(["4 and above", "from 4", "6 and below", "de la 6 în jos"], "wrong"),
        ),
        (
            Cut(((7, 7.5),)),
            dict.fromkeys(
                ["7:15", "sleep ≤ 7:15", "7h 15m", "7 ore și 15 minute", "7:00-7:30", "29:4"], "right"
            )
            | dict.fromkeys(["7:30", "7h45", "6 hours 59 min"], "wrong"),
        ),
        (
            Cut(((135, 165),)),
            dict.fromkeys(["2 h 30 min", "2 ore și 30 de minute", "2:30", "2H30"], "right")
            | {"2:45": "wrong"},
        ),
        (Amount(7 / 15), {"7:15": "right"}),
        (Amount(7.25), {"7 h 15 min": "right", "7 h 45": "wrong"}),
        (Amount(0.5), {"o jumătate": "right", "half": "right", "a third": "wrong"}),
        (Amount(0.00035), {"0.000": "wrong", "0.00035": "right"}),
        (
            Amount(53271.4),
            {"53270": "right", "53300": "right", "53290": "right", "53310": "wrong", "53000": "close"},
        ),
        (Amount(math.log2(3)), {"1.58": "right", "1.6": "close", "1.5": "wrong"}),
        (Amount(2 / 3), {"0.67": "right", "0.7": "close", "0.8": "wrong", "1": "wrong"}),
        (Amount(0.971), {"0.97": "right", "1": "wrong"}),
        (Amount(17.2), {"17": "close", "20": "wrong"}),
        (Amount(0.44, {"unweighted": 0.4}), {"0.4": "mistake"}),
        (Amount(0.386, {"unweighted": 0.403}), {"0.4": "close", "0.403": "mistake"}),
        (Amount(0.094), {"0.09": "close", "0.1": "close"}),
        (Amount(math.log(3) / 2), {"0.5*log(3)": "right", "0.5*log2(3)": "wrong"}),
        (Cut(((40, 50),)), {"45%": "right", "40% - 50%": "right"}),
        (Amount(0.459), {"45.9%": "right", "0.459%": "wrong"}),
        (Amount(4.351, places=1), {"4.4": "right", "4.35": "right", "4.3": "wrong"}),
        (Amount(185100.5), {"185,101": "right", "185.100": "right", "740,402/4": "right", "185,1": "wrong"}),
        (Amount(5135.25), {"5130": "right", "5140": "right", "5120": "wrong"}),
        (Amount(3515738.75, {"unweighted": 878935}), {"3.51 million": "right", "3520000": "right"}),
        (Amount(1234, exact=True), {"1234": "right", "1230": "wrong"}),
        (
            Amount(0.3429, {"unweighted": 0.3381}),
            {"0.34": "right", "0.341": "right", "0.343": "right", "0.338": "mistake"},
        ),
        (Amount(1 / 95, {"all_leaves": 0.0112}), {"0.011": "right", "0.0105": "right", "0.0112": "mistake"}),
        (Amount(1 / 75, {"no_share": 0.013}), {"0.013": "right", "0.0133": "right"}),
        (Cut(((4, 6),)), {"3.999": "wrong", "4": "right", "5.999": "right", "6": "wrong"}),
        (Cut(((4, 6),), strict=True), {"4": "wrong", "6": "right"}),
    ],
)
def test_the_digits_that_an_answer_needs(answer, expected):
    assert {text: verdict(answer, text) for text in expected} == expected


def test_a_student_is_told_which_number_was_read():
    def told(answer, text, language="en"):
        return call("readAs", marking(answer, translator_for(language)), text)

    assert told(Amount(1), "12/35") == "We read that as 0.342857."
    assert told(Amount(1), "1234.56789") == "We read that as 1234.56789."
    assert told(Amount(1250), "1,250") == "We read that as 1250."
    assert told(Amount(1), "4-6,5", "ro") == "Am citit −2,5."
    assert told(Cut(((4, 6),)), "4-6") == "We read that as 5."
    assert told(Cut(((4, 6),)), "2.5-7.5") == "We read that as 2.5 … 7.5."
    in_percent = {"x ≤ 43%": 43, "< 44%": "< 44", "47%": 47, "43 per cent": 43, "43 de procente": 43}
    for text, read in in_percent.items():
        assert told(Cut(((42, 44),)), text) == f"We read that as {read}."
    assert told(Amount(3), "=LOG(8,2)") == "We read that as 3."
    assert told(Amount(0.75), "1%") == "We read that as 0.01."
    assert told(Cut(((4, 6),)), "x < 6") == "We read that as < 6."
    assert told(Amount(1), "several") == told(Pick(("a", "b"), frozenset([1])), "1") == ""


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize(
    "form", ["{}-{}", "{} to {}", "{} < t < {}", "[{}, {}]", "[{}; {})", "between {} and {}"]
)
def test_a_range_is_right_only_if_all_its_thresholds_are(form, strict):
    ranges = [*combinations(range(2, 12), 2)]
    said = verdicts(Cut(((4, 6), (8, 9)), strict=strict), [form.format(*ends) for ends in ranges])
    right = [ends for ends in ranges if said[form.format(*ends)] == "right"]
    assert right == [(4, 5), (4, 6), (5, 6), (8, 9)]


def test_each_of_several_thresholds_must_be_right():
    said = {
        "4 or 5": "right",
        "4 or 6": "wrong",
        "t=5 sau t=6": "wrong",
        "4 and 6": "right",
        "Test 2 less than or equal to 5": "right",
        "between 6 and 4": "right",
        "[4.5; 5; 8]": "right",
        "5 or 8.5": "right",
    }
    assert verdicts(Cut(((4, 6), (8, 9))), [*said]) == said


def test_a_hedged_answer_is_no_better_than_its_worst_part():
    said = dict.fromkeys(["0 < G < 1", "0,54 sau 0,5", "0.5 or 0.54", "0.1 or 0.3 or 0.5"], "wrong")
    said |= dict.fromkeys(["1/2 or 0.5", "0.5 or 50%", "o jumătate sau 0,5"], "right")
    assert verdicts(Amount(0.5), [*said]) == said


def test_a_number_nearer_than_a_right_rounding_is_right():
    said = {"4130": "right", "4135": "right", "4.135": "right", "4140": "wrong"}
    assert {text: verdict(Amount(4134.49), text) for text in said} == said


def test_an_answer_that_counts_though_its_last_digits_are_off_is_told_so():
    def told(answer, text):
        return call("mark", marking(answer, ENGLISH), text)["text"]

    gini = Amount(45 / 98, by_hand=(0.4608,))
    assert {told(gini, text) for text in ("45/98", "0.46", "0.45", "0.459", "0.4591", "0.461")} == {"Right."}
    gain = Amount(0.2578, by_hand=(0.99 - 0.725,))
    for answer, text in (
        (gini, "0.464"),
        (gain, "0.27"),
        (Amount(0.8043), "0.8008"),
        (Amount(4134.49), "4131"),
    ):
        assert told(answer, text).startswith("Right. That is near enough to count")


def test_a_gain_ratio_without_the_thresholds_cost_is_told_what_it_lacks():
    table = dtviz.read_table(b"x,y\n" + b"".join(b"%d.5,%c\n" % (at, b"aaaaaaaabb"[at]) for at in range(10)))
    tree = dtviz.grow(table, "y", algorithm="c4.5")._tree
    # The gain and the split information are both H(8, 2) = 0.722, and seven cuts cost log₂ 7 / 10 = 0.281.
    bands = marking(NodeQuestions(tree, ENGLISH).ratio(tree.nodes[0].split).answer, ENGLISH)
    told = {text: call("mark", bands, text)["text"] for text in ("0.611", "1", "0.722")}
    assert told["0.611"] == "Right."
    assert ("cost off the gain first" in told["1"], "gain alone" in told["0.722"]) == (True, True)


def test_a_threshold_in_words_is_marked_as_its_sign_is():
    right = ["under 12", "Age less than 12", "11 or under", "at most 11", "over 11", "12 years or more"]
    right += ["sub 12 ani", "cel puțin 12", "mai mic sau egal cu 11", "de la 11 până la 12", "11 up to 12"]
    right += ["more than 11 and less than 12"]
    wrong = ["under 11", "less than 11", "12 or under", "at least 11", "peste 12", "mai mică decât 11"]
    said = {text: verdict(Cut(((11, 12),)), text) for text in right + wrong}
    assert said == dict.fromkeys(right, "right") | dict.fromkeys(wrong, "wrong")
