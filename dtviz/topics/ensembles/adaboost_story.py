"""AdaBoost's story. A round has four frames: the search, its error, the new weights, and the vote so far."""

import numpy as np

from dtviz import progress
from dtviz.engine import Dataset, Split, candidates
from dtviz.engine.data import Floats
from dtviz.engine.ensembles import AdaBoost, Round
from dtviz.story.conditions import Wording
from dtviz.story.formula import Line, summed, tex
from dtviz.story.rounds import alpha_line, error_line, weight_line, weight_text, z_line
from dtviz.story.scale import measure_name
from dtviz.story.search import thin
from dtviz.text import Translator
from dtviz.topics.ensembles.parts import Bars, EnsembleBoard, Scatter, Sheet
from dtviz.topics.ensembles.teller import MAX_TOLD, Teller, entry

MAX_RIVALS = 12
MAX_TERMS = 5


def adaboost_board(ensemble: AdaBoost, translate: Translator, test: Dataset | None = None) -> EnsembleBoard:
    tried = [*ensemble.rounds, *filter(None, [ensemble.dropped])]
    story = AdaBoostStory(ensemble, Teller(ensemble, [one.tree for one in tried], test, translate), tried[0])
    tallies = list(ensemble.tallies(story.canvas.columns))
    for m in progress.each(range(min(len(ensemble), MAX_TOLD))):
        story.round(m, tallies[m])
    story.end(tallies[-1] if tallies else None)
    return story.teller.board()


