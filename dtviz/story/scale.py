"""The unit and the precision in which one node's impurities and gains are shown."""

import math
from dataclasses import dataclass, replace

from dtviz.engine import TIE, Node, Summary, Tree
from dtviz.text import Translator

MAX_EXTRA_PLACES = 5


@dataclass(frozen=True)
class Scale:
    """Regression shows the sum R = n × mean squared error, as the lesson does. Classes show the impurity."""

    translate: Translator
    factor: float
    places: int
    regression: bool
    noise: float

    @classmethod
    def of(cls, tree: Tree, node: Node, translate: Translator) -> "Scale":
        regression = tree.data.classes is None
        factor = node.weight if regression else 1
        size = math.floor(math.log10(node.impurity * factor)) if node.impurity > 0 else 0
        places = max(0, 3 - size) if regression else max(3, 1 - size)
        places = max(translate.decimals, 1 - size) if translate.decimals else places
        noise = TIE * node.impurity * factor
        # The winner must not look level with the runner-up, or with zero, unless it is.
        best, second, *_ = [rival.score * factor for rival in node.rivals[:2]] + [0.0, 0.0]
        gap = best - second if best - second > noise else best
        if gap > noise:
            needed = math.ceil(-math.log10(gap))
            places = max(places, min(needed, places + MAX_EXTRA_PLACES))
        scale = cls(translate, factor, places, regression, noise)
        # Nor with a split that was chosen in its place.
        return scale.apart(node.rivals[0].score, node.split.score) if node.split and node.rivals else scale

    def apart(self, one: float, other: float) -> "Scale":
        """With as many more places as it takes to tell two gains apart, unless they are tied."""
        scale, tied = self, abs(one - other) * self.factor <= self.noise
        while not tied and scale.total(one) == scale.total(other) and scale.places < 9:
            scale = replace(scale, places=scale.places + 1)
        return scale

    @property
    def slack(self) -> float:
        """What a subtraction can lose. It is added before rounding, so that 7/80 goes up to 0.088 as a half should."""
        return min(1e-4 * self.noise, 1e-6 * 10.0**-self.places)

    def text(self, value: float) -> str:
        """A number that is already in the shown unit."""
        text = self.translate.fixed(0.0 if abs(value) <= self.noise else value + self.slack, self.places)
        if self.regression and self.translate.decimal in text and "e" not in text:
            return text.rstrip("0").rstrip(self.translate.decimal)
        return text

    def total(self, value: float) -> str:
        """A gain or a weighted impurity, as the engine gives it."""
        return self.text(value * self.factor)

    def amount(self, summary: Summary) -> float:
        """The impurity, or R, of the node or of one of its branches."""
        return summary.impurity * (summary.weight if self.regression else 1)

    def impurity(self, summary: Summary) -> str:
        return self.text(self.amount(summary))


def measure_name(tree: Tree, translate: Translator) -> str:
    """`Gini`, `entropy` or `R`."""
    return translate(f"criterion.{tree.options.criterion}.measure")


def ranked_by(tree: Tree, translate: Translator) -> str:
    """`gain` or `gain ratio`."""
    return translate("player.gain_ratio" if tree.options.criterion.by_ratio else "player.gain")
