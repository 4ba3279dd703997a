"""The Practice page."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from dtviz.app.frame import workbench
from dtviz.app.page import heading, tell
from dtviz.app.player import script_of
from dtviz.app.sharing import address_of, with_table
from dtviz.app.sources import Source, hashed, is_own, title
from dtviz.app.study import Study
from dtviz.app.visit import current_visit
from dtviz.app.widgets import bound, number_box, option_buttons, option_label
from dtviz.app.work import Work
from dtviz.registry import TOPICS
from dtviz.tables.table import as_typed
from dtviz.text import DtvizError, shorten
from dtviz.topics.practice.cards import card, desk
from dtviz.topics.practice.catalogue import KINDS, Material, new_exercise
from dtviz.topics.practice.course import TABLES, course_exercise
from dtviz.topics.practice.exercise import Exercise
from dtviz.topics.practice.moodle import question_bank
from dtviz.topics.practice.parameters import Parameters
from dtviz.topics.practice.variants import homework
from dtviz.topics.practice.worksheet import worksheet


def show() -> None:
    visit = current_visit()
    on_the_study = visit[Parameters.practice] != "course" and visit[Parameters.source] == "table"
    with workbench(uses_table=on_the_study) as (work, _):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            option_buttons(visit, Parameters.practice, label_visibility="collapsed")
            if visit[Parameters.practice] != "course":
                option_buttons(visit, Parameters.source, label_visibility="collapsed")
        VIEWS[visit[Parameters.practice]](work)


def show_course(work: Work) -> None:
    visit, translate = work.visit, work.translate
    number = int(visit[Parameters.number])
    option_buttons(visit, Parameters.number, label_visibility="collapsed")
    exercise = work.once(("course", number, translate.language), lambda: course_exercise(number, translate))
    table = {"data": TABLES[number][0]} if number in TABLES else {}
    _show(work, translate("practice.course", number=number), exercise, ("course", 1, number), table)


def _material(work: Work) -> Material | None:
    if work.visit[Parameters.source] != "table":
        return None
    return Material(work.asked_options, work.tree, work.holdout.test)


def show_new(work: Work) -> None:
    visit, translate = work.visit, work.translate
    kind, level, seed = visit[Parameters.exercise], int(visit[Parameters.level]), visit[Parameters.variant]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        label, wiring = partial(option_label, translate, "exercise"), bound(visit, Parameters.exercise, kind)
        st.selectbox(options=KINDS, format_func=label, label_visibility="collapsed", width=270, **wiring)
        option_buttons(visit, Parameters.level, label_visibility="collapsed")
        st.button(
            translate("practice.another"),
            on_click=visit.change,
            args=(Parameters.variant, (seed + 1) % 2**32),
        )
    material = _material(work)
    study = hashed(repr((work.study.data, work.key))) if material else ""

    def make() -> tuple[Exercise, bool]:
        try:
            return new_exercise(kind, level, seed, translate, material), True
        except DtvizError:
            return new_exercise(kind, level, seed, translate, material and Material(material.options)), False

    exercise, suited = work.once(("exercise", kind, level, seed, translate.language, study), make)
    if not suited:
        tell(translate("practice.unsuited"), "warning")
    name = translate("practice.numbered", kind=translate(f"option.exercise.{kind}"), seed=seed)
    _show(work, name, exercise, (kind, level, seed, study), _table_link(exercise))


def show_sheets(work: Work) -> None:
    visit, translate = work.visit, work.translate
    heading(translate("sheet.heading"), translate("sheet.lead"))
    with st.container(border=True, width=900):
        label, wiring = (
            partial(option_label, translate, "exercise"),
            bound(visit, Parameters.kinds, list(visit[Parameters.kinds]), tuple),
        )
        st.pills(options=KINDS, selection_mode="multi", format_func=label, **wiring)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            option_buttons(visit, Parameters.level)
            number_box(visit, Parameters.variants, width=190)
            number_box(visit, Parameters.variant, width=190)
        if kinds := tuple(kind for kind in KINDS if kind in visit[Parameters.kinds]):
            _downloads(work, kinds)
        else:
            tell(translate("sheet.no_kinds"), "quiet")


def _downloads(work: Work, kinds: tuple[str, ...]) -> None:
    visit, translate, material = work.visit, work.translate, _material(work)
    asked = kinds, int(visit[Parameters.level]), visit[Parameters.variants], visit[Parameters.variant]
    table = shorten(work.source.name) if is_own(work.study.data) else title(work.study.data, translate)
    key = ("homework", asked, translate.language, material and (work.key, table))
    make = partial(homework, *asked, translate, material, table if material else "")
    made = work.once(key, make, lambda _: 50_000 * len(kinds) * asked[2], "sheet.making")
    for note in made.notes:
        tell(translate.message(note), "warning")
    files: dict[str, tuple[str, Callable[[], bytes]]] = {
        "sheets": (f"worksheet-{made.seed}.html", lambda: worksheet(made, translate)[0].encode()),
        "key": (f"worksheet-{made.seed}-key.html", lambda: worksheet(made, translate)[1].encode()),
        "bank": (f"moodle-{made.seed}.xml", partial(question_bank, made, translate)),
    }
    with st.container(horizontal=True):
        for name, (file, content) in files.items():
            first = name == "sheets"
            label = translate(f"sheet.download_{name}")
            st.download_button(
                label, content, file, type="primary" if first else "secondary", on_click="ignore"
            )
    tell(translate("sheet.printing"), "quiet")
    tell(translate("bank.importing"), "quiet")


VIEWS = {"course": show_course, "new": show_new, "sheets": show_sheets}


def _table_link(exercise: Exercise) -> dict[str, str] | None:
    """The exercise's own table, inside a link. None if it is about the study's tree."""
    if exercise.frame is None or exercise.tree is None:
        return None
    data, cells = exercise.tree.data, as_typed(exercise.frame)
    numeric = {feature.name for feature in data.features if feature.categories is None}
    numeric |= {data.weights_name or "", *([] if data.classes else [data.target_name])}
    kinds = {column: "number" if column in numeric else "category" for column in cells.columns}
    reading = {"encoding": "utf-8", "separator": ",", "decimal": ".", "header": 1, "merge_case": False}
    plain = Source.uploaded("", cells.to_csv(index=False).encode())
    table = plain.overruled(kinds=kinds, target=data.target_name, missing=[], **reading)
    return with_table(Study().having(Study.weights, data.weights_name), table).to_link()


def _show(
    work: Work, name: str, exercise: Exercise, place: tuple[object, ...], table: dict[str, str] | None
) -> None:
    """`table` is the link to the exercise's table."""
    visit, translate, address = work.visit, work.translate, ""
    if table is not None and exercise.page in TOPICS:
        link = {**table, **exercise.place, "study": "1"}
        if tree := exercise.tree:
            link |= {"task": tree.data.task, **exercise.settings}
        address = address_of(visit, exercise.page, link)
    component = st.components.v2.component(
        "dtviz_practice", js=script_of("../topics/practice/practice", "render"), isolate_styles=False
    )
    component(
        data=desk([card(exercise, place, name, address, translate)], translate, visit[Parameters.solution]),
        key="exercise",
    )
