"""The rules that C4.5 and rpart have of their own, each told at a split where it decides something."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtviz.engine import UNSEEN, Node, Split, Surrogate, Tree, c45, known_summary, missing_values
from dtviz.engine.c45 import SMALL
from dtviz.story.captions import Remark
from dtviz.story.conditions import Wording, blanks
from dtviz.story.scale import Scale
from dtviz.text import short


def has_no_average(node: Node) -> bool:
    """Whether C4.5 passed over every question, since none of their features counts in its average."""
    return all(one.barred for one in node.rivals) and any(
        one.barred == "below_average" for one in node.rivals
    )


def why_barred(node: Node, split: Split) -> str:
    return "no_average" if split.barred == "below_average" and has_no_average(node) else split.barred


class AlgorithmRemarks:
    """Each rule gives its sentence, or None where it changed nothing."""

    def __init__(self, tree: Tree, node: Node, wording: Wording) -> None:
        assert node.split is not None
        self.tree, self.node, self.split, self.S = tree, node, node.split, tree.reaching(node.id)
        self.wording, self.translate, self.algorithm = wording, wording.translate, tree.options.algorithm
        self.scale = Scale.of(tree, node, wording.translate)

    def remarks(self) -> Iterator[Remark]:
        found = []
        if not self.node.chosen:
            if self.algorithm.needs_average_gain:
                found = [self.below_average(), self.many_values(), self.penalty(), self.ratio()]
            found += [self.small_side(), self.data_threshold()]
        return map(Remark, filter(None, [*found, self.missing()]))

    def below_average(self) -> str | None:
        passed = [one for one in self.node.rivals if one.barred == "below_average"]
        if not passed or passed[0].score <= self.split.score + SMALL:
            return None
        best, average = passed[0], self.scale.text(c45.average_gain(self.S, self.node.rivals))
        question, ratio, gain = self.wording.question(best), *map(self.scale.text, (best.score, _net(best)))
        return self.translate("own.below_average", question=question, ratio=ratio, gain=gain, average=average)

    def many_values(self) -> str | None:
        """A sentence, if the winner would have been under the average had every feature counted."""
        rivals = [one for one in self.node.rivals if one.barred != "penalty"]
        many = c45.out_of_average(self.S.data, self.S.features)
        left_out = [one for one in rivals if one.feature in many]
        if not left_out or _net(self.split) >= sum(map(_net, rivals)) / len(rivals) - c45.LEEWAY:
            return None
        return self.translate("own.many_values", feature=self.wording.name(left_out[0].feature))

    def penalty(self) -> str | None:
        """A sentence, if another feature would have won were thresholds not penalised."""
        if not any(one.penalty for one in self.node.rivals):
            return None
        free = sorted(map(self._free, self.node.rivals), key=lambda one: one.feature)
        winner = c45.choose(self.S, c45.bar_gains_below(c45.average_gain(self.S, free), free))
        if winner is None or winner.feature == self.split.feature:
            return None
        charged = next(one for one in self.node.rivals if one.feature == winner.feature)
        if not charged.penalty:
            return None
        question, cost = self.wording.question(winner), self.scale.text(charged.penalty)
        return self.translate("own.penalty", question=question, count=charged.cuts, cost=cost)

    def _free(self, split: Split) -> Split:
        if not split.penalty:
            return replace(split, barred="")
        return missing_values.scored(self.S, replace(split, penalty=0.0, barred=""))

    def ratio(self) -> str | None:
        top_gain = max(self.node.rivals, key=_net, default=self.split)
        if _net(top_gain) <= _net(self.split) + SMALL:
            return None
        gain, ratio = self.scale.text(_net(top_gain)), self.scale.text(top_gain.score)
        key = "own.ratio_net" if top_gain.penalty or self.split.penalty else "own.ratio"
        own = self.scale.text(_net(self.split))
        return self.translate(key, question=self.wording.question(top_gain), gain=gain, own=own, ratio=ratio)

    def small_side(self) -> str | None:
        if self.split.threshold is None:
            return None
        (sweep,) = missing_values.sweeps(self.S, [self.split.feature])
        (gains,) = sweep.gains(0)
        place = int(gains.argmax())
        left, whole = sweep.size.item(0, place), sweep.size.item(0, -1)
        min_rows = self.algorithm.min_side(self.S, whole)
        if gains[place] <= self.split.gain + self.node.margin or min(left, whole - left) >= min_rows - SMALL:
            return None
        name, rows = self.wording.name(self.split.feature), short(min(left, whole - left))
        return self.translate("own.small_side", feature=name, count=rows, least=short(min_rows))

    def data_threshold(self) -> str | None:
        """A sentence at the tree's first threshold, and wherever the value comes from a row outside the node."""
        threshold, cells = self.split.threshold, self.S.column(self.split.feature)
        from_data = self.algorithm.thresholds_from_data
        if not from_data or threshold is None or self.wording.is_flag(self.split.feature):
            return None
        low, high = cells[cells <= threshold].max(), cells[cells > threshold].min()
        steps = map(self.tree.node, self.tree.steps)
        first = next(node for node in steps if node.split and node.split.threshold is not None)
        if low == threshold and first.id != self.node.id:
            return None
        written = self.wording.threshold(self.split.feature, threshold)
        return self.translate("own.data_threshold", low=float(low), high=float(high), threshold=written)

    def missing(self) -> str | None:
        split, count = self.split, blanks(self.tree, self.node, self.split.feature)
        if not count:
            return None
        facts = {"count": count, "feature": self.wording.name(split.feature)}
        if self.algorithm.missing_values == "fractional":
            return self.translate("own.shared", shares=shares_text(split, self.wording), **facts)
        lost = self.S.rows[np.isnan(self.S.column(split.feature))]
        for surrogate in split.surrogates:
            if (surrogate.route(self.tree.data.columns[surrogate.split.feature][lost]) != UNSEEN).any():
                return self.translate("own.surrogate", **facts, **self.about(surrogate))
        sides = [bool(np.isin(lost, self.tree.node(child).rows).any()) for child in self.node.children]
        if not any(sides):
            return self.translate("own.stay", **facts)
        answer = self.wording.answers(split, missing=False)[sides.index(True)]
        return self.translate("own.larger", answer=answer, **facts)

    def about(self, surrogate: Surrogate) -> dict[str, object]:
        known = known_summary(self.tree, self.node.id, self.split).weight
        question = self.wording.question(surrogate.split)
        return {"question": question, "agrees": short(surrogate.agrees), "known": short(known)}


def shares_text(split: Split, wording: Wording) -> str:
    """`60% to “Sunny” and 40% to “Rainy”`."""
    translate, answers = wording.translate, wording.answers(split, missing=False)
    pairs = [(share, answer) for share, answer in zip(split.shares, answers, strict=True) if share]
    parts = [translate("own.share", share=translate.percent(share), answer=answer) for share, answer in pairs]
    return translate.some(parts)


def _net(split: Split) -> float:
    return split.gain - split.penalty
