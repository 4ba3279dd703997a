"""The curves of a node's numeric features as the player draws them. They are worked out and rounded together."""

from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any

import numpy as np

from dtviz.engine import Array, Floats, Ints, Node, Split, Tree, curves, is_allowed, known_summary
from dtviz.engine.criteria import SecondOrder
from dtviz.engine.split import Curves
from dtviz.story.conditions import Wording, blanks, is_typed, round_digits
from dtviz.story.parts import Curve
from dtviz.story.scale import Scale
from dtviz.text.numbers import HALF_UP, LARGEST, NOISE, short

# Features are worked out together until they have about this many cells.
CELLS_AT_ONCE = 20_000


class CurveWriter:
    def __init__(self, tree: Tree, node: Node, wording: Wording, scale: Scale, max_points: int) -> None:
        self.tree, self.node, self.wording, self.scale, self.max_points = (
            tree,
            node,
            wording,
            scale,
            max_points,
        )

    def curves(self, splits: Sequence[Split], worths: Sequence[float]) -> list[Curve | None]:
        """The curve around each split whose threshold the limits allow. `worths` are their shares of the best score."""
        places = [
            at
            for at, split in enumerate(splits)
            if split.threshold is not None and is_allowed(self.tree, self.node, split)
        ]
        step, made = max(1, CELLS_AT_ONCE // self.node.samples), dict[int, Curve]()
        for some in (places[first : first + step] for first in range(0, len(places), step)):
            together = self._together([splits[at] for at in some], np.array([worths[at] for at in some]))
            made.update(zip(some, together, strict=True))
        return [*map(made.get, range(len(splits)))]

    def _together(self, splits: list[Split], worths: Floats) -> Iterator[Curve]:
        tree, node, scale = self.tree, self.node, self.scale
        found = curves(tree, node.id, [split.feature for split in splits])
        has_blanks = [blanks(tree, node, split.feature) > 0 for split in splits]
        on_known = tree.options.algorithm.scores_known_rows
        thresholds = np.flatnonzero(~np.isnan(found.threshold))
        bounds = pairwise(found.which[thresholds].searchsorted(np.arange(len(splits) + 1)).tolist())
        picked = [
            self._pick(found, thresholds[start:stop], split, both_sides=blank and not on_known)
            for split, blank, (start, stop) in zip(splits, has_blanks, bounds, strict=True)
        ]
        kept = np.concatenate([positions for positions, _, _ in picked])
        which, gain, threshold = found.which[kept], found.gain[kept], found.threshold[kept]
        sizes, impurities, values = found.sides(kept)
        own = np.array([split.gain for split in splits])[which]
        points = guess_points(worths[which] * np.divide(gain, own, out=np.ones(len(own)), where=own != 0))
        after, gain = shown(scale, np.array([found.impurity[kept], gain]) * scale.factor)
        means = self._means(values, impurities, sizes) if scale.regression else None
        impurities = shown(scale, impurities * sizes if scale.regression else impurities)
        gradients = None
        if isinstance(criterion := tree.options.criterion, SecondOrder):
            gradients = round_digits((-values * (sizes + criterion.reg_lambda)).round(12) * HALF_UP + 0.0, 5)
        values = _weights(values) if means is None else means
        ratios = shown(scale, found.score[kept]) if tree.options.criterion.by_ratio else None
        sizes, typed = (
            _weights(sizes) if gradients is None else round_digits(sizes * HALF_UP, 5),
            is_typed(threshold),
        )
        spans = pairwise(accumulate((len(positions) for positions, _, _ in picked), initial=0))
        for split, blank, (_, best, count), span in zip(splits, has_blanks, picked, spans, strict=True):
            part, length = slice(*span), span[1] - span[0]
            exact = found.gain[kept[part]]
            yield {
                "thresholds": self.wording.printable(
                    split.feature, threshold[part], split.strict, typed[part]
                ),
                "after": after[part],
                "gain": gain[part],
                "points": points[part],
                "best": best,
                "tied": np.flatnonzero(np.abs(exact - exact[best]) <= node.margin).tolist(),
                "missing": found.missing[kept[part]] if blank and not on_known else None,
                "sizes": sizes[part],
                "impurities": impurities[part],
                "values": values[part],
                "gradients": None if gradients is None else gradients[part],
                "known": self._known(split) if blank and on_known else None,
                "ratios": None if ratios is None else ratios[part],
                "note": scale.translate("ranking.thinned", shown=length, count=count)
                if length < count
                else "",
            }

    def _pick(self, found: Curves, tried: Ints, split: Split, *, both_sides: bool) -> tuple[Ints, int, int]:
        """The positions to show, the split's place among them, and how many thresholds its feature has."""
        assert split.threshold is not None
        thresholds = found.threshold[tried]
        best = int(np.abs(thresholds - split.threshold).argmin())
        if both_sides:
            # Each threshold was tried with the blanks on either side. Show the better; at the split, its own.
            own = (thresholds == thresholds[best]) & (found.missing[tried] == split.missing)
            ranked = tried[np.lexsort((-np.where(own, np.inf, found.gain[tried]), thresholds))]
            distinct, firsts = np.unique(found.threshold[ranked], return_index=True)
            tried, best = ranked[firsts], int(distinct.searchsorted(thresholds[best]))
        kept = thin(found.gain[tried], best, self.max_points)
        return tried[kept], kept.index(best), len(tried)

    def _means(self, means: Floats, impurities: Floats, sizes: Array) -> Floats:
        """Rounded as `Wording.prediction` rounds each, so that a side's mean is the one on its card."""
        digits: Any = 4
        if decimals := self.scale.translate.decimals:
            digits = np.clip(decimals + 1 + np.floor(np.log10(np.abs(means) + 1e-300)), 2, 14)
        elif not self.tree.data.residuals:
            # `mean_digits`, for all of them at once.
            mixed = impurities * sizes > self.scale.noise
            needed = np.log10(np.maximum(np.abs(means) / np.sqrt(np.where(mixed, impurities, 1)), 1)) + 3
            digits = np.where(mixed, np.clip(needed, 4, 14).astype(int), 10)
        # Running sums lose a few more bits than the card's mean does.
        return round_digits(means * HALF_UP**8, digits)

    def _known(self, split: Split) -> tuple[float, float]:
        K = known_summary(self.tree, self.node.id, split)
        return shown(self.scale, np.array(self.scale.amount(K))), short(self.node.weight)


def shown(scale: Scale, values: Array) -> Any:
    """Numbers rounded as `Scale.text` would write them, so that the player only has to print them."""
    if (negative := values < -scale.noise).any():
        # Under XGBoost's λ, a split can lose.
        return (np.where(negative, -1, 1) * shown(scale, np.abs(values)))[()]
    values = np.where(values <= scale.noise, 0.0, values + scale.slack) * HALF_UP
    if scale.places > 9:
        return round_digits(values, 4)
    rounded = np.minimum(values, LARGEST).round(scale.places)
    if (huge := values >= LARGEST).any():
        rounded = np.where(huge, round_digits(values, 4), rounded)
    if (hidden := (rounded == 0) & (values > NOISE)).any():
        rounded = np.where(hidden, round_digits(values, 2), rounded)
    return rounded[()]


def _weights(sums: Array) -> Array:
    """Sums of weights, rounded as `short` rounds them, without the stray bits of a difference that is 0."""
    if sums.dtype.kind == "i":
        return sums
    return round_digits(np.where(sums > 1e-12 * sums.max(), sums * HALF_UP, 0), 3, 2)


def guess_points(share: Floats | float) -> Any:
    """What a guess earns, out of ten, for its share of the best score. Only a tie with the best earns all ten."""
    return np.maximum(np.minimum(10 * share + 1e-8, 10), 0).astype(int)


def thin(heights: Array, keep: int, max_count: int) -> list[int]:
    """At most `max_count` evenly spread positions, among them the ends, the highest, the lowest and `keep`."""
    if len(heights) <= max_count:
        return list(range(len(heights)))
    return sorted({*_spread(len(heights), max_count - 3), keep, int(heights.argmin()), int(heights.argmax())})


@lru_cache(maxsize=256)
def _spread(among: int, count: int) -> tuple[int, ...]:
    return tuple(np.linspace(0, among - 1, count).round().astype(int).tolist())
