"""What an exercise is made of."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import pandas as pd

from dtviz.engine import Tree
from dtviz.story.answers import Question
from dtviz.story.questions import Step


@dataclass(frozen=True)
class Exercise:
    intro: str
    questions: list[Question]
    hint: str
    solution: list[Step]
    # The table, and the tree that the questions are about.
    frame: pd.DataFrame
    tree: Tree
    # Whether the student is given the tree instead of the table, and a node of it to point out.
    shows_tree: bool = False
    marked: int | None = None
    # Where the player shows this decision.
    page: str = "grow"
    place: Mapping[str, str] = field(default_factory=lambda: {"node": "root", "phase": "split"})
