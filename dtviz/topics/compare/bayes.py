"""The tree and Naive Bayes side by side: their scores, what each needs, and how each answers for one row."""

import numpy as np
from markupsafe import Markup

from dtviz.engine import Dataset, Tree
from dtviz.evaluation.bayes import Answers, Bayes
from dtviz.story.conditions import Wording
from dtviz.story.following import cell_text, table_row, way_down
from dtviz.story.markup import class_name, table, tag
from dtviz.text import Words

MODELS = ("tree", "bayes")
MOST_FACTORS = 10
MOST_CLASSES = 5
NEAREST_CHANCE = 1e-4


def score_table(data: Dataset, before: Answers, after: Answers | None, say: Words) -> Markup:
    header, rows = [say("bayes.model"), say("bayes.accuracy")], []
    for model in MODELS:
        row = [say(f"bayes.{model}"), tag("strong", say.percent(before.accuracy(data)[model]))]
        if after:
            row += [
                tag("strong", say.percent(after.accuracy(data)[model])),
                say.count(after.changed_from(before)[model]),
            ]
        rows.append(row)
    return table([*header, *[say("bayes.after"), say("bayes.changed")] * bool(after)], rows)


def needs_table(data: Dataset, say: Words) -> Markup:
    """A row for each kind of column that the table has."""
    wording, kinds = Wording(data, say), dict[str, list[str]]()
    for at, feature in enumerate(data.features):
        kind = "category" if feature.categories else "number"
        kinds.setdefault(kind, []).append(wording.name(at))
        if at in data.with_blanks:
            kinds.setdefault(f"blank_{kind}", []).append(wording.name(at))
    rows = [
        [
            tag("span", tag("strong", say(f"bayes.needs.{kind}.kind")), ": ", say.some(names, 8)),
            *(say(f"bayes.needs.{kind}.{model}") for model in MODELS),
        ]
        for kind, names in kinds.items()
    ]
    return table([say("data.tab_columns"), say("bayes.tree"), say("bayes.bayes")], rows, "prose")


def path_table(tree: Tree, data: Dataset, row: int, say: Words) -> Markup:
    wording = Wording(tree.data, say)
    way = way_down(tree, table_row(data, row, wording), wording)
    rows = [[tag("strong", said.headline), said.detail] for _, said in way]
    return table([say("bayes.path"), say("solution.why")], rows, "prose")


def factor_table(model: Bayes, row: int, say: Words) -> Markup:
    wording, cells = Wording(model.data, say), [column[row : row + 1] for column in model.data.columns]
    chances, logs = model.probabilities(cells)[0], model.log_factors(cells)[:, 0]
    shown = np.sort(np.argsort(-chances, kind="stable")[:MOST_CLASSES]).tolist()

    def line(label: str, logarithms: np.ndarray) -> list[str]:
        return [label, *(_from_logarithm(logarithms[at], say) for at in shown)]

    rows = [line(say("bayes.prior"), model.log_prior)]
    for at, factors in enumerate(logs[:MOST_FACTORS]):
        rows.append(line(f"× {wording.name(at)} = {cell_text(wording, at, float(cells[at][0]))}", factors))
    if len(logs) > MOST_FACTORS:
        rows.append(
            line(f"× {say('units.more', count=len(logs) - MOST_FACTORS)}", logs[MOST_FACTORS:].sum(axis=0))
        )
    rows.append(line(say("bayes.product"), model.log_prior + logs.sum(axis=0)))
    rows.append(
        [tag("strong", text) for text in (say("bayes.chance"), *(_chance(chances[at], say) for at in shown))]
    )
    return table([say("bayes.factors"), *(class_name(wording, at) for at in shown)], rows, "factors")


def _from_logarithm(logarithm: float, say: Words) -> str:
    """Products of many densities are too small, or too large, for a float."""
    if abs(logarithm) < 9 or np.isinf(logarithm):
        return say.number(float(np.exp(logarithm)), 3)
    power, rest = divmod(logarithm / np.log(10), 1)
    return f"{say.number(10**rest, 3)} × 10{str(int(power)).translate(str.maketrans('-0123456789', '⁻⁰¹²³⁴⁵⁶⁷⁸⁹'))}"


def _chance(share: float, say: Words) -> str:
    """A product can leave a class a chance so near to 0 or 1 that its digits would not fit."""
    if 0 < share < NEAREST_CHANCE:
        return f"< {say.percent(NEAREST_CHANCE)}"
    return f"> {say.percent(1 - NEAREST_CHANCE)}" if 1 - NEAREST_CHANCE < share < 1 else say.percent(share)
