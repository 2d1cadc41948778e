"""All pure equilibria of one simultaneous choice, for all values of its letters.

Z3 finds a profile that withstands small steps. The equations that hold there give a formula through it.
That is cut down by tests until the judge accepts it, and is then ruled out of the search. When Z3 proves
that no profile is left, the list is complete.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from subgame.base.budget import report_progress
from subgame.continuous.deviations import TRIAL, Agent, borders, no_jump, no_small_step
from subgame.continuous.elimination import NoClosedForm, branches
from subgame.exact.symbolic.algebra import factors, is_algebraic, slope, with_terms_cancelled
from subgame.exact.symbolic.conditions import (
    ZERO,
    Condition,
    Expr,
    Point,
    Sign,
    all_of,
    any_of,
    both,
    compare,
    defined,
    filled,
    negation,
    parts_of,
    signs_within,
)
from subgame.exact.symbolic.numeric import Spot
from subgame.exact.symbolic.prover import Prover, Undecided
from subgame.exact.symbolic.regions import alternatives, simplified
from subgame.judge.continuous import better_choice

MOST_FORMULAS = 300
_MOST_OBJECTIONS = 6  # to one formula, each of which becomes a test

NO_CLOSED_FORM = "some first-order conditions have no solution in closed form"
UNDECIDED = "an inequality could be neither proved nor refuted"


@dataclass(frozen=True, eq=False)
class Solution:
    """A formula for each variable, and when it is an equilibrium. A free variable stands for itself."""

    point: Point
    when: Condition = True

    @property
    def free(self) -> list[Expr]:
        return [x for x, value in self.point.items() if value == x]

    @property
    def members(self) -> Condition:
        """That the variables have these values."""
        equal = (both(defined(value), compare(x, "==", value)) for x, value in self.point.items())
        return both(self.when, *equal)


@dataclass
class Search:
    """`solutions` fills up as it runs, so that a stop loses nothing. `gap` is why some may be missing."""

    agents: Sequence[Agent]
    prover: Prover
    subjects: Sequence[Expr] = ()  # earlier moves, in which conditions should be linear if they can
    required: Condition = True  # whatever else is known to hold in every equilibrium
    solutions: list[Solution] = field(default_factory=list)
    gap: str | None = None
    unsolved: list[Point] = field(default_factory=list)  # profiles that have no formula, or no verdict

    @property
    def unknowns(self) -> list[Expr]:
        return [x for agent in self.agents for x in agent.symbols]

    def run(self) -> Search:
        steady = both(self.required, *map(no_small_step, self.agents))
        proposed, waiting = list[Solution](), list[Solution]()
        for one in self._cover(steady):
            report_progress(f"testing candidate {len(proposed) + 1}")
            proposed.append(one)
            if not self._accept(one):
                waiting.append(one)
        for one in waiting:
            self._settle(one, proposed)
        self.solutions = self._without_overlaps()
        return self

    def _cover(self, condition: Condition, given: Sequence[Expr] = ()) -> Iterator[Solution]:
        """Formulas that between them pass through every profile that meets the condition."""
        seen: list[Point] = []
        rest = condition
        try:
            for _ in range(MOST_FORMULAS):
                if (witness := self.prover.witness(rest)) is None:
                    return
                spot = Spot(witness)
                equations = given or self._equations(spot)
                try:
                    points = [x for x in branches(equations, self.unknowns, spot) if x not in seen]
                except NoClosedForm:
                    points = []
                if not points:
                    self.gap = NO_CLOSED_FORM
                    self.unsolved.append(witness)
                    rest = both(rest, negation(all_of(compare(e, "==") for e in equations)))
                for point in points:
                    seen.append(point)
                    rest = both(rest, negation(Solution(point).members))
                    when = both(*map(defined, point.values()), filled(condition, point))
                    yield Solution(point, with_terms_cancelled(when))
            self.gap = f"there are over {MOST_FORMULAS} candidates"
        except Undecided:
            self.gap = UNDECIDED

    def _equations(self, spot: Spot) -> list[Expr]:
        """For each variable: its value, or the corner or kink that it is at, or its first-order condition."""
        found = []
        for agent in self.agents:
            for x in agent.symbols:
                edges = borders([agent.allowed, *(case.when for case in agent.payoff)], x)
                rises = [slope(case.value, x) for case in agent.payoff if spot.meets(case.when)]
                options = [*edges, *(part for rise in rises for part in factors(rise))]
                zeros = [e for e in options if e.has(*self.unknowns) and spot.sign(e) == ZERO]
                found += sorted((e for e in zeros if e not in found), key=lambda e: not e.has(x))[:1]
        return found

    def _objection(self, one: Solution) -> tuple[Agent, Point] | None:
        prover = self.prover.given(one.when)
        for agent in self.agents:
            if better := better_choice(agent.payoff, agent.domains, one.point, prover):
                return agent, better
        return None

    def _accept(self, one: Solution) -> bool:
        """Whether all of it is judged sound, and so is now listed."""
        with suppress(Undecided):  # an objection is quicker to find than the simplest condition
            if self._objection(one):
                return False
        parts = list(self._parts(one))
        try:
            if any(map(self._objection, parts)):
                return False
        except Undecided:
            return False
        self.solutions += filter(self._is_real, parts)
        return True

    def _settle(self, one: Solution, rivals: list[Solution]) -> None:
        """Cut it down to where it withstands jumps, the rival formulas and the judge's own objections."""
        when = simplified(one.when, self.prover, self.subjects)
        for test in self._tests(one, rivals, self.prover.given(when)):
            if not self.prover.given(when).proves(test):
                when = both(when, test)
                if self._accept(Solution(one.point, when)):
                    return
        try:
            for _ in range(_MOST_OBJECTIONS):
                if objection := self._objection(Solution(one.point, when)):
                    when = both(when, negation(objection[0].gains(one.point, objection[1])))
                if self._accept(Solution(one.point, when)):
                    return
        except Undecided:
            pass
        self.gap = UNDECIDED
        self.unsolved.append(one.point)

    def _tests(self, one: Solution, rivals: list[Solution], prover: Prover) -> Iterator[Condition]:
        point = one.point
        for agent, rival in itertools.product((x for x in self.agents if x.domains[1:]), rivals):
            change = {x: rival.point[x] for x in agent.symbols}
            if rival is not one:
                yield negation(agent.gains(point, {x: v.xreplace(point) for x, v in change.items()}, prover))
            for x in (x for x in rival.free if x in change):
                path = {y: value.xreplace({x: TRIAL}).xreplace(point) for y, value in change.items()}
                yield no_jump(agent, point, path, prover)
        for agent in self.agents:
            yield from (
                no_jump(agent, point, {d.symbol: TRIAL}, prover) for d in agent.domains if not d.values
            )

    def _parts(self, one: Solution) -> Iterator[Solution]:
        """With its condition simplified, and with any free variable that this pins down filled in."""
        wide = []
        for when in alternatives(one.when, self.prover, [*one.free, *self.subjects]):
            here = self.prover.given(when)
            signs = [x for x in parts_of(when, True) if isinstance(x, Sign) and x.formula.has(*one.free)]
            pins = [x.formula for x in signs if x.signs & ZERO and here.proves(Sign(x.formula, ZERO))]
            if not pins:
                wide.append(when)
                continue
            fixed = [x - value for x, value in one.point.items() if x != value]
            for part in self._cover(Solution(one.point, when).members, [*pins, *fixed]):
                if len(part.free) < len(one.free):
                    yield from self._parts(part)
                elif not self.prover.refutes(part.when):
                    yield part
        if wide:
            yield Solution(one.point, any_of(wide))

    def _is_real(self, one: Solution) -> bool:
        """Z3 may think that an equation in logarithms has a solution, when it has none."""
        if not one.free or all(is_algebraic(sign.formula) for sign in signs_within(one.when)):
            return True
        try:
            if Spot(self.prover.witness(one.when) or {}, truly=True).meets(one.when):
                return True
        except Undecided:
            pass
        self.gap = UNDECIDED
        return False

    def _without_overlaps(self) -> list[Solution]:
        """Wide ones first. Each loses what an earlier one has, and goes if others have all of it."""
        ordered = sorted(self.solutions, key=self._order)
        for one in reversed(ordered[:]) if len(ordered) > 1 else ():
            others = any_of(filled(other.members, one.point) for other in ordered if other is not one)
            if self.prover.given(one.when).proves(with_terms_cancelled(others)):
                ordered.remove(one)
        kept: list[Solution] = []
        for one in ordered:
            taken = with_terms_cancelled(any_of(filled(other.members, one.point) for other in kept))
            if not self.prover.refutes(both(one.when, taken)):
                one = Solution(
                    one.point,
                    simplified(both(one.when, negation(taken)), self.prover, [*one.free, *self.subjects]),
                )
            kept.append(one)
        return kept

    def _order(self, one: Solution) -> tuple[object, ...]:
        thin = any(sign.signs == ZERO for sign in signs_within(one.when))
        values = list(one.point.values())
        numbers = [float(x) if x.is_number else 0.0 for x in values]
        return -len(one.free), thin, -sum(not x.is_number for x in values), numbers, str(values)
