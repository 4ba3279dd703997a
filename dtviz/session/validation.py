"""After every event, whatever in the study does not suit its table is dropped, with a notice."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dtviz.api.arguments import class_weights
from dtviz.engine import CRITERIA, ChoiceError
from dtviz.session.built import aside, put_aside
from dtviz.session.editions import with_edition
from dtviz.session.links import wrong_in_link
from dtviz.session.moves import Moves, Schema, branches, playable, refitted, renamed, schema_of
from dtviz.session.overrides import arguments, overruled
from dtviz.session.results import Results
from dtviz.session.settings import Setting
from dtviz.session.sources import data_sets, first_table, is_own
from dtviz.session.state import State
from dtviz.session.store import AWAITED, AwaitedError, StoredFile, held_key
from dtviz.session.study import Study
from dtviz.tables.weights import weights_in
from dtviz.text import DtvizError, Message


def validate(state: State) -> State:
    """The checks stop at a table that the browser has yet to send, or that can grow no tree. The view says so."""
    with suppress(AwaitedError, DtvizError):
        for check in (
            _table,
            _edition,
            _reading,
            _columns,
            _weights,
            _codes,
            _task,
            _class_weights,
            _held_out,
            _moves,
        ):
            state = check(state)
    return state


def _dropped(state: State, setting: Setting[Any], notice: Message | None = None) -> State:
    notice = notice or wrong_in_link(setting.name, setting.write(state[setting]))
    return state.having(setting, setting.default).with_notice(notice)


def _tried(state: State, setting: Setting[Any], use: Callable[[Results], object], wrapper: str = "") -> State:
    """Drop a setting if using it fails. `wrapper` is the key of a sentence to put around the error's."""
    try:
        if state[setting]:
            use(Results(state))
    except DtvizError as error:
        return _dropped(state, setting, Message(wrapper, why=error.message) if wrapper else error.message)
    return state


def _table(state: State) -> State:
    name = state.study.data
    if not name:
        return state.having(Study.data, first_table())
    if name in data_sets():
        return state
    if is_own(name) and "-" in name and state.store.source(name):
        return replace(state, store=state.store.using(name))
    if is_own(name):
        # What was chosen for the table waits for the day that its file is opened again.
        state = state.remembered().lacking(name)
        state = _dropped(state, Study.data, Message("upload.lost"))
    else:
        state = _dropped(state, Study.data)
    return replace(
        state,
        study=state.study.changed(Study.data, first_table()),
        place=state.place.without("frame", "columns"),
    )


def _edition(state: State) -> State:
    return replace(state, study=with_edition(state.study, state.source, stored=state.schema is None))


def _codes(state: State) -> State:
    """A column that a move cuts at a threshold stays one of numbers, even for ID3."""
    results, splits = (
        Results(state),
        [split for _, split in (*state.study.choices, *state.study.built) if split],
    )
    names = dict(enumerate(state.schema or results.features))
    if not (cut := {names.get(split.feature) for split in splits if not split.groups} & {*results.codes}):
        return state
    kinds = arguments(state.study.reading).get("kinds", {}) | dict.fromkeys(cut, "number")
    return state.having(Study.reading, overruled(state.study.reading, kinds=kinds))


def _reading(state: State) -> State:
    return _tried(state, Study.reading, lambda results: results.table, "upload.not_that_way")


def _columns(state: State) -> State:
    names = {None, *state.source.read().frame.columns}
    for setting in (Study.target, Study.held_column, Study.weights):
        if state[setting] not in names:
            state = _dropped(state, setting)
    for listing in (Study.features, Study.left_out, Study.added):
        if unknown := tuple(name for name in state[listing] if name not in names):
            state = state.having(listing, tuple(name for name in state[listing] if name in names))
            if state.from_link:
                state = state.with_notice(wrong_in_link(listing.name, listing.write(unknown)))
    return state


def _weights(state: State) -> State:
    frame, target = state.source.read().frame, Results(state).target
    return _tried(
        state, Study.weights, lambda _: weights_in(frame[state.study.weights][frame[target].notna()])
    )


