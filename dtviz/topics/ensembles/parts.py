"""The storyboard of an ensemble. board.d.ts says the same to the player, and explains the fields."""

from typing import NotRequired, TypedDict

from dtviz.story.parts import Board, Chart, Formulas, Frame, Titled, WrittenUnit


class Axis(TypedDict):
    name: str
    categories: list[str] | None
    spread: float
    extent: tuple[float, float]
    series: int
    unit: NotRequired[WrittenUnit | None]


class Layers(TypedDict, total=False):
    regions: int
    line: int
    stalks: int
    diagonal: bool
    sizes: int
    rings: list[int]


class Scatter(Layers):
    title: str
    across: Axis
    up: Axis


class Sheet(TypedDict):
    title: str
    head: list[str]
    rows: list[list[str]]
    marked: list[int]


class Listed(TypedDict):
    label: str
    value: str
    share: float
    aside: str
    current: bool


class Bars(TypedDict):
    title: str
    entries: list[Listed]
    note: str


class Member(Titled):
    folded: list[int]
    range: tuple[float, float] | None
    number: int


class Panels(TypedDict, total=False):
    member: int
    leaf: int
    cut: list[int]
    bars: Bars
    sheet: Sheet
    chart: tuple[int, int]
    working: Formulas


class EnsembleFrame(Frame, Panels):
    name: str
    chapter: int
    plot: Scatter
    columns: list[tuple[str, int]]
    marked: list[int]


class EnsembleBoard(Board):
    frames: list[EnsembleFrame]
    chapters: list[str]
    members: list[Member]
    charts: list[tuple[str, Chart]]
    series: list[list[float | None]]
    texts: list[list[str]]
    edges: list[list[float]]
    table: Sheet
    notes: tuple[str, str, str]
