"""What was chosen, built and opened for a table, carried over to an edit, a corrected file, a sheet or a spelling."""

from contextlib import suppress
from dataclasses import replace
from urllib.parse import urlencode

from dtviz.session.built import with_built_of
from dtviz.session.overrides import Overrides, arguments, overruled
from dtviz.session.results import Results
from dtviz.session.second_file import sheets_of
from dtviz.session.sources import Source, hashed, is_own, own_key
from dtviz.session.state import State
from dtviz.session.store import FILE, NEW_ROWS, AwaitedError, StoredFile, held_key
from dtviz.session.study import OF_TABLE, Study
from dtviz.session.typed import NOTE
from dtviz.tables import Table
from dtviz.text import DtvizError, Message, shorten


def on_its_edit(state: State, key: str) -> State:
    """The same study, with what was typed and opened for it, on an edit of its table."""
    state = _with_notes_for(state, key)
    if (held := (state.study.held_file or "").replace(state.study.data, key, 1)) in state.store.files:
        state = state.having(Study.held_file, held)
    return state.having(Study.table, b"").having(Study.data, key)


def on_same_sheet(state: State, file: Source) -> Source:
    """A workbook on the sheet that is on screen, if it has one of that name with the same columns."""
    with suppress(AwaitedError, DtvizError):
        if is_own(state.study.data) and (sheet := state.source.read().reading.sheet) in sheets_of(file)[1:]:
            same = file.overruled(sheet=sheet)
            return same if _is_alike(state, same.read()) else file
    return file


def _is_alike(state: State, table: Table) -> bool:
    return is_own(state.study.data) and {*state.source.read().frame.columns} == {*table.frame.columns}


def inherited(state: State, file: Source, opened: Source) -> tuple[State, Study, tuple[Message | None, ...]]:
    """What a file, read as `opened`, takes over from the table on screen: notes, choices, and notices that say so."""
    if (chosen := _chosen_for_alike(state, opened)) is None:
        return state, Study(), (_work_left_behind(state, file),)
    state, chosen, left = _with_held_out_for(_with_work_for(state, file), chosen, file)
    name = shorten(state.store.files[state.study.data].name)
    return state, chosen, (Message("upload.alike", name=name) if chosen.given else None, left)


def _chosen_for_alike(state: State, file: Source) -> Study | None:
    """What was chosen for the columns on screen. None unless they are the visitor's own and this file has the same."""
    study = state.study
    with suppress(AwaitedError, DtvizError):
        if _is_alike(state, table := file.read()):
            # One stray word can tip the guess.
            if not (before := Results(state)).undecided and before.target != table.target:
                study = study.having(Study.target, before.target)
            reading = overruled(_alike_reading(study, table), sheet=file.sheet)
            chosen = study.only("problem", "columns", "alpha").having(Study.reading, reading)
            return chosen if study.challenge else chosen | study.only("built")
    return None


def chosen_in_address(state: State, table: Table) -> Study:
    """The target, features and pruning of the address whose table is lacking, if this table has that target."""
    asked = state.chosen_for(state.lost[0]) if state.lost else Study()
    chosen = asked.among([Study.target, Study.task, Study.features, Study.left_out, Study.added])
    return Study((chosen | asked.only("alpha")).given) if asked.target in table.frame.columns else Study()


def has_work(state: State, key: str) -> bool:
    """Whether anything was chosen or built for the columns of this table."""
    return bool(state.chosen_for(key).only(*OF_TABLE).given)


def _work_left_behind(state: State, file: Source) -> Message | None:
    """For a file that takes nothing over from an earlier one of its name: why not."""
    store, before = state.store, state.study.data
    for key in sorted(store.tables(before), key=lambda key: key != before):
        original = store.files.get(store.original(key))
        if original and original.is_named_like(file) and has_work(state, key):
            why = "other_columns" if key == before else "not_over_it"
            return Message(f"upload.{why}", name=store.names(before)[key])
    return None


def _alike_reading(study: Study, table: Table) -> Overrides:
    """What the study's columns mean, and how its file was saved only where this file leaves that in doubt.

    A new stray word is still warned of.
    """
    doubts = {note.key for note in table.reading.warnings}
    unmarked = table.reading.sheet is not None or doubts & {
        "read.ambiguous_decimal",
        "read.ambiguous_thousands",
    }
    unordered = any(order.doubtful for order in table.conventions.dates.values())
    given, strays = arguments(study.reading), [column.name for column in table.columns if column.strays]
    return overruled(
        (),
        decimal=given.get("decimal") if unmarked else None,
        date_order=given.get("date_order") if unordered else None,
        missing=given.get("missing"),
        merge_case=given.get("merge_case"),
        kinds={name: kind for name, kind in given.get("kinds", {}).items() if name not in strays} or None,
        strays_as_missing=[name for name in strays if name in given.get("strays_as_missing", ())] or None,
    )


