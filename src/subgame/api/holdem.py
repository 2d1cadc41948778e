"""Building a hold'em spot in Python."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from subgame.formats.kinds.holdem import Setting, spot_of
from subgame.games.holdem.spot import Spot

Listed = str | Iterable[str]


def holdem_spot(
    board: Listed,
    oop: Listed | Mapping[str, float],
    ip: Listed | Mapping[str, float],
    *,
    pot: int,
    stack: int,
    rake: str = "none",
    locks: Mapping[str, Listed] | None = None,
    title: str = "",
    **sizes: Listed,
) -> Spot:
    """A heads-up no-limit hold'em spot, from the flop, the turn or the river.

    Args:
        board: Three, four or five cards, like "Ks 9h 5d".
        oop: The range of the player who acts first, like "77+, AJs-A2s, KQo:0.5", or items and their weights.
        ip: The range of the player in position.
        pot: The chips in the middle.
        stack: The chips that each player has left.
        rake: Like "5% up to 15".
        locks: For a line of play, one or more rules, like {"check": "air = check"}.
        title: What the spot is called.
        **sizes: `bets` and `raises`, like "50%, all-in" and "3x". A street, a player or both may come first,
            as in `river_bets` or `oop_flop_raises`.

    Returns:
        The game, for `solve`, `info`, `check`, `play` and `sweep`.

    Examples:
        >>> spot = subgame.holdem_spot("Ks 7d 4h 3c 2s", "AA, JTs", "QQ", pot=100, stack=100, bets="100%")
        >>> round(subgame.solve(spot).equilibria[0].payoffs[0])
        90
    """
    given = {"board": board, "range OOP": oop, "range IP": ip, "pot": pot, "stack": stack, "rake": rake}
    settings = [Setting(key, _text(value)) for key, value in (*given.items(), *sizes.items())]
    for line, rules in (locks or {}).items():
        settings += [Setting(f"lock {line}", rule) for rule in ([rules] if isinstance(rules, str) else rules)]
    return replace(spot_of(settings), title=title)


def _text(value: object) -> str:
    if isinstance(value, Mapping):
        value = [f"{item}:{float(weight)!r}" for item, weight in value.items()]
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    return ", ".join(map(str, value)) or "none"
