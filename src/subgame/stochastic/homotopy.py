"""One stationary equilibrium, at the end of an interior path, in floating point.

Each probability times its action's shortfall from the best is held at a small weight times μ, which falls
from 1 to 0 while the payoffs are turned up from nothing. At μ = 1 there is one solution, and for almost all
weights a smooth path leads from it to an equilibrium. One unknown y stands for a probability and its
shortfall at once, by the smoothing of Chen, Harker, Kanzow and Smale.

States touch each other only through their values. So Newton's method solves each state's small system first,
and is left with one unknown for each state and player.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

import numpy as np

from subgame.base.arrays import Floats
from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.games.states import END, Stationary
from subgame.games.stochastic import StochasticGame

_MOST_ENTRIES = 40_000_000  # of the dense array of transitions
_MOST_VALUES = 4_000  # states times players
_STOPS = (1e-2, 1e-6, 1e-8, 1e-10, 1e-12, 1e-14)  # the values of μ at which the path offers what it has
_MOST_STEPS = 20_000
_LEAST_STEP = 1e-6  # times the root of μ, which is the size of the path's sharpest bends
_LOG_OF_NOTHING = -150.0
_POLISHES, _MOST_POLISHED = 8, 1_500  # rounds, and unknowns
_CORRECTIONS = 6
_LEAST_COSINE = 0.85  # between one tangent and the next
_LOG_WEIGHT = 0.05  # of log μ, in the length of a step


class Point(NamedTuple):
    """Or a direction. `y` is [state, slot], with a slot for each action of each player."""

    y: Floats
    values: Floats  # [state, player]
    log: float  # of μ

    def plus(self, step: float, other: Point) -> Point:
        return Point(self.y + step * other.y, self.values + step * other.values, self.log + step * other.log)

    def dot(self, other: Point) -> float:
        """The values follow from the rest, and so do not count."""
        return float(np.vdot(self.y, other.y)) + _LOG_WEIGHT**2 * self.log * other.log


class Path:
    def __init__(self, game: StochasticGame, seed: tuple[int, int]) -> None:
        self.game, self.count = game, len(game.players)
        shapes = np.array([state.shape for state in game.states])
        self.shape = shapes.max(axis=0).tolist()
        states = len(shapes)
        if states**2 * math.prod(self.shape) > _MOST_ENTRIES or states * self.count > _MOST_VALUES:
            raise GameError("this game is too large to solve", "Use fewer states, players or actions.")
        self.owner = np.repeat(np.arange(self.count), self.shape)
        self.slots = [
            slice(end - size, end) for size, end in zip(self.shape, np.cumsum(self.shape), strict=True)
        ]
        self.real = np.concatenate(list(map(np.arange, self.shape))) < shapes[:, self.owner]
        self.membership = np.eye(self.count)[self.owner]  # [slot, player]
        self.weights = np.random.default_rng(seed).uniform(0.5, 1.5, self.real.shape) * self.real
        self.weights /= (self.weights @ self.membership)[:, self.owner]
        self.factors = np.array([game.factors(k, game.float_numbers)[:END] for k in range(self.count)]).T
        self.payoffs, self.transitions = self._arrays()

    def _arrays(self) -> tuple[Floats, Floats]:
        """[state, actions..., player], with each player's range made 1; and [state, actions..., state]."""
        numbers, states = np.array(self.game.float_numbers), len(self.real)
        payoffs, odds = (
            np.zeros((states, *self.shape, self.count)),
            np.zeros((states, *self.shape, states + 1)),
        )
        for k, state in enumerate(self.game.states):
            for profile, outcome in state.profiles():
                payoffs[k, *profile] = numbers[list(outcome.payoffs)]
                if outcome.draw:
                    targets, indexes = np.array(outcome.draw).T
                    np.add.at(odds[k, *profile], targets, numbers[indexes])
        flat = payoffs.reshape(-1, self.count)
        ranges = np.maximum(flat.max(axis=0), 0) - np.minimum(flat.min(axis=0), 0)
        return payoffs / np.where(ranges > 0, ranges, 1), np.ascontiguousarray(odds[..., :END])

    def candidates(self, budget: Budget) -> Iterator[Stationary]:
        """Ever better ones. It ends early if the path is lost."""
        point = Point(self.weights - 1, np.zeros(self.factors.shape), 0.0)
        tangent = self._newton(point, Point(0 * point.y, point.values, -1.0))[1]
        step, stops = 0.3, list(_STOPS)
        for _ in range(_MOST_STEPS):
            budget.check("following the path", max(0.0, point.log / math.log(_STOPS[-1])))
            step = min(step, 2 / (abs(tangent.log) + 1e-300))
            if (moved := self._step(point, tangent, step)) is None:
                if (step := step / 2) < _LEAST_STEP * math.exp(point.log / 2):
                    break
                continue
            point, tangent, corrections = moved
            step *= 1.8 if corrections <= 3 else 1.1
            if point.log < math.log(stops[0]):
                yield from self._strategies(point)
                if not (stops := [mu for mu in stops if math.log(mu) < point.log]):
                    return
        yield from self._strategies(point)

    def _step(self, point: Point, tangent: Point, step: float) -> tuple[Point, Point, int] | None:
        point, last = point.plus(step, tangent), step / 1.5
        for done in range(1, _CORRECTIONS + 1):
            try:
                with np.errstate(all="raise", under="ignore"):
                    change, onward = self._newton(point, tangent)
            except (np.linalg.LinAlgError, FloatingPointError, OverflowError):
                return None
            point, size = point.plus(1, change), math.sqrt(change.dot(change))
            if size < 1e-2 * min(step, math.exp(point.log / 2)):
                return (
                    (point, onward, done) if onward.dot(tangent) > _LEAST_COSINE and point.log < 0 else None
                )
            if not size < 0.6 * last:
                return None
            last = size
        return None

    def _split(self, point: Point) -> tuple[Floats, Floats, Floats]:
        """The probabilities, the shortfalls, and their sums. The smaller of a pair is found without loss."""
        product = self.weights * math.exp(point.log)
        root = np.where(self.real, np.sqrt(point.y**2 + 4 * product), 1.0)
        large = (abs(point.y) + root) / 2
        small, played = product / large, point.y > 0
        return np.where(played, large, small) * self.real, np.where(played, small, large), root

    def _against(self, array: Floats, chances: Floats, *kept: int) -> Floats:
        """[state, actions of the kept players..., last axis], averaged over the other players' actions."""
        operands: list[Any] = [array, list(range(self.count + 2))]
        for other in set(range(self.count)) - set(kept):
            operands += [chances[:, self.slots[other]], [0, other + 1]]
        return np.einsum(*operands, [0, *(k + 1 for k in kept), self.count + 1])

    def _linearised(self, point: Point) -> tuple[Floats, Floats, Floats]:
        """By state: the Jacobian in its own unknowns, its errors and their slopes in log μ, and its exits."""
        mu, (states, slots), count = math.exp(point.log), self.real.shape, self.count
        chances, shortfalls, root = self._split(point)
        rising, drift = chances / root, self.weights * mu / root  # of a probability, in y and in log μ
        later = self.factors * point.values
        stage = (1 - mu) * self.payoffs + (self.transitions.reshape(-1, states) @ later).reshape(
            self.payoffs.shape
        )
        now = np.hstack([self._against(self.payoffs[..., [k]], chances, k)[..., 0] for k in range(count)])
        onward = np.hstack([self._against(self.transitions, chances, k) for k in range(count)])
        worths = (1 - mu) * now + np.einsum("sat,ta->sa", onward, later[:, self.owner])
        cross = np.zeros((states, slots, slots))
        for i, j in itertools.permutations(range(count), 2):
            cross[:, self.slots[i], self.slots[j]] = self._against(stage[..., [i]], chances, i, j)[..., 0]

        # A state's own unknowns are its y and its values; a slot that it lacks has the equation -dy = 0.
        real = self.real[..., None]
        local = np.zeros((states, slots + count, slots + count))
        local[:, :slots, :slots] = cross * rising[:, None] * real
        local[:, range(slots), range(slots)] = -shortfalls / root
        local[:, :slots, slots:] = -self.membership * real
        local[:, slots:, :slots] = self.membership.T * rising[:, None]
        errors = (worths + shortfalls - point.values[:, self.owner] - mu) * self.real
        slopes = (np.einsum("sab,sb->sa", cross, drift) + drift - mu * (now + 1)) * self.real
        sides = [
            np.hstack([errors, chances @ self.membership - 1]),
            np.hstack([slopes, drift @ self.membership]),
        ]
        return local, np.stack(sides, axis=-1), onward * real

    def _newton(self, point: Point, tangent: Point) -> tuple[Point, Point]:
        """The correction at right angles to `tangent`, and the path's own unit tangent, on that side."""
        (states, slots), count = self.real.shape, self.count
        local, sides, onward = self._linearised(point)
        inverse = -np.linalg.inv(local)
        free, by_log = np.moveaxis(inverse @ sides, -1, 0)

        def by_values(rows: Any) -> Floats:
            """How these combinations of a state's own unknowns move with every state's values."""
            each = [rows[..., own] @ onward[:, own] for own in self.slots]
            return (np.stack(each, axis=-1) * self.factors).reshape(-1, states * count)

        along = np.einsum("sa,sab->sb", tangent.y, inverse[:, :slots])[:, None]
        system = np.empty((states * count + 1,) * 2)
        system[:-1, :-1] = by_values(inverse[:, slots:]) - np.eye(states * count)
        system[:-1, -1], system[-1, :-1] = by_log[:, slots:].ravel(), by_values(along).sum(axis=0)
        system[-1, -1] = np.vdot(tangent.y, by_log[:, :slots]) + _LOG_WEIGHT**2 * tangent.log
        right = np.zeros((len(system), 2))
        right[:-1, 0], right[-1] = -free[:, slots:].ravel(), (-np.vdot(tangent.y, free[:, :slots]), 1)

        def direction(solved: Floats, constant: Floats | float) -> Point:
            values = solved[:-1].reshape(states, count)
            pushed = np.einsum("sat,ta->sa", onward, (self.factors * values)[:, self.owner])
            own = constant + solved[-1] * by_log + np.einsum("sab,sb->sa", inverse[..., :slots], pushed)
            return Point(own[:, :slots], values, float(solved[-1]))

        change, ahead = map(direction, np.linalg.solve(system, right).T, (free, 0.0))
        return change, ahead.plus(1 / math.sqrt(ahead.dot(ahead)) - 1, ahead)

    def _polished(self, point: Point) -> Point:
        """Newton's method at μ = 0 on the actions in use, by least squares, which ties do not upset."""
        (states, slots), count = self.real.shape, self.count
        point = point._replace(log=_LOG_OF_NOTHING)
        used = np.hstack([point.y > 0, np.ones((states, count), dtype=bool)])
        state, place = np.nonzero(used)
        is_slot = place < slots
        owner = self.owner[place[is_slot]]
        for _ in range(_POLISHES if len(state) <= _MOST_POLISHED else 0):
            local, sides, onward = self._linearised(point)
            if not 1e-15 * (1 + abs(point.values).max()) < abs(errors := sides[used][:, 0]).max() < 1:
                break
            jacobian = local[state[:, None], place[:, None], place] * (state[:, None] == state)
            leads = (
                onward[state[is_slot], place[is_slot], :, None] * self.factors * np.eye(count)[owner, None]
            )
            jacobian[np.ix_(is_slot, ~is_slot)] += leads.reshape(len(owner), -1)
            change = np.zeros(used.shape)
            change[used] = np.linalg.lstsq(jacobian, -errors, rcond=1e-10)[0]
            point = point.plus(1, Point(change[:, :slots], change[:, slots:], 0.0))
        return point

    def _strategies(self, point: Point) -> Iterator[Stationary]:
        """Polished, if it is near the end, and then as it stands."""
        candidates = [np.maximum(self._polished(point).y, 0)] if point.log < math.log(_STOPS[1]) else []
        for kept in (*candidates, self._split(point)[0]):
            if (totals := kept @ self.membership).min() > 0:
                rows = (kept / totals[:, self.owner]).tolist()
                yield [
                    [row[own][:size] for own, size in zip(self.slots, state.shape, strict=True)]
                    for row, state in zip(rows, self.game.states, strict=True)
                ]
