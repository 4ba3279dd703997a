"""The events that open, edit, reread and forget the visitor's own files."""

from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from dtviz.session.corrections import (
    chosen_in_address,
    has_work,
    in_encoding,
    inherited,
    noting_sheet,
    on_its_edit,
    on_known_sheet,
    on_same_sheet,
)
from dtviz.session.grid import with_grid_reread
from dtviz.session.overrides import arguments, overruled
from dtviz.session.results import Results
from dtviz.session.rows import MIN_ROWS_TO_SHARE, labelled_rows
from dtviz.session.second_file import are_same_rows, sheet_with_new_rows
from dtviz.session.sources import Source, first_table, hashed, is_own, own_key
from dtviz.session.state import State, event
from dtviz.session.store import AWAITED, FILE, held_key
from dtviz.session.study import GROWTH, Study
from dtviz.tables import Table
from dtviz.text import DtvizError, Message, Translator, shorten


@event
def open_table(state: State, source: Source, *, edited: bool = False, forks: bool = False) -> State:
    """Add a table to the visitor's own, and switch to it. If it cannot be used, everything stays as it was.

    An `edited` table is the one on screen with other cells, so what was chosen and typed for that holds for it too.
    It takes an earlier edit's place in the menu, unless it `forks`.
    The file of held-out rows that a link has asked for is taken as that.
    """
    if held_key(state.study.data, source) == state.store.notes.get(AWAITED + state.study.data):
        return open_held_out(source)(state)
    key, before = own_key(source), state.study.data
    inherits = not (edited or source.overrides or key == before or has_work(state, key))
    opened = on_same_sheet(state, source) if inherits else source
    try:
        if len((table := opened.read()).columns) == 1:
            raise DtvizError("read.one_column")
    except DtvizError as error:
        notice = Message("upload.refused", name=shorten(source.name), why=error.message)
        # The Data page has its own place for the reason.
        return replace(
            state, refused=(source, error.message), notices=() if state.page == "data" else (notice,)
        )
    known = f"study.{key}" in state.store.notes
    doubt = None if edited or known else _doubt(table, state.translate)
    state, alike, notices = inherited(state, source, opened) if inherits else (state, Study(), ())
    if state.lacks_table and not known:
        # An address has asked for a file, and `validate` has noted what it chose for that one.
        alike, notices = alike | chosen_in_address(state, table), (*notices, Message("upload.another"))
    source = source.overruled(decimal=state.translate.decimal) if doubt else source
    store = state.store.with_table(key, source, before if edited else "", forks=forks)
    state = replace(state, refused=None, store=store)
    if edited and set(table.frame.columns) == set(state.source.read().frame.columns):
        state = on_its_edit(state, key)
    else:
        state = _on_table(state, key, alike, whole=len(table.frame) < MIN_ROWS_TO_SHARE and not known)
    reading = overruled(alike.reading, **arguments(source.overrides))
    state = state.changed(Study.reading, reading or state.study.reading)
    return replace(state.having_found(key), notices=tuple(filter(None, (doubt, *notices))))


def _on_table(state: State, key: str, chosen: Study, *, whole: bool) -> State:
    """Switch to a table, with what is `chosen` for it.

    One to check by hand starts `whole`, whatever rows the one before it held out or asked of a node.
    """
    # Moves that come along still name their features and categories by the earlier table's places.
    state = replace(state.changed(Study.data, key), schema=state.schema if chosen.built else None)
    by_rows = [Study.test_share, GROWTH["min_samples_split"], GROWTH["min_samples_leaf"]]
    return replace(state, study=(state.study | chosen).excluding(by_rows if whole else []))


def _doubt(table: Table, translate: Translator) -> Message | None:
    """Where no cell tells a file's decimal mark and the visitor's is a comma: what `2.500` or `2,500` then is."""
    unsure = table.reading.separator != "," and not any(
        one.settled for one in table.conventions.notations.values()
    )
    for note in table.reading.warnings if unsure and translate.decimal == "," else ():
        cell, value = str(note.values.get("cell")), note.values.get("value")
        if note.key == "read.ambiguous_decimal" and "." in cell and isinstance(value, float):
            return Message("read.ambiguous_thousands", **{**note.values, "value": value * 1000})
        if note.key == "read.ambiguous_thousands" and "," in cell:
            return Message("read.ambiguous_decimal", **note.values)
    return None


