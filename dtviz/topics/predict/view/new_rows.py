"""Predictions for a file of new rows."""

from collections.abc import Iterator
from functools import partial

from dtviz import progress
from dtviz.engine import Dataset, Tree
from dtviz.export.spreadsheet import predict_file, read_for, to_csv
from dtviz.session.cache import TABLES
from dtviz.session.controls import file_button
from dtviz.session.elements import Button, Content, Control, Download, Subject, heading, paragraph, row
from dtviz.session.heavy import LIGHT_BYTES, heavy
from dtviz.session.results import Results
from dtviz.session.second_file import sheet_with_new_rows, sheets_of
from dtviz.session.sources import Source, hashed
from dtviz.session.state import State, event
from dtviz.session.store import NEW_ROWS
from dtviz.session.typed import NOTE
from dtviz.session.uploads import keep_file
from dtviz.tables.new_rows import NewRows
from dtviz.text import DtvizError, Message, shorten
from dtviz.topics.predict.view.reports import MAX_ROWS, preview, score_card


def predictions(results: Results) -> Iterator[Content]:
    translate, store, key = results.translate, results.state.store, results.study.data + NEW_ROWS
    file = store.source(key) if key in store.files else None
    if file and (sheet := store.notes.get(_sheet_note(results.state))):
        # A corrected workbook may have lost that sheet.
        file = file.overruled(sheet=sheet if sheet in sheets_of(file) else _likeliest(results, file))
    close = Button(translate("predict.close_file"), keep_file(key, None), "tertiary")
    opened = [paragraph(shorten(file.name)), close] if file else None
    yield heading(translate("predict.file"), translate("predict.file_lead"))
    yield row(
        file_button("new_rows_file", translate("predict.file"), _open),
        opened,
        key="new_rows",
        gap="small",
        width="content",
    )
    if file is None:
        yield Subject(is_form=True)
        return
    yield Subject(unshared=translate("predict.file_unshared", name=shorten(file.name)))
    new = _read_once(results, file)
    if sheets := sheets_of(file):
        shown = new.sheet if isinstance(new, NewRows) else file.sheet
        options = {sheet: sheet for sheet in sheets}
        yield Control(
            "menu", "new_rows_sheet", translate("predict.sheet"), shown, _on_sheet, options, width=320
        )
    if isinstance(new, Message):
        yield paragraph(translate.message(new), "error")
        return
    with progress.job("progress.predicting"):
        found = predict_file(results.tree, new.in_decimal(translate.decimal), translate)
    yield (paragraph(translate.message(note), "warning") for note in found.notes)
    yield Download(
        translate("predict.download"), "predictions.csv", lambda: to_csv(found.rows(), found.separator), True
    )
    if new.labelled:
        yield score_card(results, new.labelled, "new")
    # The answer comes first, where a narrow screen shows it.
    rows = [[str(at or "#"), line[-1], *line[:-1]] for at, line in enumerate(found.rows(MAX_ROWS))]
    for line in rows[1:] if results.task == "regression" else ():
        line[1] = translate.rounded(float(line[1].replace(",", ".")), 6)
    yield preview(results, rows, len(found.places), "answered")


@event
def _open(state: State, file: Source) -> State:
    sheet = _likeliest(Results(state), file)
    return _on_sheet(sheet or "")(keep_file(state.study.data + NEW_ROWS, file)(state))


def _likeliest(results: Results, file: Source) -> str | None:
    def labelled(sheet: Source) -> Dataset | None:
        if isinstance(new := _read_once(results, sheet), Message):
            raise DtvizError(new.key, **new.values)
        return new.labelled

    picked = results.state.store.notes.get(_sheet_note(results.state))
    held = results.study.held_sheet if results.study.held_from == "file" else None
    return sheet_with_new_rows(results.all_rows.data, file, labelled, preferred=picked, last=held)


@event
def _on_sheet(state: State, sheet: str) -> State:
    return state.with_note(_sheet_note(state), sheet)


def _sheet_note(state: State) -> str:
    """It goes with the table's edits, as what is typed for the table does."""
    return NOTE + hashed(state.study.data) + hashed(NEW_ROWS)


def _read_once(results: Results, file: Source) -> NewRows | Message:
    """A file that suits the unpruned tree suits all its prunings, so moving alpha does not read it again."""

    def read(tree: Tree) -> NewRows | Message:
        assert isinstance(file.content, bytes)
        try:
            return read_for(tree, file.content, file.sheet)
        except DtvizError as error:
            return error.message

    def size(found: NewRows | Message) -> int:
        return 24 * found.given.size if isinstance(found, NewRows) else 0

    heavy(isinstance(file.content, bytes) and len(file.content) > LIGHT_BYTES)
    for tree in (results.whole.tree, results.tree):
        key = ("new rows", results.training.key, tree.used_features, file)
        if isinstance(found := TABLES.get(key, partial(read, tree), size), NewRows):
            break
    return found
