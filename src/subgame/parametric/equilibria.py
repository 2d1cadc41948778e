"""Equilibria as formulas in one parameter."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from subgame.answers.answer import Answer
from subgame.answers.finite import FiniteAnswer
from subgame.answers.request import Request
from subgame.base.budget import Budget
from subgame.base.errors import SolverFault
from subgame.base.numbers import ONE
from subgame.base.reasons import INTERRUPTED
from subgame.base.voice import option
from subgame.exact.formulas import Value, substituted, value_text
from subgame.games.finite import EMPTY, FiniteGame
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.parametric.cells import Cell, Outcome
from subgame.parametric.direct import solve_at
from subgame.parametric.domain import Domain, pass_on_stop, time_to_check
from subgame.parametric.plans import WITH_BELIEFS, lists_plans, works_backwards
from subgame.parametric.regions import Region, Varied, first_gap
from subgame.parametric.remarks import Remarks, can_remark_on
from subgame.render.display import Step
from subgame.render.document import Block
from subgame.render.pictures.style import Style

if TYPE_CHECKING:
    from subgame.parametric.beliefs import RegionBeliefs, Signal
    from subgame.render.pictures.picture import Kinds


_SHARE_FOR_A_POINT = 1 / 3  # of the time that is left
_MOST_FOR_REMARKS, _LEAST_FOR_REMARKS = 3.0, 0.5  # seconds: the answer is in hand, and should not wait long


class PlacedAction(NamedTuple):
    player: str
    infoset: str
    action: str


@dataclass(frozen=True, eq=False)
class VariedEquilibrium:
    """As an Equilibrium, with a formula wherever a number depends on the parameter."""

    strategy: Profile
    payoffs: tuple[Value, ...]
    dominated_moves: tuple[PlacedAction, ...] = ()  # in use, and proved weakly dominated on all of the region

    def to_dict(self) -> dict[str, Any]:
        return {
            "payoffs": [value_text(x) for x in self.payoffs],
            "regret": "0",
            "strategy": self.strategy.to_dict(),
            "dominated_moves": [move._asdict() for move in self.dominated_moves],
        }


@dataclass(frozen=True)
class EquilibriumRegion(Region):
    """`continua` is as in an Answer. `steps` work through the value `stretch.sample`.

    `pure_nash_count` is given beside subgame-perfect equilibria, if it is proved the same throughout.
    """

    equilibria: tuple[VariedEquilibrium, ...]
    continua: tuple[tuple[int, ...], ...] = ()
    steps: tuple[Step, ...] = ()
    pure_nash_count: int | None = None
    beliefs: tuple[RegionBeliefs, ...] = ()

    def _fields(self, game: FiniteGame, parameter: str) -> dict[str, Any]:
        document = {
            "equilibria": [found.to_dict() for found in self.equilibria],
            "continua": [list(span) for span in self.continua],
            "pure_nash_count": self.pure_nash_count,
        }
        if self.beliefs and isinstance(game, Tree):
            document["beliefs"] = [part.to_dict(game, parameter) for part in self.beliefs]
        return document | ({"steps": [step.render() for step in self.steps]} if self.steps else {})


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class VariedAnswer(Varied[EquilibriumRegion], Answer):
    """Its equilibria are in its `regions`, so `equilibria` is empty.

    For a signalling game, `signals` says where each strategy of the sender is part of an equilibrium, and
    `steps` derive that in the letter.
    """

    method: str = "exact solving over rational functions"
    signals: tuple[Signal, ...] = ()

    @property
    def exact(self) -> bool:
        return not self.roots

    def blocks(self) -> list[Block]:
        from subgame.parametric.presenters.equilibria import varied_answer_blocks

        return varied_answer_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.parametric.presenters.plots import equilibria_plot
        from subgame.render.pictures.picture import Picture

        return {"parameter": lambda: Picture(equilibria_plot(self))}

    def to_dict(self) -> dict[str, Any]:
        document = super().to_dict() | {"concept": self.concept, "pure": self.pure, "method": self.method}
        if self.signals:
            document["signalling"] = [signal.to_dict(self.parameter) for signal in self.signals]
        return document | ({"steps": [step.render() for step in self.steps]} if self.steps else {})


def vary_equilibria(domain: Domain, request: Request) -> VariedAnswer:
    quiet = replace(request, explain=False)

    def analyse(value: Any) -> Outcome:
        """Ties can make one value far harder than all the rest, so it may take only a share of the time."""
        alone = isinstance(value, Fraction) and not domain.stretches[0].is_point
        budget = request.budget.share(_SHARE_FOR_A_POINT) if alone else request.budget
        answer = solve_at(domain, value, replace(quiet, budget=budget))
        pass_on_stop(answer.stopped, request.budget)
        return _outcome(answer)

    found, stopped = domain.regions(analyse, request.budget)
    checking = replace(request, budget=time_to_check(request.budget, stopped))
    regions = tuple(_checked_region(domain, cell, checking) for cell in found)
    hurried = stopped not in (None, INTERRUPTED) and not request.pure
    with_beliefs = request.concept in WITH_BELIEFS
    if not stopped and not with_beliefs and can_remark_on(domain.game):
        regions, stopped = _with_remarks(domain, regions, request)
    answer = VariedAnswer(
        game=domain.game,
        parameter=domain.name,
        regions=regions,
        stopped=stopped or first_gap(domain.name, regions),
        notes=(*domain.notes, *[_quicker()] * hurried),
        concept=request.concept,
        pure=request.pure,
    )
    return _with_beliefs(domain, answer, checking) if with_beliefs and stopped != INTERRUPTED else answer


def _with_beliefs(domain: Domain, answer: VariedAnswer, request: Request) -> VariedAnswer:
    from subgame.beliefs.derivation.candidates import is_small
    from subgame.parametric.beliefs import beliefs_in, derivation_in_letters, roles_in, signals_in

    if not isinstance(domain.game, Tree) or domain.game.is_perfect_information:
        return answer
    roles = roles_in(domain)
    with request.budget.guard() as stop:
        if roles and answer.complete and is_small(roles):
            answer = replace(answer, signals=signals_in(domain.name, roles, answer.regions, request))
        regions = tuple(replace(own, beliefs=beliefs_in(domain, own, request)) for own in answer.regions)
        answer = replace(answer, regions=regions)
        if roles and request.explain and (steps := derivation_in_letters(domain, roles, request)):
            # What is derived in the letter need not be derived again at one value of each region.
            regions = tuple(replace(own, steps=_criterion_steps(own.steps)) for own in regions)
            answer = replace(answer, regions=regions, steps=tuple(steps))
    if stop.reason == INTERRUPTED:
        return replace(answer, stopped=INTERRUPTED)
    late = ["There was no time left for all of the beliefs and the working."] * bool(stop.reason)
    return replace(answer, notes=(*answer.notes, *late))


def _criterion_steps(steps: Sequence[Step]) -> tuple[Step, ...]:
    from subgame.beliefs.intuitive import Speeches

    return tuple(step for step in steps if isinstance(step, Speeches) and step.speeches)


def _with_remarks(
    domain: Domain, regions: Sequence[EquilibriumRegion], request: Request
) -> tuple[tuple[EquilibriumRegion, ...], str | None]:
    """On intervals only. Those that the time does not allow are left out; Ctrl-C is passed on."""
    game, remarked = domain.game, list(regions)
    moves = [
        PlacedAction(name, game.infoset_label(infoset), action)
        for player, name in enumerate(game.players)
        for infoset in game.infosets_of(player)
        for action in game.actions(infoset)
    ]
    by_plans = lists_plans(game, request.concept, request.pure)
    budget = Budget(min(_MOST_FOR_REMARKS, _LEAST_FOR_REMARKS + request.budget.remaining))
    with budget.guard() as stop:
        remarks = Remarks(domain, budget)
        for position, region in enumerate(regions):
            if region.stretch.is_point:
                continue
            profiles = [found.strategy.listed for found in region.equilibria]
            dominated = remarks.dominated_moves(region.stretch, profiles, by_plans)
            equilibria = tuple(
                replace(found, dominated_moves=tuple(moves[slot] for slot in slots))
                for found, slots in zip(region.equilibria, dominated, strict=True)
            )
            count = (
                remarks.pure_nash_count(region.stretch) if works_backwards(game, request.concept) else None
            )
            remarked[position] = replace(region, equilibria=equilibria, pure_nash_count=count)
    return tuple(remarked), INTERRUPTED if stop.reason == INTERRUPTED else None


def _outcome(answer: FiniteAnswer) -> Outcome:
    listed: list[Any] = [(tuple(found.strategy.listed), found.payoffs) for found in answer.equilibria]
    # A frozenset remembers its hash, and a key may be in hundreds of continua.
    keys = [frozenset([(_identity(answer, chances), payoffs)]) for chances, payoffs in listed]
    continua = frozenset(frozenset(keys[k] for k in span) for span in answer.continua)
    essence = (len(keys), frozenset(keys), continua, answer.stopped)
    return Outcome((tuple(listed), answer.continua, answer.stopped), essence)


def _identity(answer: FiniteAnswer, chances: tuple[Any, ...]) -> tuple[Any, ...]:
    tree = answer.game
    if not (isinstance(tree, Tree) and lists_plans(tree, answer.concept, answer.pure)):
        return chances
    weights = {EMPTY: ONE}
    for infoset, before in enumerate(tree.parent_slots.tolist()):
        weights.update((slot, weights[before] * chances[slot]) for slot in tree.slots(infoset))
    return tuple(weights.values())


def _purest_first(region: EquilibriumRegion) -> EquilibriumRegion:
    mixing = [sum(p not in (0, 1) for p in found.strategy.listed) for found in region.equilibria]
    order = sorted(range(len(mixing)), key=mixing.__getitem__)
    place = {old: new for new, old in enumerate(order)}
    continua = sorted(tuple(sorted(place[k] for k in span)) for span in region.continua)
    return replace(region, equilibria=tuple(region.equilibria[k] for k in order), continua=tuple(continua))


def _checked_region(domain: Domain, cell: Cell, request: Request) -> EquilibriumRegion:
    """Sets the formulas against a direct solve at one point, which also gives the working."""
    listed, continua, stopped = cell.found
    equilibria = tuple(VariedEquilibrium(Profile(domain.game, chances), paid) for chances, paid in listed)
    region = _purest_first(EquilibriumRegion(cell.stretch, equilibria, continua, stopped=stopped))
    sample = cell.stretch.sample
    if region.stopped or not isinstance(sample, Fraction) or (cell.stretch.is_point and not request.explain):
        return region
    with request.budget.guard():
        request.budget.check()
        direct = solve_at(domain, sample, request)
        pass_on_stop(direct.stopped, request.budget)
        if direct.complete and _outcome(direct).essence != substituted(cell.outcome.essence, sample):
            raise SolverFault(f"the formulas differ from a direct solve at {domain.name} = {sample}")
        return replace(region, steps=direct.steps)
    return region


def _quicker() -> str:
    return f"{option('pure')} is quicker, and so is a narrower range."
