"""`update`, and the events of every page. Those that open, edit and forget tables are in `uploads`."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from dtviz import registry
from dtviz.session.links import settings_of
from dtviz.session.settings import Setting
from dtviz.session.state import Event, State, Window, event
from dtviz.session.store import AwaitedError
from dtviz.session.study import Study
from dtviz.session.typed import with_typed_from_link
from dtviz.session.validation import validate
from dtviz.text import DtvizError, Message

# The notice of a box whose text was not taken.
REFUSED = "app.refused_in"


def update(state: State, happened: Event) -> State:
    """The valid state after an event. One that fails changes nothing, and leaves a notice of why."""
    try:
        state = happened(state)
    except DtvizError as error:
        state = replace(state, notices=(error.message,))
    except AwaitedError:
        # The press was meant for the table that was on screen before the awaited one was picked.
        pass
    return validate(state)


@event
def change(state: State, setting: Setting[Any], value: object) -> State:
    return state.changed(setting, value)


@event
def change_all(state: State, values: Mapping[Setting[Any], object]) -> State:
    for setting, value in values.items():
        state = state.changed(setting, value)
    return state


@event
def choose_features(state: State, chosen: Collection[str], among: Collection[str]) -> State:
    """Of the columns `among`, use those in `chosen`. What was chosen for the others stays."""
    table = state.source.read()
    # A list of features never names the target, which is not left out for that.
    before = state.study.columns(table.usable)
    if state.study.features:
        before.add(state.study.target or table.target or "")
    used = (before - set(among)) | (set(chosen) & set(among))
    added = tuple(name for name in table.frame.columns if name in used and name not in table.usable)
    state = state.having(Study.features, ()).having(Study.added, added)
    return state.changed(Study.left_out, tuple(name for name in table.usable if name not in used))


@event
def go_to(state: State, page: str) -> State:
    # The click on a page's link may be what ended the typing, so a refusal has not been seen yet.
    notices = tuple(one for one in state.notices if one.key == REFUSED)
    return replace(
        state, page=page, place=state.place.without("frame", "dialog"), notices=notices, from_link=False
    )


@event
def go_on(state: State, page: str) -> State:
    """To a page, with this study. If the page was left showing something else, its `LEAVES_STUDY` is set back."""
    state, view = go_to(page)(state), registry.part(page, "view")
    if (setting := getattr(view, "LEAVES_STUDY", None)) and not view.uses_study(state):
        return state.having(setting, setting.default)
    return state


@event
def open_dialog(state: State, name: str) -> State:
    """An empty name closes the dialog."""
    return replace(state, place=state.place.without("dialog").having(Window.dialog, name))


@event
def move_player(state: State, place: Mapping[str, Any]) -> State:
    """Take the player's frame, which it gives as the parameters of a link."""
    for name, setting in settings_of(state.page).items():
        if name in place:
            with suppress(ValueError):
                value = setting.read(str(place[name])) if place[name] else setting.default
                state = state.having(setting, value)
    return state.remembered()


@event
def keep_note(state: State, key: str, text: str) -> State:
    return state.with_note(key, text)


@event
def keep_typed(state: State, key: str, text: str) -> State:
    """As after a setting's change, the player's frame belongs to what was there before."""
    return replace(state, place=state.place.without("frame")).with_note(key, text)


@event
def receive_notes(state: State, message: Mapping[str, Any]) -> State:
    """A message from the browser's store."""
    match message:
        case {"notes": dict(notes), "typed": dict(typed), "absent": list(absent)}:
            store = state.store.merged(notes, typed, map(str, absent))
            state = with_typed_from_link(replace(state, store=store))
    return state.with_notice(Message("memory.failed")) if message.get("failed") else state


@event
def receive_file(state: State, digest: str, content: bytes) -> State:
    """The content of a stored file, which the browser has sent back."""
    return replace(state, store=state.store.with_content(digest, content))


@event
def take_over(state: State, earlier: State, revision: int, message: Mapping[str, Any]) -> State:
    """After a reload, take from the tab's earlier state its files, and the notes written since `revision`.

    The address holds only one page's settings, so those of the others come from there too. The browser's
    `message` is taken in the same event: alone, it would have a table that it had no time to store dropped as lost.
    """
    state = receive_notes(message)(state)
    table = earlier.study.data
    if table == state.study.data:
        others = earlier.place.excluding(settings_of(state.page).values()).without("frame", "dialog")
        state = replace(state, place=others | state.place)
    unseen = table in earlier.store.files and table not in state.store.files
    for key, written in earlier.store.written.items():
        if written > revision:
            state = state.with_note(key, earlier.store.notes.get(key, ""))
    named = {file.digest for file in state.store.files.values()}
    for digest in named & earlier.store.contents.keys():
        state = receive_file(digest, earlier.store.contents[digest])(state)
    # The reload came before the address named the new table.
    return replace(state, study=earlier.study) if unseen and table in state.store.files else state
