"""The Learn page."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from dtviz.app.asking import ask
from dtviz.app.controls import workbench
from dtviz.app.page import heading, tell
from dtviz.app.player import show_markup, show_player
from dtviz.app.settings import SETTINGS, defaults
from dtviz.app.sharing import link_to
from dtviz.app.visit import Visit, current_visit
from dtviz.app.widgets import bound
from dtviz.app.work import Grown, Work
from dtviz.engine import Tree
from dtviz.story.board import Json
from dtviz.story.conditions import Wording
from dtviz.story.following import table_row
from dtviz.story.working import class_counts
from dtviz.topics.compare.bayes import region_figures
from dtviz.topics.compare.measures import measure_lines
from dtviz.topics.compare.page.measures import count_sliders
from dtviz.topics.compare.page.trees import sklearn_board
from dtviz.topics.compare.plots import impurity_curves
from dtviz.topics.grow.board import grow_board
from dtviz.topics.learn.lesson import ANSWERED_AT, QUESTIONS, SCREENS, Screen, taught
from dtviz.topics.predict.board import predict_board
from dtviz.topics.prune.alpha_board import prune_board
from dtviz.topics.prune.early_board import early_board
from dtviz.topics.prune.page import limit_curves, studied

CHAPTERS = list(dict.fromkeys(screen.chapter for screen in SCREENS.values()))


def show() -> None:
    with workbench(favourite=current_visit().favourite) as (work, status):
        visit, status.uses_table = work.visit, False
        show_contents(visit)
        if visit["screen"] == QUESTIONS:
            show_questions(visit)
        else:
            show_screen(visit, visit["screen"])


def show_contents(visit: Visit) -> None:
    say, names = visit.say, SETTINGS["screen"].options
    at = names.index(visit["screen"])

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
            **bound(visit, "screen", names[at]),
        )
        st.button(say("learn.back"), disabled=not at, on_click=visit.change, args=("screen", names[at - 1]))
        st.button(
            say("learn.on"),
            type="primary",
            disabled=at == len(names) - 1,
            on_click=visit.change,
            args=("screen", names[(at + 1) % len(names)]),
        )
        tell(say("learn.position", number=at + 1, total=len(names)), "quiet")


def show_screen(visit: Visit, name: str) -> None:
    say, screen = visit.say, SCREENS[name]
    work = Work(Visit(defaults() | dict(screen.values) | {"lang": say.language}))
    grown = work.grow(work.training if screen.page == "prune" else work.watched, work.options)
    paragraphs, question = work.once(
        ("lesson", name, say.language), "progress.growing", lambda _: taught(name, grown.tree, say)
    )
    figure, words = st.columns([1.75, 1], gap="medium")
    with figure:
        _figure(work, name, screen, grown)
    with words, st.container(key="lesson", gap="xsmall"):
        heading(say(f"learn.{name}.title"))
        for paragraph in paragraphs:
            tell(paragraph)
        with st.container(border=True, gap="xsmall"):
            mark = ask(question, f"learn_{name}_{say.language}", say, hinted=False)
            if mark and mark.verdict == "right":
                tell(say(f"learn.{name}.because"))
        link_to(
            visit,
            say("learn.open", page=say(f"pages.{screen.page}")),
            screen.page,
            screen.values,
            screen.place,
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


def _figure(work: Work, name: str, screen: Screen, grown: Grown) -> None:
    say, tree = work.say, grown.tree
    if screen.figure == "curves":
        return _curves(work, tree)
    if screen.figure == "regions":
        with st.container(border=True):
            return show_markup(region_figures(tree.data, [0, 1], tree.options, say), "regions")
    boards: dict[str, Callable[[], Json]] = {
        "follow": lambda: predict_board(tree, table_row(tree.data, 0, Wording(tree.data, say)), say),
        "grow": partial(grow_board, tree, say),
        "versus": lambda: _right_side(sklearn_board(work, tree)),
        "prune": lambda: prune_board(studied(work, grown), say),
        "early": lambda: early_board(studied(work, grown), limit_curves(work, grown), say),
    }
    only = list(screen.panels or ["tree"])
    return show_player(
        work.visit, ("learn", name), boards[screen.figure], start=screen.place, only=only, fill=True
    )


def _right_side(board: Json) -> Json:
    """Beside a lesson's text there is room for one tree of a pair."""
    return board | {
        "frames": [frame | {"sides": [1], "marked": frame["marked"][1:]} for frame in board["frames"]]
    }


def _curves(work: Work, tree: Tree) -> None:
    say, measure = work.say, [tree.options.criterion.name]
    figure = st.container()
    with st.container(horizontal=True, gap="medium"):
        counts = count_sliders(class_counts(tree.nodes[0]), "lesson_counts", say)
    with figure:
        show_markup(impurity_curves(counts, say, measure), "curves")
    show_markup(measure_lines(counts, say, measure), "measures")
