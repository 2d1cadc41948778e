"""Judging stationary strategies that a user hands in."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from typing import Any

from subgame.answers.judgement import Judgement
from subgame.answers.proposal import Proposal
from subgame.base.budget import Budget, OutOfTime
from subgame.base.errors import GameError, located
from subgame.base.numbers import ONE, Number
from subgame.formats.profiles import in_order, mix_from_labels
from subgame.games.states import Stationary
from subgame.games.stochastic import StochasticGame
from subgame.judge.stochastic import assess
from subgame.render.document import Block, Paragraph
from subgame.render.words import short_number
from subgame.stochastic.solving import TOLERANCE


class StationaryJudgement(Judgement):
    """The payoffs are those at the start, and a gain is the largest in any state."""

    game: StochasticGame

    def blocks(self) -> list[Block]:
        heading, _, *rest = super().blocks()
        regret = short_number(self.regret)
        if not self.regret:
            verdict = "A Markov perfect equilibrium."
        elif isinstance(self.regret, float) and self.regret <= TOLERANCE * self.game.value_scale:
            verdict = f"A Markov perfect equilibrium, up to rounding: regret {regret}."
        else:
            verdict = f"Not a Markov perfect equilibrium: regret {regret}."
        return [heading, Paragraph(verdict), *rest]


def check(game: StochasticGame, proposal: Proposal, budget: Budget) -> Judgement:
    try:
        found = assess(game, _from_labels(game, proposal.strategy_in(game)), budget)
    except OutOfTime as error:
        raise GameError(f"{error} before there was a verdict", "Allow more time.") from None
    notes = [
        "Payoffs are those at the start. A gain is the largest in any state, on the path of play or off it."
    ]
    for player, gains in enumerate(found.gains):
        if max(gains) > TOLERANCE * game.value_scale * isinstance(gains[0], float):
            edges = [
                max(own) - value
                for own, value in zip(found.worths[player], found.values[player], strict=True)
            ]
            k = edges.index(max(edges))
            state, worths = game.states[k], found.worths[player][k]
            notes.append(
                f"{game.players[player]} gains {short_number(edges[k])} by playing "
                f"{state.actions[player][worths.index(max(worths))]} just once in '{state.name}'."
            )
    largest = tuple(map(max, found.gains))
    return StationaryJudgement(
        game=game, payoffs=found.payoffs, gains=largest, notes=(*proposal.notes, *notes)
    )


def _from_labels(game: StochasticGame, given: Any) -> Stationary:
    """Player → state → action → probability. A state in which there is no choice may be left out."""
    names = [state.name for state in game.states]
    mixes: list[list[Sequence[Number]]] = [[] for _ in names]
    for player, plan in enumerate(in_order(given, game.players, "player", "this game")):
        who = game.players[player]
        if len(names) == 1 and not (isinstance(plan, Mapping) and names[0] in plan):
            plan = {names[0]: plan}
        for state, own, mix in zip(
            game.states, mixes, in_order(plan or {}, names, "state", "this game"), strict=True
        ):
            if mix is None and state.shape[player] > 1:
                raise GameError(f"{who} has no move in '{state.name}'", "Give one for every state.")
            with located(f"{who} in '{state.name}'"):
                own.append([ONE] if mix is None else mix_from_labels(mix, state.actions[player], who))
    return mixes
