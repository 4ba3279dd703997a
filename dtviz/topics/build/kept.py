"""Built trees that wait in the visitor's browser, while a link, another target or a challenge has the page."""

from dataclasses import replace

from dtviz.session.built import note_for, put_aside
from dtviz.session.elements import Button, Content
from dtviz.session.results import Results
from dtviz.session.state import State, event
from dtviz.session.study import Study


@event
def with_built(state: State, query: str) -> State:
    return replace(
        state, study=state.study.without("built") | Study.from_query(query), notices=()
    ).remembered()


def noted(state: State) -> State:
    """After a move of the visitor's own."""
    if state.study.challenge:
        return put_aside("challenged", state) if state.study.built else state
    return put_aside("built", state).with_note(note_for("challenged", Results(state)), "")


def offer_own(results: Results) -> Content:
    """Buttons for the visitor's last tree on these columns and their challenge's, unless that is on the page."""
    notes = {
        key: results.state.store.notes.get(note_for(purpose, results), "")
        for purpose, key in (("built", "build.bring_back"), ("challenged", "build.bring_back_challenge"))
    }
    return [
        Button(results.translate(key), with_built(note), "primary")
        for key, note in notes.items()
        if not results.study.challenge and Study.from_query(note).built not in ((), results.study.built)
    ]
