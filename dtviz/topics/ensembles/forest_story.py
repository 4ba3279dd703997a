"""A forest's story: trees that differ, their vote on one row, the boundary that it smooths, and the error."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, fields

import numpy as np

from dtviz import progress
from dtviz.engine import Dataset, Floats, Node, Tree
from dtviz.engine.ensembles import Forest, answers
from dtviz.evaluation.ensembles import member_losses, out_of_bag_losses, staged_losses
from dtviz.story import Line, Narrator, Scale, Wording, about, over, ranked_by, tex
from dtviz.story.parts import ScoreLine
from dtviz.text import Translator
from dtviz.topics.ensembles.explaining import conditions
from dtviz.topics.ensembles.narrator import MAX_NARRATED, TOP_NODES, EnsembleNarrator, entry
from dtviz.topics.ensembles.parts import Bars, EnsembleBoard, Panels, Sheet

# The boundary is shown with this many trees, and with all.
STAGES = (1, 2, 3, 5, 10, 25, 50, 100, 250, 500)
MAX_RANKED = 30
MAX_CONDITIONS = 4


@dataclass(frozen=True, eq=False)
class _Voted(Forest):
    """A forest whose first members have voted on some tables already. A table is known by its first column."""

    voter: Forest | None = None
    known: Sequence[tuple[Floats, Sequence[Floats]]] = ()

    def vote(self, m: int, columns: Sequence[Floats]) -> Floats:
        assert self.voter is not None
        votes = next((votes for first, votes in self.known if first is columns[0]), ())
        return votes[m] if m < len(votes) else self.voter.vote(m, columns)


class ForestStory(EnsembleNarrator):
    def __init__(self, forest: Forest, test: Dataset | None, translate: Translator) -> None:
        super().__init__(forest, test, translate)
        self.narrated, columns = self.outlines[:MAX_NARRATED], self.data.columns
        self.votes = [forest.vote(m, columns) for m in range(len(forest))]
        known = [
            (columns[0], self.votes),
            (
                self.canvas.columns[0],
                [forest.vote(m, self.canvas.columns) for m in range(len(self.narrated))],
            ),
        ]
        own = {field.name: getattr(forest, field.name) for field in fields(Forest)}
        self.forest, self.whole = _Voted(**own, voter=forest, known=known), forest

    def tell(self, row: int) -> EnsembleBoard:
        """The storyboard. It follows the row with this number, or with 0, the one that divides the trees most."""
        with progress.part(0, 0.8):
            self.each_tree()
        with progress.part(0.8, 1):
            self.vote(row)
            self.together()
        return self.board()

    def each_tree(self) -> None:
        translate, canvas = self.translate, self.canvas
        self.chapter("trees")
        for m, outline in enumerate(progress.each(self.narrated)):
            tree, folded = self.whole.pictured(m, outline, TOP_NODES)
            draws, title = self.forest.counts[m], translate("ensemble.tree", number=m + 1)
            listed = draws[self.listed].tolist()
            texts = (f"{count} ×" if count else translate("forest.left_out") for count in listed)
            columns, sizes = {translate("forest.drawn"): self.column(texts)}, self.sizes(draws)
            left_out = int((draws == 0).sum())
            facts = {"count": len(draws), "draws": int(draws.sum()), "left_out": left_out, "number": m + 1}
            if m == 0 and left_out:
                key = "forest.draw" if self.forest.replaces else "forest.draw_once"
                caption = self.caption(key, translate("forest.why"), most=int(draws.max()), **facts)
                plot = canvas.bare(translate("forest.sized"), sizes=sizes)
                working = self._left_out_probability()
                self.frame("draw", caption, plot, columns, [working], bars=self._draw_counts(m))
            root, output = tree.nodes[0], self.forest.vote(m, canvas.columns)
            undrawn = Narrator(tree, root, Wording(tree.data, translate)).undrawn()
            question = self.first_question(tree, Wording(tree.data, translate))
            apart, remarks = self._distance(self.votes[0], self.votes[m], 3), [one.text for one in undrawn]
            key = f"forest.{'first' if m == 0 else self.kind}"
            if m == 0 and (sampler := tree.data.feature_sampler) and sampler.count < len(self.data.features):
                key = "forest.first_drawing"
                facts |= {"asked": sampler.count, "features": len(self.data.features)}
            caption = self.caption(
                key, *remarks, accent=question, apart=apart, leaves=outline.leaves, **facts
            )
            plot = canvas.picture(translate("forest.own", number=m + 1), output, shaded=False, sizes=sizes)
            columns[title] = self.answered(output)
            member, bars = self.top(tree, folded, outline.leaves, title, m + 1), self._ranking(tree, root)
            self.frame(f"tree{m + 1}", caption, plot, columns, member=member, bars=bars)

    def _left_out_probability(self) -> Line:
        """The working of the probability that a bootstrap sample leaves a row out."""
        rows, draws = len(self.data), int(self.forest.counts[0].sum())
        power = rf"\left(1 - {over(1, rows)}\right)^{{{draws}}}"
        probability = (1 - 1 / rows) ** draws
        if not self.forest.replaces:
            power, probability = f"1 - {over(draws, rows)}", 1 - draws / rows
        return Line(self.translate("forest.chance"), (power, about(self.translate.fixed(probability))))

    def _draw_counts(self, m: int) -> Bars:
        translate, counts = self.translate, np.bincount(self.forest.counts[m]).tolist()
        entries = []
        for times in np.flatnonzero(counts).tolist():
            label = translate("forest.times", count=times) if times else translate("forest.left_out")
            rows = translate("units.rows", count=counts[times])
            entries.append(entry(label, rows, counts[times] / max(counts), current=not times))
        return {"title": translate("forest.how_often"), "entries": entries, "note": ""}

    def _distance(self, output: Floats, other: Floats, digits: int) -> str:
        """How many classes differ between two outputs, or the mean distance between their numbers."""
        if self.data.classes:
            return self.translate("units.rows", count=int((answers(output) != answers(other)).sum()))
        return self.translate.number(float(np.abs(output - other).mean()), digits)

    def _ranking(self, tree: Tree, root: Node) -> Bars:
        translate, wording = self.translate, Wording(tree.data, self.translate)
        scale = Scale.of(tree, root, translate)
        rivals = sorted(root.rivals, key=lambda rival: -rival.score)
        kept = [rival for at, rival in enumerate(rivals) if at < MAX_RANKED or root.takes(rival)]
        entries = []
        for rival in kept:
            aside = translate("ranking.not_drawn") if rival.barred else ""
            share, taken = rival.score / (rivals[0].score or 1), bool(root.split) and root.takes(rival)
            question, score = wording.question(rival), scale.total(rival.score)
            entries.append(entry(question, score, share, aside, current=taken))
        note = translate("ranking.rest", count=len(rivals) - len(kept)) if len(kept) < len(rivals) else ""
        title = translate("forest.ranking", score=ranked_by(tree, translate))
        return {"title": title, "entries": entries, "note": note}

    def vote(self, number: int) -> None:
        translate, data, canvas = self.translate, self.data, self.canvas
        self.chapter("vote")
        predicted = np.array([answers(vote) for vote in self.votes])
        together = np.mean(self.votes, axis=0)
        uncertainty = -together.max(axis=1) if data.classes else predicted.std(axis=0)
        asked = np.flatnonzero(data.row_numbers == number - 1)
        row = int(asked[0]) if len(asked) else int(self.listed[self.highest_listed(uncertainty[self.listed])])
        cells = [column[row : row + 1] for column in data.columns]
        paths = enumerate(self._way(conditions(one.way(cells), cells, self.wording)) for one in self.narrated)
        lines = [[str(m + 1), path, self.answer(predicted[m, row])] for m, path in paths]
        winner = answers(together)[row]
        facts = {"row": self.row_name(row), "count": len(predicted), "actual": self.answer(data.target[row])}
        counts = np.bincount(predicted[:, row], minlength=len(data.classes)) if data.classes else np.zeros(0)
        pure = not data.classes or np.allclose(counts / len(predicted), together[row])
        if not pure:
            for line, vote in zip(lines, self.votes, strict=False):
                line[-1] += f" ({translate.percent(vote[row].max())})"
        tied = data.classes and (together[row] > together[row].max() - 1e-10).sum() > 1
        caption = self.caption(
            f"forest.vote_{self.kind if pure else 'shares'}",
            translate("forest.tied") if tied else "",
            translate("forest.first_trees", count=MAX_NARRATED) if len(predicted) > MAX_NARRATED else "",
            translate("forest.no_row", row=str(number)) if number and not len(asked) else "",
            accent=self.answer(winner),
            votes=int(counts[winner]) if data.classes else 0,
            share=translate.percent(float(together[row, winner])) if data.classes else "",
            low=self.answer(predicted[:, row].min()),
            high=self.answer(predicted[:, row].max()),
            **facts,
        )
        output = self.forest.output(canvas.columns)
        rings = canvas.positions(np.arange(len(data)) == row)
        plot = canvas.picture(translate("forest.followed", row=facts["row"]), output, rings=rings)
        columns = {translate("forest.all"): self.answered(output)}
        head = [translate(f"forest.{name}") for name in ("tree", "way", "answer")]
        agreeing = [m for m in range(len(lines)) if data.classes and predicted[m, row] == winner]
        sheet = Sheet(
            title=translate("forest.ways", row=facts["row"]), head=head, rows=lines, marked=agreeing
        )
        panels: Panels = {"sheet": sheet}
        if data.classes:
            entries = []
            for k in np.flatnonzero(together[row]).tolist():
                share, trees = together.item(row, k), translate("units.trees", count=int(counts[k]))
                text = f"{trees} · {translate.percent(share)}" if pure else translate.percent(share)
                entries.append(entry(self.answer(k), text, share, current=bool(k == winner)))
            panels["bars"] = {"title": translate("forest.votes"), "entries": entries, "note": ""}
        self.frame("vote", caption, plot, columns, self._mean(predicted[:, row]), **panels)

    def _mean(self, predicted: Floats) -> list[Line]:
        if self.data.classes:
            return []
        total, mean = (self.translate.rounded(float(v), 5) for v in (predicted.sum(), predicted.mean()))
        return [Line(self.translate("forest.mean"), (over(tex(total), len(predicted)), about(mean)))]

    def _way(self, steps: list[str]) -> str:
        if len(steps) > MAX_CONDITIONS:
            steps[MAX_CONDITIONS - 2 : -1] = ["…"]
        return " → ".join(steps) or "–"

    def together(self) -> None:
        translate, forest = self.translate, self.forest
        self.chapter("boundary" if self.data.classes else "curve")
        bagged = bool((forest.counts == 0).any())
        lines = self._unseen_lines() if bagged else self.fit_lines(forest)
        chart = self.chart(translate("forest.unseen" if bagged else "ensemble.errors"), lines)
        for count, output, changed in self._stages():
            key = "alone" if count == 1 else self.kind
            jumpy = translate("forest.jumpy") if bagged and count <= 3 else ""
            trees = translate("units.trees", count=count)
            caption = self.caption(f"forest.stage_{key}", jumpy, accent=trees, changed=changed)
            plot = self.canvas.picture(translate("forest.of_trees", count=count), output)
            answered = {translate("forest.all"): self.answered(output)}
            self.frame(f"with{count}", caption, plot, answered, chart=(chart, count - 1))
        self.chapter("error")
        caption, columns, rings = self.caption("forest.no_bag"), {}, []
        if bagged:
            squared = "" if self.data.classes else translate("forest.squared")
            lone, voted = lines["training"], lines["validated"]
            remark = translate("forest.no_better") if voted["values"][-1] >= lone["values"][-1] else ""
            errors = {"accent": voted["texts"][-1], "lone": lone["texts"][-1]}
            caption = self.caption("forest.error", squared, remark, **errors)
            *_, (rows, unseen) = forest.out_of_bag()
            found = dict(zip(rows.tolist(), answers(unseen).tolist(), strict=True))
            texts = (self.answer(found[row]) if row in found else "–" for row in self.listed.tolist())
            columns = {translate("forest.out_of_bag"): self.column(texts)}
            missed = np.isin(np.arange(len(self.data)), rows[answers(unseen) != self.data.target[rows]])
            rings = self.canvas.positions(missed) if self.data.classes else []
        title = translate("forest.missed") if rings else translate("forest.all_trees")
        plot = {**plot, "title": title, "rings": rings}
        self.frame("error", caption, plot, columns, chart=(chart, len(forest) - 1))

    def _stages(self) -> Iterator[tuple[int, Floats, str]]:
        """For some numbers of trees: that number, their output on the canvas, and the change on all the rows."""
        wanted, before = {*STAGES, len(self.forest)}, self.votes[0]
        outputs = zip(*map(self.forest.staged, (self.canvas.columns, self.data.columns)), strict=True)
        for count, (plotted, every_row) in enumerate(outputs, 1):
            if count in wanted:
                yield count, plotted, self._distance(before, every_row, 2)
                before = every_row

    def _unseen_lines(self) -> dict[str, ScoreLine]:
        translate, forest, test = self.translate, self.forest, self.test
        alone = [float(np.nanmean(member_losses(forest)))] * len(forest)
        lines = {"training": self.line(translate("forest.lone"), alone)}
        lines["validated"] = self.line(translate("forest.out_of_bag"), out_of_bag_losses(forest))
        if test:
            lines["test"] = self.line(translate("ensemble.test"), staged_losses(forest, test))
        return lines
