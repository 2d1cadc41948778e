"""Linear programs over one player's mixed strategies. A matrix has a row for each of their strategies."""

from __future__ import annotations

from fractions import Fraction
from typing import Any, NamedTuple

from numpy.typing import NDArray

from subgame.base.budget import Budget
from subgame.exact.linear_programs import LinearProgram


class Security(NamedTuple):
    """`mix` earns at least `level` in every column, and against `belief` no row earns more."""

    level: Fraction
    mix: list[Fraction]
    belief: list[Fraction]


def security(matrix: NDArray[Any], budget: Budget) -> Security:
    """The maximin mixture, with the proof that nothing guarantees more (von Neumann, 1928)."""
    rows, columns = matrix.shape
    program = LinearProgram(rows + 1, free=[rows])
    for column in matrix.T.tolist():
        program.at_most([*(-x for x in column), 1], 0)
    program.equal([1] * rows, 1)
    optimum = program.maximize({rows: 1}, budget)
    assert optimum is not None
    return Security(optimum.value, optimum.point[:rows], optimum.duals[:columns])


def best_mixture(
    worth: NDArray[Any], margins: NDArray[Any], budget: Budget
) -> tuple[Fraction, list[Fraction]] | None:
    """The mixture of most `worth` that leaves no column of `margins` negative, if any does."""
    program = LinearProgram(len(margins))
    for column in margins.T.tolist():
        program.at_least(column, 0)
    program.equal([1] * len(margins), 1)
    optimum = program.maximize(worth.tolist(), budget)
    return optimum and (optimum.value, optimum.point)


def best_total(margins: NDArray[Any], budget: Budget) -> tuple[Fraction, list[Fraction]]:
    """The mixture with the largest sum over the columns and none negative; the sum is 0 if there is none."""
    return best_mixture(margins.sum(axis=1), margins, budget) or (Fraction(0), [])
