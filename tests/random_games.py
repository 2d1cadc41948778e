"""Small random games full of ties, as Hypothesis strategies."""

import random
from fractions import Fraction

import numpy as np
from hypothesis import strategies as st

import subgame

seeds = st.integers(0, 2**32)


def random_table(seed, players=2, most=4, top=3):
    rng = np.random.default_rng(seed)
    shape = rng.integers(1, most + 1, players)
    return subgame.table_from_arrays(*rng.integers(0, top + 1, (players, *shape)))


def random_tree(seed, players=2, moves=6, top=3, zero_sum=False, recall=True):
    """Chance, hidden moves and payoffs on inner nodes. Sets join only nodes with one own history."""
    rng = random.Random(seed)
    names = [f"P{k + 1}" for k in range(players)]
    builder = subgame.TreeBuilder(names)
    ends = [(builder.root, ((),) * players)]

    def pay(node):
        payoffs = [rng.randint(-1, top - 1) for _ in names]
        if zero_sum:
            payoffs[-1] = -sum(payoffs[:-1])
        builder.payoffs(node, *payoffs)

    for _ in range(rng.randint(max(1, moves - 3), moves)):
        node, memory = ends.pop(rng.randrange(len(ends)) if rng.random() < 0.5 else 0)
        if rng.random() < 0.1:
            pay(node)
        if rng.random() < 0.15:
            p = Fraction(rng.choice([0, 1, 1, 2, 2, 3]), 4)
            ends += [(child, memory) for child in builder.chance(node, {"l": p, "r": 1 - p})]
            continue
        player, actions = rng.randrange(players), "abc"[: rng.choice([2, 2, 2, 2, 3])]
        tag = f"{memory[player] if recall else ''}{len(actions)}{rng.choice('xxxy')}"
        for action, child in zip(actions, builder.move(node, names[player], actions, tag), strict=True):
            ends.append((child, (*memory[:player], (*memory[player], tag + action), *memory[player + 1 :])))
    for node, _ in ends:
        pay(node)
    return builder.build()


def tables(**options):
    return seeds.map(lambda seed: random_table(seed, **options))


def trees(**options):
    return seeds.map(lambda seed: random_tree(seed, **options))
