"""Tournaments, and stopping part-way."""

import json
from fractions import Fraction as F

import pytest

import subgame
from subgame.base.budget import OutOfTime, reporting_progress


def test_scores_and_ranks_by_hand():
    names = ("always-defect", "tit-for-tat", "grim", "random")
    found = subgame.repeat("repeated-dilemma", *names, tournament=True, rounds=2).tournament
    assert found.scores[0] == [1, 3, 3, 3] and found.scores[1] == [F(1, 2), 3, 3, F(15, 8)]
    assert [(one.rank, one.strategy) for one in found.ranking] == [
        (1, "always-defect"),
        (2, "random"),
        (3, "tit-for-tat"),
        (3, "grim"),
    ]


def test_a_generous_strategy_lies_between_two_others():
    names = ("generous-tit-for-tat:0", "tit-for-tat", "generous-tit-for-tat:1", "always-cooperate", "random")
    scores = subgame.repeat(
        "repeated-dilemma", *names, tournament=True, noise="0.1", discount="0.9"
    ).tournament.scores
    assert scores[0] == scores[1] != scores[2] == scores[3]


def test_a_written_strategy_with_many_states_takes_part():
    text = (
        "".join(f"state {k}: play cooperate\notherwise: go to {k + 1}\n" for k in range(20))
        + "state 20: play D"
    )
    found = subgame.repeat("repeated-dilemma", text, "tit-for-tat", rounds=30)
    assert found.pairings[1].totals == (20 * 3 + 5 + 9, 20 * 3 + 9)


def test_the_table_of_a_tournament_evolves(cli, tmp_path):
    names, file = ("tit-for-tat", "always-defect"), tmp_path / "cup.game"
    done = cli(
        "repeat", "repeated-dilemma", *names, "--tournament", "--rounds", 10, "--export", file, "--json"
    )
    assert json.loads(done.out)["ranking"][0] == {"rank": 1, "strategy": "tit-for-tat", "score": "39/20"}
    shares = [point["shares"]["tit-for-tat"] for point in subgame.evolve(file).to_dict()["rest_points"]]
    assert sorted(shares) == ["0", "1", "1/17"]


def test_long_fractions_are_rounded_in_the_table_only():
    found = subgame.repeat("repeated-dilemma", tournament=True, noise="0.05", explain=True)
    assert "rounded" in found.tournament.table.description and found.tournament.table.shape == (9, 9)
    assert "Against one opponent" in subgame.draw(found).to_svg() and "#9" in str(found)


def stopping_at(words, error):
    def listener(text, _):
        if words in text:
            raise error

    return reporting_progress(listener)


@pytest.mark.parametrize("error", [KeyboardInterrupt(), OutOfTime("the time limit was reached")])
def test_a_stop_keeps_what_was_found(error):
    with stopping_at("grim against grim", error):
        found = subgame.repeat("repeated-dilemma", tournament=True)
    assert len(found.pairings) == 10 and not found.complete and found.tournament is None
    assert "Not complete" in str(found) and "?" in str(found)
    with stopping_at("step 3", error):
        found = subgame.repeat("repeated-dilemma", payoff_set=True, discount="0.4")
    assert found.payoff_set is None and found.to_dict()["payoff_set_proof"]["outer_bound"]
    assert "Not finished" in str(found) and "outer bound" in subgame.draw(found).to_svg()
    with stopping_at("best replies", error):
        found = subgame.repeat("repeated-dilemma", test="grim")
    assert found.nash_for is None and found.perfect_for and "not decided" in str(found)


@pytest.mark.parametrize("game", ["repeated-dilemma", "dilemma-in-letters"])
def test_the_time_limit_claims_nothing(game, cli):
    done = cli("repeat", game, "--time-limit", "1e-9")
    assert done.status == 0 and "time limit" in done.out and "No outcome" not in done.out


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("chicken --discount -0.1", "the discount factor is -1/10"),
        ("chicken --payoff-set --discount 1", "below 1"),
        ("chicken --test grim --rounds 3", "without a last round"),
        ("chicken --test grim,grim,grim", "one for each player"),
        ("chicken --test missing.txt", "no such file"),
        ("chicken --test grim:1/2", "takes no probability"),
        ("chicken --test random:2", "from 0 to 1"),
        ("chicken --test random:1.5", "from 0 to 1"),
        ("chicken --punish-for 0", "from 1 to 200"),
        ("chicken --sustain 1", "one for each player"),
        ("chicken --export cup.game", "--tournament"),
        ("commons --payoff-set", "two players"),
        ("matching-pennies --test grim", "--cooperate"),
    ],
)
def test_more_refusals(arguments, message, cli):
    done = cli("repeat", *arguments.split())
    assert done.status == 2 and message in done.err
