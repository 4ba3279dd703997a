"""The storyboard of C4.5's pruning: a frame for each branch on trial, and a new picture whenever one is raised."""

from dataclasses import replace

from dtviz import progress
from dtviz.engine import Tree, pessimistic
from dtviz.engine.pessimistic import MARGIN, PessimisticStep
from dtviz.engine.subtrees import Subtree, as_subtree
from dtviz.story import Caption, Remark, tree_picture
from dtviz.story.board import MAX_NODES, BoardWriter, caption_fields, top_of
from dtviz.story.listing import listing
from dtviz.text import Translator, short
from dtviz.topics.prune.estimates import Estimates
from dtviz.topics.prune.own import OwnBoard, OwnFrame, own_frame

LINES = {
    "descend": "prune(child, receive)",
    "leaf": "return leaf(t)",
    "raise": "return prune(raised, receive)",
    "keep": "with the branch",
}
# The most nodes in all the pictures together.
MAX_DRAWN = 20_000


def pessimistic_board(whole: Tree, translate: Translator) -> OwnBoard:
    verdicts: list[PessimisticStep] = []
    pruned = pessimistic.prune_tree(whole, verdicts.append)
    fits = fits_replay(whole, verdicts)
    trial = _Trial(whole if fits else top_of(pruned, MAX_NODES), translate)
    frames = [trial.start(), *map(trial.receive, progress.each(verdicts))] if fits else []
    leaves = translate("units.leaves", count=pruned.leaves)
    key = "unpruned" if whole.options.unpruned else "end_detail" if fits else "too_big"
    before, after = (pessimistic.estimate(as_subtree(tree, tree.nodes[0].id)) for tree in (whole, pruned))
    sums = {"before": translate.fixed(before), "after": translate.fixed(after)}
    detail = translate(f"pessimistic.{key}", count=whole.leaves, **sums)
    if fits:
        trial.stages.append(pruned)
    end = trial.plain(Caption(translate("pessimistic.end", leaves=leaves), detail, leaves), [])
    return {
        **trial.writer.common("prune", "own"),
        "frames": [*frames, end],
        "pictures": [tree_picture(tree, trial.wording) for tree in trial.stages],
        "sheet": None,
        "listing": listing(pessimistic.prune, LINES, "pessimistic_code", translate),
    }


def fits_replay(whole: Tree, verdicts: list[PessimisticStep]) -> bool:
    pictures = 1 + sum(verdict.outcome == "raise" for verdict in verdicts)
    return len(whole.nodes) <= MAX_NODES and pictures * len(whole.nodes) <= MAX_DRAWN


def after_verdict(root: Subtree, verdict: PessimisticStep) -> Subtree:
    if verdict.outcome == "raise" and verdict.raised:
        return _put(root, verdict.raised)
    return root if verdict.outcome == "keep" else _put(root, pessimistic.leaf(verdict.branch))


class _Trial:
    def __init__(self, tree: Tree, translate: Translator) -> None:
        self.writer, self.translate = BoardWriter(tree, translate), translate
        self.wording, self.estimates = self.writer.wording, Estimates(tree.options.confidence, translate)
        # The whole tree as it stands, and as it stood after each raising and at the end.
        self.root, self.stages = as_subtree(tree, tree.nodes[0].id), list[Tree]()

    def plain(self, caption: Caption, lines: list[str]) -> OwnFrame:
        frame = own_frame(caption_fields(caption), {"lines": lines, "values": {}})
        rule = self.writer.formulas.working(self.estimates.rule())
        return {**frame, "picture": len(self.stages), "working": rule}

    def start(self) -> OwnFrame:
        translate, S = self.translate, self.root.S
        scaled = Remark(translate("pessimistic.scaled", mean=translate.rounded(pessimistic.unit(S), 4)))
        remarks = () if S.data.in_rows else (scaled,)
        caption = Caption(
            translate("pessimistic.start"), translate("pessimistic.start_detail"), remarks=remarks
        )
        return self.plain(caption, ["descend"])

    def receive(self, verdict: PessimisticStep) -> OwnFrame:
        translate, branch, outcome = self.translate, verdict.branch, verdict.outcome
        assert branch.split is not None
        assert branch.id is not None
        question, child = self.wording.question(branch.split), pessimistic.heaviest(branch.children)
        amounts = {"as_leaf": verdict.as_leaf, "as_branch": verdict.as_branch}
        if verdict.raised and child.split:
            amounts["as_raised"] = verdict.as_raised
        write = translate.weight if outcome == "collapse" else translate.fixed
        texts = {name: write(amount) for name, amount in amounts.items()}
        lower = self.wording.question(child.split) if child.split else ""
        headline = translate(f"pessimistic.{outcome}", question=question, lower=lower)
        rows = short(branch.S.size)
        kind = "weights" if outcome == "collapse" and not branch.S.data.in_rows else "detail"
        detail = translate(f"pessimistic.{outcome}_{kind}", count=rows, margin=MARGIN, **texts)
        frame = self.plain(Caption(headline, detail, question), [outcome])
        winner = {"keep": "as_branch", "raise": "as_raised"}.get(outcome, "as_leaf")
        frame["focus"], frame["subject"] = [branch.id], question
        frame["highlight"]["values"] = {"t": question, **texts}
        longest = max(amounts.values()) or 1
        frame["sides"] = [
            (translate(f"pessimistic.{name}"), texts[name], amount / longest, name == winner)
            for name, amount in amounts.items()
        ]
        if outcome == "collapse":
            note = translate("pessimistic_code.collapse")
            frame["highlight"] = {"lines": [], "values": {"t": question}, "note": note}
        else:
            frame["working"] = self.writer.formulas.working(self.estimates.working(verdict))
        self.root = after_verdict(self.root, verdict)
        if outcome == "raise":
            frame["marked"] = child.id
            self.stages.append(pessimistic.rescored_tree(self.root))
        elif outcome != "keep":
            frame["cut"] = [branch.id]
        return frame


def _put(top: Subtree, branch: Subtree) -> Subtree:
    """With a branch in place of the one that has its id. Ids run in preorder, even after raising."""
    if top.id == branch.id:
        return branch
    holder = [child for child in top.children if (child.id or 0) <= (branch.id or 0)][-1]
    return replace(top, children=[_put(one, branch) if one is holder else one for one in top.children])
