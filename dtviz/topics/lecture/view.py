"""The Lecture page. The browser keeps and edits the visitor's own lecture, and says when its links have changed."""

import json
import re
import secrets
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from functools import partial
from pathlib import PurePath
from typing import Any

from dtviz.registry import TOPICS
from dtviz.session.controls import file_button
from dtviz.session.editing import UNDO
from dtviz.session.elements import (
    Box,
    Content,
    Control,
    Download,
    Player,
    Script,
    Unused,
    heading,
    paragraph,
    row,
)
from dtviz.session.events import change, open_dialog, receive_notes, update
from dtviz.session.hosting import HOSTING
from dtviz.session.links import open_example, write_link
from dtviz.session.panels.sharing import with_files
from dtviz.session.results import Results
from dtviz.session.settings import Setting
from dtviz.session.sources import Source, data_sets
from dtviz.session.state import Event, Shared, State, Window, event
from dtviz.session.store import FILE, AwaitedError
from dtviz.session.study import Study
from dtviz.session.view import View
from dtviz.story.board import as_json
from dtviz.text import DtvizError, Message, distinct, shorten
from dtviz.topics.lecture.deck import deck, key_of, sights_of
from dtviz.topics.lecture.file import LectureFile, read_toml, table_names, write_toml
from dtviz.topics.lecture.handouts import lecture_html, lecture_pdf
from dtviz.topics.lecture.lecture import Lecture, Stop, lecture_from, link_to
from dtviz.topics.lecture.parameters import Parameters
from dtviz.topics.lecture.served import EXAMPLE, served, titles
from dtviz.topics.lecture.stops import state_at

OWN_FOOTER = True
# The browser's notes: the lecture, as JSON, and the key that shows a served lecture's notes.
KEPT, KEY = "lecture", "lecture.key"
MODULE = "../topics/lecture/page"


class Passing:
    """No link holds these. Each starts with a name that is new every time, so that the browser takes it once."""

    # A lecture, as JSON, that is to replace the browser's.
    opened = Setting("view", ("", ""))
    # The link that a stop has led to, when the teacher has left the script.
    detour = Setting("view", ("", ""))


def uses_study(_: State) -> bool:
    return False


def view(results: Results) -> Iterator[Content]:
    state, translate = results.state, results.translate
    names = distinct({"": translate("lecture.mine"), **dict(titles(translate))})
    chosen = state[Parameters.lecture] if state[Parameters.lecture] in names else None
    yield row(
        Control(
            "menu",
            "lecture",
            translate("pages.lecture"),
            chosen or "",
            _choose,
            names,
            show_label=False,
            width=320,
        ),
        Box(
            file_button("lecture_file", translate("lecture.open"), open_file),
            key="lecture_file",
            width="content",
        ),
        None if chosen else Unused(Parameters.lecture),
        key="views",
    )
    try:
        yield [*_stops(state, chosen)]
    except AwaitedError:
        # A restarted server has yet to hear from the browser, whose editor or show can go on without it.
        yield Script("lecture", MODULE, "render", None, _handlers())
        raise


def _stops(state: State, chosen: str | None) -> Iterator[Content]:
    """The editor, and the dialog that saves what it holds."""
    lecture, shown, problem, translate = Lecture(), state, "", state.translate
    try:
        lecture, shown = _on_page(state)
    except DtvizError as error:
        problem = translate.message(error.message)
    turn, link = state[Passing.detour]
    detour = {"turn": turn, **deck(sights_of(state, [Stop(link)] if link else []), translate)}
    sights, notes_hidden = sights_of(shown, lecture.stops), bool(chosen) and not _sees_notes(state)
    page = {
        "deck": deck(sights, translate, lecture if chosen else None),
        "words": translate.section("editor"),
        "name": chosen or "",
        "problem": problem,
        "notesHidden": notes_hidden,
        "room": bool(HOSTING.address),
        "opened": state[Passing.opened],
    }
    yield Script("lecture", MODULE, "render", as_json(page), _handlers())
    yield Script("detour", MODULE, "detour", as_json(detour | {"words": None}))
    if state[Window.dialog] == "lecture":
        broken = [str(at) for at, stop in enumerate(lecture.stops, 1) if sights[key_of(stop)].problem]
        warning = (
            paragraph(translate("lecture.broken", stops=translate.some(broken)), "warning")
            if broken
            else None
        )
        yield Box(
            warning, _downloads(shown, lecture, notes_hidden), kind="dialog", label=translate("player.export")
        )


