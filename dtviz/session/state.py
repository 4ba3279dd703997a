"""A visitor's state, which is one frozen value, and the type of the events that change it."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Concatenate, ParamSpec, Self
from urllib.parse import urlencode

from dtviz.session.hosting import HOSTING
from dtviz.session.moves import Schema
from dtviz.session.overrides import arguments
from dtviz.session.settings import Setting, T, Values, frame, number, option, switch, text
from dtviz.session.sources import Source, hashed, is_own
from dtviz.session.store import Store
from dtviz.session.study import OF_TABLE, STUDY_SETTINGS, Study
from dtviz.text import Message, Translator, languages, translator_for
from dtviz.text.translator import DECIMALS, NOTATIONS

P = ParamSpec("P")
# The note with the language that the visitor last picked.
LANGUAGE = "lang"


class Shared:
    """The parameters of every page. A topic's `parameters.py` has those of its own."""

    lang = option(*languages()).optional()
    notation = option(*NOTATIONS)
    decimals = number(3, DECIMALS[0], DECIMALS[-1]).optional()
    hide_settings = switch()
    # The player's pinned panel, and how its panels are set. player/shell/display.js has the words.
    panel, display = frame(), frame()
    # Only in a shared link: what was typed on its page.
    typed = text()
    # Only in a link from an exercise: its `table` is that exercise's.
    of_exercise = switch()


class Window:
    """No link holds this."""

    # The name of the dialog that is open, if one is.
    dialog = Setting("dialog", "")
    # The series of the player whose frame the open dialog was asked for.
    asked_by = Setting("dialog", "")
    # Whether the last link was the app's own address, with no page and no study.
    bare = Setting("dialog", False)
    # The id of the player's last message about editing.
    edit = Setting("view", "")


@dataclass(frozen=True)
class State:
    page: str = "grow"
    study: Study = field(default_factory=Study)
    # Every setting that is not the study's: the pages' parameters, the player's frame, the open dialog.
    place: Values = field(default_factory=Values)
    store: Store = field(default_factory=Store)
    # Shown until the visitor next changes something.
    notices: tuple[Message, ...] = ()
    # Whether the visitor has changed nothing since a link was opened.
    from_link: bool = False
    # How many of the app's own links were followed to each page. Its player starts anew at each.
    followed: Mapping[str, int] = field(default_factory=dict)
    # The last file that could not be read, and why. The Data page offers to read it another way.
    refused: tuple[Source, Message] | None = None
    # The file that an address asked for and this browser lacks, with the address's page and its place in the table.
    lost: tuple[str, str, Values] | None = None
    # The features and categories that the study's moves name by position.
    schema: Schema | None = None
    # The browser's language, and the address that it knows the app by.
    locale: str = "en"
    origin: str = ""

    def __getitem__(self, setting: Setting[T]) -> T:
        return self.study[setting] if setting in STUDY_SETTINGS else self.place[setting]

    @property
    def translate(self) -> Translator:
        wanted = (self[Shared.lang], self.store.notes.get(LANGUAGE), HOSTING.language, self.locale, "en")
        language = next(code for code in wanted if code and code in languages())
        return translator_for(language, self[Shared.notation], self[Shared.decimals])

    @property
    def source(self) -> Source:
        """The study's table, with the study's overrides. Raises `AwaitedError` while the browser has it."""
        name = self.study.data
        source = self.store.source(name) if is_own(name) else Source.named(name)
        assert source is not None
        return source.overruled(**arguments(self.study.reading))

    @property
    def lacks_table(self) -> bool:
        """Whether the page says that its address needs a table. The address then stays, so a reload says so again."""
        return any(notice.key == "upload.lost" for notice in self.notices)

    def lacking(self, key: str) -> Self:
        """With the place that the address asked for put aside, until the file with this key is opened."""
        return replace(self, lost=(key, self.page, self.place.only("frame", "columns")))

    def having_found(self, key: str) -> Self:
        """At the place that `lacking` put aside, if that was for this file and this page."""
        if not self.lost or self.lost[:2] != (key, self.page):
            return self
        return replace(self, place=self.place | self.lost[2], lost=None)

    def having(self, setting: Setting[T], value: T) -> Self:
        """With this one value, and nothing else changed."""
        if setting in STUDY_SETTINGS:
            return replace(self, study=self.study.having(setting, value))
        return replace(self, place=self.place.having(setting, value))

    def changed(self, setting: Setting[T], value: T) -> Self:
        """After the visitor has set a value: old notices go, and so does whatever the change makes meaningless."""
        if setting.kind == "dialog":
            return self.having(setting, value)
        # Another language or notation does not bring the table that the address needs.
        stays = self.lacks_table and setting in (Shared.lang, Shared.notation, Shared.decimals)
        state = replace(
            self, notices=self.notices if stays else (), from_link=False, place=self.place.without("frame")
        )
        if setting is Shared.lang:
            state = state.with_note(LANGUAGE, str(value or ""))
        if setting not in STUDY_SETTINGS:
            return state.having(setting, value)
        if setting is Study.use_built and value != self.study.use_built:
            state = state._with_other_pruning()
        if setting is not Study.data:
            return replace(state, study=state.study.changed(setting, value)).remembered()
        chosen = self.chosen_for(str(value))
        study = (self.study.without("growth") if chosen.data else self.study).changed(setting, value) | chosen
        return replace(state.remembered(), study=study, place=state.place.without("columns"), schema=None)

    def _with_other_pruning(self) -> Self:
        """The built tree and the algorithm's each have their pruning, and a note keeps the one that is not in use.

        The algorithm's tree keeps the study's pruning if it has none of its own.
        """
        built, own = self.study.use_built, self.study.only("alpha")
        note = f"pruning.{hashed(self.store.original(self.study.data))}"
        other = Study.from_query(self.store.notes.get(note, ""))
        if not other.data or other.use_built == built:
            other = own if built else Study()
        aside = own.having(Study.use_built, built).having(Study.data, self.study.data)
        state = self.with_note(note, urlencode(aside.to_link()))
        return replace(state, study=self.study.without("alpha") | other.only("alpha"))

    def remembered(self) -> Self:
        """With a note of what was chosen for the table. For the visitor's own, that includes how its tree grows."""
        name, chosen = self.study.data, self.study.only(*OF_TABLE)
        if is_own(name):
            chosen = (chosen | self.study.only("growth")).having(Study.data, name)
        return self.with_note(f"study.{name}", urlencode(chosen.to_link())) if name else self

    def chosen_for(self, table: str) -> Study:
        """What `remembered` last noted for the table with this key."""
        return Study.from_query(self.store.notes.get(f"study.{table}", ""))

    def with_note(self, key: str, text: str) -> Self:
        return replace(self, store=self.store.with_note(key, text))

    def with_notice(self, notice: Message) -> Self:
        return replace(self, notices=(*self.notices, notice))


# Something that the visitor did, or that the browser sent. `update` applies it.
Event = Callable[[State], State]


def event(apply: Callable[Concatenate[State, P], State]) -> Callable[P, Event]:
    """Turn `f(state, *arguments) -> state` into `f(*arguments) -> Event`."""

    @wraps(apply)
    def make(*args: P.args, **kwargs: P.kwargs) -> Event:
        return lambda state: apply(state, *args, **kwargs)

    return make
