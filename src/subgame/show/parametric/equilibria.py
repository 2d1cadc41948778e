"""Equilibria over a range, and the conditions for pure ones."""

from __future__ import annotations

from subgame.model.game import Game
from subgame.model.labels import counted
from subgame.parametric.conditions import Conditions
from subgame.parametric.equilibria import EquilibriumRegion, VariedAnswer, VariedEquilibrium
from subgame.show.answers import CONCEPT_NAMES
from subgame.show.document import Block, Bullets, Grid, Paragraph
from subgame.show.games import game_heading
from subgame.show.parametric.ranges import (
    SHOWN_ROWS,
    first_shown,
    framed,
    mix_text,
    readable,
    values_text,
    where,
    working,
)
from subgame.show.words import listing, strategy_text

_SETS_IN_A_ROW = 3


def varied_answer_blocks(answer: VariedAnswer) -> list[Block]:
    body: list[Block] = []
    for region in answer.regions:
        body.append(Paragraph(_sentence(answer, region)))
        body += _equilibria(answer.game, region)
        body += working(region.steps, region.stretch, answer.parameter)
    return framed(answer, body)


def _sentence(answer: VariedAnswer, region: EquilibriumRegion) -> str:
    kind = ("pure " if answer.pure else "extreme " if region.continua else "") + CONCEPT_NAMES[answer.concept]
    start, count = where(region.stretch, answer.parameter), len(region.equilibria)
    found = counted(count, f"{kind} equilibrium", f"{kind} equilibria")
    if region.stopped:
        return f"{start}, {found} found. Not complete: {region.stopped}."
    if not count:
        return f"{start} there is no {kind} equilibrium."
    return f"{start} there {'is' if count == 1 else 'are'} exactly {found}:"


def _equilibria(game: Game, region: EquilibriumRegion) -> list[Block]:
    shown = region.equilibria[:SHOWN_ROWS]
    if not shown:
        return []
    numbers = ["#"] if region.continua else []
    rows = [
        [str(k)] * len(numbers)
        + [_strategy(game, found, player) for player in range(len(game.players))]
        + [values_text(found.payoffs)]
        for k, found in enumerate(shown, 1)
    ]
    blocks: list[Block] = [Grid([*numbers, *game.players, "Payoffs"], rows)]
    blocks += first_shown(len(region.equilibria))
    if region.continua:
        groups = "; ".join(listing(str(k + 1) for k in span) for span in region.continua[:SHOWN_ROWS])
        blocks.append(Paragraph(f"Every mixture within one of these groups is an equilibrium too: {groups}."))
    return blocks


def _strategy(game: Game, found: VariedEquilibrium, player: int) -> str:
    mixes = {
        game.infoset_label(k): mix_text(game.actions(k), found.strategy.mix(k))
        for k in game.infosets_of(player)
    }
    if len(mixes) > _SETS_IN_A_ROW:
        return "; ".join(f"{label}: {mix}" for label, mix in mixes.items())
    return ", ".join(mixes.values()) or "(no move)"


def conditions_blocks(report: Conditions) -> list[Block]:
    game, kind = report.game, f"pure {CONCEPT_NAMES[report.concept]}"
    players = range(len(game.players))
    joint = ", " if game.infoset_count <= len(players) else "; "
    lines = [
        joint.join(strategy_text(candidate.strategy, player) for player in players)
        + (f" if {listing(map(readable, candidate.conditions))}" if candidate.conditions else " always")
        + f" (payoffs {', '.join(map(readable, candidate.payoffs))})"
        for candidate in report.candidates
    ]
    unset = f"{listing(game.pool.unset)} have no value."
    blocks: list[Block] = [game_heading(game)]
    if lines:
        blocks += [Paragraph(f"{unset} The {kind} equilibria are:"), Bullets(lines)]
    else:
        blocks.append(Paragraph(f"{unset} No profile was found that is ever a {kind} equilibrium."))
    if report.assuming:
        blocks.append(
            Paragraph(f"The probabilities of chance need {listing(map(readable, report.assuming))}.")
        )
    if report.stopped:
        blocks.append(Paragraph(f"Not complete: {report.stopped}."))
    blocks.append(Paragraph("Give all but one a value with --set NAME=VALUE to see mixed equilibria too."))
    return blocks
