"""The base class of each ensemble's story: it gathers the frames, members and charts of a storyboard."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Unpack

import numpy as np

from dtviz.engine import Array, Dataset, Floats, Options, Tree, criteria_for, cut, grow
from dtviz.engine.ensembles import BaseEnsemble, answers
from dtviz.engine.ensembles.outline import Outline
from dtviz.evaluation.ensembles import staged_losses
from dtviz.story import Caption, Line, Remark, Wording, Working, tree_picture
from dtviz.story.board import BoardWriter, caption_fields, depth_that_fits
from dtviz.story.conditions import row_name
from dtviz.story.following import table_row
from dtviz.story.parts import Chart, ScoreLine
from dtviz.story.scores import score_text
from dtviz.text import Translator
from dtviz.topics.ensembles.canvas import Canvas
from dtviz.topics.ensembles.parts import EnsembleBoard, EnsembleFrame, Listed, Member, Panels, Scatter, Sheet

# The most members that are stepped through one by one, and the most nodes that a picture of one has.
MAX_NARRATED = 100
TOP_NODES = 7
# The table lists this many rows, and this many features.
MAX_LISTED, MAX_FEATURES = 60, 4


class EnsembleNarrator:
    # What the charts of the error count.
    across = "trees_axis"

    def __init__(
        self,
        ensemble: BaseEnsemble,
        test: Dataset | None,
        translate: Translator,
        tried: Sequence[Outline] = (),
    ) -> None:
        """`tried` stands in for the members' outlines, where a tree that is no member is shown too."""
        self.data, self.test, self.translate = ensemble.data, test, translate
        self.kind = "classes" if self.data.classes else "numbers"
        wrong = "ensemble.wrong_weight" if self.data.weighs_rows else "ensemble.wrong"
        self.loss_name = translate(wrong if self.data.classes else "ensemble.squared")
        self.wording = Wording(self.data, translate)
        self.outlines = tried or [*map(ensemble.outline, range(len(ensemble)))]
        self.canvas = Canvas(self.data, self.outlines, self.wording)
        self.listed = self.canvas.rows[:MAX_LISTED]
        plotted = self.data.take(self.canvas.rows)
        self.writer = BoardWriter(
            grow(plotted, Options(criteria_for(plotted.task)[0], max_depth=0)), translate
        )
        self.frames, self.members = list[EnsembleFrame](), list[Member]()
        self.chapters, self.charts, self.texts = list[str](), list[tuple[str, Chart]](), list[list[str]]()

    def chapter(self, name: str) -> None:
        self.chapters.append(self.translate(f"ensemble.chapter.{name}"))

    def caption(self, key: str, *remarks: str, **facts: object) -> Caption:
        """The caption from the catalogue's `KEY.headline` and `KEY.detail`. The fact `accent` is coloured."""
        headline, detail = (self.translate(f"{key}.{part}", **facts) for part in ("headline", "detail"))
        accent = str(facts.get("accent", ""))
        return Caption(headline, detail, accent, tuple(map(Remark, filter(None, remarks))))

    def frame(
        self,
        name: str,
        caption: Caption,
        plot: Scatter,
        columns: Mapping[str, int],
        lines: Sequence[Line] = (),
        **panels: Unpack[Panels],
    ) -> None:
        """Add a frame, with the panels that stand beside its plot."""
        frame: EnsembleFrame = {
            **panels,
            **caption_fields(caption),
            "name": name,
            "chapter": len(self.chapters) - 1,
            "plot": plot,
            "columns": list(columns.items()),
            "marked": [at for at in plot.get("rings", ()) if at < MAX_LISTED],
        }
        if lines:
            frame["working"] = self.writer.formulas.working(Working(tuple(lines)))
        self.frames.append(frame)

    def recipe(self, key: str) -> Sheet:
        """What each round does. The catalogue has the steps, with | between them."""
        steps = [[str(at), step] for at, step in enumerate(self.translate(key).split("|"), 1)]
        return {"title": self.translate("ada.each_round"), "head": [], "rows": steps, "marked": []}

    def cut_short(self, rounds: int, narrated: int = MAX_NARRATED) -> str:
        """A remark if there are more rounds than are stepped through."""
        return self.translate("ensemble.first_rounds", count=narrated) if rounds > narrated else ""

    def first_question(self, tree: Tree, wording: Wording | None = None) -> str:
        split = tree.nodes[0].split
        return (wording or self.wording).question(split) if split else self.translate("forest.nothing")

    def column(self, texts: Iterable[str]) -> int:
        self.texts.append(list(texts))
        return len(self.texts) - 1

    def answer(self, value: float) -> str:
        classes = self.data.classes
        return self.wording.label(classes[int(value)]) if classes else self.translate.rounded(value, 4)

    def answered(self, output: Floats) -> int:
        """A column of what a model answers, from its output on the canvas."""
        return self.column(map(self.answer, answers(output[: len(self.listed)]).tolist()))

    def wrong(self, output: Floats) -> list[int]:
        """The rows on the canvas whose class it gets wrong."""
        rows = self.canvas.rows
        missed = answers(output[: len(rows)]) != self.data.target[rows]
        return [int(at) for at in np.flatnonzero(missed)] if self.data.classes else []

    def member(self, tree: Tree, title: str, number: int = 0, max_nodes: int = TOP_NODES) -> int:
        """Add a picture of a tree's top, and return its position."""
        depth = max(1, depth_that_fits(tree, max_nodes))
        folded = [node.id for node in tree.nodes if node.depth == depth and node.split]
        return self.top(cut(tree, set(folded)), folded, tree.leaves, title, number)

    def top(self, tree: Tree, folded: list[int], leaves: int, title: str, number: int) -> int:
        """Like `member`, for a tree that is cut already. `leaves` are those of the whole."""
        key = "early.titled_top" if folded else "early.titled"
        title = self.translate(key, title=title, count=leaves)
        top = tree_picture(tree, Wording(tree.data, self.translate))
        span = None if tree.data.classes else tree.data.target_range
        self.members.append({"title": title, "tree": top, "folded": folded, "range": span, "number": number})
        return len(self.members) - 1

    def loss(self, lost: float) -> str:
        if lost != lost:
            return "–"
        if self.data.classes:
            return self.translate.percent(round(lost, 12))
        return score_text(self.data, lost, self.translate)

    def line(self, label: str, losses: Sequence[float]) -> ScoreLine:
        return {"label": label, "values": np.nan_to_num(losses).tolist(), "texts": [*map(self.loss, losses)]}

    def fit_lines(self, ensemble: BaseEnsemble) -> dict[str, ScoreLine]:
        """The loss after each member, on the training rows and on any that are held out."""
        parts = {"training": self.data} | ({"test": self.test} if self.test else {})
        losses = {name: staged_losses(ensemble, rows) for name, rows in parts.items()}
        return {name: self.line(self.translate(f"ensemble.{name}"), losses[name]) for name in losses}

    def chart(self, title: str, lines: dict[str, ScoreLine]) -> int:
        translate, count = self.translate, len(lines["training"]["values"])
        step = next(step for step in (1, 2, 5, 10, 20, 50, 100, 500, 1000) if count <= 6 * step)
        ticks = [(at, translate.count(at)) for at in sorted({1, *range(step, count + 1, step)})]
        x, across, up = list(range(1, count + 1)), translate(f"ensemble.{self.across}"), self.loss_name
        chart = Chart(
            across=across, up=up, percent=bool(self.data.classes), x=x, ticks=ticks, lines=lines, marks=[]
        )
        self.charts.append((title, chart))
        return len(self.charts) - 1

    def highest_listed(self, merit: Floats) -> int:
        """The position of the listed row with the highest value, among those that the plot can ring if any."""
        return int(np.where(self.canvas.placed[: len(self.listed)], merit, -np.inf).argmax())

    def row_name(self, row: int) -> str:
        return row_name(self.data, self.data.row_numbers[row])

    def sizes(self, weights: Array) -> int:
        own = weights[self.canvas.rows]
        return self.canvas.keep(own / (own[own > 0].mean() if own.any() else 1))

    def board(self) -> EnsembleBoard:
        return {
            **self.writer.common("ensembles", "ensemble"),
            "frames": self.frames,
            "chapters": self.chapters,
            "members": self.members,
            "charts": self.charts,
            "series": self.canvas.series,
            "texts": self.texts,
            "edges": [edges.tolist() for edges in self.canvas.edges],
            "table": self._table(),
            "notes": self._notes(),
        }

    def _table(self) -> Sheet:
        data, features = self.data, sorted(self.canvas.ranked[:MAX_FEATURES])
        rows = []
        for at in self.listed.tolist():
            row = table_row(data, at, self.wording)
            target = row.actual_text or self.translate.exact(row.actual or 0)
            rows.append([self.row_name(at), *(row.texts[one] for one in features), target])
        head = ["#", *map(self.wording.name, features), self.wording.label(data.target_name)]
        if data.weights is not None:
            head.insert(-1, self.wording.label(data.weights_name or ""))
            for line, weight in zip(rows, data.weights[self.listed].tolist(), strict=True):
                line.insert(-1, self.translate.weight(weight))
        return {"title": self.translate("player.rows"), "head": head, "rows": rows, "marked": []}

    def _notes(self) -> tuple[str, str, str]:
        translate, data, canvas = self.translate, self.data, self.canvas
        plot, table = list[str](), list[str]()
        sliced = translate("ensemble.slice") if 0 < len(canvas.features) < len(data.features) else ""
        for notes, rows in ((plot, canvas.rows), (table, self.listed)):
            if len(rows) < len(data):
                notes.append(translate("ensemble.some_rows", shown=len(rows), count=len(data)))
        if len(data.features) > MAX_FEATURES:
            table.append(translate("ensemble.some_features"))
        if not canvas.placed.all():
            plot.append(translate("ensemble.blanks", count=int((~canvas.placed).sum())))
        return " ".join(plot), " ".join(table), sliced


def entry(label: str, value: str, share: float, aside: str = "", *, current: bool) -> Listed:
    return {"label": label, "value": value, "share": round(share, 3), "aside": aside, "current": current}
