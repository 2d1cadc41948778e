"""Continua of outcomes, such as all the splits of a cartel's output, and the members worth trying."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence

import sympy

from subgame.continuous.deviations import borders
from subgame.continuous.replies import best_payoff
from subgame.continuous.search import Solution
from subgame.exact.symbolic.algebra import roots, slope, solutions
from subgame.exact.symbolic.cases import Cases, at, compared, possible, weighted
from subgame.exact.symbolic.conditions import (
    Condition,
    Expr,
    Point,
    both,
    filled,
)
from subgame.exact.symbolic.printing import tidy
from subgame.exact.symbolic.terms import symbol
from subgame.games.continuous import ContinuousGame
from subgame.repeated.formulas.trigger import FormulaTrigger, patience_of

_HALVINGS = 34  # of the range of the least patience, where no formula is found for it


class Families:
    """A family is a solution with free variables, and `when` keeps to its members that beat the threat."""

    def __init__(self, game: ContinuousGame, own: Sequence[Sequence[Expr]]) -> None:
        self.game, self.model, self.prover, self.own = game, game.model, game.model.prover, own

    def _easier(self, family: Solution, threat: Solution, patience: Expr) -> Condition:
        """That a member of the family holds with room to spare at this discount factor."""
        prover, slack = self.prover.given(family.when), []
        for k, payoff in enumerate(self.model.payoffs):
            tempted, reply = self._tempted(k, family), best_payoff(self.game, k, threat.point, prover)
            deviating = weighted([(1 - patience, tempted), (patience, reply)], prover)
            slack.append(compared(at(payoff, family.point), ">", deviating))
        return both(family.when, *slack)

    def _tempted(self, player: int, family: Solution) -> Cases:
        """In the family's free variables, which are renamed while the player's own choice is free."""
        names = {x: symbol(f"{x.name}''") for x in family.free}
        point = {x: value.xreplace(names) for x, value in family.point.items()}
        best = best_payoff(self.game, player, point, self.prover.given(filled(family.when, names)))
        return at(best, {new: old for old, new in names.items()})

    def has_easier(self, family: Solution, threat: Solution, best: FormulaTrigger) -> bool:
        """May raise Undecided."""
        patience = sympy.S.One if best.binding is None else patience_of(best)
        return patience != 0 and best.prover.witness(self._easier(family, threat, patience)) is not None

    def even(self, family: Solution, _: Solution) -> Iterator[Solution]:
        """The member in which everyone chooses alike."""
        gaps = {
            family.point[x] - family.point[y]
            for own in self.own
            for x, y in zip(own, self.own[0], strict=False)
        }
        for values in solutions(list(gaps - {0}), family.free) if gaps != {0} else ():
            if not (member := _member(family, values)).free:
                yield member

    def turning_points(self, family: Solution, threat: Solution) -> Iterator[Solution]:
        """On a line of best outcomes: where two need the same patience, or one needs least, or it ends."""
        if len(family.free) != 1:
            return
        (x,), prover, needs, edges = family.free, self.prover.given(family.when), [], [family.when]
        for k, payoff in enumerate(self.model.payoffs):
            rewards, floors = (possible(at(payoff, one.point), prover) for one in (family, threat))
            for parts in itertools.product(self._tempted(k, family), rewards, floors):
                needs.append((parts[0].value - parts[1].value) / (parts[0].value - parts[2].value))
                edges += [part.when for part in parts]
        level = [*(a - b for a, b in itertools.combinations(needs, 2)), *(slope(need, x) for need in needs)]
        for root, exists in dict.fromkeys(r for one in (*level, *borders(edges, x)) for r in roots(one, x)):
            member = _member(family, {x: root})
            yield Solution(member.point, both(exists, member.when))

    def closing_in(self, family: Solution, threat: Solution) -> Iterator[Solution]:
        """With no letters, halving finds a member that needs next to the least patience."""
        low, high, found = sympy.S.Zero, sympy.S.One, None
        for _ in range(0 if self.model.letters else _HALVINGS):
            middle = (low + high) / 2
            if witness := self.prover.witness(self._easier(family, threat, middle)):
                high, found = middle, _member(family, {x: witness.get(x, sympy.S.One) for x in family.free})
            else:
                low = middle
        yield from [found] if found else ()

    def some_point(self, family: Solution) -> Iterator[Solution]:
        if (witness := self.prover.witness(family.when)) is not None:
            member = _member(family, {x: witness.get(x, sympy.S.One) for x in family.free})
            yield from [member] * (not self.prover.refutes(member.when))


def _member(family: Solution, values: Point) -> Solution:
    point = {x: tidy(value.xreplace(values)) for x, value in family.point.items()}
    return Solution(point, filled(family.when, values))
