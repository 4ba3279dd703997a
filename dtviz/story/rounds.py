"""A round of AdaBoost as a student writes it: in fractions while they are short."""

from collections import Counter
from collections.abc import Sequence
from fractions import Fraction

from dtviz.engine.ensembles import Round
from dtviz.story.formula import LONGEST_DENOMINATOR, Line, about, fraction, over, result, tex
from dtviz.text import Translator


def as_fraction(value: float) -> Fraction | None:
    """The short fraction that a weight is, but for a float's last bits."""
    near = Fraction(value).limit_denominator(LONGEST_DENOMINATOR)
    return near if abs(near - Fraction(value)) <= 1e-13 * value else None


def weight_texts(values: Sequence[float], translate: Translator) -> list[str]:
    """`3/14`, or `0.00213`. Numbers that are to be compared are all fractions, or all decimals."""
    exact = [*map(as_fraction, values)]
    return [translate.rounded(value, 3) for value in values] if None in exact else [*map(str, exact)]


def weight_text(value: float, translate: Translator) -> str:
    return weight_texts([value], translate)[0]


def _tex(value: float, translate: Translator) -> str:
    exact = as_fraction(value)
    return tex(translate.rounded(value, 4)) if exact is None else fraction(exact)


def _about(value: float, translate: Translator) -> str:
    return about(translate.rounded(value, 4))


def error_line(one: Round, translate: Translator) -> Line:
    """Equal weights are gathered: 2 · 1/14 + 1/6."""
    groups = Counter(_tex(weight, translate) for weight in one.before[one.wrong].tolist())
    terms = [rf"{count} \cdot {text}" if count > 1 else text for text, count in groups.items()]
    exact = as_fraction(one.error)
    sign = "=" if exact else r"\approx"
    total = [f"{'+' if at else sign} {term}" for at, term in enumerate(terms)]
    total = total if len(terms) <= 4 and one.wrong.sum() > 1 else []
    ending = result(translate.rounded(one.error, 4), exact)
    return Line(translate("round.error"), (r"\varepsilon", *total, *ending))


def alpha_line(one: Round, classes: int, rate: float, translate: Translator) -> Line:
    half = over(1, 2) if rate == 1 else over(tex(translate.exact(rate)), 2)
    error = as_fraction(one.error) or tex(translate.rounded(one.error, 4))
    odds = rf"\ln {over(f'1 - {error}', error)}"
    inner = odds if classes == 2 else rf"\left({odds} + \ln {classes - 1}\right)"
    return Line(translate("round.alpha"), (r"\alpha", f"= {half} {inner}", _about(one.alpha, translate)))


def z_line(one: Round, translate: Translator) -> Line:
    alpha = tex(translate.rounded(one.alpha, 4))
    wrong = rf"= {_tex(one.error, translate)} e^{{{alpha}}}"
    right = rf"+ {_tex(1 - one.error, translate)} e^{{- {alpha}}}"
    return Line(translate("round.z"), ("Z", wrong, right, _about(one.Z, translate)))


def weight_line(one: Round, row: int, label: str, translate: Translator) -> Line:
    factor, after = over(r"e^{\alpha}" if one.wrong[row] else r"e^{- \alpha}", "Z"), one.after.item(row)
    ending = _about(after, translate) if as_fraction(after) is None else f"= {_tex(after, translate)}"
    return Line(label, (rf"{_tex(one.before.item(row), translate)} \cdot {factor}", ending))
