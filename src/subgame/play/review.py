"""The coach's account of a match: luck and skill, frequencies, and the costliest habit.

With b what the best play expects from a hand and c what the decisions made in it gave up, b - c has the
same expectation as the hand's payoff (the performance difference lemma: Kakade and Langford, 2002), and
depends on the cards far less. What the payoff has beyond it is luck, which averages 0.
"""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from subgame.base.numbers import ZERO, Number, number_json
from subgame.games.game import Game
from subgame.judge.reach import realization
from subgame.play.arena import Arena
from subgame.play.coach import Assessment, Decision
from subgame.render.display import SCHEMA, Report
from subgame.render.document import Block
from subgame.render.pictures.style import Style

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds


_STANDARD_ERRORS = 1.96
_PRICED_SLOTS = 300  # in a larger game, pricing each habit by a linear program takes too long
_ROUNDING = 1e-9  # of the payoff range


@dataclass(frozen=True)
class Played:
    """One hand of one seat. There is no `assessment` in a game that the coach cannot follow."""

    seat: int
    payoff: Fraction
    assessment: Assessment | None


@dataclass(frozen=True)
class Habit:
    """One action at one information set: taken `taken` times in `turns`.

    `low` and `high` bound its probability in equilibrium; they are None where no equilibrium arrives.
    `drift` is "often" or "seldom" if the frequency lies outside them by more than chance explains.
    `cost` is what it gave up per hand of the match, against these opponents.
    `exposure` is what an opponent who knew the frequencies here could gain in each hand in this seat,
    however well everything else is played.
    """

    player: str
    infoset: str
    action: str
    taken: int
    turns: int
    low: Number | None
    high: Number | None
    drift: str | None
    cost: Number
    exposure: float | None = None

    def to_dict(self) -> dict[str, Any]:
        return {
            key: number_json(value) if isinstance(value, Fraction | float) else value
            for key, value in vars(self).items()
        }


@dataclass(frozen=True, eq=False)
class Review(Report):
    """`result` = `par` + `skill` + `luck`, each a total over the match.

    `par` is what equilibrium play would expect against these opponents. `skill` is what the decisions were
    worth beyond that: the `opportunity` that the opponents' flaws gave, less the `mistakes`.
    `whole_range` says that the habits' bounds cover every equilibrium, and not only those that were found.
    """

    game: Game
    chips: tuple[Fraction, ...]  # after each hand
    expected_chips: tuple[Number, ...]  # the same without luck; empty if there was no coach
    par: Number | None = None
    opportunity: Number | None = None
    mistakes: Number | None = None
    habits: tuple[Habit, ...] = ()
    whole_range: bool = False
    assumed: bool = False
    reactive: bool = False
    agent: str | None = None  # None for a person
    stopped: str | None = None

    def blocks(self) -> list[Block]:
        from subgame.play.presenters.coaching import review_blocks

        return review_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.play.presenters.chart import chips_picture

        return {"chips": lambda: chips_picture(self)}

    @property
    def hands(self) -> int:
        return len(self.chips)

    @property
    def result(self) -> Fraction:
        return self.chips[-1] if self.chips else ZERO

    @property
    def skill(self) -> Number | None:
        return None if self.opportunity is None or self.mistakes is None else self.opportunity - self.mistakes

    @property
    def luck(self) -> Number | None:
        return self.result - self.expected_chips[-1] if self.expected_chips else None

    @property
    def costliest(self) -> Habit | None:
        return max((habit for habit in self.habits if habit.cost), key=lambda habit: habit.cost, default=None)

    @property
    def most_exposed(self) -> Habit | None:
        exposed = (habit for habit in self.habits if habit.exposure)
        return max(exposed, key=lambda habit: habit.exposure or 0.0, default=None)

    def to_dict(self) -> dict[str, Any]:
        totals = {
            key: getattr(self, key) for key in ("result", "par", "skill", "luck", "opportunity", "mistakes")
        }
        return {
            "schema": SCHEMA,
            "players": list(self.game.players),
            "agent": self.agent,
            "hands": self.hands,
            **{key: None if total is None else number_json(total) for key, total in totals.items()},
            "chips": [number_json(x) for x in self.chips],
            "expected_chips": [number_json(x) for x in self.expected_chips],
            "habits": [habit.to_dict() for habit in self.habits],
            "costliest": self.costliest and self.costliest.to_dict(),
            "most_exposed": self.most_exposed and self.most_exposed.to_dict(),
            "whole_range": self.whole_range,
            "assumed": self.assumed,
            "reactive": self.reactive,
            "stopped": self.stopped,
        }


