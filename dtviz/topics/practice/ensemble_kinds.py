"""Exercises about many trees. A maker returns None for a table that would make a poor one."""

import math
from dataclasses import replace

import numpy as np

from dtviz.engine import CRITERIA, Array, Options, Tree, grow
from dtviz.engine.ensembles import Round, adaboost
from dtviz.story import Grid, Step, Wording, key_text, pick
from dtviz.story.answers import Amount, Question
from dtviz.story.rounds import alpha_line, error_line, weight_line, weight_text, z_line
from dtviz.topics.practice.drawing import Drawn
from dtviz.topics.practice.exercise import Exercise, Setup


def _rounds(setup: Setup, count: int) -> tuple[Round, ...]:
    """`count` rounds of AdaBoost on stumps chosen by weighted error, or none if the table does not allow them."""
    options = Options(CRITERIA["error"], setup.options.categorical, max_depth=1)
    rounds = adaboost(setup.data, lambda _, rows: grow(rows, options), count).rounds
    useful = [
        one for one in rounds if one.error and len({leaf.prediction for leaf in one.tree.nodes[1:]}) > 1
    ]
    return rounds if len(useful) == count else ()


def _rule(stump: Tree, wording: Wording) -> str:
    """`x ≤ 2.5: Yes; x > 2.5: No`."""
    return "; ".join(f"{wording.way_to(stump, leaf)}: {wording.prediction(leaf)}" for leaf in stump.nodes[1:])


def boosting_round(setup: Setup) -> Exercise | None:
    """The first round at the easy level, and later ones, whose weights differ, at the others."""
    translate, data = setup.translate, setup.data
    if not (rounds := _rounds(setup, setup.level) or (() if setup.can_redraw else _rounds(setup, 1))):
        return None
    one, wording, K = rounds[-1], Wording(data, translate), len(data.classes or ())
    weights = [weight_text(weight, translate) for weight in one.before.tolist()]
    if not all("/" in weight for weight in weights):
        return None
    slips = {"wrong_share": float(one.wrong.mean()), "right_weight": 1 - one.error}
    alphas = {"no_half": 2 * one.alpha}
    alphas |= {"other_log": one.alpha / math.log(2), "other_log.10": one.alpha / math.log(10)}
    # α grows by ½ ln((1 − ε) / ε), so this is what a rounded ε makes of it.
    by_hand = tuple(
        one.alpha + math.log((1 / error - 1) / (1 / one.error - 1)) / 2
        for places in (2, 3)
        if (error := round(one.error, places))
    )
    questions = [
        Question(translate("ask.round_error"), Amount(one.error, slips), key_text(one.error, translate)),
        Question(
            translate("ask.round_alpha"),
            Amount(one.alpha, alphas, by_hand=by_hand),
            key_text(one.alpha, translate),
        ),
    ]
    missed = translate("solution.missed", rows=[str(row + 1) for row in np.flatnonzero(one.wrong)])
    solution: list[Step] = [missed, error_line(one, translate), alpha_line(one, K, 1, translate)]
    solution.append(z_line(one, translate))
    for row in sorted(int(setup.rng.pick(np.flatnonzero(rows).tolist())) for rows in (one.wrong, ~one.wrong)):
        after = one.after.item(row)
        answer = Amount(after, {"not_divided": after * one.Z})
        prompt = translate("ask.round_weight", row=row + 1)
        questions.append(Question(prompt, answer, key_text(after, translate)))
        solution.append(weight_line(one, row, translate("solution.row", row=row + 1), translate))
    formula = "½ ln((1 − ε) / ε)" + (f" + ½ ln {K - 1}" if K > 2 else "")
    made = setup.exercise("boost", setup.tree(max_depth=0), questions, solution, alpha=formula)
    frame = setup.drawn.frame.copy()
    frame.insert(len(frame.columns), translate("solution.weight"), weights, allow_duplicates=True)
    branches = [[wording.way_to(one.tree, leaf), wording.prediction(leaf)] for leaf in one.tree.nodes[1:]]
    stump = Grid([translate("solution.stump"), translate("solution.answer")], branches)
    return replace(made, drawn=Drawn(frame), more=(stump,), page="")


def vote(setup: Setup) -> Exercise | None:
    """AdaBoost's stumps vote on a row that they disagree on: one vote each, and then by their α."""
    translate, data = setup.translate, setup.data
    if not (rounds := _rounds(setup, 4 if setup.level == 3 else 3)):
        return None
    wording = Wording(data, translate)
    predicted = np.array([one.tree.predict(data.columns) for one in rounds], dtype=int)
    complete = ~np.isnan(data.columns).any(axis=0)
    if not len(rows := np.flatnonzero((predicted != predicted[0]).any(axis=0) & complete)):
        return None
    row, names = int(setup.rng.pick(rows.tolist())), tuple(map(wording.label, data.classes or ()))
    alphas = np.round([one.alpha for one in rounds], 2)
    counts = np.bincount(predicted[:, row], minlength=len(names))
    sums = np.bincount(predicted[:, row], alphas, len(names))

    def winners(key: str, tally: Array) -> Question:
        best = np.flatnonzero(tally > tally.max() - 1e-9).tolist()
        return pick(translate(key, row=row + 1), names, best, translate)

    highest = float(sums.max())
    total = Question(translate("ask.vote_sum"), Amount(highest, exact=True), translate.fixed(highest, 2))
    questions = [winners("ask.vote_equal", counts), winners("ask.vote_weighted", sums), total]
    texts, heading = [translate.fixed(alpha, 2) for alpha in alphas], translate("solution.tree")
    trees = [[str(m + 1), _rule(one.tree, wording), texts[m]] for m, one in enumerate(rounds)]
    votes = [[str(m + 1), names[k], texts[m]] for m, k in enumerate(predicted[:, row])]
    totals = [[name, str(counts[k]), translate.fixed(sums[k], 2)] for k, name in enumerate(names)]
    solution: list[Step] = [
        Grid([heading, translate("solution.answer"), "α"], votes),
        Grid(["", translate("solution.votes"), "Σ α"], totals),
    ]
    made = setup.exercise("vote", setup.tree(max_depth=0), questions, solution)
    return replace(made, more=(Grid([heading, translate("solution.says"), "α"], trees),), page="")
