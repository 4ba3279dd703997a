"""A card for each column: what it holds, what kind it is, and whether the tree may use it."""

import math
from collections.abc import Iterator
from functools import partial

import numpy as np

from dtviz.session.elements import TILES, Box, Content, Control, Html, paragraph, row
from dtviz.session.events import change, choose_features
from dtviz.session.overrides import arguments
from dtviz.session.results import Results
from dtviz.session.uploads import set_kinds, set_strays
from dtviz.story.markup import tag
from dtviz.tables import KINDS
from dtviz.tables.dates import DateOrder, seconds
from dtviz.text import shorten
from dtviz.text.names import short_names
from dtviz.topics.data.distribution import distribution, likely_typo
from dtviz.topics.data.parameters import Parameters

CARDS_A_PAGE = 12
# The letters that a card's title holds, on three lines.
TITLE_WIDTH = 44


def column_cards(results: Results, target: str | None) -> Iterator[Content]:
    count = len(results.table.columns)
    pages = math.ceil(count / CARDS_A_PAGE)
    page = min(results[Parameters.cards], pages)
    if pages > 1:
        yield Control("pages", "cards", "", page, partial(change, Parameters.cards), bounds=(1, pages))
    positions = range(count)[(page - 1) * CARDS_A_PAGE :][:CARDS_A_PAGE]
    yield row((Box(_card(results, at, target), border=True, key=f"card_{at}") for at in positions), key=TILES)


def _card(results: Results, position: int, target: str | None) -> Iterator[Content]:
    translate, table, column = results.translate, results.table, results.table.columns[position]
    name, kinds = column.name, {kind: translate(f"data.kinds.{kind}") for kind in KINDS}
    cells, blanks = table.frame[name], column.missing
    if column.kind == "date" and target and name in results.features:
        # The tree takes a cell that is no date for a missing one.
        cells = cells[~np.isnan(seconds(cells, table.conventions.dates.get(name, DateOrder())))]
        blanks = len(table.frame) - len(cells)
    missing = translate("data.missing", count=blanks) if blanks else translate("data.complete")
    unit = table.conventions.notation(name).unit
    label = short_names(tuple(table.frame.columns), TITLE_WIDTH)[name]
    yield Html(
        tag("div", label, classes="column-name", title=name)
        + tag("div", *distribution(cells, column.kind, unit, translate), classes="distribution")
        + tag("p", missing, classes="said quiet")
    )
    yield Control(
        "menu",
        f"kind_{position}",
        translate("data.kind"),
        column.kind,
        partial(set_kinds, [name]),
        kinds,
        show_label=False,
    )
    if name == target:
        guessed = results.study.target is None and table.target_guessed
        yield Html(tag("p", translate("data.guessed" if guessed else "data.target"), classes="target"))
    elif target and name in results.other_roles:
        yield paragraph(
            translate("data.gives_weights" if name == results.weights else "data.marks_held_out"), "quiet"
        )
    elif target:
        fixed = column.kind == "empty" or results.features == (name,)
        yield Control(
            "checkbox",
            f"use_{position}",
            translate("data.use"),
            name in results.features,
            lambda used: choose_features([name] if used else [], [name]),
            disabled=fixed,
        )
    as_missing = name in arguments(results.study.reading).get("strays_as_missing", [])
    # An edit has its numbered ids read in this way, though they have no words.
    if column.strays or (as_missing and column.kind != "id"):
        yield Control(
            "checkbox",
            f"strays_{position}",
            translate("data.strays"),
            as_missing,
            partial(set_strays, [name]),
        )
    if column.kind == "category" and (typo := likely_typo(table.frame[name])):
        yield paragraph(translate("data.typo", rare=shorten(typo[0]), common=shorten(typo[1])), "warning")
    if name in table.left_out and not (target and name in results.columns_in_use):
        yield paragraph(translate.message(table.left_out[name]), "quiet")
    elif target and name not in results.columns_in_use:
        yield paragraph(translate("data.not_used"), "quiet")
