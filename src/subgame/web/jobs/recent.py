"""The few things that a worker remembers between jobs."""

from __future__ import annotations

from typing import Generic, TypeVar

_KEPT = 4
_T = TypeVar("_T")


class Recent(Generic[_T]):
    """Taking removes, so that a job that is cut short leaves nothing half changed behind."""

    def __init__(self) -> None:
        self._items: dict[str, _T] = {}

    def take(self, key: str) -> _T | None:
        return self._items.pop(key, None)

    def keep(self, key: str, item: _T) -> None:
        self._items[key] = item
        if len(self._items) > _KEPT:
            del self._items[next(iter(self._items))]
