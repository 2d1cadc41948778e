"""The verdicts on strategies, with the history and the deviation wherever one fails."""

from __future__ import annotations

from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, TypeVar

from subgame.exact.formulas import Value
from subgame.games.automaton import Automaton, Cell
from subgame.render.document import Block, Bullets, Grid, Heading, Paragraph
from subgame.render.words import abridged, short_number
from subgame.repeated import patience
from subgame.repeated.patience import gaps_words, intervals_words
from subgame.repeated.presenters.phrases import (
    history_text,
    outcome_text,
    own_play_text,
    roles_text,
    runs_text,
    standing_text,
)
from subgame.repeated.verdicts import Deviation, Reply

if TYPE_CHECKING:
    from subgame.repeated.repetition import Repetition

_RULES = 6
Fault = TypeVar("Fault", Deviation, Reply)


def subject_text(name: str, strategies: int) -> str:
    return name if strategies > 1 else f"everyone playing {name}"


def tested_blocks(report: Repetition) -> list[Block]:
    if (verdict := report.tested) is None:
        return []
    automaton, discount = verdict.automaton, report.questions.discount
    subject = subject_text(verdict.name, len(report.questions.test))
    nash = "not decided" if verdict.nash_for is None else f"for {intervals_words(verdict.nash_for)}"
    blocks: list[Block] = [Heading(f"Repeated without end: {subject}")]
    if verdict.uses_roles and report.roles:
        blocks.append(Paragraph(roles_text(report.game, report.roles)))
    perfect = f"Subgame-perfect equilibrium: for {intervals_words(verdict.perfect_for)}"
    blocks.append(Bullets([f"Nash equilibrium: {nash}", perfect]))
    if verdict.at:
        noise = ", if there is no noise" * bool(report.noise)
        blocks.append(Paragraph(f"At δ = {discount}, {subject} is {standing_text(*verdict.at)}{noise}."))
    if replies := telling(verdict.replies):
        lines = [
            f"{reply_text(automaton, one.player, one.actions)}. {_gain_text(one, discount)}"
            for one in replies
        ]
        blocks += [Paragraph(f"Where {verdict.name} is no Nash equilibrium, a better plan:"), Bullets(lines)]
    if deviations := telling(verdict.deviations):
        lines = [
            f"{deviation_text(automaton, one.player, one.state, one.action)}. {_gain_text(one, discount)}"
            for one in deviations
        ]
        lead = f"Where {verdict.name} is not subgame perfect, a deviation in one round that pays:"
        blocks += [Paragraph(lead), Bullets(lines)]
    return blocks


def telling(faults: Sequence[Fault]) -> list[Fault]:
    """Enough of them to account for every discount factor at which any pays."""
    chosen: list[Fault] = []
    for fault in faults:
        if _all_deterred([*chosen, fault]) != _all_deterred(chosen):
            chosen.append(fault)
    for fault in chosen[::-1]:
        if _all_deterred(rest := [one for one in chosen if one is not fault]) == _all_deterred(chosen):
            chosen = rest
    return chosen


def _all_deterred(faults: Sequence[Deviation | Reply]) -> patience.Intervals:
    return patience.common(one.deterred for one in faults)


def value_at(value: Value, discount: Fraction) -> Fraction:
    return value if isinstance(value, Fraction) else value(discount)


def _gain_text(fault: Deviation | Reply, given: Fraction | None) -> str:
    """With figures at the discount factor given if it pays there, and else at a simple one where it does."""
    pays = given and not patience.contains(fault.deterred, given)
    discount = given if given and pays else patience.well_inside(*patience.gaps(fault.deterred)[0])
    deviating, keeping = (short_number(value_at(x, discount)) for x in (fault.deviating, fault.keeping))
    figures = f"at δ = {discount}, {deviating} a round against {keeping}"
    return f"That pays for {gaps_words(fault.deterred)}: {figures}."


def deviation_text(automaton: Automaton, player: int, state: int, action: int) -> str:
    table = automaton.table
    when = history_text(table, automaton.histories[state])
    meant = own_play_text(table, player, automaton.plays[state][player])
    return f"A{when[1:]}, {table.players[player]} plays {table.strategies[player][action]} instead of {meant}"


def reply_text(automaton: Automaton, player: int, actions: Sequence[int]) -> str:
    """The play that the plan brings about, or its rules if the others draw lots."""
    table, name = automaton.table, automaton.table.players[player]
    states, path = [0], list[Cell]()
    for state in states:  # the list grows
        for cell, _ in automaton.outcomes(state, player, {actions[state]: Fraction(1)}):
            path.append(cell)
            if (then := automaton.moves[state][cell]) not in states:
                states.append(then)
    if len(path) > len(states):
        if len(used := {table.strategies[player][actions[state]] for state in states}) == 1:
            return f"{name} always plays {used.pop()}"
        rules = [
            f"{table.strategies[player][actions[s]]} {history_text(table, automaton.histories[s])}"
            for s in states
        ]
        return f"{name} plays {abridged(rules, _RULES, '; ')}; and the same whenever those states recur"
    loop = states.index(then)
    while loop and path[loop - 1] == path[-1]:  # the cycle began a round sooner
        loop, path = loop - 1, path[:-1]
    if len(set(path[loop:])) == 1:
        path = path[: loop + 1]
    first, cycle = (
        runs_text(outcome_text(table, cell) for cell in part) for part in (path[:loop], path[loop:])
    )
    ever = " for ever" if len(path) - loop == 1 else ", again and again"
    return f"{name} brings about {f'{first}, then ' * bool(first)}{cycle}{ever}"


def verdict_table_blocks(report: Repetition) -> list[Block]:
    if not report.verdicts:
        return []
    rows = [
        [
            one.name,
            intervals_words(one.nash_for or ()),
            intervals_words(one.perfect_for),
            standing_text(*one.at),
        ]
        for one in report.verdicts
        if one.at
    ]
    header = ["Strategy", "Nash for", "Subgame perfect for", f"At δ = {report.questions.discount}"]
    title = "If everyone plays the same strategy" + ", without noise" * bool(report.noise)
    return [Heading(title), Grid(header, rows, row_labels=True)]
