"""The storyboard of an ensemble. board.d.ts says the same to the player, and explains the fields."""

from typing import NotRequired, TypedDict

from dtviz.story.parts import Board, Chart, Formulas, Frame, TreePicture


class Axis(TypedDict):
    name: str
    categories: list[str] | None
    spread: float
    extent: tuple[float, float]
    series: int


class Scatter(TypedDict):
    title: str
    across: Axis
    up: Axis
    regions: NotRequired[int]
    line: NotRequired[int]
    stalks: NotRequired[int]
    diagonal: NotRequired[bool]
    sizes: NotRequired[int]
    rings: NotRequired[list[int]]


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


class Member(TypedDict):
    title: str
    tree: TreePicture
    folded: list[int]
    range: tuple[float, float] | None
    number: int


class EnsembleFrame(Frame):
    name: str
    chapter: int
    plot: Scatter
    columns: list[tuple[str, int]]
    marked: list[int]
    member: NotRequired[int]
    leaf: NotRequired[int]
    bars: NotRequired[Bars]
    sheet: NotRequired[Sheet]
    chart: NotRequired[tuple[int, int]]
    working: NotRequired[Formulas]


class EnsembleBoard(Board):
    frames: list[EnsembleFrame]
    chapters: list[str]
    members: list[Member]
    charts: list[tuple[str, Chart]]
    series: list[list[float | None]]
    texts: list[list[str]]
    edges: list[list[float]]
    table: Sheet
    notes: tuple[str, str]
