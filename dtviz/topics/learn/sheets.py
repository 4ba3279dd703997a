"""Tables, and rows in groups."""

from collections.abc import Sequence

from dtviz.topics.learn.parts import Cell, Group, Groups, Sheet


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
