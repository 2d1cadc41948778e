"""Judging play in a repeated table at one discount factor, in exact arithmetic."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from flint import fmpq

from subgame.base.budget import Budget
from subgame.base.numbers import ONE, ZERO
from subgame.exact.linear_systems import Rational, solve_square, to_flint
from subgame.games.automaton import Automaton, Cell, Mix, chances_of
from subgame.games.table import Table

Payoffs = tuple[Fraction, ...]
_Step = tuple[
    Rational, dict[int, Rational]
]  # a round's payoff, and the discounted chances of the next states


class Standing(NamedTuple):
    """Whether a strategy is a Nash equilibrium, and whether it is subgame perfect."""

    nash: bool
    perfect: bool


def standing_at(automaton: Automaton, discount: Fraction, budget: Budget) -> Standing:
    """Each player's best plan, by policy iteration, against what the strategy gives from every state."""
    nash = perfect = True
    for player, size in enumerate(automaton.table.shape):
        plan = [_step(automaton, s, player, automaton.plays[s][player], discount) for s in automaton.states]
        choices = []
        for state in automaton.states:
            budget.check()
            choices.append([_step(automaton, state, player, {a: ONE}, discount) for a in range(size)])
        kept = best = _totals(plan, budget)
        while improved := {
            state: step
            for state, steps in enumerate(choices)
            if _total(step := max(steps, key=lambda one: _total(one, best)), best) > best[state]
        }:
            plan = [improved.get(state, step) for state, step in enumerate(plan)]
            best = _totals(plan, budget)
        nash, perfect = nash and best[0] == kept[0], perfect and best == kept
    return Standing(nash, perfect)


def _step(automaton: Automaton, state: int, player: int, mix: Mix, discount: Fraction) -> _Step:
    earned, then = ZERO, dict[int, Rational]()
    for cell, chance in automaton.outcomes(state, player, mix):
        earned += chance * automaton.table.payoffs[player, *cell]
        following = automaton.moves[state][cell]
        then[following] = then.get(following, 0) + to_flint(chance * discount)
    return to_flint(earned), then


def _total(step: _Step, totals: Mapping[int, Rational]) -> Rational:
    return step[0] + sum(weight * totals[state] for state, weight in step[1].items())


def _totals(plan: Sequence[_Step], budget: Budget) -> dict[int, Rational]:
    budget.check()
    equations = [
        {s: -weight for s, weight in then.items() if weight} | {state: fmpq(1) - then.get(state, 0)}
        for state, (_, then) in enumerate(plan)
    ]
    return solve_square(equations, [earned for earned, _ in plan], budget)


def expected(table: Table, play: Sequence[Mix], player: int) -> Fraction:
    return sum((chance * table.payoffs[player, *cell] for cell, chance in chances_of(play)), ZERO)


def temptation(table: Table, play: Sequence[Mix], player: int) -> Fraction:
    """What the best reply gains in one round."""
    replies = ([*play[:player], {action: ONE}, *play[player + 1 :]] for action in range(table.shape[player]))
    return max(expected(table, reply, player) for reply in replies) - expected(table, play, player)


class Enforced(NamedTuple):
    """The average `payoffs` of playing `cell` now, with the promise of `promised` from the next round on."""

    payoffs: Payoffs
    cell: Cell
    promised: Payoffs


def shortfall(table: Table, corners: Sequence[Enforced], discount: Fraction) -> Fraction:
    """How far a polygon, given anticlockwise, is from generating itself; if 0, all of it is subgame perfect.

    Each corner must be the average that it claims, promise a point of the polygon, and leave nobody a gain
    when a deviator gets their worst point (Abreu, Pearce and Stacchetti, 1990).
    """
    points, faults = [corner.payoffs for corner in corners], [ZERO]
    for payoffs, cell, promised in corners:
        faults.append(distance_outside(points, promised))
        for k in range(2):
            faults.append(abs((1 - discount) * table.payoffs[k, *cell] + discount * promised[k] - payoffs[k]))
            gain = temptation(table, [{action: ONE} for action in cell], k)
            faults.append((1 - discount) * gain - discount * (promised[k] - min(p[k] for p in points)))
    return max(faults)


def distance_outside(polygon: Sequence[Sequence[Rational]], point: Sequence[Rational]) -> Rational:
    """The least change in each payoff that brings the point into the polygon, which may be flat."""
    edges = zip(polygon, [*polygon[1:], polygon[0]], strict=True)
    normals = [(b[1] - a[1], a[0] - b[0]) for a, b in edges if a != b]
    normals += [(1, 0), (-1, 0), (0, 1), (0, -1)]
    beyond = (
        (x * point[0] + y * point[1] - max(x * p[0] + y * p[1] for p in polygon)) / (abs(x) + abs(y))
        for x, y in normals
    )
    return max(point[0] * 0, *beyond)


Path = Sequence[Sequence[Mix]]  # the play of each round


def is_perfect_plan(
    table: Table, path: Path, punishments: Sequence[Sequence[Path]], discount: Fraction
) -> bool:
    """Whether a path to the last round is subgame perfect, and so is every punishment that it may call for.

    `punishments[n][k]` is the path that follows when player k deviates with n rounds still to come. Nothing
    follows from a deviation in a round whose play is an equilibrium of the table.
    """
    players = range(len(table.players))

    def total(rounds: Path, player: int) -> Fraction:
        return sum((discount**t * expected(table, play, player) for t, play in enumerate(rounds)), ZERO)

    threats = [[total(own[k], k) for k in players] for own in punishments[: len(path)]]
    if any(len(own) != n for n, level in enumerate(punishments) for own in level):
        return False
    for rounds in (path, *(own for level in punishments[: len(path)] for own in level)):
        later = [ZERO for _ in players]
        for left, play in enumerate(reversed(rounds)):
            gains = [temptation(table, play, k) for k in players]
            deterred = all(gains[k] <= discount * (later[k] - threats[left][k]) for k in players)
            if any(gains) and not (deterred and all(len(mix) == 1 for mix in play)):
                return False
            later = [expected(table, play, k) + discount * later[k] for k in players]
    return True