def _handlers() -> dict[str, Callable[[Mapping[str, Any]], Event]]:
    actions = {"tell": None, "export": open_dialog("lecture"), "share": open_dialog("share"), "copy": copy()}
    handlers = {name: partial(receive, then=then) for name, then in actions.items()}
    return {**handlers, "detour": leave_script, "visit": visit}


def _choose(name: str) -> Callable[[State], State]:
    return change(Parameters.lecture, name or None)


def _sees_notes(state: State) -> bool:
    name, key = state[Parameters.lecture], state.store.notes.get(KEY, "")
    is_example = name == EXAMPLE and name not in HOSTING.lectures
    return is_example or secrets.compare_digest(key.encode(errors="replace"), HOSTING.teacher_key.encode())


def _on_page(state: State) -> tuple[Lecture, State]:
    """The lecture that the page shows, and the state with the tables that it needs."""
    if file := served(state[Parameters.lecture] or "", state.translate):
        lecture, store = file.stored(replace(state.store, loaded=True))
        if not _sees_notes(state):
            lecture = replace(lecture, stops=tuple(replace(stop, notes="") for stop in lecture.stops))
        return lecture, replace(state, store=store)
    if not state.store.loaded:
        raise AwaitedError
    try:
        kept = json.loads(state.store.notes.get(KEPT, ""))
    except (ValueError, RecursionError):
        kept = None
    return lecture_from(kept) if isinstance(kept, dict) else Lecture(), state


def _downloads(state: State, lecture: Lecture, notes_hidden: bool) -> Iterator[Content]:
    translate, name = state.translate, "-".join(re.findall(r"[^\W_]+", lecture.title))[:40] or "lecture"
    makers: dict[str, Callable[[State, Lecture], str | bytes]] = {
        "toml": _saved,
        "html": lecture_html,
        "pdf": lecture_pdf,
    }
    for ending, make in makers.items():
        lead = "toml_lead_no_notes" if ending == "toml" and notes_hidden else f"{ending}_lead"
        yield Box(
            heading(translate(f"lecture.{ending}"), translate(f"lecture.{lead}"), small=True),
            Download(
                translate(f"lecture.{ending}_button"), f"{name}.{ending}", partial(make, state, lecture)
            ),
        )


def _saved(state: State, lecture: Lecture) -> str:
    """A page with no use for the study keeps none of it, and so brings no table along."""
    stops, sheets = [], dict[str, Source]()
    for stop in lecture.stops:
        names = {*table_names(stop)} & {*state.store.files, *HOSTING.files}
        view = View(state_at(state, stop.page, stop.parameters)) if names and stop.page in TOPICS else None
        link = stop.link
        if view and not view.uses_study:
            link = _link_of(view)
        elif view:
            with suppress(DtvizError):
                link, files = _on_its_sheet(stop, view.results)
                sheets |= files
        stops.append(replace(stop, link=link))
    sources = {
        name: Source.named(name) if name in HOSTING.files else sheets.get(name) or state.store.source(name)
        for stop in stops
        for name in table_names(stop)
    }
    tables = {name: source for name, source in sources.items() if source}
    return write_toml(LectureFile(replace(lecture, stops=tuple(stops)), tables))


