"""Gradient boosting's story. A round has three frames: the residuals, their tree, and the sum so far."""

from collections.abc import Sequence

import numpy as np

from dtviz import progress
from dtviz.engine import Dataset, Floats, Node
from dtviz.engine.ensembles import GradientBoosting, numeric_target, probability
from dtviz.story import Line, about, over, signed, tex
from dtviz.text import Translator
from dtviz.topics.ensembles.narrator import MAX_NARRATED, EnsembleNarrator
from dtviz.topics.ensembles.parts import EnsembleBoard, Panels, Scatter, Sheet

# A tree of the usual depth is shown whole, since the working is about one of its leaves.
WHOLE_NODES = 15


class GradientStory(EnsembleNarrator):
    def __init__(self, ensemble: GradientBoosting, test: Dataset | None, translate: Translator) -> None:
        super().__init__(ensemble, ensemble.trees, test, translate)
        self.ensemble = ensemble
        self.sums = list(ensemble.sums(self.canvas.columns))
        self.y = numeric_target(self.data)[self.canvas.rows]
        self.lines = self.fit_lines(ensemble)
        self.error_chart = self.chart(self.translate("ensemble.errors"), self.lines)
        self.label = self.answer(self.data.present_classes[-1]) if self.data.classes else ""
        first = self._residuals(0)
        self.span = np.array([first.min(), first.max()])
        self.chapter("rounds")
        start = self._text(ensemble.start)
        caption = self.caption(f"boosting.start_{self.kind}", accent=start, label=self.label)
        recipe = self.recipe("boosting.recipe")
        self.frame("start", caption, self._model(0), self._columns(0), [self._start()], sheet=recipe)

    def tell(self, rates: Sequence[GradientBoosting]) -> EnsembleBoard:
        """The storyboard. `rates` are the same model at several learning rates, to compare."""
        with progress.part(0, 0.8):
            for m in progress.each(range(min(len(self.ensemble), MAX_NARRATED))):
                self.round(m)
        with progress.part(0.8, 1):
            self.rates(rates or [self.ensemble])
        return self.board()

    def _text(self, value: float) -> str:
        return self.translate.number(value if abs(value) > 1e-12 * np.ptp(self.y) else 0, 4)

    def _start(self) -> Line:
        data, translate = self.data, self.translate
        w = data.weights_of(np.arange(len(data)))
        top = float((w * numeric_target(data)).sum())
        ending = about(self._text(self.ensemble.start))
        bottom = data.weight - top if data.classes else data.weight
        share = over(tex(translate.number(top, 8)), tex(translate.number(bottom, 8)))
        return Line("", ("F", rf"= \ln {share}" if data.classes else f"= {share}", ending))

    def _guesses(self, m: int) -> Floats:
        """F or p for the rows that are shown, after m trees."""
        F = self.sums[m][: len(self.y)]
        return probability(F) if self.data.classes else F

    def _residuals(self, m: int) -> Floats:
        return np.asarray(self.y - self._guesses(m))

    def _sizes(self, residuals: Floats) -> int:
        return self.canvas.keep(np.maximum(2 * np.abs(residuals), 1e-3))

    def _column(self, values: Floats) -> int:
        return self.column(map(self._text, values[: len(self.listed)].tolist()))

    def _columns(self, m: int) -> dict[str, int]:
        columns = {"F": self._column(self.sums[m])}
        return columns | {"p": self._column(self._guesses(m))} if self.data.classes else columns

    def _model(self, m: int) -> Scatter:
        title = self.translate("boosting.sum_of", count=m) if m else self.translate("boosting.guess")
        return self.canvas.picture(title, self.ensemble.as_output(self.sums[m]))

    def round(self, m: int) -> None:
        translate, canvas, tree = self.translate, self.canvas, self.ensemble.trees[m]
        residuals, step = self._residuals(m), self.ensemble.steps[m][tree.apply(canvas.columns)]
        at = self.highest_listed(np.abs(residuals[: len(self.listed)]))
        row, r = translate("boosting.row", row=self.row_name(canvas.rows[at])), self._column(residuals)
        plot: Scatter = {**self._model(m), "title": translate(f"boosting.misses_{self.kind}"), "rings": [at]}
        if self.data.classes:
            plot["sizes"] = self._sizes(residuals)
        else:
            plot["stalks"] = canvas.keep(self._guesses(m) if canvas.features else self.y)
        difference = f"= {tex(translate.number(self.y[at], 6))} - {signed(self._text(self._guesses(m)[at]))}"
        line = Line(row, ("r", difference, about(self._text(residuals[at]))))
        caption = self.caption(f"boosting.residuals_{self.kind}", number=m + 1, label=self.label)
        panels = (
            Panels(chart=(self.error_chart, m - 1)) if m else Panels(sheet=self.recipe("boosting.recipe"))
        )
        self.frame(f"residuals{m + 1}", caption, plot, self._columns(m) | {"r": r}, [line], **panels)

        title, question = translate("ensemble.tree", number=m + 1), self.first_question(tree)
        caption = self.caption(f"boosting.tree_{self.kind}", accent=question, number=m + 1)
        added = {translate("boosting.step"): self._column(step)}
        plot, working = self._fit(m, residuals, step, at), self._step(m, at)
        panels = {"member": self.member(tree, title, m + 1, WHOLE_NODES), "leaf": self._leaf(m, at).id}
        self.frame(f"tree{m + 1}", caption, plot, {"r": r} | added, working, **panels)
        for box in self.members[-1]["tree"]["nodes"]:
            box["prediction"] = self._text(self.ensemble.steps[m][box["id"]])

        before, after = (self._text(self.sums[turn][at]) for turn in (m, m + 1))
        rate, error = translate.exact(self.ensemble.rate), self.lines["training"]["texts"][m]
        total = f"= {tex(before)}", rf"+ {tex(rate)} \cdot {signed(self._text(step[at]))}"
        caption = self.caption("boosting.sum", name=self.loss_name, accent=rate, number=m + 1, error=error)
        line = Line(row, ("F", *total, about(after)))
        plot = {**self._model(m + 1), "rings": [at]}
        columns = added | self._columns(m + 1)
        self.frame(f"sum{m + 1}", caption, plot, columns, [line], chart=(self.error_chart, m))

    def _fit(self, m: int, residuals: Floats, step: Floats, at: int) -> Scatter:
        """The tree against the residuals that it was fitted to."""
        translate, canvas, title = self.translate, self.canvas, self.translate("boosting.fit", number=m + 1)
        if self.data.classes:
            sizes = self._sizes(residuals)
            pushes = canvas.picture(translate("boosting.pushes", number=m + 1), self.ensemble.as_output(step))
            return {**pushes, "sizes": sizes, "rings": [at]}
        span = np.append(self.span, residuals)
        axis = canvas.axis(translate("boosting.residual"), residuals, span=span)
        if canvas.features:
            line = canvas.keep(step[len(residuals) :])
            return {**canvas.bare(title), "up": axis, "line": line, "rings": [at]}
        up = canvas.axis(translate("boosting.step"), step[: len(residuals)], span=span)
        return {"title": title, "across": axis, "up": up, "diagonal": True, "rings": [at]}

    def _leaf(self, m: int, at: int) -> Node:
        tree, row = self.ensemble.trees[m], self.canvas.rows[at]
        return tree.node(int(tree.apply([column[row : row + 1] for column in self.data.columns])[0]))

    def _step(self, m: int, at: int) -> list[Line]:
        """What the leaf of one row adds."""
        tree, row, leaf = self.ensemble.trees[m], self.canvas.rows[at], self._leaf(m, at)
        w, bottom, rule = tree.data.weights_of(leaf.rows), leaf.weight, over(r"\Sigma r", "n")
        if self.data.classes:
            p = numeric_target(self.data)[leaf.rows] - tree.data.target[leaf.rows]
            bottom, rule = float((w * p * (1 - p)).sum()), over(r"\Sigma r", r"\Sigma p (1 - p)")
        numbers = over(tex(self._text(leaf.prediction * leaf.weight)), tex(self.translate.number(bottom, 4)))
        ending = about(self._text(self.ensemble.steps[m][leaf.id]))
        label = self.translate("boosting.leaf", row=self.row_name(row))
        return [Line(label, (rule, rf"\approx {numbers}", ending))]

    def rates(self, ensembles: Sequence[GradientBoosting]) -> None:
        translate = self.translate
        self.chapter("rate")
        found = [self.lines if one is self.ensemble else self.fit_lines(one) for one in ensembles]
        rows = [
            [translate.exact(ensemble.rate), *(line["texts"][-1] for line in lines.values())]
            for ensemble, lines in zip(ensembles, found, strict=True)
        ]
        head = [translate("boosting.rate_column"), *(line["label"] for line in self.lines.values())]
        for at, (ensemble, lines) in enumerate(zip(ensembles, found, strict=True)):
            deciding = lines.get("test", lines["training"])
            best = int(np.argmin(deciding["values"]))
            key = "overfits" if deciding["values"][best] < deciding["values"][-1] else "falling"
            key = f"boosting.rate_{key}" if "test" in lines else "boosting.rate_untested"
            facts = {"accent": rows[at][0], "training": rows[at][1], "test": rows[at][-1]}
            lowest, remark = deciding["texts"][best], self.cut_short(len(ensemble))
            caption = self.caption(key, remark, count=len(ensemble), best=best + 1, lowest=lowest, **facts)
            output = ensemble.output(self.canvas.columns)
            plot = self.canvas.picture(translate("boosting.sum_of", count=len(ensemble)), output)
            columns = {translate("ensemble.prediction"): self.answered(output)}
            chart = self.chart(translate("boosting.at_rate", rate=rows[at][0]), lines), len(ensemble) - 1
            title = translate("boosting.after", count=len(ensemble))
            sheet: Sheet = {"title": title, "head": head, "rows": rows, "marked": [at]}
            self.frame(f"rate{at + 1}", caption, plot, columns, chart=chart, sheet=sheet)
