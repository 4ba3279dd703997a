"""How a typed answer is read and marked. The player's own JavaScript does both."""

import math
from itertools import combinations

import pytest

import dtviz
from dtviz.story.answers import Amount, Cut, Pick, marking
from dtviz.story.questions import NodeQuestions
from dtviz.text import ENGLISH, translator_for
from dtviz.topics.practice.course import course_exercise
from tests.marking import call, verdict, verdicts

NUMBERS = {
    "−1,5": -1.5,
    "3.5e-3": 0.0035,
    "45.9%": 0.459,
    "3 : 4": 0.75,
    "15.64 cm2": 15.64,
    "1 − (1 − 0.25)": 0.25,
    "2 + 3 × 4 ÷ 8": 3.5,
    "-2^2": -4,
    "2**3**2": 512,
    "2^-1": 0.5,
    "[1 + 2]·3": 9,
    "√2/2": math.sqrt(2) / 2,
    "ln 9/ln 3": 2,
    "2 LOG_2(8)": 6,
    "log2(8)/2": 1.5,
    "log2 9/14": math.log2(9 / 14),
    "-9/14 log₂ 9/14 - 5/14 log₂ 5/14": 0.9402859587,
    "2 x 9/14 x 5/14": 45 / 98,
    "2x(1/4)": 0.5,
    "x ≤ 3": 3,
    "4 ≤ x1 < 6": 5,
    "4-6": -2,
    "⅔": 2 / 3,
    "1 − ¾²": 7 / 16,
    "1½": 1.5,
    "0,(6)": 2 / 3,
    "1 - 0.(3)": 2 / 3,
    "G = 0,1(6)": 1 / 6,
    "0.5(1) + 0.5(0)": 0.5,
    "12/35 (0.343)": 12 / 35,
    "G = 12/35 (34,3%)": 12 / 35,
    "45/98 (≈0.459)": 45 / 98,
    "0.34 (12/35)": 0.34,
    "5/14 (0.48)": 5 / 14 * 0.48,
    "(1/2)(1/2)": 0.25,
    "0.5 (0.5)": 0.25,
    "1 - (0.5)": 0.5,
    "185.100,5": 185100.5,
    "185,100.5 lei": 185100.5,
    "185 100,50": 185100.5,
    "R = 7\u202f167\u202f690\u202f200": 7167690200,
    "7.167.690.200 - 6,314,911,400": 852778800,
    "$1,250,000": 1250000,
    "1,250": 1.25,
    "1 120 294.8 €²": 1120294.8,
    "12.5 cm^2": 12.5,
    "log2 128": 7,
    **dict.fromkeys(
        [
            "H(1/2, 1/4, 1/4)",
            "H(2,1,1)",
            "info([2,1, 1])",
            "H(0,2,1,1)",
            "H(0,5,0,25,0,25)",
            "H(2,5; 1,25; 1,25)",
        ],
        1.5,
    ),
    "H(1,1,1,1)-3/6*H(0,2,2)": 1.5,
    "zero": 0,
    "1.459 (3dp)": 1.459,
    "0,46 (la 2 zecimale)": 0.46,
    "48 la sută": 0.48,
    "H(S) = 0.5": 0.5,
    "1 - 1/2H(1/2)": 0.5,
    **dict.fromkeys(
        [
            "H(1/4)",
            "H(0,25)",
            "H([3+, 1-])",
            "H(1/4,3/4)",
            "H(0,25; 0,75)",
            "H[3,1]",
            "H(3 yes, 1 no)",
            "info([3,1])",
            "entropy(3/4, 1/4)",
            "1*H(1/4)",
            "H[3+, 1−]",
            "H(S) = H[1+,3-]",
            "H(1) + 2/2*H(3/4)",
        ],
        2 - 0.75 * math.log2(3),
    ),
    "7,17·10⁹": 7.17e9,
    "5 × 10⁻²": 0.05,
    **dict.fromkeys(["log(3)/log(2)", "log3/log2", "log 3 / log 2", "ln3:ln2", "lg(3)/lg(2)"], math.log2(3)),
    **dict.fromkeys(["log(3)", "Log 2 (3)", "log(3; 2)", "log10(3)/log10(2)", "log_{2}(3)"], math.log2(3)),
    "-(9/14*log(9/14)+5/14*log(5/14))/log(2)": 0.9402859587,
    "-9/14 x log(9/14,2) - 5/14 log 5/14": 0.9402859587,
    "lg 100 + log₁₀ 10": 3,
    "0.5 ln(0.5)": math.log(0.5) / 2,
    "0,1e^-0,4 / exp(2)": 0.1 * math.exp(-2.4),
    "7 2/5": 7.4,
    **dict.fromkeys(["2 out of 5", "2 din 5", "2 rows of the 5", "2 din cele 5 rânduri"], 0.4),
    **dict.fromkeys(["2,5 milioane", "2.5 million", "2,5 mil. lei", "2500 de mii"], 2_500_000),
    **dict.fromkeys(["Gini: 0.46", "G(S): 0,46", "Gini(S) is about 0.46.", "aprox. 0,46", "0, 46"], 0.46),
    **dict.fromkeys(["0.46 (rounded)", "45/98 sau 0,46", "45/98 → 0.46", "0.46 =", "23⁄50"], 0.46),
    **dict.fromkeys(["Hours ≤ 4.5 (ΔR = 14.7)", "4.5 ≥ Hours", "4,5 (între 3 și 6)"], 4.5),
}
UNREADABLE = [
    *("several", "1/0", "ln 0", "√-1", "1 2", "1.2.3", "(1", "1)", "1 +", "=", "٣", "between 4 and 6"),
    *("__import__('os')", "1e999999", "9^9^9^9", "(" * 100 + "1" + ")" * 100, "-" * 99 + "1", "1" * 301),
]


