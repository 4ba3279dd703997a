"""What a stop shows: the page at its link, as a storyboard with a first and a last place, or why it cannot be shown."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import orjson
from markupsafe import Markup

from dtviz.export.anonymous import without_names
from dtviz.registry import TOPICS
from dtviz.session.editing import CORRECTED
from dtviz.session.elements import PRIVATE, TILES, Box, Code, Content, Control, Html, Player, Script, flatten
from dtviz.session.events import update
from dtviz.session.grid import GRID
from dtviz.session.hosting import UPLOAD
from dtviz.session.links import open_link, settings_of, write_link
from dtviz.session.panels.sharing import with_columns_in_use
from dtviz.session.sources import data_sets, hashed, own_key
from dtviz.session.state import Shared, State
from dtviz.session.store import NEW_ROWS, Store
from dtviz.session.study import Study
from dtviz.session.typed import NOTE
from dtviz.session.view import View
from dtviz.story.board import as_json
from dtviz.story.markup import table, tag
from dtviz.tables import MAX_BYTES
from dtviz.text import DtvizError, Message, shorten
from dtviz.topics.lecture.lecture import Stop, link_to

# The parameters that hold a table, or that name its features, categories or rows by their places.
BY_PLACE = {"table", "held_file", "built", "choices", "trial", "picked", "rival", "row", "followed", "typed"}


@dataclass(frozen=True)
class Sight:
    """`parcel` is the player's, and `name` tells it from others. A page with no player has `parts` in its place."""

    name: str = ""
    parcel: bytes = b""
    start: Mapping[str, str] = field(default_factory=dict)
    end: Mapping[str, str] | None = None
    parts: tuple[Mapping[str, Any], ...] = ()
    # Why it cannot be shown, and what is amiss though it can.
    problem: str = ""
    warning: str = ""
    # The stop's link on a later file of its table's name.
    later: str = ""


def state_at(visitor: State, page: str, link: Mapping[str, str]) -> State:
    """As a new visitor who has the same tables, language, notation and decimals would find the link."""
    # No link names a file of rows to predict, or holds cells that wait on the Data page.
    notes = {
        key: text
        for key, text in visitor.store.notes.items()
        if not (key.startswith((NOTE, GRID)) or key.endswith(NEW_ROWS))
    }
    fresh = State(store=replace(visitor.store, notes=notes), origin=visitor.origin)
    style = visitor.place.among([Shared.notation, Shared.decimals]).to_link()
    return update(fresh, open_link(page, {Shared.lang.name: visitor.translate.language, **style, **link}))


def sight_of(visitor: State, stop: Stop, *, for_students: bool = False) -> Sight:
    """Raises `AwaitedError` while the browser has the stop's table. For students, rows lose their names."""
    try:
        view = _view(visitor, stop, stop.parameters)
        if for_students and view.uses_study and (stop.page == "data" or _names_rows(view)):
            view = _without_names(view)
        later, stale = ("", None) if for_students else _on_later_table(view, stop)
        warning = " ".join(map(visitor.translate.message, filter(None, (stale, *_warnings(view)))))
        if not (players := view.find(Player)):
            return Sight(parts=tuple(_parts(view.page())), warning=warning, later=later)
        player, end = players[0], None
        if stop.until:
            frames = {name for name, one in settings_of(stop.page).items() if one.kind == "frame"}
            link = {
                name: text for name, text in write_link(stop.page, view.values).items() if name not in frames
            }
            last = _view(replace(visitor, store=view.state.store), stop, link | stop.last_place)
            if [one.series for one in last.find(Player)] != [player.series] or last.unused[
                len(view.unused) :
            ]:
                raise DtvizError("lecture.other_view")
            end = last.find(Player)[0].start
        return Sight(player.name, player.parcel, player.start, end, warning=warning, later=later)
    except DtvizError as error:
        return Sight(problem=visitor.translate.message(error.message))


