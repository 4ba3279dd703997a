"""Splits kept as arrays. A large tree has a rival for every feature of every node, and few are ever read."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from dtviz.engine.fast.groups import as_groups
from dtviz.engine.split import Split

# The fields of a `Split`. The threshold is NaN for missing against the rest. A split of categories has
# its own in `cells[start:stop]`.
RECORD = np.dtype(
    {
        "names": ["feature", "threshold", "missing", "gain", "score", "exact", "start", "stop"],
        "formats": [np.int32, float, np.int8, float, float, bool, np.int32, np.int32],
    }
)


@dataclass(frozen=True, slots=True, eq=False)
class PackedSplits:
    records: NDArray[Any]
    # Pairs of a category (−1 for missing) and its child.
    cells: NDArray[Any]

    def __iter__(self) -> Iterator[Split]:
        for feature, threshold, missing, gain, score, exact, start, stop in self.records.tolist():
            if start < stop:
                groups = as_groups(self.cells[start:stop])
                yield Split(feature, "groups", groups=groups, gain=gain, score=score, exact=exact)
            elif threshold != threshold:
                yield Split(feature, "missing", gain=gain, score=score)
            else:
                yield Split(feature, "threshold", threshold, missing, gain=gain, score=score)
