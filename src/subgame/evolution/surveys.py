"""Picks the way to find a population game's rest points."""

from __future__ import annotations

import itertools
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np

from subgame.base.budget import Budget, OutOfTime
from subgame.base.limits import MAX_LISTED
from subgame.base.numbers import ONE, ZERO
from subgame.evolution.ess_search import all_ess
from subgame.evolution.points import Continuum, Shares, Survey
from subgame.evolution.population_game import PopulationGame, linear_matrix
from subgame.evolution.rest_points import classify_separate, one_population, two_populations
from subgame.exact.linear_algebra import Matrix, Vector, support_of
from subgame.games.table import Table

_FLINT_FROM = 7  # strategies; FLINT's rationals are ten times as fast as Fractions, but take time to load
_ESS_FIRST_FROM = 13  # strategies; the full list may be cut short, and these matter most


def survey_population_game(
    population_game: PopulationGame, survey: Survey, budget: Budget, only_ess: bool = False
) -> None:
    """Add the rest points, or only the evolutionarily stable ones."""
    payoffs = [population.payoffs for population in population_game.populations]
    if not population_game.single:
        if len(payoffs) == 2 and not only_ess:
            with _in_fast_numbers([own.tolist() for own in payoffs], survey) as (first, second):
                two_populations(first, second, survey, budget)
        else:
            _pure_states(population_game, survey, budget, only_ess)
    elif (linear := linear_matrix(population_game.populations[0])) is None:
        _in_groups(population_game, survey, budget, only_ess)
    else:
        try:
            with _in_fast_numbers([linear], survey) as (matrix,):
                if only_ess:
                    all_ess(matrix, survey, budget)
                else:
                    _ess_first(matrix, survey, budget)
        finally:
            if population_game.group_size > 2:  # the matrix leaves out the term that all strategies share
                survey.points = [
                    replace(p, fitness=tuple(population_game.fitness(p.shares))) for p in survey.points
                ]


def in_order(survey: Survey) -> Survey:
    """The purest rest points first, and then in the order of the strategies."""

    def rank(position: int) -> tuple[object, ...]:
        shares = survey.points[position].shares
        support = support_of(shares)
        return len(support), support, [-share for share in shares]

    order = sorted(range(len(survey.points)), key=rank)
    moved = {old: new for new, old in enumerate(order)}
    continua = [replace(own, corners=tuple(sorted(moved[k] for k in own.corners))) for own in survey.continua]
    return replace(survey, points=[survey.points[old] for old in order], continua=continua)


def _ess_first(matrix: Matrix, survey: Survey, budget: Budget) -> None:
    if len(matrix) >= _ESS_FIRST_FROM:
        with suppress(OutOfTime):
            all_ess(matrix, survey, budget.share(0.75))
            survey.has_every_ess = survey.gap is None
    one_population(matrix, survey, budget)


def _in_groups(population_game: PopulationGame, survey: Survey, budget: Budget, only_ess: bool) -> None:
    from subgame.evolution.groups import group_rest_points

    try:
        group_rest_points(population_game, survey, budget)
    finally:
        if only_ess:
            survey.points, survey.continua = [p for p in survey.points if p.ess is not False], []
            if any(point.ess is None for point in survey.points):
                survey.gap = survey.gap or "the test for an ESS was undecided at some rest points"


def _pure_states(population_game: PopulationGame, survey: Survey, budget: Budget, only_ess: bool) -> None:
    """Every state in which each population is pure is at rest, and no other can be an ESS."""
    table = population_game.game
    assert isinstance(table, Table)
    profiles: Iterator[tuple[int, ...]] = np.ndindex(table.shape)
    if only_ess:
        strict = np.ones(table.shape, dtype=bool)
        for player, ranks in enumerate(table.payoff_ranks):
            best = ranks == ranks.max(axis=player, keepdims=True)
            strict &= best & (best.sum(axis=player, keepdims=True) == 1)
        profiles = map(tuple, np.argwhere(strict).tolist())
    else:
        survey.gap = "with three or more populations, only the pure rest points are listed"
    for profile in itertools.islice(profiles, MAX_LISTED):
        budget.check(f"rest points: {len(survey.points):,} so far")
        mixes = [
            tuple(ONE if i == chosen else ZERO for i in range(count))
            for chosen, count in zip(profile, table.shape, strict=True)
        ]
        fitness = [
            np.moveaxis(own.payoffs, 0, -1)[tuple(profile[k] for k in own.meets)].tolist()
            for own in population_game.populations
        ]
        survey.points.append(classify_separate(mixes, fitness))
    if next(profiles, None) is not None:
        survey.gap = f"the list was cut at {MAX_LISTED:,} rest points"


@contextmanager
def _in_fast_numbers(matrices: list[Matrix], survey: Survey) -> Iterator[list[Matrix]]:
    """Work in FLINT's rationals where that pays, and leave Fractions in the survey however the work ends."""
    entries = (entry for matrix in matrices for row in matrix for entry in row)
    if sum(map(len, matrices)) < _FLINT_FROM or not all(isinstance(entry, Fraction) for entry in entries):
        yield matrices
        return
    from subgame.exact.linear_systems import to_flint, to_fraction

    def back(values: Vector) -> Shares:
        return tuple(to_fraction(value) if value else ZERO for value in values)

    try:
        yield [[list(map(to_flint, row)) for row in matrix] for matrix in matrices]
    finally:
        survey.points = [
            replace(p, shares=back(p.shares), fitness=back(p.fitness), mutant=p.mutant and back(p.mutant))
            for p in survey.points
        ]
        survey.continua = [
            Continuum(own.corners, tuple(map(back, own.nash_part or ()))) for own in survey.continua
        ]
