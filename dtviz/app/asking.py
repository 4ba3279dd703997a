"""A question on a page, with its mark."""

import re
from functools import partial

import streamlit as st

from dtviz.app.page import tell
from dtviz.app.visit import Visit
from dtviz.app.widgets import typed, whole_number
from dtviz.story.answers import Mark, Pick, Question


def ask(visit: Visit, question: Question, key: str) -> Mark | None:
    """Show a question, and the mark for the answer that it holds. None while it has none."""
    say, answer, mark = visit.say, question.answer, None
    tell(question.prompt, "question")
    if isinstance(answer, Pick):
        options = range(len(answer.options))
        radio = partial(
            st.radio,
            say("practice.answer"),
            options,
            None,
            format_func=lambda at: as_label(answer.options[at]),
            horizontal=sum(map(len, answer.options)) < 70,
            label_visibility="collapsed",
        )
        picked = typed(visit, "", key, radio, whole_number(None, options))
        mark = None if picked is None else answer.mark(picked)
    else:
        box = partial(
            st.text_input, say("practice.answer"), label_visibility="collapsed", width=220, autocomplete="off"
        )
        if text := typed(visit, "", key, box, str):
            mark = answer.mark(text)
    if mark is not None:
        names = dict.fromkeys(name.partition(".")[0] for name in mark.mistakes)
        sentences = [say(f"mark.{mark.verdict}"), *(say(f"mistake.{name}") for name in names)]
        sentences += [say("mark.try_hint")] * (mark.verdict == "wrong")
        tell(" ".join(sentences), "right" if mark.verdict == "right" else "warning")
    return mark


def as_label(text: str) -> str:
    """A widget's label is Markdown. In a code span, nothing in a user's text is formatted or fetched."""
    if re.fullmatch(r"[^\W_][\w ,'’“”≤?()…]*(\.\d+|\.)?", text) and "__" not in text and " _" not in text:
        return text
    fence = "`" * (1 + max(map(len, re.findall("`+", text)), default=0))
    return f"{fence} {text} {fence}"