def _task(state: State) -> State:
    """In a link, a regression criterion asks for regression."""
    study = state.study
    asked = state.from_link and not study.task and study.criterion and CRITERIA[study.criterion].task
    if asked == "regression" != Results(state).task:
        with suppress(DtvizError):
            if Results(as_asked := state.having(Study.task, "regression")).all_rows:
                return as_asked
    return _tried(state, Study.task, lambda results: results.all_rows)


def _class_weights(state: State) -> State:
    asked, data = state.study.class_weight, Results(state).all_rows.data
    if isinstance(asked, tuple) and not state.from_link:
        # A class that a correction has taken away leaves the others their weights.
        asked = tuple(one for one in asked if str(one[0]) in map(str, data.classes or ())) or asked
        state = state.having(Study.class_weight, asked)
    plain = dict(asked) if isinstance(asked, tuple) else asked
    return _tried(state, Study.class_weight, lambda _: class_weights(plain, data))


def _held_out(state: State) -> State:
    if state.study.held_from != "file":
        return state
    key, files = state.study.held_file, state.store.files
    # The file may be here already: as the table's own workbook, or opened as a table.
    same = next((file for file in files.values() if held_key(state.study.data, file) == key), None)
    if key and same and key not in files:
        state = replace(state, store=state.store.as_newest(key, StoredFile(same.name, same.digest)))
    # Its rows may be cached from another visitor, who never sent them to this one.
    if key and Results(state).held_file is None:
        state = state.with_note(AWAITED + state.study.data, key).lacking(key)
        return _dropped(state, Study.held_file, Message("held.missing"))
    return _tried(state, Study.held_file, lambda results: results.holdout, "held.refused")


def _moves(state: State) -> State:
    """Choices and built trees stay through other changes, as far as they still fit the rows."""
    schema = schema_of(Results(state).all_rows.data)
    for setting, notice in ((Study.choices, "link.wrong_choices"), (Study.built, "link.wrong_moves")):
        moves = state[setting]
        kept = _fitted(state, setting, renamed(moves, state.schema or schema, schema))
        if len(kept) < len(moves) and state.from_link and state.study.test_share:
            # A link's tree opens whole, even one that needs the rows which the link holds out.
            on_all_rows = state.having(Study.test_share, 0.0)
            if len(whole := _fitted(on_all_rows, setting, moves)) == len(moves):
                state, kept = _dropped(state, Study.test_share), whole
        state = state.having(setting, kept)
        if len(kept) < len(moves):
            state = state.with_notice(Message(notice))
        elif branches(kept) < branches(moves) and not state.from_link:
            state = state.with_notice(Message("link.empty_branch"))
    if not (state.study.built or state.study.finished):
        state = state.having(Study.use_built, False)
    return replace(_stored_again(state, schema), schema=schema)


def _stored_again(state: State, schema: Schema) -> State:
    """Moves that were carried over to other columns or cells are stored for those, by their new positions."""
    study, moved = state.study, schema != state.schema
    if state.from_link or not state.schema or not (study.built or study.choices):
        return state
    stored = Study.from_query(aside("built", Results(state))).built
    # A tree that lost moves while a feature was away must not replace the whole one.
    replaces = not stored or (moved and stored[: len(study.built)] != study.built)
    if study.built and not study.challenge and replaces:
        state = put_aside("built", state)
    return state.remembered() if moved else state


def _fitted(state: State, setting: Setting[Moves], moves: Moves) -> Moves:
    """The moves up to the first that cannot be made. A split of categories is first made to suit its rows."""

    def grown(made: Moves) -> Any:
        results = Results(state.having(setting, made))
        return (results.built if setting is Study.built else results.greedy).tree

    while moves := playable(moves)[0] if setting is Study.built else moves:
        try:
            grown(moves)
            break
        except ChoiceError as error:
            at = next((at for at, (path, _) in enumerate(moves) if path == error.path), len(moves) - 1)
            failed, moves = moves, moves[:at]
            with suppress(ChoiceError):
                tree = grown(moves)
                other = refitted(failed, at, tree.at(failed[at][0]), tree.options.empty_branches)
                if other != failed:
                    moves = other
    return moves
