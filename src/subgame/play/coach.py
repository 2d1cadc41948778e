"""What a seat should believe, and what its actions are worth, against given strategies of the others."""

from __future__ import annotations

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from subgame.base.numbers import ONE, Number, number_json
from subgame.games.finite import EMPTY
from subgame.games.histories import member_labels
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.judge.reach import chance_reach, reach
from subgame.judge.responses import action_values
from subgame.play.observation import Observer, View
from subgame.render.display import SCHEMA, Report
from subgame.render.document import Block

_EXACT_NODES = 2_000  # in a larger game the fractions are too long to read
_TREMBLE = 1e-9
_ROUNDING = 1e-6  # of the payoff range; well above what a tremble shifts


@dataclass(frozen=True)
class Belief:
    """Bayes' rule: `posterior` is in proportion to `prior` × `likelihood`.

    The prior comes from chance alone, and the likelihood is that of the others' moves so far.
    """

    case: str
    prior: Number
    likelihood: Number
    posterior: Number


@dataclass(frozen=True, eq=False)
class Advice(Report):
    """`worth` is each action's expected payoff for the whole hand, if the best play follows it.

    `assumed` says that the others' strategy could not be read, so an equilibrium stands in for it.
    `surprised` says that it would never have led here, so their moves are taken for rare slips.
    `reactive` says that they may play later hands differently because of this one, which `worth` leaves out.
    """

    view: View
    beliefs: tuple[Belief, ...]
    worth: dict[str, Number]
    equilibrium: dict[str, Number]
    assumed: bool
    surprised: bool
    reactive: bool

    def blocks(self) -> list[Block]:
        from subgame.play.presenters.coaching import advice_blocks

        return advice_blocks(self)

    @property
    def best(self) -> list[str]:
        top = max(self.worth.values())
        return [action for action, worth in self.worth.items() if worth == top]

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "view": self.view.to_dict(),
            "beliefs": [
                {"case": belief.case}
                | {key: number_json(getattr(belief, key)) for key in ("prior", "likelihood", "posterior")}
                for belief in self.beliefs
            ],
            "worth": {action: number_json(x) for action, x in self.worth.items()},
            "best": self.best,
            "equilibrium": {action: number_json(p) for action, p in self.equilibrium.items()},
            "assumed": self.assumed,
            "surprised": self.surprised,
            "reactive": self.reactive,
        }


@dataclass(frozen=True)
class Decision:
    infoset: int
    choice: int
    worth: tuple[Number, ...]

    @property
    def cost(self) -> Number:
        return max(self.worth) - self.worth[self.choice]


@dataclass(frozen=True)
class Assessment:
    """One seat's hand. Before the deal, equilibrium play expected `par`, and the best play `best`."""

    par: Number
    best: Number
    decisions: tuple[Decision, ...]
    assumed: bool
    reactive: bool


