"""A basis of a linear program, proposed by HiGHS in floating point. Nothing here is trusted."""

from __future__ import annotations

from collections.abc import Collection, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor, wait

import highspy
import numpy as np

from subgame.base.budget import Budget
from subgame.exact.linear_systems import Rational

_POLL_SECONDS = 0.1
_SPREAD = 1e6  # an entry this far beyond the usual is as good as infinite, and more would blind HiGHS


def proposed_basis(
    variables: int,
    free: Collection[int],
    rows: Sequence[Mapping[int, Rational]],
    bounds: Sequence[Rational],
    equalities: Collection[int],
    costs: Mapping[int, Rational],
    budget: Budget,
) -> tuple[set[int], set[int]]:
    """The basic variables and the tight rows; both empty where HiGHS has nothing to offer."""
    program = highspy.HighsLp()
    program.num_col_, program.num_row_ = variables, len(rows)
    program.sense_ = highspy.ObjSense.kMaximize
    try:
        program.col_cost_ = np.array([float(costs.get(j, 0)) for j in range(variables)])
        upper = np.array([float(bound) for bound in bounds])
        entries = np.array([float(entry) for row in rows for entry in row.values()])
    except OverflowError:
        return set(), set()
    program.col_lower_ = np.array([-np.inf if j in free else 0.0 for j in range(variables)])
    program.col_upper_ = np.full(variables, np.inf)
    program.row_upper_ = upper
    program.row_lower_ = np.where([i in equalities for i in range(len(rows))], upper, -np.inf)
    program.a_matrix_.format_ = highspy.MatrixFormat.kRowwise
    program.a_matrix_.start_ = np.cumsum([0, *map(len, rows)])
    program.a_matrix_.index_ = np.array([j for row in rows for j in row])
    largest = _SPREAD * max(1.0, float(np.median(abs(entries)))) if len(entries) else 0.0
    program.a_matrix_.value_ = np.clip(entries, -largest, largest)

    solver = highspy.Highs()
    solver.setOptionValue("output_flag", False)
    solver.setOptionValue("threads", 1)  # the simplex method uses no more, and no pool outlives the call
    solver.setOptionValue("primal_feasibility_tolerance", 1e-9)
    solver.setOptionValue("dual_feasibility_tolerance", 1e-9)
    if solver.passModel(program) == highspy.HighsStatus.kError:
        return set(), set()
    _run(solver, budget)
    basis = solver.getBasis()
    if not basis.valid:
        return set(), set()
    basic = highspy.HighsBasisStatus.kBasic
    return (
        {j for j, status in enumerate(basis.col_status) if status == basic},
        {i for i, status in enumerate(basis.row_status) if status != basic},
    )


def _run(solver: highspy.Highs, budget: Budget) -> None:
    """HiGHS works in its own thread, so that this one can notice the time limit and Ctrl-C.

    highspy's `startSolve` would do the same, but its locks are shared by every solver in the process.
    """
    solver.HandleUserInterrupt = True
    with ThreadPoolExecutor(1) as thread:
        running = thread.submit(solver.run)
        try:
            while wait([running], _POLL_SECONDS).not_done:
                budget.check("solving a linear program")
        finally:
            solver.cancelSolve()
    running.result()
