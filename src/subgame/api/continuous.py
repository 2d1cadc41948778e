"""Building a game with continuous choices in Python."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import replace

from subgame.base.errors import GameError, located
from subgame.base.expressions import parse_condition
from subgame.formats.game_header import Header
from subgame.formats.game_lines import Line, quoted, split
from subgame.formats.kinds.continuous import read
from subgame.games.game import Game

Lines = Mapping[str, str | Iterable[str]]


def continuous_game(
    actions: Lines | Iterable[tuple[str, str]],
    payoffs: Mapping[str, str],
    *,
    sees: Mapping[str, str | Iterable[str]] | None = None,
    types: Lines | None = None,
    parameters: Mapping[str, object] | None = None,
    assume: str | Iterable[str] = (),
    title: str = "",
) -> Game:
    """A game in which choices come from intervals. Ranges and formulas are written as in a .game file.

    Args:
        actions: Player → a choice like "q in [0, inf)" or "e = enter, stay", or several. They are made in
            this order. Give pairs of a player and a choice where players take turns more than once.
        payoffs: Player → formula. This is also the order of the players.
        sees: The name of a choice → the earlier choices and types that its mover sees.
        types: Player, or "nature" → a type like "v uniform [0, 1]" or "k = 2 (1/2), 10 (1/2)", or several.
        parameters: Name → a number, a formula (which may use choices and types), or None for a letter.
        assume: Conditions on the letters, like "a > c > 0".
        title: What the game is called.

    Returns:
        A game for `solve`, `check`, `sweep` and `save`.

    Examples:
        >>> game = subgame.continuous_game(
        ...     {"One": "q1 in [0, inf)", "Two": "q2 in [0, inf)"},
        ...     {"One": "(a - q1 - q2)*q1", "Two": "(a - q1 - q2)*q2"},
        ...     sees={"q2": "q1"}, parameters={"a": None}, assume="a > 0",
        ... )
        >>> subgame.solve(game, "spne").equilibria[0].play
        {'q1': a/2, 'q2': a/4}
    """
    unused = dict(sees or {})
    texts = [f"types {quoted(who) if who in payoffs else who}: {x}" for who, x in _pairs(types or {})]
    for who, text in _pairs(actions):
        seen = ", ".join(_several(unused.pop(text.replace("=", " ").strip().partition(" ")[0], ())))
        texts.append(f"actions {quoted(who)}{f' sees {seen}' * bool(seen)}: {text}")
    if unused:
        raise GameError(
            f"sees names '{next(iter(unused))}', which is no choice", "Write it like {'q2': 'q1'}."
        )
    if not payoffs:
        raise GameError("there are no payoffs", "Give a formula for each player.")
    texts += [f"payoff {quoted(who)}: {formula}" for who, formula in payoffs.items()]
    named = [(0, name if x is None else f"{name} = {x}") for name, x in (parameters or {}).items()]
    game = read(Header(title, players=list(payoffs), definitions=named, body=[Line(0, x) for x in texts]))
    with located("assume"):
        return replace(
            game,
            pool=game.pool.assuming(
                parse_condition(x) for text in _several(assume) for x in split(text, "[,;]")
            ),
        )


def _several(given: str | Iterable[str]) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _pairs(given: Lines | Iterable[tuple[str, str]]) -> list[tuple[str, str]]:
    pairs = given.items() if isinstance(given, Mapping) else given
    return [(who, text) for who, texts in pairs for text in _several(texts)]
