"""Iterated dominance."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from subgame.answers.presenters.marked_tables import (
    REDUCED_NOTE,
    marked_table,
    mixture_text,
    name_text,
    others_names,
)
from subgame.base.labels import counted
from subgame.base.voice import option
from subgame.dominance.rounds import Elimination, Survivors
from subgame.games.forms import ANY_ACTION, profile_name
from subgame.games.pictures.table_scene import TableOverlay, table_scene
from subgame.games.table import Table
from subgame.render.document import Block, Bullets, Equations, Grid, Heading, Paragraph
from subgame.render.pictures.picture import Kinds, Picture
from subgame.render.words import abridged, listing, mix_text, payoffs_text, short_number, weighted_sum
from subgame.solvers.dominance import own_matrix

if TYPE_CHECKING:
    from subgame.dominance.elimination import Dominance, Justification, Round


_SHOWN_ELIMINATIONS = 60
_SHOWN_ROUNDS = 12
_SHOWN_COMPARISONS = 12
_SHOWN_NAMES = 20


def dominance_blocks(result: Dominance) -> list[Block]:
    table, gone = result.table, list(itertools.chain(*result.rounds))
    means = "pure" if result.pure else "pure or mixed"
    kind = f"Iterated {'weak' if result.weak else 'strict'} dominance, by {means}"
    blocks: list[Block] = [result.game.heading(), Paragraph(f"{kind} strategies: {_outline(result)}")]
    if table is not result.game:
        starred = any(ANY_ACTION in name for own in table.strategies for name in own)
        blocks.append(Paragraph(f"The tree is written in reduced normal form. {REDUCED_NOTE * starred}"))
    if not result.steps or not gone:
        owners = [table.players.index(one.player) for one in gone]
        places = [{name: s for s, name in enumerate(own)} for own in table.strategies]
        struck = {(k, places[k][one.strategy]) for k, one in zip(owners, gone, strict=True)}
        blocks += marked_table(table, struck=struck)
    blocks += _rounds(result)
    blocks += _conclusion(result)
    if result.other_orders:
        blocks.append(
            Paragraph("Warning: the order matters. Removing strategies in another order leaves others:")
        )
        orders = (
            f"{abridged(list(map(_drops_text, rounds)), _SHOWN_NAMES, ', then ')}, "
            f"which leaves {_survivors_text(table, left)}."
            for rounds, left in result.other_orders
        )
        blocks.append(Bullets(list(orders)))
    elif result.order_matters is None:
        blocks.append(Paragraph("Warning: the order may matter, and not every order could be tried."))
    elif result.weak and gone:
        blocks.append(Paragraph("Every order of removal leaves the same strategies."))
    blocks += map(Paragraph, result.notes)
    for number, step in enumerate(result.steps, 1):  # the rounds, and then any justification
        if number <= _SHOWN_ROUNDS or number > len(result.rounds):
            blocks += step.blocks()
        elif number == _SHOWN_ROUNDS + 1:
            blocks.append(Paragraph("The later rounds go the same way."))
    return blocks


def _outline(result: Dominance) -> str:
    count = sum(map(len, result.rounds))
    done = f"{counted(count, 'strategy goes', 'strategies go')} in {counted(len(result.rounds), 'round')}."
    if result.stopped:
        return f"{done} Not complete: {result.stopped}."
    return done if count else "no strategy is dominated."


def _drops_text(together: Sequence[Elimination]) -> str:
    """Taken one after another, the later ones might no longer be dominated."""
    drops = [f"{one.player} drops {name_text(one.strategy)}" for one in together]
    return abridged(drops, _SHOWN_NAMES, " and ") + " at once" * (len(drops) > 1)


def _rounds(result: Dominance) -> list[Block]:
    rows = [
        [
            "" if position else str(depth + 1),
            one.player,
            one.strategy,
            mixture_text(one.by) + (" (strictly)" if one.strict else " (weakly)") * result.weak,
            *[_knowledge(result, one, depth)] * (not result.weak),
        ]
        for depth, own in enumerate(result.rounds)
        for position, one in enumerate(own)
    ]
    header = ["Round", "Player", "Drops", "Dominated by", *["This takes"] * (not result.weak)]
    blocks: list[Block] = [Grid(header, rows[:_SHOWN_ELIMINATIONS])] if rows else []
    if len(rows) > _SHOWN_ELIMINATIONS:
        blocks.append(
            Paragraph(f"The first {_SHOWN_ELIMINATIONS} are shown; {option('json')} lists them all.")
        )
    return blocks


def _knowledge(result: Dominance, one: Elimination, depth: int) -> str:
    """What must hold for a player to drop a strategy in round `depth` + 1."""
    others = [name for name in result.game.players if name != one.player]
    if depth > 2:
        return f"mutual knowledge of rationality to depth {depth}"
    if len(others) == 1:
        chain = [(one.player, others[0])[k % 2] for k in range(depth + 1)]
        return f"{' knows that '.join(chain)} is rational"
    return one.player + (" is rational", " knows that all are rational", " knows that all know it")[depth]


def _conclusion(result: Dominance) -> list[Block]:
    if result.stopped:
        return [Paragraph(f"Left so far: {_survivors_text(result.table, result.survivors)}.")]
    text = f"{'Rationalisable' if result.rationalisable else 'Left'}: "
    text += f"{_survivors_text(result.table, result.survivors)}."
    if result.rounds and all(len(own) == 1 for own in result.survivors.values()):
        text += " Dominance solves the game"
        if result.weak:
            text += ": this is a Nash equilibrium, though perhaps not the only one."
        else:
            text += ", so this is its only Nash equilibrium."
    return [Paragraph(text)]


def _survivors_text(table: Table, survivors: Survivors) -> str:
    if all(len(own) == 1 for own in survivors.values()):
        names = [own[0] for own in survivors.values()]
        cell = tuple(own.index(name) for own, name in zip(table.strategies, names, strict=True))
        return f"{profile_name(names)}, with payoffs {payoffs_text(own[cell] for own in table.payoffs)}"
    return "; ".join(f"{_names(own)} for {player}" for player, own in survivors.items())


def _names(strategies: Sequence[str]) -> str:
    names = [name_text(name) for name in strategies]
    return listing(names) if len(names) <= _SHOWN_NAMES else counted(len(names), "strategy", "strategies")


def round_blocks(step: Round) -> list[Block]:
    table, alive = step.table, step.alive
    blocks: list[Block] = [Heading(f"Round {step.number}")]
    blocks += marked_table(table, alive, {(one.player, one.strategy) for one in step.removals})
    for player, strategy, by, strict in step.removals[:_SHOWN_COMPARISONS]:
        names, against = table.strategies[player], others_names(table, player, alive)
        rows = dict(zip(alive[player], own_matrix(table.payoffs, player, alive), strict=True))
        better = mixture_text({names[t]: p for t, p in by})
        claim = f"{better} {'strictly' if strict else 'weakly'} dominates {name_text(names[strategy])}"
        lines = []
        for column, other in enumerate(against[:_SHOWN_COMPARISONS]):
            terms = [(p, rows[t][column]) for t, p in by]
            worse = rows[strategy][column]
            sign = ">" if sum(p * x for p, x in terms) > worse else "="
            lines.append(
                f"{f'against {other}:  ' * bool(other)}{weighted_sum(terms)} {sign} {short_number(worse)}"
            )
        if len(against) > len(lines):
            lines.append(f"and likewise against {len(against) - len(lines):,} more")
        blocks += [Paragraph(f"For {table.players[player]}, {claim}:"), Equations(lines)]
    if (more := len(step.removals) - _SHOWN_COMPARISONS) > 0:
        blocks.append(Paragraph(f"Likewise for {more:,} more."))
    return blocks


def justification_blocks(step: Justification) -> list[Block]:
    table, rows = step.table, []
    for (player, strategy), belief in step.beliefs.items():
        against = others_names(table, player, step.alive)
        rows.append([table.players[player], table.strategies[player][strategy], mix_text(against, belief)])
    return [
        Heading("Why the rest stay"),
        Paragraph("Each is a best reply to a belief about the others' remaining strategies."),
        Grid(["Player", "Strategy", "Is best against"], rows),
    ]


def dominance_pictures(result: Dominance) -> Kinds:
    table, struck = result.table, {}
    for number, eliminations in enumerate(result.rounds, 1):
        for gone in eliminations:
            player = table.players.index(gone.player)
            struck[player, table.strategies[player].index(gone.strategy)] = number
    how = "weakly" if result.weak else "strictly"
    caption = f"Strategies that are {how} dominated, struck out round by round."
    if not struck:
        caption = f"No strategy is {how} dominated{' by a pure one' * result.pure}."
    if result.stopped:
        caption = f"Not complete: {result.stopped}."
    return {
        "dominance": lambda: Picture(table_scene(table, TableOverlay(None, struck, caption)), str(result))
    }
