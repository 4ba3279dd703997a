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
from dtviz.topics.practice.shown import Shown
from dtviz.topics.practice.variants import homework
from dtviz.topics.practice.worksheet import worksheet


def show() -> None:
    visit = current_visit()
    on_the_study = visit[Shown.practice] != "course" and visit[Shown.source] == "table"
    with workbench(uses_table=on_the_study) as (work, _):
        with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
            option_buttons(visit, Shown.practice, label_visibility="collapsed")
            if visit[Shown.practice] != "course":
                option_buttons(visit, Shown.source, label_visibility="collapsed")
        VIEWS[visit[Shown.practice]](work)


def show_course(work: Work) -> None:
    visit, say = work.visit, work.say
    number = int(visit[Shown.number])
    option_buttons(visit, Shown.number, label_visibility="collapsed")
    exercise = work.once(("course", number, say.language), lambda: course_exercise(number, say))
    table = {"data": TABLES[number][0]} if number in TABLES else {}
    _show(work, say("practice.course", number=number), exercise, ("course", 1, number), table)


def _material(work: Work) -> Material | None:
    if work.visit[Shown.source] != "table":
        return None
    return Material(work.asked_options, work.tree, work.holdout.test)


def show_new(work: Work) -> None:
    visit, say = work.visit, work.say
    kind, level, seed = visit[Shown.exercise], int(visit[Shown.level]), visit[Shown.variant]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        label, wiring = partial(option_label, say, "exercise"), bound(visit, Shown.exercise, kind)
        st.selectbox(options=KINDS, format_func=label, label_visibility="collapsed", width=270, **wiring)
        option_buttons(visit, Shown.level, label_visibility="collapsed")
        st.button(say("practice.another"), on_click=visit.change, args=(Shown.variant, (seed + 1) % 2**32))
    material = _material(work)
    study = hashed(repr((work.study.data, work.key))) if material else ""

    def make() -> tuple[Exercise, bool]:
        try:
            return new_exercise(kind, level, seed, say, material), True
        except DtvizError:
            return new_exercise(kind, level, seed, say, material and Material(material.options)), False

    exercise, suited = work.once(("exercise", kind, level, seed, say.language, study), make)
    if not suited:
        tell(say("practice.unsuited"), "warning")
    name = say("practice.numbered", kind=say(f"option.exercise.{kind}"), seed=seed)
    _show(work, name, exercise, (kind, level, seed, study), _table_link(exercise))


def show_sheets(work: Work) -> None:
    visit, say = work.visit, work.say
    heading(say("sheet.heading"), say("sheet.lead"))
    with st.container(border=True, width=900):
        label, wiring = (
            partial(option_label, say, "exercise"),
            bound(visit, Shown.kinds, list(visit[Shown.kinds]), tuple),
        )
        st.pills(options=KINDS, selection_mode="multi", format_func=label, **wiring)
        with st.container(horizontal=True, vertical_alignment="bottom"):
            option_buttons(visit, Shown.level)
            number_box(visit, Shown.variants, width=190)
            number_box(visit, Shown.variant, width=190)
        if kinds := tuple(kind for kind in KINDS if kind in visit[Shown.kinds]):
            _downloads(work, kinds)
        else:
            tell(say("sheet.no_kinds"), "quiet")


def _downloads(work: Work, kinds: tuple[str, ...]) -> None:
    visit, say, material = work.visit, work.say, _material(work)
    asked = kinds, int(visit[Shown.level]), visit[Shown.variants], visit[Shown.variant]
    table = shorten(work.source.name) if is_own(work.study.data) else title(work.study.data, say)
    key = ("homework", asked, say.language, material and (work.key, table))
    make = partial(homework, *asked, say, material, table if material else "")
    made = work.once(key, make, lambda _: 50_000 * len(kinds) * asked[2], "sheet.making")
    for note in made.notes:
        tell(say.again(note), "warning")
    files: dict[str, tuple[str, Callable[[], bytes]]] = {
        "sheets": (f"worksheet-{made.seed}.html", lambda: worksheet(made, say)[0].encode()),
        "key": (f"worksheet-{made.seed}-key.html", lambda: worksheet(made, say)[1].encode()),
        "bank": (f"moodle-{made.seed}.xml", partial(question_bank, made, say)),
    }
    with st.container(horizontal=True):
        for name, (file, content) in files.items():
            first = name == "sheets"
            label = say(f"sheet.download_{name}")
            st.download_button(
                label, content, file, type="primary" if first else "secondary", on_click="ignore"
            )
    tell(say("sheet.printing"), "quiet")
    tell(say("bank.importing"), "quiet")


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
    visit, say, address = work.visit, work.say, ""
    if table is not None and exercise.page in TOPICS:
        link = {**table, **exercise.place, "study": "1"}
        if tree := exercise.tree:
            link |= {"task": tree.data.task, **exercise.settings}
        address = address_of(visit, exercise.page, link)
    component = st.components.v2.component(
        "dtviz_practice", js=script_of("../topics/practice/practice", "render"), isolate_styles=False
    )
    component(
        data=desk([card(exercise, place, name, address, say)], say, visit[Shown.solution]), key="exercise"
    )
