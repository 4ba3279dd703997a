"""The Learn page. The player holds the whole lesson."""

from collections.abc import Iterator
from functools import partial

from dtviz.session.elements import Content, Unused
from dtviz.session.links import open_example, url_of
from dtviz.session.player import player
from dtviz.session.results import Results
from dtviz.session.state import State
from dtviz.topics.learn.board import learn_board
from dtviz.topics.learn.examples import TENNIS
from dtviz.topics.learn.parameters import Parameters


def uses_study(_: State) -> bool:
    return False


def view(results: Results) -> Iterator[Content]:
    state, translate = results.state, results.translate
    if f"learn.{results[Parameters.screen]}.title" not in translate.catalogue:
        yield Unused(Parameters.screen)
    yield player(
        state,
        "learn",
        partial(learn_board, translate, partial(url_of, state)),
        # Its links hold the address that this visitor knows the server by.
        url_of(state, "learn", {}),
        {"finished": lambda _: open_example("grow", {**TENNIS, "pace": "detailed"})},
        actions=["share"],
    )
