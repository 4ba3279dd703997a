"""What a view is made of: plain values that say what to show, and which event a press or a change is.

app/drawing.py turns them into Streamlit's widgets. A test can read and press them with no screen.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import Any, Literal

from markupsafe import Markup

from dtviz.engine import Tree
from dtviz.export.snapshot import Snapshot
from dtviz.session.settings import Setting, Values
from dtviz.session.state import Event
from dtviz.story.board import as_json
from dtviz.story.following import Row
from dtviz.story.markup import tag
from dtviz.story.plots import Plot


class Element:
    children: Sequence["Element"] = ()


# Wherever elements are listed, None stands for nothing and a list or a generator for its items.
Content = Element | Iterable["Content"] | None


def flatten(content: Content) -> Iterator[Element]:
    if isinstance(content, Element):
        yield content
    else:
        for part in content or ():
            yield from flatten(part)


def walk(content: Content) -> Iterator[Element]:
    """Every element, each before those inside it."""
    for element in flatten(content):
        yield element
        yield from walk(element.children)


@dataclass
class Html(Element):
    markup: Markup
    # What stands in its place where the page is shown without its controls, as in a lecture's stop.
    still: Markup | None = None


def paragraph(
    text: str,
    tone: Literal["plain", "quiet", "warning", "error"] = "plain",
    hover: str = "",
    *,
    about_controls: bool = False,
) -> Html:
    role = "alert" if tone in ("warning", "error") else None
    said = tag("p", text, classes=f"said {tone}", role=role, title=hover or None)
    return Html(said, Markup() if about_controls else None)


def heading(title: str, lead: str = "", how: str = "", *, small: bool = False) -> Html:
    """A headline and the sentence under it, like the player's. `how` is one more, about the page's controls."""
    top = tag("h3" if small else "h2", title, classes="heading")
    whole, still = (
        top + (text and tag("p", text, classes="said")) for text in (f"{lead} {how}".strip(), lead)
    )
    return Html(whole, still=still)


@dataclass
class Code(Element):
    """Text in a box, with a button that copies it."""

    text: str
    language: str | None = None
    height: int | Literal["content"] = "content"


@dataclass
class Button(Element):
    label: str
    event: Event
    look: Literal["primary", "secondary", "tertiary"] = "secondary"
    hint: str | None = None
    icon: str | None = None


@dataclass
class Download(Element):
    """A button whose file is made once it is pressed, from the view as it is after all that was typed."""

    label: str
    file_name: str
    make: Callable[[], str | bytes]
    primary: bool = False


@dataclass
class Control(Element):
    """Shows `value`. What the visitor enters goes to `on_change`. A `grid` has rows, under its `options`."""

    kind: Literal[
        "menu", "buttons", "tags", "pills", "toggle", "checkbox", "number", "slider", "text", "area", "file",
        "pages", "grid",
    ]  # fmt: skip
    name: str
    label: str
    value: Any
    on_change: Callable[[Any], Event]
    # Each value that can be picked, with its label.
    options: Mapping[Any, str] = field(default_factory=dict)
    _: KW_ONLY
    bounds: tuple[int, int] = (0, 0)
    # A slider of percentages moves in fives.
    percent: bool = False
    hint: str | None = None
    placeholder: str | None = None
    width: int | None = None
    show_label: bool = True
    disabled: bool = False
    # Whether a value that is not among the options can be typed.
    open_ended: bool = False
    clearable: bool = False
    # Whether what is typed in it is only on its way to being a table, and so stays out of shared links.
    draft: bool = False


@dataclass
class Script(Element):
    """A function of one of the player's modules, which draws `data` in the browser."""

    key: str
    module: str
    function: str
    data: Any
    # The event for each type of message that it sends.
    handlers: Mapping[str, Callable[[Mapping[str, Any]], Event]] = field(default_factory=dict)


