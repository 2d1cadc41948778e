"""Short phrases that many presenters share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from typing import Any

from subgame.base.numbers import Number, number_text

_LONG_FRACTION = 24
_TERMS_IN_A_SUM = 8
_MOVES_OF_PLAY = 9
SETS_IN_A_ROW = 3  # of one player; a longer strategy is listed set by set
SHOWN_SETS = 60


def listing(items: Iterable[str], joint: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def abridged(items: Sequence[str], most: int, joint: str = ", ") -> str:
    """The first few items, and how many more there are."""
    return joint.join(items[:most]) + (f" and {len(items) - most:,} more" if len(items) > most else "")


def play_text(moves: Sequence[str]) -> str:
    if len(moves) > _MOVES_OF_PLAY:
        return f"{', '.join(moves[:3])}, …, {moves[-1]} ({len(moves):,} moves)"
    return ", ".join(moves)


def short_number(value: Number) -> str:
    """A number as it is, unless it is a fraction too long to read."""
    text = number_text(value)
    if len(text) <= _LONG_FRACTION or isinstance(value, float) or not 1e-300 < abs(value) < 1e300:
        return text
    return f"≈{float(value):.10g}"


def payoffs_text(payoffs: Iterable[Number]) -> str:
    return ", ".join(map(short_number, payoffs))


def factor_text(value: Number) -> str:
    """A number as it can follow a multiplication sign."""
    text = short_number(value)
    return f"({text})" if value < 0 or "/" in text else text


def weighted_sum(terms: Iterable[tuple[Number, Number]]) -> str:
    """'1/4·2 + 3/4·(-2) = -1', from probabilities and values; just the value where it is certain."""
    used: list[tuple[Any, Any]] = [(p, x) for p, x in terms if p]
    total = short_number(sum(p * x for p, x in used))
    if len(used) == 1 or len(used) > _TERMS_IN_A_SUM:
        return total
    return f"{' + '.join(f'{short_number(p)}·{factor_text(x)}' for p, x in used)} = {total}"


def linear_text(terms: Iterable[tuple[Number, str]]) -> str:
    """'3p - 1' or '1 - 2q/3', from coefficients and their letters; the constant has none."""
    used = [(c, letter) for c, letter in terms if c]
    leading = next((k for k, (c, _) in enumerate(used) if c > 0), 0)
    text = ""
    for c, letter in used[leading : leading + 1] + used[:leading] + used[leading + 1 :]:
        top, slash, bottom = short_number(max(c, -c)).partition("/")
        top = "" if letter and top == "1" else top
        text += ((" + ", " - ") if text else ("", "-"))[c < 0] + top + letter + slash + bottom
    return text or "0"


def mix_text(actions: Sequence[str], chances: Sequence[Number]) -> str:
    """'Tough', or '1/3 Tough + 2/3 Accommodate'."""
    used = [(action, p) for action, p in zip(actions, chances, strict=True) if p]
    if len(used) == 1:
        return used[0][0]
    return " + ".join(f"{short_number(p)} {f'[{a}]' if a[:1].isdigit() else a}" for a, p in used)


def none_listed(noun: str, stopped: str | None) -> str:
    """For an empty list. A search that was stopped must not read as a proof that there is none."""
    return f"Stopped before finding a first {noun}: {stopped}." if stopped else f"No {noun} exists (proved)"
