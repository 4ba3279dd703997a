"""The Prune page."""

from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import Any

from dtviz.engine import Tree
from dtviz.export.anonymous import anonymous
from dtviz.export.replay import offline_page
from dtviz.export.snapshot import column_names
from dtviz.session.cache import TREES
from dtviz.session.editing import Editing, editing
from dtviz.session.elements import (
    Button,
    Content,
    Deferred,
    Download,
    Player,
    Status,
    Subject,
    Unused,
    paragraph,
    row,
)
from dtviz.session.events import change, change_all, move_player, update
from dtviz.session.links import open_example, settings_of
from dtviz.session.panels.held_out import HOLD_SOME_OUT, can_hold_out, offer_held_out
from dtviz.session.player import Handlers, frame_of, next_page, player
from dtviz.session.results import Results
from dtviz.session.state import Event, State, event
from dtviz.session.study import GROWTH, NO_LIMIT, Study
from dtviz.story.board import MAX_NODES, as_json
from dtviz.story.parts import Board, Parcel, Place
from dtviz.topics.prune.alpha_board import DrawnSteps, drawn_steps, prune_board
from dtviz.topics.prune.by_algorithm import own_pruning_board
from dtviz.topics.prune.chi_board import chi_board
from dtviz.topics.prune.early_board import early_board
from dtviz.topics.prune.parameters import Parameters
from dtviz.topics.prune.reduced_board import reduced_board, unvalidated_board
from dtviz.topics.prune.stages import chi_stage, own_stage, reduced_stage
from dtviz.topics.prune.validation import (
    LIMITS,
    cp_scores,
    has_first_fold,
    is_deferred,
    limit_curves,
    plain_path,
    scored_path,
)


def view(results: Results) -> Iterator[Content]:
    if _tab(results) != "early":
        yield Unused(Parameters.method), Unused(Parameters.xor)
    yield (_own if results.pruning == "own" else TABS[_tab(results)])(results)


def _alphas(results: Results) -> Iterator[Content]:
    study = results.study
    yield _caveats(results)
    deferred, first = is_deferred(results, "alphas"), has_first_fold(results)
    if deferred:
        yield Deferred(partial(scored_path, results, None if first else 1))
        path = replace(scored_path(results, 1) if first else plain_path(results), test=None)
    else:
        path = scored_path(results)
    yield _player(
        results,
        ("prune", results.whole.key),
        lambda: prune_board(path, results.translate, _drawn(results)),
        (results.held_key, results.fold_count, study.seed, deferred and 1 + first),
        {"rest": partial(rest_at, study)}
        | ({"hold_out": lambda _: HOLD_SOME_OUT} if can_hold_out(results) else {}),
        {"alpha": repr(study.alpha)},
        editing(results),
    )


def _drawn(results: Results) -> DrawnSteps:
    """Kept, since a large table's board is made again for its first fold, and for all of them."""
    key = ("drawn", results.whole.key, results.translate.style)
    make = partial(drawn_steps, plain_path(results), results.translate)
    # Python's objects take about ten times the room of their JSON.
    return TREES.get(key, make, lambda drawn: 10 * len(as_json(drawn.common)), "progress.drawing")


@event
def rest_at(state: State, shown: Study, message: Mapping[str, Any]) -> State:
    """Take the alpha that the slider has come to rest at, unless the study has moved on from the one it showed."""
    if state.study.without("alpha") != shown.without("alpha"):
        return state
    return move_player(message["place"])(state.changed(Study.alpha, state.study.alpha))


def _own(results: Results) -> Iterator[Content]:
    """An algorithm that prunes by itself, so the other ways are not on offer."""
    whole, study, cp = results.whole, results.study, GROWTH["cp"]
    validated, deferred = results.algorithm.pruning == "cp", False
    if validated:
        yield _caveats(results)
        if deferred := is_deferred(results, "cp"):
            yield Deferred(partial(cp_scores, results))
    yield _at_step(results, partial(own_stage, whole.tree))
    yield _player(
        results,
        ("own", whole.key),
        partial(
            own_pruning_board, whole.tree, lambda: None if deferred else cp_scores(results), results.translate
        ),
        (results.fold_count, study.seed, deferred),
        {"cp": lambda message: change_all({cp: cp.read(str(message["cp"])), GROWTH["unpruned"]: False})},
        {"step": "2"} if validated and study[cp] != cp.default and len(whole.tree.nodes) <= MAX_NODES else {},
    )


def _reduced_error(results: Results) -> Iterator[Content]:
    translate, whole, rows = results.translate, results.whole.tree, results.pruning_rows
    if rows is None:
        yield offer_held_out(results, translate("reduced.needs_rows"))
        yield _tree_alone(results, translate("reduced.none_held"))
    elif len(whole.nodes) > MAX_NODES:
        yield paragraph(translate("reduced.too_big", count=whole.leaves, left=results.tree.leaves), "warning")
        yield _tree_alone(results)
    else:
        yield _at_step(results, partial(reduced_stage, whole, rows))
        yield _player(results, ("reduced", results.key), partial(reduced_board, whole, rows, translate))


def _chi_squared(results: Results) -> Iterator[Content]:
    translate, whole = results.translate, results.whole.tree
    yield _stopped(results)
    if len(whole.nodes) > MAX_NODES:
        yield paragraph(translate("chi.too_big", count=whole.leaves, left=results.tree.leaves), "warning")
        yield _tree_alone(results)
        return
    build = partial(chi_board, whole, results.significance, translate)
    yield _at_step(results, partial(chi_stage, whole, results.significance))
    yield _player(results, ("chi", results.key), build, (), {"level": set_level})


