"""This topic's part of the offline file."""

from dtviz.evaluation.holdout import make_folds
from dtviz.evaluation.path import score_path
from dtviz.export.moment import Moment
from dtviz.story.parts import Parcel
from dtviz.text import Words
from dtviz.topics.prune.alpha_board import prune_board


def replay(moment: Moment, say: Words) -> Parcel:
    scored = score_path(moment.whole, make_folds(moment.whole.data, moment.folds, moment.seed), moment.test)
    return {
        "board": prune_board(scored, say),
        "start": {"alpha": repr(moment.alpha)},
        "title": say("pages.prune"),
    }
