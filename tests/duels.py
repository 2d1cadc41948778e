"""Random small duels, and their scores by the definition."""

import functools
import random
from fractions import Fraction


class Graph:
    """Moves lead to random later positions, or with `cycles` to any. A player may move twice running."""

    players = ("A", "B")

    def __init__(self, seed, cycles=False, size=14):
        draw = random.Random(seed)
        prizes = draw.choice([(-1, 1), (-1, 0, 1), (-3, -1, 0, "1/2", 2)])
        if draw.random() < 0.5:
            self.payoff_bounds = (-3, 3) if len(prizes) > 3 else (-1, 1)
        self.movers = [draw.choice([0, 1, 0, 1, 0, 1, None]) if k < size - 3 else None for k in range(size)]
        self.movers[0] = draw.randrange(2)
        self.prizes = [Fraction(draw.choice(prizes)) for _ in range(size)]
        spans = (range(size) if cycles else range(k + 1, min(k + 6, size)) for k in range(size))
        self.targets = [draw.sample(span, min(len(span), draw.randint(1, 3))) for span in spans]

    def start(self):
        return 0

    def turn(self, state):
        return self.movers[state]

    def actions(self, state):
        return [f"to {target}" for target in self.targets[state]]

    def play(self, state, action):
        return int(action[3:]) if int(action[3:]) != state else _Same(state)

    def knows(self, state):
        return None

    def payoffs(self, state):
        return self.prizes[state], -self.prizes[state]


class _Same(int):
    """Equal to the state that a move leads back to, and yet a new object."""


def by_induction(rules, horizon=40):
    """state → (the first player's payoff, the moves to the end or None), with a draw at the horizon."""

    @functools.cache
    def best(state, left):
        if (turn := rules.turn(state)) is None:
            return rules.payoffs(state)[0], 0
        if not left:
            return 0, 0
        later = (best(rules.play(state, action), left - 1) for action in rules.actions(state))
        choose = min if turn in (1, rules.players[1]) else max
        paid, moves = choose(later, key=lambda one: (one[0], -one[1] * ((one[0] > 0) - (one[0] < 0))))
        return paid, moves + 1

    def score(state):
        paid, moves = best(state, horizon)
        return paid, moves if paid else None

    return score


def assert_agrees(answer, rules, start, horizon=40):
    score, document = by_induction(rules, horizon), answer.to_dict()
    assert answer.proved and (answer.equilibria[0].payoffs[0], answer.length) == score(start)
    for action in rules.actions(start) if rules.turn(start) is not None else ():
        paid, moves = score(rules.play(start, action))
        assert answer.moves[str(action)][0] == paid
        assert document["move_lengths"].get(str(action)) == (None if moves is None else moves + 1)
    if answer.length:
        assert len(answer.line) == answer.length and answer.checked
