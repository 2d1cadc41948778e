import json

import numpy as np
import pytest

import subgame

SHAPLEY = subgame.table_from_arrays(np.roll(np.eye(3, dtype=int), 1, 1), np.roll(np.eye(3, dtype=int), 1, 0))


def test_best_replies_cycle_in_matching_pennies():
    result = subgame.learn("matching-pennies", rule="best-reply")
    assert result.cycle == ((0, 0), (0, 1), (1, 1), (1, 0)) and result.regret == 2


def test_taking_turns_ends_miscoordination():
    options = {"rule": "best-reply", "start": "stag,rabbit"}
    assert subgame.learn("stag-hunt", **options).cycle == ((0, 1), (1, 0))
    in_turn = subgame.learn("stag-hunt", alternate=True, **options)
    assert in_turn.cycle == ((1, 1),) and in_turn.regret == 0


def test_fictitious_play_converges_in_a_zero_sum_game_but_not_in_shapleys():
    assert subgame.learn("rock-paper-scissors", rounds=3000).regret < 0.04
    assert min(subgame.learn(SHAPLEY, start="1,2", rounds=3000).series.regret) > 0.1


def test_regret_matching_is_seeded_and_leaves_little_regret():
    first, again, other = (subgame.learn(SHAPLEY, rule="regret-matching", seed=seed) for seed in (1, 1, 2))
    assert first.to_json() == again.to_json() != other.to_json()
    assert first.hindsight_regret < 0.05


@pytest.mark.parametrize("rule", ["best-reply", "fictitious", "regret-matching"])
@pytest.mark.parametrize("game", ["ochs", "commons", "entry"])
def test_the_series_ends_at_the_judges_regret(rule, game):
    result = subgame.learn(game, rule=rule, rounds=37)
    assert result.series.regret[-1] == float(result.regret)
    assert result.series.shares[-1] == pytest.approx(result.strategy.floats)


def test_the_command(cli, tmp_path):
    done = cli("learn", "prisoners-dilemma", "--rounds", 4, "--json", "--export", tmp_path / "out.csv")
    assert json.loads(done.out)["strategy"]["Row"] == {"silent": "1/4", "confess": "3/4"}
    assert (tmp_path / "out.csv").read_text("utf-8-sig").splitlines()[-1].startswith("4,0.25,0.75,")
    assert "Did you mean 'fictitious'" in cli("learn", "chicken", "--rule", "fictious").err
    assert "one strategy for each player" in cli("learn", "chicken", "--start", "swerve").err


def test_a_series_is_exported_only_as_csv(cli, tmp_path):
    done = cli("learn", "chicken", "--export", tmp_path / "play.xlsx")
    assert (done.status, done.out) == (2, "") and ".csv" in done.err
    assert not list(tmp_path.iterdir())


def test_mixes_of_long_plans_are_shown_for_the_last_round_only():
    shown = subgame.learn("kuhn", rounds=50).render()
    assert shown.count("At the last row") == 2 and " + " not in shown
