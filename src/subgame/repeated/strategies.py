"""Strategies with finitely many states: the built-in ones, and the automaton of players who use them."""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from subgame.base.budget import Budget
from subgame.base.errors import GameError, did_you_mean
from subgame.base.numbers import ONE, ZERO
from subgame.base.options import number_option
from subgame.base.voice import option
from subgame.games.automaton import Automaton, Cell, Mix
from subgame.games.table import Table
from subgame.repeated.machines import MACHINES, Machine, Roles, next_state

MAX_STATES = 500  # of all players together
MAX_MOVES = 250_000  # states times the cells of the table

# Those that take a probability after a colon, with its default.
_CHANCY = {"generous-tit-for-tat": Fraction(1, 3), "random": Fraction(1, 2)}
_OTHER_NAMES = {"grim-trigger": "grim", "pavlov": "win-stay-lose-shift"}
BUILT_IN = (*MACHINES, *_CHANCY)


class TooManyStates(GameError):
    """The strategy is past the limit of what can be tested."""


@dataclass(frozen=True, eq=False)
class Strategy:
    """One player's, in any seat. `play(state, seat)` is a mix, and `after(state, seat, cell)` a state."""

    name: str
    start: int
    play: Callable[[int, int], Mix]
    after: Callable[[int, int, Cell], int]
    uses_roles: bool = True


def require_roles(roles: Roles | None) -> Roles:
    if roles is None:
        raise GameError(
            "it is unclear what cooperating means in this game", f"Say it with {option('cooperate', 'A,B')}."
        )
    return roles


def built_in_name(given: str) -> str:
    """The name as it is listed, with any probability."""
    name, colon, chance = given.strip().lower().partition(":")
    name = "-".join(name.replace("_", " ").split())
    name = _OTHER_NAMES.get(name, name)
    if name not in BUILT_IN:
        raise GameError(f"there is no strategy or file '{given}'", did_you_mean(name, BUILT_IN, "strategies"))
    if colon and name not in _CHANCY:
        raise GameError(f"{name} takes no probability", f"For slips, use {option('noise', 'P')}.")
    return f"{name}:{number_option(f'the probability of {name}', chance, most=1)}" if colon else name


def built_in(name: str, roles: Roles) -> Strategy:
    """Any action but the cooperative one counts as defecting."""
    kind, _, given = name.partition(":")
    chance = Fraction(given) if given else _CHANCY.get(kind, ZERO)
    machine: Machine = MACHINES.get(kind) or MACHINES["always-defect" if kind == "random" else "tit-for-tat"]

    def play(state: int, seat: int) -> Mix:
        cooperation = ONE if state else chance
        return mixed([(roles.cooperate[seat], cooperation), (roles.defect[seat], 1 - cooperation)])

    def after(state: int, seat: int, cell: Cell) -> int:
        return next_state(machine, state, seat, [a != b for a, b in zip(cell, roles.cooperate, strict=True)])

    return Strategy(name, machine.start, play, after)


def mixed(parts: Sequence[tuple[int, Fraction]]) -> Mix:
    """The mix of these actions, which may repeat or have no chance."""
    return {action: sum((p for a, p in parts if a == action), ZERO) for action, chance in parts if chance}


def automaton_of(table: Table, seated: Sequence[Strategy], budget: Budget) -> Automaton:
    """The states that the players can be in together, after any history at all."""
    most = min(MAX_STATES, MAX_MOVES // math.prod(table.shape))
    too_many = TooManyStates(
        f"the strategy is too large to test: the limit is {MAX_STATES} states of all players together, "
        f"and {MAX_MOVES:,} for states times cells",
        "Use fewer states or a smaller table.",
    )
    if not most:
        raise too_many
    joint = [tuple(strategy.start for strategy in seated)]
    number, cells = {joint[0]: 0}, list(np.ndindex(*table.shape))
    plays: list[list[Mix]] = []
    moves: list[dict[Cell, int]] = []
    histories: list[tuple[Cell, ...]] = [()]
    for state, own in enumerate(joint):  # the list grows
        budget.check("listing the strategy's states")
        play = [strategy.play(own[seat], seat) for seat, strategy in enumerate(seated)]
        plays.append(play)
        moves.append({})
        for cell in sorted(cells, key=lambda cell: _strangeness(cell, play)):
            then = tuple(strategy.after(own[seat], seat, cell) for seat, strategy in enumerate(seated))
            if then not in number:
                if len(joint) == most:
                    raise too_many
                number[then] = len(joint)
                joint.append(then)
                histories.append((*histories[state], cell))
            moves[state][cell] = number[then]
    return Automaton(table, plays, moves, histories)


def _strangeness(cell: Cell, play: Sequence[Mix]) -> tuple[int, list[bool]]:
    """Histories with few deviators come first, and among those the first player's."""
    keeps = [action in mix for action, mix in zip(cell, play, strict=True)]
    return keeps.count(False), keeps
