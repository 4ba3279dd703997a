"""This topic's part of the offline file."""

from collections.abc import Iterator

from dtviz.evaluation.crossval import validate_cp
from dtviz.evaluation.holdout import make_folds
from dtviz.evaluation.path import score_path
from dtviz.export.moment import Moment
from dtviz.story.parts import Parcel
from dtviz.text import Translator
from dtviz.topics.prune.alpha_board import prune_board
from dtviz.topics.prune.cp_board import cp_board
from dtviz.topics.prune.pessimistic_board import pessimistic_board
from dtviz.topics.prune.reduced_board import reduced_board


def replay(moment: Moment, translate: Translator) -> Iterator[Parcel]:
    tree, title = moment.whole, translate("pages.prune")
    if tree.options.algorithm == "c4.5":
        yield {"board": pessimistic_board(tree, translate), "start": {}, "title": title}
    elif tree.options.algorithm == "rpart":
        folds = make_folds(tree.data, moment.folds, moment.seed)
        validated = validate_cp(tree, folds) if folds.parts else None
        yield {"board": cp_board(tree, validated, translate), "start": {}, "title": title}
    elif moment.validation:
        board = reduced_board(tree, moment.validation, translate)
        yield {"board": board, "start": {"step": str(len(board["frames"]))}, "title": title}
    else:
        scored = score_path(tree, make_folds(tree.data, moment.folds, moment.seed), moment.test)
        yield {
            "board": prune_board(scored, translate),
            "start": {"alpha": repr(moment.alpha)},
            "title": title,
        }
