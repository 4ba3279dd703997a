"""Moving a point in a player. Each edit is another of the visitor's own tables, so the original stays as it was."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any, TypedDict
from urllib.parse import urlencode

from dtviz.engine import ChoiceError
from dtviz.session.events import move_player
from dtviz.session.grid import with_grid_of
from dtviz.session.results import Results
from dtviz.session.sources import Source, data_sets, hashed
from dtviz.session.state import State, Window, event
from dtviz.session.store import AwaitedError
from dtviz.session.study import Study
from dtviz.session.uploads import open_table
from dtviz.session.validation import validate
from dtviz.story import class_style
from dtviz.story.changes import changes
from dtviz.story.rows import WHOLE_TABLE
from dtviz.tables.points import edited_cells, next_class
from dtviz.text import DtvizError

MAX_COLUMNS, MAX_UNDO, MAX_DRAWN_CLASSES = 40, 100, 6
# The note that says that a table was drawn on an empty plane.
DRAWN = "drawn."
# The note with the table that an edit goes back to, where that is one corrected on the Data page.
CORRECTED = "corrected."
# The note with the tables that a line of edits has gone through.
UNDO = "undo."
# The note with the moves as an edit left them.
FITTED = "fitted."


class Editing(TypedDict):
    """player/board.d.ts says what the parts are."""

    original: str
    answered: str
    sentence: str
    changed: list[str]
    undo: bool
    reset: bool
    drawn: bool
    newClass: dict[str, str] | None


def editing(results: Results) -> Editing | None:
    """What the player needs to edit the study's table. None if that is too large to be shown whole."""
    state, (rows, columns) = results.state, results.table.frame.shape
    if rows > WHOLE_TABLE or columns > MAX_COLUMNS:
        return None
    original, earlier, classes = _original(state), _earlier(state), results.training.data.classes
    drawn = DRAWN + original in state.store.notes
    found: Editing = {
        "original": hashed(original),
        "answered": state[Window.edit],
        "sentence": "",
        "changed": [],
        "undo": bool(earlier),
        "reset": _before_edits(state) != state.study.data,
        "drawn": drawn,
        "newClass": None,
    }
    if drawn and classes and len(classes) < MAX_DRAWN_CLASSES:
        found["newClass"] = {"name": next_class(classes), **class_style(len(classes))._asdict()}
    # After a reload, the tree is not kept waiting for the table before it. A move may not fit that table.
    with suppress(AwaitedError, DtvizError, ChoiceError):
        if earlier and (earlier[-1] in data_sets() or state.store.source(earlier[-1])):
            before = Results(_with_table(state, earlier[-1]))
            found["sentence"], found["changed"] = changes(
                before.whole.tree, results.whole.tree, state.translate
            )
            if _held_out(before) != _held_out(results):
                found["sentence"] += f" {state.translate('edit.held_out')}"
    return found


@event
def edit_points(state: State, message: Mapping[str, Any]) -> State:
    """Apply the player's `edits`, or `undo` the last, or `reset` them all. The player's `place` stays.

    A message is answered by its `id` even if it is refused, so that the player can send the next.
    """
    try:
        state = _applied(state, message)
    except DtvizError as error:
        state = replace(state, notices=(error.message,))
    return move_player(message.get("place") or {})(state.having(Window.edit, str(message.get("id", ""))))


def _applied(state: State, message: Mapping[str, Any]) -> State:
    earlier, before = _earlier(state), state.study.data
    if message.get("undo"):
        untouched = state.store.notes.get(FITTED + before) == _moves_in(state)
        moved = _with_table(state, earlier[-1], as_left=untouched) if earlier else state
        moved, earlier = _as_last_edit(moved, before), earlier[:-1]
    else:
        moved = _with_table(state, _before_edits(state)) if message.get("reset") else _edited(state, message)
        earlier = [*earlier, before][-MAX_UNDO:]
    if (after := moved.study.data) != before:
        moved = moved.with_note(UNDO + _original(moved), "\n".join([*earlier, after]))
    return moved


def _edited(state: State, message: Mapping[str, Any]) -> State:
    results = Results(state)
    try:
        cells = edited_cells(results.table, results.all_rows.data, message["edits"], results.columns_in_use)
    except (ValueError, LookupError, TypeError, OverflowError):
        raise DtvizError("edit.failed") from None
    if not 0 < len(cells) <= WHOLE_TABLE:
        raise DtvizError("edit.too_many" if len(cells) else "edit.last_row", most=WHOLE_TABLE)
    source = results.source.retyped(edited_name(results), cells, results.target)
    base = _before_edits(state)
    moved = open_table(source, edited=True, forks=base == state.study.data)(state.remembered())
    if base != _original(state) and moved.study.data not in state.store.files:
        moved = moved.with_note(CORRECTED + moved.study.data, base)
    # One row more must not tip a guess, and so change the tree by other means.
    if Results(moved).task != results.task:
        moved = moved.having(Study.task, results.task)
    deleted = {edit["row"] for edit in message["edits"] if edit.get("delete")}
    moved = validate(with_grid_of(results, results.with_its_depth(moved), deleted))
    return moved.with_note(FITTED + moved.study.data, _moves_in(moved))


def _moves_in(state: State) -> str:
    return urlencode(state.study.only("choices", "built").to_link())


def edited_name(results: Results) -> str:
    """The name for the study's table once it is edited."""
    file = results.state.store.files.get(results.study.data)
    return file.name if file and file.original else results.translate("edit.name", name=results.title)


@event
def open_drawing(state: State, source: Source) -> State:
    state = open_table(source)(state)
    return state.with_note(DRAWN + state.study.data, "1")


def _as_last_edit(state: State, undone: str) -> State:
    """The menu then leads to this edit, and no longer to the one that was undone."""
    key, store = state.study.data, state.store
    if store.ends_line(undone, key):
        store = store.as_newest(key, store.files[key])
    elif key != undone and store.ends_line(undone, undone):
        store = store.as_newest(undone, store.files[undone]._replace(passing=True))
    return replace(state, store=store)


def _original(state: State) -> str:
    return state.store.original(state.study.data)


def _before_edits(state: State) -> str:
    """The table that the player's edits began from."""
    corrected = state.store.notes.get(CORRECTED + state.study.data, "")
    return corrected if corrected in state.store.files else _original(state)


def _earlier(state: State) -> list[str]:
    """The tables that the one on screen was edited from, the latest last."""
    *earlier, last = state.store.notes.get(UNDO + _original(state), "").split("\n")
    return earlier if last == state.study.data else []


def _with_table(state: State, name: str, *, as_left: bool = False) -> State:
    """The same study on another edit of its table, with any moves that an edit since has taken back.

    With `as_left`, the moves are that table's own, however an edit has refitted them.
    """
    left, schema = state.chosen_for(name), state.schema
    study = state.study.having(Study.data, name).having(Study.reading, left.reading)
    pairs = (study.choices, left.choices), (study.built, left.built)
    cut_short = all(now == then[: len(now)] for now, then in pairs)
    if (as_left or cut_short) and any(now != then for now, then in pairs):
        study, schema = study | left.only("choices", "built"), None
    if (held := (study.held_file or "").replace(state.study.data, name, 1)) in state.store.files:
        study = study.having(Study.held_file, held)
    return replace(state.remembered(), study=study, schema=schema, notices=())


def _held_out(results: Results) -> object:
    test = results.holdout.test
    return test and results.study.held_from == "share" and test.row_numbers.tolist()
