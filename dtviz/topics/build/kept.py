"""Built trees that wait in the visitor's browser, while a link, another target or a challenge has the page."""

from dataclasses import replace
from urllib.parse import urlencode

from dtviz.session.elements import Button, Content
from dtviz.session.results import Results
from dtviz.session.sources import hashed
from dtviz.session.state import State, event
from dtviz.session.study import Study


def note_for(purpose: str, results: Results) -> str:
    """Moves name features by their places, so a note is for these columns only."""
    return f"{purpose}.{results.study.data}.{hashed(repr((results.target, results.features)))}"


@event
def with_built(state: State, query: str) -> State:
    return replace(state, study=state.study.without("built") | Study.from_query(query)).remembered()


def put_aside(purpose: str, state: State) -> State:
    """With the built tree in a note, as the query that `with_built` takes."""
    return state.with_note(note_for(purpose, Results(state)), urlencode(state.study.only("built").to_link()))


def noted(state: State) -> State:
    """After a move of the visitor's own."""
    return state if state.study.challenge else put_aside("built", state)


def offer_own(results: Results) -> Content:
    """A button, if the tree on the page is not the one that the visitor last built on these columns."""
    own = results.state.store.notes.get(note_for("built", results), "")
    if results.study.challenge or Study.from_query(own).built in ((), results.study.built):
        return None
    return Button(results.translate("build.bring_back"), with_built(own), "primary")
