"""The Learn page."""

from functools import partial

import streamlit as st

from dtviz import registry
from dtviz.app.asking import ask
from dtviz.app.frame import workbench
from dtviz.app.page import heading, tell
from dtviz.app.player import show_player
from dtviz.app.settling import example
from dtviz.app.sharing import link_to
from dtviz.app.visit import Visit
from dtviz.app.widgets import bound
from dtviz.topics.learn.lesson import ANSWERED_AT, QUESTIONS, SCREENS, taught
from dtviz.topics.learn.shown import Shown

CHAPTERS = list(dict.fromkeys(screen.chapter for screen in SCREENS.values()))


def show() -> None:
    with workbench() as (work, status):
        visit, status.uses_table = work.visit, False
        status.leads_on = visit[Shown.screen] == QUESTIONS
        show_contents(visit)
        if visit[Shown.screen] == QUESTIONS:
            show_questions(visit)
        else:
            show_screen(visit, visit[Shown.screen])


def show_contents(visit: Visit) -> None:
    say, names = visit.say, Shown.screen.options
    at = names.index(visit[Shown.screen])

    def label(name: str) -> str:
        if name == QUESTIONS:
            return say("learn.questions.title")
        chapter = SCREENS[name].chapter
        return (
            f"{CHAPTERS.index(chapter) + 1}. {say(f'learn.chapters.{chapter}')}: {say(f'learn.{name}.short')}"
        )

    with st.container(key="contents", horizontal=True, vertical_alignment="center", gap="xsmall"):
        st.selectbox(
            options=names,
            format_func=label,
            label_visibility="collapsed",
            width=430,
            **bound(visit, Shown.screen, names[at]),
        )
        st.button(
            say("learn.back"), disabled=not at, on_click=visit.change, args=(Shown.screen, names[at - 1])
        )
        st.button(
            say("learn.on"),
            type="primary",
            disabled=at == len(names) - 1,
            on_click=visit.change,
            args=(Shown.screen, names[(at + 1) % len(names)]),
        )
        tell(say("learn.position", number=at + 1, total=len(names)), "quiet")


def show_screen(visit: Visit, name: str) -> None:
    say, screen = visit.say, SCREENS[name]
    work = example(dict(screen.link), screen.page, visit)
    paragraphs, question = work.once(
        ("lesson", name, say.language), "progress.growing", lambda _: taught(name, work.whole.tree, say)
    )
    figure, words = st.columns([1.75, 1], gap="medium")
    with figure, st.container(key="figure"):
        only = list(screen.panels or ["tree"])
        play = partial(show_player, work.visit, ("learn", name), start=screen.place, only=only, fill=True)
        registry.part(screen.page, "page").FIGURES[screen.figure](work, play)
    with words, st.container(key="lesson", gap="xsmall"):
        heading(say(f"learn.{name}.title"))
        for paragraph in paragraphs:
            tell(paragraph)
        with st.container(border=True, gap="xsmall"):
            mark = ask(visit, question, f"learn_{name}", hinted=False)
            if mark and mark.verdict == "right":
                tell(say(f"learn.{name}.because"))
        link_to(
            visit,
            say("learn.open", page=say(f"pages.{screen.page}")),
            screen.page,
            {**screen.link, **screen.place},
        )


def show_questions(visit: Visit) -> None:
    say, names = visit.say, list(ANSWERED_AT)
    heading(say("learn.questions.title"))
    for column, some in zip(st.columns(2, gap="medium"), (names[:5], names[5:]), strict=True):
        with column, st.container(gap="xsmall"):
            for name in some:
                question, answer = say(f"learn.questions.{name}").split("|")
                with st.expander(question):
                    tell(answer)
                    link_to(visit, say("learn.see"), *ANSWERED_AT[name])
    heading(say("learn.reading"), small=True)
    for source in ("breiman", "quinlan"):
        tell(say(f"learn.{source}"))
