"""A storyboard as an element of a page, with the events for the player's messages."""

import hashlib
from collections.abc import Callable, Hashable, Mapping, Sequence
from functools import cache
from typing import Any

import orjson

from dtviz.registry import TOPICS, parts
from dtviz.session.cache import BOARDS
from dtviz.session.editing import Editing, edit_points
from dtviz.session.elements import Player
from dtviz.session.events import go_on, move_player, open_dialog
from dtviz.session.hosting import HOSTING
from dtviz.session.links import write_link
from dtviz.session.sources import is_own
from dtviz.session.state import Event, State, Window, event
from dtviz.story.board import as_json
from dtviz.story.parts import Board, Place
from dtviz.text import ENGLISH, Translator

Handlers = Mapping[str, Callable[[Mapping[str, Any]], Event]]
# A clicker steps from the last frame of the first of these pages to the second, and back.
CLICKER_RUNS = ("grow", "prune")


def player(
    state: State,
    series: Hashable,
    build: Callable[[], Board],
    variant: Hashable = (),
    handlers: Handlers | None = None,
    *,
    start: Place | None = None,
    actions: Sequence[str] = ("share", "export"),
    tabs: Sequence[tuple[str, str, bool]] = (),
    edit: Editing | None = None,
    onward: bool | str = True,
    guessed: Hashable = None,
) -> Player:
    """The storyboard that `build` makes, which is cached under `series`, `variant` and the language.

    When only `variant` or the language changes, the player keeps its frame. With a handler for `rest`, it reports
    each frame that it comes to rest at. With `edit`, its points can be moved. Variants that ask the same questions
    share their guesses, under the variant `guessed`. `onward` may be the words that lead to the next page.
    """
    events, following = dict.fromkeys(actions, _ask) | dict(handlers or {}), next_page(state.page)
    tree = _name((series, variant))
    if guessed and f"guesses.{tree}" not in state.store.notes:
        tree = _name((series, guessed))
    page: dict[str, object] = {
        "series": _name(series),
        "tree": tree,
        "actions": actions,
        "tabs": tabs,
    }
    page["reports"] = "rest" in events
    if state.page in state.followed:
        page["followed"] = state.followed[state.page]
    if state.lacks_table:
        page["standsIn"] = True
    if edit:
        page["edit"], events["edit"] = edit, edit_points
    if "hold_out" in events:
        page["holdOut"] = state.translate("held.offer")
    if following and onward:
        page["onward"] = onward_words(state, following) if onward is True else onward
        events["onward"] = lambda _: go_on(following)
    if {*CLICKER_RUNS} <= {*TOPICS} and state.page in CLICKER_RUNS and onward:
        way = 1 if state.page == CLICKER_RUNS[0] else -1
        page["runsOn"], events["run_on"] = way, lambda _: go_on(CLICKER_RUNS[way > 0])
    identity = (series, variant, state.translate.style)
    board = BOARDS.get(identity, lambda: as_json(build()), len)
    # A press that ends some typing is made on the player that the typing replaces. This one is pressed in its turn.
    frame = frame_of(state) if state[Window.asked_by] in ("", page["series"]) else {}
    # The id and the start come first, so that the player can read them without parsing a storyboard that it has.
    name, start = _name((identity, page)), {**(start or {}), **frame}
    page["tools"] = _tools(state.translate, HOSTING.address)
    parcel = {"id": name, "start": start, "page": page, "board": orjson.Fragment(board)}
    return Player(_name(series), as_json(parcel), events, name, start)


@cache
def _tools(translate: Translator, _address: str | None) -> orjson.Fragment:
    """The modules that topics add to every player, each with its data."""
    return orjson.Fragment(as_json({part.MODULE: part.data(translate) for part in parts("player_tools")}))


def frame_of(state: State) -> dict[str, str]:
    """The player's frame, as the last link or message gave it."""
    return write_link(state.page, state.place.only("frame"))


def next_page(page: str) -> str | None:
    """The next in the menu that has words to lead to it. After the last, a new table is there to grow."""
    following = [*TOPICS[TOPICS.index(page) + 1 :], "grow"]
    return next((one for one in following if one != page and f"onward.{one}" in ENGLISH.catalogue), None)


def onward_words(state: State, page: str) -> str:
    """A page may have other words for a visitor who is on a table of her own."""
    own = is_own(state.study.data) and f"onward.own_{page}" in ENGLISH.catalogue
    return state.translate(f"onward.own_{page}" if own else f"onward.{page}")


@event
def _ask(state: State, message: Mapping[str, Any]) -> State:
    """Open Share or Download for the frame that the player is on."""
    state = open_dialog(message["type"])(move_player(message.get("place") or {})(state))
    return state.having(Window.asked_by, str(message.get("series", "")))


def _name(key: object) -> str:
    return hashlib.sha256(repr(key).encode()).hexdigest()[:16]
