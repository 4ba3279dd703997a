"""The Data page."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from dtviz.export.spreadsheet import to_csv
from dtviz.session.controls import choice
from dtviz.session.elements import (
    PRIVATE,
    Box,
    Button,
    Content,
    Download,
    Script,
    Subject,
    columns,
    heading,
    paragraph,
    row,
)
from dtviz.session.events import open_dialog
from dtviz.session.results import Results
from dtviz.session.sources import own_key
from dtviz.session.state import State, Window
from dtviz.session.uploads import forget_everything, forget_refused, forget_table, open_table, reread
from dtviz.tables import Table
from dtviz.tables.retyping import editable
from dtviz.text import DtvizError, Message, shorten
from dtviz.topics.data.parameters import Parameters
from dtviz.topics.data.view.cards import column_cards
from dtviz.topics.data.view.reading import reading_controls, table_controls
from dtviz.topics.data.view.typing_in import formula_box, is_unused, paste_box, pasted, rows_editor, use_typed

# The reader's warnings stand among its decisions, so they need no notice above the page.
LISTS_WARNINGS = True
USES_BUILT = False


def view(results: Results) -> Iterator[Content]:
    state, translate = results.state, results.translate
    tab = state[Parameters.tab]
    # What is wrong with typed text stands under its box, where a phone shows it.
    # It stays there once the text changes, since the box and its button would be drawn anew if it moved.
    under_box = tab == "paste" and state.refused
    yield None if under_box else _refusal(state)
    table, target = results.table, None
    with suppress(DtvizError):
        target = results.target
    size = translate("data.size", rows=len(table.frame), columns=len(table.columns))
    yield Subject(
        before_next=use_typed(tab),
        is_form=tab in ("paste", "formula"),
        pending=translate("data.pending") if is_unused(state, tab) else "",
        table=Download(
            translate("export.formats.csv"),
            "table.csv",
            partial(_as_csv, table, translate.decimal),
            primary=True,
        ),
    )
    lead = (translate("data.lead", target=shorten(target)), translate("data.other_target")) if target else ()
    yield heading(size, *lead)
    at_box = table.warnings if tab == "paste" and own_key(pasted(state)) == results.study.data else []
    doubts, notes = list[Content](), list[Content]()
    for note in _notes(results, target):
        said = paragraph(translate.message(note), "warning" if note in table.warnings else "plain")
        (doubts if note in at_box else notes).append(said)
    tabs = {
        "columns": column_cards(results, target),
        "rows": rows_editor(results),
        "paste": (paste_box(results), _refusal(state) if under_box else doubts),
        "formula": formula_box(results),
    }
    yield columns(
        (choice(state, Parameters.tab, show_label=False), tabs[tab]),
        Box(
            heading(translate("data.decisions"), small=True),
            notes if notes or doubts else paragraph(translate("data.no_notes")),
            reading_controls(results.source, table.reading, translate, reread),
            table_controls(results.source, table, translate),
            _own_tables(state),
            key=PRIVATE,
        ),
        widths=(2.7, 1),
    )


def _refusal(state: State) -> Content:
    if not state.refused:
        return None
    translate, (refused, why) = state.translate, state.refused
    controls = reading_controls(
        refused, None, translate, lambda **changes: open_table(refused.overruled(**changes))
    )
    return Box(
        paragraph(
            translate.message(Message("upload.refused", name=shorten(refused.name), why=why)), "warning"
        ),
        heading(translate("data.refused", name=shorten(refused.name)), small=True),
        row(controls, align="bottom"),
        Button(translate("data.forget"), forget_refused()),
        border=True,
        gap="small",
    )


def _as_csv(table: Table, usual: str) -> bytes:
    """The cells as they were read, with their units. A workbook, or whole numbers, get the `usual` mark."""
    own = table.reading.sheet is None
    cells = editable(table, None if own else usual)
    has_decimals = any(cells[name].str.contains(r"\d[.,]\d").any() for name in cells.columns)
    decimal = table.conventions.decimal if own and has_decimals else usual
    return to_csv([[*cells.columns], *cells.to_numpy().tolist()], ";" if decimal == "," else ",")


def _notes(results: Results, target: str | None) -> list[Message]:
    """The reader's decisions, but for those that the visitor has overruled since."""
    table, used = results.table, [target, *(results.features if target else ())]
    overruled = [why for name, why in table.left_out.items() if name in used]
    if target and table.weights in table.left_out and table.weights != results.weights:
        overruled.append(table.left_out[table.weights])
    guessing = not (results.study.target or results.undecided)
    return [
        n
        for n in table.reading.notes
        if n not in overruled and (guessing or not n.key.startswith("read.target"))
    ]


def _own_tables(state: State) -> Iterator[Content]:
    """The tables that the visitor's browser keeps, and how to forget them."""
    translate, questions = state.translate, {"all": (state.translate("kept.sure_all"), forget_everything())}
    yield heading(translate("kept.heading"), translate("kept.lead"), small=True)
    for key, name in state.store.names(state.study.data).items():
        questions[key] = translate("kept.sure", name=name), forget_table(key)
        yield row(paragraph(name), Button(translate("kept.forget"), open_dialog(key), "tertiary"))
    yield Script("saved", "saved", "render", translate.section("saved"))
    yield Button(translate("kept.forget_all"), open_dialog("all"))
    if state[Window.dialog] in questions:
        question, forget = questions[state[Window.dialog]]
        yield Box(
            paragraph(question),
            Button(translate("kept.yes"), forget, "primary"),
            kind="dialog",
            label=translate("kept.heading"),
        )
