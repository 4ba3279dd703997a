"""A screen as a chapter writes it: pictures, and the facts for the catalogue's sentences under `learn.NAME`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from dtviz.story import Line
from dtviz.story.answers import Amount, Pick, Question
from dtviz.topics.learn.parts import Cell, Group, Groups, Picture, Sheet

# A page, and the link parameters to open it with.
Tool = tuple[str, Mapping[str, str]]
Addresses = Callable[[str, Mapping[str, str]], str]


@dataclass(frozen=True)
class View:
    """One frame. Where a screen tries one value after another, `stop` names this one."""

    pictures: Sequence[Picture]
    formulas: Sequence[Line] = ()
    stop: str = ""
    remark: str = ""


@dataclass(frozen=True)
class Screen:
    """With an `answer`, the first view asks the catalogue's `ask`, and the second tells its `because`."""

    name: str
    views: Sequence[View]
    facts: Mapping[str, object] = field(default_factory=dict)
    legend: Sequence[object] = ()
    tool: Tool | None = None
    answer: Amount | Pick | None = None
    stacked: bool = False


def amount(question: Question) -> Amount:
    assert isinstance(question.answer, Amount)
    return question.answer


def pick(options: Sequence[str], right: int) -> Pick:
    return Pick(tuple(options), frozenset([right]))


def sheet(
    look: str, head: Sequence[str | Cell], rows: Sequence[Sequence[str | Cell]], title: str = ""
) -> Sheet:
    cells = [[_cell(cell) for cell in row] for row in (head, *rows)]
    return {"kind": "sheet", "title": title, "look": look, "head": cells[0], "rows": cells[1:]}


def highlight(row: Sequence[str | Cell], on: bool = True) -> list[Cell]:
    return [_cell(cell) | {"tone": "highlight"} if on else _cell(cell) for cell in row]


def marked(mark: int, text: str = "", name: str = "") -> Cell:
    return {"groups": [[(mark, name)]], "text": text}


def group(title: str, counts: Sequence[int], *notes: str, on: bool = False) -> Group:
    """So many rows of each class."""
    marks = [mark for mark, count in enumerate(counts) for _ in range(count)]
    tokens = [(mark, f"{title} {at}") for at, mark in enumerate(marks)]
    return {"title": title, "tokens": tokens, "notes": list(notes), "tone": "highlight" if on else ""}


def groups(some: Sequence[Group]) -> Groups:
    return {"kind": "groups", "title": "", "groups": list(some)}


def _cell(cell: str | Cell) -> Cell:
    return {"text": cell} if isinstance(cell, str) else cell
