"""Best replies as functions of what the others choose."""

from __future__ import annotations

from collections.abc import Sequence
from contextlib import suppress

from subgame.continuous.deviations import Agent
from subgame.continuous.search import Search, Solution
from subgame.exact.symbolic.prover import Prover, Undecided
from subgame.exact.symbolic.stopping import attempt
from subgame.games.continuous import ContinuousGame

_SECONDS = 5.0


def best_replies(agent: Agent, everyone: Sequence[Agent], prover: Prover) -> list[Solution] | None:
    """All of them, or None if that could not be proved in a few seconds."""
    others = [other for other in everyone if other is not agent]
    with suppress(Undecided), attempt(_SECONDS):
        subjects = [x for other in others for x in other.symbols]
        search = Search([agent], prover.given(*(other.allowed for other in others)), subjects).run()
        return None if search.gap else search.solutions
    return None


def pair_of(game: ContinuousGame) -> list[Agent]:
    """The two movers of a game of two choices from intervals, with no types or letters; or else nobody."""
    moves = game.moves
    if game.types or game.pool.unset or len({x.player for x in moves if x.interval}) != 2 or len(moves) != 2:
        return []
    model = game.model
    return [
        Agent(game.players[x.player or 0], (model.domains[x.name],), model.payoffs[x.player or 0])
        for x in moves
    ]


def reaction_curves(game: ContinuousGame) -> list[list[Solution] | None]:
    pair = pair_of(game)
    return [best_replies(agent, pair, game.model.prover) for agent in pair]
