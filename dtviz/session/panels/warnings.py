"""What the visitor should know or decide about the table: an unsure target, counts, row numbers, a sample."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from dtviz.session.controls import as_label, column_labels
from dtviz.session.elements import Box, Button, Content, Control, heading, paragraph, row
from dtviz.session.events import change, choose_features
from dtviz.session.results import Results
from dtviz.session.state import Shared
from dtviz.session.study import Study
from dtviz.tables.table import as_typed
from dtviz.text import DtvizError, shorten

MAX_WARNINGS = 2


def table_warnings(results: Results, *, reader: bool) -> Iterator[Content]:
    """With `reader`, they include the first of the file reader's own warnings."""
    translate, study = results.translate, results.study
    with suppress(DtvizError):
        table = results.table
        if results.undecided:
            yield _ask_target(results)
        if reason := results.holdout.reason:
            yield paragraph(translate(f"holdout.{reason}"), "warning")
        found = [
            note for note in table.reading.warnings if not (study.target and note.key == "read.target_unsure")
        ]
        if reader and found:
            sentences = [*map(translate.message, found[:MAX_WARNINGS])]
            if len(found) > MAX_WARNINGS:
                sentences.append(translate("status.more_warnings", count=len(found) - MAX_WARNINGS))
            yield paragraph(" ".join([*sentences, translate("status.see_data")]), "warning")
        if not results[Shared.hide_settings]:
            yield _offers(results)
        if results.sampled:
            use_all = Button(translate("status.use_all"), change(Study.all_rows, True))
            yield row(paragraph(translate("status.sampled", count=len(table.frame)), "warning"), use_all)


def _offers(results: Results) -> Iterator[Content]:
    """Other uses for a column that was taken for counts, or for the rows' numbers."""
    translate, table = results.translate, results.table
    if (name := results.weights) and not results.study.weights:
        yield row(
            paragraph(translate.message(table.left_out[name]), "quiet"),
            Button(translate("doubts.keep_weights"), change(Study.weights, name)),
            Button(translate("doubts.as_feature"), choose_features([name], [name])),
        )
    if (name := table.counter) and name not in results.columns_in_use:
        use = Button(translate("doubts.use"), choose_features([name], [name]))
        yield row(paragraph(translate.message(table.left_out[name]), "quiet"), use)


def _ask_target(results: Results) -> Box:
    translate, table, other = results.translate, results.table, results.translate("doubts.other")
    names, pick = column_labels(table.usable), partial(change, Study.target)

    def button(name: str) -> Button:
        """With a few of the column's values, which say more than a name such as `Column 1`."""
        found = as_typed(table.frame[[name]].dropna().head(1000), translate.decimal)[name].unique()
        values = [shorten(text, 10) if at < 2 else "…" for at, text in enumerate(found[:3])]
        return Button(as_label(f"{names[name]} ({', '.join(values)})"), pick(name))

    others = {name: label for name, label in names.items() if name not in table.likely_targets}
    menu = Control(
        "menu", "other_target", other, None, pick, others, placeholder=other, show_label=False, width=220
    )
    buttons = row(map(button, table.likely_targets), menu if others else None, gap="small")
    return Box(
        heading(translate("doubts.target"), translate("doubts.target_lead")),
        buttons,
        border=True,
        gap="small",
    )
