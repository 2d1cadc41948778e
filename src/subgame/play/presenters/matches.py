"""A match or a round robin between agents."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.base.labels import counted
from subgame.base.numbers import Number
from subgame.play.simulation import CONFIDENCE
from subgame.render.chips import amount, decimal, signed
from subgame.render.document import Block, Grid, Paragraph, Span, Text
from subgame.render.words import listing

if TYPE_CHECKING:
    from subgame.play.matches import Meeting, Score, Tournament


_REDUCTIONS = {"baseline": "a value baseline", "mirror": "mirrored deals"}


def tournament_blocks(tournament: Tournament, unit: str = "hand") -> list[Block]:
    blocks: list[Block] = [tournament.game.heading()]
    methods = dict.fromkeys(_method(meeting, tournament, unit) for meeting in tournament.meetings)
    blocks += [Paragraph(method) for method in methods]
    if len(tournament.meetings) == 1:
        blocks.append(_seatings(tournament.meetings[0], tournament))
    elif tournament.meetings:
        blocks += _round_robin(tournament)
    else:
        blocks.append(Paragraph("There is no result yet."))
    if tournament.stopped:
        blocks.append(Paragraph(f"Stopped early: {tournament.stopped}."))
    return blocks


def _method(meeting: Meeting, tournament: Tournament, unit: str) -> str:
    if not meeting.hands:
        how = "exact" if not isinstance(meeting.overall.payoffs[0], float) else "computed in floating point"
        between = " between fixed strategies" if any(other.hands for other in tournament.meetings) else ""
        return f"Expected payoff per hand{between} ({how})"
    length = counted(meeting.hands // meeting.runs, unit)
    runs = f"{meeting.runs} runs of " if meeting.runs > 1 else ""
    aids = f", with {listing(_REDUCTIONS[name] for name in meeting.reduction)}" if meeting.reduction else ""
    interval = (
        f"± is a {CONFIDENCE:.0%} confidence interval"
        if meeting.overall.margins
        else "one run gives no interval"
    )
    return f"Payoff per {unit} over {runs}{length} in each seating{aids}; {interval}"


def _figure(value: Number, margin: float | None, tournament: Tournament) -> str:
    unit = tournament.game.payoff_range
    if not isinstance(value, float):
        return signed(value)
    if margin is None:
        return decimal(value, unit)
    return f"{decimal(value, unit)} ± {amount(float(f'{margin:.2g}')) if margin > 1e-9 * unit else 0}"


def _cell(score: Score, agent: str, tournament: Tournament) -> str:
    k = score.agents.index(agent)
    return _figure(score.payoffs[k], score.margins[k] if score.margins else None, tournament)


def _seatings(meeting: Meeting, tournament: Tournament) -> Grid:
    agents = meeting.overall.agents
    rows: list[list[Text]] = []
    for seating in meeting.seatings:
        seat = tournament.game.players[seating.agents.index(agents[0])]
        rows.append([f"{agents[0]} as {seat}", *(_cell(seating, agent, tournament) for agent in agents)])
    if len(rows) > 1:
        rows.append(
            [Span("Average", "bold"), *(_cell(meeting.overall, agent, tournament) for agent in agents)]
        )
    return Grid(["", *agents], rows, row_labels=True)


def _round_robin(tournament: Tournament) -> list[Block]:
    standings = tournament.standings
    scores = {frozenset(meeting.overall.agents): meeting.overall for meeting in tournament.meetings}
    means = {agent: _figure(mean, None, tournament) for agent, mean in standings.items()}
    if len(tournament.game.players) != 2:
        groups = [
            [", ".join(score.agents), ", ".join(_cell(score, agent, tournament) for agent in score.agents)]
            for score in scores.values()
        ]
        return [Grid(["Agent", "Average"], list(means.items())), Grid(["Meeting", "Payoffs"], groups)]

    def versus(agent: str, other: str) -> str:
        score = scores.get(frozenset((agent, other)))
        return _cell(score, agent, tournament) if score else ""

    rows = [[agent, mean, *(versus(agent, other) for other in standings)] for agent, mean in means.items()]
    return [Grid(["", "Average", *(f"v {other}" for other in standings)], rows, row_labels=True)]
