"""`check` for a game with continuous choices: what a profile pays, and what each player could gain."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

import sympy

from subgame.answers.judgement import Judgement
from subgame.answers.proposal import Proposal
from subgame.base.budget import Budget
from subgame.base.errors import GameError, did_you_mean, located
from subgame.base.expressions import parse_symbolic
from subgame.base.labels import find_label
from subgame.base.voice import command, option
from subgame.continuous.replies import highest
from subgame.exact.symbolic.conditions import Expr
from subgame.exact.symbolic.printing import text_of, tidy
from subgame.exact.symbolic.prover import Undecided
from subgame.exact.symbolic.stopping import stoppable
from subgame.exact.symbolic.terms import to_fraction
from subgame.games.continuous import ContinuousGame
from subgame.games.continuous_model import Model, Rules
from subgame.judge import continuous as judge


def check(game: ContinuousGame, proposal: Proposal, budget: Budget) -> Judgement:
    if game.pool.unset:
        name = game.pool.unset[0]
        raise GameError(
            f"the parameter {name} has no value", f"Give it one with {option('set', name + '=VALUE')}."
        )
    if game.types:
        raise GameError(
            "strategies that depend on types are not checked in a continuous game", f"Use {command('solve')}."
        )
    with budget.guard() as stop, stoppable(budget):
        try:
            return _judgement(game.model, _rules(game.model, proposal.strategy_in(game)), proposal.notes)
        except Undecided:
            raise GameError(
                "the best deviation has no closed form here",
                f"Use {command('solve')}, which also works in floats.",
            ) from None
    raise GameError(f"the check did not finish: {stop.reason}", f"Raise {option('time-limit')}.")


def _rules(model: Model, given: Any) -> Rules:
    """From player → variable → formula, or from variable → formula."""
    game, rules = model.game, {}
    names = [move.name for move in game.moves]
    if not isinstance(given, Mapping):
        raise GameError("the strategy is no mapping", f"Write it like {{'{names[0]}': 1, ...}}.")
    for key, value in given.items():
        if key not in names and not isinstance(value, Mapping):
            own = [x.name for x in game.moves if x.player == find_label(key, game.players, "player or move")]
            value = {own[0]: value} if len(own) == 1 else {key: value}
        for name, text in value.items() if isinstance(value, Mapping) else [(key, value)]:
            with located(f"the choice of {names[find_label(name, names, 'move')]}"):
                formula = parse_symbolic(text_of(text) if isinstance(text, sympy.Basic) else str(text))
                known = [*model.domains, *game.pool.parameters, *game.definitions, *game.words]
                if strange := [x for x in formula.names if x not in known]:
                    raise GameError(
                        f"'{strange[0]}' means nothing here", did_you_mean(strange[0], known, "names")
                    )
                rules[names[find_label(name, names, "move")]] = model.cases(formula, "it")
    if missing := [name for name in names if name not in rules]:
        raise GameError(
            f"the strategy does not give {missing[0]}", "Give a number or a formula for every move."
        )
    if fault := judge.illegal_move(model, rules, model.prover):
        raise GameError(fault, "Correct the strategy.")
    return rules


def _judgement(model: Model, rules: Rules, notes: tuple[str, ...]) -> Judgement:
    game, prover = model.game, model.prover
    paid, gains = [cases[0].value for cases in judge.payoffs(model, rules, prover)], []
    for player, payoff in enumerate(model.payoffs):
        others = {move.name: rules[move.name] for move in game.moves if move.player != player}
        own = [model.domains[move.name] for move in game.moves if move.player == player]
        if any(
            domain.symbol != x and x.name in others
            for domain in own
            for end in domain.ends
            for x in end.free_symbols
        ):
            raise Undecided
        choosing = prover.given(*(domain.condition for domain in own))
        best = highest(judge.expected(model, payoff, others, choosing), own, prover)[0].value
        if best.is_infinite:
            raise GameError(
                f"{game.players[player]} could gain without bound against this profile", "Bound the range."
            )
        gains.append(tidy(best - paid[player]))
    if len(game.stages) > 1 and not any(gains):
        fault = judge.objection(model, rules, prover)
        notes += (
            f"It is not subgame perfect: after some history, {fault}." if fault else "It is subgame perfect.",
        )
    return Judgement(
        game=game, payoffs=tuple(map(_number, paid)), gains=tuple(map(_number, gains)), notes=notes
    )


def _number(value: Expr) -> Fraction | float:
    exact = to_fraction(value)
    return float(value) if exact is None else exact
