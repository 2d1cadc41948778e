"""The replicator dynamic from one start: by generations, or in continuous time.

With mutation μ, a share μ of the offspring (in continuous time, individuals at the rate μ) take a strategy
drawn uniformly from all of them. Without it the work is in log shares, so that no share leaves the simplex
and a rare strategy is never rounded to extinction.
"""

from __future__ import annotations

import math
import warnings
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction

import numpy as np

from subgame.base.arrays import Floats
from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.base.numbers import ONE, ZERO, number_text, to_float
from subgame.base.voice import option
from subgame.evolution.flow import Flow
from subgame.evolution.population_game import PopulationGame
from subgame.evolution.series import ExactRow, Series, stride

_SHORT_DENOMINATOR = 10_000
_MOST_EXACT_ROWS = 20
_TOLERANCE = 1e-12
_STIFF_FROM = 1e5  # time × speed
_LONGEST = 1e300


def background_fitness(lowest: Fraction, given: Fraction | None) -> tuple[Fraction, tuple[str, ...]]:
    """What to add to every payoff so that none is negative, and the note that says so."""
    if given is not None and lowest + given < 0:
        raise GameError(
            f"with a background of {number_text(given)}, fitness can be negative",
            f"Give at least {number_text(-lowest)}, or leave it out.",
        )
    if given is not None:
        return given, (f"A background fitness of {number_text(given)} is added to every payoff.",)
    if lowest >= 0:
        return ZERO, ()
    return 1 - lowest, (
        f"Fitness cannot be negative, so a background of {number_text(1 - lowest)} is added to every payoff, "
        f"which makes the lowest fitness 1. Choose another with {option('background')}.",
    )


def by_generations(
    flow: Flow,
    start: Sequence[Fraction],
    generations: int,
    budget: Budget,
    mutation: Fraction = ZERO,
    background: Fraction | None = None,
) -> Series:
    """Each generation multiplies a share by its fitness over the mean. With no fitness at all, it stays."""
    population_game = flow.population_game
    added, notes = background_fitness(
        min(met.payoffs.min() for met in population_game.encounters), background
    )
    payoffs = [met.payoffs + added for met in population_game.encounters]
    relative = flow.weighted([own / (own.max() or ONE) for own in payoffs])
    every, logs, even, rate = stride(generations), _logs(start), flow.uniform(), float(mutation)
    rows = [(0, flow.from_logs(logs))]
    with budget.guard() as stop, np.errstate(divide="ignore"):
        for generation in range(1, generations + 1):
            budget.check("following generations", generation / generations)
            offspring = logs + np.log(flow.earnings(flow.from_logs(logs), relative))
            logs = flow.recentred(np.where(flow.totals(1.0 * np.isfinite(offspring)) > 0, offspring, logs))
            if rate:
                logs = np.log((1 - rate) * flow.from_logs(logs) + rate * even)
            if generation % every == 0 or generation == generations:
                rows.append((generation, flow.from_logs(logs)))
    shares = np.array([state for _, state in rows])
    exact_rows = min(len(rows), _MOST_EXACT_ROWS) if every == 1 else 1
    return Series(
        population_game.labels,
        "generation",
        tuple(time for time, _ in rows),
        shares,
        flow.shown_earnings(shares, payoffs),
        exact_rows=tuple(_exact_generations(population_game, start, exact_rows, added, mutation)),
        notes=notes + _mutation_note(mutation, "a share {} of the offspring"),
        stopped=stop.reason,
        one_population=population_game.single,
    )


def _exact_generations(
    population_game: PopulationGame,
    start: Sequence[Fraction],
    most: int,
    background: Fraction,
    mutation: Fraction,
) -> Iterator[ExactRow]:
    shares = list(start)
    for _ in range(most):
        if any(share.denominator > _SHORT_DENOMINATOR for share in shares):
            return
        fitness = [earned + background for earned in population_game.fitness(shares)]
        yield tuple(shares), tuple(fitness)
        for own in population_game.slices:
            offspring = [share * earned for share, earned in zip(shares[own], fitness[own], strict=True)]
            offspring = offspring if any(offspring) else shares[own]
            total = sum(offspring)
            shares[own] = [(1 - mutation) * born / total + mutation / len(offspring) for born in offspring]


def in_continuous_time(
    flow: Flow,
    start: Sequence[Fraction],
    time: Fraction,
    budget: Budget,
    mutation: Fraction = ZERO,
    rows: int = 1000,
) -> Series:
    """The orbit of x' = x (f - mean f) + μ (1/n - x), at `rows` even steps after the start."""
    from scipy.integrate import DOP853, LSODA

    pace = max(flow.speed, mutation)
    if time * pace > _LONGEST:
        raise GameError("this time is too long for payoffs of this size", f"Give a shorter {option('time')}.")
    length = float(time * pace)
    origin, field, state_of = (
        _with_mutation(flow, start, float(flow.speed / pace), float(mutation / pace))
        if mutation
        else _in_log_shares(flow, start)
    )
    method = LSODA if length > _STIFF_FROM else DOP853
    solver = method(lambda _, y: field(y), 0.0, origin, length, rtol=_TOLERANCE, atol=_TOLERANCE)
    marks = np.linspace(0, length, rows + 1)
    states = [np.array(start, dtype=np.float64)]
    with budget.guard() as stop, warnings.catch_warnings():
        warnings.filterwarnings("ignore", "lsoda")  # its failure is reported below
        while len(states) <= rows:
            budget.check("following the orbit", len(states) / rows)
            solver.step()
            if solver.status == "failed" or not np.isfinite(solver.y).all():
                stop.reason = "the orbit could not be followed accurately any further"
                break
            if len(passed := marks[len(states) : np.searchsorted(marks, solver.t, side="right")]):
                states += map(state_of, solver.dense_output()(passed).T)
    shares = np.array(states)
    times = tuple(to_float(time * row / rows) for row in range(len(states)))
    return Series(
        flow.population_game.labels,
        "time",
        times,
        shares,
        flow.fitness(shares),
        notes=_mutation_note(mutation, "individuals, at the rate {},"),
        stopped=stop.reason,
        one_population=flow.population_game.single,
    )


def _mutation_note(mutation: Fraction, who: str) -> tuple[str, ...]:
    if not mutation:
        return ()
    return (
        f"Mutation: {who.format(number_text(mutation))} take a strategy at random, perhaps the same one. "
        "The rest points above are those without mutation.",
    )


# The starting coordinates, their rates of change, and the state that coordinates stand for.
System = tuple[Floats, Callable[[Floats], Floats], Callable[[Floats], Floats]]


def _in_log_shares(flow: Flow, start: Sequence[Fraction]) -> System:
    logs = _logs(start)
    present = np.isfinite(logs)

    def state_of(coordinates: Floats) -> Floats:
        logs[present] = coordinates
        return flow.from_logs(logs)

    return logs[present], lambda coordinates: flow.growth(state_of(coordinates))[present], state_of


def _with_mutation(flow: Flow, start: Sequence[Fraction], selection: float, mutation: float) -> System:
    even = flow.uniform()

    def state_of(coordinates: Floats) -> Floats:
        weights = np.maximum(coordinates, 0)
        return weights / flow.totals(weights)

    def field(coordinates: Floats) -> Floats:
        return selection * flow.velocity(state_of(coordinates)) + mutation * (even - coordinates)

    return np.array(start, dtype=np.float64), field, state_of


def _logs(shares: Sequence[Fraction]) -> Floats:
    return np.array([math.log(x.numerator) - math.log(x.denominator) if x else -math.inf for x in shares])
