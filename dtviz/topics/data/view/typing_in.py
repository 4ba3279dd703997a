"""Tables that come from the keyboard: a small one edited in place, pasted text, or a Boolean formula."""

import json
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

from dtviz.session.controls import typed
from dtviz.session.editing import CORRECTED, edited_name
from dtviz.session.elements import Button, Content, Control, paragraph, row
from dtviz.session.events import change, keep_note
from dtviz.session.grid import GRID, grid_cells, is_grid_changed
from dtviz.session.results import Results
from dtviz.session.sources import Source, hashed, own_key
from dtviz.session.state import Event, State, event
from dtviz.session.study import Study
from dtviz.session.uploads import open_table
from dtviz.tables.retyping import editable
from dtviz.tables.sideways import transposed
from dtviz.tables.truth_table import TruthTable
from dtviz.text import DtvizError

EDITABLE_ROWS, EDITABLE_COLUMNS = 500, 40
PREVIEW_ROWS, PREVIEW_COLUMNS = 500, 100


def rows_editor(results: Results) -> Iterator[Content]:
    """The rows, which can be changed if the table is small."""
    translate, frame, note = results.translate, results.table.frame, GRID + results.study.data
    # Numbered columns with labels: Streamlit gives some column names, such as `_index`, a meaning of its own.
    names = {f"c{position}": name for position, name in enumerate(frame.columns[:PREVIEW_COLUMNS])}
    large = len(frame) > EDITABLE_ROWS or frame.shape[1] > EDITABLE_COLUMNS
    start = replace(results.table, frame=frame.iloc[:PREVIEW_ROWS, :PREVIEW_COLUMNS])
    rows = (editable(start) if large else grid_cells(results)).to_numpy().tolist()

    def edit(new: list[list[str]]) -> Event:
        return keep_note(note, json.dumps(new))

    lead = translate(
        "data.preview" if large else "data.edit_hint", rows=len(rows), columns=len(names), most=EDITABLE_ROWS
    )
    refusals = [one for one in results.state.notices if one.key.startswith("new_rows.")]
    # A grid's numbers skip the rows that were deleted, so each message that counts rows gets a new grid.
    name = f"rows_{hashed(results.study.data + ''.join(refusals))}"
    yield (
        paragraph(lead, "quiet", about_controls=not large),
        Control("grid", name, "", rows, edit, names, disabled=large),
    )
    if not large:
        use = Button(translate("data.use_edited"), use_edited(), "primary")
        warning = paragraph(translate("data.not_used_yet"), "warning") if is_grid_changed(results) else None
        original = results.state.store.original(results.study.data)
        back = Button(translate("data.to_original"), change(Study.data, original))
        yield row(
            use,
            Button(translate("data.discard"), discard_edits()),
            back if original != results.study.data else None,
            warning,
            gap="small",
        )
        # The page's top, where every notice is, may be out of sight.
        yield (paragraph(translate.message(one), "warning") for one in refusals)


@event
def discard_edits(state: State) -> State:
    return replace(state, notices=()).with_note(GRID + state.study.data, "")


@event
def use_edited(state: State) -> State:
    results, before = Results(state), state.study.data
    if not is_grid_changed(results):
        return state
    source = results.source.retyped(
        edited_name(results),
        grid_cells(results),
        None if results.table.likely_targets else results.table.target,
    )
    state = open_table(source, edited=True)(state)
    if (after := state.study.data) == before:
        return state
    return state.with_note(GRID + before, "").with_note(CORRECTED + after, after)


def paste_box(results: Results) -> Content:
    use = Button(results.translate("data.use_pasted"), use_pasted(), "primary")
    swap = Button(results.translate("data.transpose"), transpose_pasted())
    return _text_box(results.state), row(_name_box(results.state), use, swap, align="bottom", gap="small")


def _name_box(state: State) -> Control:
    label, unnamed = map(state.translate, ("data.pasted_name", "data.pasted"))
    return typed(state, "", "pasted_name", "text", label, placeholder=unnamed, width=220, draft=True)


def _text_box(state: State) -> Control:
    return typed(
        state,
        "",
        "pasted",
        "area",
        state.translate("data.paste_hint"),
        placeholder=state.translate("data.paste_example"),
        draft=True,
    )


def pasted(state: State) -> Source:
    name = _name_box(state).value.strip() or state.translate("data.pasted")
    return Source.uploaded(name, _text_box(state).value.encode())


@event
def use_pasted(state: State) -> State:
    source = pasted(state)
    if _name_box(state).value.strip():
        state = replace(state, store=state.store.renamed(own_key(source), source.name))
    return open_table(source)(state)


@event
def transpose_pasted(state: State) -> State:
    box = _text_box(state)
    return box.on_change(transposed(box.value))(state) if box.value.strip() else state


def formula_box(results: Results) -> Iterator[Content]:
    translate, box = results.translate, _formula_box(results.state)
    yield box, paragraph(translate("data.formula_how"), "quiet")
    yield Button(translate("data.use_formula"), use_formula(), "primary")
    with suppress(DtvizError):
        table = TruthTable.of(box.value)
        yield paragraph(
            translate(
                "data.formula_read", formula=f"{table.target} = {table.formula}", count=2 ** len(table.names)
            )
        )


def _formula_box(state: State) -> Control:
    label = state.translate("data.formula_hint")
    return typed(state, "", "formula", "text", label, placeholder="A and (B xor not C)")


def _truth_table(state: State) -> Source:
    table = TruthTable.of(_formula_box(state).value)
    kinds = dict.fromkeys([*table.names, table.target], "category")
    source = Source.uploaded(str(table.formula), table.csv())
    return source.overruled(header=1, kinds=kinds, target=table.target, features=table.names)


@event
def use_formula(state: State) -> State:
    state = open_table(_truth_table(state))(state)
    # A formula's tree needs every row, and as many levels as it takes.
    return state.changed(Study.test_share, 0.0).changed(Study.max_depth, Study.max_depth.default)


def is_unused(state: State, tab: str) -> bool:
    """Whether this tab holds a table that has not been opened yet."""
    if tab == "rows":
        return is_grid_changed(Results(state))
    box, source = (_text_box, pasted) if tab == "paste" else (_formula_box, _truth_table)
    try:
        return (
            bool(tab != "columns" and box(state).value.strip())
            and own_key(source(state)) not in state.store.files
        )
    except DtvizError:
        return True


@event
def use_typed(state: State, tab: str) -> State:
    """Open the table that is typed on this tab. One that was opened before gives way to the table chosen since."""
    use = {"paste": use_pasted, "formula": use_formula}.get(tab)
    return (use if use and is_unused(state, tab) else use_edited)()(state)
