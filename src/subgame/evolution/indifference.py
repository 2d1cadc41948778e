"""The mixes of some strategies against which some strategies earn the same. Any ordered field will do."""

from __future__ import annotations

from collections.abc import Sequence

from subgame.base.budget import Budget
from subgame.evolution.points import Shares
from subgame.exact.linear_algebra import Flat, Matrix, solutions, spread, zero_and_one
from subgame.exact.vertices.flats import vertices


def equalisers(matrix: Matrix, rows: Sequence[int], columns: Sequence[int]) -> Flat | None:
    """The weights on `columns`, of any sign and summing to 1, that give all `rows` the same payoff."""
    zero, one = zero_and_one(matrix[0][0])
    first = matrix[rows[0]]
    equal = [[*(matrix[i][j] - first[j] for j in columns), zero] for i in rows[1:]]
    return solutions([[one] * (len(columns) + 1), *equal])


def corners(
    matrix: Matrix, rows: Sequence[int], columns: Sequence[int], budget: Budget, *, best: bool = False
) -> list[Shares]:
    """The extreme mixes of `columns` at which `rows` tie and, with `best`, no other row earns more."""
    flat = equalisers(matrix, rows, columns)
    if flat is None:
        return []
    first = matrix[rows[0]]
    others = [row for i, row in enumerate(matrix) if best and i not in rows]
    leads = [[first[j] - row[j] for j in columns] for row in others]
    return [spread(x, columns, len(first)) for x in vertices(flat, leads, budget)]
