"""The equilibria of an answer, in tables that fit the page."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from subgame.answers.credibility import Credibility
from subgame.answers.efficiency import Efficiency
from subgame.answers.presenters.paths import line_of_play
from subgame.answers.presenters.telling_apart import telling_apart
from subgame.base.labels import counted
from subgame.base.numbers import number_text
from subgame.base.voice import option
from subgame.games.finite import FiniteGame
from subgame.games.profile import strategy_text
from subgame.games.tree import Tree
from subgame.render.document import Block, Bullets, Grid, Paragraph
from subgame.render.text import page_width
from subgame.render.words import (
    SETS_IN_A_ROW,
    SHOWN_SETS,
    listing,
    mix_text,
    payoffs_text,
    short_number,
)

if TYPE_CHECKING:
    from subgame.answers.finite import FiniteAnswer, FiniteEquilibrium


Column = tuple[str, list[str]]

_SHOWN_ROWS = 100
_SHOWN_SET_BY_SET = 24
_COLUMNS_OF_STRATEGIES = 4


def equilibrium_blocks(answer: FiniteAnswer) -> list[Block]:
    game = answer.game
    if not answer.equilibria:
        return []
    in_rows = all(len(game.infosets_of(player)) <= SETS_IN_A_ROW for player in range(len(game.players)))
    numbers, selection = _selected(answer.equilibria, _SHOWN_ROWS if in_rows else _SHOWN_SET_BY_SET)
    shown = [answer.equilibria[number - 1] for number in numbers]
    columns, details = _whole_strategies(game, shown) if in_rows else _set_by_set(game, shown, numbers)
    columns.append(("Payoffs", [payoffs_text(found.payoffs) for found in shown]))
    columns += telling_apart(shown, columns)
    remarks = _remarks(game, shown)
    numbered = bool(answer.continua or answer.steps or selection or not in_rows)
    overview = verdict_table(columns, remarks, numbers, numbered)
    blocks = [*overview, *_exact_payoff(answer), *details, *selection]
    if answer.continua and selection:
        spanned = counted(len(answer.continua), "continuum", "continua")
        blocks.append(Paragraph(f"They are the corners of {spanned} of equilibria."))
    elif answer.continua:
        from subgame.answers.presenters.continua import continua_blocks, families_of

        families = families_of(answer)
        if not in_rows and len(shown) == 2 and answer.complete and families and all(families[0].plays):
            blocks = overview if remarks else []  # the family says all that its two ends do
        blocks += continua_blocks(answer, families)
    return blocks


def _selected(equilibria: Sequence[FiniteEquilibrium], most: int) -> tuple[list[int], list[Block]]:
    """The numbers of those to show, and a word on the choice if that is not all."""
    if len(equilibria) <= most:
        return list(range(1, len(equilibria) + 1)), []
    first: dict[tuple[object, ...], int] = {}
    by_play: dict[tuple[object, ...], int] = {}
    for number, found in enumerate(equilibria, 1):
        credible = [remark.threat is None for remark in found.remarks if isinstance(remark, Credibility)]
        first.setdefault((*found.payoffs, *credible), number)
        by_play.setdefault((line_of_play(found.strategy), *found.payoffs, *credible), number)
    if len(first) > most:
        return list(range(1, most + 1)), [
            Paragraph(f"The first {most} are shown; {option('json')} lists them all.")
        ]
    first, each = (by_play, "outcome") if len(first) < len(by_play) <= most else (first, "payoff")
    choice = f"Of these {len(equilibria):,}, one is shown for each {each}{' and verdict' * bool(credible)}"
    return list(first.values()), [Paragraph(f"{choice}; {option('json')} lists them all.")]


def _exact_payoff(answer: FiniteAnswer) -> list[Block]:
    paid = zip(answer.game.players, answer.equilibria[0].payoffs, strict=True)
    long = [(name, x) for name, x in paid if short_number(x) != number_text(x) and not answer.equilibria[1:]]
    return [Paragraph(f"Exactly, {name} gets {number_text(x)}, with regret 0.") for name, x in long[:1]]


def _whole_strategies(
    game: FiniteGame, shown: Sequence[FiniteEquilibrium]
) -> tuple[list[Column], list[Block]]:
    players = enumerate(game.players)
    return [(name, [strategy_text(found.strategy, k) for found in shown]) for k, name in players], []


def _set_by_set(
    tree: FiniteGame, shown: Sequence[FiniteEquilibrium], numbers: list[int]
) -> tuple[list[Column], list[Block]]:
    """Columns for the overview, and tables to follow it. What all the equilibria share is said once."""
    assert isinstance(tree, Tree)
    lines = [line_of_play(found.strategy) for found in shown]
    columns = [("Play", [line or "varies" for line in lines])] * any(lines)
    if tree.infoset_count > SHOWN_SETS:
        covered = (
            f"The strategies cover {tree.infoset_count:,} information sets; {option('json')} lists them."
        )
        return columns, [Paragraph(covered)]
    plays = {
        k: [mix_text(tree.actions(k), found.strategy.mix(k)) for found in shown]
        for k in range(tree.infoset_count)
    }
    names = {k: [tree.players[tree.owner[k]], tree.infoset_label(k)] for k in plays}
    varying = [k for k, own in plays.items() if len(set(own)) > 1]
    blocks: list[Block] = []
    if len(varying) <= _COLUMNS_OF_STRATEGIES:
        columns += [(f"{names[k][0]} {tree.where(k)}", plays[k]) for k in varying]
    else:
        for start in range(0, len(shown), _COLUMNS_OF_STRATEGIES):
            group = range(len(shown))[start : start + _COLUMNS_OF_STRATEGIES]
            rows = [[*names[k], *(plays[k][n] for n in group)] for k in varying]
            blocks.append(Grid(["Player", "At", *(f"#{numbers[n]}" for n in group)], rows))
    if shared := [[*names[k], own[0]] for k, own in plays.items() if k not in varying]:
        blocks += [Paragraph("Elsewhere these agree:")] * bool(varying)
        blocks.append(Grid(["Player", "At", "Plays"], shared))
    return columns, blocks


def _remarks(game: FiniteGame, shown: Sequence[FiniteEquilibrium]) -> list[Column]:
    remarks = [
        {
            remark.heading: remark.text()
            for remark in found.remarks
            if not (isinstance(remark, Efficiency) and isinstance(game, Tree))
        }
        for found in shown
    ]
    headings = dict.fromkeys(heading for own in remarks for heading in own)
    return [(heading, [own.get(heading, "") for own in remarks]) for heading in headings]


def verdict_table(
    columns: Sequence[Column], verdicts: Sequence[Column], numbers: Sequence[int], numbered: bool
) -> list[Block]:
    """If the table would not fit the page, the reason of each 'no: reason' goes below it."""
    every, below = [*columns, *verdicts], list[Block]()
    if sum(2 + max(map(len, [name, *cells])) for name, cells in every) + 4 * numbered > page_width():
        for position, (name, cells) in enumerate(verdicts, len(columns)):
            parts = [
                cell.partition(": ") if cell.startswith(("no: ", "not ")) else (cell, "", "")
                for cell in cells
            ]
            every[position] = name, [verdict for verdict, _, _ in parts]
            failing: dict[str, list[str]] = {}
            for k, (_, _, reason) in zip(numbers, parts, strict=True):
                failing.setdefault(reason, []).append(str(k))
            if reasons := [f"{listing(rows)}: {reason}" for reason, rows in failing.items() if reason]:
                lowered = name if name.startswith("Pareto") else name[0].lower() + name[1:]
                below += [Paragraph(f"Why not {lowered}:"), Bullets(reasons)]
    if (numbered and len(numbers) > 1) or below:
        every.insert(0, ("#", list(map(str, numbers))))
    return [Grid([name for name, _ in every], list(zip(*(cells for _, cells in every), strict=True))), *below]


def order_of_moves(game: FiniteGame) -> list[Block]:
    """Which move is which, in strategies like 'beer, quiche' that are written on one line."""
    sets = [game.infosets_of(player) for player in range(len(game.players))]
    keys = [
        f"{name}: {', '.join(map(game.infoset_label, own))}"
        for name, own in zip(game.players, sets, strict=True)
        if len(own) > 1
    ]
    in_rows = keys and max(map(len, sets)) <= SETS_IN_A_ROW
    return [Paragraph(f"Moves are listed in this order. {'. '.join(keys)}.")] if in_rows else []
