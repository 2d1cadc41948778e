"""Pure equilibria up to relabelling: how many players take each action."""

from __future__ import annotations

import functools
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction

from subgame.alike import symmetric
from subgame.alike.answers import AlikeAnswer
from subgame.alike.equilibria import CountedEquilibrium, SymmetricEquilibrium
from subgame.alike.working import NoSwitch
from subgame.answers.answer import Answer
from subgame.answers.request import Request
from subgame.base.errors import SolverFault
from subgame.base.limits import MAX_LISTED
from subgame.base.numbers import ZERO, to_float
from subgame.base.reasons import kind_of
from subgame.base.voice import option
from subgame.games.alike import AlikeGame, Counts, less_one
from subgame.judge.alike import gain_from_switching

_DRAWN_COUNTS = 400
_EXPLAINED = 6


def solve(game: AlikeGame, request: Request) -> Answer:
    """Without `pure`, the symmetric mixed equilibria are listed too."""
    if game.interval:
        alike = symmetric.solve(game, request)
        gap = (
            f"only equilibria in which all play alike were sought ({option('concept', 'symmetric')} asks "
            "for just those)"
        )
        return replace(alike, stopped=alike.stopped or gap)
    pure = _pure_answer(game, request)
    if request.pure or pure.stopped:
        return pure
    alike = symmetric.solve(game, request)
    assert isinstance(alike, AlikeAnswer)
    mixed = [
        k
        for k, one in enumerate(alike.equilibria)
        if isinstance(one, SymmetricEquilibrium) and 1 not in one.mix.values()
    ]
    gap = "equilibria in which players mix in different ways were not sought"
    return replace(
        alike,
        method=f"{pure.method}, and {alike.method}",
        stopped=alike.stopped if kind_of(alike.stopped) in ("interrupted", "time") else gap,
        equilibria=(*pure.equilibria, *(alike.equilibria[k] for k in mixed)),
        continua=(),
        lead=pure.lead,
        by_count=True,
        steps=(*pure.steps, *(step for k, step in enumerate(alike.steps) if k in mixed)),
    )


def _pure_answer(game: AlikeGame, request: Request) -> AlikeAnswer:
    found: list[CountedEquilibrium] = []
    gap = None
    with request.budget.guard() as stop:
        for counts in _stable_counts(game, request):
            if len(found) == MAX_LISTED:
                gap = f"there are more than {MAX_LISTED:,}, too many to list"
                break
            found.append(_judged(game, counts))
    others = range(0, game.size, 1 + game.size // _DRAWN_COUNTS) if len(game.actions) == 2 else ()
    earned = ((k, game.earnings((k, game.size - 1 - k))) for k in others)
    return AlikeAnswer(
        game=game,
        concept=request.concept,
        method="best replies to every way in which the others can divide",
        stopped=stop.reason or gap,
        equilibria=tuple(found),
        pure=request.pure,
        steps=tuple(map(NoSwitch, found[:_EXPLAINED])) if request.explain else (),
        size=game.size,
        actions=game.actions,
        by_count=True,
        lead=tuple((k, to_float(first - second)) for k, (first, second) in earned),
    )


def _stable_counts(game: AlikeGame, request: Request) -> Iterator[Counts]:
    @functools.lru_cache(maxsize=100_000)
    def best_replies(others: Counts) -> set[int]:
        earned = game.earnings(others)
        most = max(earned)
        return {action for action, x in enumerate(earned) if x == most}

    for counts in game.gatherings(game.size):
        request.budget.check("trying each way for the players to divide")
        if all(action in best_replies(less_one(counts, action)) for action, n in enumerate(counts) if n):
            yield counts


def _judged(game: AlikeGame, counts: Counts) -> CountedEquilibrium:
    if sum(counts) != game.size or gain_from_switching(game, counts):
        raise SolverFault(
            f"the search of pure equilibria gave the counts {counts}, at which a player can gain"
        )
    names = game.actions
    earnings = {
        names[k]: dict(zip(names, game.earnings(less_one(counts, k)), strict=True))
        for k, n in enumerate(counts)
        if n
    }
    mean = (
        sum((counts[names.index(name)] * own[name] for name, own in earnings.items()), Fraction()) / game.size
    )
    return CountedEquilibrium(dict(zip(names, counts, strict=True)), (mean,), ZERO, earnings=earnings)
