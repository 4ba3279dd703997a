"""Controls for the held-out rows: a share of the table, those that a column marks, or a second file."""

import re
from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtviz.evaluation.holdout import hold_out_is_possible
from dtviz.session.cache import TREES
from dtviz.session.controls import choice, column_labels, control, file_button
from dtviz.session.elements import Button, Content, paragraph, row
from dtviz.session.events import change, change_all
from dtviz.session.results import Results
from dtviz.session.rows import USUAL_TEST_SHARE
from dtviz.session.second_file import count_copied, sheets_of
from dtviz.session.study import Study
from dtviz.session.uploads import open_held_out
from dtviz.tables.table import as_typed
from dtviz.text import shorten

MAX_MARKS = 12
HELD_MARK = re.compile("val|test|hold|held|prun|dev", re.IGNORECASE)
HOLD_SOME_OUT = change_all({Study.held_from: "share", Study.test_share: USUAL_TEST_SHARE})


def held_out_controls(results: Results) -> Iterator[Content]:
    state, study, translate = results.state, results.study, results.translate
    yield choice(state, Study.held_from)
    if study.held_from == "share":
        yield control(
            state,
            Study.test_share,
            "slider",
            round(100 * results.test_share),
            on_change=lambda whole: change(Study.test_share, whole / 100),
            bounds=(0, 90),
            percent=True,
        )
        yield control(state, Study.stratify, "toggle")
    elif study.held_from == "column":
        yield _marking_column(results)
    else:
        file, lead = results.held_file, translate("held.file_lead")
        yield paragraph(translate("held.file_is", name=shorten(file.name)) if file else lead, "quiet")
        if file and (sheets := sheets_of(file)):
            yield control(
                state,
                Study.held_sheet,
                "menu",
                options={sheet: sheet for sheet in (*sheets, study.held_sheet) if sheet},
                on_change=lambda sheet: open_held_out(file.overruled(sheet=sheet)),
                placeholder=translate("held.first_sheet"),
            )
        yield file_button("held_file", lead, open_held_out)
        yield (
            paragraph(translate.message(one), "warning") for one in state.notices if one.key == "held.refused"
        )
    if results.pruning == "reduced_error":
        yield choice(state, Study.validation)


def can_hold_out(results: Results) -> bool:
    """Whether no rows are held out, and `HOLD_SOME_OUT` would change that."""
    return results.holdout.test is None and hold_out_is_possible(results.all_rows.data.size, USUAL_TEST_SHARE)


def offer_held_out(results: Results, why: str) -> Content:
    """For a page that needs held-out rows and has none. One press holds some out, for every page."""
    button = Button(results.translate("held.offer"), HOLD_SOME_OUT, "primary")
    return row(paragraph(why, "warning"), button if can_hold_out(results) else None)


def seen_in_training(results: Results) -> str:
    """A warning if a file repeats the training rows, or whole weights put a line on both sides."""
    training, test, way = results.training.data, results.holdout.test, results.study.held_from
    if test and way == "file":
        key = ("copied", results.held_key, results.training.key)
        count = TREES.get(key, lambda: count_copied(training, test), lambda _: 1000)
        return results.translate("held.copied", count=count, total=len(test)) if count else ""
    name = results.weights
    if not (test and way == "share" and name) or name == results.table.weights:
        return ""
    count = len(np.intersect1d(training.row_numbers, test.row_numbers))
    return results.translate("held.shared_lines", name=shorten(name), count=count) if count else ""


def _marking_column(results: Results) -> Iterator[Content]:
    state, translate, frame, chosen = (
        results.state,
        results.translate,
        results.table.frame,
        results.held_column,
    )
    names = [
        n
        for n in frame.columns
        if n == chosen or (n != results.target and 2 <= frame[n].nunique() <= MAX_MARKS)
    ]
    if not names:
        yield paragraph(translate("held.no_column", most=MAX_MARKS), "quiet")
        return

    def marks(name: str) -> list[str]:
        """The likeliest to mean "held out" comes first: by its spelling, then the rarest.

        One that only rows with no answer have, as an exam's test rows, comes last.
        """
        cells = as_typed(frame[[name]].dropna())[name]
        answered = set(cells[frame[results.target].notna()[cells.index]])
        counts = cells.value_counts(ascending=True)
        return sorted(counts.index, key=lambda mark: (mark not in answered, not HELD_MARK.search(mark)))

    menu = control(
        state,
        Study.held_column,
        "menu",
        options=column_labels(names),
        on_change=lambda name: change_all(
            {Study.held_column: name, Study.held_value: name and marks(name)[0]}
        ),
        placeholder=translate("held.choose"),
    )
    # While the study's column is the target, none marks the rows.
    yield replace(menu, value=chosen)
    if chosen:
        value = results.study.held_value or ""
        yield control(
            state, Study.held_value, "menu", value, {mark: mark for mark in (*marks(chosen), value)}
        )
