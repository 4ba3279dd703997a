"""Slides: a page for each frame of a replay. A topic says what is on each, and `slide_pages` draws them."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from dtviz import progress, registry
from dtviz.export.moment import Moment
from dtviz.story.board import check_size
from dtviz.story.captions import Caption
from dtviz.story.formula import Line, Working
from dtviz.story.parts import Curve, TreePicture
from dtviz.text import DtvizError, Translator

MAX_SLIDES = 200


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
    bars: Sequence[Bar] = field(default_factory=list)
    search: Search | None = None
    # Working that takes the tree's place, a line under a line.
    steps: Sequence[Line] = ()


def slides_of(moment: Moment, translate: Translator) -> list[Callable[[], Slide]]:
    """For each frame, what makes its slide."""
    check_size(moment.whole)
    return [make for topic in registry.parts("slides") for make in topic.slides(moment, translate)]


def slides_pdf(moment: Moment, translate: Translator, first: int = 1, last: int | None = None) -> bytes:
    """The frames from `first` to `last`, counting from 1."""
    # Imported here, since Matplotlib is slow to load.
    from dtviz.export.slide_pages import draw_pdf

    frames = slides_of(moment, translate)
    last = min(last or len(frames), len(frames))
    if not 1 <= first <= last:
        raise DtvizError("export.no_frames", count=len(frames))
    if last - first >= MAX_SLIDES:
        raise DtvizError("export.too_many_slides", count=last - first + 1, most=MAX_SLIDES)
    return draw_pdf(
        ((number, frames[number - 1]()) for number in progress.each(range(first, last + 1))), translate
    )