def review_hands(arena: Arena, hands: Sequence[Played], agent: str | None = None) -> Review:
    chips = tuple(itertools.accumulate(hand.payoff for hand in hands))
    assessed = [hand.assessment for hand in hands if hand.assessment]
    if not hands or len(assessed) < len(hands):
        return Review(arena.game, chips, (), agent=agent)
    given_up = [sum((decision.cost for decision in hand.decisions), ZERO) for hand in assessed]
    expected = itertools.accumulate(hand.best - cost for hand, cost in zip(assessed, given_up, strict=True))
    return Review(
        game=arena.game,
        chips=chips,
        expected_chips=tuple(expected),
        par=sum((hand.par for hand in assessed), ZERO),
        opportunity=sum((hand.best - hand.par for hand in assessed), ZERO),
        mistakes=sum(given_up, ZERO),
        habits=_habits(arena, assessed),
        whole_range=arena.answer.complete and not arena.answer.pure,
        assumed=any(hand.assumed for hand in assessed),
        reactive=any(hand.reactive for hand in assessed),
        agent=agent,
    )


def _habits(arena: Arena, hands: Sequence[Assessment]) -> tuple[Habit, ...]:
    tree = arena.tree
    made: dict[int, list[Decision]] = defaultdict(list)
    for decision in itertools.chain.from_iterable(hand.decisions for hand in hands):
        made[decision.infoset].append(decision)
    known = [arena.profile(found.strategy) for found in arena.answer.equilibria]
    arrivals = [realization(tree, profile) for profile in known]
    rounding = _ROUNDING * tree.payoff_range
    habits: list[Habit] = []
    for infoset, decisions in sorted(made.items()):
        # A mix is a ratio of two sequence probabilities, so its extremes are at extreme equilibria.
        before = tree.parent_slots[infoset]
        mixes = [profile.mix(infoset) for profile, plan in zip(known, arrivals, strict=True) if plan[before]]
        here = []
        for choice, action in enumerate(tree.actions(infoset)):
            costs = [decision.cost for decision in decisions if decision.choice == choice]
            cost = sum(costs, ZERO) / len(hands)
            chances = [mix[choice] for mix in mixes]
            here.append(
                Habit(
                    player=tree.players[tree.owner[infoset]],
                    infoset=arena.game.infoset_label(infoset),
                    action=action,
                    taken=len(costs),
                    turns=len(decisions),
                    low=min(chances, default=None),
                    high=max(chances, default=None),
                    drift=_drift(len(costs), len(decisions), chances),
                    cost=cost if isinstance(cost, Fraction) or cost > rounding else 0.0,
                )
            )
        habits += _with_exposure(arena, infoset, here)
    return tuple(habits)


def _drift(taken: int, turns: int, chances: Sequence[Number]) -> str | None:
    """A normal approximation to the binomial test, with the continuity correction."""
    if not chances:
        return None
    for word, bound, sign in (("often", float(max(chances)), 1), ("seldom", float(min(chances)), -1)):
        spread = math.sqrt(max(0.0, turns * bound * (1 - bound)))
        if sign * (taken - turns * bound) - 0.5 > _STANDARD_ERRORS * spread:
            return word
    return None


def _with_exposure(arena: Arena, infoset: int, habits: list[Habit]) -> list[Habit]:
    tree = arena.tree
    if len(arena.seats) != 2 or not tree.is_constant_sum or tree.slot_count > _PRICED_SLOTS:
        return habits
    if not any(habit.drift == "often" for habit in habits):
        return habits
    from subgame.play.guarded_replies import ProgramReplies  # imports HiGHS
    from subgame.play.worst_case import WorstCase

    case = WorstCase(arena, int(tree.owner[infoset]))
    replies = ProgramReplies(case)
    held = replies.safest_with(infoset, [habit.taken / habit.turns for habit in habits]) or replies.safest
    loss = case.exposure(case.plan(replies.safest)).worst - case.exposure(case.plan(held)).worst
    exposure = loss * case.unit if loss > _ROUNDING else 0.0
    return [replace(habit, exposure=exposure) if habit.drift == "often" else habit for habit in habits]
