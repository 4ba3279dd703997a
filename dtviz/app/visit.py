"""One visitor's study and upload, which all pages share, kept in step with the address bar."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any

import streamlit as st

from dtviz.app.hosting import HOSTING, UPLOAD
from dtviz.app.links import OF_STUDY, SETTINGS, Shared, from_link, to_link, wrong_in_link
from dtviz.app.overrides import arguments, overruled
from dtviz.app.setting import Setting, T, Values
from dtviz.app.sources import Source
from dtviz.app.study import Study
from dtviz.text import DtvizError, Message, Words, languages, shorten, words_for


@dataclass(frozen=True)
class Asked:
    """A press of Share or Download, with the place that the player was at."""

    dialog: str
    place: Mapping[str, str] = field(default_factory=dict)


@dataclass
class Visit:
    study: Study = field(default_factory=Study)
    shown: Values = field(default_factory=Values)
    # Shown until the visitor next changes something.
    notices: list[Message] = field(default_factory=list)
    upload: Source | None = None
    # How many files have been opened, and the last that could not be read. The Data page offers to try it again.
    uploads: int = 0
    refused: tuple[Source, Message] | None = None
    # The data set on screen, which is the page's own favourite until one is chosen.
    showing: str = "iris"
    # The series of the pruning player that was last shown, which may hold a newer alpha than the study.
    pruned: Hashable = None
    page: str = "grow"
    bound_for: str | None = None
    asked: Asked | None = None
    # Whether this run of the page is the visit's first.
    arriving: bool = True
    _address: dict[str, str] | None = None

    def __getitem__(self, setting: Setting[T]) -> T:
        return self.study[setting] if setting in OF_STUDY else self.shown[setting]

    @property
    def say(self) -> Words:
        spoken = (st.context.locale or "").split("-")[0].lower()
        return words_for(self[Shared.lang] or HOSTING.language or (spoken if spoken in languages() else "en"))

    @property
    def source(self) -> Source:
        """The table on screen, as the study reads it."""
        source = self.upload if self.showing == UPLOAD and self.upload else Source.named(self.showing)
        return source.overruled(**arguments(self.study.reading))

    def change(self, setting: Setting[T], value: T) -> None:
        """Apply what the user has just done."""
        self.notices.clear()
        if setting not in OF_STUDY:
            self.shown = self.shown.having(setting, value)
            return
        if setting.kind != "view":
            self.study = self.study.having(Study.data, self.study.data or self.showing)
        self.study = self.study.changed(setting, value)
        if setting.kind == "data" and value == UPLOAD and self.upload is not None:
            self.study = self.study.having(Study.reading, self.upload.overrides)

    def go(self, page: str, **link: str) -> None:
        """Move to another page, with some settings changed as a link would give them."""
        for name, text in link.items():
            self.change(SETTINGS[name], SETTINGS[name].read(text))
        self.bound_for = page

    def fall_back(self, setting: Setting[Any], notice: Message | None = None) -> None:
        """Drop a setting that does not suit the table, and say so."""
        self.notices.append(notice or wrong_in_link(setting.name, setting.write(self[setting])))
        self.study = self.study.having(setting, setting.default)

    def open(self, source: Source) -> None:
        """Switch to a visitor's own table. If it cannot be read, everything stays as it was."""
        try:
            source.read()
        except DtvizError as error:
            self.refused = (source, error.message)
            self.notices[:] = [Message("upload.refused", name=shorten(source.name), why=error.message)]
            return
        self.upload, self.refused = source, None
        self.change(Study.data, UPLOAD)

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
        if not {self.study.target, *self.study.features} <= {None, *names}:
            self.change(Study.target, None)
        self.change(Study.reading, overruled(self.study.reading, **changes))

    def read_address(self) -> None:
        """Take the settings from the address on arrival, and after the browser's Back or Forward button."""
        address, self.arriving = _settings_in_address(), self._address is None
        # Streamlit empties the address on a page switch; that changes no setting.
        if self._address is None or (address and _differ(address, self._address)):
            self.study, self.shown, self.notices = from_link(address)
            if address.get("table"):
                self._open_linked_table()
        self._address = address

    def write_address(self, *, stepping: bool) -> None:
        """`stepping` tells that the page's player keeps the alpha in the address itself."""
        address, shown = to_link(self.study, self.shown), _settings_in_address()
        if _differ(address, shown) or (address != shown and not stepping):
            st.query_params.from_dict(address)
        self._address = address

    def _open_linked_table(self) -> None:
        study = self.study
        self.study = study.without_table()
        if not study.table:
            return
        source = Source.uploaded(self.say("share.table"), study.table).overruled(**arguments(study.reading))
        try:
            source.read()
        except DtvizError as error:
            self.notices.append(Message("link.wrong_table", why=error.message))
        else:
            self.upload, self.study = source, study.having(Study.data, UPLOAD)


def _settings_in_address() -> dict[str, str]:
    return {name: text for name, text in st.query_params.items() if name in SETTINGS}


def _differ(one: dict[str, str], other: dict[str, str]) -> bool:
    """The pruning player writes alpha into the address as it moves, which is no reason to start afresh."""
    return one | {"alpha": ""} != other | {"alpha": ""}


def current_visit() -> Visit:
    visit: Visit = st.session_state.setdefault("visit", Visit())
    return visit
