"""XGBoost's story: gradient boosting's, with each tree's gradients and hessians, its first gain, and its pruning."""

import numpy as np

from dtviz.engine import Node, Split, Tree, candidates
from dtviz.engine.criteria import SecondOrder
from dtviz.engine.ensembles.xgboost import below_gamma, gain_of, hessians
from dtviz.story import Line, Wording, about, signed, tex
from dtviz.story.curves import thin
from dtviz.story.narration import tie_sentence
from dtviz.story.parts import Chart, ScoreLine
from dtviz.story.rows import written_unit
from dtviz.story.working.second_order import RULE, SIDES, SecondOrderWorking
from dtviz.topics.ensembles.gradient_story import GradientStory
from dtviz.topics.ensembles.narrator import entry
from dtviz.topics.ensembles.parts import Bars, Panels, Scatter

MAX_POINTS, MAX_RANKED = 60, 8
# The cuts that get a frame each, in the first round and in any other. The last frame takes the rest.
MAX_CUTS = 8, 1


class XGBoostStory(GradientStory):
    section = "xgboost"
    whole_nodes = 127

    def one_tree(self, m: int, at: int) -> None:
        tree, translate = self.ensemble.trees[m], self.translate
        weights = self.data.weights_of(self.canvas.rows)
        g, h = -self.residuals(m) * weights, hessians(self.data, self.guesses(m)) * weights
        own = {"g": self.numbers(g), "h": self.numbers(h)}
        self.misses(m, at, own, self._derivatives(m, at, g.item(at), h.item(at)))
        whole, plot = tree.unpruned or tree, self.frames[-1]["plot"]
        self._search(m, whole, plot, own)
        gamma = SecondOrder.of(tree.options.criterion).gamma
        if gamma and tree.unpruned and whole.splits:
            self._pruning(m, whole, plot, own)
        leaf = SecondOrderWorking(tree, self.leaf(m, at), Wording(tree.data, translate))
        label = translate("boosting.leaf", row=self.row_name(self.canvas.rows[at]))
        remark = translate("xgboost.no_gamma") if m == 0 and not gamma and tree.splits else ""
        self.grown(m, at, own, [leaf.step_line(label)], remark)

    def _derivatives(self, m: int, at: int, g: float, h: float) -> list[Line]:
        translate, w = self.translate, self.data.weights_of(self.canvas.rows[at : at + 1]).item()
        y, guess = signed(translate.number(self.y[at, m % self.K], 6)), tex(self.text(self.guesses(m)[at]))
        times = "" if w == 1 else rf"{tex(translate.rounded(w, 4))} \cdot "
        difference = f"{times}({guess} - {y})" if times else f"{guess} - {y}"
        lines = [Line(self.row_label(at), ("g", f"= {difference}", about(self.text(g))))]
        if not self.data.classes:
            return [*lines, Line("", ("h", f"= {tex(translate.rounded(w, 4))}"))]
        twice = r"2 \cdot " if self.K > 1 else ""
        return [*lines, Line("", ("h", rf"= {times}{twice}{guess} \cdot (1 - {guess})", about(self.text(h))))]

    def _search(self, m: int, whole: Tree, plot: Scatter, columns: dict[str, int]) -> None:
        """The frame of the root's best question, even if it was not worth asking."""
        translate, root, wording = self.translate, whole.nodes[0], Wording(whole.data, self.translate)
        working, criterion = SecondOrderWorking(whole, root, wording), SecondOrder.of(whole.options.criterion)
        split = root.split or next(iter(root.rivals), None)
        facts = self.facts(m) | {
            "lightest": translate.exact(criterion.min_child_weight),
            "H": working.sums()[1],
        }
        if split is None:
            key = "xgboost.too_light" if root.stop == "min_samples_leaf" else "xgboost.nothing"
            self.frame(
                f"search{m + 1}", self.caption(key, **facts), plot, columns, working.sum_lines("", root.rows)
            )
            return
        sides = zip(working.branches(split), SIDES, strict=True)
        sums = [self._sums_line(answer, *working.sums(rows), side) for (answer, rows), side in sides]
        lines = [Line(translate("player.gain"), RULE)] if m == 0 else []
        lines += [*sums, working.gain_line(split)]
        beaten = root.split and root.rivals and root.rivals[0].score > split.score + 1e-5 * root.impurity
        key = "theirs" if beaten else "search" if root.split else "no_split"
        facts |= {
            "gain": working.scale.total(split.gain),
            "reg_lambda": translate.exact(criterion.reg_lambda),
        }
        remark = translate("xgboost.halved") if m == 0 else ""
        tie = self._tie(root, wording) if key == "search" and not root.chosen else ""
        caption = self.caption(f"xgboost.{key}", tie, remark, accent=wording.question(split), **facts)
        curve = self._curve(whole, split, working)
        panels = Panels(chart=curve) if curve else Panels(bars=self._ranking(root, split, working))
        self.frame(f"search{m + 1}", caption, plot, columns, lines, **panels)

    def _tie(self, root: Node, wording: Wording) -> str:
        if not (root.split and root.ties):
            return ""
        rule = "first" if all(tie.feature > root.split.feature for tie in root.ties) else "xgboost"
        return tie_sentence(wording.ties(root), f"remark.tie_{rule}", self.translate)

    def _sums_line(self, label: str, G: str, H: str, side: str) -> Line:
        mark = ";" if self.translate.decimal == "," else ","
        return Line(label, (rf"G{side} = {tex(G)}{mark} \quad", rf"H{side} = {tex(H)}"))

    def _curve(self, tree: Tree, split: Split, working: SecondOrderWorking) -> tuple[int, int] | None:
        """The gain at each threshold of the split's feature, with missing cells on their better side."""
        translate, wording, root = self.translate, working.wording, tree.nodes[0]
        found = candidates(tree, root.id, split.feature)
        ranked = np.lexsort((-found.gain, found.threshold))[: np.count_nonzero(~np.isnan(found.threshold))]
        tried = ranked[np.unique(found.threshold[ranked], return_index=True)[1]]
        if split.threshold is None or len(tried) < 2:
            return None
        values = tree.data.features[split.feature].distinct_values
        places = values.searchsorted(found.threshold[tried])
        best = int(np.abs(places - values.searchsorted(split.threshold)).argmin())
        kept = thin(found.gain[tried], best, MAX_POINTS)
        splits = [split if at == best else found.split(tried[at]) for at in kept]
        texts = [f"{working.scale.total(one.gain)} ({wording.question(one)})" for one in splits]
        gains = [float(f"{one.gain * root.weight:.6g}") for one in splits]
        lines = {"validated": ScoreLine(label=translate("xgboost.gain"), values=gains, texts=texts)}
        if gamma := working.criterion.gamma:
            lines["test"] = ScoreLine(
                label="γ", values=[gamma] * len(kept), texts=[translate.exact(gamma)] * len(kept)
            )
        name = wording.name(split.feature)
        chart = Chart(
            across=translate("player.axis_threshold", feature=name),
            up=translate("xgboost.gain"),
            percent=False,
            x=[one.threshold or 0.0 for one in splits],
            ticks=[],
            unit=written_unit(tree.data.features[split.feature]),
            lines=lines,
            marks=[{"kind": "best", "at": kept.index(best)}],
        )
        key = "xgboost.curve" if len(kept) == len(tried) else "xgboost.some_of_curve"
        self.charts.append((translate(key, shown=len(kept), count=len(tried)), chart))
        return len(self.charts) - 1, kept.index(best)

    def _ranking(self, root: Node, taken: Split, working: SecondOrderWorking) -> Bars:
        others = [rival for rival in root.rivals if rival.feature != taken.feature][: MAX_RANKED - 1]
        splits = sorted([taken, *others], key=lambda split: -(taken if split in root.ties else split).gain)
        longest, scale = max(splits[0].gain, 1e-300), working.scale
        entries = [
            entry(
                working.wording.question(one),
                scale.total(one.gain),
                max(0, one.gain) / longest,
                current=one is taken,
            )
            for one in splits
        ]
        title = self.translate("forest.ranking", score=self.translate("player.gain"))
        return {"title": title, "entries": entries, "note": ""}

    def _pruning(self, m: int, whole: Tree, plot: Scatter, columns: dict[str, int]) -> None:
        """A frame for each split that γ cuts, and one for the weakest that it leaves."""
        translate, wording, tree = self.translate, Wording(whole.data, self.translate), self.ensemble.trees[m]
        gamma, cuts = translate.exact(SecondOrder.of(whole.options.criterion).gamma), below_gamma(whole)
        member = self.member(whole, self.title(m), m + 1, self.whole_nodes)
        steps = [(node, at + 1) for at, node in enumerate(cuts[: MAX_CUTS[m >= self.K]])]
        steps[-1:] = [(node, len(cuts)) for node, _ in steps[-1:]]
        lowest = [node for node in tree.splits if not any(tree.node(child).split for child in node.children)]
        if lowest and (m < self.K or not cuts):
            steps.append((min(lowest, key=gain_of), 0))
        for at, (node, done) in enumerate(steps):
            assert node.split is not None
            working = SecondOrderWorking(whole, whole.node(node.id), wording)
            gain = working.scale.total(node.split.gain)
            sign = "<" if done else r"\ge"
            against = Line("", (tex(gain), rf"{sign} \gamma = {tex(gamma)}"))
            more = translate("xgboost.more_cuts", count=done - at - 1) if done > at + 1 else ""
            facts = {"accent": wording.question(node.split), "gain": gain, "gamma": gamma}
            caption = self.caption("xgboost.cut" if done else "xgboost.kept", more, **facts)
            gone = [one.id for one in cuts[: done or len(cuts)]]
            lines = [working.gain_line(node.split), against]
            self.frame(
                f"prune{m + 1}-{at + 1}", caption, plot, columns, lines, member=member, leaf=node.id, cut=gone
            )
