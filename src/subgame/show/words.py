"""Short phrases that many presenters share."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from subgame.model.numbers import Number, number_text
from subgame.model.profile import Profile

_LONG_FRACTION = 24


def listing(items: Iterable[str], joint: str = "and") -> str:
    *most, last = list(items) or [""]
    return f"{', '.join(most)} {joint} {last}" if most else last


def short_number(value: Number) -> str:
    """A number as it is, unless it is a fraction too long to read."""
    text = number_text(value)
    if len(text) <= _LONG_FRACTION or isinstance(value, float) or not 1e-300 < abs(value) < 1e300:
        return text
    return f"≈{float(value):.10g}"


def payoffs_text(payoffs: Iterable[Number]) -> str:
    return ", ".join(map(short_number, payoffs))


def mix_text(actions: Sequence[str], chances: Sequence[Number]) -> str:
    """'Tough', or '1/3 Tough + 2/3 Accommodate'."""
    used = [(action, p) for action, p in zip(actions, chances, strict=True) if p]
    if len(used) == 1:
        return used[0][0]
    return " + ".join(f"{short_number(p)} {f'[{a}]' if a[:1].isdigit() else a}" for a, p in used)


def strategy_text(profile: Profile, player: int) -> str:
    """A complete plan, set by set, as textbooks name it: 'Out, Tough'."""
    game = profile.game
    return (
        ", ".join(mix_text(game.actions(k), profile.mix(k)) for k in game.infosets_of(player)) or "(no move)"
    )
