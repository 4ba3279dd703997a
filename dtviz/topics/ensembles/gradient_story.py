"""Gradient boosting's story. Each tree has two frames, its residuals and itself, and each round ends on the sum."""

from collections.abc import Sequence

import numpy as np

from dtviz import progress
from dtviz.engine import Dataset, Floats, Node
from dtviz.engine.ensembles import GradientBoosting, guesses, numeric_target, scored_classes
from dtviz.engine.ensembles.gradient import first_guess
from dtviz.story import Line, Wording, about, over, signed, tex
from dtviz.story.theme import value_colour
from dtviz.text import Translator
from dtviz.topics.ensembles.narrator import MAX_NARRATED, EnsembleNarrator
from dtviz.topics.ensembles.parts import EnsembleBoard, Panels, Scatter, Sheet

# The most classes whose sums get a line of working, or a column of the table.
MAX_SUMS = 4


class GradientStory(EnsembleNarrator):
    """m is a tree's number, from 0. Its round is m // K, and its sum m % K."""

    section = "boosting"
    # A tree of the usual depth is shown whole, since the working is about one of its leaves.
    whole_nodes = 15

    def __init__(self, ensemble: GradientBoosting, test: Dataset | None, translate: Translator) -> None:
        super().__init__(ensemble, test, translate)
        self.ensemble, self.K = ensemble, ensemble.per_round
        self.kind = "many" if self.K > 1 else self.kind
        self.narrated = min(ensemble.rounds, max(1, MAX_NARRATED // self.K))
        self.sums = [
            F for F, _ in zip(ensemble.sums(self.canvas.columns), range(self.narrated + 1), strict=False)
        ]
        self.y = numeric_target(self.data)[self.canvas.rows]
        self.labels = [*map(self.answer, scored_classes(self.data))] or [""]
        self.across = "rounds_axis" if self.K > 1 else self.across
        self.lines = self.fit_lines(ensemble)
        self.error_chart = self.chart(self.translate("ensemble.errors"), self.lines)
        first = self.residuals(0)
        self.span = np.array([first.min(), first.max()])

    def tell(self, rates: Sequence[GradientBoosting]) -> EnsembleBoard:
        """The storyboard. `rates` are the same model at several learning rates, to compare."""
        self.chapter("rounds")
        self.start()
        with progress.part(0, 0.8):
            for number in progress.each(range(self.narrated)):
                for m in range(number * self.K, (number + 1) * self.K):
                    self.one_tree(m, at := self.followed(m))
                self.added(number, at)
        with progress.part(0.8, 1):
            self.rates(rates or [self.ensemble])
        return self.board()

    def text(self, value: float) -> str:
        return self.translate.rounded(value if abs(value) > 1e-12 * np.ptp(self.y) else 0, 4)

    def facts(self, m: int) -> dict[str, object]:
        """What any sentence about a tree may name."""
        return {"number": m + 1, "round": m // self.K + 1, "label": self.labels[m % self.K]}

    def start(self) -> None:
        data, start = self.data, self.ensemble.start
        usual = np.allclose(start, first_guess(data), rtol=1e-5, atol=1e-5)
        facts = {"accent": self.text(start[0]), "label": self.labels[0], "count": self.K}
        caption = self.caption(f"boosting.{'start' if usual else 'given'}_{self.kind}", **facts)
        lines = [self._start(k) for k in range(min(self.K, MAX_SUMS))] if usual else []
        recipe = self.recipe(f"{self.section}.recipe")
        self.frame("start", caption, self.model(0), self._sum_columns(0), lines, sheet=recipe)

    def _start(self, k: int) -> Line:
        data, translate = self.data, self.translate
        tops = data.weights_of(np.arange(len(data))) @ numeric_target(data)
        ending = about(self.text(self.ensemble.start[k]))
        bottom = data.weight - tops[k] if self.kind == "classes" else data.weight
        share = over(tex(translate.number(tops[k], 8)), tex(translate.number(bottom, 8)))
        if self.K > 1:
            mean = signed(self.text(np.log(tops / data.weight).mean()))
            return Line(self.labels[k], ("F", rf"= \ln {share}", f"- {mean}", ending))
        return Line("", ("F", rf"= \ln {share}" if data.classes else f"= {share}", ending))

    def guesses(self, m: int) -> Floats:
        """F or p for the rows that are shown, as tree m finds them."""
        return guesses(self.data, self.sums[m // self.K][: len(self.y)])[:, m % self.K]

    def residuals(self, m: int) -> Floats:
        return np.asarray(self.y[:, m % self.K] - self.guesses(m))

    def followed(self, m: int) -> int:
        """The row that a round works through: the listed one that it misses most."""
        misses = self.y - guesses(self.data, self.sums[m // self.K][: len(self.y)])
        return self.highest_listed(np.abs(misses[: len(self.listed)]).sum(axis=1))

    def row_label(self, at: int) -> str:
        return self.translate("boosting.row", row=self.row_name(self.canvas.rows[at]))

    def _sizes(self, residuals: Floats) -> int:
        return self.canvas.keep(np.maximum(2 * np.abs(residuals), 1e-3))

    def numbers(self, values: Floats) -> int:
        """A column of the table."""
        return self.column(map(self.text, values[: len(self.listed)].tolist()))

    def columns(self, m: int) -> dict[str, int]:
        columns = {"F": self.numbers(self.sums[m // self.K][:, m % self.K])}
        return columns | {"p": self.numbers(self.guesses(m))} if self.data.classes else columns

    def _sum_columns(self, rounds: int) -> dict[str, int]:
        if self.K == 1:
            return self.columns(rounds)
        shown = range(min(self.K, MAX_SUMS))
        return {f"p({self.labels[k]})": self.numbers(self.guesses(rounds * self.K + k)) for k in shown}

    def model(self, rounds: int) -> Scatter:
        count = rounds * self.K
        title = self.translate("boosting.sum_of", count=count) if count else self.translate("boosting.guess")
        return self.canvas.picture(title, self.ensemble.as_output(self.sums[rounds]))

    def one_tree(self, m: int, at: int) -> None:
        residuals = self.residuals(m)
        y, guess = self.translate.number(self.y[at, m % self.K], 6), self.text(self.guesses(m)[at])
        line = Line(
            self.row_label(at), ("r", f"= {tex(y)} - {signed(guess)}", about(self.text(residuals[at])))
        )
        own = {"r": self.numbers(residuals)}
        self.misses(m, at, own, [line])
        self.grown(m, at, own, self._step(m, at))

    def misses(self, m: int, at: int, own: dict[str, int], working: list[Line]) -> None:
        """The frame of what is still wrong. `own` are the columns that the tree learns from."""
        canvas, number = self.canvas, m // self.K
        title = self.translate(f"{self.section}.misses_{'classes' if self.data.classes else 'numbers'}")
        plot: Scatter = {**self.model(number), "title": title, "rings": [at]}
        if self.data.classes:
            plot["sizes"] = self._sizes(self.residuals(m))
        else:
            plot["stalks"] = canvas.keep(self.guesses(m) if canvas.features else self.y[:, 0])
        remark = self.translate("boosting.weights") if self.data.weighted else ""
        caption = self.caption(f"{self.section}.residuals_{self.kind}", remark, **self.facts(m))
        recipe = self.recipe(f"{self.section}.recipe")
        panels = Panels(chart=(self.error_chart, number - 1)) if number else Panels(sheet=recipe)
        self.frame(f"residuals{m + 1}", caption, plot, self.columns(m) | own, working, **panels)

    def grown(self, m: int, at: int, own: dict[str, int], working: list[Line], *remarks: str) -> None:
        """The frame of the finished tree, with each leaf's step."""
        translate, tree = self.translate, self.ensemble.trees[m]
        question = self.first_question(tree, Wording(tree.data, translate))
        key = f"{self.section}.tree_{self.kind}" if tree.splits else "boosting.tree_leaf"
        caption = self.caption(key, *remarks, accent=question, count=self.K, less=self.K - 1, **self.facts(m))
        step = self.ensemble.step(m, self.canvas.columns)
        columns = own | {translate("boosting.step"): self.numbers(step)}
        member = self.member(tree, self.title(m), m + 1, self.whole_nodes)
        plot = self._fit(m, step, at)
        self.frame(f"tree{m + 1}", caption, plot, columns, working, member=member, leaf=self.leaf(m, at).id)
        self._with_steps(member, m)

    def _with_steps(self, member: int, m: int) -> None:
        """A picture's nodes show their steps. In log-odds those can pass any residual, so the key must reach them."""
        picture = self.members[member]
        boxes = picture["tree"]["nodes"]
        steps = [float(self.ensemble.steps[m][box["id"]]) for box in boxes]
        values = [*steps, *(picture["range"] or ())]
        low, high = picture["range"] = min(values), max(values)
        for box, step in zip(boxes, steps, strict=True):
            box["prediction"], box["colour"] = self.text(step), value_colour(step, low, high)

    def title(self, m: int) -> str:
        return self.translate("ensemble.tree_for" if self.K > 1 else "ensemble.tree", **self.facts(m))

    def added(self, number: int, at: int) -> None:
        """The frame of the sum after a round."""
        translate, lines, columns = self.translate, [], dict[str, int]()
        rate, error = translate.exact(self.ensemble.rate), self.lines["training"]["texts"][number]
        for k in range(min(self.K, MAX_SUMS)):
            step = self.ensemble.step(number * self.K + k, self.canvas.columns)
            before, after = (self.text(self.sums[turn][at, k]) for turn in (number, number + 1))
            total = f"= {tex(before)}", rf"+ {tex(rate)} \cdot {signed(self.text(step[at]))}"
            lines.append(
                Line(self.labels[k] if self.K > 1 else self.row_label(at), ("F", *total, about(after)))
            )
            columns = {translate("boosting.step"): self.numbers(step)} if self.K == 1 else {}
        facts = {"name": self.loss_name, "error": error, "row": self.row_name(self.canvas.rows[at])}
        key = "boosting.sum_many" if self.K > 1 else "boosting.sum"
        caption = self.caption(key, accent=rate, number=number + 1, **facts)
        plot: Scatter = {**self.model(number + 1), "rings": [at]}
        columns |= self._sum_columns(number + 1)
        self.frame(f"sum{number + 1}", caption, plot, columns, lines, chart=(self.error_chart, number))

    def _fit(self, m: int, step: Floats, at: int) -> Scatter:
        """The tree against the residuals that it was fitted to."""
        translate, canvas, residuals = self.translate, self.canvas, self.residuals(m)
        if self.K > 1:
            title, own = translate("boosting.raises", **self.facts(m)), scored_classes(self.data)[m % self.K]
            return canvas.patches(title, own, step > 0, sizes=self._sizes(residuals), rings=[at])
        if self.data.classes:
            title, output = translate("boosting.pushes", number=m + 1), self.ensemble.as_output(step[:, None])
            return canvas.picture(title, output, sizes=self._sizes(residuals), rings=[at])
        title, span = translate("boosting.fit", number=m + 1), np.append(self.span, residuals)
        axis = canvas.axis(translate("boosting.residual"), residuals, span=span)
        if canvas.features:
            line = canvas.keep(step[len(residuals) :])
            return {**canvas.bare(title), "up": axis, "line": line, "rings": [at]}
        up = canvas.axis(translate("boosting.step"), step[: len(residuals)], span=span)
        return {"title": title, "across": axis, "up": up, "diagonal": True, "rings": [at]}

    def leaf(self, m: int, at: int) -> Node:
        tree, row = self.ensemble.trees[m], self.canvas.rows[at]
        return tree.node(int(tree.apply([column[row : row + 1] for column in self.data.columns])[0]))

    def _step(self, m: int, at: int) -> list[Line]:
        """What the leaf of one row adds."""
        tree, row, leaf = self.ensemble.trees[m], self.canvas.rows[at], self.leaf(m, at)
        w, total = tree.data.weights_of(leaf.rows), r"\Sigma w" if self.data.weighted else r"\Sigma"
        bottom, rule = leaf.weight, over(f"{total} r", total if self.data.weighted else "n")
        if self.data.classes:
            p = numeric_target(self.data)[leaf.rows, m % self.K] - tree.data.target[leaf.rows]
            bottom, rule = float((w * p * (1 - p)).sum()), over(f"{total} r", f"{total} p (1 - p)")
        numbers = over(tex(self.text(leaf.prediction * leaf.weight)), tex(self.translate.rounded(bottom, 4)))
        factor = rf"{over(self.K - 1, self.K)} \cdot " if self.K > 1 else ""
        ending = about(self.text(self.ensemble.steps[m][leaf.id]))
        label = self.translate("boosting.leaf", row=self.row_name(row))
        return [Line(label, (factor + rule, rf"\approx {factor}{numbers}", ending))]

    def rates(self, ensembles: Sequence[GradientBoosting]) -> None:
        translate = self.translate
        self.chapter("rate")
        found = [self.lines if one is self.ensemble else self.fit_lines(one) for one in ensembles]
        rows = [
            [translate.exact(ensemble.rate), *(line["texts"][-1] for line in lines.values())]
            for ensemble, lines in zip(ensembles, found, strict=True)
        ]
        head = [translate("boosting.rate_column"), *(line["label"] for line in self.lines.values())]
        remark = self.cut_short(self.ensemble.rounds, self.narrated)
        for at, (ensemble, lines) in enumerate(zip(ensembles, found, strict=True)):
            deciding = lines.get("test", lines["training"])
            best = int(np.argmin(deciding["values"]))
            values = deciding["values"]
            falling = values[-1] > 0 and best == len(values) - 1
            key = "overfits" if values[best] < values[-1] else "falling" if falling else "level"
            key = f"boosting.rate_{key}" if "test" in lines else "boosting.rate_untested"
            facts = {"accent": rows[at][0], "training": rows[at][1], "test": rows[at][-1]}
            lowest, trees = deciding["texts"][best], (best + 1) * self.K
            caption = self.caption(key, remark, count=len(ensemble), best=trees, lowest=lowest, **facts)
            output = ensemble.output(self.canvas.columns)
            plot = self.canvas.picture(translate("boosting.sum_of", count=len(ensemble)), output)
            columns = {translate("ensemble.prediction"): self.answered(output)}
            chart = self.chart(translate("boosting.at_rate", rate=rows[at][0]), lines), ensemble.rounds - 1
            title = translate("boosting.after", count=len(ensemble))
            sheet: Sheet = {"title": title, "head": head, "rows": rows, "marked": [at]}
            self.frame(f"rate{at + 1}", caption, plot, columns, chart=chart, sheet=sheet)
