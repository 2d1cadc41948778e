import json
import math

import pytest
from hypothesis import given, settings
from random_games import tables, trees

import subgame
from subgame.quantal.likelihood import Likelihood

SHARES = {"Row": {"up": 0.527}, "Column": {"left": 0.366}}


def log_likelihood(game, counts, precision):
    played = subgame.solve(game, "qre", precision=precision).equilibria[0].strategy
    return sum(
        n * math.log(played[player][action]) for player in counts for action, n in counts[player].items()
    )


def test_ochs():
    fit = subgame.fit("ochs", SHARES, observations=128)
    assert (fit.estimate, fit.complete, fit.observations) == ("interior", True, 256)
    assert fit.precision == pytest.approx(1.846, abs=5e-4)
    assert fit.strategy.floats[[0, 2]] == pytest.approx([0.616, 0.383], abs=5e-4)
    assert fit.log_likelihood == pytest.approx(-174.7645, abs=1e-4)


@pytest.mark.parametrize("confidence, drop", [(0.95, 3.841459 / 2), (0.5, 0.454936 / 2)])
def test_the_interval_ends_where_the_likelihood_has_dropped(confidence, drop):
    counts = {"Row": {"up": 67, "down": 61}, "Column": {"left": 47, "right": 81}}
    fit = subgame.fit("ochs", counts, confidence=confidence)
    for end in fit.interval:
        assert log_likelihood("ochs", counts, end) == pytest.approx(fit.log_likelihood - drop, abs=1e-5)


def test_one_player_is_logistic_regression():
    game = subgame.table_from_arrays([2, 0], players=["P"], strategies=[["good", "bad"]])
    fit = subgame.fit(game, {"P": {"good": 80, "bad": 20}})
    assert fit.precision == pytest.approx(math.log(4) / 2, abs=1e-9)
    assert fit.standard_error == pytest.approx(math.sqrt(1 / 80 + 1 / 20) / 2)


@settings(max_examples=15)
@given(tables(players=2, top=9) | trees(players=2))
def test_data_drawn_from_the_model_give_its_precision_back(game):
    shares = subgame.solve(game, "qre", precision=0.4).equilibria[0].strategy
    fit = subgame.fit(game, shares.to_dict(), observations=1000) if game.slot_count else None
    if fit and fit.estimate != "unidentified":
        assert fit.precision == pytest.approx(0.4, rel=1e-5)
        assert fit.interval[0] < 0.4 < fit.interval[1]
    else:
        assert shares.floats == pytest.approx(subgame.Profile.uniform(game).floats)


def test_the_ends_of_the_branch():
    perfect = subgame.fit("prisoners-dilemma", {"Row": {"confess": 30}}, explain=True)
    assert (perfect.estimate, perfect.precision, perfect.interval[1]) == ("infinite", math.inf, math.inf)
    assert json.loads(perfect.to_json())["interval"][1] is None and "λ is infinite" in str(perfect)
    perverse = subgame.fit("prisoners-dilemma", {"Row": {"confess": 10, "silent": 20}}, explain=True)
    assert (perverse.estimate, perverse.precision, perverse.interval[0]) == ("zero", 0, 0)
    assert "even play fits best" in str(perverse)
    flat = subgame.fit("matching-pennies", {"Row": {"heads": 10, "tails": 20}}, explain=True)
    assert (flat.precision, flat.interval) == (None, (0, math.inf)) and "equally well" in str(flat)


def test_payoffs_too_close_to_resolve_are_not_passed_off_as_the_limit():
    game = subgame.table_from_arrays([10**12, 10**12 - 1, 0], players=["P"])
    fit = subgame.fit(game, {"P": {"1": 80, "2": 20}})
    assert not fit.complete and fit.estimate != "infinite"


def test_an_interrupted_fit_says_so(cli, tmp_path, monkeypatch):
    between = Likelihood._between

    def interrupting(self, before, after):
        if len(self.points) > 3:
            raise KeyboardInterrupt
        return between(self, before, after)

    monkeypatch.setattr(Likelihood, "_between", interrupting)
    (data := tmp_path / "data.csv").write_text("Row,up,67\nRow,down,61\nColumn,left,47\nColumn,right,81\n")
    done = cli("fit", "ochs", data, "--json")
    document = json.loads(done.out)
    assert (done.status, document["complete"], document["interval"][1]) == (130, False, None)


@pytest.mark.parametrize(
    "data, options, message",
    [
        (SHARES, {}, "--observations"),
        (SHARES, {"observations": 0}, "positive"),
        (SHARES, {"confidence": 95}, "like 0.95"),
        ({"Row": {"up": -1}}, {}, "below 0"),
        ({"Row": 3}, {}, "expected counts"),
        ({}, {}, "no choice"),
        ([1, 2], {}, "Give a file"),
    ],
)
@pytest.mark.usefixtures("flags")
def test_refusals(data, options, message):
    with pytest.raises(subgame.GameError, match=message):
        subgame.fit("ochs", data, **options)


def test_there_is_no_standard_error_where_the_fitted_share_turns_back():
    fit = subgame.fit("ochs", {"Row": {"up": 10, "down": 3}})
    assert fit.estimate == "interior" and fit.standard_error is None
