"""The tree and Naive Bayes side by side: their scores, what each needs, and how each answers for one row."""

from collections.abc import Collection
from dataclasses import replace

import numpy as np
from markupsafe import Markup

from dtviz.engine import Algorithm, Dataset, Feature, Tree
from dtviz.evaluation.bayes import BLANK_SHARE, SCALE, Answers, Bayes, changed
from dtviz.evaluation.holdout import Folds
from dtviz.story import Wording, class_name, table, tag
from dtviz.story.following import cell_text, decision_path, table_row
from dtviz.text import Translator, shorten

MODELS = ("tree", "bayes")
MAX_FACTORS = 10
MAX_CLASSES = 5
MIN_PROBABILITY = 1e-4


def score_table(
    data: Dataset, folds: Folds, before: Answers, after: Answers | None, translate: Translator
) -> Markup:
    header, rows = [translate("bayes.model"), translate("bayes.accuracy")], []
    scores = [answers.accuracy(data, folds) for answers in (before, after) if answers]
    for model in MODELS:
        row = [translate(f"bayes.{model}"), *(tag("strong", translate.percent(one[model])) for one in scores)]
        if after:
            row.append(translate.count(after.changed_from(before)[model]))
        rows.append(row)
    if after:
        header += [translate("bayes.after"), translate("bayes.changed")]
    return table(header, rows)


def changed_table(data: Dataset, at: int, changes: Collection[str], translate: Translator) -> Dataset:
    """A column whose numbers change is named by its formula, and loses its unit."""
    features, values = list(data.features), data.features[at].values
    name = shorten(features[at].name, 20)
    if "log" in changes:
        lowest = float(np.nanmin(values, initial=np.inf))
        name = f"ln({name})" if lowest > 0 else f"ln({name} + {translate.number(1 - lowest, 12)})"
    if "rescale" in changes:
        name = f"{SCALE} × {name}"
    if {"log", "rescale"} & {*changes}:
        features[at] = Feature(name, values)
    return changed(replace(data, features=tuple(features)), at, changes, translate("bayes.copy", name=name))


def change_effect(change: str, feature: Feature, algorithm: Algorithm, translate: Translator) -> str:
    """What a change to a column does to each model."""
    tree = translate(algorithm.sentence(f"bayes.missing.{algorithm.missing_values}.effect"))
    key = algorithm.sentence(f"bayes.effect.{change}")
    bayes = translate("bayes.effect.own_code" if feature.categories else "bayes.effect.filled_in")
    name, share = shorten(feature.name), translate.percent(BLANK_SHARE)
    return translate(key, name=name, scale=SCALE, share=share, tree=tree, bayes=bayes)


def needs_table(data: Dataset, algorithm: Algorithm, translate: Translator) -> Markup:
    """A row for each kind of column that the table has."""
    wording, kinds = Wording(data, translate), dict[str, list[str]]()
    for at, feature in enumerate(data.features):
        kind = "category" if feature.categories else "number"
        kinds.setdefault(kind, []).append(wording.name(at))
        if at in data.with_blanks:
            kinds.setdefault(f"blank_{kind}", []).append(wording.name(at))
    rows = []
    for kind, names in kinds.items():
        key, missing = f"bayes.needs.{kind}", f"bayes.missing.{algorithm.missing_values}.{kind}"
        title = tag("span", tag("strong", translate(f"{key}.kind")), ": ", translate.some(names, 8))
        tree = algorithm.sentence(missing if kind.startswith("blank") else f"{key}.tree")
        rows.append([title, translate(tree), translate(f"{key}.bayes")])
    return table([*map(translate, ("bayes.columns", "bayes.tree", "bayes.bayes"))], rows, "prose")


def path_table(tree: Tree, data: Dataset, row: int, translate: Translator) -> Markup:
    wording = Wording(tree.data, translate)
    way = decision_path(tree, table_row(data, row, wording), wording)
    rows = [[tag("strong", caption.headline), caption.detail] for _, caption in way]
    return table([translate("bayes.path"), translate("solution.why")], rows, "prose")


def factor_table(model: Bayes, row: int, translate: Translator) -> Markup:
    wording, cells = Wording(model.data, translate), [column[row : row + 1] for column in model.data.columns]
    probabilities, logs = model.probabilities(cells)[0], model.log_factors(cells)[:, 0]
    classes = np.sort(np.argsort(-probabilities, kind="stable")[:MAX_CLASSES]).tolist()

    def line(label: str, logarithms: np.ndarray) -> list[str]:
        return [label, *(_from_logarithm(logarithms[at], translate) for at in classes)]

    rows = [line(translate("bayes.prior"), model.log_prior)]
    for at, factors in enumerate(logs[:MAX_FACTORS]):
        rows.append(line(f"× {wording.name(at)} = {cell_text(wording, at, float(cells[at][0]))}", factors))
    if len(logs) > MAX_FACTORS:
        more = translate("units.more", count=len(logs) - MAX_FACTORS)
        rows.append(line(f"× {more}", logs[MAX_FACTORS:].sum(axis=0)))
    rows.append(line(translate("bayes.product"), model.log_prior + logs.sum(axis=0)))
    last = [translate("bayes.chance"), *(_probability(probabilities[at], translate) for at in classes)]
    rows.append([tag("strong", text) for text in last])
    return table([translate("bayes.factors"), *(class_name(wording, at) for at in classes)], rows, "factors")


def _from_logarithm(logarithm: float, translate: Translator) -> str:
    """Products of many densities are too small, or too large, for a float."""
    if abs(logarithm) < 9 or np.isinf(logarithm):
        return translate.number(float(np.exp(logarithm)), 3)
    power, rest = divmod(logarithm / np.log(10), 1)
    exponent = str(int(power)).translate(str.maketrans("-0123456789", "⁻⁰¹²³⁴⁵⁶⁷⁸⁹"))
    return f"{translate.number(10**rest, 3)} × 10{exponent}"


def _probability(share: float, translate: Translator) -> str:
    """A product can leave a class a chance so near to 0 or 1 that its digits would not fit."""
    if 0 < share < MIN_PROBABILITY:
        return f"< {translate.percent(MIN_PROBABILITY)}"
    if 1 - MIN_PROBABILITY < share < 1:
        return f"> {translate.percent(1 - MIN_PROBABILITY)}"
    return translate.percent(share)
