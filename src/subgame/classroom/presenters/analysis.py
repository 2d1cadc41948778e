"""The result of `analyse`."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from subgame.answers.presenters.marked_tables import (
    REDUCED_NOTE,
    fits,
    marked_table,
    mixture_text,
    name_text,
    others_names,
)
from subgame.base.voice import option
from subgame.classroom.presenters.belief_ranges import belief_blocks
from subgame.classroom.topics import BestReply, Commitment, Maximin, Outcome, Pledge, pure_pledges
from subgame.games.forms import ANY_ACTION, counts_text, profile_name
from subgame.games.table import Table
from subgame.nash.presenters.mixing import aligned, underlined_blocks
from subgame.nash.presenters.trees import solving_hint, subgame_blocks
from subgame.render.document import Block, Bullets, Equations, Grid, Heading, Paragraph, Text
from subgame.render.words import abridged, listing, payoffs_text, short_number, weighted_sum
from subgame.solvers.dominance import own_matrix

if TYPE_CHECKING:
    from subgame.classroom.analysis import Analysis


_SHOWN_ROWS = 40
_NAME_CHARACTERS = 70


def analysis_blocks(result: Analysis) -> list[Block]:
    blocks: list[Block] = [result.game.heading()]
    if result.stopped:
        blocks.append(Paragraph(f"Not complete: {result.stopped}."))
    if result.subgames:
        blocks += [*subgame_blocks(result.subgames), *solving_hint(result.subgames)]
    if table := result.table:
        blocks += _normal_form(result, table)
        if result.best_replies:
            blocks += _best_replies(table, result.best_replies, result._pure_equilibria, result._explain)
        if result.beliefs:
            blocks += belief_blocks(table, result.beliefs, result._explain)
        if result.maximin:
            blocks += _maximin(table, result.maximin, result._explain)
        if result.pareto:
            blocks += _pareto(table, result.pareto)
        if result.commitment:
            blocks += _commitment(table, result.commitment, result._explain)
    return blocks + [Paragraph(note) for note in result.notes]


def _limited(header: Sequence[Text], rows: Sequence[Sequence[Text]]) -> list[Block]:
    more = [Paragraph(f"And {len(rows) - _SHOWN_ROWS:,} more; {option('json')} lists them.")] * (
        len(rows) > _SHOWN_ROWS
    )
    return [Grid(header, rows[:_SHOWN_ROWS]), *more]


def _names(strategies: Sequence[str], joint: str) -> str:
    names = [name_text(name) for name in strategies]
    most = max(1, _NAME_CHARACTERS // (2 + max(map(len, names))))
    return listing(names, joint) if len(names) <= most else abridged(names, most)


def _normal_form(result: Analysis, table: Table) -> list[Block]:
    blocks: list[Block] = []
    if table is not result.game:
        starred = any(ANY_ACTION in name for own in table.strategies for name in own)
        blocks.append(Heading("Reduced normal form" if result.reduced else "Normal form"))
        marked = " Their table follows, with the best replies." * bool(
            result.best_replies and fits(table.shape)
        )
        blocks.append(Paragraph(f"{counts_text(table)}.{marked} {REDUCED_NOTE * starred}"))
    if not fits(table.shape) and "normal-form" in result._topics:
        reducible = f" {option('reduced')} may make it smaller." * (
            table is not result.game and not result.reduced
        )
        blocks.append(
            Paragraph(f"The table is too large to print; subgame convert writes it to a file.{reducible}")
        )
    return blocks if result.best_replies else blocks + marked_table(table)


def _best_replies(
    table: Table, replies: Sequence[BestReply], equilibria: Sequence[Sequence[int]], explain: bool
) -> list[Block]:
    blocks: list[Block] = [Heading("Best replies")]
    if fits(table.shape):
        blocks += underlined_blocks(table, equilibria)
    if explain or not fits(table.shape):
        rows = [
            [
                one.player,
                ", ".join(map(name_text, one.against)),
                _names(one.best, "or"),
                short_number(one.payoff),
            ]
            for one in replies
        ]
        blocks += _limited(["Player", "Against", "Best reply", "Payoff"], rows)
    return blocks


def _maximin(table: Table, found: Sequence[Maximin], explain: bool) -> list[Block]:
    rows = [
        [
            one.player,
            _names(one.pure, "or"),
            short_number(one.pure_level),
            mixture_text(one.mixed) if one.mixed_level > one.pure_level else "no better",
            short_number(one.mixed_level),
        ]
        for one in found
    ]
    blocks: list[Block] = [
        Heading("Maximin and security levels"),
        Paragraph(
            "A maximin strategy has the best worst case, and that worst case is the player's security level."
        ),
        Grid(["Player", "Pure maximin", "Guarantees", "Mixed maximin", "Guarantees"], rows),
    ]
    if len(found) == 2 and table.is_constant_sum:
        saddle = all(one.pure_level == one.mixed_level for one in found)
        blocks.append(
            Paragraph(
                f"The payoffs have a constant sum, so maximin play is equilibrium play, and the value to "
                f"{found[0].player} is {short_number(found[0].mixed_level)}. "
                f"There is {'a' if saddle else 'no'} saddle point in pure strategies."
            )
        )
    for player, one in enumerate(found if explain and fits(table.shape) else ()):
        matrix = dict(zip(table.strategies[player], own_matrix(table.payoffs, player).tolist(), strict=True))
        worst = [
            (name, f"min({payoffs_text(row)}) = {short_number(min(row))}") for name, row in matrix.items()
        ]
        blocks += [Paragraph(f"The worst cases of {one.player}:"), Equations(aligned(worst))]
        if one.mixed_level > one.pure_level:
            sums = [
                (f"against {other}", weighted_sum((p, matrix[name][k]) for name, p in one.mixed.items()))
                for k, other in enumerate(others_names(table, player))
            ]
            blocks += [
                Paragraph(f"With {mixture_text(one.mixed)}, {one.player} gets:"),
                Equations(aligned(sums)),
            ]
    return blocks


def _pareto(table: Table, outcomes: Sequence[Outcome]) -> list[Block]:
    blocks: list[Block] = [Heading("Pareto efficiency")]
    if table.is_constant_sum:
        return [*blocks, Paragraph("The payoffs have a constant sum, so every outcome is Pareto efficient.")]
    paid = {one.strategies: payoffs_text(one.payoffs) for one in outcomes}
    rows = [
        [
            profile_name(one.strategies),
            paid[one.strategies],
            "yes" if one.equilibrium else "no",
            f"no: {profile_name(one.better)} pays {paid[one.better]}"
            if one.better
            else "yes" + ", with the largest total" * one.largest_total,
        ]
        for one in sorted(outcomes, key=lambda one: (not one.equilibrium, not one.largest_total))
    ]
    blocks.append(
        Paragraph("An outcome is efficient if no other is better for someone and worse for nobody.")
    )
    return blocks + _limited(["Outcome", "Payoffs", "Nash equilibrium", "Pareto efficient"], rows)


def _commitment(table: Table, found: Sequence[Commitment], explain: bool) -> list[Block]:
    blocks: list[Block] = [
        Heading("Committing first"),
        Paragraph(
            "The leader announces a strategy and cannot go back on it; the other then plays a best reply."
        ),
    ]
    header = ["Leader", "Commits to", "Reply", "Payoffs"]
    rows, lines = [], []
    for leader, one in enumerate(found):
        pledges = [one.pure, *[one.mixed] * (one.mixed != one.pure)]
        rows += [_pledge_row(one.leader, pledge) for pledge in pledges]
        lines.append(_gain(one, leader, table.players[1 - leader]))
    blocks += [Grid(header, rows), Bullets(lines)]
    if explain and fits(table.shape):
        every = [
            _pledge_row(one.leader, pledge)
            for k, one in enumerate(found)
            for pledge in pure_pledges(table, k)
        ]
        blocks += [Paragraph("Every pure commitment, with the best reply to it:"), *_limited(header, every)]
        for leader, one in enumerate(found):
            if one.mixed != one.pure:
                blocks += _replies_to_mixture(table, leader, one.mixed)
    return blocks


def _pledge_row(leader: str, pledge: Pledge) -> list[str]:
    return [leader, mixture_text(pledge.strategy), name_text(pledge.reply), payoffs_text(pledge.payoffs)]


def _gain(one: Commitment, leader: int, follower: str) -> str:
    pure, mixed = one.pure.payoffs[leader], one.mixed.payoffs[leader]
    text = f"{one.leader} gets {short_number(pure)} by a pure commitment"
    text += f" and {short_number(mixed)} by a mixed one" if mixed > pure else ", and no more by a mixed one"
    if one.without:
        low, high = map(short_number, one.without)
        least, most = (short_number(mixed - x) for x in reversed(one.without))
        if low == high:
            gain = f"a gain of {most}" if mixed > one.without[0] else "no gain"
            text += f", against {low} in equilibrium: {gain}"
        else:
            text += f", against {low} to {high} in equilibrium: a gain of {least} to {most}"
    if one.mixed.worst < mixed:
        text += f". {follower} is then indifferent, and is taken to favour {one.leader}"
    elif one.pure.worst < pure:
        text += f". The pure one needs {follower} to break a tie in {one.leader}'s favour"
    return f"{text}."


def _replies_to_mixture(table: Table, leader: int, pledge: Pledge) -> list[Block]:
    follower = 1 - leader
    mix = [pledge.strategy.get(name, 0) for name in table.strategies[leader]]
    rows = zip(table.strategies[follower], own_matrix(table.payoffs, follower).tolist(), strict=True)
    sums = [(name, weighted_sum(zip(mix, row, strict=True))) for name, row in rows]
    opening = f"Against {mixture_text(pledge.strategy)}, {table.players[follower]} expects:"
    return [Paragraph(opening), Equations(aligned(sums))]
