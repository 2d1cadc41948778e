"""Why a profile of a table is an equilibrium: best replies, and the equations of indifference."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from subgame.answers.presenters.algebra import free_letters
from subgame.answers.presenters.marked_tables import marked_table, name_text
from subgame.base.numbers import ONE, ZERO, Number
from subgame.exact.linear_algebra import solutions
from subgame.games.forms import profile_name
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.judge.rounding import FLOAT_TOLERANCE
from subgame.render.document import Block, Equations, Heading, Paragraph
from subgame.render.words import abridged, factor_text, linear_text, listing, short_number, weighted_sum
from subgame.solvers.dominance import own_matrix

if TYPE_CHECKING:
    from subgame.nash.best_replies import BestReplies
    from subgame.nash.working import Indifference


_NAMED_CELLS = 24


def best_reply_blocks(step: BestReplies) -> list[Block]:
    return [Heading(step.heading), *underlined_blocks(step.table, step.equilibria)]


def underlined_blocks(table: Table, cells: Sequence[Sequence[int]]) -> list[Block]:
    names = [profile_name([own[s] for own, s in zip(table.strategies, cell, strict=True)]) for cell in cells]
    return [
        Paragraph("A payoff is underlined where the player can do no better against the others' strategies."),
        *marked_table(table, underline=True),
        _equilibria_sentence(names),
    ]


def _equilibria_sentence(names: Sequence[str]) -> Paragraph:
    if not names:
        return Paragraph("No cell has every payoff underlined, so there is no pure Nash equilibrium.")
    cells = listing(names) if len(names) <= _NAMED_CELLS else abridged(names, _NAMED_CELLS)
    kind = "equilibrium" if len(names) == 1 else "equilibria"
    return Paragraph(f"Every payoff is underlined in {cells}: the pure Nash {kind}.")


def indifference_blocks(step: Indifference) -> list[Block]:
    table = step.profile.game
    assert isinstance(table, Table)
    blocks: list[Block] = [Heading(step.heading)] if step.heading else []
    for player in range(len(table.players)):
        mixing = len(table.players) == 2 and sum(map(bool, step.profile.mix(1 - player))) > 1
        blocks += (_equations if mixing and step.profile.exact else _comparison)(table, step.profile, player)
    return blocks


def mix_letter(table: Table, player: int) -> str:
    """p for the first player and q for the second, unless the game has those letters."""
    indexed = {name.rstrip("0123456789") for name in table.pool.parameters}  # p1, p2, ... are made from it
    letters = (letter for letter in free_letters(table, "pqrsxyz") if letter not in indexed)
    return next(itertools.islice(letters, player, None))


def aligned(rows: Sequence[tuple[str, str]]) -> list[str]:
    width = max(len(label) for label, _ in rows) + 1
    return [f"{label + ':':<{width}}  {text}" for label, text in rows]


def best_positions(values: Sequence[Number], payoff_range: Fraction) -> list[int]:
    slack = FLOAT_TOLERANCE * float(payoff_range) if any(isinstance(x, float) for x in values) else 0
    return [k for k, x in enumerate(values) if x >= max(values) - slack]


def verdict_text(player: str, actions: Sequence[str], best: Sequence[int], mix: Sequence[Number]) -> str:
    names = [name_text(actions[k]) for k in best]
    if any(p and k not in best for k, p in enumerate(mix)):
        return f"{listing(names)} would be best, so this is an equilibrium only approximately."
    if len(best) == 1:
        return f"So {names[0]} is best."
    used = [name_text(action) for action, p in zip(actions, mix, strict=True) if p]
    choice = "mix" if used[1:] else f"play {used[0]}"
    return f"{player} is indifferent between {listing(names)}, and may {choice}."


def _comparison(table: Table, profile: Profile, player: int) -> list[Block]:
    others = (profile.mix(k) for k in range(len(table.players)) if k != player)
    belief = [math.prod(chances) for chances in itertools.product(*others)]
    rows = own_matrix(table.payoffs, player).tolist()
    values = [sum(p * x for p, x in zip(belief, row, strict=True)) for row in rows]
    name, actions = table.players[player], table.strategies[player]
    sums = [
        (action, weighted_sum(zip(belief, row, strict=True)))
        for action, row in zip(actions, rows, strict=True)
    ]
    rival = table.players[1 - player] + "'s" if len(table.players) == 2 else "the others'"
    return [
        Paragraph(f"Against {rival} play, {name} expects:"),
        Equations(aligned(sums)),
        Paragraph(
            verdict_text(name, actions, best_positions(values, table.payoff_range), profile.mix(player))
        ),
    ]


def _equations(table: Table, profile: Profile, player: int) -> list[Block]:
    """The other's probabilities are the unknowns, and this player's indifference gives the equations."""
    other, name, actions = 1 - player, table.players[player], table.strategies[player]
    support = [s for s, p in enumerate(profile.mix(other)) if p]
    chances = [profile.mix(other)[s] for s in support]
    rows = own_matrix(table.payoffs, player)[:, support].tolist()
    values = [sum(p * x for p, x in zip(chances, row, strict=True)) for row in rows]
    best = best_positions(values, table.payoff_range)
    if len(best) == 1:
        return _comparison(table, profile, player)
    letter = mix_letter(table, other)
    letters = [letter] if len(support) == 2 else [f"{letter}{k + 1}" for k in range(len(support))]
    theirs = [name_text(table.strategies[other][s]) for s in support]
    if len(support) == 2:
        opening = f"{theirs[0]} with probability {letter}, and otherwise {theirs[1]}"
        simple = [linear_text([(x - y, letter), (y, "")]) for x, y in rows]
        sums = [
            f"{letter}·{factor_text(x)} + (1 - {letter})·{factor_text(y)} = {text}"
            for (x, y), text in zip(rows, simple, strict=True)
        ]
    else:
        opening = f"{listing(theirs)} with probabilities {listing(letters)}"
        sums = simple = [linear_text(zip(row, letters, strict=True)) for row in rows]
    conditions = [" = ".join(simple[s] for s in best), *[f"{' + '.join(letters)} = 1"] * (len(letters) > 1)]
    solution = ", ".join(f"{x} = {short_number(p)}" for x, p in zip(letters, chances, strict=False))
    link = "⇒" if _is_determined([rows[s] for s in best]) else "holds, for instance, at"
    tied = [name_text(actions[s]) for s in best]
    need = f"To mix, {name} must be" if all(profile.mix(player)[s] for s in best) else f"Here {name} is"
    solved = [*conditions, f"{link}  {solution}"]
    closing = f"{'Both' if len(best) == 2 else 'All'} then pay {short_number(max(values))}"
    if worse := [
        f"{name_text(actions[s])} pays {short_number(x)}" for s, x in enumerate(values) if s not in best
    ]:
        closing += f", while {listing(worse)}"
    return [
        Paragraph(f"Let {table.players[other]} play {opening}. Then {name} expects:"),
        Equations(aligned(list(zip(actions, sums, strict=True)))),
        Paragraph(f"{need} indifferent between {listing(tied)}:"),
        Equations(["  ".join(solved)] if len(letters) == 1 else solved),
        Paragraph(f"{closing}."),
    ]


def _is_determined(rows: Sequence[Sequence[Any]]) -> bool:
    """Whether equal payoffs for these rows leave only one distribution."""
    equal = [[*(x - y for x, y in zip(row, rows[0], strict=True)), ZERO] for row in rows[1:]]
    flat = solutions([[ONE] * (len(rows[0]) + 1), *equal])
    return flat is not None and not flat.directions
