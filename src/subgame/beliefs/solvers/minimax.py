"""Trembling plans of a constant-sum game by linear programming (Miltersen and Sørensen, 2010).

Each sequence of k actions must have a weight of at least ε^k. The program is solved for a number ε, and its
basis is then solved for a symbolic one. If that is not optimal for every small ε, the number is made smaller
(Farina, Gatti and Sandholm, 2018).
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence

from flint import fmpq

from subgame.base.budget import Budget
from subgame.exact.linear_programs import Simplex, Sparse
from subgame.exact.linear_systems import Rational, to_fraction
from subgame.solvers.lemke import TremblingPlan, sequence_lengths
from subgame.solvers.sequence_form import SequenceForm
from subgame.solvers.zero_sum import minimax_program

_SHRINKING = 1_000
_LEAST_FLOOR = 1e-9  # at first: HiGHS, which proposes the basis, sees nothing smaller


def trembling_minimax(form: SequenceForm, budget: Budget) -> Iterator[list[TremblingPlan]]:
    """Candidates for ever smaller ε. From some point on, each is an equilibrium for all small ε."""
    from subgame.exact.highs import proposed_basis

    one, two = form.sides
    program = minimax_program(form, budget)
    lengths = sequence_lengths(one), sequence_lengths(two)
    powers = range(1 + max(map(max, lengths)))
    # The first player's variables are the weights above the floors. The second's floors price the slacks.
    bounds: list[Sparse] = [defaultdict(fmpq) for _ in powers]
    costs: list[Sparse] = [defaultdict(fmpq) for _ in powers]
    bounds[0].update(enumerate(program.bounds))
    costs[0][program.variables - 1] = fmpq(-1)
    for i, row in enumerate(program.rows):
        for j, entry in row.items():
            if 0 < j < one.size:
                bounds[lengths[0][j]][i] -= entry
            if 0 < i < two.size:
                costs[lengths[1][i]][j] -= entry
    widest = max(len(choice.sequences) for side in form.sides for choice in side.choices)
    epsilon = fmpq(1, max(2 * widest, round(_LEAST_FLOOR ** (-1 / max(3, powers[-1])))))
    basis = None
    while True:
        right, objective = _at(bounds, epsilon), _at(costs, epsilon)
        program.bounds = [right[i] for i in range(len(program.rows))]
        simplex = Simplex(program, objective, budget)
        shape = program.variables, program.free, program.rows, program.bounds, program.equalities
        simplex.start_from(*(basis or proposed_basis(*shape, objective, budget)))
        simplex.run()
        basis = simplex.basic, simplex.tight
        above: tuple[list[Sparse], list[Sparse]] = [simplex.basic_values(own) for own in bounds], []
        for own in costs:
            simplex.improving(own)
            above[1].append(simplex.duals)
        yield [
            [
                [to_fraction(own.get(s, fmpq())) + (0 < power == length) for power, own in enumerate(terms)]
                for s, length in enumerate(own_lengths)
            ]
            for terms, own_lengths in zip(above, lengths, strict=True)
        ]
        epsilon /= _SHRINKING


def _at(terms: Sequence[Sparse], epsilon: Rational) -> Sparse:
    total: Sparse = defaultdict(fmpq)
    for power, own in enumerate(terms):
        for j, entry in own.items():
            total[j] += entry * epsilon**power
    return total
