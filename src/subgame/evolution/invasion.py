"""The exact test for an evolutionarily stable strategy, ties included. Any ordered field will do.

A Nash point x is an ESS (Maynard Smith and Price, 1973) when d·Ad < 0 for every move d from x towards
another best reply. Among the strategies in use a move may go either way, so the form must be definite
there; what is left after eliminating them must be strictly copositive (Bomze, 1992).
"""

from __future__ import annotations

from collections.abc import Sequence

from subgame.base.budget import Budget
from subgame.evolution.indifference import equalisers
from subgame.evolution.points import Shares
from subgame.exact.linear_algebra import (
    Matrix,
    Scalar,
    Vector,
    dot,
    part,
    plus,
    spread,
    subsets,
    support_of,
    times,
    zero_and_one,
)


def resistance(matrix: Matrix, base: int, others: Sequence[int]) -> list[list[Scalar]]:
    """The symmetric form -2 d·Ad, for moves d that shift shares from `base` to each of `others`."""

    def gain(i: int, j: int) -> Scalar:
        return matrix[i][j] - matrix[i][base] - matrix[base][j] + matrix[base][base]

    return [[-gain(i, j) - gain(j, i) for j in others] for i in others]


def unresisted_mutant(matrix: Matrix, shares: Vector, tied: Sequence[int], budget: Budget) -> Shares | None:
    """A best reply to a Nash point that does no worse against itself than the point does; None for an ESS.

    `tied` are the absent strategies that earn as much as the residents.
    """
    base, *present = support_of(shares)
    others = [*present, *tied]
    zero, one = zero_and_one(matrix[0][0])
    form = resistance(matrix, base, others)
    moves = [list(spread([-one, one], [base, i], len(matrix))) for i in others]
    for _ in present:
        if form[0][0] <= 0:
            return _furthest(shares, moves[0])
        moves = [
            plus(move, -row[0] / form[0][0], moves[0]) for move, row in zip(moves[1:], form[1:], strict=True)
        ]
        form = _eliminate_first(form)
    weights = _copositivity_witness(form, budget)
    if weights is None:
        return None
    move = [zero] * len(matrix)
    for weight, own in zip(weights, moves, strict=True):
        move = plus(move, weight, own)
    return _furthest(shares, move)


def is_definite(form: Matrix) -> bool:
    """Whether a symmetric form is positive definite."""
    while form and form[0][0] > 0:
        form = _eliminate_first(form)
    return not form


def is_semidefinite(form: Matrix) -> bool:
    while form:
        if form[0][0] > 0:
            form = _eliminate_first(form)
        elif all(entry == 0 for entry in form[0]):
            form = part(form, range(1, len(form)))
        else:
            return False
    return True


def _eliminate_first(form: Matrix) -> list[list[Scalar]]:
    """The Schur complement of the first entry."""
    return [plus(row[1:], -row[0] / form[0][0], form[0][1:]) for row in form[1:]]


def _copositivity_witness(form: Matrix, budget: Budget) -> Shares | None:
    """Weights w ≥ 0, not all zero, with w·Fw ≤ 0, or None if there are none.

    Among the minima of the form on the simplex, one of least support is the only stationary point of its
    face, and it gives no weight to a row that is positive on the diagonal and nowhere negative.
    """
    kept = [i for i, row in enumerate(form) if row[i] <= 0 or any(entry < 0 for entry in row)]
    if is_definite(part(form, kept)):
        return None
    for chosen in subsets(len(kept)):
        budget.check()
        face = [kept[k] for k in chosen]
        flat = equalisers(form, face, face)
        if flat and not flat.directions and all(weight > 0 for weight in flat.point):
            weights = spread(flat.point, face, len(form))
            if dot(weights, times(form, weights)) <= 0:
                return weights
    return None


def _furthest(shares: Vector, move: Vector) -> Shares:
    """Where a move leaves the simplex."""
    lengths = {i: -shares[i] / step for i, step in enumerate(move) if step < 0}
    first_out = min(lengths, key=lengths.__getitem__)
    end = plus(shares, lengths[first_out], move)
    end[first_out] = zero_and_one(end[0])[0]  # it is zero already, but that is dear to prove of an irrational
    return tuple(end)
