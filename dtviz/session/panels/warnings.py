"""What the visitor should know or decide about the table: an unsure target, counts, row numbers, a sample."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial

from dtviz.session.controls import as_label, column_labels
from dtviz.session.elements import Box, Button, Content, Control, heading, paragraph, row
from dtviz.session.events import change, choose_features
from dtviz.session.panels.held_out import seen_in_training
from dtviz.session.results import Results
from dtviz.session.state import Shared
from dtviz.session.study import Study
from dtviz.session.uploads import reread, set_kinds, set_strays
from dtviz.tables.bundled import BUNDLED
from dtviz.tables.table import EDITION, as_typed
from dtviz.tables.units import KNOWN, named_unit
from dtviz.text import DtvizError, Message, shorten

MAX_WARNINGS = 2
ABOUT_TARGET = ("read.target_unsure", "read.class_counts")
# What is said of a column that the reader left out, once the visitor uses it after all.
ONCE_TICKED = {"read.strays": "read.strays_category", "read.mixed_units.text": "read.mixed_units.category"}


def table_warnings(results: Results, *, reader: bool) -> Iterator[Content]:
    """With `reader`, they include the first of the file reader's own warnings."""
    translate, study = results.translate, results.study
    with suppress(DtvizError):
        if reason := results.holdout.reason:
            yield paragraph(translate(f"holdout.{reason}"), "warning")
        if seen := seen_in_training(results):
            yield paragraph(seen, "warning")
    # Where no tree can be grown, these may say why.
    with suppress(DtvizError):
        table = results.table
        found = [note for note in table.reading.warnings if not (study.target and note.key in ABOUT_TARGET)]
        if results.undecided:
            found = [note for note in found if note.key != "read.class_counts"]
        in_use = [*map(table.left_out.get, results.columns_in_use)]
        ticked = [note for note in found if note.key in ONCE_TICKED and note in in_use]
        others = [note for note in found if reader and note not in ticked]
        if found := [*(Message(ONCE_TICKED[note.key], **note.values) for note in ticked), *others]:
            sentences = [*map(translate.message, found[:MAX_WARNINGS])]
            if len(found) > MAX_WARNINGS:
                sentences.append(translate("status.more_warnings", count=len(found) - MAX_WARNINGS))
            told = [*ticked, *others][:MAX_WARNINGS]
            named = [
                note.values["name"] for note in told if note.key in ("read.strays", "read.strays_category")
            ]
            strays = [one.name for one in table.columns if one.strays and shorten(one.name) in named]
            as_missing = Button(translate("doubts.as_missing"), set_strays(strays, True))
            text = " ".join([*sentences, *([translate("status.see_data")] if reader else [])])
            yield row(
                paragraph(text, "warning"),
                as_missing if strays and not results[Shared.hide_settings] else None,
            )
        if not results[Shared.hide_settings]:
            yield _offers(results)
        if results.sampled:
            use_all = Button(translate("status.use_all"), change(Study.all_rows, True))
            yield row(paragraph(translate("status.sampled", count=len(table.frame)), "warning"), use_all)


def _offers(results: Results) -> Iterator[Content]:
    """Other uses for a column that was taken for counts, or for the rows' numbers."""
    translate, table = results.translate, results.table
    if table.likely_counts and not (results.study.target or results.undecided):
        asked = translate("doubts.maybe_counts", names=[*map(shorten, table.likely_counts)])
        yield row(paragraph(asked, "quiet"), _as_counts(results))
    if table.reading.edition < EDITION and table.reading.revised:
        afresh = Button(translate("doubts.read_afresh"), reread(edition=EDITION))
        yield row(paragraph(translate("doubts.first_edition"), "quiet"), afresh)
    if (
        (name := results.weights)
        and name in table.left_out
        and not (results.study.weights or table.conventions.counts)
    ):
        yield row(
            paragraph(translate.message(table.left_out[name]), "quiet"),
            Button(translate("doubts.keep_weights"), change(Study.weights, name)),
            Button(translate("doubts.as_feature"), choose_features([name], [name])),
        )
    if (name := table.counter) and name not in results.columns_in_use:
        use = Button(translate("doubts.use"), choose_features([name], [name]))
        yield row(paragraph(translate.message(table.left_out[name]), "quiet"), use)
    yield _feature_offers(results)


def _feature_offers(results: Results) -> Iterator[Content]:
    """Other ways to read codes and dates."""
    translate, table = results.translate, results.table
    with suppress(DtvizError):
        for note in results.all_rows.data.notes:
            assert isinstance(note, Message)
            undo = {
                "read.as_categories": Button(
                    translate("doubts.as_numbers"), set_kinds(results.codes, "number")
                ),
                "read.day_first": Button(translate("doubts.month_first"), reread(date_order="mdy")),
            }
            yield row(paragraph(translate.message(note), "quiet"), undo.get(note.key))
        # Two values make the same two branches either way.
        codes = [n for n in results.features if n in table.conventions.codes and table.frame[n].nunique() > 2]
        codes = [name for name in codes if not KNOWN.fullmatch(named_unit(name))]
        if codes and not results.codes and results.study.data not in BUNDLED:
            names = translate.some([translate("read.quoted", text=shorten(name)) for name in codes])
            yield row(
                paragraph(translate("doubts.maybe_codes", names=names, count=len(codes)), "quiet"),
                Button(translate("doubts.as_categories"), set_kinds(codes, "category")),
                Button(translate("doubts.keep_numbers"), set_kinds(codes, "number")),
            )


def _as_counts(results: Results) -> Button:
    counts = [*results.table.likely_counts]
    return Button(results.translate("doubts.as_counts"), reread(counts=counts), "primary")


def possible_targets(results: Results) -> list[str]:
    """A stray word does not hide a column of numbers: its warning says what to do."""
    table = results.table
    listed = (results.study.target or table.target, *table.usable)
    return [column.name for column in table.columns if column.strays or column.name in listed]


def ask_target(results: Results) -> Box:
    translate, table, other = results.translate, results.table, results.translate("doubts.other")
    names, pick = column_labels(possible_targets(results)), partial(change, Study.target)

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
    counted = translate("doubts.maybe_counts", names=[*map(shorten, table.likely_counts)])
    return Box(
        [heading(counted), _as_counts(results)] if table.likely_counts else None,
        heading(translate("doubts.target"), translate("doubts.target_lead"), small=bool(table.likely_counts)),
        buttons,
        border=True,
        gap="small",
    )
