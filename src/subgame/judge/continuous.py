"""The judge of continuous games. It seeks a better choice anywhere, and accepts only a proof of none."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress

import sympy

from subgame.exact.symbolic.algebra import kernels, reduced, slope
from subgame.exact.symbolic.averages import average
from subgame.exact.symbolic.cases import Cases, at, composed, possible, symbols_of, weighted
from subgame.exact.symbolic.conditions import (
    Expr,
    Point,
    all_of,
    any_of,
    both,
    compare,
    defined,
    filled,
    negation,
)
from subgame.exact.symbolic.domains import Domain
from subgame.exact.symbolic.numeric import Spot
from subgame.exact.symbolic.prover import Prover, Undecided
from subgame.exact.symbolic.terms import symbol
from subgame.games.continuous import Stage
from subgame.games.continuous_model import Model, Rules, State


def deviation_symbol(x: Expr) -> Expr:
    return symbol(f"{x.name}'")  # no name in a game holds a prime


def better_choice(payoff: Cases, own: Sequence[Domain], point: Point, prover: Prover) -> Point | None:
    """Values of the `own` variables that pay more than `point` does, or None if there provably are none.

    With letters, the values are better at some value of those. May raise Undecided.
    """
    moved = {**point, **{domain.symbol: deviation_symbol(domain.symbol) for domain in own}}
    domains = [domain.at(moved) for domain in own]
    free = prover.given(all_of(domain.condition for domain in domains))
    options = possible(at(payoff, moved), free)
    if len(options) == len(own) == 1 and _is_peak(options[0].value, domains[0], point[own[0].symbol], prover):
        return None
    for now, option in itertools.product(possible(at(payoff, point), prover), options):
        better = both(now.when, option.when, compare(reduced(option.value - now.value), ">"))
        if (witness := free.witness(better)) is not None:
            if not Spot(witness, truly=True).meets(better):
                raise Undecided
            return {domain.symbol: witness.get(moved[domain.symbol], sympy.S.One) for domain in own}
    return None


def _is_peak(payoff: Expr, domain: Domain, choice: Expr, prover: Prover) -> bool:
    """For roots and logarithms, whose slopes Z3 can read better than their values."""
    x = domain.symbol
    if domain.values or not any(kernel.has(x) for kernel in kernels(payoff)):
        return False
    inside, rise = prover.given(domain.interior), slope(payoff, x)
    if not inside.proves(defined(payoff, smooth=True)):
        return False
    there = reduced(rise.xreplace({x: choice}))
    level = both(filled(defined(payoff, smooth=True), {x: choice}), compare(there * (x - choice), "<="))
    concave = inside.proves(level) and inside.proves(compare(reduced(slope(rise, x)), "<="))
    return concave or inside.proves(compare(reduced(rise) * (x - choice), "<="))


def expected(
    model: Model,
    formula: Cases,
    rules: Rules,
    prover: Prover,
    states: Sequence[State] = (),
    known: Sequence[str] = (),
) -> Cases:
    """Its sum over these states, by their chances, when `rules` are followed. Unknown types are averaged."""
    unknown = [domain for domain in model.uniform if domain.symbol.name not in known]
    wider = prover.given(all_of(domain.condition for domain in unknown))
    terms = []
    for state in states or model.states:
        cases = at(formula, state.values)
        for move in reversed(model.game.moves):
            if move.name in rules:
                cases = possible(
                    composed(cases, symbol(move.name), at(rules[move.name], state.values)), wider
                )
        terms.append((state.chance, cases))
    total = weighted(terms, wider)
    for k, domain in enumerate(unknown, 1):
        total = average(total, domain, prover.given(all_of(later.condition for later in unknown[k:])))
    return total


def payoffs(model: Model, rules: Rules, prover: Prover) -> tuple[Cases, ...]:
    return tuple(expected(model, payoff, rules, prover) for payoff in model.payoffs)


def objection(model: Model, rules: Rules, prover: Prover, first: int = 0) -> str | None:
    """Why these rules are no subgame-perfect equilibrium, or None if they are one. May raise Undecided.

    No mover may gain in one stage, after any history and with any type. That is enough, as the game ends.
    The stages before `first` are not looked at.
    """
    game = model.game
    earlier = [move.name for stage in game.stages[:first] for move in stage]
    if fault := illegal_move(model, {k: rule for k, rule in rules.items() if k not in earlier}, prover):
        return fault
    for stage in game.stages[first:]:
        later = {name: rule for name, rule in rules.items() if name not in earlier}
        for player in dict.fromkeys(move.player or 0 for move in stage):
            own = tuple(move for move in stage if move.player == player)
            for better in _deviations(model, later, own, earlier, prover):
                choices = ", ".join(f"{x} = {value}" for x, value in better.items())
                return f"{game.players[player]} can gain by choosing {choices}"
        earlier += [move.name for move in stage]
    return None


def _deviations(
    model: Model, rules: Rules, own: Stage, earlier: list[str], prover: Prover
) -> Iterator[Point]:
    knows, names = own[0].knows, [move.name for move in own]
    others = {name: rule for name, rule in rules.items() if name not in names}
    groups: dict[tuple[tuple[Expr, Expr], ...], list[State]] = {}
    for state in model.states:
        groups.setdefault(tuple(x for x in state.values.items() if x[0].name in knows), []).append(state)
    for pairs, states in groups.items():
        told = dict(pairs)
        ranges = [*earlier, *(one.name for one in model.game.types if one.name in knows or one.values)]
        here = prover.given(*(model.domains[name].at(told).condition for name in ranges))
        domains = [model.domains[name].at(told) for name in names]
        choosing = here.given(*(domain.condition for domain in domains))
        payoff = expected(model, model.payoffs[own[0].player or 0], others, choosing, states, list(knows))
        for cases in itertools.product(*(possible(at(rules[name], told), here) for name in names)):
            point: dict[Expr, Expr] = {}
            for name, case in zip(names, cases, strict=True):
                point[symbol(name)] = case.value.xreplace(point)
            there = here.given(*(filled(case.when, point) for case in cases))
            if better := better_choice(payoff, domains, point, there):
                yield better


def illegal_move(model: Model, rules: Rules, prover: Prover) -> str | None:
    """Each rule must use only what its mover knows, and always give a value in its range."""
    for move in (move for move in model.game.moves if move.name in rules):
        rule, domain = rules[move.name], model.domains[move.name]
        if unseen := sorted({x.name for x in symbols_of(rule)} & set(model.domains) - move.knows):
            return f"{move.name} depends on {unseen[0]}, which its mover does not know"
        drawn = any_of(all_of(compare(x, "==", v) for x, v in state.values.items()) for state in model.states)
        here = prover.given(drawn, *(model.domains[name].condition for name in sorted(move.knows)))
        legal = any_of(
            both(when, defined(x), filled(domain.condition, {domain.symbol: x})) for when, x in rule
        )
        with suppress(Undecided):
            if (witness := here.witness(negation(legal))) is None:
                continue
            if not Spot(witness, truly=True).meets(legal):
                return f"{move.name} is not always within its range"
        raise Undecided
    return None
