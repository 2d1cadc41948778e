"""Beliefs and sequential rationality straight from their definitions, and random signalling games."""

import random
from fractions import Fraction

import brute_force

import subgame

TINY = Fraction(1, 10**15)


def reach(profile):
    tree = profile.game
    chances = [*profile.listed, *tree.chance_probabilities]
    found = [Fraction(1)]
    for node in range(1, tree.node_count):
        found.append(found[tree.parent[node]] * chances[tree.edge[node]])
    return found


def bayes(profile):
    """A belief for each information set, or None where play never arrives."""
    tree, chances = profile.game, reach(profile)
    weights = [[chances[node] for node in tree.members(k)] for k in range(tree.infoset_count)]
    return [[w / sum(own) for w in own] if any(own) else None for own in weights]


def trembled(profile, sizes):
    """Each unused action gets the probability `sizes[slot]`."""
    tree, mixes = profile.game, []
    for k in range(tree.infoset_count):
        weights = [profile.listed[slot] or sizes[slot] for slot in tree.slots(k)]
        mixes.append([w / sum(weights) for w in weights])
    return subgame.Profile.from_mixes(tree, mixes)


def gains(profile, infoset):
    """For each pure plan of the mover, what it gains from each node of the set."""
    tree, player = profile.game, int(profile.game.owner[infoset])
    nodes = tree.members(infoset)
    now = [brute_force.payoffs(profile, node)[player] for node in nodes]
    plans = (brute_force.deviation(profile, player, plan) for plan in brute_force.plans(tree, player))
    return {
        tuple(brute_force.payoffs(plan, node)[player] - x for node, x in zip(nodes, now, strict=True))
        for plan in plans
    }


def is_rational(rows, belief, slack=0):
    return all(sum(p * x for p, x in zip(belief, row, strict=True)) <= slack for row in rows)


def random_signalling(seed, types=3, messages=3, responses=3, top=3):
    rng = random.Random(seed)
    sizes = [rng.randint(2, most) for most in (types, messages, responses)]
    weights = [rng.randint(1, 3) for _ in range(sizes[0])]
    return subgame.signalling_game(
        {f"t{k}": Fraction(w, sum(weights)) for k, w in enumerate(weights)},
        [f"m{k}" for k in range(sizes[1])],
        [f"r{k}" for k in range(sizes[2])],
        lambda *_: (rng.randint(0, top), rng.randint(0, top)),
    )
