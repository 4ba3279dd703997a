"""The storyboard of rpart's pruning: the whole tree, then a frame for each line of the cp table."""

import math

from dtviz.engine import DEFAULTS, Tree, cp_pruning, cut
from dtviz.engine.cp_pruning import CpLine, cp_path, cp_table
from dtviz.evaluation.crossval import Validated
from dtviz.story import Caption, Line, Remark, Working, about, over, tex, tree_picture
from dtviz.story.alphas import branch_name, rounded_up
from dtviz.story.board import MAX_NODES, BoardWriter, caption_fields, top_of
from dtviz.story.listing import listing
from dtviz.text import Translator
from dtviz.topics.prune.own import OwnBoard, OwnFrame, Sheet, own_frame

LINES = {"price": "cp * tree.nodes[0].errors", "keep": "found[node.id] = branch"}
DIGITS = 6


def cp_board(whole: Tree, validated: Validated | None, translate: Translator) -> OwnBoard:
    steps = _Steps(whole, validated, translate)
    start = [steps.start()] if steps.fits else []
    return {
        **steps.writer.common("prune", "own"),
        "frames": [*start, *map(steps.frame, reversed(range(len(steps.lines))))],
        "pictures": [tree_picture(steps.drawn, steps.writer.wording)] if steps.fits else [],
        "sheet": steps.sheet(),
        "listing": listing(cp_pruning.branches, LINES, "cp_code", translate),
    }


class _Steps:
    def __init__(self, whole: Tree, validated: Validated | None, translate: Translator) -> None:
        self.whole, self.validated, self.translate, self.cp = whole, validated, translate, whole.options.cp
        self.path, self.lines = cp_path(whole, self.cp), cp_table(whole, self.cp)
        self.branches, self.root = cp_pruning.branches(whole, self.cp), whole.nodes[0].errors
        self.fits, self.drawn = len(whole.nodes) <= MAX_NODES, top_of(cut(whole, self.path[1].cut), MAX_NODES)
        self.writer = BoardWriter(whole if self.fits else self.drawn, translate)
        self.kind = "weights" if whole.data.classes and not whole.data.in_rows else whole.data.task

    def start(self) -> OwnFrame:
        translate, price = self.translate, self._amount(self.cp * self.root)
        leaves = translate("units.leaves", count=self.whole.leaves)
        detail = translate(f"cp.start_{self.kind}", cp=self.cp, root=self._amount(self.root), price=price)
        remarks = (Remark(translate("cp.unpruned")),) if self.whole.options.unpruned else ()
        caption = Caption(translate("cp.start", leaves=leaves), detail, leaves, remarks)
        frame = own_frame(caption_fields(caption), {"lines": ["price"], "values": {"price": price}})
        return {**frame, "working": self.writer.formulas.working(Working((self._price(),)))}

    def frame(self, at: int) -> OwnFrame:
        translate, line, own = self.translate, self.lines[at], at == len(self.lines) - 1
        step, drawn = self.path[line.step], {node.id for node in self.drawn.splits}
        leaves, cp = translate("units.leaves", count=step.leaves), translate.exact(self.cp)
        left, remarks = line.error * self.root, self._remarks(line)
        relative = (over(tex(self._amount(left)), tex(self._amount(self.root))), self._ending(line.error))
        if own:
            question, first = "", self._price()
            key = f"cp.own_{self.kind}" if self.whole.splits else "cp.never_split"
            detail = translate(key, price=self._amount(self.cp * self.root))
        else:
            if (cp := translate.exact(self._to_type(at, DIGITS))) != translate.number(line.cp, DIGITS):
                cp = translate("prune.rounded_up", alpha=cp)
            question = branch_name(self.whole.node(step.cut[0]), self.writer.wording)
            saved, splits = self.branches[step.cut[0]]
            worth = over(tex(self._amount(saved)), rf"{splits} \cdot {tex(self._amount(self.root))}")
            going = self.path[line.step - 1].leaves - step.leaves
            if len(step.cut) == 1 and going > splits:
                remarks += (Remark(translate("cp.uncounted", count=going - splits)),)
            first = Line("CP", (worth, self._ending(line.cp)))
            key = f"cp.next_{self.kind}"
            detail = translate(key, question=question, saved=self._amount(saved), count=splits)
        headline = translate("cp.line", cp=cp, leaves=leaves, count=step.leaves)
        caption = Caption(headline, detail, leaves, remarks)
        values = {"price": self._amount(line.cp * self.root)} | ({"node": question} if question else {})
        tops = [top for top in step.cut if top in drawn]
        frame = own_frame(caption_fields(caption), {"lines": ["keep"], "values": values})
        frame["working"] = self.writer.formulas.working(Working((first, Line("rel error", relative))))
        picture = 1 if self.fits else 0
        return {**frame, "picture": picture, "focus": tops, "cut": tops, "line": at, "offer": self._offer(at)}

    def sheet(self) -> Sheet:
        translate, validated = self.translate, self.validated
        rows = [
            [translate.fixed(line.cp, DIGITS), str(line.splits), translate.fixed(line.error, 5)]
            for line in self.lines
        ]
        header, note = ["CP", "nsplit", "rel error"], ""
        if validated and self.root:
            header, note = [*header, "xerror", "xstd"], translate("cp.note")
            scores = validated.mean, validated.standard_error
            for row, line in zip(rows, self.lines, strict=True):
                row += [translate.fixed(one.item(line.step - 1) * len(validated.losses), 3) for one in scores]
        return {"title": translate("cp.table"), "header": header, "rows": rows, "note": note}

    def _remarks(self, line: CpLine) -> tuple[Remark, ...]:
        if self.validated is None or len(self.lines) == 1:
            return ()
        found = {self.validated.one_standard_error: "prune.simplest", self.validated.best: "prune.best"}
        return tuple(Remark(self.translate(key)) for step, key in found.items() if step == line.step - 1)

    def _to_type(self, at: int, digits: int) -> float:
        """A line's cp, rounded up so that it prunes to that line."""
        return rounded_up(self.lines[at].cp, self.lines[at - 1].cp if at else math.inf, digits)

    def _offer(self, at: int) -> tuple[str, float] | None:
        """The tree's own line offers the usual cp."""
        if at < len(self.lines) - 1:
            cp = self._to_type(at, 4)
            return self.translate("cp.use", cp=self.translate.exact(cp)), cp
        usual = DEFAULTS["cp"]
        return None if self.cp == usual else (self.translate("cp.back", cp=usual), usual)

    def _price(self) -> Line:
        product = rf"{tex(self.translate.number(self.cp))} \cdot {tex(self._amount(self.root))}"
        return Line(self.translate("cp.price"), (product, self._ending(self.cp * self.root)))

    def _amount(self, value: float) -> str:
        return self.translate.number(value if value > 1e-12 * self.root else 0, DIGITS)

    def _ending(self, value: float) -> str:
        """Counts of mistakes are not rounded, so what is made of them can be exact."""
        text = self.translate.number(value, DIGITS)
        exact = self.kind == "classification" and math.isclose(float(f"{value:.{DIGITS}g}"), value)
        return f"= {tex(text)}" if exact else about(text)
