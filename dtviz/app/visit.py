"""One visitor's settings and upload, which all pages share, kept in step with the address bar."""

from collections.abc import Hashable
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from dtviz.app.hosting import HOSTING, UPLOAD
from dtviz.app.overrides import arguments, overruled
from dtviz.app.settings import RESETS, SETTINGS, defaults, from_link, to_link, wrong_in_link
from dtviz.app.sources import Source, data_sets
from dtviz.text import DtvizError, Message, Words, languages, shorten, words_for


@dataclass
class Visit:
    values: dict[str, Any] = field(default_factory=defaults)
    upload: Source | None = None
    # The last upload that could not be read, and why. The Data page offers to read it another way.
    refused: tuple[Source, Message] | None = None
    # Shown until the visitor next changes something.
    notices: list[Message] = field(default_factory=list)
    # The data set on screen, which is the page's own favourite until one is chosen.
    showing: str | None = None
    # The series of the pruning player that was last shown, which may hold a newer alpha than `values`.
    pruned: Hashable = None
    # The page on screen, and the message of a Share or Download button that it has yet to answer.
    page: str = "grow"
    asked: dict[str, Any] | None = None
    bound_for: str | None = None
    _address: dict[str, str] | None = None

    def __getitem__(self, name: str) -> Any:
        return self.values[name]

    @property
    def say(self) -> Words:
        spoken = (st.context.locale or "").split("-")[0].lower()
        return words_for(self["lang"] or HOSTING.language or (spoken if spoken in languages() else "en"))

    @property
    def favourite(self) -> str:
        """For a page with no favourite of its own: the data set that was last on screen."""
        return self.showing if self.showing in data_sets() else "iris"

    def change(self, name: str, value: Any) -> None:
        """Set one setting, and reset those that were chosen to go with its old value."""
        kind = SETTINGS[name].kind
        for other, setting in SETTINGS.items():
            if setting.kind in RESETS.get(kind, ()) and other != name:
                self.values[other] = setting.default
        if kind != "view":
            self.values["data"] = self["data"] or self.showing
        self.values[name] = value
        if name == "data" and value == UPLOAD and self.upload is not None:
            self.values["reading"] = self.upload.overrides
        self.notices.clear()

    def go(self, page: str, **values: Any) -> None:
        """Change some settings and move to another page."""
        for name, value in values.items():
            self.change(name, value)
        self.bound_for = page

    def fall_back(self, name: str, notice: Message | None = None) -> None:
        """Drop a setting that does not suit the table, and say so."""
        setting = SETTINGS[name]
        self.notices.append(notice or wrong_in_link(name, setting.write(self[name])))
        self.values[name] = setting.default

    def open(self, source: Source) -> None:
        """Switch to a visitor's own table. If it cannot be read, everything stays as it was."""
        try:
            source.read()
        except DtvizError as error:
            self.refused = (source, error.message)
            self.notices[:] = [Message("upload.refused", name=shorten(source.name), why=error.message)]
            return
        self.upload, self.refused = source, None
        self.change("data", UPLOAD)

    def forget_refused(self) -> None:
        self.refused = None
        self.notices.clear()

    def reread(self, source: Source, **changes: Any) -> None:
        """Read the table on screen another way. If that fails, everything stays as it was."""
        changed = source.overruled(**changes)
        try:
            names = set(changed.read().frame.columns)
        except DtvizError as error:
            self.notices[:] = [Message("upload.not_that_way", why=error.message)]
            return
        if self.showing == UPLOAD:
            self.upload = changed
        if not {self["target"], *(self["features"] or ())} <= {None, *names}:
            self.change("target", None)
        self.change("reading", overruled(self["reading"], **changes))

    def source(self, favourite: str) -> Source:
        """The chosen table, or the page's favourite."""
        if self["data"] == UPLOAD and self.upload is None:
            self.fall_back("data", Message("upload.lost"))
            self._forget_columns()
        elif self["data"] not in (None, UPLOAD, *data_sets()):
            self.fall_back("data")
            self._forget_columns()
        self.showing = name = self["data"] or next(iter(HOSTING.files), favourite)
        source = self.upload if name == UPLOAD and self.upload is not None else Source.named(name)
        if self["reading"]:
            try:
                (changed := source.overruled(**arguments(self["reading"]))).read()
                return changed
            except DtvizError as error:
                self.fall_back("reading", Message("upload.not_that_way", why=error.message))
        return source

    def read_address(self) -> None:
        """Take the settings from the address on arrival, and after the browser's Back or Forward button."""
        address = self._settings_in_address()
        # Streamlit empties the address on a page switch; that changes no setting.
        if self._address is None or (address and _differ(address, self._address)):
            self.values, self.notices = from_link(address)
            self._open_linked_table()
            if self["criterion"] == "squared_error":
                self.values["task"] = self["task"] or "regression"
        self._address = address

    def write_address(self, *, stepping: bool) -> None:
        """`stepping` tells that the page's player keeps the alpha in the address itself."""
        address = to_link(self.values)
        shown = self._settings_in_address()
        if _differ(address, shown) or (address != shown and not stepping):
            st.query_params.from_dict(address)
        self._address = address

    def _open_linked_table(self) -> None:
        if not self["table"]:
            if st.query_params.get("table"):
                self.values["data"] = None
                self._forget_columns()
            return
        source = Source.uploaded(self.say("share.table"), self["table"]).overruled(
            **arguments(self["reading"])
        )
        try:
            source.read()
        except DtvizError as error:
            self.fall_back("table", Message("link.wrong_table", why=error.message))
            self.values["data"] = None
            self._forget_columns()
        else:
            self.upload, self.values["data"] = source, UPLOAD

    def _forget_columns(self) -> None:
        self.values |= {name: s.default for name, s in SETTINGS.items() if s.kind in RESETS["data"]}

    @staticmethod
    def _settings_in_address() -> dict[str, str]:
        return {name: text for name, text in st.query_params.items() if name in SETTINGS}


def _differ(one: dict[str, str], other: dict[str, str]) -> bool:
    """The pruning player writes alpha into the address as it moves, which is no reason to start afresh."""
    return one | {"alpha": ""} != other | {"alpha": ""}


def current_visit() -> Visit:
    visit: Visit = st.session_state.setdefault("visit", Visit())
    return visit
