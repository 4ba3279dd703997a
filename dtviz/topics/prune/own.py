"""What the storyboards of C4.5's and rpart's own pruning have in common."""

from typing import TypedDict

from dtviz.story.parts import Board, CodeHighlight, Formulas, Frame, Listing, TreePicture


class OwnFrame(Frame):
    picture: int
    focus: list[int]
    marked: int | None
    cut: list[int]
    sides: list[tuple[str, str, float, bool]]
    line: int | None
    offer: tuple[str, float] | None
    subject: str
    working: Formulas
    highlight: CodeHighlight


class Sheet(TypedDict):
    title: str
    header: list[str]
    rows: list[list[str]]
    note: str


class OwnBoard(Board):
    frames: list[OwnFrame]
    pictures: list[TreePicture]
    sheet: Sheet | None
    listing: Listing


def own_frame(caption: Frame, highlight: CodeHighlight) -> OwnFrame:
    """A frame in which no branch is being judged."""
    return {
        **caption,
        "picture": 0,
        "focus": [],
        "marked": None,
        "cut": [],
        "sides": [],
        "line": None,
        "offer": None,
        "subject": "",
        "working": {"lines": [], "details": []},
        "highlight": highlight,
    }
