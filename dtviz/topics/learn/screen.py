"""A screen as a chapter writes it: pictures, and the facts for the catalogue's sentences under `learn.NAME`."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field

from dtviz.story.answers import Amount, Pick, Question
from dtviz.story.formula import Line
from dtviz.topics.learn.parts import Picture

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
