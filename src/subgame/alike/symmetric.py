"""The equilibria in which all play alike: of a game of such players, or of a symmetric table."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

import numpy as np

from subgame.alike.answers import AlikeAnswer
from subgame.alike.equilibria import SymmetricEquilibrium
from subgame.alike.populations import population_of
from subgame.alike.working import Indifference
from subgame.answers.answer import Answer
from subgame.answers.request import Request
from subgame.base.budget import Budget
from subgame.base.errors import GameError, SolverFault
from subgame.base.numbers import Number, to_float
from subgame.base.voice import option
from subgame.evolution.flow import Flow
from subgame.evolution.points import Survey
from subgame.evolution.population_game import PopulationGame, population_game_of
from subgame.evolution.surveys import in_order, survey_population_game
from subgame.games.alike import EACH, AlikeGame
from subgame.games.finite import FiniteGame
from subgame.games.forms import simultaneous_table
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.judge.alike import expected_earnings
from subgame.judge.responses import strategy_payoffs

Mix = tuple[Number, ...]

_EXACT_PLAYERS, _EXACT_PLAYERS_WITH_MORE = 40, 8  # with two actions, and with more
_MOST_GATHERINGS = 200_001
_TOLERANCE = 1e-8  # of the largest expected payoff, or of 1
_GRACE_SECONDS = 5.0  # for judging what was found, once the time is up
_SAMPLED_SHARES = np.linspace(0, 1, 201)


@dataclass
class _Found:
    method: str = "exact solution of the equations of indifference, support by support"
    mixes: list[Mix] = field(default_factory=list)
    continua: list[tuple[int, ...]] = field(default_factory=list)
    gap: str | None = None
    lead: list[float] = field(default_factory=list)  # at each of the sampled shares

    def add(self, mix: Sequence[Number]) -> int:
        if tuple(mix) not in self.mixes:
            self.mixes.append(tuple(mix))
        return self.mixes.index(tuple(mix))


def solve(game: AlikeGame | FiniteGame, request: Request) -> Answer:
    if isinstance(game, AlikeGame) and game.interval:
        from subgame.alike.intervals import solve_on_interval

        return solve_on_interval(game, request)
    played = game if isinstance(game, AlikeGame) else _symmetric_table(game)
    actions = played.actions if isinstance(played, AlikeGame) else played.strategies[0]
    size = played.size if isinstance(played, AlikeGame) else len(played.players)
    found, equilibria = _Found(), list[SymmetricEquilibrium]()
    with request.budget.guard() as stop:
        _search(played, request, found)
    with (judging := Budget(_GRACE_SECONDS + request.budget.remaining)).guard() as late:
        equilibria.extend(_judged(played, actions, mix, judging) for mix in found.mixes)
    return AlikeAnswer(
        game=game,
        concept=request.concept,
        method=found.method,
        stopped=late.reason or stop.reason or found.gap,
        equilibria=tuple(equilibria),
        continua=tuple(span for span in found.continua if max(span) < len(equilibria)),
        steps=tuple(Indifference.of(played, one) for one in equilibria[:6] if request.explain),
        size=size,
        actions=actions,
        lead=tuple(zip(_SAMPLED_SHARES.tolist(), found.lead, strict=False)),
    )


def _symmetric_table(game: FiniteGame) -> Table:
    table = simultaneous_table(game)
    if table is None or not population_game_of(table).single:
        why = "its players do not all move at once" if table is None else "its players' payoffs differ"
        raise GameError(f"this game is not a symmetric table: {why}", f"Use {option('concept', 'nash')}.")
    return table


def _search(game: AlikeGame | Table, request: Request, found: _Found) -> None:
    if isinstance(game, Table):
        _among_rest_points(population_game_of(game), request.budget, found)
    elif game.size <= (_EXACT_PLAYERS if len(game.actions) <= 2 else _EXACT_PLAYERS_WITH_MORE):
        _among_rest_points(population_of(game, request.budget), request.budget, found)
    else:
        _in_a_crowd(game, request, found)


def _among_rest_points(population_game: PopulationGame, budget: Budget, found: _Found) -> None:
    """A symmetric equilibrium is a rest point of the replicator dynamic that nothing invades."""
    if len(population_game.labels) == 2:
        earned = Flow(population_game).fitness(np.stack([_SAMPLED_SHARES, 1 - _SAMPLED_SHARES], axis=1))
        found.lead = (earned[:, 0] - earned[:, 1]).tolist()
    survey = Survey()
    try:
        survey_population_game(population_game, survey, budget)
    finally:
        survey = in_order(survey)
        found.mixes = [point.shares for point in survey.points if point.nash]
    found.gap, spans = survey.gap, set()
    for continuum in survey.continua:
        corners = continuum.nash_part
        if corners is None and len(continuum.corners) == len(population_game.labels):
            corners = tuple(survey.points[k].shares for k in continuum.corners)
        elif corners is None:
            found.gap = found.gap or "ties leave room for a continuum of equilibria"
        spans.add(frozenset(map(found.add, corners or ())))
    found.continua = sorted(
        tuple(sorted(own)) for own in spans if len(own) > 1 and not any(own < other for other in spans)
    )


def _in_a_crowd(game: AlikeGame, request: Request, found: _Found) -> None:
    from subgame.alike.crowds import Crowd

    budget, kinds, paid = request.budget, range(len(game.actions)), {}
    found.method = "the equations of indifference, solved numerically"
    for action in kinds:
        earned = game.earnings([(game.size - 1) * (k == action) for k in kinds])
        if earned[action] == max(earned):
            found.add([Fraction(k == action) for k in kinds])
    for others in game.gatherings(game.size - 1, _MOST_GATHERINGS):
        budget.check("working out the payoffs")
        paid[others] = game.earnings(others)
    crowd = Crowd(paid)
    if len(kinds) > 2:
        found.gap = (
            "with so many players and three or more actions, mixed equilibria are sought from random starts"
        )
        for mix in crowd.some_mixes(request.seed, budget):
            if not any(np.allclose(mix, np.array(known, dtype=float), atol=1e-6) for known in found.mixes):
                found.add(mix)
    elif all(len(set(earned)) == 1 for earned in paid.values()):
        found.continua = [(0, 1)] * (len(kinds) - 1)
    else:
        mixes, proved = crowd.two_actions(budget)
        found.mixes += map(tuple, mixes)
        found.method += ", and counted by Descartes' rule of signs"
        found.gap = None if proved else "Descartes' rule of signs leaves room for more mixed ones"
        found.lead = [crowd.leads(np.array([p, 1 - p]))[0] for p in _SAMPLED_SHARES]


def _judged(
    game: AlikeGame | Table, actions: Sequence[str], mix: Mix, budget: Budget
) -> SymmetricEquilibrium:
    exact = not any(isinstance(p, float) for p in mix)
    mix = mix if exact else tuple(map(float, mix))
    earned = expected_earnings(game, mix, budget) if isinstance(game, AlikeGame) else _in_table(game, mix)
    payoff: Any = sum(p * x for p, x in zip(mix, earned, strict=True))
    regret = max(earned) - payoff if exact else max(0.0, max(earned) - payoff)
    slack = 0 if exact else _TOLERANCE * max(1.0, *(abs(to_float(x)) for x in earned))
    if regret > slack or min(mix) < 0 or abs(float(sum(mix) - 1)) > slack:
        raise SolverFault(f"the search for symmetric equilibria gave a mix that leaves a gain of {regret}")
    strategy = {EACH: dict(zip(actions, mix, strict=True))}
    return SymmetricEquilibrium(strategy, (payoff,), regret, earnings=dict(zip(actions, earned, strict=True)))


def _in_table(table: Table, mix: Mix) -> list[Any]:
    """Strategies are matched by label if all players have the same ones, and otherwise by place."""
    labels = table.strategies[0]
    by_label = all(set(own) == set(labels) for own in table.strategies)
    mixes = ([mix[labels.index(name)] for name in own] if by_label else mix for own in table.strategies)
    return list(strategy_payoffs(table, Profile.from_mixes(table, mixes), 0))
