"""The surds behind an irrational equilibrium of a small table: guessed from its digits, then proved."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from flint import fmpq_poly, fmpz, fmpz_mat

from subgame.answers.finite import FiniteAnswer
from subgame.base.budget import Budget
from subgame.exact.algebraic import algebraic_roots
from subgame.exact.formulas import quotient_text
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.render.words import listing
from subgame.solvers.dominance import own_matrix

_SCALE = 10**13  # the digits of a float that can be trusted
_LARGEST_COEFFICIENT = 5_000
_NAMED = 6  # equilibria

Surd = tuple[Fraction, Fraction, int]  # a + b√d, with d free of squares; b = 0 and d = 1 for a fraction


def with_surds(answer: FiniteAnswer, budget: Budget) -> FiniteAnswer:
    """A note for each equilibrium in floats whose probabilities all lie in one quadratic field."""
    table, notes = answer.game, []
    assert isinstance(table, Table)
    rounded = ((k, x) for k, x in enumerate(answer.equilibria, 1) if not x.strategy.exact)
    for number, found in itertools.islice(rounded, _NAMED):
        budget.check()
        if surds := _proved(table, found.strategy):
            where = f"In row {number}, exactly" if answer.equilibria[1:] else "Exactly"
            notes.append(f"{where}: {_plays(table, surds)}.")
    return replace(answer, notes=(*notes, *answer.notes))


def _guess(value: float) -> Surd | None:
    """From the smallest whole equation of degree 1 or 2 that it seems to solve, by lattice reduction."""
    if abs((fraction := Fraction(value).limit_denominator(_LARGEST_COEFFICIENT)) - value) * _SCALE < 10:
        return fraction, Fraction(0), 1
    lattice = [[*(int(j == k) for j in range(3)), round(value**k * _SCALE)] for k in range(3)]
    c, b, a, _ = map(int, fmpz_mat(lattice).lll().tolist()[0])
    if not a or max(abs(a), abs(b), abs(c)) > _LARGEST_COEFFICIENT or (square := b * b - 4 * a * c) <= 0:
        return None
    outside = math.prod(int(prime) ** (power // 2) for prime, power in fmpz(square).factor())
    middle, half = Fraction(-b, 2 * a), Fraction(outside, 2 * abs(a))
    return middle, half if value > middle else -half, square // outside**2


def _proved(table: Table, profile: Profile) -> list[Surd] | None:
    surds = [surd for p in profile.listed if (surd := _guess(p))]
    radicands = {d for _, b, d in surds if b}
    if len(surds) < len(profile.listed) or len(radicands) != 1 or 1 in radicands:
        return None
    *_, root = algebraic_roots(fmpq_poly([-radicands.pop(), 0, 1]))
    chances = [root * b + a if b else a for a, b, _ in surds]
    mixes = [[chances[slot] for slot in table.slots(k)] for k in range(len(table.players))]
    return surds if all(_is_best_reply(table, mixes, k) for k in range(len(mixes))) else None


def _is_best_reply(table: Table, mixes: Sequence[Sequence[Any]], player: int) -> bool:
    belief = [math.prod(own) for own in itertools.product(*mixes[:player], *mixes[player + 1 :])]
    rows, mix = own_matrix(table.payoffs, player).tolist(), mixes[player]
    worth = [sum(p * x for p, x in zip(belief, row, strict=True)) for row in rows]
    best = max(worth)
    return bool(sum(mix) == 1) and all(
        p == 0 or (p > 0 and x == best) for p, x in zip(mix, worth, strict=True)
    )


def _plays(table: Table, surds: Sequence[Surd]) -> str:
    """The last strategy that a player uses has the rest of the probability."""
    parts = []
    for player, name in enumerate(table.players):
        own = zip(table.strategies[player], (surds[slot] for slot in table.slots(player)), strict=True)
        *named, _ = [(strategy, surd) for strategy, surd in own if any(surd[:2])]
        if named:
            parts.append(f"{name} plays {listing(f'{s} with probability {_text(x)}' for s, x in named)}")
    return "; ".join(parts)


def _text(surd: Surd) -> str:
    a, b, d = surd
    below = math.lcm(a.denominator, b.denominator)
    terms = [(int(c * below), root) for c, root in ((a, ""), (b, f"√{d}")) if c]
    return quotient_text(terms, [(below, "")]).replace("*", "")
