"""The frames that the detailed pace adds to a search: each rival's working in turn, then all side by side."""

import re
from decimal import Decimal
from itertools import compress
from typing import NotRequired, TypedDict

from dtviz.engine import Node, Split, is_allowed
from dtviz.story import Caption, Remark, measure_name, skips_rows
from dtviz.story.algorithm_remarks import why_barred
from dtviz.story.board import BoardWriter, caption_fields
from dtviz.story.parts import CodeHighlight, Curve, Formulas, Frame, Ranking
from dtviz.story.search import Budget, SearchView, detailed_count
from dtviz.topics.grow.highlight import Call


class GrowFrame(Frame):
    node: int | None
    phase: str
    highlight: CodeHighlight


class Trial(TypedDict):
    rival: int
    question: str
    score: str
    best: bool
    at: NotRequired[int]
    working: NotRequired[Formulas]


class Detail(TypedDict):
    trials: list[Trial]
    frames: list[GrowFrame]
    score: str


class DetailedSearch:
    """One node's search in detail. It tries the best features in the table's order, or a lone one's thresholds."""

    def __init__(self, writer: BoardWriter, node: Node, budget: Budget, search: Ranking) -> None:
        self.writer, self.tree, self.node, self.translate = writer, writer.tree, node, writer.translate
        self.view, self.call = SearchView(writer, node, budget), Call(writer.tree, node, writer.wording)
        rivals, max_count = self.view.splits(), detailed_count(self.tree)
        curve = search["rivals"][0].get("curve")
        self.of_thresholds = bool(curve and len(rivals) == 1 and 1 < len(curve["gain"]) <= max_count)
        if curve and self.of_thresholds:
            self.tried = [(0, split) for split in self._thresholds(rivals[0].feature, curve)]
        else:
            self.tried = sorted(enumerate(rivals[:max_count]), key=lambda pair: pair[1].feature)
        # A feature's thresholds are ranked by their gain alone.
        self.by_ratio = self.tree.options.criterion.by_ratio and not self.of_thresholds
        self.ranked_by = self.translate("player.gain_ratio" if self.by_ratio else "player.gain")
        self.scores = [split.gain if self.of_thresholds else split.score for _, split in self.tried]
        by_hand = node.split if self.tree.chooser == "hand" else None
        forbidden = by_hand if by_hand and not is_allowed(self.tree, node, by_hand) else None
        self.allowed = [
            self.of_thresholds or not (split.barred or split == forbidden) for _, split in self.tried
        ]
        self.highest = max(compress(self.scores, self.allowed), default=0.0)
        some = self.translate("detailed.some", count=len(node.rivals), shown=len(self.tried))
        self.remarks = (Remark(some),) if len(node.rivals) > len(self.tried) else ()

    def detail(self) -> Detail:
        trials = [self._trial(at) for at in range(len(self.tried))]
        frames = [
            self._frame("rival", self._try(split, trial), self.call.rival(split))
            for (_, split), trial in zip(self.tried, trials, strict=True)
        ]
        if len(trials) > 1:
            frames.append(self._frame("compare", self._compare(trials), self.call.choose()))
        return {"trials": trials, "frames": frames, "score": self.ranked_by}

    def _thresholds(self, feature: int, curve: Curve) -> list[Split]:
        tree, thresholds = self.tree, curve["thresholds"].tolist()
        sides = [1] * len(thresholds) if curve["missing"] is None else curve["missing"].tolist()
        splits = (Split(feature, "threshold", t, side) for t, side in zip(thresholds, sides, strict=True))
        return [tree.scored(self.node.id, split) for split in splits]

    def _trial(self, at: int) -> Trial:
        rival, split = self.tried[at]
        trial: Trial = {
            "rival": rival,
            "question": self.writer.wording.question(split),
            "score": self.view.scale.total(self.scores[at]),
            "best": self.allowed[at] and self.highest - self.scores[at] <= self.node.margin,
        }
        if self.of_thresholds:
            trial["at"], trial["working"] = at, self.writer.formulas.working(self.view.working.gain(split))
        return trial

    def _try(self, split: Split, trial: Trial) -> Caption:
        translate, scale, question = self.translate, self.view.scale, trial["question"]
        key = "values" if scale.regression else "ratio" if self.by_ratio else "classes"
        if skips_rows(self.tree, self.node, split):
            key = "known_values" if scale.regression else "known"
        texts = scale.impurity(self.node), scale.total(self.node.impurity - split.gain), trial["score"]
        name, measure = self.writer.wording.name(split.feature), measure_name(self.tree, translate)
        facts = dict(zip(("before", "after", "score"), texts, strict=True))
        key = self.tree.options.algorithm.sentence(f"detailed.{key}")
        detail = translate(key, feature=name, ranked_by=self.ranked_by, measure=measure, **facts)
        has_others = split.threshold is not None and not self.writer.wording.is_flag(split.feature)
        # A split that was chosen by hand is listed beside its feature's best.
        has_others &= split in self.node.rivals
        key = "detailed.try_best" if has_others and not self.of_thresholds else "detailed.try"
        before, after, gain = (
            Decimal(text.replace(translate.decimal, ".")) if re.fullmatch(r"\d+[.,]\d+", text) else None
            for text in texts
        )
        if before and after and gain and not (self.by_ratio or split.penalty) and before - after != gain:
            detail += " " + translate("detailed.rounded")
        if split.barred and not self.of_thresholds:
            detail += " " + translate(f"detailed.{why_barred(self.node, split)}")
        return Caption(translate(key, question=question), detail, question, self.remarks)

    def _compare(self, trials: list[Trial]) -> Caption:
        translate, best = self.translate, [trial for trial in trials if trial["best"]] or trials[:1]
        key = "compare_ratio" if self.by_ratio else "compare"
        if not all(self.allowed):
            key = "compare_allowed" if any(split.barred for _, split in self.tried) else "compare_limits"
        names = translate.some([trial["question"] for trial in best], 3)
        measure = measure_name(self.tree, translate)
        detail = translate(f"detailed.{key}", measure=measure, score=best[0]["score"])
        headline = translate("detailed.tie" if len(best) > 1 else "detailed.wins", question=names)
        if len(best) > 1:
            detail += " " + translate("detailed.tied", questions=names)
        return Caption(headline, detail, names, self.remarks)

    def _frame(self, phase: str, caption: Caption, highlight: CodeHighlight) -> GrowFrame:
        return {"node": self.node.id, "phase": phase, "highlight": highlight, **caption_fields(caption)}
