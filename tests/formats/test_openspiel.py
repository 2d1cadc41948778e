"""OpenSpiel's games, with OpenSpiel as an outside judge."""

import json

import pytest

import subgame
from subgame.judge.responses import best_responses

pyspiel = pytest.importorskip("pyspiel")


def their_gains(policy):
    game = policy.game
    table = {
        state: [(action, row[action]) for action in mask.nonzero()[0].tolist()]
        for state, row, mask in zip(
            policy.state_lookup, policy.action_probability_array, policy.legal_actions_mask, strict=True
        )
    }
    values = pyspiel.expected_returns(game.new_initial_state(), pyspiel.TabularPolicy(table), -1, True)
    return [pyspiel.TabularBestResponse(game, k, table).value("") - value for k, value in enumerate(values)]


@pytest.mark.parametrize(
    "spec",
    [
        "liars_dice(dice_sides=3)",
        "leduc_poker",
        "kuhn_poker(players=3)",
        "goofspiel(num_cards=3,imp_info=True)",
        "matrix_brps",
    ],
)
def test_their_best_response_agrees_with_our_regret(spec):
    answer = subgame.solve(f"openspiel:{spec}", epsilon=0.001)
    assert "regret minimisation" in answer.method
    assert max(their_gains(subgame.openspiel_policy(answer))) == pytest.approx(
        answer.equilibria[0].regret, abs=1e-12
    )


@pytest.mark.parametrize(
    ("name", "settings", "spec"),
    [
        ("kuhn", {"players": 3}, "kuhn_poker(players=3)"),
        ("leduc", {}, "leduc_poker"),
        ("liars-dice", {"sides": 3}, "liars_dice(dice_sides=3)"),
        ("goofspiel", {"cards": 4}, "goofspiel(num_cards=4,imp_info=True,points_order=descending)"),
    ],
)
def test_the_catalog_follows_their_rules(name, settings, spec):
    def summary(tree):
        responses = best_responses(subgame.Profile.uniform(tree))
        return len(tree.leaves), tree.infoset_count, [response[:2] for response in responses]

    assert summary(subgame.load(name, **settings)) == summary(subgame.load(f"openspiel:{spec}"))


def test_labels_are_theirs_and_chance_is_exact(cli):
    answer = json.loads(cli("solve", "openspiel:kuhn_poker", "--json").out)
    assert answer["complete"] and answer["equilibria"][0]["payoffs"] == ["-1/18", "1/18"]
    assert list(answer["equilibria"][0]["strategy"]["Player 0"]["2pb"].items()) == [
        ("Pass", "0"),
        ("Bet", "1"),
    ]


def test_set_fills_their_parameters():
    assert len(subgame.load("openspiel:kuhn_poker", players=3).players) == 3


@pytest.mark.parametrize(
    ("spec", "cause"),
    [
        ("kuhn_pokr", "kuhn_poker"),
        ("kuhn_poker(player=3)", "'players'"),
        ("kuhn_poker(players=3", "brackets"),
        ("kuhn_poker(players=2.5)", "whole number"),
        ("kuhn_poker(players=99)", "OpenSpiel says"),
        ("mfg_crowd_modelling", "mean-field"),
        ("backgammon", "sampling cannot cope"),
    ],
)
def test_what_cannot_be_loaded_is_refused(spec, cause, cli):
    done = cli("info", f"openspiel:{spec}")
    assert done.status == 2 and cause in done.err


def test_a_policy_needs_one_of_their_games():
    with pytest.raises(subgame.GameError, match="does not come from OpenSpiel"):
        subgame.openspiel_policy(subgame.solve("kuhn"))
