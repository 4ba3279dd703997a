"""Notices with a button that dismisses them."""

from collections.abc import Iterable
from dataclasses import replace

from dtviz.session.controls import as_label
from dtviz.session.elements import Box, Button, Content, Control, Element, Html, paragraph, row, walk
from dtviz.session.events import change, keep_note
from dtviz.session.sources import first_table, hashed, is_own
from dtviz.session.state import Event, State, Window, event
from dtviz.session.store import LAST
from dtviz.session.study import Study
from dtviz.session.typed import is_displaced, notes_of, settle_typed
from dtviz.text import Message, Translator


def closable(notice: Element, close: Event, translate: Translator) -> Box:
    button = Button(translate("app.dismiss"), close, "tertiary", icon="close")
    return row(Box(notice), button, key=f"notice-{_name(notice)}")


def until_dismissed(state: State, notice: Element, known_as: Element) -> Content:
    """The browser remembers, for a table and its edits, which were dismissed. `known_as` is the notice in English."""
    note = f"dismissed.{hashed(state.store.original(state.study.data))}{_name(known_as)}"
    return None if note in state.store.notes else closable(notice, keep_note(note, "1"), state.translate)


def own_text_offer(state: State, controls: Iterable[Control]) -> Content:
    """If a link has filled these boxes in, a way back to what the visitor had typed in them."""
    notes, translate = notes_of(controls), state.translate
    if not any(is_displaced(state, note) for note in notes):
        return None
    back = Button(translate("link.own_back"), settle_typed(notes, own=True))
    keep = Button(translate("link.keep_linked"), settle_typed(notes, own=False))
    return row(paragraph(translate("link.displaced"), "warning"), back, keep)


def own_table_offer(state: State) -> Content:
    """At the app's bare address, a way to the visitor's table that was last in use."""
    if not (state.from_link and state[Window.bare] and (names := state.store.names())):
        return None
    key = last if (last := state.store.notes.get(LAST, "")) in names else next(iter(names))
    go_on = Button(as_label(state.translate("link.own_table", name=names[key])), change(Study.data, key))
    return closable(go_on, clear_notices(), state.translate)


def after_a_failure(state: State, why: Message) -> Box:
    """For a page whose worker has died. Its bar may be missing, so this offers a way to another table."""
    translate = state.translate
    other = Button(translate("app.other_table"), change(Study.data, first_table()))
    again = Button(translate("app.try_again"), clear_notices())
    return row(paragraph(translate.message(why), "error"), again, other if is_own(state.study.data) else None)


@event
def clear_notices(state: State) -> State:
    return replace(state, notices=(), from_link=False)


def _name(notice: Element) -> str:
    return hashed("".join(part.markup for part in walk(notice) if isinstance(part, Html)))
