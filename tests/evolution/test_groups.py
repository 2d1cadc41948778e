import itertools
import math
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from symmetric_games import in_groups

import subgame


def public_goods(own, others):
    return F(3, 5) * [own, *others].count("give") - (own == "give")


def volunteers(cost):
    return in_groups(
        3, ["help", "wait"], lambda own, others: 1 - cost if own == "help" else int("help" in others)
    )


def stable(result):
    return [point.shares for point in result.rest_points if point.stable]


def test_free_riders_take_over_unless_givers_meet_their_kind():
    game = in_groups(4, ["give", "keep"], public_goods)
    assert stable(subgame.evolve(game)) == [(0, 1)]
    assert subgame.evolve(game).rest_points[0].fitness == (F(7, 5), F(9, 5))
    assert stable(subgame.evolve(game, assortment="0.23")) == [(1, 0)]  # from 2/9 on
    assert subgame.evolve(game, assortment="2/9").continua


def test_the_commons_is_overfished():
    result = subgame.evolve("commons", samples=0)
    assert result.complete and stable(result) == [(0, 0, 0, 1, 0)]


def test_the_volunteers_dilemma_has_a_rational_or_an_irrational_ess():
    rational, irrational = subgame.evolve(volunteers(F(1, 4))), subgame.evolve(volunteers(F(1, 2)))
    assert rational.exact and stable(rational) == [(F(1, 2), F(1, 2))]
    assert irrational.complete and not irrational.exact and irrational.rest_points[2].ess
    assert stable(irrational)[0][1] == pytest.approx(math.sqrt(0.5), rel=1e-15)


@pytest.mark.parametrize(
    ("leads", "verdict"), [((1, -1, 1), False), ((1, -1, 1, -1), True), ((-1, 1, -1, 1), False)]
)
def test_multiple_roots_are_decided_by_sign(leads, verdict):
    game = in_groups(len(leads), "ab", lambda own, others: leads[others.count("a")] * (own == "a"))
    middle = subgame.evolve(game).rest_points[2]
    assert (middle.shares, middle.stable, middle.ess) == ((F(1, 2), F(1, 2)), verdict, verdict)


def test_a_triangle_is_solved():
    def alone(own, others):
        return (own + 2) * (own not in others)

    result = subgame.evolve(in_groups(3, range(3), alone), samples=0)
    (inner,) = [point for point in result.rest_points if all(point.shares)]
    assert result.complete and inner.ess
    assert [(i + 2) * (1 - x) ** 2 for i, x in enumerate(inner.shares)] == pytest.approx(inner.fitness)


@pytest.mark.parametrize(("players", "count"), [(3, 4), (3, 5)])
def test_a_larger_face_is_solved(players, count):
    """Each strategy pays only to one who is alone in it, so (i + 9)(1 - x_i)^(n - 1) is level at rest."""
    game = in_groups(players, range(count), lambda own, others: (own + 9) * (own not in others))
    result = subgame.evolve(game, samples=0)
    weights = (np.arange(count) + 9) ** (-1 / (players - 1))
    assert result.complete and len(result.rest_points) == 2**count - 1
    assert stable(result) == [pytest.approx(1 - (count - 1) * weights / weights.sum(), rel=1e-12)]


def test_a_multiple_zero_in_a_larger_face_is_listed_once():
    def squared_gap(own, others):  # on average (x_own - x_3)^2
        return math.prod((other == own) - (other == 3) for other in others)

    result = subgame.evolve(in_groups(3, range(4), squared_gap), samples=0)
    assert [point.shares for point in result.rest_points if all(point.shares)] == [(F(1, 4),) * 4]


def test_a_curve_of_rest_points_is_owned_up_to():
    result = subgame.evolve(in_groups(3, "abc", lambda own, others: 2 * ("c" in others) if own < "c" else 1))
    assert not result.complete and "could not be searched, such as a, b, c" in result.stopped


@given(st.lists(st.integers(-3, 3), min_size=18, max_size=18))
def test_every_root_that_newton_finds_is_listed(entries):
    from scipy.optimize import root

    pairs = [(j, k) for j in range(3) for k in range(j, 3)]
    game = in_groups(3, range(3), lambda own, others: entries[6 * own + pairs.index(tuple(sorted(others)))])
    result = subgame.evolve(game, samples=0)
    places = np.array([point.shares for point in result.rest_points], dtype=float)
    assert np.abs(result.flow.velocity(places)).max() < 1e-12
    for guess in np.random.default_rng(0).dirichlet([1, 1, 1], 6):
        found = root(lambda x: [*np.diff(game.float_payoffs[0] @ x @ x), x.sum() - 1], guess)
        if result.complete and not result.continua and found.success and found.x.min() > 1e-2:
            assert np.abs(places - found.x).max(axis=1).min() < 1e-3


def test_three_populations_list_their_pure_states_only():
    result = subgame.evolve("horse", samples=0)
    assert len(result.rest_points) == 8 and not result.complete


def test_a_triangle_of_seven_players_is_solved():
    random = np.random.default_rng(0)
    noise = random.integers(0, 9, (3, 7, 7)).tolist()
    game = in_groups(
        7, range(3), lambda own, others: noise[own][others.count(0)][others.count(1)] - 9 * others.count(own)
    )
    result = subgame.evolve(game, samples=0)
    (inner,) = stable(result)
    assert result.complete and min(inner) > 0.2
    assert np.abs(result.flow.velocity(np.array(inner))).max() < 1e-14


@given(st.lists(st.integers(-4, 4), min_size=27, max_size=27))
def test_stability_in_groups_agrees_with_the_numerical_jacobian(entries):
    paid = np.reshape(entries, (3, 3, 3)).tolist()
    result = subgame.evolve(in_groups(3, range(3), lambda own, met: paid[own][min(met)][max(met)]), samples=0)
    moves = 1e-6 * np.array([[1, 0, -1], [0, 1, -1]])
    for point in result.rest_points:
        x = np.array(point.shares, dtype=float)
        slopes = (result.flow.velocity(x + moves) - result.flow.velocity(x - moves))[:, :2] / 2e-6
        rightmost = np.linalg.eigvals(slopes).real.max()
        assert abs(rightmost) < 1e-4 or point.stable == (rightmost < 0)


def test_a_spiral_too_weak_for_a_simulation_to_show_is_proved_stable():
    """The eigenvalues are -0.00087 ± 0.171i, and an orbit from 3% away escapes."""
    groups = list(itertools.combinations_with_replacement(range(3), 2))
    paid = [[2, 2, 0, 0, 2, 0], [0, 2, 2, 1, 0, 1], [1, 1, 1, 2, 0, 1]]
    game = in_groups(3, range(3), lambda own, others: paid[own][groups.index(tuple(sorted(others)))])
    [point] = [p for p in subgame.evolve(game, samples=0).rest_points if 0.26 < p.shares[0] < 0.262]
    assert (point.stable, point.ess) == (True, False)
