"""The storyboard that sets pre-pruning beside post-pruning: a frame for each way to stop early."""

from dtviz.engine import Tree
from dtviz.evaluation.crossval import LimitCurve
from dtviz.evaluation.path import ScoredPath, given_up, stopped_at_the_same_price
from dtviz.story.alphas import branch_name, step_text
from dtviz.story.board import BoardWriter, caption_fields, titled, top_of
from dtviz.story.captions import Caption
from dtviz.story.parts import Board, Chart, Frame, Titled
from dtviz.story.scores import score_name, score_sentence, score_text
from dtviz.text import Words
from dtviz.topics.prune.alpha_board import shown_steps
from dtviz.topics.prune.charts import alpha_chart, limit_chart


class EarlyFrame(Frame, Titled):
    lost: list[int]
    limit: str
    scores: str


class EarlyBoard(Board):
    frames: list[EarlyFrame]
    pruned: str
    offers: bool
    scores: str
    charts: list[Chart]


def early_board(scored: ScoredPath, curves: list[LimitCurve], say: Words, offers: bool = False) -> EarlyBoard:
    """`offers` adds the buttons that take a limit for the study, or open an example."""
    assert scored.validated is not None
    data, best = scored.tree.data, scored.validated.best
    pruned = scored.tree_at(best)
    writer = BoardWriter(top_of(pruned), say)

    frames: list[EarlyFrame] = []
    for curve in curves:
        at = curve.validated.best
        setting = f"{curve.limit} = {curve.values[at]}"
        detail = say(
            "early.limit_detail",
            how=say(f"hint.{curve.limit}") if curve.limit != "max_depth" else say("early.depth"),
            name=score_name(data, say),
            stopped=score_text(data, curve.validated.mean[at], say),
            pruned=score_text(data, scored.validated.mean[best], say),
        )
        stopped = curve.best_tree(scored.tree)
        caption = Caption(say("early.limit", setting=setting), detail, setting)
        frames.append(
            {
                **titled(stopped, setting, say),
                "lost": [],
                "limit": curve.limit,
                "scores": score_sentence(stopped, data, "training", say),
                **caption_fields(caption),
            }
        )
    price, stopped = stopped_at_the_same_price(scored)
    caption, lost = _giving_up(pruned, stopped, price, writer)
    setting = f"min_impurity_decrease = {say.number(price)}"
    frames.append(
        {
            **titled(stopped, setting, say),
            "lost": lost,
            "limit": "",
            "scores": score_sentence(stopped, data, "training", say),
            **caption_fields(caption),
        }
    )
    steps = shown_steps(scored, max(0, len(scored.path) - 50))
    return {
        **writer.common("prune", "early"),
        "frames": frames,
        "offers": offers,
        "scores": score_sentence(pruned, data, "training", say),
        "pruned": titled(pruned, say("early.pruned", alpha=step_text(scored.path, best, say)), say)["title"],
        "charts": [*(limit_chart(data, curve, say) for curve in curves), alpha_chart(scored, steps, say)],
    }


def _giving_up(pruned: Tree, stopped: Tree, price: float, writer: BoardWriter) -> tuple[Caption, list[int]]:
    """The caption, and the branches that pruning keeps though the early stop never grew them."""
    say = writer.say
    lost = given_up(pruned, stopped)
    if not lost:
        return Caption(say("early.same"), say("early.same_detail", price=price)), []
    node = lost[0]
    assert node.split is not None
    question, worth = branch_name(node, writer.wording), node.weight / pruned.data.weight * node.split.gain
    detail = say("early.gives_up_detail", worth=say.number(worth, 3), price=price)
    return Caption(say("early.gives_up", question=question), detail, question), [node.id for node in lost]
