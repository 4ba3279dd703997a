"""Long names of columns, made short enough for a label and still told apart."""

from collections import Counter
from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from operator import eq

from dtviz.text.translator import shorten


@lru_cache(maxsize=64)
def short_names(names: tuple[str, ...], width: int) -> Mapping[str, str]:
    """A label for each name. A long one loses the first words that it shares with another, as a form's questions do.

    If labels are then alike, they keep their starts and lose their middles. Those that are alike even so stay whole.
    """
    ordered = sorted({*names}, key=str.split)
    shared = [0, *([*map(eq, *pair), False].index(False) for pair in pairwise(map(str.split, ordered))), 0]
    endings = {
        name: "…" + " ".join(name.split()[count:])
        for name, count in zip(ordered, map(max, pairwise(shared)), strict=True)
        if len(name) > width and 1 < count < len(name.split())
    }
    labels = {name: shorten(endings.get(name, name), width) for name in ordered}
    if len({*labels.values()}) < len(labels):
        labels = {name: shorten(name, width) for name in ordered}
    uses = Counter(labels.values())
    return {name: label if uses[label] == 1 else " ".join(name.split()) for name, label in labels.items()}
