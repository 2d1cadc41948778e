"""From a game to its equilibria: by stages, by guessing rules for private types, or in floats."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace

import sympy

from subgame.continuous.agents import agent_form
from subgame.continuous.bidding import bid_functions, linear_rules
from subgame.continuous.induction import TIES, Induction, Plan, Worked, joined
from subgame.continuous.judged import in_floats, judged, judged_bids, with_free_letters
from subgame.continuous.result import ContinuousEquilibrium
from subgame.continuous.search import UNDECIDED, Search, Solution
from subgame.exact.symbolic.cases import Case, compared
from subgame.exact.symbolic.conditions import Condition, Point, all_of, any_of, both, negation
from subgame.exact.symbolic.prover import Undecided
from subgame.exact.symbolic.regions import simplified
from subgame.games.continuous_auction import Auction, auction_of
from subgame.games.continuous_model import Model, Rules
from subgame.judge import continuous as judge
from subgame.judge import continuous_auctions as auction_judge


@dataclass
class Finder:
    """Everything is filled in as it is found, so that a stop loses nothing.

    `work` is the working of the plan that gave the first equilibrium, or else of the first plan.
    """

    model: Model
    equilibria: list[ContinuousEquilibrium] = field(default_factory=list)
    gap: str | None = None
    work: tuple[Worked, ...] = ()
    auction: Auction | None = None
    wants_numbers: bool = False  # whether the first stage could be searched in floats, but for its letters
    induction: Induction = field(init=False)
    _unlisted: Callable[[], None] | None = None

    def __post_init__(self) -> None:
        self.induction = Induction(self.model)

    def run(self) -> None:
        game = self.model.game
        uniform = {domain.symbol.name for domain in self.model.uniform}
        with self._or_gap():
            if any(len({move.knows & uniform for move in stage}) > 1 for stage in game.stages):
                self._private_types()
            elif game.moves[0].knows & uniform:
                for plan in self.induction.plans(0):
                    self.work = self.work or plan.work
                    self._add(judged(self.model, plan.rules, plan.when), plan)
            else:
                for plan in self.induction.plans_after(0):
                    self._first_stage(plan)
        self.gap = self.gap or self.induction.gap

    def list_found(self) -> None:
        """Judge and list what the search of the first stage has so far. It is for after a stop, too."""
        if self._unlisted:
            self._unlisted()
        self._unlisted = None

    @contextmanager
    def _or_gap(self) -> Iterator[None]:
        try:
            yield
        except Undecided as error:
            self.gap = self.gap or str(error) or UNDECIDED

    def _first_stage(self, plan: Plan) -> None:
        model, prover = self.model, self.model.prover.given(plan.when)
        form = agent_form(model, model.game.stages[0], plan.payoffs, {}, prover)

        def rules(point: Point) -> Rules:
            return {**{name: joined(cases) for name, cases in form.rules(point).items()}, **plan.rules}

        def keep(solutions: list[Solution]) -> None:
            for one in solutions:
                with self._or_gap():
                    point, when, free = with_free_letters(model, dict(one.point), both(plan.when, one.when))
                    self._add(judged(model, rules(point), when, free), plan)

        search = Search(form.agents, prover)
        if not self.equilibria:
            self.work = (*plan.work, Worked(0, {}, form, search))
        self._unlisted = lambda: keep(search.solutions)
        search.run()
        self.list_found()
        self.gap = self.gap or search.gap
        self.wants_numbers |= bool(search.gap)
        if search.gap and not model.letters:
            from subgame.continuous.numerical import numerical_equilibria

            for profile, regret in numerical_equilibria(search):
                point = {x: _nearest(value) for x, value in profile.items()}
                self._add([in_floats(model, rules(point), regret)], plan)

    def _add(self, entries: list[ContinuousEquilibrium], plan: Plan) -> None:
        for found in entries:
            if plan.loose is not False:
                met = (Case(plan.loose, sympy.S.One), Case(negation(plan.loose), sympy.S.Zero))
                prover = self.model.prover.given(found.condition)
                if any(case.value != 0 for case in judge.expected(self.model, met, found.rules, prover)):
                    self.gap = self.gap or TIES
            self.equilibria = [x for x in self.equilibria if not self._outdoes(found, x)]
            listed = any_of(both(other.condition, _same_play(found, other)) for other in self.equilibria)
            when = found.condition
            if not self.model.prover.refutes(both(when, listed)):
                when = simplified(both(when, negation(listed)), self.model.prover, found.free)
            self.equilibria += [replace(found, condition=when)] * (when is not False)

    def _outdoes(self, new: ContinuousEquilibrium, old: ContinuousEquilibrium) -> bool:
        """Whether it has the same play wherever the old one holds, and holds more widely."""
        prover = self.model.prover
        covers = prover.given(old.condition).proves(both(new.condition, _same_play(new, old)))
        return covers and not prover.given(new.condition).proves(old.condition)

    def _private_types(self) -> None:
        model, game = self.model, self.model.game
        if len(game.stages) > 1 or any(one.values for one in (*game.types, *game.moves)):
            raise Undecided(
                "private types from intervals are solved only in one stage, with no finite types or choices"
            )
        self.auction = auction = auction_of(model)
        if auction:
            self.gap = "only equilibria in which all bid by one rising polynomial were sought"
            for rule in bid_functions(auction):
                if not auction_judge.objection(auction, rule, model.prover):
                    self.equilibria.append(judged_bids(model, auction, rule))
                    return
        else:
            self.gap = "only strategies that are linear in the types were tried"
            for rules in linear_rules(model):
                if not judge.objection(model, rules, model.prover):
                    self._add(judged(model, rules), Plan(()))


def _same_play(first: ContinuousEquilibrium, second: ContinuousEquilibrium) -> Condition:
    """At which values of the letters they differ only off the path. Such equilibria are listed once."""
    if first.path == second.path:
        return True
    if first.free or second.free or first.model.game.types:
        return False
    return all_of(compared(cases, "==", second.path[name]) for name, cases in first.path.items())


def _nearest(value: float) -> sympy.Rational:
    """A float as a fraction, and a simple one, such as a corner at 1/3, as itself."""
    simple = sympy.Rational(value).limit_denominator(10_000)
    return simple if float(simple) == value else sympy.Rational(value)
