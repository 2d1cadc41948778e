"""The kernels beside counterfactual regret minimisation as the papers write it, node by node."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_games import random_table, random_tree, seeds, trees

import subgame
from subgame.games.finite import CHANCE, LEAF
from subgame.judge.responses import regret
from subgame.solvers.regret import layout
from subgame.solvers.regret.engine import Engine
from subgame.solvers.regret.variants import DEFAULT, VARIANTS

ITERATIONS = 8


def plus(values):
    return np.maximum(values, 0)


def discounted(regrets, t):
    return regrets * np.where(regrets > 0, t**1.5 / (t**1.5 + 1), 0.5)


def pdcfr_plus(stored, new, t):
    stored = plus(stored * (t - 1) ** 2.3 / ((t - 1) ** 2.3 + 1) + new)
    return stored, stored * t**2.3 / (t**2.3 + 1) + new


# From the stored regret, the new one and t: the regret to store, and what to play in proportion to. Then γ.
RULES = {
    "CFR": (lambda stored, new, t: (stored + new, stored + new), 0),
    "CFR+": (lambda stored, new, t: (plus(stored + new), stored + new), 1),
    "DCFR": (lambda stored, new, t: (discounted(stored + new, t), stored + new), 2),
    "PCFR+": (lambda stored, new, t: (plus(stored + new), plus(stored + new) + new), 2),
    "PDCFR+": (pdcfr_plus, 5),
    DEFAULT: (lambda stored, new, t: (kept := discounted(stored + new, t), kept + new / 5), 3),
}


def node_value(tree, mix, player, node, others_reach, gains):
    infoset, outcome = tree.infoset[node], tree.outcome[node]
    here = tree.float_values[tree.outcomes[outcome, player]] if outcome >= 0 else 0.0
    if infoset == LEAF:
        return here
    slots, own = list(tree.slots(infoset)), tree.owner[infoset] == player
    if tree.owner[infoset] == CHANCE:
        chances = tree.float_values[tree.odds[np.array(slots) - tree.slot_count]]
    else:
        chances = mix[slots]
    values = np.array(
        [
            node_value(tree, mix, player, child, others_reach * (1 if own else chance), gains)
            for child, chance in zip(tree.children(node), chances, strict=True)
        ]
    )
    if own:
        gains[slots] += others_reach * (values - chances @ values)
    return here + chances @ values


def new_regrets(game, mix, player):
    gains = np.zeros(game.slot_count)
    if isinstance(game, subgame.Tree):
        node_value(game, mix, player, 0, 1.0, gains)
        return gains
    for cell in np.ndindex(game.shape):
        slots = game.offsets[:-1] + cell
        gains[slots[player]] += game.float_payoffs[player][cell] * np.prod(np.delete(mix[slots], player))
    gains[game.slots(player)] -= gains @ mix
    return gains


def plans_of(game, mix):
    plans = np.append(mix, 1.0)
    for infoset, before in enumerate(getattr(game, "parent_slots", ())):
        plans[game.slots(infoset)] *= plans[before]
    return plans[:-1]


def reference_average(game, variant):
    rule, gamma = RULES[variant]
    mix, stored = subgame.Profile.uniform(game).floats.copy(), np.zeros(game.slot_count)
    summed, weights = np.zeros(game.slot_count), 0
    for t in range(1, ITERATIONS + 1):
        for player in range(len(game.players)):
            gains = new_regrets(game, mix, player)
            for slots in map(game.slots, game.infosets_of(player)):
                stored[slots], wanted = rule(stored[slots], gains[slots], t)
                mix[slots] = plus(wanted) / plus(wanted).sum() if wanted.max() > 0 else 1 / len(slots)
        summed += t**gamma * plans_of(game, mix)
        weights += t**gamma
    return summed / weights


def iterated(game, variant=DEFAULT):
    engine = Engine(game, VARIANTS[variant])
    while engine.course.iterations < ITERATIONS:
        engine.advance(ITERATIONS - engine.course.iterations)
    return engine


def assert_follows_reference(game, variant):
    engine = iterated(game, variant)
    assert engine.average()[engine.problem.place] == pytest.approx(reference_average(game, variant), abs=1e-7)


@pytest.mark.parametrize("variant", VARIANTS)
@pytest.mark.parametrize("players", [1, 2, 3])
def test_each_variant_follows_its_definition(variant, players):
    # Payoffs are far apart, since at a tie rounding decides which actions have a positive regret.
    for seed in range(4):
        assert_follows_reference(random_tree(seed, players, moves=12, top=10**6), variant)
        assert_follows_reference(random_table(seed, players, top=10**6), variant)


@given(seeds, st.integers(1, 3))
def test_cutting_the_game_for_threads_changes_nothing(seed, players):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(layout, "SLOTS_FOR_THREADS", 0)
        assert_follows_reference(random_tree(seed, players, moves=10, top=10**6), DEFAULT)


def test_more_sets_than_fill_a_tile(monkeypatch):
    monkeypatch.setattr(layout, "TILE", 2)
    assert_follows_reference(subgame.load("kuhn", cards=5, bet="13/7"), "CFR")


def test_the_number_of_cores_changes_no_bit(monkeypatch):
    monkeypatch.setattr(layout, "SLOTS_FOR_THREADS", 0)
    averages = []
    for cores in (1, 2):
        monkeypatch.setattr("os.cpu_count", lambda cores=cores: cores)
        averages.append(iterated(subgame.load("leduc")).average().tobytes())
    assert averages[0] == averages[1]


@given(trees(players=3, moves=12) | trees(moves=12))
def test_the_regret_it_stops_on_is_the_judges(tree):
    engine = iterated(tree)
    engine.measure()
    assert engine.course.regret == pytest.approx(regret(engine.profile()), abs=1e-12)
