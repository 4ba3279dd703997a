"""Results shared by all visitors, within a memory bound.

Streamlit's caches would not do: one copies a result on every use, the other counts entries and not bytes, and
neither lets the work move a progress bar.
"""

import threading
from collections import OrderedDict
from collections.abc import Callable, Hashable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from dtviz.tables.limits import MEGABYTE

T = TypeVar("T")


class _Turn:
    """A lock for one key. It lives as long as someone holds or awaits it."""

    def __init__(self) -> None:
        self.lock = threading.Lock()


class Cache:
    """Forgets the least recently used results once they weigh more than `limit` bytes, but never the newest."""

    def __init__(self, limit: int) -> None:
        self.limit, self.weight = limit, 0
        self._kept: OrderedDict[Hashable, tuple[Any, int]] = OrderedDict()
        self._turns: WeakValueDictionary[Hashable, _Turn] = WeakValueDictionary()
        self._guard = threading.Lock()

    def get(self, key: Hashable, make: Callable[[], T], weigh: Callable[[T], int]) -> T:
        """The result for `key`. Visitors who ask at the same time wait for one of them to make it."""
        with self._guard:
            turn = self._turns.setdefault(key, _Turn())
        with turn.lock:
            with self._guard:
                if key in self._kept:
                    self._kept.move_to_end(key)
                    kept: T = self._kept[key][0]
                    return kept
            result = make()
            self._keep(key, result, weigh(result))
            return result

    def _keep(self, key: Hashable, result: object, weight: int) -> None:
        with self._guard:
            self._kept[key] = (result, weight)
            self.weight += weight
            while self.weight > self.limit and len(self._kept) > 1:
                self.weight -= self._kept.popitem(last=False)[1][1]


TABLES = Cache(300 * MEGABYTE)
TREES = Cache(300 * MEGABYTE)
BOARDS = Cache(100 * MEGABYTE)
