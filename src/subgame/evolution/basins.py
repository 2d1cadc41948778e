"""Which starts lead where: exactly on a line, and by sampling in more dimensions."""

from __future__ import annotations

import itertools
import math
import warnings
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

import numpy as np

from subgame.base.arrays import Floats, Ints
from subgame.base.budget import Budget
from subgame.base.numbers import Number
from subgame.evolution.flow import Flow
from subgame.evolution.intervals import wilson_interval
from subgame.evolution.points import Survey
from subgame.evolution.population_game import PopulationGame

UNSETTLED = -1
_STEPS = 600
_TOLERANCE = 1e-4  # of a log share, per step
_CAPTURE = 1e-3  # the distance at which a stable rest point claims an orbit
_NEGLIGIBLE = 5e-4  # a share, or a growth rate, at the end of a run
_NEARBY, _ARRIVED = 0.05, 1e-4  # distances from a rest point
_VERY_LONG, _STIFF_STEPS = 1e12, 5_000
_LONGEST_STEP = 1e100
_BATCH_CELLS = 2_000_000


@dataclass(frozen=True)
class Stretch:
    """The shares of the first of two strategies between two rest points; `towards` is None if none moves."""

    low: Number
    high: Number
    towards: int | None


@dataclass(frozen=True)
class Basin:
    """The share of all starts that end at a rest point or on a continuum; with neither, that never settle.

    An estimate has a 95% `interval`.
    """

    rest_point: int | None
    continuum: int | None
    share: Number
    interval: tuple[float, float] | None = None


def phase_line(population_game: PopulationGame, survey: Survey) -> tuple[Stretch, ...]:
    """For one population with two strategies, whose rest points are all known."""
    shares = [point.shares for point in survey.points]
    order = sorted(range(len(shares)), key=lambda k: _first_share(shares[k]))
    stretches = []
    for left, right in itertools.pairwise(order):
        middle = (_first_share(shares[left]) + _first_share(shares[right])) / 2
        first, second = population_game.fitness([middle, 1 - middle])
        towards = None if first == second else right if first > second else left
        stretches.append(Stretch(shares[left][0], shares[right][0], towards))
    return tuple(stretches)


def _first_share(shares: tuple[Number, ...]) -> Fraction:
    """From the smaller share, which a float holds more accurately."""
    return Fraction(shares[0]) if shares[0] < shares[1] else 1 - Fraction(shares[1])


def exact_basins(line: tuple[Stretch, ...]) -> tuple[Basin, ...]:
    lengths: dict[int, Number] = {}
    for stretch in line:
        if stretch.towards is not None:
            lengths[stretch.towards] = lengths.get(stretch.towards, 0) + stretch.high - stretch.low
    return tuple(Basin(position, None, lengths[position]) for position in sorted(lengths))


