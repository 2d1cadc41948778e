"""The trigger strategy among any number of players who are alike, and who choose from an interval.

Cooperation and punishment are symmetric, so it is enough to set one player against all the others.
"""

from __future__ import annotations

from dataclasses import replace
from typing import Any

from subgame.base.errors import GameError
from subgame.base.expressions import Expression, Term
from subgame.base.numbers import ONE
from subgame.base.voice import option
from subgame.continuous.search import Solution
from subgame.formats.game_writer import parameter_lines
from subgame.formats.games import parse_game
from subgame.games.alike import AlikeGame
from subgame.games.continuous import ContinuousGame
from subgame.games.table import Table
from subgame.repeated.formulas.choices import ContinuousStage
from subgame.repeated.formulas.even import best_even_outcome, even_equilibria
from subgame.repeated.formulas.trigger import FormulaTrigger
from subgame.repeated.machines import Roles
from subgame.repeated.questions import Questions, one_each


class AlikeStage(ContinuousStage):
    def __init__(self, game: AlikeGame) -> None:
        super().__init__(_one_against_the_rest(game))

    def trigger(self, asked: Questions) -> FormulaTrigger | None:
        for given in filter(None, (asked.cooperate, asked.punish)):
            if len(set(one_each(given, 2))) > 1:
                raise GameError("players who are alike all choose the same here", "Give one value.")
        found = super().trigger(asked)
        if found and not (asked.cooperate and asked.punish):
            self.notes.append("Only outcomes in which all choose alike were considered.")
        return found and replace(
            found, cooperate=found.cooperate[:1], punish=found.punish[:1], terms=found.terms[:1]
        )

    def finite(self) -> tuple[Table, Any, Roles | None]:
        raise GameError(
            "other strategies are tested among named players", "Name each player and their payoff."
        )

    def _equilibria(self) -> list[Solution]:
        if not (found := even_equilibria(self.model)):
            raise GameError(
                "no symmetric equilibrium of the stage game was found",
                f"Name a punishment with {option('punish', 'A')}.",
            )
        return found

    def _cooperation_against(self, threat: Solution) -> FormulaTrigger | None:
        best = [
            Solution(one.point, self._better(one, threat))
            for one in best_even_outcome(self.model, self.prover)
        ]
        return next((self._trigger(one, threat) for one in best if not self.prover.refutes(one.when)), None)


def _one_against_the_rest(game: AlikeGame) -> ContinuousGame:
    own, rest = game.variable, f"{game.variable}_others"
    while rest in game.pool.parameters:
        rest += "_"
    lines = ["players: One, Rest", *parameter_lines(game), f"actions One: {own} in {game.interval}"]
    lines += [f"actions Rest: {rest} in {game.interval}", "payoff One: 0", "payoff Rest: 0"]
    pair = parse_game("\n".join(lines))
    assert isinstance(pair, ContinuousGame)
    count = game.count.term if isinstance(game.count, Expression) else game.count

    def spelt_out(term: Term, mine: str, theirs: str) -> Term:
        if not isinstance(term, tuple):
            return mine if term == own else term
        if term[0] == "others":
            return "chain", ("chain", count, ("-", ONE)), ("*", spelt_out(term[1], theirs, theirs))
        return term[0], *(spelt_out(part, mine, theirs) for part in term[1:])

    names = (*game.payoff.names, rest)
    payoffs = tuple(
        Expression(game.payoff.text, spelt_out(game.payoff.term, *x), names)
        for x in ((own, rest), (rest, own))
    )
    return replace(pair, payoffs=payoffs, pool=game.pool)
