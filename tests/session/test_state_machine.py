"""A visitor who does anything that the screen offers, in any order."""

from contextlib import suppress
from urllib.parse import parse_qsl, urlsplit

import pytest
from hypothesis import HealthCheck, Phase, seed, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, precondition, rule

from dtviz.session.elements import Button, Control
from dtviz.session.events import change, go_to, open_dialog, receive_file, receive_notes, update
from dtviz.session.links import open_link, settings_of
from dtviz.session.sources import Source
from dtviz.session.state import State
from dtviz.session.store import AwaitedError
from dtviz.session.uploads import open_table
from dtviz.session.validation import validate
from dtviz.text import languages, translator_for
from tests import pages

DISMISS = [translator_for(code)("app.dismiss") for code in languages()]
TABLES = [
    b"hours,slept,set,passed\n1,no,a,no\n2,yes,a,no\n6,no,a,yes\n7,yes,b,yes\n8,no,a,no\n9,yes,b,yes\n3,,a,yes\n",
    b"kind;area;price\nflat;4,5;70,5\nhouse;9;120\nflat;3;55,2\nhut;1;9,9\nhouse;12;210\nflat;6;81\n",
    b"sex,class,count,lived\nf,1,4,no\nm,1,18,no\nf,2,14,yes\nm,2,6,yes\n",
    b"one\n1\n2\n",
]
PAGES = ["grow", "prune", "predict", "build", "compare", "ensembles", "data", "learn", "practice"]
# Larger tables and ensembles would take no other path through `update`.
BUNDLED = ("play_tennis", "study_grade", "xor")


class Visitor(RuleBasedStateMachine):
    """It plays the browser too: its history, and a store that outlasts the session."""

    @initialize(table=st.sampled_from(TABLES[:3]))
    def arrive(self, table):
        self.notes, self.files, self.tables, self.history = {}, {}, {}, []
        self.state = self.fresh("grow", {"data": "play_tennis", "trees": "3", "rounds": "2"})
        self.upload(table)

    def fresh(self, page, link):
        state = update(State(), open_link(page, link, pages.ORIGIN))
        with suppress(AwaitedError):
            pages.page_of(state)
        return update(state, receive_notes({"notes": dict(self.notes), "typed": {}, "absent": []}))

    def shown(self, state):
        try:
            return pages.page_of(state)
        except AwaitedError as awaited:
            return self.shown(update(state, receive_file(awaited.digest, self.files[awaited.digest])))

    def do(self, event):
        self.page = self.shown(update(self.state, event))
        self.state, store = self.page.state, self.page.state.store
        self.notes, self.files = dict(store.notes), self.files | store.contents
        self.tables |= {key: file.digest for key, file in store.tables().items()}
        if self.history[-1:] != [(self.state.page, self.page.address)]:
            self.history.append((self.state.page, self.page.address))

    def offered(self, kind):
        found = [widget.element for widget in self.page.widgets if isinstance(widget.element, kind)]
        return [one for one in found if not getattr(one, "disabled", False)]

    @rule(content=st.sampled_from(TABLES))
    def upload(self, content):
        self.do(open_table(Source.uploaded("table.csv", content)))

    @rule(page=st.sampled_from(PAGES))
    def change_page(self, page):
        self.do(go_to(page))

    @rule(data=st.data(), times=st.integers(1, 3))
    def set_controls(self, data, times):
        for _ in range(times):
            control = pick(data, [one for one in self.offered(Control) if one.kind != "file"])
            self.do(control.on_change(data.draw(values_of(control))))

    @rule(data=st.data())
    def press(self, data):
        if buttons := [one for one in self.offered(Button) if one.look != "tertiary"]:
            self.do(pick(data, buttons).event)
            self.do(open_dialog(""))

    @rule(row=st.integers(0, 3), text=st.sampled_from(["5", "", "word"]))
    def edit_a_cell(self, row, text):
        self.do(go_to("data"))
        self.do(change(settings_of("data")["tab"], "rows"))
        (grid,) = (one for one in self.offered(Control) if one.kind == "grid")
        self.do(
            grid.on_change(
                [[text, *cells[1:]] if at == row else cells for at, cells in enumerate(grid.value)]
            )
        )
        self.do(self.page.widget(self.state.translate("data.use_edited")).element.event)

    @rule(
        message=st.sampled_from(["finish", "undo", "redo", "rest", "tab"]),
        page=st.sampled_from(["build", "prune"]),
    )
    def use_the_player(self, message, page):
        self.do(go_to(page))
        if handler := self.page.handlers.get(message):
            self.do(handler({"place": {"alpha": "0.1"}, "name": "reduced_error"}))

    @precondition(lambda self: len(self.history) > 1)
    @rule()
    def back(self):
        self.history.pop()
        page, link = self.history.pop()
        self.do(open_link(page, link))
        assert self.state.study.data == link["data"]

    @rule()
    def reload(self):
        self.state = self.fresh(self.state.page, self.page.address)
        self.do(lambda state: state)

    @invariant()
    def the_state_is_valid(self):
        assert validate(self.state) == self.state

    @invariant()
    def its_address_opens_the_same_view(self):
        again = self.shown(self.fresh(self.state.page, self.page.address))
        assert (again.state.notices, again.address) == ((), self.page.address)
        reopened = essence(again)
        for name, part in essence(self.page).items():
            assert reopened[name] == part, name

    @invariant()
    def its_shared_link_gives_another_visitor_the_same_tree(self):
        if self.page.board and "tree" in self.page.board:
            link = urlsplit(self.page.shared())
            other = pages.open_link(link.path, **dict(parse_qsl(link.query)))
            assert (other.state.notices, other.board["tree"]) == ((), self.page.board["tree"])

    @invariant()
    def no_table_is_lost(self):
        stored = self.state.store.files
        assert {key: stored[key].digest for key in self.tables} == self.tables


def pick(data, elements):
    """By position and label, since Hypothesis would print a whole element, with all that its event holds."""
    return elements[data.draw(st.sampled_from([*enumerate(one.label for one in elements)]))[0]]


def values_of(control):
    options = [
        one for one in control.options if control.name != "data" or one.startswith(("upload", *BUNDLED))
    ]
    low, high = control.bounds
    match control.kind:
        case "menu" | "buttons":
            return st.sampled_from(options)
        case "tags" | "pills":
            return st.lists(st.sampled_from(options), unique=True, max_size=2)
        case "toggle" | "checkbox":
            return st.booleans()
        case "slider" if control.percent:
            return st.sampled_from([0, 25, 90])
        case "number" | "slider" | "pages":
            return st.integers(low, min(high, low + 3))
        case "grid":
            return st.just(control.value[1:])
    return st.sampled_from(["", "0,05", "3", "word", "a,y\n1,p\n2,q"])


def essence(page):
    """All that is on screen, but for notices of what has just happened and what Build could redo."""
    board = page.parcel["board"] if page.parcel else {}
    found = {**board, "can": {*board.get("can", ())} - {"redo"}, "card": page.card, "plots": page.plots}
    if page.state.page != "data":
        found["lines"] = [line for line in page.lines if line not in page.notices]
        found["widgets"] = [
            (widget.label, widget.value) for widget in page.widgets if widget.label not in DISMISS
        ]
    return found


pytestmark = pytest.mark.slow
TestVisitor = seed(20)(Visitor).TestCase
TestVisitor.settings = settings(
    max_examples=20,
    stateful_step_count=20,
    deadline=None,
    database=None,
    # Shrinking a failure would take many minutes.
    phases=[Phase.generate],
    report_multiple_bugs=False,
    suppress_health_check=list(HealthCheck),
)
