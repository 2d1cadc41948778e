"""One sampled walk through rules: every action of one player, and one drawn action of everybody else."""

from __future__ import annotations

import bisect
import itertools
import math
import random
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from subgame.base.errors import GameError
from subgame.base.expressions import as_number
from subgame.base.limits import MAX_HISTORY
from subgame.base.numbers import to_float
from subgame.games.rules import CHANCE_TURN, Rules, chance_branches, mover

Key = tuple[int, str]  # a player, and the label of one of their information sets
Moves = tuple[Any, Any] | None  # a linked list: the moves before, and the last one


@dataclass(slots=True, eq=False)
class Infoset:
    key: Key
    actions: list[str]
    before: tuple[str, int] | None  # the owner's last set and the position of their action there
    regrets: list[float]
    summed: list[float]


class Decision(NamedTuple):
    """A set of the walking player, with what each action collected at leaves that follow no later set."""

    infoset: Infoset
    mix: list[float]
    values: list[float]
    above: list[float]  # the `values` of the decision before,
    choice: int  # and the action there
    reach: float  # by the player's own moves


@dataclass
class Walk:
    decisions: list[Decision] = field(default_factory=list)  # each after the one that leads to it
    others: list[tuple[Infoset, list[float]]] = field(default_factory=list)  # and their mixes
    value: list[float] = field(default_factory=lambda: [0.0])  # the `above` of the first decisions


def in_proportion(weights: Sequence[float]) -> list[float]:
    """To the positive weights, or uniform if there are none."""
    positive = [weight if weight > 0 else 0.0 for weight in weights]
    total = sum(positive)
    return [weight / total for weight in positive] if total else [1 / len(weights)] * len(weights)


class Walker:
    """Changes nothing but `fresh`, where it puts the sets that `known` lacks, so a walk can be abandoned."""

    def __init__(self, rules: Rules, known: dict[Key, Infoset], poll: Callable[[], None]) -> None:
        self.rules, self.known, self.poll = rules, known, poll
        self.fresh: dict[Key, Infoset] = {}
        self.steps = 0

    def walk(self, player: int, mix_at: Callable[[Infoset], list[float]], chooser: random.Random) -> Walk:
        rules, walk = self.rules, Walk()
        lasts: tuple[Any, ...] = (None,) * len(rules.players)
        stack: list[tuple[Any, ...]] = [(rules.start(), None, 0, lasts, walk.value, 0, 1.0)]
        while stack:
            state, moves, depth, lasts, above, choice, reach = stack.pop()
            self._count_step(depth)
            if (turn := mover(rules, state)) is None:
                above[choice] += self._payoff(state, player)
                continue
            if turn == CHANCE_TURN:
                action = _draw(chance_branches(rules, state), chooser)
                stack.append(
                    (rules.play(state, action), (moves, action), depth + 1, lasts, above, choice, reach)
                )
                continue
            turn, actions = int(turn), list(rules.actions(state))
            infoset = self._infoset(turn, rules.knows(state), actions, moves, lasts[turn])
            mix = mix_at(infoset)
            if turn == player:
                values = [0.0] * len(actions)
                walk.decisions.append(Decision(infoset, mix, values, above, choice, reach))
                branches = [(k, values, k, reach * p) for k, p in enumerate(mix)]
            else:
                walk.others.append((infoset, mix))
                branches = [(_position(mix, chooser), above, choice, reach)]
            for k, *onward in branches:
                remembered = (*lasts[:turn], (infoset.key[1], k), *lasts[turn + 1 :])
                stack.append(
                    (rules.play(state, actions[k]), (moves, actions[k]), depth + 1, remembered, *onward)
                )
        return walk

    def _count_step(self, depth: int) -> None:
        self.steps += 1
        if self.steps % 2_000 == 0:
            self.poll()
        if depth > MAX_HISTORY:
            raise GameError(f"play goes on for over {MAX_HISTORY:,} moves", "Make every play end.")

    def _payoff(self, state: Any, player: int) -> float:
        payoffs = self.rules.payoffs(state)
        if len(payoffs) != len(self.rules.players):
            raise GameError(f"payoffs() returned {payoffs!r:.60}", "Return one payoff for each player.")
        return as_float(payoffs[player])

    def _infoset(
        self, player: int, knowledge: Any, actions: list[Any], moves: Moves, before: tuple[str, int] | None
    ) -> Infoset:
        key = player, _history_label(moves) if knowledge is None else str(knowledge)
        if (infoset := self.known.get(key) or self.fresh.get(key)) is None:
            if not actions:
                raise GameError(f"the move at '{key[1]}' has no actions", "Give it at least one.")
            zeros = [0.0] * len(actions)
            infoset = self.fresh[key] = Infoset(key, list(map(str, actions)), before, zeros, zeros.copy())
        elif infoset.before != before:
            raise GameError(
                f"this game lacks perfect recall: at the information set '{key[1]}', "
                f"{self.rules.players[player]} has forgotten an earlier move or what they knew",
                "Make knows() tell the two apart.",
            )
        elif len(actions) != len(infoset.actions):
            raise GameError(
                f"the information set '{key[1]}' has two different lists of actions",
                "Make knows() tell the two apart, or make actions() agree.",
            )
        return infoset


def as_float(number: Any) -> float:
    """Rules may write a number as text, such as '1/3'."""
    value = to_float(as_number(number) if isinstance(number, str) else number)
    if not math.isfinite(value):
        raise GameError(f"{value} is not a finite number", "Use a large finite number instead.")
    return value


def _draw(branches: Mapping[Any, Any], chooser: random.Random) -> Any:
    chances = list(map(as_float, branches.values()))
    if abs(sum(chances) - 1) > 0.011 or min(chances) < 0:
        raise GameError(f"chance has the probabilities {chances!r:.80}", "Make them add up to 1.")
    return list(branches)[_position(chances, chooser)]


def _position(chances: list[float], chooser: random.Random) -> int:
    bounds = list(itertools.accumulate(chances))
    return bisect.bisect(bounds, chooser.random() * bounds[-1], 0, len(bounds) - 1)


def _history_label(moves: Moves) -> str:
    labels = []
    while moves is not None:
        moves, last = moves
        labels.append(str(last))
    return f"after {', '.join(reversed(labels))}" if labels else "start"
