import csv
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from symmetric_games import circulant, matrices, symmetric

import subgame


def follow(game, start, **options):
    return subgame.evolve(game, start=start, **options).trajectory


@pytest.mark.parametrize(("start", "fitness", "end"), [("1/4", F(5, 4), 1), ("1/10", F(1, 2), 0)])
def test_stag_hunt_by_generations(start, fitness, end):
    series = follow("stag-hunt", start)
    assert series.fitness_at(0) == (fitness, 1)
    assert series.shares[-1, 0] == pytest.approx(end, abs=1e-9)


def test_chicken_settles_at_a_tenth_straight_with_a_stated_background():
    series = follow("chicken", "uniform", generations=1000)
    assert series.shares[-1] == pytest.approx([0.9, 0.1])
    assert "background of 11" in series.notes[0]
    apart = follow("chicken", "0.6, 0.4; 0.5, 0.5", populations=2, time=100)
    assert apart.shares[-1] == pytest.approx([1, 0, 0, 1], abs=1e-9)


def test_rock_paper_scissors_keeps_the_product_of_its_shares():
    series = follow("rock-paper-scissors", "1/2, 1/3, 1/6", time=1000)
    assert series.times[-1] == 1000
    assert np.abs(series.shares.prod(axis=1) * 36 - 1).max() < 1e-8


@pytest.mark.parametrize("unit", [1, F(10**60), F(1, 10**60)])
def test_constant_fitness_gives_the_logistic_curve(unit):
    series = follow(symmetric([[2 * unit] * 2, [unit] * 2]), "1/10", time=F(5) / unit)
    assert series.shares[-1, 0] == pytest.approx(1 / (1 + 9 * np.exp(-5)), rel=1e-9)


def test_mutation_and_selection_balance():
    game = symmetric([[2, 2], [1, 1]])
    x = follow(game, "0", time=200, mutation="0.1").shares[-1, 0]
    assert x * (1 - x) + 0.1 * (0.5 - x) == pytest.approx(0, abs=1e-9)
    x = follow(game, "0", generations=200, mutation="0.1").shares[-1, 0]
    assert x == pytest.approx(0.9 * 2 * x / (1 + x) + 0.05)


def test_a_rare_strategy_is_not_rounded_to_extinction():
    series = follow(symmetric(circulant((2, 1, 4))), "1e-400, 1/2, 1/2 - 1e-400", generations=3000)
    assert series.shares[0, 0] == 0 and series.shares[:, 0].max() > 0.1


@given(matrices(3), st.sampled_from([{"generations": 8}, {"time": 3}]), st.sampled_from([0, "1/10"]))
def test_shares_stay_on_the_simplex_and_exact_rows_agree(matrix, clock, mutation):
    series = follow(symmetric(matrix), "uniform", mutation=mutation, **clock)
    assert series.shares.min() >= 0 and series.shares.sum(axis=1) == pytest.approx(1)
    for row, (shares, fitness) in enumerate(series.exact_rows):
        assert [*series.shares[row], *series.fitness[row]] == pytest.approx([*shares, *fitness])


def test_a_population_with_no_fitness_stays():
    assert follow(symmetric([[0, 0], [0, 0]]), "1/4").shares[-1] == pytest.approx([0.25, 0.75])


@pytest.mark.parametrize(
    "start", ["1/4,3/4", "Stag=25%", "rabbit=3/4, stag=.25", [0.25, 0.75], {"stag": F(1, 4)}, 0.25]
)
def test_ways_to_give_a_start(start):
    assert follow("stag-hunt", start).shares_at(0) == (F(1, 4), F(3, 4))


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        ("--start 0.3,0.3", "add up to 3/5, not 1"),
        ("--start 2,-1", "a share is -1"),
        ("--start 1/3,1/3,1/3", "3 shares for 2 strategies"),
        ("--start swerv=1", "Did you mean 'swerve'"),
        ("--start 1,0 --populations 2", "shares for 1 population, not 2"),
        ("--start 1 --background 1", "at least 10"),
        ("--start 1 --time 1 --generations 2", "continuous time"),
        ("--start 1 --mutation 2", "from 0 to 1"),
        ("--time 5", "needs a start"),
        ("--export x.csv", "Add --start"),
        ("--assortment 3/2", "from 0 to 1"),
        ("--assortment 1/2 --populations 2", "needs one population"),
        ("--runs 5", "Add --size"),
        ("--size 1", "--size is 1"),
        ("--size 9 --selection 2", "imitation"),
        ("--size 9 --populations 2", "one population"),
    ],
)
def test_bad_requests_get_a_clear_message(cli, flags, words):
    done = cli("evolve", "chicken", *flags.split())
    assert done.status == 2 and words in done.err


def test_export_keeps_labels_as_text(cli, tmp_path):
    (tmp_path / "g.nfg").write_text('NFG 1 R "" {"A" "B"} {{"=1+1" "b"} {"=1+1" "b"}} ""\n5 5 1 0 0 1 1 1')
    assert cli("evolve", tmp_path / "g.nfg", "--start", "1/4", "--export", tmp_path / "out.csv").status == 0
    header, first, *rest = csv.reader((tmp_path / "out.csv").read_text("utf-8-sig").splitlines())
    assert not header[1].startswith("=") and header[1].endswith("=1+1")
    assert list(map(float, first)) == pytest.approx([0, 0.25, 0.75, 1.25, 1]) and len(rest) == 20
