"""Answering the questions about a repeated table one after another, so that a stop keeps what was found."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.base.limits import PRINTED_CELLS
from subgame.base.numbers import NUMBER
from subgame.base.voice import command, option
from subgame.games.table import Table
from subgame.nash.known import known_equilibria
from subgame.repeated import last_round, payoff_sets
from subgame.repeated.folk import folk_theorem, sustaining
from subgame.repeated.limited import limited_punishment
from subgame.repeated.machines import Roles
from subgame.repeated.questions import USUAL_STRATEGIES, Named, Questions, cell_named, entrants
from subgame.repeated.repetition import Repetition
from subgame.repeated.strategies import BUILT_IN, Strategy, TooManyStates, automaton_of
from subgame.repeated.tournament import Pairing, pairings, tournament_of
from subgame.repeated.trigger import find_trigger
from subgame.repeated.verdicts import StrategyVerdict, verdicts_on

Findings = Iterator[dict[str, Any]]  # fields of the report, as they become known


def repeat_table(table: Table, asked: Questions, budget: Budget) -> Repetition:
    _require_answerable(table, asked)
    report = Repetition(table, asked, notes=_grid_notes(table))
    with budget.guard() as stop:
        for part in (_trigger, _test, _folk_theorem, _comparison, _last_round):
            for fields in part(report, budget):
                report = replace(report, **fields)
    return replace(report, stopped=stop.reason)


def strategy_findings(
    table: Table, roles: Roles | None, asked: Questions, budget: Budget
) -> Iterator[Repetition]:
    """Only the test and the comparison, for a table that stands in for another stage game."""
    _require_answerable(table, asked)
    report = Repetition(table, asked, roles=roles)
    for part in (_test, _comparison):
        for fields in part(report, budget):
            yield (report := replace(report, **fields))


def _require_answerable(table: Table, asked: Questions) -> None:
    if asked.strategies or asked.noise or asked.tournament:
        if len(table.players) > 2:
            raise GameError("strategies are compared exactly for two players", f"Use: {command('match')}")
        if asked.horizon is None:
            raise GameError(
                "comparing strategies needs a length of play",
                f"Add {option('rounds', 'N')} or {option('discount', 'D')}. "
                f"To see when one is an equilibrium, use {option('test', 'STRATEGY')}.",
            )
    if asked.payoff_set and len(table.players) > 2:
        raise GameError(
            "the set of equilibrium payoffs is found for two players",
            f"Ask about particular payoffs with {option('sustain', 'X,Y,Z')}.",
        )
    if asked.about_folk and math.prod(table.shape) > payoff_sets.MAX_CELLS:
        raise GameError(
            f"equilibrium payoffs are found for tables of up to {payoff_sets.MAX_CELLS:,} cells",
            "Use fewer strategies.",
        )


def _grid_notes(table: Table) -> tuple[str, ...]:
    if not any(len(own) > 2 and all(map(NUMBER.fullmatch, own)) for own in table.strategies):
        return ()
    return (
        "All of this is about the table, in which only the listed numbers can be chosen. If they are a grid "
        "over a continuous range, the grid may lack the best deviation, and the continuous game then needs a "
        "different δ. For that game, write each player's actions as a range, like 'q in [0, inf)'.",
    )


def _trigger(report: Repetition, budget: Budget) -> Findings:
    table, asked = report.game, report.questions
    given = cell_named(table, asked.cooperate, "cooperate"), cell_named(table, asked.punish, "punish")
    trigger = find_trigger(table, *given, budget)
    yield {"trigger": trigger, "roles": trigger and trigger.roles}
    if trigger and asked.punish_for:
        yield {"limited": limited_punishment(trigger, asked.punish_for, budget)}


def strategies_tested(strategies: Sequence[Strategy], players: int) -> tuple[str, list[Strategy]]:
    """Their name together, and the one in each seat."""
    seated = [strategies[seat % len(strategies)] for seat in range(players)]
    return " against ".join(one.name for one in strategies), seated


def _verdicts(
    report: Repetition, strategies: Sequence[Strategy], budget: Budget
) -> Iterator[StrategyVerdict]:
    name, seated = strategies_tested(strategies, len(report.game.players))
    uses_roles = any(one.uses_roles for one in strategies)
    automaton = automaton_of(report.game, seated, budget)
    return verdicts_on(name, automaton, uses_roles, report.questions.discount, budget)


def _test(report: Repetition, budget: Budget) -> Findings:
    if given := report.questions.test:
        strategies = [one.in_table(report.game, report.roles) for one in given]
        yield from ({"tested": verdict} for verdict in _verdicts(report, strategies, budget))


def _folk_theorem(report: Repetition, budget: Budget) -> Findings:
    table, asked, found = report.game, report.questions, None
    drawable = len(table.players) == 2 and math.prod(table.shape) <= PRINTED_CELLS
    if not (asked.about_folk or drawable):
        return
    folk = folk_theorem(table, budget)
    yield {"folk": folk}
    verdict = None if asked.sustain is None else sustaining(folk, asked.sustain, budget)
    yield {
        "sustaining": verdict.at(asked.discount, None) if verdict and asked.discount is not None else verdict
    }
    if asked.about_folk and asked.discount is not None:
        for found in payoff_sets.closing_in(table, asked.discount, budget) if len(table.players) == 2 else ():
            yield {"equilibrium_payoffs": found}
        yield {"sustaining": verdict and verdict.at(asked.discount, found)}


def _comparison(report: Repetition, budget: Budget) -> Findings:
    table, asked, roles = report.game, report.questions, report.roles
    unasked = asked.about_trigger and not asked.punish_for and report.trigger and len(table.players) == 2
    if asked.horizon is None or not (asked.strategies or asked.noise or asked.tournament or unasked):
        return
    usual = [Named(name) for name in (BUILT_IN if asked.tournament else USUAL_STRATEGIES)]
    strategies = entrants(asked.strategies or usual, table, roles)
    names, met = tuple(one.name for one in strategies), tuple[Pairing, ...]()
    for pairing in pairings(table, roles, strategies, asked.horizon, asked.noise, budget):
        yield {"strategies": names, "pairings": (met := (*met, pairing))}
    if asked.tournament:
        yield {"tournament": tournament_of(table.title, names, met)}
    elif asked.strategies and asked.discount is not None:
        yield from _verdict_on_each(report, strategies, budget)


def _verdict_on_each(report: Repetition, strategies: Sequence[Strategy], budget: Budget) -> Findings:
    verdicts, notes = [], list(report.notes)
    for strategy in strategies:
        try:
            verdicts.append(list(_verdicts(report, [strategy], budget))[-1])
        except TooManyStates:
            notes.append(
                f"Whether {strategy.name} is an equilibrium is not tested, as that is too large a task."
            )
        yield {"verdicts": tuple(verdicts), "notes": tuple(notes)}


def _last_round(report: Repetition, budget: Budget) -> Findings:
    table, horizon = report.game, report.horizon
    if horizon is None or horizon.rounds is None:
        return
    answer = known_equilibria(table, budget)
    yield {"unravels": answer.complete and len(answer.equilibria) == 1}
    if report.questions.tournament:
        return
    if math.prod(table.shape) > last_round.MAX_CELLS:
        note = (
            f"What can be played in the first round is found for up to {last_round.MAX_CELLS:,} cells only."
        )
        yield {"notes": (*report.notes, note)}
        return
    for known in last_round.working_back(table, answer, horizon.rounds, horizon.discount, budget):
        yield {"last_round": known}
