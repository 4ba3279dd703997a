"""Built trees that wait in the visitor's browser, while a link, another target or a challenge has the page."""

from dataclasses import replace

from dtviz.session.built import aside, note_for, put_aside
from dtviz.session.elements import Button, Content
from dtviz.session.moves import Moves, branches
from dtviz.session.overrides import arguments
from dtviz.session.results import Results
from dtviz.session.state import State, event
from dtviz.session.study import Study
from dtviz.session.uploads import reread
from dtviz.session.validation import validate
from dtviz.text import Message

OFFERS = {
    "built": "build.bring_back",
    "challenged": "build.bring_back_challenge",
    "earlier": "build.bring_back_earlier",
}


@event
def with_built(state: State, query: str) -> State:
    """A column that has been given another kind since gets back the one that the tree asks about."""
    kept, features = Study.from_query(query), Results(state).all_rows.data.features
    splits = [one for _, one in kept.built if one and one.kind != "missing" and one.feature < len(features)]
    kinds = {
        features[one.feature].name: "category" if one.groups else "number"
        for one in splits
        if bool(one.groups) != (features[one.feature].categories is not None)
    }
    if kinds:
        state = reread(kinds=arguments(state.study.reading).get("kinds", {}) | kinds)(state)
    study = (state := state.changed(Study.use_built, kept.use_built)).study.without("built") | kept
    return replace(state, study=study, notices=(), schema=None if kinds else state.schema).remembered()


@event
def _bring_back(state: State, purpose: str) -> State:
    """The tree that makes way stays on offer. One that needs the rows which are held out gets them."""
    notes = {one: aside(one, Results(state)) for one in OFFERS}
    # A tree that has no note came by a link, and the visitor's own earlier one counts for more.
    place = "earlier" if purpose == "built" else purpose
    is_free = place == purpose or not notes[place]
    if is_free and state.study.built and not any(_is_on_page(note, state) for note in notes.values()):
        state = put_aside(place, state)
    return _whole(notes[purpose], state)


def _whole(note: str, state: State) -> State:
    """With a note's tree, and with no rows held out if only that makes it whole."""
    state = with_built(note)(state)
    on_all_rows = state.having(Study.test_share, 0.0)
    if branches(_fitted(state)) < branches(state.study.built) <= branches(_fitted(on_all_rows)):
        return on_all_rows.with_notice(Message("build.needs_all_rows"))
    return state


def _fitted(state: State) -> Moves:
    return validate(state).study.built


def _is_on_page(note: str, state: State) -> bool:
    """Whether the page has a note's tree, as far as that fits the rows and the algorithm."""
    built = Study.from_query(note).built
    return built == state.study.built or bool(built and _fitted(with_built(note)(state)) == state.study.built)


def before_a_move(state: State) -> State:
    """A tree that is only on offer is about to lose its note to the one on the page, so it gets another."""
    results = Results(state)
    note = aside("built", results)
    built = Study.from_query(note).built
    goes_on = len(built) == len(state.study.built) and _is_on_page(note, state)
    if not built or goes_on or state.study.challenge:
        return state
    return state.with_note(note_for("earlier", results), note)


def noted(state: State) -> State:
    """After a move of the visitor's own."""
    if state.study.challenge:
        return put_aside("challenged", state) if state.study.built else state
    return put_aside("built", state).with_note(note_for("challenged", Results(state)), "")


def offer_own(results: Results) -> Content:
    """Buttons for the visitor's trees on these columns that are not on the page."""
    buttons = dict[Moves, Button]()
    for purpose, key in OFFERS.items():
        if (built := _on_offer(aside(purpose, results), results.state)) and built not in buttons:
            leads = not (buttons or results.study.built)
            buttons[built] = Button(
                results.translate(key), _bring_back(purpose), "primary" if leads else "secondary"
            )
    return list(buttons.values())


def _on_offer(note: str, state: State) -> Moves:
    """The moves that a note would bring. None if they are on the page, or a challenge has it."""
    if state.study.challenge or Study.from_query(note).built in ((), state.study.built):
        return ()
    return () if (built := _fitted(_whole(note, state))) == state.study.built else built
