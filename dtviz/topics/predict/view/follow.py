"""Pick a row or type one, and step it down the tree."""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import numpy as np
import pandas as pd

from dtviz.engine import Feature
from dtviz.evaluation.metrics import worst_rows
from dtviz.session.controls import choice, control, typed
from dtviz.session.elements import Box, Content, Control, Subject, Unused, paragraph, row
from dtviz.session.player import player
from dtviz.session.results import Results
from dtviz.story.conditions import Wording, row_name
from dtviz.story.following import Row, cell_text, table_row
from dtviz.tables.new_rows import NewRows, read_rows
from dtviz.text import DtvizError, distinct, shorten
from dtviz.text.names import short_names
from dtviz.topics.predict.board import predict_board
from dtviz.topics.predict.parameters import Parameters
from dtviz.topics.predict.view.reports import parts_of, wording_of

MAX_LISTED = 2000
# With more features than this, only those that the tree asks about get a box.
MAX_TYPED = 8


def follow_a_row(results: Results, tabs: Control) -> Iterator[Content]:
    translate, parts, wording = results.translate, parts_of(results), wording_of(results)
    kinds = [*reversed(parts), "wrong", *(["unlabelled"] if results.all_rows.data.dropped else []), "typed"]
    if (kind := results[Parameters.which]) not in kinds:
        kind = kinds[0]
    menus: list[Content] = [
        choice(results.state, Parameters.which, kind, kinds, "menu", show_label=False, width=180)
    ]
    found = _numbered_rows(results, kind)
    if (chosen := results[Parameters.row]) not in found:
        chosen = next(iter(found), 0)
        yield Unused(Parameters.row)

    def label(number: int) -> str:
        name, at = found[number]
        if name not in parts:
            return translate("predict.row", number=row_name(results.all_rows.data, at), actual="?")
        data, key = parts[name], "predict.test_row" if (kind, name) == ("wrong", "test") else "predict.row"
        actual = data.target[at]
        value = (
            shorten(wording.label(data.classes[int(actual)]), 24)
            if data.classes
            else wording.in_target_unit(translate.number(actual))
        )
        return translate(key, number=row_name(data, data.row_numbers[at]), actual=value)

    if found:
        listed = distinct({number: label(number) for number in (*list(found)[:MAX_LISTED], chosen)})
        menus.append(
            control(results.state, Parameters.row, "menu", chosen, listed, show_label=False, width=230)
        )
        if len(found) > MAX_LISTED:
            menus.append(paragraph(translate("ranking.sampled", shown=MAX_LISTED, count=len(found)), "quiet"))
    elif kind != "typed":
        menus.append(paragraph(translate("predict.none_wrong")))
    yield row(tabs, row(menus, key="picker", width="content"), key="views")
    if kind == "typed":
        yield _typed_row(results, wording)
    elif kind == "unlabelled":
        table = replace(results.table, frame=results.table.frame.iloc[[found[chosen][1]]])
        yield _player(results, _new_row(read_rows(wording.data, table, labels=False), wording), "")
    elif found:
        yield _player(results, table_row(parts[found[chosen][0]], found[chosen][1], wording), "")


def _player(results: Results, followed: Row, step: str) -> Iterator[Content]:
    build = partial(predict_board, results.tree, followed, results.translate)
    yield Subject(row=followed)
    yield player(results.state, ("predict", results.key, repr(followed)), build, start={"step": step})


def _numbered_rows(results: Results, kind: str) -> dict[int, tuple[str, int]]:
    """Each row of that kind, by its number: the part that has it, and its position there."""
    if kind == "unlabelled":
        blank = np.flatnonzero(results.table.frame[results.target].isna())
        return {at + 1: (kind, at) for at in blank.tolist()}
    # Rows of a second file are numbered after the table's own.
    first = {
        "training": 1,
        "test": 1 + (len(results.table.frame) if results.study.held_from == "file" else 0),
    }
    return {
        int(data.row_numbers[at]) + first[name]: (name, at)
        for name, data in reversed(parts_of(results).items())
        if kind in ("wrong", name)
        for at in (
            worst_rows(results.tree, data) if kind == "wrong" else np.argsort(data.row_numbers)
        ).tolist()
    }


def _typed_row(results: Results, wording: Wording) -> Iterator[Content]:
    translate, tree, features = results.translate, results.tree, results.tree.data.features
    splits = [node.split for node in tree.nodes if node.split]
    used = {one.feature for split in splits for one in (split, *(other.split for other in split.surrogates))}
    boxes = {
        at: _cell(results, at) for at in range(len(features)) if len(features) <= MAX_TYPED or at in used
    }
    names = tuple(one.name for one in features)
    titles = {at: paragraph(_title(features[at], names), "quiet", features[at].name) for at in boxes}
    yield row(
        (Box(titles[at], box, width=160, gap=None) for at, box in boxes.items()), key="cells", align="top"
    )
    cells = {
        one.name: (boxes[at].value or "").strip() if at in boxes else "" for at, one in enumerate(features)
    }
    try:
        read = read_rows(tree.data, pd.DataFrame([cells]), labels=False, keyboard=True)
    except DtvizError as error:
        yield paragraph(translate.message(error.message), "warning")
        return
    yield (paragraph(translate.message(note), "warning") for note in read.notes if any(cells.values()))
    # It opens on its answer, so that each change of a cell shows its effect at once.
    yield _player(results, _new_row(read, wording), str(len(tree.nodes)))


def _new_row(read: NewRows, wording: Wording) -> Row:
    """The first of the rows. A category that the tree never saw is written as it was given."""
    values = [float(column[0]) for column in read.columns]
    texts = [
        read.cells[feature.name].iloc[0]
        if feature.categories is not None and value >= len(feature.categories)
        else cell_text(wording, at, value)
        for at, (feature, value) in enumerate(zip(wording.data.features, values, strict=True))
    ]
    return Row(values, texts)


def _title(feature: Feature, names: tuple[str, ...]) -> str:
    unit = feature.unit.symbol
    name = short_names(names, 16 if unit else 22)[feature.name]
    return f"{name} ({unit})" if unit else name


def _cell(results: Results, position: int) -> Control:
    translate, feature = results.translate, results.tree.data.features[position]
    # A label is Markdown, which would format a user's column name, so it has only the letters.
    label = " ".join(re.findall(r"[^\W_]+", feature.name)) or translate("read.column", number=position + 1)
    box = partial(
        typed,
        results.state,
        results.study.data,
        feature.name,
        placeholder=translate("predict.blank"),
        show_label=False,
    )
    if feature.categories is None:
        return box("text", label)
    return box(
        "menu",
        label,
        lambda text: text or None,
        options={str(c): str(c) for c in feature.categories},
        open_ended=True,
        clearable=True,
    )
