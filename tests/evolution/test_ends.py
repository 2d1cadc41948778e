"""Where orbits end, and the algebra of why."""

import numpy as np
import pytest

import subgame


def symmetric(matrix):
    return subgame.table_from_arrays(matrix, np.transpose(matrix))


def basins(matrix):
    result = subgame.evolve(symmetric(matrix))
    return {
        None if one.rest_point is None else result.rest_points[one.rest_point].shares: one.share
        for one in result.basins
    }


def test_a_slow_passage_is_not_an_arrival():
    hawk_dove_bourgeois = [[-1, 2, 0.5], [0, 1, 0.5], [-0.5, 1.5, 1]]
    assert basins(hawk_dove_bourgeois) == {(0, 0, 1): 1}


def test_a_point_that_attracts_from_one_side_keeps_its_basin():
    # Near the first corner, the second strategy dies out slowly unless the third is common enough.
    found = basins([[0, 0, 0], [0, -1, -1], [0, -2, 1]])
    assert found[0, 0, 1] > 0.2 and found[1, 0, 0] > 0.2


@pytest.mark.parametrize("clock", [{}, {"time": "auto"}])
def test_a_trajectory_of_no_given_length_runs_to_its_end(clock):
    game = subgame.load("hawk-dove", V=1, C=50)
    series = subgame.evolve(game, start="0.001,0.999", **clock).trajectory
    assert series.shares[-1][0] == pytest.approx(1 / 50, rel=0.01)


def test_a_given_length_is_kept():
    game = subgame.load("hawk-dove", V=1, C=50)
    assert subgame.evolve(game, start="0.001,0.999", generations=20).trajectory.times[-1] == 20


def test_zero_is_printed_as_zero():
    assert "e-1" not in str(subgame.evolve("rock-paper-scissors", start="0.2,0.3,0.5", time=10))


def test_the_second_condition_is_worked_out():
    text = str(subgame.evolve(subgame.load("hawk-dove", V=2, C=6), explain=True))
    assert "u(x, y) - u(y, y) = 3*(q - 1/3)^2" in text and "positive for every q other than 1/3" in text
    text = str(subgame.evolve(symmetric([[0, 1, 1], [1, 0, 1], [1, 1, 0]]), explain=True))
    assert "u(x, y) - u(y, y) = 2*d1^2 + 2*d1*d2 + 2*d2^2" in text