def _with_work_for(state: State, table: Source) -> State:
    """What was typed, built and opened for the table on screen, again for its corrected file."""
    key = own_key(table)
    # A tree stays on offer, though a stray word in this file takes one of its features away.
    state = with_built_of(_with_notes_for(state, key), key)
    if _supersedes(state, table, state.store.files.get(key + NEW_ROWS)):
        return replace(state, store=state.store.with_file(key + NEW_ROWS, table))
    return state


def _with_held_out_for(state: State, chosen: Study, table: Source) -> tuple[State, Study, Message | None]:
    """The held-out file of the table on screen, for its corrected file. The notice tells of rows that stay."""
    key, sheets, sheet = own_key(table), sheets_of(table), None
    earlier = Results(state).held_file if chosen.held_from == "file" else None
    held = (chosen.held_file or "").replace(state.study.data, key, 1)
    if earlier and _supersedes(state, table, earlier):
        renamed = (name for name in sheets if name not in sheets_of(earlier))
        sheet = chosen.held_sheet if chosen.held_sheet in sheets else next(renamed, None)
    elif chosen.held_from == "file" and not earlier and chosen.held_sheet in sheets:
        # A bad cell in the file before this one may have made its held-out sheet useless.
        sheet = chosen.held_sheet
    if sheet:
        store = state.store.without([FILE + held]).with_file(held := held_key(key, table), table)
        state, chosen = replace(state, store=store), chosen.having(Study.held_sheet, sheet)
    notice = Message("upload.earlier_held") if earlier and not sheet else None
    return state, chosen.having(Study.held_file, held or None), notice


def _supersedes(state: State, table: Source, file: Source | StoredFile | None) -> bool:
    """Whether the corrected file is a workbook, and this `file` beside the table on screen its earlier version."""
    own = state.store.files.get(state.store.original(state.study.data))
    return bool(own and file and file.digest == own.digest and sheets_of(table))


def _with_notes_for(state: State, key: str) -> State:
    """What was typed and opened for the table on screen, again for another table."""
    before = state.study.data
    for note, text in state.store.notes.items():
        if note.startswith(NOTE + hashed(before)):
            state = state.with_note(note.replace(hashed(before), hashed(key), 1), text)
        elif note.startswith(f"{FILE}{before}."):
            # Each edit has its own note of the files opened beside it, since the earlier table can be forgotten.
            state = state.with_note(note.replace(before, key, 1), text)
    return state


def in_encoding(state: State, encoding: str | None) -> State | None:
    """The same study with its columns and categories spelt as this encoding has them. None if it gives other rows."""
    study, given = state.study, arguments(state.study.reading)
    if "counts" in given:
        return None
    with suppress(DtvizError):
        old = state.source.read().frame
        new = state.source.overruled(encoding=encoding, kinds=None, strays_as_missing=None).read().frame
        if old.shape != new.shape:
            return None
        names = dict(zip(old.columns, new.columns, strict=True))
        for setting in (Study.target, Study.weights, Study.held_column):
            study = study.having(setting, names.get(study[setting] or ""))
        for listing in (Study.features, Study.left_out, Study.added):
            study = study.having(listing, tuple(names.get(name, name) for name in study[listing]))
        reading = overruled(
            study.reading,
            encoding=encoding,
            kinds={names.get(name, name): kind for name, kind in given.get("kinds", {}).items()} or None,
            strays_as_missing=[names.get(name, name) for name in given.get("strays_as_missing", ())] or None,
        )
        schema = {}
        for name, labels in (state.schema or {}).items():
            cells = dict(zip(old[name], new[names[name]], strict=True)) if labels else {}
            schema[names[name]] = [
                cells.get(label, label) if isinstance(label, str) else label for label in labels
            ]
        return replace(state, study=study.having(Study.reading, reading), schema=schema or None)
    return None


def noting_sheet(state: State) -> State:
    """With a note of what was chosen and built on the sheet on screen, which another sheet may not suit."""
    with suppress(DtvizError):
        return state.with_note(
            _sheet_note(state, state.source), urlencode(state.study.only(*OF_TABLE).to_link())
        )
    return state


def on_known_sheet(state: State, sheet: str | None) -> State | None:
    """The study as `noting_sheet` left it on this sheet, or None if nothing was built there."""
    chosen = Study.from_query(
        state.store.notes.get(_sheet_note(state, state.source.overruled(sheet=sheet)), "")
    )
    if not (chosen.built or chosen.choices):
        return None
    state = replace(state, study=state.study.without(*OF_TABLE) | chosen, schema=None, notices=())
    return replace(state, place=state.place.without("frame", "columns")).remembered()


def _sheet_note(state: State, source: Source) -> str:
    return f"sheet.{state.study.data}.{hashed(str(source.read().reading.sheet))}"
