"""Do the sums that a line of working shows, as a student with a calculator would."""

import math
import re

import pytest

RELATION = re.compile(r"=|\\approx|\\le\b")


def value_of(latex):
    """None for a part with symbols in it."""
    text = re.sub(r"\\left|\\right", "", latex.replace("{,}", ".")).replace(r"\cdot", "*")
    text = re.sub(r"(\\frac{[^{}]*}{[^{}]*}) \\log_2 (\\frac{[^{}]*}{[^{}]*})", r"\1 * log2(\2)", text)
    text = re.sub(r"\\log_2 (\d+)", r"log2(\1)", text).replace(r"\sqrt", "sqrt")
    text = (
        text.replace("}{", ")/(").replace(r"\frac", "").replace("{", "(").replace("}", ")").replace("^", "**")
    )
    if re.search(r"[^\d\s.()*/+-]", re.sub("log2|sqrt", "", text)) or not text.strip():
        return None
    return eval(text, {"log2": math.log2, "sqrt": math.sqrt})


def check(line, **tolerance):
    """Every side of the line that is all numbers has the same value. Returns how many were compared."""
    sides = [value for value in map(value_of, RELATION.split(line.latex)) if value is not None]
    if r"\le" in line.latex.replace(r"\left", ""):
        assert sides[0] <= tolerance["abs"], line.latex
        return 1
    assert sides[1:] == pytest.approx(sides[:1] * len(sides[1:]), **tolerance), line.latex
    return len(sides[1:])
