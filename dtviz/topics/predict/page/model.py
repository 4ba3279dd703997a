"""The tree that the Predict page works with: grown on the training rows, and pruned at the chosen alpha."""

from collections.abc import Hashable
from contextlib import suppress
from dataclasses import dataclass

from dtviz.app.player import recall_place
from dtviz.app.study import Study
from dtviz.app.work import Work, tree_weight
from dtviz.engine import Dataset, Tree, prune
from dtviz.story.conditions import Wording


@dataclass(frozen=True)
class Model:
    work: Work
    key: Hashable
    tree: Tree

    @property
    def wording(self) -> Wording:
        return Wording(self.tree.data, self.work.say, width=None)

    @property
    def parts(self) -> dict[str, Dataset]:
        """The training rows and, if any are held out, the test rows."""
        test = self.work.holdout.test
        return {"training": self.tree.data} | ({"test": test} if test else {})

    @property
    def with_blanks(self) -> set[int]:
        """The features that have missing cells anywhere in the table."""
        return self.work.everything.data.with_blanks


def chosen_model(work: Work) -> Model:
    visit = work.visit
    grown = work.built() if visit.study.use_built else work.tree(work.training)

    def take_alpha(place: dict[str, str]) -> None:
        with suppress(ValueError):
            visit.study = visit.study.having(Study.alpha, Study.alpha.read(str(place.get("alpha") or 0)))

    if visit.pruned == ("prune", grown.key):
        recall_place(visit.pruned, take_alpha)
    key = ("pruned", grown.key, visit.study.alpha)
    return Model(
        work,
        key,
        work.once(key, "progress.growing", lambda _: prune(grown.tree, visit.study.alpha), tree_weight),
    )
