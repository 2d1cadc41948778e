"""The working behind each part of the report on a repeated table."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from subgame.base.expressions import parse_symbolic
from subgame.base.labels import counted
from subgame.exact.formulas import Value, upright, value_text
from subgame.games.automaton import Automaton
from subgame.render.document import Block, Equations, Grid, Heading, Math, Paragraph, Text
from subgame.render.words import factor_text, short_number
from subgame.repeated.folk import FolkTheorem, paid_at
from subgame.repeated.last_round import LastRound
from subgame.repeated.patience import intervals_words
from subgame.repeated.payoff_sets import PayoffSet
from subgame.repeated.presenters.last_round import LISTED, plan_text
from subgame.repeated.presenters.phrases import history_text, outcome_text, point_text, round_text
from subgame.repeated.presenters.trigger import powers_text
from subgame.repeated.presenters.verdicts import reply_text
from subgame.repeated.tournament import Tournament
from subgame.repeated.verdicts import StrategyVerdict

if TYPE_CHECKING:
    from subgame.repeated.repetition import Repetition

Page = list[Block]
_LONG_FORMULA = 200


def working_pages(report: Repetition) -> Iterator[Page]:
    asked = report.questions
    if report.trigger and asked.about_trigger:
        yield trigger_page(asked.punish_for, report.trigger.credible)
    for verdict in filter(None, (report.tested, *report.verdicts)):
        yield from _verdict_pages(verdict)
    if report.folk and asked.about_folk:
        yield _minimax_page(report.folk)
    if (found := report.equilibrium_payoffs) and found.enforced:
        yield _corner_page(found)
    if report.last_round:
        yield _last_round_page(report.last_round)
    if report.tournament:
        yield _score_page(report.tournament)


def trigger_page(rounds: int | None, credible: bool | None) -> Page:
    names = (
        "Write R for a player's payoff in a round of cooperation, T for that of their best deviation from "
        "it, and P for what they get in a round of punishment."
    )
    if rounds:
        powers = powers_text(1, rounds)
        lines = [
            f"cooperating:  R + {powers} × R + the rest",
            f"deviating:    T + {powers} × P + the same rest",
        ]
        lines += [f"so cooperating is as good when  T - R ≤ {powers} × (R - P)"]
        shirking = (
            "The punishment is no equilibrium of the stage game, so a player may gain by shirking it. That "
            f"starts it again. In its first round, this puts off the return to R by one round, {rounds} from "
            "now."
        )
    else:
        lines = [
            "cooperating:  R + δR + δ²R + … = R/(1 - δ)",
            "deviating:    T + δP + δ²P + … = T + δP/(1 - δ)",
        ]
        lines += ["so cooperating is as good when  R ≥ (1 - δ)T + δP,  or  δ ≥ (T - R)/(T - P)  if T > P"]
        shirking = (
            "The punishment is no equilibrium of the stage game, so P is the deviator's best reply to it, "
            "and someone would not carry it out. The strategy is never subgame perfect."
        )
    stable = "During the punishment nobody gains by deviating, since it is an equilibrium of the stage game."
    return [
        Heading("Working: the trigger strategy"),
        Paragraph(names),
        Equations(lines),
        Paragraph(stable if credible else "For some values of the letters: " * (credible is None) + shirking),
    ]


def _formula(value: Value) -> Text:
    text = value_text(upright(value, Fraction(1, 2))).replace("**", "^")
    return Math(parse_symbolic(text)) if len(text) <= _LONG_FORMULA else "(a long formula)"


def states_page(name: str, automaton: Automaton) -> Page:
    table, shown = automaton.table, automaton.states[:LISTED]
    states: list[list[Text]] = [
        [str(s + 1), history_text(table, automaton.histories[s]), round_text(table, automaton.plays[s])]
        for s in shown
    ]
    part = f" The first {LISTED} are shown." * (len(automaton.states) > LISTED)
    return [
        Heading(f"Working: the states of {name}"),
        Paragraph(
            f"Every history leaves the players in one of {counted(len(automaton.states), 'state')}.{part}"
        ),
        Grid(["State", "For example", "Play"], states),
    ]


def _verdict_pages(verdict: StrategyVerdict) -> Iterator[Page]:
    automaton, table = verdict.automaton, verdict.automaton.table
    yield states_page(verdict.name, automaton)
    rows: list[list[Text]] = [
        [
            str(one.state + 1),
            table.players[one.player],
            table.strategies[one.player][one.action],
            _formula(one.keeping),
            _formula(one.deviating),
            intervals_words(one.deterred),
        ]
        for one in sorted(verdict.deviations, key=lambda one: one.state)
        if one.state < LISTED
    ]
    yield [
        Heading(f"Working: is {verdict.name} subgame perfect?"),
        Paragraph(
            "It is if, in every state, nobody gains by deviating once and then returning to it. Payoffs are "
            "per round: (1 - δ) × this round + δ × the next state's. Of deviations with the same sequel, "
            "the best is shown."
        ),
        Grid(["State", "Player", "Deviation", "Keeping to it", "Deviating", "No gain for"], rows),
    ]
    if verdict.replies:
        rows = [
            [
                reply_text(automaton, one.player, one.actions),
                _formula(one.deviating),
                intervals_words(one.deterred),
            ]
            for one in verdict.replies[:LISTED]
        ]
        yield [
            Heading(f"Working: is {verdict.name} a Nash equilibrium?"),
            Paragraph(
                "It is if no whole plan pays more from the start. At every δ, one of these plans is a "
                "player's best reply to the others."
            ),
            Grid(["Plan", "Payoff per round", "No gain for"], rows),
        ]


def _minimax_page(folk: FolkTheorem) -> Page:
    rows = [
        [name, short_number(pure), short_number(mixed)]
        for name, pure, mixed in zip(folk.table.players, folk.pure_minimax, folk.minimax, strict=True)
    ]
    return [
        Heading("Working: the minimax point"),
        Paragraph(
            "A player who knows the others' strategies can reply best in every round. So no equilibrium pays "
            "them less than their best reply to the play that is worst for them. For pure actions, take "
            "their best payoff against each, and then the least of those. For mixtures, it is a linear "
            "program."
        ),
        Grid(["Player", "Against pure actions", "Against mixtures"], rows),
    ]


def _corner_page(found: PayoffSet) -> Page:
    table, delta, lines = found.table, found.discount, []
    threats = found.shown(tuple(min(point[k] for point in found.points) for k in range(2)))
    now, later = factor_text(1 - delta), factor_text(delta)
    for payoffs, cell, promised in found.enforced[:LISTED]:
        paid, own = point_text(paid_at(table, cell)), found.shown(payoffs)
        lines.append(f"{point_text(own)} = {now} × {paid} + {later} × {point_text(found.shown(promised))}")
        for k, name in enumerate(table.players):
            best = max(table.payoffs[k][*cell[:k], :, *cell[k + 1 :]])
            deviating = f"{now} × {factor_text(best)} + {later} × {factor_text(threats[k])}"
            lines.append(f"    {name}:  {short_number(own[k])} ≥ {deviating}")
    return [
        Heading("Working: the corners"),
        Paragraph(
            "Starting from the feasible payoffs above the pure minimax point, drop those that no outcome "
            "and no promise from the set can enforce, again and again (Abreu and Sannikov, 2014). Each "
            "corner that is left is (1 - δ) × its first round + δ × a promise within the set, and pays each "
            "player at least their best reply followed by their worst payoff in the set:"
        ),
        Equations(lines),
    ]


def _last_round_page(found: LastRound) -> Page:
    table, lines = found.table, []
    factor = f"{factor_text(found.discount)} × " * (found.discount != 1)
    threatened = [(cell, one) for cell, one in found.openings.items() if one.rounds > 1]
    for cell, one in threatened[:LISTED]:
        for k in (k for k, gain in enumerate(one.gains) if gain):
            reward, threat = one.reward.payoffs[k], one.threats[k].payoffs[k]
            stake = f"{factor}({short_number(reward)} - {factor_text(threat)})"
            lines.append(
                f"{outcome_text(table, cell)}, {table.players[k]}:  {short_number(one.gains[k])} ≤ {stake}"
            )
    deepest = max((one.rounds for _, one in threatened), default=1)
    rows = [
        [str(left), *(plan_text(table, plan) for plan in level)]
        for left, level in enumerate(found.punishments[1 : min(deepest - 1, LISTED)], 1)
    ]
    equilibria = "; ".join(round_text(table, play) for play in found.equilibria[:LISTED]) or "none is exact"
    page: Page = [
        Heading("Working: back from the last round"),
        Paragraph(
            f"The last round must be an equilibrium of the table: {equilibria}. Before that, an outcome can "
            "be played if no player's gain from deviating exceeds what they would lose in the rounds that "
            "are left."
        ),
    ]
    if lines:
        page.append(Equations(["the gain now ≤ the reward - the punishment", *lines]))
    if rows:
        page.append(Paragraph("A deviation in a later round, from a reward or a punishment, is followed by:"))
        page.append(Grid(["Rounds left", *(f"Worst for {name}" for name in table.players)], rows))
    return page


def _score_page(tournament: Tournament) -> Page:
    return [
        Heading("Working: the tournament"),
        Paragraph(
            "Nothing is simulated. Two strategies move between pairs of states with known chances, so the "
            "expected payoff of each round is a sum over those pairs. The discounted total is divided by the "
            f"total of 1 in every round. A score is the average of {len(tournament.strategies)} such "
            "payoffs, so a ranking depends on who else takes part."
        ),
    ]
