"""One browser tab's connection: its state, the events that are yet to be applied, and its address bar."""

import secrets
import threading
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st
from streamlit.runtime.state import get_session_state

from dtviz.session.elements import Player
from dtviz.session.links import settings_of
from dtviz.session.screen import served_update
from dtviz.session.state import Event, State
from dtviz.session.study import Study


@dataclass(eq=False)
class Connection:
    state: State
    # Lets this browser, and no other, fetch and return its files.
    token: str = field(default_factory=secrets.token_urlsafe)
    # What was entered in controls goes before presses, so a press acts on what was still being typed.
    entries: list[Event] = field(default_factory=list)
    presses: list[Event] = field(default_factory=list)
    # The widgets that the browser has, by their controls' names.
    mounted: dict[str, Any] = field(default_factory=dict)
    # The page and the parameters that the address bar was last known to have.
    page: str = ""
    address: dict[str, str] | None = None
    # The last player that reports where it comes to rest, and the time of its last report.
    reporter: Player | None = None
    rested: int = 0
    # The digest of the file that the browser is asked for.
    wanted: str | None = None
    # The label of the download that was pressed, and the last that was made: its id, name and content.
    ordered: str = ""
    download: tuple[str, str, bytes] | None = None
    # How many runs in a row have ended by doing deferred work.
    pictures: int = 0
    # Streamlit starts a run before the one that it replaces has ended.
    lock: threading.RLock = field(default_factory=threading.RLock)

    def apply(self, happened: Event) -> None:
        with self.lock:
            self.state = served_update(self.token, self.state, happened)

    def apply_waiting(self) -> None:
        """A run that a newer one cuts short leaves its event to that."""
        with self.lock:
            while queue := self.entries or self.presses:
                try:
                    self.apply(queue[0])
                except Exception:
                    queue.pop(0)
                    raise
                queue.pop(0)

    def receive_rest(self, message: Mapping[str, Any]) -> None:
        """Any message can say where a player came to rest, since a page switch can lose the player's own."""
        match message:
            case {"resting": {"turn": int(turn), "series": series} as rest} if turn > self.rested:
                self.rested = turn
                if self.reporter and self.reporter.series == series:
                    self.entries.append(self.reporter.handlers["rest"](rest))

    def new_link(self) -> dict[str, str] | None:
        """The address's parameters on arrival, and after Back or Forward. Otherwise None.

        A press comes with the address that the browser had then, which may be out of date. A page switch empties it.
        """
        address = dict(st.query_params)
        if self.address is not None and (self.entries or self.presses or address in ({}, self.address)):
            return None
        return address

    def write_address(self, link: dict[str, str], *, reporting: bool) -> None:
        """The player keeps its frame in the address itself, and its alpha too if it is `reporting`."""
        own = {name for name, setting in settings_of(self.state.page).items() if setting.kind == "frame"}
        own |= {Study.alpha.name} if reporting else set()
        names = () if self.state.lacks_table else {*link, *st.query_params} - own
        if any(link.get(name) != st.query_params.get(name) for name in names):
            st.query_params.from_dict(link)
        self.address = dict(st.query_params)


def current_connection() -> Connection:
    if "connection" not in st.session_state:
        st.session_state["connection"] = Connection(
            State(locale=(st.context.locale or "").split("-")[0].lower())
        )
    connection: Connection = st.session_state["connection"]
    return connection


def reported(key: str, default: Any = None) -> Any:
    """A widget's value, for its callback.

    Reading `st.session_state` lets a newer run end this one, and Streamlit would not call back for that change again.
    """
    try:
        return get_session_state()._state[key]
    except KeyError:
        return default