class Coach:
    """Sees the others' strategies, where they can be read, and never their cards."""

    def __init__(
        self, observer: Observer, seat: int, plans: Sequence[Profile | None], reactive: bool = False
    ) -> None:
        self.observer, self.seat, self.plans, self.reactive = observer, seat, plans, reactive
        arena = observer.arena
        arena.tree.require_perfect_recall("The coach needs it.")
        self.assumed = any(plan is None for k, plan in enumerate(plans) if k != seat)
        profile = arena.joined(
            [plan if plan and k != seat else arena.equilibrium for k, plan in enumerate(plans)]
        )
        small = arena.tree.node_count <= _EXACT_NODES
        self._profile = profile if small else Profile(arena.tree, profile.floats)
        self._usual, self._best = action_values(arena.tree, self._profile, seat)
        self._reach = _listed(reach(arena.tree, self._profile, without=seat))

    @cached_property
    def _trembling(self) -> Coach:
        arena = self.observer.arena
        shaken = Profile(arena.tree, (1 - _TREMBLE) * self._profile.floats + _TREMBLE * arena.uniform.floats)
        return Coach(self.observer, self.seat, [shaken] * len(arena.seats))

    def _arrival(self, infoset: int) -> Number:
        return sum(self._reach[node] for node in self.observer.arena.tree.members(infoset))

    def _informed(self, infoset: int) -> Coach:
        return self if self._arrival(infoset) else self._trembling

    def worth(self, infoset: int) -> tuple[Number, ...]:
        coach = self._informed(infoset)
        arrival = coach._arrival(infoset) or 1.0  # 0 only where hundreds of slips underflow
        tree = self.observer.arena.tree
        worth = [coach._best[slot] / arrival for slot in tree.slots(infoset)]
        if isinstance(top := max(worth), float):  # what only rounding sets apart is equal
            slack = _ROUNDING * tree.payoff_range
            worth = [top if x >= top - slack else x for x in worth]
            worth = [x if abs(x) > slack else 0.0 for x in worth]
        return tuple(worth)

    def advice(self, infoset: int) -> Advice:
        view, coach = self.observer.view(infoset), self._informed(infoset)
        usual = self.observer.arena.equilibrium.mix(infoset)
        usual = usual if self._profile.exact else [float(p) for p in usual]
        return Advice(
            view=view,
            beliefs=coach._beliefs(infoset),
            worth=dict(zip(view.actions, self.worth(infoset), strict=True)),
            equilibrium=dict(zip(view.actions, usual, strict=True)),
            assumed=self.assumed,
            surprised=coach is not self,
            reactive=self.reactive,
        )

    def _beliefs(self, infoset: int) -> tuple[Belief, ...]:
        arena = self.observer.arena
        if isinstance(arena.game, Table):
            return self._expected_moves()
        nodes = arena.tree.members(infoset)
        dealt = chance_reach(arena.tree) if self._profile.exact else _listed(arena.chance_reach)
        chances: dict[str, Any] = {}
        joint: dict[str, Any] = {}
        for node, case in zip(nodes, self._cases(infoset), strict=True):
            if dealt[node]:
                chances[case] = chances.get(case, 0) + dealt[node]
                joint[case] = joint.get(case, 0) + self._reach[node]
        possible = sum({self._deal(node): dealt[node] for node in nodes}.values())
        arrival = sum(joint.values()) or 1.0
        return tuple(
            Belief(case, chance / possible, joint[case] / chance, joint[case] / arrival)
            for case, chance in chances.items()
        )

    def _deal(self, node: int) -> tuple[str, ...]:
        """Chance's moves on the way to a node."""
        arena, tree = self.observer.arena, self.observer.arena.tree
        return tuple(tree.slot_label(slot) for slot in tree.edge[arena.path(node)] if slot >= tree.slot_count)

    def _expected_moves(self) -> tuple[Belief, ...]:
        """In a table nothing has been seen, so the belief is the others' mix."""
        game = self.observer.arena.game
        mixes = (
            [(action, p) for action, p in zip(game.actions(k), self._profile.mix(k), strict=True) if p]
            for k in self.observer.arena.seats
            if k != self.seat
        )
        cases = (
            (", ".join(action for action, _ in moves), math.prod(p for _, p in moves))
            for moves in itertools.product(*mixes)
        )
        return tuple(Belief(case, ONE, chance, chance) for case, chance in cases if case)

    def _cases(self, infoset: int) -> Sequence[str]:
        """In poker, the ranks that the others may hold. Otherwise the moves that may have been made."""
        tree, cards = self.observer.arena.tree, self.observer.arena.cards
        if cards is None:
            return member_labels(tree, infoset)
        return [
            ", ".join(cards.rank(card) for k, card in enumerate(cards.hands(node)) if k != self.seat)
            for node in tree.members(infoset)
        ]

    def assess(self, leaf: int) -> Assessment:
        """Of the way to a leaf, only the seat's own moves are looked at."""
        arena, tree = self.observer.arena, self.observer.arena.tree
        slots = [slot for slot in tree.edge[arena.path(leaf)].tolist() if slot in tree.slots_of(self.seat)]
        decisions = tuple(
            Decision(infoset, slot - int(tree.offsets[infoset]), self.worth(infoset))
            for slot, infoset in zip(slots, tree.slot_infoset[slots].tolist(), strict=True)
        )
        return Assessment(self._usual[EMPTY], self._best[EMPTY], decisions, self.assumed, self.reactive)


def _listed(values: Any) -> list[Any]:
    return values if isinstance(values, list) else values.tolist()
