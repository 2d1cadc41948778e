"""Equilibria over a range, and the conditions for pure ones."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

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
_SIDE_BY_SIDE = 3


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
    players = range(len(game.players))
    in_rows = all(len(game.infosets_of(player)) <= _SETS_IN_A_ROW for player in players)
    numbers = ["#"] if region.continua or not in_rows else []
    rows = [
        [str(k)] * len(numbers)
        + [_strategy(game, found, player) for player in players if in_rows]
        + [values_text(found.payoffs)]
        for k, found in enumerate(shown, 1)
    ]
    blocks: list[Block] = [Grid([*numbers, *game.players * in_rows, "Payoffs"], rows)]
    blocks += [] if in_rows else _by_infoset(game, shown)
    blocks += first_shown(len(region.equilibria))
    if region.continua:
        groups = "; ".join(listing(str(k + 1) for k in span) for span in region.continua[:SHOWN_ROWS])
        blocks.append(Paragraph(f"Every mixture within one of these groups is an equilibrium too: {groups}."))
    return blocks


def _strategy(game: Game, found: VariedEquilibrium, player: int) -> str:
    return ", ".join(_mix(game, found, k) for k in game.infosets_of(player)) or "(no move)"


def _mix(game: Game, found: VariedEquilibrium, infoset: int) -> str:
    chances: Any = found.strategy.mix(infoset)
    return mix_text(game.actions(infoset), chances)


def _by_infoset(game: Game, shown: Sequence[VariedEquilibrium]) -> list[Block]:
    if game.infoset_count > SHOWN_ROWS:
        return [
            Paragraph(f"The strategies cover {game.infoset_count:,} information sets; --json lists them.")
        ]
    places = [(name, k) for player, name in enumerate(game.players) for k in game.infosets_of(player)]
    blocks: list[Block] = []
    for start in range(0, len(shown), _SIDE_BY_SIDE):
        group = dict(enumerate(shown[start : start + _SIDE_BY_SIDE], start + 1))
        rows = [
            [name, game.infoset_label(k), *(_mix(game, x, k) for x in group.values())] for name, k in places
        ]
        blocks.append(Grid(["Player", "At", *(f"#{number}" for number in group)], rows))
    return blocks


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
