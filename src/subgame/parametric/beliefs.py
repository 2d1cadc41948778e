"""Beliefs as formulas in one parameter, and a signalling game's candidates worked through in its letter."""

from __future__ import annotations

from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from fractions import Fraction
from typing import TYPE_CHECKING, Any, NamedTuple

from subgame.answers.presenters.algebra import Algebra
from subgame.answers.request import Request
from subgame.base.budget import Budget
from subgame.beliefs.derivation.candidates import Candidate, Trial, candidates, is_small, kind_of, title_of
from subgame.beliefs.derivation.incentives import Signals
from subgame.beliefs.derivation.receiver import Receiver
from subgame.beliefs.derivation.steps import Section, conclusion, replies_title
from subgame.beliefs.reasons import type_name
from subgame.beliefs.solvers.ranges import belief_ranges
from subgame.exact.formulas import Value, substituted, value_text
from subgame.exact.rational_functions import PointProbe
from subgame.games.histories import member_labels
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.assessments import Play
from subgame.judge.signalling import Signalling, signalling
from subgame.parametric.cells import Cell, Outcome, cells, merged
from subgame.parametric.domain import Domain
from subgame.parametric.ranges import Stretch
from subgame.render.display import Step
from subgame.render.document import Block, Heading, Paragraph
from subgame.render.words import listing

if TYPE_CHECKING:
    from subgame.parametric.equilibria import EquilibriumRegion


class SetBeliefs(NamedTuple):
    """Any mixture of `vertices`: Bayes' one belief on the path. Unless `free`, consistency allows fewer."""

    infoset: int
    on_path: bool
    vertices: tuple[tuple[Value, ...], ...]
    free: bool

    def to_dict(self, tree: Tree) -> dict[str, Any]:
        labels = member_labels(tree, self.infoset)
        return {
            "player": tree.players[tree.owner[self.infoset]],
            "infoset": tree.infoset_label(self.infoset),
            "on_path": self.on_path,
            "vertices": [dict(zip(labels, map(value_text, own), strict=True)) for own in self.vertices],
            "free": self.free,
        }


class RegionBeliefs(NamedTuple):
    """On all or part of a region, the beliefs of each of its equilibria at the sets of several nodes."""

    stretch: Stretch
    equilibria: tuple[tuple[SetBeliefs, ...], ...]

    def to_dict(self, tree: Tree, parameter: str) -> dict[str, Any]:
        held = [[own.to_dict(tree) for own in found] for found in self.equilibria]
        return self.stretch.to_dict(parameter) | {"equilibria": held}


class Signal(NamedTuple):
    """Where some equilibrium has the sender do this. `sends` is type → message, or empty for any mixing."""

    title: str
    kind: str
    sends: dict[str, str]
    stretches: tuple[Stretch, ...]

    def to_dict(self, parameter: str) -> dict[str, Any]:
        return {"kind": self.kind, "sends": self.sends, "for": [s.to_dict(parameter) for s in self.stretches]}


def beliefs_in(domain: Domain, region: EquilibriumRegion, request: Request) -> tuple[RegionBeliefs, ...]:
    """Beliefs may change their formulas where the equilibria do not, so they cut the region further."""
    strategies = tuple(tuple(found.strategy.listed) for found in region.equilibria)

    def analyse(value: Any) -> Outcome:
        tree = domain.at(value)
        plays = (Play(Profile(tree, chances)) for chances in substituted(strategies, value))
        held = tuple(tuple(_beliefs(play, request)) for play in plays)
        return Outcome(held, held)

    parts = merged(domain.name, cells(domain.name, region.stretch, analyse, request.budget))
    return tuple(RegionBeliefs(part.stretch, part.found) for part in parts)


def _beliefs(play: Play, request: Request) -> Iterator[SetBeliefs]:
    ranges = {own.infoset: own for own in belief_ranges(play, request.concept == "pbe", request.budget)}
    for k in play.sets:
        if k in ranges:
            yield SetBeliefs(k, False, tuple(ranges[k].vertices), ranges[k].free)
        elif len(belief := play.bayes(k) or ()) > 1:
            yield SetBeliefs(k, True, (belief,), True)


def roles_in(domain: Domain) -> Signalling | None:
    """Those of a signalling game, with the numbers of some one value."""
    sample = next((x for own in domain.stretches if isinstance(x := own.sample, Fraction)), None)
    if sample is None or not isinstance(domain.game, Tree):
        return None
    return None if isinstance(roles := signalling(domain.at(sample)), str) else roles