@event
def set_level(state: State, message: Mapping[str, Any]) -> State:
    """Another level makes other tests, so the player goes to the tree that is left."""
    state = state.changed(Study.significance, Study.significance.read(str(message["level"])))
    return state.having(Parameters.step, str(MAX_NODES))


def _early_stops(results: Results) -> Iterator[Content]:
    translate, shown = results.translate, results
    if results[Parameters.xor]:
        shown = Results(update(results.state, open_example("prune", {"data": "xor"})))
        yield Button(translate("early.back"), change(Parameters.xor, False))
    elif not results.folds.parts:
        yield paragraph(translate(f"folds.{results.folds.reason}"), "warning"), _tree_alone(results)
        return
    elif is_deferred(results, "limits"):
        yield Deferred(lambda: (scored_path(results), limit_curves(results))), _tree_alone(results)
        return
    start = {"step": str(len(LIMITS) + 1)} if shown.study.data == "xor" else {}
    offline = partial(_early_file, shown, start | frame_of(results.state))
    yield (
        _caveats(shown),
        Subject(
            "" if shown is results else translate("early.example"),
            replay=Download(translate("export.formats.html"), "stop-early.html", offline, primary=True),
            columns=column_names(shown.training.data, translate),
            study=None if shown is results else shown.study,
        ),
    )
    curves = limit_curves(shown)

    def use_limit(message: Mapping[str, Any]) -> Event:
        """The tree that stops early is not pruned as well."""
        marked = {
            settings_of("prune")[curve.limit]: value
            for curve in curves
            for value in curve.values
            if (curve.limit, value) == (message["limit"], message["value"])
        }
        use = change_all({**marked, Study.pruning: "alpha", Study.alpha: 0.0})
        return lambda state: results.with_its_depth(use(state))

    yield _player(
        results,
        ("early", shown.all_rows.key, shown is results),
        partial(early_board, scored_path(shown), curves, translate, shown is results),
        (shown.whole.key, shown.fold_count, shown.study.seed),
        {"xor": lambda _: change(Parameters.xor, True), "limit": use_limit},
        start,
    )


def _early_file(results: Results, start: Place) -> str:
    translate, scored = results.translate, scored_path(results)
    board = early_board(replace(scored, tree=anonymous(scored.tree)), limit_curves(results), translate)
    parcel: Parcel = {"board": board, "start": start, "title": translate("option.method.early")}
    return offline_page([parcel], scored.tree.data, translate)


TABS = {"alpha": _alphas, "reduced_error": _reduced_error, "chi_squared": _chi_squared, "early": _early_stops}


def _tab(results: Results) -> str:
    return "early" if results[Parameters.method] == "early" and results.pruning != "own" else results.pruning


@event
def switch_tab(state: State, message: Mapping[str, Any]) -> State:
    """The first tabs choose how the study's tree is pruned. The last only compares."""
    kept = state.chosen_for(state.study.data)
    if kept.pruning == state.study.pruning:
        # The address has only the open tab's setting, so after a reload the others' come from the table's note.
        idle = {"alpha": Study.alpha, "chi_squared": Study.significance}
        unused = kept.among([one for tab, one in idle.items() if tab != kept.pruning])
        state = replace(state, study=unused | state.study)
    state = state.changed(Parameters.xor, False)
    if message["name"] not in Study.pruning.options:
        return state.changed(Parameters.method, "early")
    return state.changed(Parameters.method, Parameters.method.default).changed(Study.pruning, message["name"])


def _caveats(results: Results) -> Iterator[Content]:
    translate = results.translate
    if reason := results.folds.reason:
        yield Status(translate(f"folds.{reason}"))
    elif results.leaves_one_out:
        yield Status(translate("prune.leave_one_out", count=results.fold_count))
    yield _stopped(results)


def _stopped(results: Results) -> Iterator[Content]:
    translate = results.translate
    if results.readable_depth and not results.study.use_built:
        button = Button(translate("prune.grow_fully"), change(Study.max_depth, NO_LIMIT))
        yield row(paragraph(translate("prune.stopped", depth=results.readable_depth), "warning"), button)


def _at_step(results: Results, stage: Callable[[int], Tree]) -> Subject:
    step = results[Parameters.step]
    return Subject(stage=cache(partial(stage, max(1, int(step[:9])) if step.isdecimal() else 1)))


def _tree_alone(results: Results, why: str = "") -> Player:
    return _player(
        results, ("whole", results.key), partial(unvalidated_board, results.tree, results.translate, why)
    )


def _player(
    results: Results,
    series: Hashable,
    build: Callable[[], Board],
    variant: Hashable = (),
    handlers: Handlers | None = None,
    start: Place | None = None,
    edit: Editing | None = None,
) -> Player:
    names = [name for name in TABS if name != "chi_squared" or results.task == "classification"]
    names = [] if results.pruning == "own" else names
    tabs = [(name, results.translate(f"option.method.{name}"), name == _tab(results)) for name in names]
    # Stopping early shows two trees, and neither is the study's, which the next page would have.
    onward: bool | str = _tab(results) != "early"
    if _tab(results) not in ("alpha", "early") and next_page("prune") == "predict":
        # These steps do not choose the tree, as the slider does, so the button says which one goes on.
        onward = results.translate("prune.use", count=results.tree.leaves)
    return player(
        results.state,
        series,
        build,
        variant,
        {"tab": switch_tab, **(handlers or {})},
        start=start,
        tabs=tabs,
        edit=edit,
        onward=onward,
    )
