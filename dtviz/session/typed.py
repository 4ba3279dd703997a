"""What is typed or picked and is no setting, such as a row to predict: its notes, and its place in a shared link."""

import json
import re
from collections.abc import Collection, Iterable

from dtviz.session.elements import Control
from dtviz.session.sources import hashed
from dtviz.session.state import Shared, State, event

NOTE, CONTROL = "typed.", "typed-"
# The visitor's own text, while a link's stands in its box; and that link's, to tell whether it has been changed.
ASIDE, LINKED = "typed_own.", "typed_linked."


def notes_of(controls: Iterable[Control]) -> list[str]:
    return [one.name.removeprefix(CONTROL) for one in controls if one.name.startswith(CONTROL)]


def typed_for_link(state: State, controls: Iterable[Control]) -> str | None:
    """What these controls hold, as JSON, or None if they are untouched. The draft of a pasted table stays out."""
    notes = notes_of(one for one in controls if not one.draft)
    # The same table has another name in another browser.
    table = hashed(state.study.data)
    texts = {note.removeprefix(table): state.store.notes.get(NOTE + note, "") for note in notes}
    return json.dumps(texts, ensure_ascii=False, separators=(",", ":")) if any(texts.values()) else None


def with_typed_from_link(state: State) -> State:
    """With the link's `typed` in the visitor's notes, once those have come. Raises ValueError if it is damaged."""
    texts, notes = _in_link(state), state.store.notes
    if not state.store.loaded:
        return state
    own = {note: _own_text(state, note) for note in texts}
    displaces = any(own[note] not in ("", text) for note, text in texts.items())
    for note, text in texts.items():
        if displaces or LINKED + note in notes:
            # A mark comes first, since an empty note is no note.
            state = state.with_note(ASIDE + note, own[note]).with_note(LINKED + note, f":{text}")
        state = state.with_note(NOTE + note, text)
    return state.having(Shared.typed, None)


def _in_link(state: State) -> dict[str, str]:
    try:
        texts = json.loads(state[Shared.typed] or "{}")
    except RecursionError:
        texts = None
    if not isinstance(texts, dict) or not all(
        re.fullmatch("([0-9a-f]{12}){1,2}", note) and isinstance(text, str) for note, text in texts.items()
    ):
        raise ValueError(Shared.typed.name)
    table = hashed(state.study.data)
    return {table + note if len(note) == len(table) else note: text for note, text in texts.items()}


def _own_text(state: State, note: str) -> str:
    """What the visitor typed last, even if an earlier link has taken its box since."""
    notes = state.store.notes
    shown = notes.get(NOTE + note, "")
    return notes.get(ASIDE + note, "") if notes.get(LINKED + note) == f":{shown}" else shown


def is_displaced(state: State, note: str) -> bool:
    notes = state.store.notes
    return notes.get(ASIDE + note, "") not in ("", notes.get(NOTE + note))


@event
def settle_typed(state: State, notes: Collection[str], *, own: bool) -> State:
    """Bring the visitor's `own` texts back, or else let them go."""
    kept = state.store.notes
    for note in notes:
        if own and LINKED + note in kept:
            state = state.with_note(NOTE + note, kept.get(ASIDE + note, ""))
        state = state.with_note(ASIDE + note, "").with_note(LINKED + note, "")
    return state
