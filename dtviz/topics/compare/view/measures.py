"""Gini against entropy, and the column that fools information gain."""

from collections.abc import Iterator
from dataclasses import replace

import numpy as np

from dtviz.evaluation.measures import ceilings, with_an_id
from dtviz.session.cache import TREES
from dtviz.session.controls import as_label, typed, whole_number
from dtviz.session.elements import (
    Box,
    Button,
    Content,
    Control,
    Html,
    Subject,
    columns,
    heading,
    paragraph,
    plots,
)
from dtviz.session.events import change
from dtviz.session.results import Results
from dtviz.session.settings import Values
from dtviz.session.study import Study
from dtviz.story.conditions import Wording
from dtviz.story.narration import tie_sentence
from dtviz.topics.compare.measures import id_table, measure_lines
from dtviz.topics.compare.plots import impurity_curves

CLASS_COUNTS = range(2, 7)


def impurity(results: Results) -> Iterator[Content]:
    state, translate, data = results.state, results.translate, results.training.data
    start = np.bincount(data.target, data.counts).astype(int).tolist() if data.classes else []
    own = len(start) in CLASS_COUNTS
    start = start if own else [30, 10]
    if not own:
        # A table of amounts has no classes either, so the link shows the same made-up counts.
        yield Subject(empty=True, study=Values({Study.data: "sine"}))
    key, options = f"counts_{start}", {count: str(count) for count in CLASS_COUNTS}
    number = typed(
        state,
        "",
        key,
        "buttons",
        translate("curves.classes"),
        whole_number(len(start), CLASS_COUNTS),
        options=options,
    )
    start = [*start, *[10] * number.value][: number.value]
    limit = 2 * max(10, *start)

    def slider(at: int) -> Control:
        named = own and at < len(data.classes or ())
        label = (
            as_label(Wording(data, translate).label(data.classes[at]))
            if named and data.classes
            else translate("curves.count", number=at + 1)
        )
        return typed(
            state,
            "",
            f"{key}_{at}",
            "slider",
            label,
            whole_number(start[at], range(limit + 1)),
            bounds=(0, limit),
        )

    sliders = [slider(at) for at in range(number.value)]
    counts = [one.value for one in sliders]
    # A node has at least one row, so all sliders at zero count as one of the first class.
    counts = counts if any(counts) else [1, *counts[1:]]
    bounds = {name: translate.fixed(value) for name, value in ceilings(len(counts)).items()}
    reasons = [
        translate(f"curves.why_{name}", classes=len(counts), **bounds)
        for name in ("equal", "gini", "entropy")
    ]
    first = translate("curves.unnamed")
    if own and data.classes:
        first = translate("read.quoted", text=Wording(data, translate).label(data.classes[0]))
    yield heading(translate("curves.heading"), translate("curves.lead", first=first), translate("curves.how"))
    yield columns(
        [number, Box(sliders, gap=None), None if own else paragraph(translate("curves.example"), "quiet")],
        [plots("curves", impurity_curves(counts, first, translate)), paragraph(translate("curves.when"))],
        Box(
            Html(measure_lines(counts, translate)),
            heading(translate("curves.why"), small=True),
            map(paragraph, reasons),
        ),
        widths=(0.62, 1.25, 1.15),
    )


def id_trap(results: Results) -> Iterator[Content]:
    translate, rows = results.translate, results.training
    yield heading(translate("id_trap.heading"), translate("id_trap.lead"))
    if results.task != "classification":
        yield needs_classes(results, "id_trap.needs_classes")
        return
    data, rivals = TREES.get(
        ("id", rows.key, translate.style),
        lambda: with_an_id(replace(rows.written_out().data, weights=None), translate("id_trap.column")),
    )
    by_id = next((split for split in rivals if split.feature == len(data.features) - 1), None)
    honest = next((split for split in rivals if split is not by_id), None)
    if by_id is None or honest is None:
        yield paragraph(translate("id_trap.nothing"), "warning")
        return
    facts = {
        "count": len(data),
        "gain": translate.fixed(by_id.gain),
        "information": translate.fixed(ceilings(len(data))["entropy"]),
        "ratio": translate.fixed(by_id.score),
        "best": Wording(data, translate).question(honest),
        "best_ratio": translate.fixed(honest.score),
    }
    outcome = translate("id_trap.still_wins" if rivals[0] is by_id else "id_trap.loses", **facts)
    tied = [one for one in rivals[1:] if one is not by_id and rivals[0].score - one.score < 1e-9]
    if tied and rivals[0] is honest:
        others = [*map(Wording(data, translate).question, tied)]
        outcome = f"{outcome} {tie_sentence(others, 'remark.tie_first', translate)}"
    yield Html(id_table(data, rivals, translate))
    if rows.data.weighs_rows or results.study.class_weight:
        yield paragraph(translate("id_trap.weights"), "quiet")
    yield columns(
        heading(translate("id_trap.fooled"), translate("id_trap.fooled_detail", **facts), small=True),
        heading(
            translate("id_trap.helped"),
            f"{translate('id_trap.helped_detail', **facts)} {outcome}",
            small=True,
        ),
    )


def needs_classes(results: Results, why: str) -> Content:
    """The reason, and a way on, for a target that is a number."""
    button = Button(results.translate("compare.open_tennis"), change(Study.data, "play_tennis"), "primary")
    return paragraph(results.translate(why), "warning"), button
