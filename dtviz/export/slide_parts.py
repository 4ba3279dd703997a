"""What is on a slide. A topic fills these in, and `slide_pages` draws them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from dtviz.story import Caption, Line, Working
from dtviz.story.parts import Curve, TreePicture


@dataclass(frozen=True)
class Bar:
    """A line of a list: its words, its value, and how long a bar it has, from 0 to 1."""

    label: str
    value: str
    share: float | None = None
    current: bool = False
    colour: str | None = None


@dataclass(frozen=True)
class Search:
    """A feature's impurity against its threshold."""

    curve: Curve
    before: float
    across: str
    up: str
    # How a value of the feature is written along the axis.
    tick: Callable[[float], str]


@dataclass(frozen=True)
class Slide:
    caption: Caption
    tree: TreePicture
    # The title of each node that is drawn, those that still wait for their decision, and the current one.
    titles: Mapping[int, str]
    waiting: set[int]
    focus: int | None
    legend: Sequence[str]
    working: Working
    heading: str
    bars: Sequence[Bar] = ()
    search: Search | None = None
    # Working that takes the tree's place, a line under a line.
    steps: Sequence[Line] = ()
