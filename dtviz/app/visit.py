"""One visitor's study and tables, which all pages share, kept in step with the address bar."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any
from urllib.parse import parse_qsl, urlencode

import streamlit as st

from dtviz.app.hosting import HOSTING
from dtviz.app.links import OF_STUDY, SETTINGS, WHOLE, Shared, from_link, to_link, wrong_in_link
from dtviz.app.memory import Memory
from dtviz.app.older_links import OLDER, in_full
from dtviz.app.overrides import arguments, overruled
from dtviz.app.setting import Setting, T, Values
from dtviz.app.sources import Source, first_table, hashed, is_own, own_key
from dtviz.app.study import OF_TABLE, Study
from dtviz.engine import Dataset
from dtviz.text import DtvizError, Message, Translator, languages, shorten, translator_for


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
    memory: Memory = field(default_factory=Memory)
    # The last file that could not be read, and why. The Data page offers to read it another way.
    refused: tuple[Source, Message] | None = None
    # An upload that is yet to be read. That may take a while, so the page does it, under a progress bar.
    arrived: Source | None = None
    # The rows that the study's choices and moves name features and categories by.
    named_by: Dataset | None = None
    # What a link without `study=1` said, until its table has been read.
    older_link: Mapping[str, str] | None = None
    # The series of the player that moves alpha, with the study that it shows, and the last of its reports.
    alpha_from: tuple[str, Study] | None = None
    rested: int = 0
    page: str = "grow"
    bound_for: str | None = None
    asked: Asked | None = None
    # Whether no page has been drawn yet.
    arriving: bool = True
    # Whether the last run ended by working out what its first picture lacked.
    followed: bool = False
    _address: dict[str, str] | None = None

    def __getitem__(self, setting: Setting[T]) -> T:
        return self.study[setting] if setting in OF_STUDY else self.shown[setting]

    @property
    def translate(self) -> Translator:
        return self.say_for(None)

    def say_for(self, linked: str | None) -> Translator:
        """The visitor's language. `linked` is what the address says, which counts until it has been read."""
        asked = [linked if self._address is None else None, self[Shared.lang], HOSTING.language]
        asked += [(st.context.locale or "").split("-")[0].lower(), "en"]
        return translator_for(next(code for code in asked if code and code in languages()))

    @property
    def source(self) -> Source:
        """The study's table, as the study reads it."""
        name = self.study.data
        source = self.memory.file(name) if is_own(name) else Source.named(name)
        assert source is not None
        return source.overruled(**arguments(self.study.reading))

    def change(self, setting: Setting[T], value: T) -> None:
        """Apply what the user has just done. Every control comes through here."""
        self.notices.clear()
        if setting not in OF_STUDY:
            self.shown = self.shown.having(setting, value)
        elif setting.kind == "data":
            remembered = from_link(dict(parse_qsl(self.memory.notes.get(f"study.{value}", ""))))[0]
            study = self.study.without("growth") if remembered.data else self.study
            self.remember_table()
            self.study, self.named_by = study.changed(setting, value) | remembered, None
            self.shown = self.shown.without("columns")
        else:
            self.study = self.study.changed(setting, value)
            self.remember_table()

    def hear_resting(self, message: object) -> None:
        """Take the alpha at which the pruning player has come to rest, unless the study has moved on."""
        match message:
            case {"resting": {"turn": int(turn), "series": series, "place": {"alpha": str(text)}}} if (
                turn > self.rested
            ):
                self.rested = turn
                if self.alpha_from == (series, self.study.without("alpha")):
                    with suppress(ValueError):
                        self.change(Study.alpha, Study.alpha.read(text or "0"))

    def choose_features(self, chosen: Collection[str], among: Collection[str]) -> None:
        """Of the columns `among`, use those in `chosen`. What was chosen for the others stays."""
        table = self.source.read()
        for setting, usable in ((Study.left_out, True), (Study.added, False)):
            odd = {name for name in among if (name in table.usable) == usable != (name in chosen)}
            names = odd | (set(self[setting]) - set(among))
            self.change(setting, tuple(name for name in table.frame.columns if name in names))

    def go(self, page: str, **link: str) -> None:
        """Move to another page, with some settings changed as a link would give them."""
        for name in link.keys() & SETTINGS.keys():
            self.change(SETTINGS[name], SETTINGS[name].read(link[name]))
        self.bound_for = page

    def fall_back(self, setting: Setting[Any], notice: Message | None = None) -> None:
        """Drop a setting that does not suit the table, and say so."""
        self.notices.append(notice or wrong_in_link(setting.name, setting.write(self[setting])))
        self.study = self.study.having(setting, setting.default)

    def receive(self, source: Source) -> None:
        self.arrived = source

    def open(self, source: Source, *, edited: bool = False) -> None:
        """Add a table to the visitor's own, and switch to it. If it cannot be used, everything stays as it was.

        An `edited` table is the one on screen with other cells, so what was chosen for that holds for it too.
        """
        try:
            if len((table := source.read()).columns) == 1:
                raise DtvizError("read.one_column")
        except DtvizError as error:
            self.refused = (source, error.message)
            self.notices[:] = [Message("upload.refused", name=shorten(source.name), why=error.message)]
            return
        self.refused = None
        self.memory.keep_file(own_key(source), source)
        if edited and set(table.frame.columns) == set(self.source.read().frame.columns):
            self.study = self.study.having(Study.table, b"").having(Study.data, own_key(source))
        else:
            self.change(Study.data, own_key(source))
        self.change(Study.reading, source.overrides or self.study.reading)

    def forget(self, key: str) -> None:
        """One of the visitor's own tables, with all that was chosen and typed for it."""
        if key == self.study.data:
            self.change(Study.data, first_table())
        for name in self.memory.listed(key):
            self.memory.drop_file(name)
        for name in [name for name in self.memory.notes if key in name or hashed(key) in name]:
            self.memory.keep(name, "")

    def forget_everything(self) -> None:
        name = first_table() if is_own(self.study.data) else self.study.data
        self.study, self.named_by = self.study.changed(Study.data, name), None
        self.memory.wipe()
        self.forget_refused()

    def forget_refused(self) -> None:
        self.refused = None
        self.notices.clear()

    def reread(self, **changes: Any) -> None:
        """Read the table on screen another way. If that fails, everything stays as it was."""
        try:
            names = set(self.source.overruled(**changes).read().frame.columns)
        except DtvizError as error:
            self.notices[:] = [Message("upload.not_that_way", why=error.message)]
            return
        if self.study.target not in (None, *names):
            self.change(Study.target, None)
        self.change(Study.reading, overruled(self.study.reading, **changes))

    def follow(self, link: Mapping[str, str]) -> None:
        """Take the study, and how it is shown, from a link to this page."""
        self.named_by, self.older_link = None, None if WHOLE.items() <= link.items() else link
        if self.older_link is not None:
            link = in_full(self.page, link, next(iter(HOSTING.files), None))
        self.study, self.shown, self.notices = from_link(link)
        if link.get("table"):
            self._open_linked_table()
        if self.study.held_table:
            notices = list(self.notices)
            self.hold_out_file(Source.uploaded(self.translate("share.table"), self.study.held_table))
            self.notices = notices

    def read_address(self) -> None:
        """Follow the address on arrival, and after the browser's Back or Forward button."""
        address = _settings_in_address()
        # Streamlit empties the address on a page switch; that changes no setting.
        if self._address is None or (address and _differ(address, self._address)):
            self.follow(address)
        self._address = address

    def write_address(self, *, stepping: bool) -> None:
        """`stepping` tells that the page's player keeps the alpha in the address itself."""
        address, shown = to_link(self.study, self.shown), _settings_in_address()
        if _differ(address, shown) or (address != shown and not stepping):
            st.query_params.from_dict(address)
        self._address, self.arriving = address, False

    def remember_table(self) -> None:
        """A table comes back with what was chosen for it. One of the visitor's own comes back with its very tree."""
        name = self.study.data
        kept = self.study.only(*OF_TABLE)
        if is_own(name):
            kept = (kept | self.study.only("growth")).having(Study.data, name)
        if name:
            self.memory.keep(f"study.{name}", urlencode(kept.to_link()))

    def _open_linked_table(self) -> None:
        study, source = self.study, Source.uploaded(self.translate("share.table"), self.study.table)
        try:
            source.overruled(**arguments(study.reading)).read()
        except DtvizError as error:
            # Text that would not even unpack has its notice already.
            self.notices += [Message("link.wrong_table", why=error.message)] * bool(study.table)
            self.study, self.older_link = study.changed(Study.data, first_table()), None
            return
        self.study = study.having(Study.data, own_key(source))
        self.memory.keep_file(self.study.data, source)
        self.remember_table()

    def hold_out_file(self, source: Source) -> None:
        """Take the held-out rows from a second file."""
        key = f"{self.study.data}.held.{source.digest[:12]}"
        if self.study.held_file:
            self.memory.drop_file(self.study.held_file)
        self.memory.keep_file(key, source)
        self.change(Study.held_file, key)


def _settings_in_address() -> dict[str, str]:
    return {name: text for name, text in st.query_params.items() if name in (*SETTINGS, *WHOLE, *OLDER)}


def _differ(one: dict[str, str], other: dict[str, str]) -> bool:
    """The pruning player writes alpha into the address as it moves, which is no reason to start afresh."""
    return one | {"alpha": ""} != other | {"alpha": ""}


def current_visit() -> Visit:
    visit: Visit = st.session_state.setdefault("visit", Visit())
    return visit
