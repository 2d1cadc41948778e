"""One stage as a simultaneous choice, in which each type of each mover is an agent (Selten's agent form)."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from subgame.continuous.deviations import Agent
from subgame.continuous.search import Search
from subgame.exact.symbolic.averages import average
from subgame.exact.symbolic.cases import Case, Cases, at, possible, weighted
from subgame.exact.symbolic.conditions import Condition, Expr, Point, all_of, compare
from subgame.exact.symbolic.printing import text_of, tidy
from subgame.exact.symbolic.prover import Prover
from subgame.exact.symbolic.terms import symbol
from subgame.games.continuous import ContinuousGame, Stage, Variable
from subgame.games.continuous_model import Model, State


def equal_to(values: Point) -> Condition:
    return all_of(compare(x, "==", value) for x, value in values.items())


class Slot(NamedTuple):
    """What one agent chooses: a move, when the mover's finite types have these values."""

    move: Variable
    told: Point


@dataclass(frozen=True)
class AgentForm:
    agents: tuple[Agent, ...]
    slots: dict[Expr, Slot]

    def rules(self, point: Point, when: Condition = True) -> dict[str, list[Case]]:
        rules: dict[str, list[Case]] = {}
        for x, (move, told) in self.slots.items():
            rules.setdefault(move.name, []).append(Case(all_of([equal_to(told), when]), point[x]))
        return rules


def agent_form(
    model: Model, stage: Stage, payoffs: Sequence[Cases], fixed: Point, prover: Prover
) -> AgentForm:
    """`fixed` holds the finite types and earlier moves that all these movers know, with their values."""
    states = [s for s in model.states if all(fixed.get(x, value) == value for x, value in s.values.items())]
    slots: dict[Expr, Slot] = {}
    groups: dict[tuple[int, tuple[Expr, ...]], list[tuple[State, Point]]] = {}
    for state in states:
        names: dict[Expr, Expr] = {}
        for move in stage:
            slot = Slot(
                move, {x: v for x, v in state.values.items() if x.name in move.knows and x not in fixed}
            )
            names[symbol(move.name)] = x = _symbol_of(model, slot, slots)
            slots[x] = slot
        for player in dict.fromkeys(move.player or 0 for move in stage):
            own = tuple(names[symbol(move.name)] for move in stage if move.player == player)
            groups.setdefault((player, own), []).append((state, {**fixed, **state.values, **names}))
    ranges = {
        x: model.domains[slots[x].move.name].at(cases[0][1])
        for (_, own), cases in groups.items()
        for x in own
    }
    choosing = prover.given(*(domain.condition for domain in ranges.values()))
    agents = []
    for (player, own), cases in sorted(groups.items(), key=lambda item: item[0][0]):
        move, told = slots[own[0]]
        unknown = [domain for domain in model.uniform if domain.symbol.name not in move.knows]
        wider, total = (
            choosing.given(*(d.condition for d in unknown)),
            sum(state.chance for state, _ in cases),
        )
        terms = (
            (tidy(s.chance / total), possible(at(payoffs[player], values), wider)) for s, values in cases
        )
        payoff = weighted(terms, wider)
        for k, domain in enumerate(unknown, 1):
            payoff = average(payoff, domain, choosing.given(*(d.condition for d in unknown[k:])))
        name = model.game.players[player] + (f" ({values_text(model, told)})" if told else "")
        agents.append(Agent(name, tuple(ranges[x] for x in own), payoff))
    return AgentForm(tuple(agents), slots)


def values_text(model: Model, values: Point) -> str:
    return ", ".join(f"{x} = {model.value_text(x.name, v) or text_of(v)}" for x, v in values.items())


def _symbol_of(model: Model, slot: Slot, slots: dict[Expr, Slot]) -> Expr:
    """q_low, or q_2: the move's name with the mover's types, and unlike any other name."""
    labels = (model.value_text(x.name, value) or text_of(value) for x, value in slot.told.items())
    name = re.sub(r"\W", "_", "_".join([slot.move.name, *labels]))
    while slot.told and (
        name in model.domains or symbol(name) in model.letters or slots.get(symbol(name), slot) != slot
    ):
        name += "_"
    return symbol(name)


def pure_equilibria(game: ContinuousGame, prover: Prover | None = None) -> Search:
    """Of a game of one stage. Its `solutions` have passed the judge, and `gap` is None if none is missing."""
    model = game.model
    prover = prover or model.prover
    return Search(agent_form(model, game.moves, model.payoffs, {}, prover).agents, prover).run()
