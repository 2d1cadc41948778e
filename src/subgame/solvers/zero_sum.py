"""One exact equilibrium of a two-player constant-sum game, by the sequence-form linear program.

After Romanovskii (1962), Koller and Megiddo (1992) and von Stengel (1996).
"""

from __future__ import annotations

from fractions import Fraction

from subgame.model.budget import Budget
from subgame.model.numbers import ONE
from subgame.solvers.linear_programs import LinearProgram
from subgame.solvers.sequence_form import Plan, SequenceForm


def minimax_plans(form: SequenceForm, budget: Budget) -> tuple[Plan, Plan]:
    """The first player holds the second's best reply down; the duals are the second player's plan."""
    program = minimax_program(form, budget)
    optimum = program.maximize({program.variables - 1: -1}, budget)
    assert optimum is not None
    return optimum.point[: form.sides[0].size], optimum.duals[: form.sides[1].size]


def minimax_program(form: SequenceForm, budget: Budget) -> LinearProgram:
    """The variables are the first's plan, the value of each of the second's sets, and the whole value."""
    one, two = form.sides
    # Payoffs near 1 suit the floating-point guide, and scaling changes no strategy.
    scale = max((abs(x) for row in two.payoffs for x in row.values()), default=ONE)
    total = one.size + len(two.choices)
    program = LinearProgram(total + 1, free=range(one.size, total + 1))
    value_of = [total] + [one.size + k for k, choice in enumerate(two.choices) for _ in choice.sequences]
    for s, following in enumerate(two.children()):
        budget.check()
        row: dict[int, Fraction | int] = {j: x / scale for j, x in two.payoffs[s].items()}
        row.update((one.size + k, 1) for k in following)
        row[value_of[s]] = -1
        program.at_most(row, 0)
    program.equal({0: 1}, 1)
    for flow in one.flows():
        program.equal(flow, 0)
    return program
