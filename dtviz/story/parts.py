"""The parts of a storyboard. player/board.d.ts says the same to the player, and explains the fields."""

from collections.abc import Mapping, Sequence
from typing import NotRequired, TypedDict

from dtviz.engine import Array, Groups

Place = Mapping[str, str]
# A label, then pieces: each a shape's position and the numbers that go into it.
FormulaLine = list[str | list[int | str]]


class Formulas(TypedDict):
    lines: list[FormulaLine]
    details: list[FormulaLine]


class Mixture(TypedDict, total=False):
    counts: Sequence[float]
    spread: Sequence[float]


class BoxSplit(TypedDict):
    feature: int
    threshold: float | None
    groups: Groups


class Sketch(TypedDict):
    slots: int
    cuts: list[int]
    names: list[str]
    ends: list[str]
    bars: list[tuple[int, int, float, float]]
    dots: list[tuple[float, float]]
    means: list[float]


class Box(Mixture):
    id: int
    parent: int | None
    children: Sequence[int]
    path: str
    x: float
    depth: int
    question: str
    condition: str
    size: str
    sketch: Sketch | None
    prediction: str
    impurity: str
    summary: str
    answer: str
    share: float
    colour: str
    predicts: int
    split: BoxSplit | None


class TreePicture(TypedDict):
    nodes: list[Box]


class Titled(TypedDict):
    title: str
    tree: TreePicture


class WrittenUnit(TypedDict):
    before: str
    after: str
    dates: str
    step: int


class Cells(TypedDict):
    unit: NotRequired[WrittenUnit | None]
    name: str
    label: NotRequired[str]
    categories: list[str] | None
    spread: float
    values: list[float | None] | None
    extent: NotRequired[tuple[float, float]]


class RowSample(TypedDict):
    total: int
    perNode: int
    fair: int
    numbers: list[int]
    names: list[str] | None
    ends: list[int]
    weights: list[float] | None
    parts: dict[int, dict[int, float]]
    target: list[float | None]
    range: tuple[float, float]
    columns: list[Cells]
    axes: list[int]
    asTable: bool


class Aside(TypedDict):
    text: str
    offers: list[str]


class Frame(TypedDict):
    headline: str
    accent: str
    detail: str
    remarks: list[Aside]


class Code(TypedDict):
    lines: list[str]
    places: dict[str, int]
    names: dict[str, str] | None


class Listing(TypedDict):
    function: str
    file: str
    pseudocode: Code
    python: Code


class CodeHighlight(TypedDict):
    lines: list[str]
    values: dict[str, str]
    note: NotRequired[str]


class ClassKey(TypedDict):
    name: str
    colour: str
    symbol: str
    glyph: str


class Board(TypedDict):
    """A topic's own board adds its `frames`, and whatever else its scene shows."""

    topic: str
    scene: str
    language: str
    decimal: str
    group: str
    ramp: list[str]
    words: dict[str, str]
    measure: str
    rankedBy: str
    signs: tuple[str, str]
    target: str
    classes: list[ClassKey] | None
    tree: TreePicture
    rows: RowSample
    shapes: list[str]


class Parcel(TypedDict):
    """A storyboard in an offline file."""

    board: Board
    start: Place
    title: str
    member: NotRequired[int]
    opens: NotRequired[bool]


class Curve(TypedDict):
    thresholds: Array
    after: Array
    gain: Array
    points: Array
    best: int
    tied: list[int]
    missing: Array | None
    sizes: Array
    impurities: Array
    values: Array
    gradients: Array | None
    known: tuple[float, float] | None
    ratios: Array | None
    note: str


class Branch(Mixture):
    answer: str
    members: Sequence[int | None]
    rows: float
    impurity: str
    mean: str


class Rival(TypedDict):
    feature: int
    question: str
    score: str
    share: float
    points: int
    after: str
    working: Formulas
    barred: NotRequired[str]
    unanswered: NotRequired[str]
    groupings: NotRequired[list[tuple[str, int]]]
    apart: NotRequired[list[Branch]]
    curve: NotRequired[Curve]
    branches: NotRequired[list[Branch]]


class RuledOut(TypedDict):
    feature: int
    reason: str


class Ranking(TypedDict):
    before: float
    places: int
    rule: Formulas
    rivals: list[Rival]
    taken: int | None
    ruledOut: list[RuledOut]
    rest: str


class Decision(TypedDict):
    rows: int
    own: Formulas
    search: Ranking | None
    shares: NotRequired[list[str]]
    checks: NotRequired[list[tuple[str, bool]]]


class ScoreLine(TypedDict):
    label: str
    values: list[float]
    texts: list[str]
    margins: NotRequired[list[float]]


class ChartMark(TypedDict):
    kind: str
    at: int


class Chart(TypedDict):
    across: str
    up: str
    percent: bool
    stepped: NotRequired[bool]
    unit: NotRequired[WrittenUnit | None]
    x: Sequence[float]
    ticks: Sequence[tuple[float, str]]
    lines: dict[str, ScoreLine]
    marks: list[ChartMark]


class MarkBand(TypedDict):
    low: float
    high: float
    verdict: str
    text: str


class Marking(TypedDict):
    options: list[str]
    bands: list[MarkBand]
    blank: str
    unreadable: str
    wrong: str
    # To read a typed number, and to say which number was read.
    threshold: bool
    count: bool
    read: str
    decimal: str


class Quiz(Marking):
    prompt: str
    key: str
