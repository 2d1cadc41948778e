"""Runs the parts of `evolve` that were asked for, within one budget."""

from __future__ import annotations

import itertools
from dataclasses import dataclass, replace
from fractions import Fraction

import numpy as np

from subgame.base.budget import Budget
from subgame.base.numbers import ZERO
from subgame.base.reasons import INTERRUPTED
from subgame.evolution.basins import estimated_basins, exact_basins, phase_line
from subgame.evolution.finite.process import Process
from subgame.evolution.finite.study import study
from subgame.evolution.outcome import Evolution, Examination
from subgame.evolution.points import Survey
from subgame.evolution.population_game import PopulationGame
from subgame.evolution.series import Series
from subgame.evolution.surveys import in_order, survey_population_game
from subgame.evolution.trajectories import by_generations, in_continuous_time

DEFAULT_GENERATIONS = 20
DEFAULT_SAMPLES = 1000
_MOST_EXAMINED = 60
_STRETCHES = (2, 5, 10, 25, 100, 1000)  # times the usual length, for a trajectory that has not arrived
_GONE = 1e-3  # a share that has as good as died out


@dataclass(frozen=True)
class Question:
    """The options of `evolve`, read and checked."""

    only_ess: bool = False
    explain: bool = False
    samples: int | None = None
    start: tuple[Fraction, ...] | None = None
    generations: int = DEFAULT_GENERATIONS
    time: Fraction | None = None
    open_ended: bool = False  # no length was asked for, so the trajectory may go on until it arrives
    mutation: Fraction = ZERO
    background: Fraction | None = None
    process: Process | None = None
    runs: int = 0
    seed: int = 0

    @property
    def goes_further(self) -> bool:
        return self.start is not None or self.process is not None


def forecast(population_game: PopulationGame, question: Question, budget: Budget) -> Evolution:
    result = _rest_points(population_game, question, budget.share(0.5) if question.goes_further else budget)
    if question.process and result.stopped != INTERRUPTED:
        own = budget if question.start is None else budget.share(0.5)
        finite = study(question.process, question.runs, question.seed, own)
        result = _with_stop(replace(result, finite=finite), finite.stopped)
    if question.start is not None and result.stopped != INTERRUPTED:
        series = _trajectory(result, question, question.start, budget)
        result = _with_stop(replace(result, trajectory=series), series.stopped)
    return result if result.stopped == INTERRUPTED else _with_basins(result, question, budget)


def _with_stop(result: Evolution, reason: str | None) -> Evolution:
    return replace(result, stopped=reason if reason == INTERRUPTED else result.stopped or reason)


def _rest_points(population_game: PopulationGame, question: Question, budget: Budget) -> Evolution:
    survey = Survey()
    with budget.guard() as stop:
        survey_population_game(population_game, survey, budget, question.only_ess)
    survey = in_order(survey)
    stopped = stop.reason or survey.gap
    examined, notes = survey.points if question.explain else [], []
    if len(examined) > _MOST_EXAMINED:
        examined = sorted(examined, key=lambda point: not point.nash)[:_MOST_EXAMINED]
        notes.append(f"The working covers {_MOST_EXAMINED} of the rest points, Nash points first.")
    if stopped and survey.has_every_ess:
        notes.append(
            "The search for evolutionarily stable states ran to its end, so none of those is missing."
        )
    return Evolution(
        population_game.game,
        population_game,
        tuple(survey.points),
        tuple(survey.continua),
        complete=stopped is None,
        stopped=stopped,
        only_ess=question.only_ess,
        notes=tuple(notes),
        steps=tuple(Examination(population_game, point) for point in examined),
    )


def _trajectory(result: Evolution, question: Question, start: tuple[Fraction, ...], budget: Budget) -> Series:
    generations, mutation = question.generations, question.mutation
    if question.process:
        from subgame.evolution.finite.simulation import simulate_population

        return simulate_population(question.process, start, generations, mutation, question.seed, budget)

    def follow(stretch: int) -> Series:
        if question.time is None:
            return by_generations(
                result.flow, start, generations * stretch, budget, mutation, question.background
            )
        return in_continuous_time(result.flow, start, question.time * stretch, budget, mutation)

    first = follow(1)
    ends = np.array([point.shares for point in result.rest_points if point.stable], dtype=np.float64)
    if not question.open_ended or mutation or not len(ends):
        return first
    for series in itertools.chain([first], map(follow, _STRETCHES)):
        if series.stopped:
            return series if series.stopped == INTERRUPTED else first
        if (abs(series.shares[-1] - ends) <= np.where(ends, ends / 100, _GONE)).all(axis=1).any():
            return series
        if (series.shares[-1] == series.shares[len(series.times) // 2]).all():  # it rests elsewhere
            break
    return first


def _with_basins(result: Evolution, question: Question, budget: Budget) -> Evolution:
    survey = Survey(list(result.rest_points), list(result.continua))
    if (
        result.population_game.single
        and len(result.population_game.labels) == 2
        and result.complete
        and not result.only_ess
    ):
        line = phase_line(result.population_game, survey)
        return replace(result, phase_line=line, basins=exact_basins(line))
    samples = question.samples
    if samples is None:
        may_attract = any(p.stable for p in survey.points) or any(own.nash_part for own in survey.continua)
        wanted = may_attract and len(survey.points) > 1 and not (question.goes_further or question.only_ess)
        samples = DEFAULT_SAMPLES if wanted else 0
    if not samples or not survey.points:
        return result
    with budget.guard() as stop:
        for done, basins in estimated_basins(result.flow, survey, samples, question.seed, budget):
            result = replace(result, basins=basins, samples=done)
    if not result.samples:
        result = replace(result, notes=(*result.notes, "The basins were not estimated."))
    return _with_stop(result, stop.reason)
