"""One exact equilibrium of a two-player constant-sum game, by the sequence-form linear program.

After Romanovskii (1962), Koller and Megiddo (1992) and von Stengel (1996).
"""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from subgame.base.budget import Budget
from subgame.base.numbers import ONE, ZERO
from subgame.exact.linear_programs import LinearProgram
from subgame.games.table import Table
from subgame.solvers.sequence_form import Plan, SequenceForm

_SAMPLE = 1_000
_OUTLIER = 10_000  # times the median


def minimax_plans(form: SequenceForm, budget: Budget) -> tuple[Plan, Plan]:
    """The first player holds the second's best reply down; the duals are the second player's plan."""
    program = minimax_program(form, budget)
    optimum = program.maximize({program.variables - 1: -1}, budget)
    assert optimum is not None
    return optimum.point[: form.sides[0].size], optimum.duals[: form.sides[1].size]


def minimax_program(form: SequenceForm, budget: Budget) -> LinearProgram:
    """The variables are the first's plan, the value of each of the second's sets, and the whole value."""
    one, two = form.sides
    total = one.size + len(two.choices)
    program = LinearProgram(total + 1, free=range(one.size, total + 1))
    value_of = [total] + [one.size + k for k, choice in enumerate(two.choices) for _ in choice.sequences]
    for s, (following, paid) in enumerate(zip(two.children(), _near_one(form, budget), strict=True)):
        row: dict[int, Fraction | int] = {**paid}
        row.update((one.size + k, 1) for k in following)
        row[value_of[s]] = -1
        program.at_most(row, 0)
    program.equal({0: 1}, 1)
    for flow in one.flows():
        program.equal(flow, 0)
    return program


def _near_one(form: SequenceForm, budget: Budget) -> Iterator[dict[int, Fraction]]:
    """The second's payoffs, shifted and scaled to suit the floating-point guide. No strategy changes."""
    one, two = form.sides
    rows = two.payoffs
    paid = [x for row in rows for x in row.values()] or [ONE]
    sample = sorted(paid[:: 1 + len(paid) // _SAMPLE])
    middle, shift = sample[len(sample) // 2], ZERO
    spread = sample[len(sample) * 3 // 4] - sample[len(sample) // 4]
    if isinstance(form.game, Table) and abs(middle) > _OUTLIER * spread > 0:
        shift = middle
        rows = [{}, *({j: row.get(j, ZERO) - shift for j in range(1, one.size)} for row in rows[1:])]
    sizes = sorted(abs(x - shift) for x in sample if x != shift)
    usual = sizes[len(sizes) // 2]
    scale = usual if sizes[-1] > _OUTLIER * usual else sizes[-1]
    for row in rows:
        budget.check()
        yield {j: x / scale for j, x in row.items()}
