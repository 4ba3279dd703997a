"""All that a page shows, worked out from the state. Its address, Share and Download all come from here."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, TypeVar
from urllib.parse import urlencode

from dtviz import registry
from dtviz.session.elements import (
    Box,
    Button,
    Content,
    Control,
    Element,
    Player,
    Script,
    Status,
    Subject,
    Unused,
    flatten,
    paragraph,
    row,
    walk,
)
from dtviz.session.events import go_on, open_dialog
from dtviz.session.links import write_link
from dtviz.session.panels.bar import bar, preferences
from dtviz.session.panels.downloads import download_dialog
from dtviz.session.panels.notices import (
    clear_notices,
    closable,
    own_table_offer,
    own_text_offer,
    until_dismissed,
)
from dtviz.session.panels.sharing import share_dialog
from dtviz.session.panels.status import study_line, table_notes, tree_line
from dtviz.session.panels.warnings import ask_target, table_warnings
from dtviz.session.player import next_page, onward_words
from dtviz.session.results import Results
from dtviz.session.settings import Setting, Values
from dtviz.session.state import Event, Shared, State, Window, event
from dtviz.session.study import Study
from dtviz.session.typed import typed_for_link
from dtviz.text import DtvizError, Message, shorten

E = TypeVar("E", bound=Element)


class View:
    """Each part is worked out when it is first asked for, so the controls can be drawn while the page is at work.

    A part raises `AwaitedError` if it needs a file that the browser has yet to send. With `defer`, a page may
    leave slow work until after its first picture.
    """

    def __init__(self, state: State, *, defer: bool = False) -> None:
        self.state, self.translate, self.results = state, state.translate, Results(state, defer=defer)
        self.topic = registry.part(state.page, "view")
        # A page with tables of its own says so. It gets no bar, and its Share holds nothing of the study.
        self.uses_study: bool = getattr(self.topic, "uses_study", lambda _: True)(state)
        # The bar has the button that opens a missing file.
        lacks_file = state.lacks_table or (state.study.held_from == "file" and not state.study.held_file)
        self.has_settings = self.uses_study and (lacks_file or not state[Shared.hide_settings])
        self.problem: Message | None = None
        self._drawn: list[Element] = []
        self._rest = flatten(self.topic.view(self.results))

    def bar(self) -> Content:
        return bar(self.results) if self.has_settings else None

    def page(self) -> Iterator[Element]:
        """The topic's elements, each as soon as it is ready. An error ends them, and becomes the `problem`."""
        yield from self._drawn
        try:
            for element in self._rest:
                self._drawn.append(element)
                yield element
        except DtvizError as error:
            self.problem = error.message

    def find(self, kind: type[E]) -> list[E]:
        return [element for element in walk(self.page()) if isinstance(element, kind)]

    @cached_property
    def subject(self) -> Subject:
        """A page that an error stopped before it said what it shows has no tree on screen."""
        said = self.find(Subject)
        return said[-1] if said else Subject(empty=bool(self.problem))

    @cached_property
    def unused(self) -> list[Setting[Any]]:
        """The settings that are not at their default, and have no effect."""
        found = [element.setting for element in self.find(Unused)]
        if self.uses_study:
            with suppress(DtvizError):
                found += [setting for setting in self.results.unused() if setting not in self.subject.uses]
        return [setting for setting in found if self.state[setting] != setting.default]

    @cached_property
    def values(self) -> Values:
        """What this view depends on."""
        return (self.state.place | self.state.study if self.uses_study else self.state.place).excluding(
            self.unused
        )

    @property
    def link(self) -> dict[str, str]:
        """The page's address. It names the study even on a page that uses none, so that a reload does not lose it."""
        named = Values() if self.uses_study else self.state.study.excluding([Study.table, Study.held_table])
        return write_link(self.state.page, self.values | named)

    @property
    def shared_values(self) -> Values:
        """With what is typed on the page, which the address leaves out."""
        example = self.subject.study
        values = self.values if example is None else self.state.place.excluding(self.unused) | example
        uses_built = self.subject.uses_built and getattr(self.topic, "USES_BUILT", True)
        if not (self.state.page == "build" or (self.state.study.use_built and uses_built)):
            # A built tree that is not on screen may be the answer to an exercise.
            values = values.without("built")
        return (
            (values | self.subject.implied)
            .excluding(self.subject.aside)
            .having(Shared.typed, typed_for_link(self.state, self.find(Control)))
        )

    @property
    def bookmark(self) -> str:
        """A link to this view in any language, for the player to add its frame to."""
        link = write_link(self.state.page, self.shared_values.without("frame").excluding([Shared.lang]))
        return f"/{'' if self.state.page == 'grow' else self.state.page}?{urlencode(link)}"

    @cached_property
    def _line(self) -> str:
        """What the page shows, in a sentence. Empty if no tree can be grown."""
        with suppress(DtvizError):
            return self.subject.line or tree_line(self.results)
        return ""

    def study_line(self) -> Content:
        return study_line(self.results, self._line, own=bool(self.subject.line)) if self.uses_study else None

    def summary(self) -> Content:
        return paragraph(self._line, "quiet") if self.has_settings and self._line else None

    def notices(self) -> Iterator[Content]:
        """What stops the page, what has just happened, and then what lasts until it is dismissed."""
        translate, notices, undecided = self.translate, list(self.state.notices), False
        for setting in self.unused if self.state.from_link else ():
            value = shorten(setting.write(self.state[setting]))
            notices.append(Message("link.unused", name=setting.name, value=value))
        notices = [one for one in notices if one != self.problem]
        sentences = [element.sentence for element in self.find(Status)]
        with suppress(DtvizError):
            undecided = self.uses_study and self.results.undecided
        if undecided:
            yield ask_target(self.results)
        elif self.problem:
            yield paragraph(translate.message(self.problem), "error")
        if notices:
            yield closable(
                Box(paragraph(translate.message(one), "warning") for one in notices),
                clear_notices(),
                translate,
            )
        yield own_text_offer(self.state, self.find(Control))
        yield own_table_offer(self.state)
        if self.uses_study:
            in_english = about = list(self._about_table(self.results))
            if about and translate.language != "en":
                in_english = list(self._about_table(Results(self.state.having(Shared.lang, "en"))))
            for notice, known_as in zip(about, in_english, strict=True):
                yield until_dismissed(self.state, notice, known_as)
            for notice in (paragraph(text, "quiet") for text in dict.fromkeys(sentences)):
                yield until_dismissed(self.state, notice, notice)

    def _about_table(self, results: Results) -> Iterator[Element]:
        reader = not getattr(self.topic, "LISTS_WARNINGS", False)
        yield from flatten(table_warnings(results, reader=reader))
        if text := table_notes(results, reader=reader):
            yield paragraph(text, "quiet")

    def footer(self) -> Content:
        """The bar below a page with no player. A player has these among its own buttons."""
        if self.find(Player) or getattr(self.topic, "OWN_FOOTER", False):
            return None
        translate, page = self.translate, None if self.problem else next_page(self.state.page)
        download = Button(translate("player.export"), open_dialog("export"), icon="download")
        share = Button(translate("player.share"), open_dialog("share"), icon="ios_share")
        following = page and Button(
            f"{onward_words(self.state, page)} →", _go_on_after(self.subject.before_next, page)
        )
        pending = bool(self.subject.pending and self.subject.before_next)
        tools = (
            Script("page_tool", f"../topics/{part.MODULE}", "render", part.data(translate, pending=pending))
            for part in registry.parts("player_tools")
        )
        return row(
            None if self.problem or self.subject.unshared or self.subject.is_form else tools,
            download if self.uses_study and not self.subject.empty else None,
            share,
            following or None,
            key="footer",
        )

    def preferences(self) -> Content:
        return preferences(self.state)

    def dialog(self) -> Content:
        name, content = self.state[Window.dialog], list[Element]()
        if name not in ("share", "export"):
            return None
        try:
            content += [paragraph(self.subject.pending, "warning")] if self.subject.pending else []
            if name == "share":
                replay = self.subject.replay or registry.files("replay.py", [self.state.page])
                replayed = bool(replay and self.find(Player))
                content += [paragraph(self.subject.unshared, "warning")] if self.subject.unshared else []
                content += flatten(
                    share_dialog(self.results, self.shared_values, self.subject, replayed=replayed)
                )
            else:
                content += flatten(download_dialog(self.results, self.subject))
        except DtvizError as error:
            content.append(paragraph(self.translate.message(error.message), "error"))
        return Box(content, kind="dialog", label=self.translate(f"player.{name}"))


@event
def _go_on_after(state: State, first: Event | None, page: str) -> State:
    """The visitor stays if what comes first is refused."""
    done = first(state) if first else state
    if done.refused and done.refused is not state.refused:
        return done
    return replace(go_on(page)(done), notices=tuple(one for one in done.notices if one not in state.notices))
