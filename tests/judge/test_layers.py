"""The judge's two ways to find a best response agree."""

import numpy as np
import pytest
from hypothesis import given
from random_games import trees

import subgame
from subgame.judge import layers
from subgame.judge.responses import best_response, payoffs


@pytest.mark.parametrize(
    ("name", "settings"),
    [("leduc", {}), ("liars-dice", {"sides": 4}), ("goofspiel", {"cards": 5}), ("kuhn", {"players": 5})],
)
def test_judging_by_layers_agrees_with_judging_set_by_set(name, settings):
    tree = subgame.load(name, **settings)
    weights = np.random.default_rng(0).random(tree.slot_count)
    widths, starts = tree.widths[: tree.infoset_count], tree.offsets[: tree.infoset_count]
    profile = subgame.Profile(tree, weights / np.repeat(np.add.reduceat(weights, starts), widths))
    assert_same_responses(profile)


@given(trees(players=3, moves=25) | trees(moves=25) | trees(players=1, moves=10))
def test_judging_by_layers_on_trees_of_any_shape(tree):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(layers, "_FEWEST_SETS", 1)
        patch.setattr(layers, "_SETS_IN_A_LAYER", 0)
        if tree.infoset_count:
            assert_same_responses(subgame.Profile(tree, subgame.Profile.uniform(tree).floats))


def assert_same_responses(profile):
    tree, responses = profile.game, layers.layered_responses(profile)
    chosen = subgame.Profile.from_choices(tree, (choice for *_, choices in responses for choice in choices))
    for player, (current, best, _) in enumerate(responses):
        assert (current, best) == pytest.approx(best_response(profile, player)[:2], abs=1e-12)
        assert payoffs(profile.with_player(player, chosen))[player] == pytest.approx(best, abs=1e-12)
