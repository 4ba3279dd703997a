"""Which number a typed answer is read as, by the player's own JavaScript."""

import math

import pytest

from tests.marking import call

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
