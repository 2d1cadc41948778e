"""Labels: made printable, made unique, and made on demand for large games."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar, overload

from subgame.base.errors import GameError, did_you_mean

T = TypeVar("T")

# Control characters, lone surrogates and the marks that reorder text on a terminal.
_UNPRINTABLE = re.compile("[\x00-\x1f\x7f-\x9f\ud800-\udfff\u2028-\u202e\u2066-\u2069\ufffe\uffff]")


def printable(text: str) -> str:
    """The text on one line, with nothing that a terminal would act on."""
    return _UNPRINTABLE.sub(" ", text)


def unique_labels(labels: Iterable[object], blank: str = "{}") -> tuple[str, ...]:
    """Blank labels become `blank` filled with their position; repeats gain " (2)", " (3)" and so on."""
    given = [str(label) for label in labels]
    taken = set(given)
    result: dict[str, None] = {}
    copies: dict[str, int] = {}
    for position, label in enumerate(given, 1):
        base = label if label.strip() else blank.format(position)
        name = base
        while name in result or (name != label and name in taken):
            copies[base] = copies.get(base, 1) + 1
            name = f"{base} ({copies[base]})"
        result[name] = None
    return tuple(result)


def find_label(label: object, labels: Sequence[str], kind: str, owner: str = "this game") -> int:
    """The position of a label, forgiving letter case where that leaves no doubt."""
    text = str(label)
    if text in labels:
        return labels.index(text)
    alike = [k for k, name in enumerate(labels) if name.casefold() == text.strip().casefold()]
    if len(alike) == 1:
        return alike[0]
    raise GameError(f"{owner} has no {kind} '{text[:60]}'", did_you_mean(text, labels))


def counted(count: int, noun: str, plural: str = "") -> str:
    """'1 subgame', '3 subgames', 'about 1.13e15 strategies'."""
    word = noun if count == 1 else plural or f"{noun}s"
    if count < 10**15:
        return f"{count:,} {word}"
    from decimal import Decimal

    return f"about {Decimal(count):.2e} {word}".replace("e+", "e", 1)


class LazySequence(Sequence[T]):
    """A sequence whose items are made when they are asked for."""

    def __init__(self, length: int, item: Callable[[int], T]) -> None:
        self._length = length
        self._item = item

    def __len__(self) -> int:
        return self._length

    @overload
    def __getitem__(self, index: int) -> T: ...
    @overload
    def __getitem__(self, index: slice) -> Sequence[T]: ...
    def __getitem__(self, index: int | slice) -> T | Sequence[T]:
        positions = range(self._length)
        if isinstance(index, slice):
            return [self._item(k) for k in positions[index]]
        return self._item(positions[index])

    def __reduce__(self) -> tuple[object, ...]:
        return tuple, (tuple(self),)  # `item` is often a closure, which another process cannot load
