"""The only ways into an answer: past one of the two exact judges, or with a regret in floats."""

from __future__ import annotations

import itertools
from fractions import Fraction
from typing import Any

import sympy

from subgame.base.errors import SolverFault
from subgame.continuous.bidding import revenue
from subgame.continuous.notation import python_value
from subgame.continuous.result import ContinuousEquilibrium
from subgame.exact.symbolic.cases import (
    Case,
    Cases,
    always,
    at,
    composed,
    merged,
    neatened,
    possible,
    symbols_of,
)
from subgame.exact.symbolic.conditions import Condition, Expr, both, filled, symbols_in
from subgame.exact.symbolic.printing import tidy
from subgame.exact.symbolic.prover import Prover
from subgame.exact.symbolic.regions import pinned, simplified
from subgame.exact.symbolic.terms import symbol
from subgame.games.continuous_auction import Auction
from subgame.games.continuous_model import Model, Rules
from subgame.judge import continuous as judge
from subgame.judge import continuous_auctions as auction_judge


def with_free_letters(
    model: Model, point: dict[Expr, Expr], when: Condition
) -> tuple[dict[Expr, Expr], Condition, tuple[Expr, ...]]:
    """A free variable gives way to a letter of its own, t, since the variable's name means the move."""
    free = [x for x, value in point.items() if value == x]
    game = model.game
    taken = {*model.domains, *game.pool.parameters, *game.definitions, *game.words}
    names = itertools.chain(["t"] * (len(free) == 1), (f"t{k}" for k in itertools.count(1)))
    letters = dict(zip(free, (symbol(name) for name in names if name not in taken), strict=False))
    return (
        {x: value.xreplace(letters) for x, value in point.items()},
        filled(when, letters),
        tuple(letters.values()),
    )


def judged(
    model: Model, rules: Rules, when: Condition = True, free: tuple[Expr, ...] = ()
) -> list[ContinuousEquilibrium]:
    """One entry for each case of the letters in which play differs. May raise Undecided."""
    prover = model.prover.given(when)
    _require_none(judge.objection(model, rules, prover))
    path, paid = _path(model, rules, prover), judge.payoffs(model, rules, prover)
    parts = [when]
    for cases in path.values():
        if cases[1:] and all(symbols_in(case.when) <= {*model.letters, *free} for case in cases):
            split = (
                simplified(both(part, case.when), model.prover, free) for part in parts for case in cases
            )
            parts = [part for part in split if part is not False]
    found = []
    for part in parts:
        here = model.prover.given(part)
        pays = tuple(neatened(at(cases, pinned(part)), here) for cases in paid)
        found.append(_equilibrium(model, rules, _path(model, rules, here), pays, condition=part, free=free))
    return found


def judged_bids(model: Model, auction: Auction, rule: Expr) -> ContinuousEquilibrium:
    _require_none(auction_judge.objection(auction, rule, model.prover))
    pairs = zip(auction.values, auction.bids, strict=True)
    bids = {
        bid.symbol.name: always(rule.xreplace({auction.value.symbol: value.symbol})) for value, bid in pairs
    }
    paid = (always(auction_judge.expected_payoff(auction, rule)),) * len(bids)
    return _equilibrium(model, bids, bids, paid, revenue=revenue(auction, rule))


def in_floats(model: Model, rules: Rules, regret: float) -> ContinuousEquilibrium:
    """The first stage has this regret, by the judge in floats. The later ones are judged exactly."""
    _require_none(judge.objection(model, rules, model.prover, first=1))
    finite = {move.name for move in model.game.moves if move.values}
    path = {
        name: x if name in finite else _rounded(x) for name, x in _path(model, rules, model.prover).items()
    }
    first = {move.name: path[move.name] for move in model.game.stages[0]}
    paid = tuple(map(_rounded, judge.payoffs(model, rules, model.prover)))
    return _equilibrium(model, {**rules, **first}, path, paid, regret)


def _rounded(cases: Cases) -> Cases:
    return tuple(
        Case(when, sympy.Float(value.evalf(), 15) if value.is_number else value.evalf(6))
        for when, value in cases
    )


def _require_none(objection: str | None) -> None:
    if objection:
        raise SolverFault(f"the judge rejects a profile that was offered as an equilibrium: {objection}")


def _path(model: Model, rules: Rules, prover: Prover) -> Rules:
    prover = prover.given(*(model.domains[one.name].condition for one in model.game.types))
    path: dict[str, Cases] = {}
    for move in model.game.moves:
        cases = rules[move.name]
        for name, earlier in path.items():
            cases = possible(composed(cases, symbol(name), earlier), prover)
        if not symbols_of(cases) & set(model.states[0].values):  # finite types keep a case each
            cases = neatened(cases, prover)
        path[move.name] = possible(merged(Case(when, tidy(value)) for when, value in cases), prover)
    return path


def _equilibrium(
    model: Model,
    rules: Rules,
    path: Rules,
    paid: tuple[Cases, ...],
    regret: float | Fraction = Fraction(0),
    **more: Any,
) -> ContinuousEquilibrium:
    game = model.game
    strategy = {
        player: {x.name: python_value(model, rules[x.name], x.name) for x in game.moves if x.player == k}
        for k, player in enumerate(game.players)
    }
    paid = tuple(tuple(Case(when, tidy(value)) for when, value in cases) for cases in paid)
    payoffs = tuple(python_value(model, cases) for cases in paid)
    return ContinuousEquilibrium(
        strategy, payoffs, regret, model=model, rules=rules, path=path, paid=paid, **more
    )
