"""What is said at each frame of a tree's growth."""

from collections.abc import Iterator, Sequence
from contextlib import suppress

from dtviz.engine import TIE, Node, Split, Tree, is_allowed
from dtviz.engine.criteria import SecondOrder
from dtviz.story.algorithm_remarks import AlgorithmRemarks, has_no_average
from dtviz.story.captions import Caption, Remark
from dtviz.story.conditions import Wording, blanks, skips_rows
from dtviz.story.scale import Scale, measure_name, ranked_by
from dtviz.story.working.classes import class_counts
from dtviz.text import Translator, short

OFFERED_TIES = 3


def tie_sentence(others: Sequence[str], rule: str, translate: Translator) -> str:
    """Which other questions are just as good, and then the sentence with the key `rule`, on how one was taken."""
    tie = translate("remark.tie", count=len(others), others=translate.some(others, OFFERED_TIES))
    return f"{tie} {translate(rule)}"


def tied_remark(tree: Tree, node: Node, wording: Wording) -> Remark:
    """Classes are in sorted order, as words or as numbers, unless their table declares another."""
    labels = [str(label) for label in tree.data.classes or ()]
    in_order = labels == sorted(labels)
    with suppress(ValueError):
        in_order = labels == sorted(labels, key=float)
    key = "remark.tied_leaf" if in_order else "remark.tied_declared"
    return Remark(wording.translate(key, prediction=wording.answer(node)))


