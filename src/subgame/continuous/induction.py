"""Backward induction over stages. Each is solved with the earlier moves as letters."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

import sympy

from subgame.continuous.agents import AgentForm, agent_form, equal_to
from subgame.continuous.deviations import borders
from subgame.continuous.search import Search, Solution
from subgame.exact.symbolic.algebra import roots
from subgame.exact.symbolic.cases import (
    Case,
    Cases,
    always,
    at,
    compared,
    composed,
    merged,
    possible,
    symbols_of,
)
from subgame.exact.symbolic.conditions import (
    Condition,
    Expr,
    Point,
    any_of,
    both,
    compare,
    either,
    filled,
    negation,
    symbols_in,
)
from subgame.exact.symbolic.numeric import Spot
from subgame.exact.symbolic.printing import tidy
from subgame.exact.symbolic.prover import Prover, Undecided
from subgame.exact.symbolic.regions import alternatives, simplified
from subgame.exact.symbolic.terms import symbol
from subgame.games.continuous_model import Model, Rules
from subgame.judge.continuous import deviation_symbol

MOST_SELECTIONS = 32  # ways of breaking the ties of one stage
MOST_HISTORIES = 200  # of finite moves and types, before one stage
TIES = "a later mover has several best replies after a range of moves, and not all were followed"


class Worked(NamedTuple):
    """One stage, after one history of the finite moves and types."""

    stage: int
    fixed: Point
    form: AgentForm
    search: Search


class _Pick(NamedTuple):
    """A tie that is broken alike for all `bygones`, earlier moves that no longer affect payoffs."""

    bygones: frozenset[Expr]
    tie: Worked
    choice: Point


@dataclass(frozen=True)
class Plan:
    """An equilibrium of the stages from some point on, which holds `when` the letters meet a condition.

    `payoffs` are in the earlier moves. After the histories in `loose`, other replies were set aside.
    """

    payoffs: tuple[Cases, ...]
    rules: Rules = field(default_factory=dict)
    when: Condition = True
    loose: Condition = False
    work: tuple[Worked, ...] = ()
    picks: tuple[_Pick, ...] = ()


class _Branch(NamedTuple):
    """Some histories, and the equilibria of the stage that follows them."""

    worked: Worked
    when: Condition
    points: list[Point]
    bygones: frozenset[Expr] = frozenset()


@dataclass
class Induction:
    """`tied` says whether later movers had ties to break.

    After the histories in `dead_ends` a stage has no equilibrium. After those in `idle` it changes no payoff.
    """

    model: Model
    gap: str | None = None
    dead_ends: list[tuple[Worked, Condition]] = field(default_factory=list)
    tied: bool = False
    idle: list[Worked] = field(default_factory=list)

    def plans(self, first: int) -> Iterator[Plan]:
        """For the stages from `first` on."""
        if first == len(self.model.game.stages):
            yield Plan(self.model.payoffs)
            return
        for plan in self.plans_after(first):
            yield from self._extended(plan, first)

    def plans_after(self, k: int) -> list[Plan]:
        """If a tie can still be broken two ways, plans that pick one by this stage's moves are missing."""
        plans, moves = list(self.plans(k + 1)), {symbol(move.name) for move in self.model.game.stages[k]}
        ways = {tuple((id(x.tie), id(x.choice)) for x in plan.picks if x.bygones & moves) for plan in plans}
        if len(ways) > 1:
            self.gap = self.gap or TIES
        return plans

    def _extended(self, plan: Plan, k: int) -> Iterator[Plan]:
        branches: list[_Branch] = []
        for worked in self._solved(plan, k):
            self.gap = self.gap or worked.search.gap
            plan, more = self._branches(replace(plan, work=(*plan.work, worked)), worked)
            if plan.when is False:
                return
            branches += more
        if math.prod(len(branch.points) for branch in branches) > MOST_SELECTIONS:
            self.gap = (
                self.gap or f"ties can be broken in over {MOST_SELECTIONS} ways, and only those were tried"
            )
        for points in itertools.islice(itertools.product(*(x.points for x in branches)), MOST_SELECTIONS):
            yield self._following(plan, k, list(zip(branches, points, strict=True)))

    def _earlier(self, k: int) -> list[str]:
        return [move.name for stage in self.model.game.stages[:k] for move in stage]

    def _solved(self, plan: Plan, k: int) -> Iterator[Worked]:
        model, stage = self.model, self.model.game.stages[k]
        earlier = [model.domains[name] for name in self._earlier(k)]
        finite, spans = [d for d in earlier if d.values], [d for d in earlier if not d.values]
        spans += [d for d in model.uniform if d.symbol.name in stage[0].knows]
        common = frozenset.intersection(*(move.knows for move in stage))
        draws = dict.fromkeys(tuple(x for x in s.values.items() if x[0].name in common) for s in model.states)
        if len(draws) * math.prod(len(d.values) for d in finite) > MOST_HISTORIES:
            raise Undecided(f"a stage follows over {MOST_HISTORIES} combinations of finite moves and types")
        for draw, *values in itertools.product(draws, *(d.values for d in finite)):
            fixed = dict(draw) | {d.symbol: value for d, value in zip(finite, values, strict=True)}
            hidden = [model.domains[one.name] for one in model.game.types if symbol(one.name) not in fixed]
            hidden = [d for d in hidden if any(d.symbol in symbols_in(span.condition) for span in spans)]
            prover = model.prover.given(plan.when, *(d.at(fixed).condition for d in (*spans, *hidden)))
            form = agent_form(model, stage, plan.payoffs, fixed, prover)
            yield Worked(
                k, fixed, form, Search(form.agents, prover, [d.symbol for d in reversed(spans)]).run()
            )

    def _branches(self, plan: Plan, worked: Worked) -> tuple[Plan, list[_Branch]]:
        search, prover = worked.search, worked.search.prover
        regions: list[tuple[Condition, list[Point]]] = [(True, [])]
        for one in search.solutions:
            for member in _representatives(one, prover) if one.free else [one]:
                halves = (
                    (both(when, test), points + more)
                    for when, points in regions
                    for test, more in ((member.when, [member.point]), (negation(member.when), []))
                )
                regions = [region for region in halves if not prover.refutes(region[0])]
        branches = []
        for when, points in sorted(regions, key=lambda region: bool(region[1])):
            if not points:
                if (
                    plan := self._without(plan, worked, simplified(when, prover, search.subjects))
                ).when is False:
                    break
                continue
            taken: Condition = False
            for part in alternatives(when, prover, search.subjects):
                branch = _Branch(
                    worked, simplified(both(part, negation(taken)), prover, search.subjects), points
                )
                plan, branch = self._with_ties(plan, branch)
                branches.append(branch)
                taken = either(taken, part)
        return plan, branches

    def _without(self, plan: Plan, worked: Worked, when: Condition) -> Plan:
        """The plan, for the letters at which none of these histories can arise."""
        search, letters = worked.search, set(self.model.letters)
        self.dead_ends += [] if search.gap else [(worked, when)]
        if not search.prover.refutes(both(when, any_of(one.when for one in search.solutions))):
            self.gap = self.gap or TIES  # the members that stand for a continuum do not reach everywhere
        if any(pick.bygones & symbols_in(when) for pick in plan.picks):
            self.gap = self.gap or TIES
        if symbols_in(when) <= letters:
            return replace(plan, when=simplified(both(plan.when, negation(when)), self.model.prover))
        involved = symbols_in(when).union(
            *(symbols_in(self.model.domains[x.name].condition) for x in search.subjects)
        )
        if involved & letters or not Spot(search.prover.witness(when) or {}, truly=True).meets(when):
            self.gap = (
                self.gap
                or "some subgames have no pure equilibrium, at values of the letters that were not found"
            )
        return replace(plan, when=False)

    def _with_ties(self, plan: Plan, branch: _Branch) -> tuple[Plan, _Branch]:
        """A tie at a single history is broken every way; any other one way, if nobody earlier cares."""
        search, k = branch.worked.search, branch.worked.stage
        prover = search.prover.given(branch.when)
        continua = [one for one in search.solutions if one.free and not prover.refutes(one.when)]
        if len(branch.points) == 1 and not continua:
            return plan, branch
        moves = {symbol(move.name) for move in self.model.game.stages[k]}
        if not any(moves & symbols_of(at(payoff, branch.worked.fixed)) for payoff in plan.payoffs):
            self.idle.append(branch.worked)
            return plan, branch._replace(points=branch.points[:1])
        before = [move for stage in self.model.game.stages[:k] for move in stage]
        unseen = [d.symbol for d in self.model.uniform if not any(d.symbol.name in x.knows for x in before)]
        if any(x in search.subjects and _is_pinned([x], prover) for x in unseen):  # it has no probability
            return plan, branch._replace(points=branch.points[:1])
        self.tied = True
        if not continua and _is_pinned(search.subjects, prover):
            return plan, branch
        if all(
            self._is_harmless(plan, branch, one, {x.player or 0 for x in before}) for one in search.solutions
        ):
            loose = either(plan.loose, both(equal_to(branch.worked.fixed), branch.when))
            return replace(plan, loose=loose), branch._replace(points=branch.points[:1])
        used = symbols_in(branch.when).union(*(symbols_of(at(x, branch.worked.fixed)) for x in plan.payoffs))
        used = used.union(
            *(end.free_symbols for domain in self.model.domains.values() for end in domain.ends)
        )
        if not continua and _is_pinned([x for x in search.subjects if x in used], prover):
            bygones = frozenset(x for x in search.subjects if x not in used)
            if all(x.name in self._earlier(k) for x in bygones):
                return plan, branch._replace(bygones=bygones)
        self.gap = self.gap or TIES
        return plan, branch

    def _is_harmless(self, plan: Plan, branch: _Branch, other: Solution, players: set[int]) -> bool:
        """Whether these players get the same from the other solution as from the branch's first."""
        worked = branch.worked
        prover = worked.search.prover.given(branch.when, other.when)
        for state in self.model.states:
            if any(worked.fixed.get(x, value) != value for x, value in state.values.items()):
                continue
            slots = {
                x: slot for x, slot in worked.form.slots.items() if slot.told.items() <= state.values.items()
            }
            for player in players:
                first, second = (
                    at(
                        plan.payoffs[player],
                        {**state.values, **worked.fixed}
                        | {symbol(s.move.name): p[x] for x, s in slots.items()},
                    )
                    for p in (branch.points[0], other.point)
                )
                if not prover.refutes(compared(first, "!=", second)):
                    return False
        return True

    def _following(self, plan: Plan, k: int, chosen: list[tuple[_Branch, Point]]) -> Plan:
        model, stage = self.model, self.model.game.stages[k]
        listed: dict[str, list[Case]] = {move.name: [] for move in stage}
        for _, group in itertools.groupby(chosen, key=lambda pair: id(pair[0].worked)):
            pairs = list(group)
            worked = pairs[0][0].worked
            for x, (move, told) in worked.form.slots.items():
                for when, value in merged(Case(branch.when, point[x]) for branch, point in pairs):
                    when = simplified(when, worked.search.prover, worked.search.subjects)
                    listed[move.name].append(Case(both(equal_to({**worked.fixed, **told}), when), value))
        rules = {name: joined(cases) for name, cases in listed.items()}
        prover = model.within([*self._earlier(k), *(one.name for one in model.game.types)]).given(plan.when)
        payoffs = plan.payoffs
        for name, rule in rules.items():
            payoffs = tuple(possible(composed(payoff, symbol(name), rule), prover) for payoff in payoffs)
        picks = (_Pick(branch.bygones, branch.worked, point) for branch, point in chosen if branch.bygones)
        return replace(plan, payoffs=payoffs, rules={**rules, **plan.rules}, picks=(*plan.picks, *picks))


