"""Reading a link into the state, and writing one. A link has the same meaning on every page."""

from collections.abc import Mapping
from dataclasses import replace
from functools import cache
from typing import Any
from urllib.parse import urlencode

from dtviz import registry
from dtviz.session.editions import with_edition
from dtviz.session.hosting import HOSTING, UPLOAD
from dtviz.session.overrides import arguments
from dtviz.session.settings import Setting, Values, declared_in
from dtviz.session.sources import Source, first_table, own_key
from dtviz.session.state import Shared, State, Window, event
from dtviz.session.study import STUDY_SETTINGS, Study
from dtviz.session.typed import with_typed_from_link
from dtviz.session.uploads import with_held_out
from dtviz.tables.targets import plain_target
from dtviz.text import DtvizError, Message, shorten

# Released links carry `study`, the browser takes `teacher` for itself, and social sites add the others.
IGNORED = ("study", "teacher", "fbclid", "gclid", "utm_")


@cache
def settings_of(page: str) -> dict[str, Setting[Any]]:
    """What a link to this page can hold, by name: the study, the shared parameters and the page's own."""
    own = [declared_in(part.Parameters) for part in registry.parts("parameters", [page])]
    return {one.name: one for group in (STUDY_SETTINGS, declared_in(Shared), *own) for one in group}


def read_link(page: str, link: Mapping[str, str]) -> tuple[Values, list[Message]]:
    """The link's values, and a notice for each that is wrong or unknown. Another page's count on that page."""
    others = [one for topic in registry.TOPICS for one in settings_of(topic).values() if one.kind != "frame"]
    known, values, notices = {one.name: one for one in others} | settings_of(page), Values(), []
    for name, text in link.items():
        if text and name in known:
            try:
                values = values.having(known[name], known[name].read(text))
            except ValueError:
                notices.append(wrong_in_link(name, text))
        elif text and not name.startswith(IGNORED):
            notices.append(Message("link.unused", name=shorten(name), value=shorten(text)))
    return values, notices


@event
def open_link(state: State, page: str, link: Mapping[str, str], origin: str = "") -> State:
    """Replace the study, and the page's parameters, with the link's. `origin` is the app's own address."""
    values, notices = read_link(page, link)
    state = replace(state, origin=origin or state.origin)
    study = Study(values.among(STUDY_SETTINGS).given)
    stale = ("frame", "dialog") if study.data == state.study.data else ("frame", "dialog", "columns")
    place = state.place.without(*stale).excluding(settings_of(page).values()) | values.excluding(
        STUDY_SETTINGS
    )
    state = replace(
        state, page=page, study=study, place=place, notices=(*notices,), from_link=True, schema=None
    )
    state = state.having(Window.bare, page == "grow" and not study.given)
    if link.get("table"):
        state = _unpack_table(state)
    if study.held_table:
        state = with_held_out(state, Source.uploaded(state.translate("share.table"), study.held_table))
    try:
        return with_typed_from_link(state)
    except ValueError:
        return state.having(Shared.typed, None).with_notice(wrong_in_link(Shared.typed.name, link["typed"]))


@event
def open_example(state: State, page: str, link: Mapping[str, str]) -> State:
    """Follow one of the app's own links, which names a whole study. The shared parameters stay as they are."""
    shared = state.place.among(declared_in(Shared)).without("frame")
    state = replace(state, followed={**state.followed, page: state.followed.get(page, 0) + 1})
    return open_link(page, {**shared.to_link(), **link})(state.remembered())


def _unpack_table(state: State) -> State:
    """The table inside a link becomes one of the visitor's own."""
    study, passing = state.study, state[Shared.of_exercise]
    source = Source.uploaded(
        state.translate("share.exercise_table" if passing else "share.table"), study.table
    )
    state = state.having(Shared.of_exercise, False)
    study = with_edition(study, source, stored=True)
    try:
        table = source.overruled(**arguments(study.reading)).read()
    except DtvizError as error:
        state = replace(state, study=study.changed(Study.data, first_table()))
        # Text that would not even unpack has its notice already.
        return state.with_notice(Message("link.wrong_table", why=error.message)) if study.table else state
    if (study.choices or study.built) and study.data in ("", UPLOAD):
        # Moves name features by position. The format's first version left out the target and the weights,
        # so these are what its positions were counted from, whatever the reader would guess today.
        if table.target_guessed and not study.target:
            study = study.having(Study.target, plain_target(table.columns))
        if table.weights and not (study.weights or study.unweighted or study.features or study.added):
            study = study.having(Study.added, (table.weights,))
    key = own_key(source)
    store = state.store.with_received(key, source, passing=passing)
    return replace(state, study=study.having(Study.data, key), store=store).remembered()


def write_link(page: str, values: Values) -> dict[str, str]:
    """The parameters for those of the values that belong in a link to this page, always in the same order."""
    return {name: one.write(values[one]) for name, one in settings_of(page).items() if one in values.given}


def url_of(state: State, page: str, link: Mapping[str, str]) -> str:
    """A whole URL, in the visitor's language and notation."""
    style = state.place.among([Shared.notation, Shared.decimals]).to_link()
    query = {name: text for name, text in {**link, **style, "lang": state.translate.language}.items() if text}
    return f"{HOSTING.address or state.origin}/{'' if page == 'grow' else page}?{urlencode(query)}"


def wrong_in_link(name: str, text: str) -> Message:
    if name in (Study.table.name, Study.held_table.name):
        return Message("link.cut_short")
    return Message("link.wrong", name=name, value=shorten(text))
