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
    one, two = form.sides
    # Payoffs near 1 suit the floating-point guide, and scaling changes no strategy.
    scale = max((abs(x) for row in two.payoffs for x in row.values()), default=ONE)
    total = one.size + len(two.choices)  # the plan, the value of each of the second's sets, and the whole
    program = LinearProgram(total + 1, free=range(one.size, total + 1))
    value_of = [total] + [one.size + k for k, choice in enumerate(two.choices) for _ in choice.sequences]
    for s, following in enumerate(two.children()):
        row: dict[int, Fraction | int] = {j: x / scale for j, x in two.payoffs[s].items()}
        row.update((one.size + k, 1) for k in following)
        row[value_of[s]] = -1
        program.at_most(row, 0)
    program.equal({0: 1}, 1)
    for flow in one.flows():
        program.equal(flow, 0)
    optimum = program.maximize({total: -1}, budget)
    assert optimum is not None
    return optimum.point[: one.size], optimum.duals[: two.size]
