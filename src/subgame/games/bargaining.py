"""Two players who divide a pie: by alternating offers, or by a rule."""

from __future__ import annotations

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np

from subgame.base.errors import GameError, located
from subgame.base.expressions import Expression, as_formula, parse_symbolic
from subgame.base.labels import counted
from subgame.base.numbers import Number, number_text
from subgame.base.real_values import real_value
from subgame.games.assembler import player_labels
from subgame.games.game import Game
from subgame.games.pool import PoolBuilder
from subgame.render.document import Block, Grid
from subgame.render.pictures.picture import Kinds
from subgame.render.pictures.style import Style

SHARE = "x"  # a player's own share, in their utility
MAX_ROUNDS = 1_000
DISCOUNT_REMEDY = "Give one from 0 up to but not including 1. It may be 1 only if there is a last round."


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class BargainingGame(Game):
    """Numbers are indexes into the pool. `rounds` is None for ever, and the first player offers first.

    `outside` is what each gets by walking out, measured like the pie. Utility is by default the share.
    """

    pie: int
    outside: tuple[int, ...]
    discounts: tuple[int, ...] = ()
    rounds: int | None = None
    utilities: tuple[Expression, ...] = ()

    kind = "bargaining"
    noun = "a bargaining problem"

    @cached_property
    def known(self) -> dict[str, Fraction]:
        """The value of each parameter, when all have one."""
        names = replace(self.pool, formulas=tuple(map(parse_symbolic, self.pool.parameters)))
        return dict(zip(self.pool.parameters, names.values, strict=True))

    def utility(self, player: int, share: Number) -> Number:
        """Once every parameter has a value."""
        if not self.utilities:
            return share
        try:
            return real_value(self.utilities[player], {**self.known, SHARE: share})
        except ArithmeticError:
            raise GameError(
                f"{self.players[player]}'s utility {self.utilities[player]} has no value "
                f"at x = {number_text(share)}",
                "Give one that has, such as sqrt(x) or log(1 + x).",
            ) from None

    def _texts(self) -> dict[str, list[str]]:
        """The settings, with the parameters' values where all have one."""
        rounds = ["inf" if self.rounds is None else self.pool.text(self.rounds)]
        given = {
            "pie": [self.pool.text(self.pie)],
            "discount": list(map(self.pool.text, self.discounts)),
            "rounds": rounds * (bool(self.discounts) or self.rounds is not None),
            "outside": list(map(self.pool.text, self.outside)),
            "utilities": list(map(str, self.utilities)),
        }
        return {name: texts for name, texts in given.items() if texts}

    def size_words(self) -> list[str]:
        return [f"a pie of {self.pool.text(self.pie)}"]

    def facts(self) -> dict[str, Any]:
        settings = self._texts().items()
        return {"form": self.kind} | {name: own if own[1:] else own[0] for name, own in settings}

    def blocks(self) -> list[Block]:
        rows = [[name.capitalize(), ", ".join(texts)] for name, texts in self._texts().items()]
        return [*super().blocks(), Grid([], rows, row_labels=True)]

    def pictures(self, style: Style) -> Kinds:
        from subgame.games.pictures.frontier import frontier_picture

        return {} if self.pool.unset else {"frontier": lambda: frontier_picture(self)}


def check_rounds(rounds: Fraction) -> int:
    if rounds.denominator != 1 or not 1 <= rounds <= MAX_ROUNDS:
        remedy = f"Give a whole number from 1 to {MAX_ROUNDS:,}, or inf."
        raise GameError(f"the number of rounds is {number_text(rounds)[:40]}", remedy)
    return int(rounds)


def assemble_bargaining(
    players: Sequence[object],
    settings: Mapping[str, Sequence[object]],
    pool: PoolBuilder,
    lines: Mapping[str, int],
    **about: Any,
) -> BargainingGame:
    """From the values of each setting that is given. `lines` says where, for messages."""
    if len(players) != 2:
        raise GameError(f"bargaining takes two players, and there are {len(players)}", "Name two.")
    found: dict[str, Any] = {}
    for name, values in {"pie": [1], "outside": [0], **settings}.items():
        with located(line=lines.get(name)):
            pool.place = f"line {lines[name]}" if name in lines else ""
            found[name] = _setting(name, values, pool)
    return BargainingGame(
        players=player_labels(players),
        pie=found["pie"],
        outside=found["outside"],
        discounts=found.get("discount", ()),
        rounds=found.get("rounds"),
        utilities=found.get("utilities", ()),
        pool=pool.finish(),
        **about,
    )


def _setting(name: str, values: Sequence[object], pool: PoolBuilder) -> Any:
    single = name in ("pie", "rounds")
    if len(values) not in (1, 1 if single else 2):
        remedy = "Give one." if single else "Give one for both players, or one each."
        raise GameError(f"'{name}' has {counted(len(values), 'value')}", remedy)
    if name == "rounds" and str(values[0]).lower() in ("inf", "infinity", "infinite", "∞"):
        return None
    if single:
        return pool.add(values[0])
    pair = [*values, *values][:2]
    for factor in map(as_formula, pair if name == "discount" else ()):
        if isinstance(factor, Fraction) and not 0 <= factor <= 1:
            raise GameError(f"the discount factor is {number_text(factor)[:40]}", DISCOUNT_REMEDY)
    if name != "utilities":
        return pool.add_all(pair)
    utilities = tuple(parse_symbolic(str(text)) for text in pair)
    for utility in utilities:
        if SHARE not in utility.names or "others(" in utility.text:
            remedy = f"Write each in the player's own share, {SHARE}, as in: sqrt({SHARE}), {SHARE}"
            raise GameError(f"the utility '{utility.text[:40]}' is not a formula in {SHARE}", remedy)
        pool.add_all(own for own in utility.names if own != SHARE)
    if SHARE in pool.finish().parameters:
        raise GameError(f"{SHARE} is a player's share, and also a parameter", "Rename the parameter.")
    return utilities


def bargaining_game(
    pie: object = 1,
    *,
    discount: object = None,
    rounds: object = math.inf,
    outside: object = 0,
    utilities: str | Sequence[str] | None = None,
    players: Sequence[str] = ("Player 1", "Player 2"),
    title: str = "",
    parameters: Mapping[str, object] | None = None,
) -> BargainingGame:
    """Two players who divide a pie. A number may be a formula in letters, given as a string.

    Args:
        pie: What there is to divide.
        discount: One factor, or one each. Alternating offers need it, unless there is a last round.
        rounds: How many offers can be made. The first player makes the first.
        outside: What each gets by walking out, measured like the pie: one number, or one each.
        utilities: Formulas in the player's own share, x: one, or one each.
        players: The two players' names.
        title: What the game is called.
        parameters: Name → default value, or None, for the letters.

    Returns:
        The game, for the concepts "spne", "nash-bargaining" and "kalai-smorodinsky".

    Examples:
        >>> answer = subgame.solve(subgame.bargaining_game(discount="d"), "spne")
        >>> [str(payoff) for payoff in answer.equilibria[0].payoffs]
        ['1/(d + 1)', 'd/(d + 1)']
    """
    given = {"pie": pie, "discount": discount, "rounds": rounds, "outside": outside, "utilities": utilities}
    settings = {
        name: np.ravel(np.array(x, dtype=object)).tolist() for name, x in given.items() if x is not None
    }
    return assemble_bargaining(players, settings, PoolBuilder(parameters), {}, title=title)