def _view(visitor: State, stop: Stop, link: Mapping[str, str]) -> View:
    """Raises DtvizError if the link would show something other than what it says."""
    page = stop.page
    if page not in TOPICS or page == "lecture":
        raise DtvizError("lecture.no_page", name=shorten(page))
    view = View(state_at(visitor, page, link))
    name = link.get(Study.data.name, UPLOAD)
    if not view.uses_study:
        place = view.state.place.having(Shared.typed, link.get(Shared.typed.name))
        view = View(state_at(visitor, page, write_link(page, place)))
    elif name != UPLOAD and name not in data_sets() and not visitor.store.source(name):
        known = visitor.store.files.get(name)
        key = "lecture.table_gone" if name.startswith(UPLOAD) and not known else "lecture.no_table"
        raise DtvizError(key, name=shorten(known.name if known else name))
    lost = [setting for setting in view.unused if setting.kind == "frame"]
    for notice in (*view.state.notices, *filter(None, [view.problem])):
        if notice.key == "link.wrong":
            raise DtvizError("lecture.wrong", **notice.values)
        if notice.key in ("link.wrong_choices", "link.wrong_moves"):
            raise DtvizError("lecture.wrong_splits")
        if notice.key != "link.unused":
            raise DtvizError(notice.key, **notice.values)
    if lost:
        raise DtvizError("lecture.no_frame", name=lost[0].name, value=shorten(view.state[lost[0]]))
    return view


def _on_later_table(view: View, stop: Stop) -> tuple[str, Message | None]:
    """If the stop's table has been corrected: the stop's link on the later table, and a sentence that says so.

    There is no link for a stop that is tied to the earlier table.
    """
    store, own = view.state.store, view.state.study.data
    if not (view.uses_study and own in store.files and (key := _correction_of(store, own))):
        return "", None
    names = {"name": shorten(store.files[own].name), "newer": shorten(store.files[key].name)}
    if BY_PLACE & stop.parameters.keys() or "axes." in stop.parameters.get("display", ""):
        return "", Message("lecture.earlier_table_again", **names)
    read = view.state.chosen_for(key).among([Study.reading]).having(Study.data, key).to_link()
    others = {name: text for name, text in stop.parameters.items() if name != Study.reading.name}
    return link_to(stop.page, others | read), Message("lecture.earlier_table", **names)


def _correction_of(store: Store, own: str) -> str | None:
    """The key of the newest later table that is an edit from the Data page, or a file of the same name."""
    file = store.files[own]
    first = store.files.get(file.original, file)
    for key, one in store.tables().items():
        edited = one.original == store.original(own) and store.notes.get(CORRECTED + key) == key
        reopened = not (one.original or one.received) and one.is_named_like(first)
        if one.order > file.order and (edited or reopened):
            return key
    return None


def _warnings(view: View) -> Iterator[Message]:
    yield from view.state.notices
    for setting in view.unused:
        yield Message("link.unused", name=setting.name, value=shorten(setting.write(view.state[setting])))


def _names_rows(view: View) -> bool:
    data = view.results.all_rows.data
    return without_names(data) is not data


def _without_names(view: View) -> View:
    values, source = with_columns_in_use(view.results, view.values)
    store, key = view.state.store.with_file(own_key(source), source), own_key(source)
    link = write_link(view.state.page, values.excluding([Study.table]).having(Study.data, key))
    state = state_at(replace(view.state, store=store), view.state.page, link)
    typed = {name: text for name, text in view.state.store.notes.items() if name.startswith(NOTE)}
    notes = {name.replace(hashed(view.state.study.data), hashed(key)): text for name, text in typed.items()}
    return View(replace(state, store=replace(state.store, notes={**state.store.notes, **notes})))


def _parts(content: Content) -> Iterator[Mapping[str, Any]]:
    """What card.js can show of a page: all but its controls and what is the visitor's alone."""
    for element in flatten(content):
        match element:
            case Box() if element.key == TILES:
                tiles = ("".join(one["html"] for one in _parts(card)) for card in element.children)
                yield {"html": str(tag("div", *(tag("div", Markup(one)) for one in tiles), classes="tiles"))}
            case Box() if element.key != PRIVATE:
                yield from _parts(element.children)
            case Control(kind="grid"):
                yield {"html": str(table([*element.options.values()], element.value))}
            case Html(markup, still) if still != "":
                yield {"html": str(still or markup)}
            case Code(text):
                yield {"html": str(tag("pre", text))}
            case Script(function="plots", data=data):
                yield {"plots": orjson.loads(data)}
            case Script(module=module, function=function, data=data) if module.startswith("../"):
                yield {
                    "module": module.removeprefix("../"),
                    "function": function,
                    "data": orjson.loads(as_json(data)),
                }


def check_room(store: Store, names: set[str]) -> None:
    """Refuse to wait for more tables than the server keeps at once, since it would ask for them in turn for ever."""
    digests = {file.digest for name, file in store.files.items() if name in names}
    held = [len(store.contents[digest]) for digest in digests if digest in store.contents]
    if len(digests) > len(held) >= 3 and sum(held) > MAX_BYTES / 2:
        raise DtvizError("lecture.large_tables")
