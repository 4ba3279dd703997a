"""This topic's part of the offline file."""

from collections.abc import Iterator

from dtviz.evaluation.crossval import validate_cp
from dtviz.evaluation.holdout import make_folds
from dtviz.evaluation.path import score_path
from dtviz.export.snapshot import Snapshot
from dtviz.story.board import MAX_NODES
from dtviz.story.parts import Board, Parcel, Place
from dtviz.text import Translator
from dtviz.topics.prune.alpha_board import prune_board
from dtviz.topics.prune.by_algorithm import own_pruning_board
from dtviz.topics.prune.chi_board import chi_board
from dtviz.topics.prune.reduced_board import reduced_board, unvalidated_board


def replay(snapshot: Snapshot, translate: Translator) -> Iterator[Parcel]:
    # XGBoost's pruning is told with its ensemble.
    if snapshot.whole.options.algorithm.pruning == "gamma":
        return
    (board, start), on_screen = _pruning(snapshot, translate), snapshot.page == "prune"
    if on_screen and snapshot.view.get("method") != "early":
        start = {**start, **{name: snapshot.view.get(name, "") for name in ("step", "panel", "display")}}
    yield {"board": board, "start": start, "title": translate("pages.prune"), "opens": on_screen}


def _pruning(snapshot: Snapshot, translate: Translator) -> tuple[Board, Place]:
    """The storyboard, and the place in it that shows the snapshot's tree."""
    tree = snapshot.whole
    folds = make_folds(tree.data, snapshot.folds, snapshot.seed)
    if tree.options.algorithm.pruning:
        return own_pruning_board(
            tree, lambda: validate_cp(tree, folds) if folds.parts else None, translate
        ), {}
    if (snapshot.significance or snapshot.validation) and len(tree.nodes) > MAX_NODES:
        return unvalidated_board(snapshot.finished, translate), {}
    if snapshot.significance:
        tested = chi_board(tree, snapshot.significance, translate)
        return tested, {"step": str(len(tested["frames"]))}
    if snapshot.validation:
        board = reduced_board(tree, snapshot.validation, translate)
        return board, {"step": str(len(board["frames"]))}
    return prune_board(score_path(tree, folds, snapshot.test), translate), {"alpha": repr(snapshot.alpha)}