def joined(cases: Sequence[Case]) -> Cases:
    """A rule from cases that cover everything."""
    rule = merged(cases)
    return always(rule[0].value) if len(rule) == 1 else rule


def _is_pinned(symbols: Sequence[Expr], prover: Prover) -> bool:
    """Whether the prover's assumptions leave these one value each, once the other letters have theirs."""
    twins = {x: deviation_symbol(x) for x in symbols}
    return prover.refutes(
        both(filled(prover.assumed, twins), any_of(compare(x, "!=", y) for x, y in twins.items()))
    )


def _representatives(one: Solution, prover: Prover) -> Iterator[Solution]:
    """A few members of a continuum: its ends, or else points inside it."""
    if not one.free:
        yield Solution(one.point, simplified(one.when, prover))
        return
    x = one.free[-1]
    ends = [root.value for part in borders([one.when], x) for root in roots(part, x)]
    inner = [
        *((a + b) / 2 for a, b in itertools.combinations(ends, 2)),
        *(a + k for a in ends for k in (1, -1)),
    ]
    covered: Condition = False
    for value in [*ends, *inner, sympy.S.Zero]:
        when = filled(one.when, {x: value})
        if not prover.refutes(when if value in ends else both(when, negation(covered))):
            covered = either(covered, when)
            point = {y: tidy(formula.xreplace({x: value})) for y, formula in one.point.items()}
            yield from _representatives(Solution(point, when), prover)