def estimated_basins(
    flow: Flow, survey: Survey, samples: int, seed: int, budget: Budget
) -> Iterator[tuple[int, tuple[Basin, ...]]]:
    """From starts drawn uniformly from each population's simplex: how many so far, and the estimate."""
    random = np.random.default_rng(seed)
    batch = max(
        1, min(10_000, _BATCH_CELLS // max(1, *(met.groups.size for met in flow.population_game.encounters)))
    )
    ends = Counter({k: 0 for k, point in enumerate(survey.points) if point.stable})
    for done in range(0, samples, batch):
        budget.check("estimating basins", done / samples)
        weights = random.exponential(size=(min(batch, samples - done), len(flow.population_game.labels)))
        ends.update(destinations(flow, survey, weights / flow.totals(weights), budget).tolist())
        yield ends.total(), _tallied(ends, len(survey.points))


def _tallied(ends: Counter[int], points: int) -> tuple[Basin, ...]:
    samples = ends.total()
    return tuple(
        Basin(
            end if 0 <= end < points else None,
            end - points if end >= points else None,
            ends[end] / samples,
            wilson_interval(ends[end], samples),
        )
        for end in sorted(ends, key=lambda end: math.inf if end == UNSETTLED else end)
    )


def destinations(flow: Flow, survey: Survey, starts: Floats, budget: Budget) -> Ints:
    """For each row of `starts`: a rest point's position, a continuum's after those, or UNSETTLED."""
    places = np.array([point.shares for point in survey.points], dtype=np.float64)
    captors = [(k, _capture_radius(places, k)) for k, point in enumerate(survey.points) if point.stable]
    ends, moving = np.full(len(starts), UNSETTLED), np.arange(len(starts))
    with np.errstate(divide="ignore"):
        logs = np.log(starts)
    steps, slopes = np.full((len(starts), 1), 0.5), flow.growth(starts)
    for _ in range(_STEPS // 10):
        budget.check()
        for _ in range(10):
            logs, slopes, steps = _advance(flow, logs, slopes, steps)
        states = flow.from_logs(logs)
        for position, radius in captors:
            ends[moving[np.abs(states - places[position]).max(axis=1) <= radius]] = position
        still = ends[moving] == UNSETTLED
        moving, logs, slopes, steps, states = (own[still] for own in (moving, logs, slopes, steps, states))
        if not len(moving):
            return ends
    ends[moving] = _on_continua(flow, survey, places, states)
    corners = {position for continuum in survey.continua for position in continuum.corners}
    doubtful = [k for k, point in enumerate(survey.points) if point.nash and k not in corners]
    gaps = np.abs(states[:, None] - places[doubtful]).max(axis=2).min(axis=1, initial=1.0)
    if (slow := (ends[moving] == UNSETTLED) & (gaps < _NEARBY) & np.isfinite(logs).all(axis=1)).any():
        ends[moving[slow]] = _slow_ends(flow, places, doubtful, dict(captors), logs[slow], budget)
    return ends


def _slow_ends(
    flow: Flow, places: Floats, candidates: list[int], captors: dict[int, float], logs: Floats, budget: Budget
) -> Ints:
    """Where orbits end that crawl near a Nash point: they may be arriving, or only passing by.

    A stiff solver follows them for a very long time. A point that is not stable claims an orbit only if
    every strategy that it lacks is still dying out.
    """
    from scipy.integrate import LSODA

    def field(_: float, flat: Floats) -> Floats:
        return flow.growth(flow.from_logs(flat.reshape(logs.shape))).ravel()

    band, earlier = logs.shape[1] - 1, logs
    solver = LSODA(field, 0.0, logs.ravel(), _VERY_LONG, rtol=1e-8, atol=1e-8, lband=band, uband=band)
    with warnings.catch_warnings(action="ignore"):  # where it gives up, the orbits stay unsettled
        for _ in range(_STIFF_STEPS):
            budget.check()
            if solver.t < _VERY_LONG / 100:
                earlier = solver.y.reshape(logs.shape).copy()
            if solver.step() or solver.status != "running":
                break
    last = flow.recentred(solver.y.reshape(logs.shape))
    states = flow.from_logs(last)
    fading = (last < flow.recentred(earlier) - 1 / 2) | (states < 10 / _VERY_LONG)  # or too rare to move
    ends = np.full(len(logs), UNSETTLED)
    for position in candidates:
        near = np.abs(states - places[position]).max(axis=1) <= captors.get(position, _ARRIVED)
        arriving = position in captors or fading[:, places[position] == 0].all(axis=1)
        ends[near & arriving] = position
    return ends


def _capture_radius(places: Floats, position: int) -> float:
    gaps = np.abs(np.delete(places, position, axis=0) - places[position]).max(axis=1)
    return min(_CAPTURE, gaps.min(initial=1.0) / 100)


def _advance(flow: Flow, logs: Floats, first: Floats, steps: Floats) -> tuple[Floats, Floats, Floats]:
    """One attempt at a step of Bogacki and Shampine (1989) in log shares; each orbit has its own length."""
    second = flow.growth(flow.from_logs(logs + steps / 2 * first))
    third = flow.growth(flow.from_logs(logs + steps * 3 / 4 * second))
    ahead = flow.recentred(logs + steps * (2 * first + 3 * second + 4 * third) / 9)
    last = flow.growth(flow.from_logs(ahead))
    errors = steps * np.abs(-5 * first + 6 * second + 8 * third - 9 * last) / 72
    excess = (errors / (1 + np.minimum(np.abs(logs), np.abs(ahead)))).max(axis=1, keepdims=True) / _TOLERANCE
    taken = excess <= 1
    steps = np.minimum(steps * np.clip(0.8 / np.cbrt(excess + 1e-9), 0.1, 5), _LONGEST_STEP)
    return np.where(taken, ahead, logs), np.where(taken, last, first), steps


def _on_continua(flow: Flow, survey: Survey, places: Floats, states: Floats) -> Ints:
    """The continuum on which each orbit has stopped, if it has."""
    ends = np.full(len(states), UNSETTLED)
    growth = flow.growth(states)
    stopped = growth.max(axis=1) < _NEGLIGIBLE
    for index, continuum in enumerate(survey.continua):
        unused = ~places[list(continuum.corners)].any(axis=0)
        level = (np.abs(growth[:, ~unused]) < _NEGLIGIBLE).all(axis=1)
        inside = (states[:, unused] < _NEGLIGIBLE).all(axis=1)
        ends[stopped & level & inside & (ends == UNSETTLED)] = len(places) + index
    return ends
