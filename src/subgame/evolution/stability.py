"""Is a rest point of x' = x (Ax - x·Ax) Nash, an ESS, asymptotically stable? Any ordered field will do.

The classical facts used here are in Hofbauer and Sigmund, Evolutionary Games and Population Dynamics
(1998). Strategies that earn less than the residents die out at an exponential rate, so stability is decided
by the face in use and by the absent strategies that tie with it.
"""

from __future__ import annotations

import itertools
from collections.abc import Sequence

from subgame.base.budget import Budget
from subgame.evolution.indifference import corners, equalisers
from subgame.evolution.invasion import is_semidefinite, resistance, unresisted_mutant
from subgame.evolution.points import Reason, RestPoint, Shares
from subgame.exact.linear_algebra import (
    Matrix,
    Scalar,
    Spectrum,
    Vector,
    dot,
    part,
    plus,
    solutions,
    spectrum,
    subsets,
    support_of,
    times,
    zero_and_one,
)


def classify(matrix: Matrix, shares: Shares, budget: Budget) -> RestPoint:
    support = support_of(shares)
    used = [shares[j] for j in support]
    fitness = tuple(dot([row[j] for j in support], used) for row in matrix)
    resident = fitness[support[0]]
    absent = [i for i in range(len(shares)) if i not in support]
    if invaders := tuple(i for i in absent if fitness[i] > resident):
        return RestPoint(shares, fitness, invaders, False, Reason.INVADED)
    tied = [i for i in absent if fitness[i] == resident]
    mutant = unresisted_mutant(matrix, shares, tied, budget)
    if mutant is None:
        return RestPoint(shares, fitness, (), True, Reason.ESS if tied or support[1:] else Reason.STRICT)
    return RestPoint(shares, fitness, (), False, _stability(matrix, shares, tied, budget), mutant)


def _stability(matrix: Matrix, shares: Shares, tied: Sequence[int], budget: Budget) -> Reason:
    support = support_of(shares)
    flat = equalisers(matrix, support, support)
    if flat is None or flat.directions:
        return Reason.NOT_ISOLATED
    within = _within_face(part(matrix, support), [shares[i] for i in support])
    if not tied or within.stable is False:
        return within
    among_ties = _among_ties(_invaders_game(matrix, support, tied), budget)
    decided = within is Reason.ATTRACTS or among_ties is Reason.NOT_ISOLATED
    return among_ties if decided else Reason.UNDECIDED


def _within_face(matrix: Matrix, shares: Vector) -> Reason:
    """The stability of an isolated rest point at which every strategy is present."""
    if len(shares) == 1:
        return Reason.ATTRACTS
    side = spectrum(_jacobian(matrix, shares))
    if side is not Spectrum.ON_AXIS:
        return Reason.ATTRACTS if side is Spectrum.LEFT else Reason.REPELS
    if len(shares) == 3:  # a linear centre is a true centre (Zeeman, 1980; Hofbauer, 1981)
        return Reason.CENTRE
    return _by_entropy(matrix, shares)


def _jacobian(matrix: Matrix, shares: Vector) -> list[list[Scalar]]:
    """In the coordinates of all shares but the first."""
    slopes = [[entry - row[0] for entry in row[1:]] for row in matrix]
    mean = times(list(zip(*slopes, strict=True)), shares)
    return [
        [share * entry for entry in plus(row, -1, mean)] for share, row in zip(shares, slopes, strict=True)
    ][1:]


def _by_entropy(matrix: Matrix, shares: Vector) -> Reason:
    """LaSalle's principle for the entropy relative to x, whose rate of change at x + d is d·Ad.

    The entropy stands still on the kernel of that form. If orbits stay in the kernel, they never reach x.
    If they do not, and it is a line or a plane, none stays for long: in a plane it would be a small closed
    curve, on a conic through x.
    """
    form = resistance(matrix, 0, range(1, len(matrix)))
    zero = zero_and_one(shares[0])[0]
    flat = solutions([[*row, zero] for row in form])
    kernel = flat.directions if flat else []

    def stays(offset: Vector) -> bool:
        state = plus(shares, 1, [-sum(offset), *offset])
        fitness = times(matrix, state)
        mean = dot(state, fitness)
        velocity = [share * (earned - mean) for share, earned in zip(state, fitness, strict=True)]
        return all(entry == 0 for entry in times(form, velocity[1:]))

    # On the kernel the flow is quadratic, so these points determine it.
    probes = [*kernel, *(plus(a, 1, b) for a, b in itertools.combinations_with_replacement(kernel, 2))]
    if kernel and all(map(stays, probes)):
        return Reason.CONSERVED
    return Reason.LYAPUNOV if len(kernel) <= 2 and is_semidefinite(form) else Reason.UNDECIDED


def _invaders_game(matrix: Matrix, support: Sequence[int], tied: Sequence[int]) -> list[list[Scalar]]:
    """M[j][k]: the lead of j over the residents per unit of k, once the residents have adjusted to k."""
    one = zero_and_one(matrix[0][0])[1]
    first = matrix[support[0]]
    columns = []
    for k in tied:
        still_equal = [
            [*(matrix[i][j] - first[j] for j in support), first[k] - matrix[i][k]] for i in support[1:]
        ]
        adjustment = solutions([[*[one] * len(support), -one], *still_equal])
        assert adjustment is not None  # the rest point is isolated in its face
        move = [*adjustment.point, one]
        columns.append([dot([matrix[i][j] - first[j] for j in (*support, k)], move) for i in tied])
    return [list(row) for row in zip(*columns, strict=True)]


def _among_ties(game: Matrix, budget: Budget) -> Reason:
    """On the centre manifold the tied strategies follow y' = y (My), up to terms of higher order.

    Their proportions u follow the replicator dynamic of M, and their total grows at the rate u·Mu. Along any
    recurrent motion the mean of that rate is its value at a rest point of M, so the total dies out from
    every side exactly when all those values are negative. A value of zero is a line of rest points.
    """
    for face in subsets(len(game)):
        budget.check()
        for mix in corners(game, face, face, budget):
            growth = dot(game[face[0]], mix)
            if growth >= 0:
                return Reason.TIES_GROW if growth > 0 else Reason.NOT_ISOLATED
    return Reason.TIES_FADE
