"""Monte Carlo CFR with external sampling (Lanctot, Waugh, Zinkevich and Bowling), directly on rules.

Iteration t has weight t, as in Brown and Sandholm's linear CFR. Each iteration seeds its own random numbers,
so a run is the same however often it is stopped and resumed.
"""

from __future__ import annotations

import operator
import random
from collections.abc import Callable, Mapping
from dataclasses import asdict

import numpy as np

from subgame.base.budget import OutOfTime
from subgame.games.memory import usable_memory
from subgame.games.rules import CHANCE_TURN, Rules, mover
from subgame.solvers.regret.checkpoints import Checkpoint, digest
from subgame.solvers.regret.schedule import Course
from subgame.solvers.regret.walks import Infoset, Key, Walk, Walker, as_float, in_proportion

_BYTES_PER_SET = 4_000  # with its labels, its copy in the answer, and room to spare
_FEWEST_TRIALS = 20  # so that a short run on slow rules still has something to show
_TRIALS_TO_STOP = 200  # so that luck does not end a run


class Sampler:
    """`judge` gives the true regret of the average strategies. Without one, regret is estimated."""

    def __init__(
        self, rules: Rules, seed: int, epsilon: float, judge: Callable[[Sampler], float] | None = None
    ) -> None:
        self.rules, self.seed, self.epsilon, self.judge = rules, seed, epsilon, judge
        self.course = Course(next_check=100 if judge else 10)
        self.sets: dict[Key, Infoset] = {}
        self.payoffs: list[float] = []  # estimated at the last check,
        self.trials = 0  # from this many walks of each player
        self.checked: dict[Key, list[float]] = {}  # the average strategies at that check
        self._most_sets = usable_memory() // _BYTES_PER_SET

    def _walker(self, poll: Callable[[], None]) -> Walker:
        def guarded() -> None:
            poll()
            if len(self.sets) + len(walker.fresh) > self._most_sets:
                raise OutOfTime(f"memory for {self._most_sets:,} information sets ran out", "memory")

        walker = Walker(self.rules, self.sets, guarded)
        return walker

    def advance(self, most: int, poll: Callable[[], None]) -> None:
        """An iteration is one walk; the players take turns."""
        walker, players = self._walker(poll), len(self.rules.players)
        for _ in range(most):
            weight, player = divmod(self.course.iterations + players, players)
            chooser = random.Random(f"{self.seed} {self.course.iterations}")
            walk = walker.walk(player, lambda infoset: in_proportion(infoset.regrets), chooser)
            self.sets.update(walker.fresh)
            walker.fresh.clear()
            _learn(walk, weight, (player + 1) % players, player)
            self.course.iterations += 1
            if walker.steps > 10_000:
                break

    def measure(self, poll: Callable[[], None]) -> None:
        averages = {key: in_proportion(infoset.summed) for key, infoset in self.sets.items()}
        if self.judge:
            self.checked = averages
            regret = self.judge(self)
        else:
            count = max(_FEWEST_TRIALS, self.course.iterations // (2 * len(self.rules.players)))
            payoffs, regret = self._estimate(count, poll)
            if regret <= self.epsilon and count < _TRIALS_TO_STOP:
                payoffs, regret = self._estimate(count := _TRIALS_TO_STOP, poll)
            self.checked, self.payoffs, self.trials = averages, payoffs, count
        self.course.record(regret)
        self.course.regret = regret  # of the strategies kept: the least of noisy estimates would flatter

    def _estimate(self, count: int, poll: Callable[[], None]) -> tuple[list[float], float]:
        trials = [self._trial(player, count, poll) for player in range(len(self.rules.players))]
        return [payoff for payoff, _ in trials], max(gain for _, gain in trials)

    def _trial(self, player: int, count: int, poll: Callable[[], None]) -> tuple[float, float]:
        """The player's mean payoff in fresh walks, and what the best response to those same walks adds.

        That response fits the sample's luck as well, so on average the gain is no less than the true one.
        """
        walker, chooser = self._walker(poll), random.Random(f"{self.seed} trial {self.course.iterations}")
        earned: dict[str, tuple[Infoset, list[float]]] = {}
        current = best = 0.0
        for _ in range(count):
            walk = walker.walk(player, lambda infoset: in_proportion(infoset.summed), chooser)
            best += walk.value[0]
            current += walk.value[0]
            for infoset, mix, values, _, _, reach in walk.decisions:
                current += reach * sum(map(operator.mul, mix, values))
                _, totals = earned.setdefault(infoset.key[1], (infoset, [0.0] * len(values)))
                totals[:] = map(operator.add, totals, values)
        for infoset, totals in reversed(earned.values()):
            if infoset.before is None:
                best += max(totals)
            else:
                earned[infoset.before[0]][1][infoset.before[1]] += max(totals)
        return current / count, max(0.0, best - current) / count

    def gap(self, epsilon: float) -> int:
        return max(2 * _FEWEST_TRIALS, self.course.iterations // (4 if self.judge else 2))

    def fingerprint(self) -> str:
        """Rules cannot be compared, so some fixed random plays stand for them."""
        rules, chooser = self.rules, random.Random(0)
        seen: list[object] = [list(rules.players)]
        for _ in range(200):
            state = rules.start()
            while (turn := mover(rules, state)) is not None and len(seen) < 20_000:
                given = rules.actions(state)
                actions = list(given)
                odds = given if turn == CHANCE_TURN and isinstance(given, Mapping) else None
                detail = list(map(as_float, odds.values())) if odds else rules.knows(state)
                seen.append((turn, list(map(str, actions)), str(detail)))
                state = rules.play(state, actions[int(chooser.random() * len(actions))])
            if turn is None:
                seen.append(list(map(as_float, rules.payoffs(state))))
        return digest(ascii(seen).encode())

    def save(self, checkpoint: Checkpoint) -> None:
        sets = self.sets.values()
        fields = {
            "course": asdict(self.course),
            "payoffs": self.payoffs,
            "trials": self.trials,
            "sets": [(*infoset.key, infoset.actions, infoset.before) for infoset in sets],
        }
        vectors = (s.regrets for s in sets), (s.summed for s in sets), self.checked.values()
        checkpoint.save(fields, *(np.array([x for own in vector for x in own], float) for vector in vectors))

    def resume(self, checkpoint: Checkpoint) -> None:
        if not (saved := checkpoint.load()):
            return
        fields, numbers = saved
        self.course = Course.from_saved(fields["course"])
        self.payoffs, self.trials = fields["payoffs"], fields["trials"]
        size, start = sum(len(actions) for _, _, actions, _ in fields["sets"]), 0
        for player, label, actions, before in fields["sets"]:
            regrets, summed, checked = (
                numbers[start + k * size :][: len(actions)].tolist() for k in range(3)
            )
            key = player, label
            self.sets[key] = Infoset(key, actions, before and tuple(before), regrets, summed)
            if checked:
                self.checked[key] = checked
            start += len(actions)


def _learn(walk: Walk, weight: float, averaged: int, player: int) -> None:
    """The walker's regrets grow, and so does the average of the player `averaged`, whose moves were drawn."""
    for infoset, mix, values, above, choice, _ in reversed(walk.decisions):
        value = sum(map(operator.mul, mix, values))
        above[choice] += value
        infoset.regrets = [r + weight * (v - value) for r, v in zip(infoset.regrets, values, strict=True)]
    if averaged == player:  # a lone player draws nothing
        played = [(own.infoset, own.mix, weight * own.reach) for own in walk.decisions]
    else:
        played = [(infoset, mix, weight) for infoset, mix in walk.others if infoset.key[0] == averaged]
    for infoset, mix, share in played:
        infoset.summed = [s + share * p for s, p in zip(infoset.summed, mix, strict=True)]