@event
def reread(state: State, /, **changes: Any) -> State:
    """Read the table on screen with other arguments of `read_table`."""
    before = Results(state)
    if [*changes] == ["encoding"]:
        state = in_encoding(state, changes["encoding"]) or state
    try:
        names = state.source.overruled(**changes).read().frame.columns
    except DtvizError as error:
        raise DtvizError("upload.not_that_way", why=error.message) from error
    if "sheet" in changes and (again := on_known_sheet(state := noting_sheet(state), changes["sheet"])):
        return again
    target = state.study.target
    if target is None and "sheet" in changes:
        # What was chosen for a guessed target, such as alpha, means nothing on a sheet without it.
        with suppress(DtvizError):
            target = Results(state).target
    if target not in (None, *names):
        state = state.changed(Study.target, None)
    state = state.changed(Study.reading, overruled(state.study.reading, **changes))
    return state if "sheet" in changes else with_grid_reread(before, state)


@event
def set_kinds(state: State, names: Collection[str], kind: str) -> State:
    """The new kind then says whether the columns can be used."""
    state = reread(kinds=arguments(state.study.reading).get("kinds", {}) | dict.fromkeys(names, kind))(state)
    return state.changed(Study.added, tuple(other for other in state.study.added if other not in names))


@event
def set_strays(state: State, names: Collection[str], as_missing: bool) -> State:
    """Whether the words in these columns of numbers count as missing."""
    others = [one for one in arguments(state.study.reading).get("strays_as_missing", []) if one not in names]
    return reread(strays_as_missing=[*others, *names] if as_missing else others or None)(state)


@event
def open_held_out(state: State, source: Source) -> State:
    """Take the held-out rows from a second file: from the sheet that it names, or else from the likeliest."""
    data = Results(state).all_rows.data
    read = partial(labelled_rows, data)
    sheet = source.sheet or sheet_with_new_rows(data, source, read, state.study.held_sheet)
    try:
        if are_same_rows(data, read(source.overruled(sheet=sheet))):
            raise DtvizError("held.same_rows")
    except DtvizError as error:
        raise DtvizError("held.refused", why=error.message) from error
    state = with_held_out(state, source).having(Study.held_table, b"").having(Study.held_sheet, sheet)
    state = state.having(Study.held_from, "file").with_note(AWAITED + state.study.data, "")
    return state.changed(Study.held_file, state.study.held_file).having_found(state.study.held_file or "")


def with_held_out(state: State, source: Source) -> State:
    key = held_key(state.study.data, source)
    return replace(state, store=state.store.with_file(key, source)).having(Study.held_file, key)


@event
def keep_file(state: State, key: str, source: Source | None) -> State:
    """Store a file that is not a table of the study. None drops it."""
    return replace(
        state, store=state.store.with_file(key, source) if source else state.store.without([FILE + key])
    )


@event
def forget_table(state: State, key: str) -> State:
    """Delete one of the visitor's own tables, with its earlier edits and all that was chosen and typed for it."""
    lines = {name: (file.original, file.line) for name, file in state.store.files.items() if file.original}
    keys = [key, *(other for other, line in lines.items() if line == lines.get(key))]
    if state.study.data in keys:
        state = state.changed(Study.data, first_table())
    notes = [note for note in state.store.notes if any(one in note or hashed(one) in note for one in keys)]
    return replace(state, store=state.store.without(notes), place=state.place.without("dialog"))


@event
def forget_everything(state: State) -> State:
    name = first_table() if is_own(state.study.data) else state.study.data
    study, place = state.study.changed(Study.data, name), state.place.without("dialog", "columns")
    return replace(state, study=study, place=place, store=state.store.emptied(), notices=(), refused=None)


@event
def forget_refused(state: State) -> State:
    return replace(state, refused=None, notices=())
