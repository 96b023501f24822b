from collections.abc import Hashable
from typing import Any

from cachetools import LRUCache

MOST_ROWS = 10_000


class Remembered:
    """What this process has read of things that never change. It knows nothing of access: callers check that first."""

    def __init__(self) -> None:
        self._kept: LRUCache[Hashable, tuple[Any, int]] = LRUCache(MOST_ROWS, getsizeof=lambda entry: entry[1])

    def get(self, key: Hashable) -> Any:
        return self._kept.get(key, (None, 0))[0]

    def keep(self, key: Hashable, value: Any, rows: int) -> None:
        if rows < MOST_ROWS // 2:
            self._kept[key] = value, 1 + rows
