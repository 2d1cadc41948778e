from fractions import Fraction

import numpy as np
import pytest
from flint import fmpq
from hypothesis import assume, given
from random_games import seeds
from scipy.optimize import linprog

from subgame.base.budget import Budget
from subgame.exact.linear_programs import LinearProgram, Simplex, Unbounded
from subgame.exact.linear_systems import solve_square


@given(seeds)
def test_agrees_with_floating_point_on_small_programs_with_ties(seed):
    rng = np.random.default_rng(seed)
    rows, bounds, costs = rng.integers(-2, 3, (5, 4)), rng.integers(-1, 4, 5), rng.integers(-2, 3, 4)
    program = LinearProgram(4, free=[0])
    program.equal(rows[0].tolist(), int(bounds[0]))
    program.at_least((-rows[1]).tolist(), -int(bounds[1]))
    for row, bound in zip(rows[2:].tolist(), bounds[2:].tolist(), strict=True):
        program.at_most(row, bound)
    ranges = [(None, None), *[(0, None)] * 3]
    peer = linprog(-costs, rows[1:], bounds[1:], rows[:1], bounds[:1], ranges, options={"presolve": False})
    assume(peer.status != 4)  # now and then the peer cannot decide
    if peer.status == 3:
        with pytest.raises(Unbounded):
            program.maximize(costs.tolist())
    elif peer.status == 2:
        assert program.maximize(costs.tolist()) is None
    else:
        optimum = program.maximize(costs.tolist())
        assert optimum.value == pytest.approx(-peer.fun)
        assert np.dot(optimum.duals, bounds * [1, -1, 1, 1, 1]) == optimum.value


def test_a_basis_that_is_optimal_only_in_floats_is_repaired():
    size, tiny = 30, Fraction(1, 10**30)
    for best in (0, 17, size - 1):
        program = LinearProgram(size)
        for k in range(size):
            program.at_most([1] * size, 1 + (size - k) * tiny)
        optimum = program.maximize([1 + tiny * (k == best) for k in range(size)])
        assert optimum.point[best] == 1 + tiny and optimum.value == (1 + tiny) ** 2


def test_a_large_sparse_system_is_solved_exactly():
    rng = np.random.default_rng(0)
    rows = [{int(j): fmpq(1) for j in rng.integers(0, 300, 3)} | {i: fmpq(7)} for i in range(300)]
    point = [fmpq(k, 11) for k in range(300)]
    right = [sum(entry * point[j] for j, entry in row.items()) for row in rows]
    assert solve_square(rows, right, Budget()) == dict(enumerate(point))
    with pytest.raises(ZeroDivisionError):
        solve_square([rows[1], *rows[1:]], right, Budget())


def test_dual_pivots_lead_from_an_infeasible_basis_straight_to_the_optimum():
    program = LinearProgram(2)
    for row, bound in [([1, 0], 2), ([0, 1], 2), ([1, 1], 3)]:
        program.at_most(row, bound)
    simplex = Simplex(program, {0: fmpq(1), 1: fmpq(2)}, Budget())
    simplex.start_from({0, 1}, {0, 1})
    assert simplex.violations()
    simplex.restore_feasibility()
    assert (simplex.values[0], simplex.values[1]) == (1, 2) and not simplex.improving(simplex.costs)