def plots(key: str, *drawn: Plot) -> Script:
    """Side by side."""
    return Script(key, "streamlit", "plots", as_json(drawn))


@dataclass
class Player(Element):
    """A storyboard, as JSON. `series` is the same for storyboards between which the player keeps its frame."""

    series: str
    parcel: bytes
    # The event for each type of message that the player sends.
    handlers: Mapping[str, Callable[[Mapping[str, Any]], Event]]
    # The parcel's `id` and `start`.
    name: str
    start: Mapping[str, str]


# The key of a box that no lecture shows, and of one whose boxes stand in a grid.
PRIVATE, TILES = "private", "tiles"


@dataclass(init=False)
class Box(Element):
    """Elements in a column or a row. Columns hold a box each, and `label` names a popover or a dialog."""

    def __init__(
        self,
        *children: Content,
        kind: Literal["column", "row", "columns", "popover", "dialog"] = "column",
        label: str = "",
        key: str | None = None,
        gap: Literal["xsmall", "small", "medium"] | None = "xsmall",
        border: bool = False,
        width: int | Literal["stretch", "content"] = "stretch",
        align: Literal["top", "center", "bottom"] = "center",
        shares: Sequence[float] = (),
    ) -> None:
        self.children = tuple(flatten(children))
        self.parts = [child for child in self.children if isinstance(child, Box)]
        self.kind, self.label, self.key, self.shares = kind, label, key, shares
        self.gap, self.border, self.width, self.align = gap, border, width, align


def row(*children: Content, **look: Any) -> Box:
    return Box(*children, kind="row", **look)


def columns(
    *parts: Content, widths: Sequence[float] = (1, 1), gap: Literal["small", "medium"] = "medium"
) -> Box:
    return Box(map(Box, parts), kind="columns", gap=gap, shares=widths)


# The rest is not drawn where it stands. It tells the `View` about the page.


@dataclass
class Status(Element):
    """A sentence for the quiet notice above the page."""

    sentence: str


@dataclass
class Unused(Element):
    """A setting that has no effect here. Links leave it out, and one that had it gets a notice."""

    setting: Setting[Any]


@dataclass
class Deferred(Element):
    """Slow work to do once the page has been shown without it. The page is then drawn again."""

    work: Callable[[], object]


@dataclass
class Subject(Element):
    """What the page shows, where that is not the study's tree. The status line and the downloads follow it."""

    line: str = ""
    # The trees that can be downloaded, by title, or else one file that holds the whole replay.
    trees: Mapping[str, Snapshot] = field(default_factory=dict)
    replay: Download | None = None
    # The table as a file, where that is what the page shows.
    table: Download | None = None
    # Makes the tree at the player's step, where the steps prune it.
    stage: Callable[[], Tree] | None = None
    # The columns that this file holds, if they are not the study's.
    columns: str = ""
    # No tree is on screen, so none can be downloaded.
    empty: bool = False
    # Settings that count here though the study's tree has no use for them.
    uses: Sequence[Setting[Any]] = ()
    # Settings that the address keeps for the page's other tabs, and that Share leaves out.
    aside: Sequence[Setting[Any]] = ()
    # Settings that hold here though the address lacks them, and that Share adds.
    implied: Values = field(default_factory=Values)
    # An example that is shown in place of the visitor's study, which Share then leaves out.
    study: Values | None = None
    # Whether a built tree that is in use has any effect here.
    uses_built: bool = True
    # A setting that Share lets the sender pick for the link alone, and the values on offer.
    link_choice: tuple[Setting[str], Sequence[str]] | None = None
    # A sentence about what is on the page that no link can hold.
    unshared: str = ""
    # A sentence about what has been typed and not yet used, so that no link or file has it.
    pending: str = ""
    # The page is a form to fill in, and a lecture's stop would show nothing of it.
    is_form: bool = False
    # The row that is followed down the tree.
    row: Row | None = None
    # What the button to the next page does first.
    before_next: Event | None = None
