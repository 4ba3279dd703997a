"""Predictions for a file of new rows."""

from collections.abc import Iterator
from functools import partial

from dtviz import progress
from dtviz.engine import Tree
from dtviz.export.spreadsheet import predict_file, read_for, to_csv
from dtviz.session.cache import TABLES
from dtviz.session.controls import file_button
from dtviz.session.elements import Button, Content, Download, Subject, heading, paragraph, row
from dtviz.session.heavy import LIGHT_BYTES, heavy
from dtviz.session.results import Results
from dtviz.session.sources import Source
from dtviz.session.store import NEW_ROWS
from dtviz.session.uploads import keep_file
from dtviz.tables.new_rows import NewRows
from dtviz.text import DtvizError, Message, shorten
from dtviz.topics.predict.view.reports import MAX_ROWS, preview, score_card


def predictions(results: Results) -> Iterator[Content]:
    translate, store, key = results.translate, results.state.store, results.study.data + NEW_ROWS
    file = store.source(key) if key in store.files else None
    close = Button(translate("predict.close_file"), keep_file(key, None), "tertiary")
    opened = [paragraph(shorten(file.name)), close] if file else None
    yield heading(translate("predict.file"), translate("predict.file_lead"))
    yield row(
        file_button("new_rows_file", translate("predict.file"), partial(keep_file, key)),
        opened,
        key="new_rows",
        gap="small",
    )
    if file is None:
        return
    yield Subject(unshared=translate("predict.file_unshared", name=shorten(file.name)))
    if isinstance(new := _read_once(results, file), Message):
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


def _read_once(results: Results, file: Source) -> NewRows | Message:
    """A file that suits the unpruned tree suits all its prunings, so moving alpha does not read it again."""

    def read(tree: Tree) -> NewRows | Message:
        assert isinstance(file.content, bytes)
        try:
            return read_for(tree, file.content)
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
