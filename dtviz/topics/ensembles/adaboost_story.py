"""AdaBoost's story. A round has four frames: the search, its error, the new weights, and the vote so far."""

import numpy as np

from dtviz import progress
from dtviz.engine import Dataset, Floats, Split, candidates
from dtviz.engine.ensembles import AdaBoost, Round
from dtviz.engine.ensembles.outline import outline_of
from dtviz.story import Line, Wording, measure_name, summed, tex
from dtviz.story.curves import thin
from dtviz.story.rounds import alpha_line, error_line, weight_line, weight_text, weight_texts, z_line
from dtviz.text import Translator
from dtviz.topics.ensembles.narrator import MAX_NARRATED, EnsembleNarrator, entry
from dtviz.topics.ensembles.parts import Bars, EnsembleBoard, Scatter, Sheet

MAX_RIVALS = 12
MAX_TERMS = 5


class AdaBoostStory(EnsembleNarrator):
    def __init__(self, ensemble: AdaBoost, test: Dataset | None, translate: Translator) -> None:
        tried = [*ensemble.rounds, *filter(None, [ensemble.dropped])]
        super().__init__(ensemble, test, translate, [outline_of(one.tree) for one in tried])
        self.ensemble, self.classes, first = ensemble, len(ensemble.classes), tried[0]
        self.lines = self.fit_lines(ensemble)
        self.error_chart = self.chart(self.translate("ensemble.errors"), self.lines) if len(ensemble) else 0
        self.weights = self._weights(first.before)
        self.chapter("rounds")
        key = "ada.start" if np.ptp(first.before) == 0 else "ada.start_weighted"
        caption = self.caption(key, accent=weight_text(first.before.item(0), translate), count=len(self.data))
        plot = self.canvas.bare(translate("ada.sized"), sizes=self.sizes(first.before))
        columns = {translate("ada.weight"): self.weights}
        self.frame("start", caption, plot, columns, sheet=self.recipe("ada.recipe"))

    def tell(self) -> EnsembleBoard:
        tallies = list(self.ensemble.tallies(self.canvas.columns))
        for m in progress.each(range(min(len(self.ensemble), MAX_NARRATED))):
            self.round(m, tallies[m])
        self.end(tallies[-1] if tallies else None)
        return self.board()

    def _weights(self, weights: Floats) -> int:
        return self.column(weight_texts(weights[self.listed].tolist(), self.translate))

    def _constant(self, one: Round) -> str:
        """The answer of a tree that gives the same one to every row."""
        answers = {node.prediction for node in one.tree.nodes if not node.split}
        return self.answer(*answers) if len(answers) == 1 else ""

    def _rule(self, one: Round) -> str:
        """A stump's question, with what each of its branches answers."""
        if constant := self._constant(one):
            return self.translate("ada.always", answer=constant)
        leaves = one.tree.nodes[1:] if one.tree.depth == 1 and one.tree.leaves <= MAX_TERMS else ()
        question, answers = self.first_question(one.tree), " / ".join(map(self.wording.prediction, leaves))
        return f"{question} → {answers}" if answers else question

    def _search(self, one: Round, m: int, number: int) -> tuple[Scatter, dict[str, int], int]:
        """The frame in which the round's tree is found. Returns what later frames show again."""
        translate, tree = self.translate, one.tree
        output = np.eye(len(tree.data.classes or ()))[tree.predict(self.canvas.columns).astype(int)]
        title = translate("ensemble.tree", number=m + 1)
        plot = self.canvas.picture(translate("ada.own", number=m + 1), output, sizes=self.sizes(one.before))
        columns = {translate("ada.weight"): self.weights, title: self.answered(output)}
        key = "deep" if tree.depth > 1 else "error" if tree.options.criterion.name == "error" else "impurity"
        root = tree.nodes[0]
        ties = translate.some(self.wording.ties(root), 3)
        tie = translate("ada.tie", others=ties) if root.ties and not root.chosen else ""
        facts = {"accent": self.first_question(tree), "measure": measure_name(tree, translate)}
        if constant := self._constant(one):
            key, tie = "constant", translate("ada.one_answer", question=facts["accent"]) if root.split else ""
            facts["accent"] = constant
        least = tree.options.min_samples_leaf
        limited = translate("ada.limited", count=least) if least > 1 else ""
        caption = self.caption(f"ada.search_{key}", tie, limited, number=m + 1, **facts)
        member = self.member(tree, title, number)
        self.frame(f"search{m + 1}", caption, plot, columns, member=member, bars=self._rivals(one))
        plot = {**plot, "title": translate("ada.ringed"), "rings": self.canvas.positions(one.wrong)}
        return plot, columns, member

    def _rivals(self, one: Round) -> Bars:
        """Each feature's best question; or with one feature, its thresholds."""
        translate, tree, root = self.translate, one.tree, one.tree.nodes[0]
        splits: list[Split] = list(root.rivals[:MAX_RIVALS])
        tried = len(root.rivals)
        if len(splits) == 1 and splits[0].threshold is not None:
            found = candidates(tree, root.id, splits[0].feature)
            splits = [*map(found.split, thin(found.gain, found.best[0], MAX_RIVALS))]
            tried = len(found.gain)
        by_error, wording = tree.options.criterion.name == "error", Wording(tree.data, translate)
        entries, measure = [], measure_name(tree, translate)
        lefts = [left if (left := root.impurity - split.gain) > 1e-12 else 0.0 for split in splits]
        texts = weight_texts(lefts, translate) if by_error else map(translate.fixed, lefts)
        for split, left, text in zip(splits, lefts, texts, strict=True):
            taken = bool(root.split) and root.takes(split)
            entries.append(entry(wording.question(split), text, left / (root.impurity or 1), current=taken))
        title = translate("ada.by_error" if by_error else "ada.by_impurity", measure=measure)
        note = translate("ada.some_tried", shown=len(splits), count=tried) if len(splits) < tried else ""
        return {"title": title, "entries": entries, "note": note}

    def round(self, m: int, tally: Floats) -> None:
        translate, one = self.translate, self.ensemble.rounds[m]
        plot, columns, member = self._search(one, m, m + 1)
        if one.error == 0:
            return
        missed = int(self.data.counts_of(np.flatnonzero(one.wrong)).sum())
        facts = {"count": missed, "error": weight_text(one.error, translate), "number": m + 1}
        samme = translate("ada.samme", count=self.classes) if self.classes > 2 else ""
        remarks = (translate("ada.twice"), samme) if m == 0 else ()
        caption = self.caption(
            "ada.error", *remarks, accent=f"α = {translate.rounded(one.alpha, 4)}", **facts
        )
        lines = [error_line(one, translate), alpha_line(one, self.classes, self.ensemble.rate, translate)]
        self.frame(f"error{m + 1}", caption, plot, columns, lines, member=member)

        self.weights, held = self._weights(one.after), float(one.after[one.wrong].sum())
        caption = self.caption("ada.weights", accent=weight_text(held, translate), **facts)
        lines = [z_line(one, translate)]
        for rows, key in ((one.wrong, "ada.wrong_row"), (~one.wrong, "ada.right_row")):
            row = next((int(at) for at in self.listed if rows[at]), int(rows.argmax()))
            lines.append(weight_line(one, row, translate(key, row=self.row_name(row)), translate))
        plot = {**plot, "title": translate("ada.resized"), "sizes": self.sizes(one.after)}
        columns[translate("ada.new_weight")] = self.weights
        self.frame(f"weights{m + 1}", caption, plot, columns, lines, member=member)
        self._vote(f"vote{m + 1}", "ada.vote" if m else "ada.first_vote", m, tally)

    def _vote(self, name: str, key: str, m: int, tally: Floats, *remarks: str) -> None:
        translate = self.translate
        shares, lost = tally / tally.sum(axis=1, keepdims=True), self.lines["training"]["texts"][m]
        test, alpha = [*self.lines.values()][-1]["texts"][m], translate.number(self.ensemble.weights[m])
        by = translate("ensemble.by_weight") if self.data.weighs_rows else ""
        caption = self.caption(key, *remarks, accent=lost, count=m + 1, test=test, alpha=alpha, by=by)
        plot = self.canvas.picture(translate("ada.together", count=m + 1), shares, rings=self.wrong(shares))
        columns = {translate("ada.vote_column"): self.answered(shares)}
        if self.classes == 2:
            sums = np.diff(tally[: len(self.listed), self.ensemble.classes]).ravel().tolist()
            columns = {"F": self.column(map(translate.fixed, sums))} | columns
        chart = self.error_chart, m
        self.frame(name, caption, plot, columns, self._sum(m), chart=chart, sheet=self._rounds(m))

    def _sum(self, m: int) -> list[Line]:
        if self.classes != 2:
            return []
        alphas = (tex(self.translate.rounded(alpha, 4)) for alpha in self.ensemble.weights[: m + 1])
        terms = [f"{alpha} h_{{{at}}}" for at, alpha in enumerate(alphas, 1)]
        if len(terms) > MAX_TERMS:
            terms[MAX_TERMS - 2 : -1] = [r"\cdots"]
        label = self.translate("ada.signs", label=self.answer(self.ensemble.classes[1])[:12])
        return [Line(label, tuple(summed(terms, "F = ")))]

    def _rounds(self, last: int) -> Sheet:
        """The table that students fill in, as far as it has got."""
        translate, first = self.translate, max(0, last - MAX_RIVALS + 1)
        rows, rounds = [], self.ensemble.rounds[first : last + 1]
        errors = weight_texts([one.error for one in rounds], translate)
        for number, (one, error) in enumerate(zip(rounds, errors, strict=True), first + 1):
            z = translate.fixed(one.Z) if one.error else "–"
            rows.append([str(number), self._rule(one), error, translate.fixed(one.alpha), z])
        head = ["#", translate("ada.question"), "ε", "α", "Z"]
        return {"title": translate("ada.rounds"), "head": head, "rows": rows, "marked": [len(rows) - 1]}

    def end(self, tally: Floats | None) -> None:
        translate, ensemble = self.translate, self.ensemble
        if ensemble.dropped:
            plot, columns, member = self._search(ensemble.dropped, len(ensemble), 0)
            error = weight_text(ensemble.dropped.error, translate)
            chance = weight_text(1 - 1 / self.classes, translate)
            caption = self.caption("ada.chance", translate("ada.deeper"), accent=error, chance=chance)
            working = [error_line(ensemble.dropped, translate)]
            self.frame("chance", caption, plot, columns, working, member=member)
        if tally is not None:
            self.chapter("end")
            key = "ada.end_tested" if "test" in self.lines else "ada.end"
            key = key if ensemble.rounds[-1].error else "ada.perfect"
            self._vote("end", key, len(ensemble) - 1, tally, self.cut_short(len(ensemble)))
