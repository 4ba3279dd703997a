"""The Practice page."""

from functools import cache, partial

import streamlit as st

from dtviz.app.asking import ask
from dtviz.app.frame import workbench
from dtviz.app.page import heading, tell
from dtviz.app.player import show_markup
from dtviz.app.sharing import link_to, with_table
from dtviz.app.sources import Source, hashed
from dtviz.app.study import Study
from dtviz.app.visit import current_visit
from dtviz.app.widgets import bound, number_box, option_buttons, option_label
from dtviz.app.work import Work
from dtviz.registry import TOPICS
from dtviz.story.answers import Mark, Pick
from dtviz.tables.table import as_typed
from dtviz.text import DtvizError
from dtviz.topics.practice.catalogue import COURSE, KINDS, course_exercise, new_exercise
from dtviz.topics.practice.exercise import Exercise
from dtviz.topics.practice.markup import given, solution
from dtviz.topics.practice.shown import Shown
from dtviz.topics.practice.worksheet import worksheet


def show() -> None:
    visit = current_visit()
    with workbench(uses_table=visit[Shown.practice] == "new" and visit[Shown.source] == "table") as (work, _):
        option_buttons(visit, Shown.practice, label_visibility="collapsed")
        VIEWS[visit[Shown.practice]](work)


def show_course(work: Work) -> None:
    visit, say = work.visit, work.say
    number = int(visit[Shown.number])
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        option_buttons(visit, Shown.number, label_visibility="collapsed")
    if number in COURSE:
        exercise = work.once(("course", number, say.language), lambda: course_exercise(number, say))
        _show(
            work,
            say("practice.course", number=number),
            exercise,
            ("course", number),
            {"data": COURSE[number][0]},
        )
        return
    heading(say("practice.course", number=number), say(f"practice.open_{number}"))
    view = "bayes" if number == 5 else "impurity"
    if "compare" in TOPICS:
        st.button(say("practice.explore"), type="primary", on_click=partial(visit.go, "compare", view=view))


def show_new(work: Work) -> None:
    visit, say = work.visit, work.say
    kind, level, seed = visit[Shown.exercise], int(visit[Shown.level]), visit[Shown.variant]
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.selectbox(
            options=KINDS,
            format_func=lambda name: say(f"option.exercise.{name}"),
            label_visibility="collapsed",
            width=270,
            **bound(visit, Shown.exercise, kind),
        )
        option_buttons(visit, Shown.level, label_visibility="collapsed")
        option_buttons(visit, Shown.source, label_visibility="collapsed")
        st.button(say("practice.another"), on_click=visit.change, args=(Shown.variant, (seed + 1) % 2**32))
    name: tuple[object, ...] = (kind, level, seed)

    def make(own: bool) -> Exercise:
        key = ("exercise", name, say.language, own and work.key)
        return work.once(
            key,
            lambda: new_exercise(kind, level, seed, say, work.tree if own else None),
        )

    try:
        exercise = make(visit[Shown.source] == "table")
    except DtvizError as error:
        tell(say.again(error.message), "warning")
        exercise = make(False)
    title = say("practice.numbered", kind=say(f"option.exercise.{kind}"), seed=seed)
    about = (name, visit[Shown.source] == "table" and work.key)
    if exercise.frame.empty:
        return _show(work, title, exercise, about, None)
    cells = as_typed(exercise.frame)
    numeric = {feature.name for feature in exercise.tree.data.features if feature.categories is None}
    numeric |= set() if exercise.tree.data.classes else {exercise.tree.data.target_name}
    kinds = {column: "number" if column in numeric else "category" for column in cells.columns}
    plain = Source.uploaded("", cells.to_csv(index=False).encode())
    reading = {
        "encoding": "utf-8",
        "separator": ",",
        "decimal": ".",
        "header": 1,
        "merge_case": False,
        "missing": [],
    }
    table = plain.overruled(kinds=kinds, target=cells.columns[-1], **reading)
    return _show(work, title, exercise, about, with_table(Study(), table).to_link())


def show_sheets(work: Work) -> None:
    visit, say = work.visit, work.say
    heading(say("sheet.heading"), say("sheet.lead"))
    with st.container(border=True, width=820):
        chosen = visit[Shown.kinds]
        wiring = bound(visit, Shown.kinds, list(chosen), tuple)
        st.pills(
            options=KINDS,
            selection_mode="multi",
            format_func=partial(option_label, say, "exercise"),
            **wiring,
        )
        with st.container(horizontal=True, vertical_alignment="bottom"):
            option_buttons(visit, Shown.level)
            number_box(visit, Shown.variants, width=190)
            number_box(visit, Shown.variant, width=190)
        variants = visit[Shown.variants]
        kinds = [kind for kind in KINDS if kind in chosen]
        both = cache(partial(worksheet, kinds, int(visit[Shown.level]), variants, visit[Shown.variant], say))
        with st.container(horizontal=True):
            for part, name in enumerate(("sheets", "key")):
                st.download_button(
                    say(f"sheet.download_{name}"),
                    partial(lambda part: both()[part], part),
                    f"worksheet-{visit[Shown.variant]}{'-key' * part}.html",
                    "text/html",
                    type="secondary" if part else "primary",
                    disabled=not kinds,
                    on_click="ignore",
                )
        tell(say("sheet.printing" if kinds else "sheet.no_kinds"), "quiet")


VIEWS = {"course": show_course, "new": show_new, "sheets": show_sheets}


def _show(work: Work, title: str, exercise: Exercise, name: object, table: dict[str, str] | None) -> None:
    """`table` is the link to the exercise's table, or None if it is about the study's own tree."""
    say, key = work.say, hashed(repr(name))
    heading(title, exercise.intro)
    left, right = st.columns([1.25 if exercise.shows_tree else 1, 1.2], gap="medium")
    with left, st.container(border=True):
        show_markup(given(exercise, say), "given")
    with right:
        with st.form(f"answers_{key}", border=False), st.container(gap="xsmall"):
            marks = [
                ask(work.visit, question, f"{key}_{at}") for at, question in enumerate(exercise.questions)
            ]
            with st.container(horizontal=True, vertical_alignment="center"):
                st.form_submit_button(say("practice.check"), type="primary")
                if all(mark == Mark("right") for mark in marks):
                    tell(say("practice.solved"), "right")
                elif not all(isinstance(question.answer, Pick) for question in exercise.questions):
                    tell(say("practice.how_to_type"), "quiet")
        with st.expander(say("practice.hint"), key=f"hint_{key}"):
            tell(exercise.hint)
        worked = st.expander(say("practice.solution"), key=f"solution_{key}", on_change="rerun")
        if worked.open:
            with worked:
                for question in exercise.questions:
                    tell(f"{question.prompt} {question.key}", "right")
                show_markup(solution(exercise), "solution")
                if table is None:
                    return
                tree = exercise.tree
                options = {name: str(value) for name, value in tree.options.unusual().items()}
                fixed = {
                    "criterion": tree.options.criterion.name,
                    "task": tree.data.task,
                    "test_share": "0.0",
                }
                link = {**table, **options, **fixed, **exercise.place}
                link_to(work.visit, say("practice.open_player"), exercise.page, link)
