"""What can be played first when the last round is known, and by what rewards and punishments."""

from __future__ import annotations

import math
from typing import TYPE_CHECKING

from subgame.base.labels import counted
from subgame.games.table import Table
from subgame.render.document import Block, Grid, Heading, Paragraph
from subgame.render.words import abridged
from subgame.repeated.last_round import LastRound, Opening, Plan
from subgame.repeated.presenters.phrases import outcome_text, round_text, runs_text

if TYPE_CHECKING:
    from subgame.repeated.repetition import Repetition

LISTED = 30
_UNRAVELS = (
    "With a known last round no threat works: the table has one equilibrium, so by backward induction it is "
    "played in every round of the only subgame-perfect equilibrium."
)


def plan_text(table: Table, plan: Plan) -> str:
    return runs_text(round_text(table, play) for play in plan.path())


def last_round_blocks(report: Repetition) -> list[Block]:
    if report.unravels:
        return [Paragraph(_UNRAVELS)]
    if (found := report.last_round) is None:
        return []
    table, cells = found.table, math.prod(found.table.shape)
    terms = f"{counted(found.rounds, 'round')}" + f", δ = {found.discount}" * (found.discount != 1)
    summary = (
        f"Of the {cells} outcomes, {len(found.openings)} can be played first in a subgame-perfect "
        "equilibrium."
    )
    if found.undecided:
        open_cells = abridged([outcome_text(table, cell) for cell in found.undecided], LISTED)
        summary += f" Not decided, as the search was cut short: {open_cells}."
    blocks: list[Block] = [Heading(f"The first of {terms}"), Paragraph(summary)]
    if stable := [outcome_text(table, cell) for cell, one in found.openings.items() if one.rounds == 1]:
        blocks.append(Paragraph(f"Equilibria of the table need no threat: {abridged(stable, LISTED)}."))
    if threatened := [(cell, one) for cell, one in found.openings.items() if one.rounds > 1]:
        rows = [
            [
                outcome_text(table, cell),
                str(one.rounds),
                plan_text(table, one.reward),
                _threats_text(found, one),
            ]
            for cell, one in threatened[:LISTED]
        ]
        rounds = "Fewest rounds" if found.fewest else "Rounds"
        blocks.append(Grid(["First round", rounds, "If nobody deviates", "After a deviation"], rows))
        blocks += [Paragraph(f"And {len(threatened) - LISTED:,} more.")] * (len(threatened) > LISTED)
        if any(one.rounds < found.rounds for _, one in threatened):
            ending = round_text(table, found.equilibria[0])
            blocks.append(
                Paragraph(f"In any rounds that are left over, play {ending} whatever has happened.")
            )
    if len(found.openings) + len(found.undecided) < cells:
        blocks.append(Paragraph(_others_text(found)))
    return blocks


def _threats_text(found: LastRound, opening: Opening) -> str:
    tempted = [k for k, gain in enumerate(opening.gains) if gain]
    threats = [plan_text(found.table, opening.threats[k]) for k in tempted]
    if len(set(threats)) == 1:
        return threats[0]
    return "; ".join(
        f"by {found.table.players[k]}: {threat}" for k, threat in zip(tempted, threats, strict=True)
    )


def _others_text(found: LastRound) -> str:
    if found.covers_mixing:
        return "No other outcome can be played first, without public randomisation."
    equilibria = counted(len(found.equilibria), "equilibrium", "equilibria")
    which = f"the table's {equilibria}" if found.all_equilibria else f"the {equilibria} found for the table"
    return (
        f"No other can, if each later round is a pure outcome or one of {which}. Other mixing is not tried."
    )