def signals_in(
    name: str, roles: Signalling, regions: Sequence[EquilibriumRegion], request: Request
) -> tuple[Signal, ...]:
    """A pure strategy of the sender that is in a continuum is at one of its corners too."""
    tree, found = roles.tree, []
    parts = [part for region in regions for part in _sent_in(name, roles, region, request.budget)]
    for signals in candidates(roles, pure=True):
        plan = frozenset(own[0] for own in signals.values())
        sends = {type_name(tree, kind): tree.slot_label(own[0]) for kind, own in signals.items()}
        where = _joined([part.stretch for part in parts if plan in part.found])
        found.append(Signal(title_of(roles, signals), kind_of(roles, signals), sends, where))
    mixing = [part.stretch for part in parts if max(map(len, part.found), default=0) > len(roles.prior)]
    return (*found, *[Signal("Some type mixes", "mixed", {}, _joined(mixing))] * (not request.pure))


def _sent_in(name: str, roles: Signalling, region: EquilibriumRegion, budget: Budget) -> Iterator[Cell]:
    """The slots that the sender uses in each equilibrium, and inside each continuum.

    They can change within a region, as where the formula of a mix reaches 1 at its end.
    """
    strategies = tuple(tuple(found.strategy.listed) for found in region.equilibria)
    slots = roles.tree.slots_of(roles.sender)

    def analyse(value: Any) -> Outcome:
        used = [frozenset(k for k in slots if chances[k]) for chances in substituted(strategies, value)]
        inside = (frozenset().union(*(used[k] for k in span)) for span in region.continua)
        return Outcome(sent := frozenset([*used, *inside]), sent)

    return cells(name, region.stretch, analyse, budget)


def _joined(stretches: Sequence[Stretch]) -> tuple[Stretch, ...]:
    whole: list[Stretch] = []
    for stretch in stretches:
        whole[-1:] = (
            [whole[-1].joined(stretch)] if whole and whole[-1].meets(stretch) else [*whole[-1:], stretch]
        )
    return tuple(whole)


def where_text(stretches: Sequence[Stretch], name: str) -> str:
    return listing(f"for {own.text(name)}" for own in stretches) or "never"


def derivation_in_letters(domain: Domain, roles: Signalling, request: Request) -> list[Step]:
    """Each candidate is worked once for each stretch on which its working reads the same."""
    if not is_small(roles) or domain.stretches[0].is_point:
        return []
    name = domain.name
    replies = _worked(domain, lambda receiver: Trial(True, tuple(receiver.best_replies())), request.budget)
    if not replies:
        return []
    scope = Paragraph(f"This working is {where_text(_joined([part.stretch for part in replies]), name)}.")
    steps: list[Step] = [Section(replies_title(roles), [scope, *_by_case(replies, name)])]
    rows = []
    for signals in candidates(roles, request.pure):

        def trial(receiver: Receiver, signals: Signals = signals) -> Trial:
            return Candidate(receiver, signals, request.pure).trial()

        parts = _worked(domain, trial, request.budget)
        steps.append(Section(title_of(roles, signals), _by_case(parts, name)))
        holding = _joined([part.stretch for part in parts if part.found.holds])
        rows.append([title_of(roles, signals), where_text(holding, name)])
    return [*steps, conclusion(roles, request.concept, request.pure, rows)]


def _worked(domain: Domain, work: Callable[[Receiver], Trial], budget: Budget) -> list[Cell]:
    """Inside the range, and where every type is possible."""

    def worked(value: Any) -> Trial | None:
        roles = signalling(domain.at(value))
        assert isinstance(roles, Signalling)
        return work(Receiver(roles, Algebra(domain.name), budget)) if all(roles.prior.values()) else None

    def analyse(value: Any) -> Outcome:
        """A single value joins the interval beside it, if the working in the letter is the same there."""
        in_letter = found = worked(value)
        if isinstance(value, Fraction):
            with suppress(ZeroDivisionError):
                in_letter = worked(PointProbe(value).parameter())
        return Outcome(found, in_letter)

    inside = (Stretch(own.low, own.high) for own in domain.stretches if not own.is_point)
    parts = (cell for stretch in inside for cell in cells(domain.name, stretch, analyse, budget))
    return [part for part in merged(domain.name, parts) if part.found]


def _by_case(parts: Sequence[Cell], name: str) -> list[Block]:
    return [
        block
        for part in parts
        for block in (*[Heading(f"If {part.stretch.text(name)}", 3)] * (len(parts) > 1), *part.found.blocks)
    ]
