"""The beliefs for which each strategy is best."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction

from subgame.answers.presenters.marked_tables import others_names
from subgame.base.numbers import as_integers
from subgame.base.voice import option
from subgame.classroom.topics import Beliefs
from subgame.games.table import Table
from subgame.nash.presenters.mixing import aligned, mix_letter
from subgame.render.document import Block, Equations, Grid, Heading, Paragraph
from subgame.render.words import linear_text, listing, short_number
from subgame.solvers.dominance import own_matrix

_SHOWN_STRATEGIES = 40
_NEVER, _ALWAYS = "never", "always"


def belief_blocks(table: Table, found: Sequence[Beliefs], explain: bool) -> list[Block]:
    blocks: list[Block] = [Heading("Beliefs that make each strategy best")]
    for player, name in enumerate(table.players):
        own = [one for one in found if one.player == name]
        blocks += _player(table, player, own[:_SHOWN_STRATEGIES], explain)
        if len(own) > _SHOWN_STRATEGIES:
            blocks.append(
                Paragraph(f"And {len(own) - _SHOWN_STRATEGIES:,} more; {option('json')} lists them.")
            )
    return blocks


def _player(table: Table, player: int, found: Sequence[Beliefs], explain: bool) -> list[Block]:
    name, about = table.players[player], others_names(table, player)
    rows = dict(zip(table.strategies[player], own_matrix(table.payoffs, player).tolist(), strict=True))
    others = [other for other in table.players if other != name]
    play = f"{listing(others)} {'play' if others[1:] else 'plays'}"
    p = mix_letter(table, 0)
    if len(about) == 2:
        opening = f"Let {p} be {name}'s belief that {play} {about[1]}, not {about[0]}."
        worth = {s: linear_text([(y - x, p), (x, "")]) for s, (x, y) in rows.items()}
        ranges = [_interval(one, p) for one in found]
    else:
        letters = [f"{p}{k + 1}" for k in range(len(about))]
        opening = f"Let {listing(letters)} be {name}'s belief that {play} {listing(about)}."
        worth = {s: linear_text(zip(row, letters, strict=True)) for s, row in rows.items()}
        ranges = [_conditions(one, rows, letters, p) for one in found]
    lines = [[one.strategy, worth[one.strategy], text] for one, text in zip(found, ranges, strict=True)]
    blocks: list[Block] = [Paragraph(opening), Grid([name, "Expects", "Is best"], lines)]
    compared = [
        (
            f"{one.strategy} against {rival}",
            f"{worth[one.strategy]} ≥ {worth[rival]}  ⇒  {_solved(rows[one.strategy], rows[rival], p)}",
        )
        for one in found
        for rival in one.rivals
    ]
    if explain and compared:
        blocks += [
            Paragraph("The comparisons that decide:"),
            Equations(aligned(compared[:_SHOWN_STRATEGIES])),
        ]
    return blocks


def _interval(found: Beliefs, p: str) -> str:
    if not found.corners:
        return _NEVER
    low, high = (pick(corner[1] for corner in found.corners) for pick in (min, max))
    if high - low == 1:
        return _ALWAYS
    if low == high:
        return f"only if {p} = {short_number(low)}"
    if low and high < 1:
        return f"if {short_number(low)} ≤ {p} ≤ {short_number(high)}"
    return f"if {p} ≥ {short_number(low)}" if low else f"if {p} ≤ {short_number(high)}"


def _conditions(found: Beliefs, rows: dict[str, list[Fraction]], letters: Sequence[str], p: str) -> str:
    if found.corners == ():
        return _NEVER
    if not found.rivals:
        return _ALWAYS
    if found.corners and len(found.corners) == 1:
        point = zip(letters, found.corners[0], strict=True)
        return f"only if {', '.join(f'{letter} = {short_number(x)}' for letter, x in point if x)}"
    tests = (_solved(rows[found.strategy], rows[rival], p) for rival in found.rivals)
    return f"if {listing(dict.fromkeys(tests))}"


def _solved(better: Sequence[Fraction], worse: Sequence[Fraction], p: str) -> str:
    """The condition for one row to pay at least as much as another, in lowest terms."""
    leads = as_integers(x - y for x, y in zip(better, worse, strict=True))
    if len(leads) == 2:
        bound = short_number(Fraction(leads[0], leads[0] - leads[1]))
        return f"{p} {'≥' if leads[1] > leads[0] else '≤'} {bound}"
    terms = [(Fraction(x, math.gcd(*leads)), f"{p}{k + 1}") for k, x in enumerate(leads)]
    if max(leads) <= 0:
        return f"{' = '.join(letter for x, letter in terms if x)} = 0"
    sides = (linear_text((sign * x, letter) for x, letter in terms if sign * x > 0) for sign in (1, -1))
    return " ≥ ".join(sides)