class AdaBoostStory:
    def __init__(self, ensemble: AdaBoost, teller: Teller, first: Round) -> None:
        self.ensemble, self.teller, self.translate, self.canvas = (
            ensemble,
            teller,
            teller.translate,
            teller.canvas,
        )
        self.classes = len(ensemble.classes)
        self.lines = teller.fit_lines(ensemble)
        self.chart = teller.chart(self.translate("ensemble.errors"), self.lines) if len(ensemble) else 0
        self.weights = self._weights(first.before)
        teller.chapter("rounds")
        alike = np.ptp(first.before) == 0
        caption = teller.caption(
            "ada.start" if alike else "ada.start_weighted",
            accent=weight_text(first.before.item(0), self.translate),
            count=len(ensemble.data),
        )
        plot: Scatter = {**self.canvas.bare(self.translate("ada.sized")), "sizes": teller.sizes(first.before)}
        teller.frame("start", caption, plot, {self.translate("ada.weight"): self.weights})["sheet"] = (
            teller.recipe("ada.recipe")
        )

    def _weights(self, weights: Floats) -> int:
        return self.teller.column(
            weight_text(one, self.translate) for one in weights[self.teller.listed].tolist()
        )

    def _rule(self, one: Round) -> str:
        """A stump's question, with what each of its branches answers."""
        leaves = one.tree.nodes[1:] if one.tree.depth == 1 and one.tree.leaves <= MAX_TERMS else ()
        return " → ".join(
            filter(
                None,
                [
                    self.teller.first_question(one.tree),
                    " / ".join(map(self.teller.wording.prediction, leaves)),
                ],
            )
        )

    def _search(self, one: Round, m: int, number: int) -> tuple[Scatter, dict[str, int], int]:
        """The frame in which the round's tree is found. Returns what later frames show again."""
        teller, translate, tree = self.teller, self.translate, one.tree
        output, title = (
            np.eye(len(tree.data.classes or ()))[tree.predict(self.canvas.columns).astype(int)],
            translate("ensemble.tree", number=m + 1),
        )
        plot: Scatter = {
            **self.canvas.picture(translate("ada.own", number=m + 1), output),
            "sizes": teller.sizes(one.before),
        }
        columns = {translate("ada.weight"): self.weights, title: teller.answered(output)}
        key = "deep" if tree.depth > 1 else "error" if tree.options.criterion.name == "error" else "impurity"
        root = tree.nodes[0]
        ties = translate.some([*map(teller.wording.question, root.ties)], 3)
        caption = teller.caption(
            f"ada.search_{key}",
            translate("ada.tie", others=ties) * bool(root.ties and not root.chosen),
            translate("ada.one_answer")
            * (tree.depth == 1 and len({node.prediction for node in tree.nodes[1:]}) == 1),
            accent=self.teller.first_question(one.tree),
            number=m + 1,
            measure=measure_name(tree, translate),
        )
        frame = teller.frame(f"search{m + 1}", caption, plot, columns)
        frame["member"], frame["bars"] = teller.member(tree, title, number), self._rivals(one)
        return (
            {**plot, "title": translate("ada.ringed"), "rings": self.canvas.shown(one.wrong)},
            columns,
            frame["member"],
        )

    def _rivals(self, one: Round) -> Bars:
        """Each feature's best question; or with one feature, its thresholds."""
        translate, tree, root = self.translate, one.tree, one.tree.nodes[0]
        splits: list[Split] = list(root.rivals[:MAX_RIVALS])
        tried = len(root.rivals)
        if len(splits) == 1 and splits[0].threshold is not None:
            found = candidates(tree, root.id, splits[0].feature)
            splits, tried = (
                [*map(found.split, thin(found.gain, found.best[0], MAX_RIVALS).tolist())],
                len(found.gain),
            )
        by_error, wording = tree.options.criterion.name == "error", Wording(tree.data, translate)
        entries = [
            entry(
                wording.question(split),
                weight_text(left, translate) if by_error else translate.fixed(left),
                left / (root.impurity or 1),
                current=bool(root.split) and root.takes(split),
            )
            for split in splits
            for left in [root.impurity - split.gain if root.impurity - split.gain > 1e-12 else 0.0]
        ]
        title = (
            translate("ada.by_error")
            if by_error
            else translate("ada.by_impurity", measure=measure_name(tree, translate))
        )
        note = translate("ada.some_tried", shown=len(splits), count=tried) * (len(splits) < tried)
        return {"title": title, "entries": entries, "note": note}

    def round(self, m: int, tally: Floats) -> None:
        teller, translate, one = self.teller, self.translate, self.ensemble.rounds[m]
        plot, columns, member = self._search(one, m, m + 1)
        if one.error == 0:
            return
        facts = {
            "count": int(self.ensemble.data.counts_of(np.flatnonzero(one.wrong)).sum()),
            "error": weight_text(one.error, translate),
            "number": m + 1,
        }
        caption = teller.caption(
            "ada.error",
            translate("ada.twice") * (m == 0),
            translate("ada.samme", count=self.classes) * (m == 0 and self.classes > 2),
            accent=f"α = {translate.number(one.alpha, 4)}",
            **facts,
        )
        lines = [error_line(one, translate), alpha_line(one, self.classes, self.ensemble.rate, translate)]
        frame = teller.frame(f"error{m + 1}", caption, plot, columns, lines)
        frame["member"] = member

        self.weights, held = self._weights(one.after), float(one.after[one.wrong].sum())
        caption = teller.caption("ada.weights", accent=weight_text(held, translate), **facts)
        lines = [z_line(one, translate)]
        for rows, key in ((one.wrong, "ada.wrong_row"), (~one.wrong, "ada.right_row")):
            row = next((int(at) for at in teller.listed if rows[at]), int(rows.argmax()))
            lines.append(weight_line(one, row, translate(key, row=teller.row_name(row)), translate))
        plot = {**plot, "title": translate("ada.resized"), "sizes": teller.sizes(one.after)}
        frame = teller.frame(
            f"weights{m + 1}", caption, plot, columns | {translate("ada.new_weight"): self.weights}, lines
        )
        frame["member"] = member
        self._vote(f"vote{m + 1}", "ada.vote" if m else "ada.first_vote", m, tally)

    def _vote(self, name: str, key: str, m: int, tally: Floats, *remarks: str) -> None:
        teller, translate = self.teller, self.translate
        shares, lost = tally / tally.sum(axis=1, keepdims=True), self.lines["training"]["texts"][m]
        caption = teller.caption(
            key,
            *remarks,
            accent=lost,
            count=m + 1,
            test=[*self.lines.values()][-1]["texts"][m],
            alpha=translate.number(self.ensemble.weights[m]),
        )
        plot: Scatter = {
            **self.canvas.picture(translate("ada.together", count=m + 1), shares),
            "rings": teller.wrong(shares),
        }
        columns = {translate("ada.vote_column"): teller.answered(shares)}
        if self.classes == 2:
            sums = np.diff(tally[: len(teller.listed), self.ensemble.classes]).ravel().tolist()
            columns = {"F": teller.column(map(translate.fixed, sums))} | columns
        frame = teller.frame(name, caption, plot, columns, self._sum(m))
        frame["chart"], frame["sheet"] = (self.chart, m), self._rounds(m)

    def _sum(self, m: int) -> list[Line]:
        if self.classes != 2:
            return []
        terms = [
            f"{tex(self.translate.number(alpha, 4))} h_{{{at}}}"
            for at, alpha in enumerate(self.ensemble.weights[: m + 1], 1)
        ]
        if len(terms) > MAX_TERMS:
            terms[MAX_TERMS - 2 : -1] = [r"\cdots"]
        label = self.translate("ada.signs", label=self.teller.answer(self.ensemble.classes[1])[:12])
        return [Line(label, tuple(summed(terms, "F = ")))]

    def _rounds(self, last: int) -> Sheet:
        """The table that students fill in, as far as it has got."""
        translate, first = self.translate, max(0, last - MAX_RIVALS + 1)
        rows = [
            [str(m + 1), self._rule(one), weight_text(one.error, translate), translate.fixed(one.alpha), z]
            for m, one in enumerate(self.ensemble.rounds[first : last + 1], first)
            for z in [translate.fixed(one.Z) if one.error else "–"]
        ]
        head = ["#", translate("ada.question"), "ε", "α", "Z"]
        return {"title": translate("ada.rounds"), "head": head, "rows": rows, "marked": [len(rows) - 1]}

    def end(self, tally: Floats | None) -> None:
        teller, translate, ensemble = self.teller, self.translate, self.ensemble
        if ensemble.dropped:
            plot, columns, member = self._search(ensemble.dropped, len(ensemble), 0)
            chance = weight_text(1 - 1 / self.classes, translate)
            caption = teller.caption(
                "ada.chance",
                translate("ada.deeper"),
                accent=weight_text(ensemble.dropped.error, translate),
                chance=chance,
            )
            teller.frame("chance", caption, plot, columns, [error_line(ensemble.dropped, translate)])[
                "member"
            ] = member
        if tally is not None:
            teller.chapter("end")
            key = "ada.perfect" if ensemble.rounds[-1].error == 0 else "ada.end"
            key += "_tested" * (key == "ada.end" and "test" in self.lines)
            told = translate("ensemble.first_rounds", count=MAX_TOLD) * (len(ensemble) > MAX_TOLD)
            self._vote("end", key, len(ensemble) - 1, tally, told)
