import itertools
import math
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from symmetric_games import in_groups, matrices, symmetric

import subgame
from subgame.base.budget import Budget
from subgame.evolution.finite.fixation import Duel, Simulated
from subgame.evolution.finite.simulation import simulate_fixation

THREE = symmetric([[3, 1, 2], [4, 2, 1], [1, 3, 3]])
GROUPS = in_groups(3, "ab", lambda own, others: 1 + 2 * (others.count("a") == 2) if own == "a" else 2)


def finite(game, size, **options):
    return subgame.evolve(game, size=size, **options).finite


def of_first_among_second(study):
    return next(found for found in study.fixations if (found.mutant, found.resident) == (0, 1))


@pytest.mark.parametrize(("f", "size"), [(F(2), 10), (F(9, 10), 25), (F(11, 10), 1000)])
def test_constant_fitness(f, size):
    found = of_first_among_second(finite(symmetric([[f, f], [1, 1]]), size)).probability
    expected = (1 - 1 / f) / (1 - f**-size)
    assert found == (expected if size < 100 else pytest.approx(float(expected), rel=1e-10))


def test_strong_selection_in_a_large_population_does_not_overflow():
    game, size = symmetric([[50, 50], [1, 1]]), 100_000
    with np.errstate(over="raise", invalid="raise"):
        moran = finite(game, size)
        imitation = finite(game, size, process="imitation", selection=100)
    weak, strong = moran.fixations
    assert strong.probability == pytest.approx(49 / 50)
    assert weak.log_probability == pytest.approx(math.log(49) - size * math.log(50))
    assert imitation.fixations[0].log_probability == pytest.approx(-4900 * (size - 1))
    assert moran.stationary == imitation.stationary == (1, 0)


def test_cancellation_is_exact_with_huge_payoffs():
    study = finite(symmetric([[0, 10**60], [10**60, 0]]), 1001, process="imitation")
    assert [found.probability for found in study.fixations] == pytest.approx([0.5, 0.5])
    assert study.stationary == pytest.approx([0.5, 0.5])


@pytest.mark.parametrize("game", [THREE, GROUPS])
@pytest.mark.parametrize("process", ["moran", "imitation"])
def test_the_formula_solves_the_markov_chain(game, process):
    size, payoffs = 6, game.float_payoffs[0]
    chain = np.eye(size + 1)
    for k in range(1, size):
        people = [0] * k + [1] * (size - k)
        first, second = (
            np.mean([payoffs[(own, *met)] for met in itertools.combinations(others, payoffs.ndim - 1)])
            for own, others in ((0, people[1:]), (1, people[:-1]))
        )
        gain = (
            (1 + first) / (2 + first + second)
            if process == "moran"
            else 1 / (1 + np.exp((second - first) / 2))
        )
        chain[k, k + 1], chain[k, k - 1] = -gain, gain - 1
    found = of_first_among_second(finite(game, size, process=process, selection="1/2"))
    assert float(found.probability) == pytest.approx(np.linalg.solve(chain, np.eye(size + 1)[size])[1])


@given(matrices(4, st.integers(-1, 3), 2), st.sampled_from([(8, "moran"), (40, "moran"), (8, "imitation")]))
def test_the_stationary_distribution_balances(matrix, setting):
    study = finite(symmetric(matrix), setting[0], process=setting[1])
    rates = np.zeros((len(matrix),) * 2)
    for found in study.fixations:
        rates[found.resident, found.mutant] = found.probability
    if study.stationary is None:
        assert np.linalg.matrix_rank(rates - np.diag(rates.sum(axis=1))) < len(matrix) - 1
    else:
        shares = np.array(study.stationary, dtype=float)
        assert shares.sum() == pytest.approx(1)
        assert shares @ rates == pytest.approx(shares * rates.sum(axis=1), rel=1e-9, abs=1e-200)


@pytest.mark.parametrize("process", ["moran", "imitation"])
def test_simulated_fixation_agrees_with_the_formula(process):
    options = {"process": process, "selection": "1/2", "runs": 20_000, "seed": 1}
    study = finite("stag-hunt", 20, **options)
    for found in study.fixations:
        low, high = found.simulated.interval
        assert low <= found.probability <= high and found.simulated.runs == 20_000
    assert study.fixations == finite("stag-hunt", 20, **options).fixations


@pytest.mark.parametrize("game", [THREE, GROUPS])
@pytest.mark.parametrize("process", ["moran", "imitation"])
def test_a_long_run_with_rare_mutation_nears_the_stationary_distribution(game, process):
    result = subgame.evolve(
        game, size=5, process=process, start="uniform", generations=500_000, mutation="1/500"
    )
    assert result.trajectory.shares.mean(axis=0) == pytest.approx(
        list(map(float, result.finite.stationary)), abs=0.06
    )


def test_a_run_that_never_ends_stops_at_the_time_limit():
    result = subgame.evolve("hawk-dove", size=5000, process="imitation", runs=10, time_limit=0.3)
    assert result.complete and "time limit" in result.finite.stopped
    assert "Stopped early" in str(result)


def test_a_run_that_is_cut_short_widens_the_interval():
    duel = Duel(finite("hawk-dove", 5000).process, 1, 0)  # doves vanish at once, or stay for ages
    tally = next(simulate_fixation(duel, 100, 0, Budget(60)))
    assert tally.unfinished and tally.fixed == 0
    assert tally.interval[1] > Simulated(tally.runs, 0).interval[1]


def test_the_rare_mutation_limit_warns_of_coexistence():
    assert "As hawk and dove" in str(subgame.evolve("hawk-dove", size=50))
    assert "These shares assume" not in str(subgame.evolve("stag-hunt", size=50))
