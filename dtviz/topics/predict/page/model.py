"""The study's tree, with what the Predict page's views all ask of it."""

from dataclasses import dataclass

from streamlit.delta_generator import DeltaGenerator

from dtviz.app.work import Work
from dtviz.engine import Dataset, Tree
from dtviz.story.conditions import Wording


@dataclass(frozen=True)
class Model:
    work: Work
    # The place beside the names of the views, for a view's own menus.
    menus: DeltaGenerator

    @property
    def tree(self) -> Tree:
        return self.work.tree

    @property
    def wording(self) -> Wording:
        return Wording(self.tree.data, self.work.translate, width=None)

    @property
    def parts(self) -> dict[str, Dataset]:
        """The training rows and, if any are held out, the test rows."""
        test = self.work.holdout.test
        return {"training": self.tree.data} | ({"test": test} if test else {})

    @property
    def with_blanks(self) -> set[int]:
        """The features that have missing cells anywhere in the table."""
        return self.work.everything.data.with_blanks
