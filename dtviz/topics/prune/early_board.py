"""The storyboard that sets pre-pruning beside post-pruning: a frame for each way to stop early."""

from dtviz.engine import Tree, grow
from dtviz.evaluation.crossval import LimitCurve
from dtviz.evaluation.path import ScoredPath, given_up, stopped_at_the_same_price
from dtviz.story import Caption
from dtviz.story.alphas import branch_name, step_text
from dtviz.story.board import BoardWriter, caption_fields, titled, top_of
from dtviz.story.parts import Board, Chart, Frame, Titled
from dtviz.story.scores import score_name, score_sentence, score_text
from dtviz.text import Translator
from dtviz.topics.prune.alpha_board import charted_steps
from dtviz.topics.prune.charts import alpha_chart, limit_chart


class EarlyFrame(Frame, Titled):
    lost: list[int]
    limit: str
    # The limit's value at each point of its curve.
    values: list[int]
    scores: str
    # The title of the pruned tree beside it.
    pruned: str


class EarlyBoard(Board):
    frames: list[EarlyFrame]
    offers: bool
    scores: str
    charts: list[Chart]


def early_board(
    scored: ScoredPath, curves: list[LimitCurve], translate: Translator, offers: bool = False
) -> EarlyBoard:
    """`offers` adds the buttons that take a limit for the study, or open an example."""
    assert scored.validated is not None
    data, best = scored.tree.data, scored.validated.best
    pruned = scored.tree_at(best)
    writer = BoardWriter(top_of(pruned), translate)

    def frame(
        stopped: Tree, setting: str, alpha: str, caption: Caption, limit: str, lost: list[int]
    ) -> EarlyFrame:
        scores = score_sentence(stopped, data, "training", translate)
        title = titled(stopped, setting, translate)
        beside = titled(pruned, translate("early.pruned", alpha=alpha), translate)["title"]
        return {
            **title,
            "lost": lost,
            "limit": limit,
            "values": [value for curve in curves if curve.limit == limit for value in curve.values],
            "scores": scores,
            "pruned": beside,
            **caption_fields(caption),
        }

    frames = []
    for curve in curves:
        at = curve.validated.best
        setting = f"{curve.limit} = {curve.values[at]}"
        how = translate("early.depth" if curve.limit == "max_depth" else f"hint.{curve.limit}")
        losses = {"stopped": curve.validated.mean[at], "pruned": scored.validated.mean[best]}
        scores = {name: score_text(data, lost, translate) for name, lost in losses.items()}
        detail = translate("early.limit_detail", how=how, name=score_name(data, translate), **scores)
        limited = grow(data, scored.tree.options.having(curve.limit, curve.values[at]))
        if limited.leaves == pruned.leaves and scores["stopped"] != scores["pruned"]:
            detail += f" {translate('early.same_size', count=pruned.leaves)}"
        caption = Caption(translate("early.limit", setting=setting), detail, setting)
        frames.append(
            frame(limited, setting, step_text(scored.path, best, translate), caption, curve.limit, [])
        )
    price, stopped = stopped_at_the_same_price(scored)
    caption, lost = _giving_up(pruned, stopped, price, writer)
    setting = f"min_impurity_decrease = {translate.exact(price)}"
    frames.append(frame(stopped, setting, translate.exact(price), caption, "", lost))
    steps = charted_steps(scored, max(0, len(scored.path) - 50))
    charts = [limit_chart(data, curve, translate) for curve in curves]
    return {
        **writer.common("prune", "early"),
        "frames": frames,
        "offers": offers,
        "scores": score_sentence(pruned, data, "training", translate),
        "charts": [*charts, alpha_chart(scored, steps, translate)],
    }


def _giving_up(pruned: Tree, stopped: Tree, price: float, writer: BoardWriter) -> tuple[Caption, list[int]]:
    """The caption, and the branches that pruning keeps though the early stop never grew them."""
    translate = writer.translate
    lost = given_up(pruned, stopped)
    if not lost:
        return Caption(
            translate("early.same"), translate("early.same_detail", price=translate.exact(price))
        ), []
    node = lost[0]
    assert node.split is not None
    question, worth = branch_name(node, writer.wording), node.weight / pruned.data.weight * node.split.gain
    detail = translate(
        "early.gives_up_detail", worth=translate.number(worth, 3), price=translate.exact(price)
    )
    caption = Caption(translate("early.gives_up", question=question), detail, question)
    return caption, [node.id for node in lost]