def _on_its_sheet(stop: Stop, results: Results) -> tuple[str, dict[str, Source]]:
    """The stop's link, naming a workbook's sheet as a file of its own, and the files that have got new names."""
    study, (values, source, held) = results.study, with_files(results, results.study, all_columns=True)
    files = {}
    if values[Study.data] != study.data:
        files[values[Study.data]] = replace(source, name=PurePath(results.source.name).stem)
    if held and values[Study.held_file] != study.held_file:
        files[values[Study.held_file] or ""] = held
    others = {name: text for name, text in stop.parameters.items() if name != Study.held_sheet.name}
    named = values.among([Study.data, Study.reading, Study.held_file]).to_link()
    return (link_to(stop.page, others | named) if files else stop.link), files


def _link_of(view: View) -> str:
    return link_to(view.state.page, write_link(view.state.page, view.values.excluding([Shared.lang])))


@event
def receive(state: State, message: Mapping[str, Any], then: Callable[[State], State] | None = None) -> State:
    """Every message brings the browser's lecture, so that a press acts on what was still being typed."""
    notes = {key: str(message.get(key, "")) for key in (KEPT, KEY)}
    state = receive_notes({"notes": {}, "typed": notes, "absent": []})(state)
    state = state.having(Passing.opened, Passing.opened.default).having(
        Passing.detour, Passing.detour.default
    )
    return then(state) if then else state


@event
def open_file(state: State, source: Source) -> State:
    assert isinstance(source.content, bytes)
    try:
        file = read_toml(source.content)
    except DtvizError as error:
        why = error.message if source.name.lower().endswith(".toml") else Message("lecture.other_file")
        raise DtvizError("lecture.refused", name=shorten(source.name), why=why) from None
    # A browser cannot look beside the file, but the visitor may have opened those tables already.
    keys = {name: key for key, one in reversed(state.store.tables().items()) for name in _names(one.name)}
    stops = (
        replace(stop, link=link_to(stop.page, stop.parameters | {"data": keys[name]}))
        if (name := stop.parameters.get("data", "")) in keys.keys() - {*file.tables, *data_sets()}
        else stop
        for stop in file.lecture.stops
    )
    lecture, store = replace(file, lecture=replace(file.lecture, stops=tuple(stops))).stored(state.store)
    return _as_own(replace(state, store=store), lecture)


def _names(file_name: str) -> tuple[str, str]:
    return file_name, file_name.rpartition(".")[0]


@event
def copy(state: State) -> State:
    lecture, with_tables = _on_page(state)
    return _as_own(with_tables, lecture)


def _as_own(state: State, lecture: Lecture) -> State:
    opened = (secrets.token_hex(4), json.dumps(lecture.to_dict()))
    return state.changed(Parameters.lecture, None).having(Passing.opened, opened)


@event
def visit(state: State, message: Mapping[str, Any]) -> State:
    """Go to a stop's own page."""
    stop, state = Stop(str(message["link"])), _on_page(receive(message)(state))[1]
    return open_example(stop.page, stop.parameters)(state) if stop.page in TOPICS else state


@event
def leave_script(state: State, message: Mapping[str, Any]) -> State:
    """Pass a message from a stop's player to the stop's own page, and keep the link that this leads to."""
    stop, inner, state = Stop(str(message["link"])), message["message"], _on_page(state)[1]
    view = View(state_at(state, stop.page, stop.parameters))
    handlers = {kind: handler for player in view.find(Player) for kind, handler in player.handlers.items()}
    if inner.get("type") not in handlers:
        return state
    after = update(view.state, handlers[inner["type"]](inner))
    store = replace(state.store, contents=after.store.contents)
    for key, text in after.store.notes.items():
        # What the visitor has chosen, built and typed for a table stays. Its edits and their history go on.
        if key not in store.notes or key.startswith((FILE, UNDO)):
            store = store.with_note(key, text)
    detour = (str(message["turn"]), _link_of(View(after)))
    return replace(state, store=store).having(Passing.detour, detour)