def course_verdict(number, question, text):
    return verdict(course_exercise(number, ENGLISH).questions[question].answer, text)


def test_the_number_that_is_meant_is_read():
    assert {text: call("parseNumber", text) for text in NUMBERS} == pytest.approx(NUMBERS, rel=1e-9)
    assert {text: call("parseNumber", text) for text in UNREADABLE} == dict.fromkeys(UNREADABLE)


@pytest.mark.parametrize(
    "unit", ["kg/ha", "(kg/ha)", "(kg/ha)²", "kg²/ha²", "L/100 km", "µg/m³", "m3", "kg·ha⁻¹", "€/m2", "m/s^2"]
)
def test_a_unit_of_several_parts_is_no_arithmetic(unit):
    texts = [f"12,5 {unit}", f"12.5{unit}", f"(20+5)/2 {unit}", f"Azot ({unit}) ≤ 12.5 {unit}"]
    ranges = [f"10-15 {unit}", f"10 {unit} ≤ t < 15 {unit}", f"[10, 15) {unit}"]
    assert [call("parseNumber", text, text in ranges) for text in texts + ranges] == [12.5] * 7


def test_a_small_count_may_be_a_word():
    counts = {"None": 0, "niciunul": 0, "două": 2, "Sase": 6, "ten": 10, "two lots": None, "many": None}
    counts |= {
        "five leaves": 5,
        "Only one.": 1,
        "o singură greșeală": 1,
        "no mistakes": 0,
        "no": None,
        "o": None,
    }
    assert {text: call("parseNumber", text) for text in counts} == counts


def test_arithmetic_that_looks_like_a_unit_is_still_worked_out():
    worked = {"1-50%^2-50%^2": 0.5, "2x3": 6, "1e-3": 0.001, "50%·H[2, 2]": 0.5, "2,5 mii lei/an": 2500}
    assert {text: call("parseNumber", text) for text in worked} == worked


def test_a_range_for_a_threshold_means_its_middle_and_a_difference_stays_one():
    meant = {"4,5 – 6,5": 5.5, "between −3 and −1": -2, "-3--1": -2, "t = 4 to 7": 5.5, "5 - 0.5": 4.5}
    meant |= {
        "[1.5,2.5)": 2,
        "(-3,-1]": -2,
        "t: 4-6": 5,
        "t >= 4 și t < 6,5": 5.25,
        "orice t între 4 și 6": 5,
    }
    assert {text: call("parseNumber", text, True) for text in meant} == meant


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


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("3 supra 7", 3 / 7),
        ("3 over 7", 3 / 7),
        ("o optime", 1 / 8),
        ("două treimi", 2 / 3),
        ("two thirds", 2 / 3),
        ("o doime", 0.5),
        ("log în baza 2 din 8", 3),
        ("log base 10 of 100", 2),
    ],
)
def test_arithmetic_in_words(text, value):
    assert call("parseNumber", text) == pytest.approx(value)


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
