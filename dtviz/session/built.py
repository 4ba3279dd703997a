"""The notes that keep a built tree while the study has another."""

from urllib.parse import urlencode

from dtviz.session.results import Results
from dtviz.session.sources import hashed
from dtviz.session.state import State


def note_for(purpose: str, results: Results) -> str:
    """Moves name features by their places, so a note is for these columns only."""
    return f"{purpose}.{results.study.data}.{hashed(repr((results.target, results.features)))}"


def with_built_of(state: State, key: str) -> State:
    """The trees that were built and put aside for the table on screen, again for the table with this key."""
    before = f"built.{state.study.data}."
    for note, text in state.store.notes.items():
        if note.startswith(before):
            state = state.with_note(f"built.{key}.{note.removeprefix(before)}", text)
    return state


def aside(purpose: str, results: Results) -> str:
    """The query string that `put_aside` stored for these columns, or an empty text."""
    return results.state.store.notes.get(note_for(purpose, results), "")


def put_aside(purpose: str, state: State) -> State:
    """With the built tree in a note, as a query string."""
    return state.with_note(note_for(purpose, Results(state)), urlencode(state.study.only("built").to_link()))