class Narrator:
    """The captions of one node."""

    def __init__(self, tree: Tree, node: Node, wording: Wording) -> None:
        self.tree, self.node, self.wording, self.translate = tree, node, wording, wording.translate
        self.scale = Scale.of(tree, node, self.translate)
        self.algorithm = tree.options.algorithm
        self.facts: dict[str, object] = {
            "measure": measure_name(tree, self.translate),
            "before": self.scale.impurity(node),
            "count": short(node.size),
            "prediction": wording.answer(node),
        }

    def look(self) -> Caption:
        node, translate = self.node, self.translate
        if node.parent is None:
            accent = translate("units.rows", count=short(node.size))
            headline = translate("look.root", rows=accent)
        else:
            accent = self.wording.way_to(self.tree, node)
            way = ["…", accent] if node.depth > 1 else accent
            headline = translate("look.branch", count=short(node.size), condition=way)
        remarks = tuple(self._weights()) if node.parent is None else ()
        if self.scale.regression:
            detail = translate(
                self.algorithm.sentence("look.values"),
                per=translate("look.per_row" if self.tree.data.in_rows else "look.per_weight"),
                mean_error=translate.rounded(node.impurity, 4),
                **self.facts,
            )
            return Caption(headline, detail, accent, remarks)
        if node.impurity > 1 + TIE:
            classes = sum(count > 0 for count in class_counts(node))
            remarks += (Remark(translate("remark.entropy_above_one", classes=classes)),)
        return Caption(headline, translate("look.classes", **self.facts), accent, remarks)

    def search(self) -> Caption:
        key = "search.ratio" if self.tree.options.criterion.by_ratio else "search.gain"
        if self.tree.data.feature_sampler:
            return Caption(self.translate("search.drawn_headline"), self.translate("search.drawn"))
        detail = self.translate(self.algorithm.sentence(key), **self.facts)
        return Caption(self.translate("search.headline"), detail)

    def split(self) -> Caption:
        node, split = self.node, self.node.split
        assert split is not None
        question = self.wording.question(split)
        if split.gain <= TIE * node.impurity:
            key = "zero_by_hand" if self._beaten(split) and self.tree.chooser == "hand" else "zero"
        elif node.found is None:
            key = "raised"
        elif self._beaten(split) or not is_allowed(self.tree, node, split):
            key = self.tree.chooser
        elif skips_rows(self.tree, node, split):
            key = "known_values" if self.scale.regression else "known"
        elif self.algorithm.needs_average_gain:
            key = "above_average"
        elif any(rival.barred == "not_drawn" for rival in node.rivals):
            key = "drawn"
        elif self.tree.options.min_samples_leaf > 1 or isinstance(self.tree.options.criterion, SecondOrder):
            key = "allowed"
        elif node.ties:
            key = "tied"
        else:
            key = "ratio" if self.tree.options.criterion.by_ratio else "best"
        name, gain = self.wording.name(split.feature), self.scale.total(split.gain)
        facts = self.facts | {"feature": name, "gain": gain}
        after, ratio = self.scale.total(node.impurity - split.gain), self.scale.text(split.score)
        score = ranked_by(self.tree, self.translate)
        detail = self.translate(
            self.algorithm.sentence(f"split.{key}"), after=after, ratio=ratio, score=score, **facts
        )
        headline = self.translate("split.headline", question=question)
        return Caption(headline, detail, question, tuple(self._split_remarks(split)))

    def leaf(self) -> Caption:
        node, translate = self.node, self.translate
        accent = self.wording.answer(node)
        key = "pure_values" if node.stop == "pure" and self.scale.regression else node.stop
        key = self.tree.chooser if key == "manual" else self._as_told(key)
        detail = translate(self.algorithm.sentence(f"leaf.{key}"), **self._stop_facts())
        remarks = (tied_remark(self.tree, node, self.wording),) if node.tied else ()
        return Caption(translate("leaf.headline", prediction=accent), detail, accent, remarks)

    def checks(self) -> list[tuple[str, bool]]:
        """The stopping rules in the order they were tried, up to the one that held."""
        options, stop, facts = self.tree.options, self.node.stop, self._stop_facts()
        in_force = {
            "pure": True,
            "max_depth": options.max_depth is not None,
            "min_samples_split": options.min_samples_split > 2,
            "min_samples_leaf": options.min_samples_leaf > 1,
            "cp": False,
            "no_split": True,
            "no_gain": self.algorithm.needs_gain,
            "min_impurity_decrease": options.min_impurity_decrease > 0,
            "max_leaf_nodes": options.max_leaf_nodes is not None,
        }
        rules = list(in_force)
        passed = [rule for rule in rules[: rules.index(stop)] if in_force[rule]] if stop in rules else []
        return [
            (self.translate(self.algorithm.sentence(f"check.{self._as_told(rule)}"), **facts), rule == stop)
            for rule in (*passed, stop)
        ]

    def _as_told(self, stop: str | None) -> str | None:
        return "no_average" if stop == "no_gain" and has_no_average(self.node) else stop

    def _stop_facts(self) -> dict[str, object]:
        node, options = self.node, self.tree.options
        gain = node.rivals[0].gain if node.rivals and node.rivals[0].gain > TIE * node.impurity else 0.0
        total, translate = self.tree.data.weight, self.translate
        whole = translate.count(short(total))
        worth = f"{translate.count(short(node.weight))}/{whole} × {translate.rounded(gain, 4)}"
        return self.facts | {
            "depth": node.depth,
            "max_depth": options.max_depth,
            "min_split": options.min_samples_split,
            "min_leaf": options.min_samples_leaf,
            "min_decrease": options.min_impurity_decrease,
            "max_leaves": options.max_leaf_nodes,
            # The gain on screen is then ΔR, a sum over the node's rows.
            "worth": f"{self.scale.total(gain)}/{whole}" if self.scale.regression else worth,
            "decrease": self.translate.rounded(gain * node.weight / total, 4),
        }

    def _weights(self) -> Iterator[Remark]:
        data, translate = self.tree.data, self.translate
        if data.weighed_by:
            yield Remark(translate(f"remark.{data.weighed_by}", count=len(data)))
        elif data.weights is not None:
            key = "weights" if data.weighs_rows else "counts"
            name = self.wording.label(data.weights_name or "")
            yield Remark(translate(f"remark.{key}", name=name, total=short(data.weight)))
        if data.class_weights is not None:
            pairs = zip(data.classes or (), data.class_weights.tolist(), strict=True)
            factors = [f"{self.wording.label(label)} × {translate.rounded(by, 4)}" for label, by in pairs]
            yield Remark(translate("remark.class_weights", factors=translate.some(factors)))

    def undrawn(self) -> Iterator[Remark]:
        """In a forest: whether a feature that this node did not draw would have won."""
        node, translate = self.node, self.translate
        if node.split and (best := next((one for one in node.rivals if one.barred == "not_drawn"), None)):
            key = "undrawn_wins" if best.score > node.split.score + node.margin else "undrawn_loses"
            question, score = self.wording.question(best), self.scale.total(best.score)
            yield Remark(translate(f"remark.{key}", question=question, score=score))

    def _beaten(self, split: Split) -> bool:
        """Whether this split was chosen by hand and greedy had a better one."""
        node = self.node
        return node.chosen and bool(node.rivals) and node.rivals[0].score - split.score > TIE * node.impurity

    def _split_remarks(self, split: Split) -> Iterator[Remark]:
        node, translate, wording = self.node, self.translate, self.wording
        children = [self.tree.node(child) for child in node.children]
        if self.algorithm.scores_known_rows and node.rivals:
            yield from AlgorithmRemarks(self.tree, node, wording).remarks()
        yield from self.undrawn()
        if self._beaten(split):
            best, gain = wording.question(node.rivals[0]), self.scale.total(node.rivals[0].gain)
            text = translate("remark.beaten", question=best, gain=gain)
            yield Remark(text, ((translate("remark.take_greedy"), None),))
        elif node.ties:
            yield self._tie_remark(split)
        if split.gain <= TIE * node.impurity:
            yield Remark(translate("remark.zero_gain"))
        elif not self.scale.regression and len({child.prediction for child in children}) == 1:
            yield Remark(translate("remark.same_class", prediction=wording.answer(children[0])))
        elif not self.scale.regression:
            worst = max(children, key=lambda child: child.impurity)
            if worst.impurity > node.impurity * (1 + TIE):
                yield Remark(translate("remark.less_pure", after=self.scale.impurity(worst), **self.facts))
        if not self.algorithm.scores_known_rows and (missing := blanks(self.tree, node, split.feature)):
            answer = wording.answers(split, missing=False)[split.missing or 0]
            key, name = f"remark.missing_{split.kind}", wording.name(split.feature)
            yield Remark(translate(key, count=missing, feature=name, answer=answer))
        if not split.exact:
            yield Remark(translate("remark.ordered_groups", feature=wording.name(split.feature)))

    def _tie_remark(self, split: Split) -> Remark:
        translate, ties = self.translate, self.node.ties
        questions = self.wording.ties(self.node)
        across = any(tie.feature != split.feature for tie in ties)
        if self.node.chosen:
            rule = "sklearn_column" if self.tree.chooser == "sklearn" and not across else self.tree.chooser
        elif across:
            rule = "column"
        elif split.threshold is not None and all(tie.threshold == split.threshold for tie in ties):
            rule = "blanks"
        else:
            rule = "threshold" if split.kind == "threshold" else "group"
        offered = zip(questions[:OFFERED_TIES], ties, strict=False)
        offers = tuple((translate("remark.take", question=question), tie) for question, tie in offered)
        return Remark(
            tie_sentence(questions, self.algorithm.sentence(f"remark.tie_{rule}"), translate), offers
        )
