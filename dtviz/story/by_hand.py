"""What a split's numbers come to for a student who rounds on the way, as the printed working does."""

import math
from collections.abc import Iterator

from dtviz.engine import Node, Split, Summary, Tree, branches, known_summary
from dtviz.story.answers import last_place
from dtviz.story.conditions import skips_rows
from dtviz.story.scale import MAX_EXTRA_PLACES, Scale


def working_places(split: Split, scale: Scale) -> range:
    """The decimals to work with: from those that the gain needs to a solution's, where it has two digits."""
    gain = scale.factor * split.gain
    needed = round(-math.log10(last_place(gain))) if gain > scale.noise else scale.places
    most = scale.places + (0 if scale.translate.decimals or scale.regression else MAX_EXTRA_PLACES)
    return range(min(needed, scale.places), max(scale.places, min(needed, most)) + 1)


class ByHand:
    """The results are in the unit of `scale`. Each list has one for every usual way to round."""

    def __init__(self, tree: Tree, node: Node, split: Split, scale: Scale) -> None:
        self.split, self.scale, self.node, self.places = split, scale, node, working_places(split, scale)
        self.top = known_summary(tree, node.id, split) if skips_rows(tree, node, split) else node
        self.parts = branches(tree, node.id, split)

    def weighted(self) -> list[float]:
        return [after for places in self.places for after in self._weighted(places)]

    def gains(self) -> list[float]:
        return [gain for places in self.places for gain in self._gains(places)]

    def ratios(self) -> list[float]:
        split = self.split
        information = (split.gain - split.penalty) / split.score if split.score > 0 else 0
        return [
            (self._rounded(gain, places) - self._rounded(split.penalty, places)) / divisor
            for places in self.places
            for gain in (split.gain, *self._gains(places))
            if (divisor := self._rounded(information, places))
        ]

    def _weighted(self, places: int) -> Iterator[float]:
        """From rounded impurities: their weighted sum, that sum rounded, and the sum of rounded terms."""
        terms = [self._share(part, self.top) * self._impurity(part, places) for part in self.parts]
        yield from (sum(terms), self._rounded(sum(terms), places))
        yield sum(self._rounded(term, places) for term in terms)

    def _gains(self, places: int) -> Iterator[float]:
        before, known = self._impurity(self.top, places), self._share(self.top, self.node)
        return (known * (before - after) for after in self._weighted(places))

    def _impurity(self, summary: Summary, places: int) -> float:
        return self._rounded(self.scale.amount(summary), places)

    def _rounded(self, value: float, places: int) -> float:
        return round(value + self.scale.slack, places)

    def _share(self, part: Summary, whole: Summary) -> float:
        """R is a sum, so its parts are not weighted."""
        return 1 if self.scale.regression else part.weight / whole.weight
