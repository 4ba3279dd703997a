"""What is on a slide. A topic's `Printer` makes slides from its storyboard, as its scene makes frames."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Any, NamedTuple

from dtviz.export.sheet import Sheet
from dtviz.text import grouped, translator_for
from dtviz.text.numbers import LONG

# A storyboard, or a part of one, as the player gets it.
Json = Mapping[str, Any]
# Working, as each line's label and the MathML of its pieces.
Lines = Sequence[tuple[str, Sequence[str]]]


class Room(NamedTuple):
    left: float
    top: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.left + self.width

    @property
    def bottom(self) -> float:
        return self.top + self.height


class Panel(NamedTuple):
    """`weight` is its share of its column's height. `name` is that of the player's panel which it stands for."""

    draw: Callable[[Sheet, Room], None]
    weight: float = 1.0
    name: str = ""


@dataclass(frozen=True)
class Slide:
    # A frame's headline, accent, detail and remarks.
    caption: Json
    # Each with its share of the width.
    columns: Sequence[tuple[float, Sequence[Panel]]]
    lines: Lines = ()
    # The steps behind the working, which the player shows when asked.
    details: Lines = ()
    written: Callable[[str], str] = str


class Printer:
    """`start` is the place that the player would start at. Unless a topic says more, frames go by their numbers."""

    def __init__(self, board: Json, start: Mapping[str, str]) -> None:
        self.board, self.start, self.translate = board, start, translator_for(board["language"])
        self.frames: Sequence[Json] = board["frames"]
        # How the viewer had set the panels, as player/shell/display.js writes it.
        self.display = dict(word.partition(".")[::2] for word in start.get("display", "").split())
        self.words: Mapping[str, str] = board["words"]

    @property
    def plotted(self) -> bool:
        """Whether the data panel has the plot, and not the table."""
        return self.display["data"] == "plot" if "data" in self.display else not self.board["rows"]["asTable"]

    @property
    def target(self) -> Json:
        """The target, in the form of the storyboard's other columns."""
        board, classes = self.board, [one["name"] for one in self.board["classes"] or ()]
        return {
            "name": board["target"],
            "values": board["rows"]["target"],
            "categories": classes,
            "unit": None,
            "spread": 1 if classes else 0,
        }

    @cached_property
    def written(self) -> Callable[[str], str]:
        """Groups the digits of a text's long numbers, but for those in the table's own names."""
        rows = self.board["rows"]
        names = [
            name
            for one in (*rows["columns"], self.target)
            for name in (one["name"], *(one["categories"] or ()))
        ]
        return partial(grouped, names=[*filter(LONG.search, [*names, *(rows.get("names") or ())])])

    def find(self, place: Mapping[str, str]) -> int:
        """A topic whose frames have names gives -1 for one that it lacks."""
        step = place.get("step", "")
        return max(0, min(int(step), len(self.frames)) - 1) if step.isdecimal() and len(step) < 9 else 0

    def screen_end(self, frame: int) -> int:
        """The last frame of a stop that starts here and names no end."""
        return frame

    def slide(self, frame: int) -> Slide:
        raise NotImplementedError

    def enlarged(self, name: str, frame: int) -> Panel | None:
        """One of the player's panels that the frame's slide may lack, to have a slide to itself."""
        return None

    def question(self, kind: str, frame: int) -> tuple[Slide, int] | None:
        """A slide that asks the room, and the frame that answers it."""
        return None

    def worked(self, working: Json | None) -> tuple[Lines, Lines]:
        """A slide's `lines` and `details`."""
        parts = working or {}
        return self.lines(parts.get("lines", ())), self.lines(parts.get("details", ()))

    def lines(self, lines: Sequence[Sequence[Any]]) -> list[tuple[str, list[str]]]:
        """A storyboard's lines of working, with their numbers put in."""

        def filled(shape: int, *numbers: str) -> str:
            first, *rest = self.board["shapes"][shape].split("<mn>0</mn>")
            return "".join([first, *(f"<mn>{n}</mn>{text}" for n, text in zip(numbers, rest, strict=True))])

        return [(label, [filled(*piece) for piece in pieces]) for label, *pieces in lines]


def captioned(headline: str, detail: str = "") -> Json:
    return {"headline": headline, "accent": "", "detail": detail, "remarks": []}
