"""Arrays in and out."""

from fractions import Fraction

import numpy as np
import pytest

import subgame
from subgame.games import table_builders

RANDOM = np.random.default_rng(0)
AWKWARD = np.resize([0.1, -0.0, 0.0, 1e-300, 5e-324, 1e22, 0.1 + 0.2, -2.5, 1e23], (2, 40, 40))
TENTHS = RANDOM.integers(0, 11, (40, 40))


@pytest.mark.parametrize(
    "payoffs",
    [
        RANDOM.normal(size=(2, 40, 40)),
        RANDOM.random((2, 40, 40), dtype=np.float32),
        RANDOM.random((3, 10, 10, 10)).tolist(),
        AWKWARD,
        [TENTHS / 10, (10 - TENTHS) / 10],
        [TENTHS / 10, 1 - TENTHS / 10],
        [TENTHS + 2**53 - 10, TENTHS > 4],
    ],
)
def test_a_large_array_means_what_a_small_one_does(payoffs, monkeypatch):
    lazy = subgame.table_from_arrays(*payoffs)
    monkeypatch.setattr(table_builders, "_MANY_CELLS", 10**9)
    plain = subgame.table_from_arrays(*payoffs)
    assert lazy.pool.decimals and not plain.pool.decimals
    for name in (
        "payoffs",
        "float_payoffs",
        "integer_payoffs",
        "payoff_ranks",
        "payoff_range",
        "is_constant_sum",
    ):
        assert np.array_equal(getattr(lazy, name), getattr(plain, name)), name
    assert subgame.to_text(lazy, "nfg") == subgame.to_text(plain, "nfg")
    ours, theirs = (subgame.check(game, subgame.Profile.uniform(game)) for game in (lazy, plain))
    assert (ours.payoffs, ours.gains) == (theirs.payoffs, theirs.gains)


def test_solving_floats_makes_few_fractions():
    table = subgame.table_from_arrays(*RANDOM.random((2, 200, 200)))
    answer = subgame.solve(table)
    assert answer.exact and answer.equilibria and answer.render() and answer.to_json()
    assert "values" not in vars(table.pool) and not {"payoffs", "integer_payoffs"} & vars(table).keys()


def test_a_large_array_keeps_its_long_integers_and_refuses_what_is_no_number():
    assert subgame.table_from_arrays(TENTHS + 2**60, TENTHS).payoffs[0, 0, 0] == 2**60 + int(TENTHS[0, 0])
    with pytest.raises(subgame.GameError, match="not a finite number"):
        subgame.table_from_arrays(TENTHS, np.where(TENTHS, 1.0, np.nan))


def test_equilibria_come_out_as_arrays_and_go_back_in():
    table = subgame.table_from_arrays([[3, 3], [2, 5], [0, 6]], [[3, 2], [2, 6], [3, 1]])
    answer = subgame.solve(table)
    rows, columns = answer.strategy_arrays()
    assert rows.shape == (3, 3) and columns.shape == (3, 2)
    assert np.einsum("ei,pij,ej->ep", rows, table.float_payoffs, columns) == pytest.approx(
        answer.payoff_array()
    )
    for found, x, y in zip(answer.equilibria, rows, columns, strict=True):
        assert subgame.check(table, found.strategy.arrays(exact=True)).regret == 0
        labelled = dict(zip(table.players, (x, y), strict=True))
        for given in ((x, y), np.concatenate([x, y]), [x.astype(np.float32), y.tolist()], labelled):
            assert subgame.check(table, given).regret < 1e-6
    assert subgame.solve("matching-pennies", pure=True).strategy_arrays()[0].shape == (0, 2)


def test_a_tree_takes_each_players_sets_one_after_another():
    game = subgame.load("kuhn")
    found = subgame.solve(game).equilibria[0]
    assert subgame.check(game, found.strategy.arrays(exact=True)).payoffs == found.payoffs


def test_rounding_noise_is_forgiven():
    assert subgame.check("matching-pennies", np.array([[1, -1e-17], [0.5, 0.5]])).gains == (0, 1)


@pytest.mark.parametrize(
    ("given", "cause"),
    [
        ([0, 1], "has 2 numbers.*lengths 2, 2"),
        (np.array(0.5), "has 0 numbers"),
        ((np.ones(3) / 3, np.ones(2) / 2), r"shapes \(3,\), \(2,\)"),
        (np.ones((2, 2)), "add up to 1"),
        (np.array([[1.5, -0.5], [1, 0]]), "at least 0"),
        (np.full((2, 2), np.nan), "not a finite number"),
    ],
)
def test_arrays_that_are_no_profile_are_refused(given, cause):
    with pytest.raises(subgame.GameError, match=cause):
        subgame.check("matching-pennies", given)


def test_rows_hold_plain_numbers():
    answer = subgame.solve("chicken")
    assert [row["payoff_1"] for row in subgame.to_rows(answer)] == answer.payoff_array()[:, 0].tolist()
    assert type(subgame.to_rows(answer, exact=True)[0]["payoff_1"]) is Fraction
    rows = subgame.to_rows(answer, "strategies")
    assert [row["probability"] for row in rows] == np.hstack(answer.strategy_arrays()).ravel().tolist()
    assert list(rows[-1]) == ["equilibrium", "player", "information_set", "action", "probability"]
    verdict = subgame.check(answer.game, answer)
    assert type(subgame.to_rows(verdict)[0]["regret"]) is float
    with pytest.raises(subgame.GameError, match="no rows of the kind"):
        subgame.to_rows(verdict, "strategies")
