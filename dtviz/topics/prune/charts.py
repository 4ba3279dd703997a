"""Scores against a setting, as the player's score panel draws them."""

import math
from collections.abc import Sequence

import numpy as np

from dtviz.engine import JUST_ABOVE_ZERO, TIE, Dataset, Floats
from dtviz.evaluation.crossval import LimitCurve, Validated
from dtviz.evaluation.metrics import path_losses, r_squared
from dtviz.evaluation.path import ScoredPath
from dtviz.story.parts import Chart, ChartMark, ScoreLine
from dtviz.story.scores import r_squared_text, score, score_name, score_text
from dtviz.text import Translator

MAX_TICKS = 5
# If one number on an axis is longer than this, all are written with a power of ten.
LONGEST_TICK = 8
Ticks = Sequence[tuple[float, str]]
Lines = dict[str, ScoreLine]


def score_line(data: Dataset, losses: Floats, label: str, translate: Translator) -> ScoreLine:
    # An axis would stretch the last bits of a level line into steps.
    losses = np.where(np.isclose(losses, losses[0], rtol=TIE, atol=0), losses[0], losses)
    texts = [score_text(data, lost, translate) for lost in losses]
    texts = _with_r_squared(data, texts, losses, translate)
    return {"label": label, "values": [score(data, lost) for lost in losses.tolist()], "texts": texts}


def chart(
    data: Dataset, across: str, x: Sequence[float], ticks: Ticks, lines: Lines, translate: Translator
) -> Chart:
    up, percent = score_name(data, translate), data.classes is not None
    return Chart(across=across, up=up, percent=percent, x=x, ticks=ticks, lines=lines, marks=[])


def alpha_chart(scored: ScoredPath, steps: list[int], translate: Translator) -> Chart:
    """Scores at some steps of the path. Alphas span powers of ten, so the axis does too, with 0 at its left."""
    data, validated = scored.tree.data, scored.validated
    lines = {"training": score_line(data, scored.training[steps], translate("score.training"), translate)}
    if validated and validated.is_one_fold:
        lines["validated"] = score_line(data, validated.mean[steps], translate("score.first_fold"), translate)
        lines["validated"]["texts"] = [score_text(data, lost, translate) for lost in validated.mean[steps]]
    elif validated:
        lines["validated"] = _validated_line(data, validated, steps, translate)
    if scored.test:
        losses = path_losses(scored.tree, scored.path, scored.test)
        lines["test"] = score_line(scored.test, losses[steps], translate("score.test"), translate)
    x, ticks = _alpha_axis([scored.path[step].alpha for step in steps], translate)
    drawn: Chart = {**chart(data, translate("prune.axis"), x, ticks, lines, translate), "stepped": True}
    if validated and not validated.is_one_fold:
        chosen = {"best": validated.best, "simplest": validated.one_standard_error}
        drawn["marks"] = [{"kind": kind, "at": steps.index(step)} for kind, step in chosen.items()]
    return drawn


def limit_chart(data: Dataset, curve: LimitCurve, translate: Translator) -> Chart:
    lines = {"training": score_line(data, np.array(curve.training), translate("score.training"), translate)}
    lines["validated"] = _validated_line(data, curve.validated, list(range(len(curve.values))), translate)
    x = [value if curve.limit == "max_depth" else math.log(value) for value in curve.values]
    ticks = sorted(zip(x, map(translate.count, curve.values), strict=True))[:: math.ceil(len(x) / MAX_TICKS)]
    marks: list[ChartMark] = [{"kind": "best", "at": curve.validated.best}]
    return {**chart(data, curve.limit, x, ticks, lines, translate), "marks": marks}


def _validated_line(
    data: Dataset, validated: Validated, chosen: list[int], translate: Translator
) -> ScoreLine:
    mean, error = validated.mean[chosen], validated.standard_error[chosen]
    margins = [translate.percent(e) if data.classes else translate.number(e, 2) for e in error.tolist()]
    texts = [f"{score_text(data, lost, translate)} ± {m}" for lost, m in zip(mean, margins, strict=True)]
    texts = _with_r_squared(data, texts, mean, translate)
    values = [score(data, lost) for lost in mean.tolist()]
    return ScoreLine(label=translate("score.validated"), values=values, margins=error.tolist(), texts=texts)


def _with_r_squared(data: Dataset, texts: list[str], losses: Floats, translate: Translator) -> list[str]:
    """R² follows from the error beside it. A mean of each fold's own R² would run wild on folds of a few rows."""
    if data.classes is not None:
        return texts
    pairs = zip(texts, r_squared(data, losses).tolist(), strict=True)
    return [" · ".join(filter(None, [text, r_squared_text(value, translate)])) for text, value in pairs]


def _alpha_axis(alphas: list[float], translate: Translator) -> tuple[list[float], Ticks]:
    powers = [math.log10(alpha) for alpha in alphas if alpha > JUST_ABOVE_ZERO]
    low, high = (powers[0], powers[-1]) if powers else (0.0, 0.0)
    gap = max(high - low, 1) / 7
    x = [low - gap, low - gap / 2, *powers] if JUST_ABOVE_ZERO in alphas else [low - gap, *powers]
    leading = (1,) if high - low > 2.5 else (1, 3) if high - low > 1.2 else (1, 2, 5)
    round_ones = [float(f"{m}e{e}") for e in range(math.floor(low), math.ceil(high) + 1) for m in leading]
    inside = [v for v in round_ones if powers and low - gap / 4 <= math.log10(v) <= high + gap / 2]
    inside = inside or [float(f"{10**power:.1g}") for power in powers[:1]]
    texts = [translate.number(value, 1) for value in inside]
    if any("e" in text or len(text) > LONGEST_TICK for text in texts):
        texts = [translate.power(value, 1) for value in inside]
    ticks = list(zip(map(math.log10, inside), texts, strict=True))
    return x, [(x[0], translate.count(0)), *ticks[:: math.ceil(len(ticks) / MAX_TICKS) or 1]]
