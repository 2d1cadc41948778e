import itertools
import math
from fractions import Fraction as F

import numpy as np
import pytest
from hypothesis import given
from random_games import seeds, tables, trees

import subgame
from subgame.judge.responses import regret


def cube(*rows):
    """A 2 × 2 × 2 table from its cells, the first player's strategy changing fastest."""
    return subgame.table_from_arrays(
        *np.array(rows, dtype=object).T.reshape(3, 2, 2, 2).transpose(0, 3, 2, 1)
    )


NINE = cube((9, 8, 12), (0, 0, 0), (0, 0, 0), (9, 8, 2), (0, 0, 0), (3, 4, 6), (3, 4, 6), (0, 0, 0))
# Nau, Gomez Canovas and Hansen (2004), section 4.
IRRATIONAL = cube((3, 0, 2), (0, 1, 0), (0, 2, 0), (1, 0, 0), (1, 0, 0), (0, 3, 0), (0, 1, 0), (2, 0, 3))


def firsts(answer):
    return {tuple(found.strategy.mix(k)[0] for k in range(3)) for found in answer.equilibria}


def generic(seed, shape):
    return subgame.table_from_arrays(*np.random.default_rng(seed).integers(0, 10**6, (len(shape), *shape)))


def test_nine_equilibria_in_fractions():
    answer = subgame.solve(NINE)
    assert answer.complete and answer.exact
    assert firsts(answer) == {
        *[(1, 1, 1), (1, 0, 0), (0, 1, 0), (0, 0, 1)],
        *[(0, F(1, 4), F(1, 3)), (F(1, 3), 1, F(1, 4)), (F(1, 2), F(1, 2), 1)],
        *[(F(1, 2), F(2, 5), F(1, 4)), (F(2, 5), F(1, 2), F(1, 3))],
    }


@pytest.mark.parametrize("scale, shift", [(10**60, 0), (F(1, 10**60), 0), (1, 10**40), (10**400, 1)])
def test_the_size_of_payoffs_does_not_matter(scale, shift):
    game = subgame.table_from_arrays(*(NINE.payoffs * scale + shift))
    answer = subgame.solve(game, explain=True)
    assert answer.complete and firsts(answer) == firsts(subgame.solve(NINE))
    assert "Following the logit branch" in str(answer)


def test_an_irrational_equilibrium_is_not_called_exact():
    answer, root = subgame.solve(IRRATIONAL), math.sqrt(601)
    assert answer.complete and not answer.exact
    (found,) = firsts(answer)
    assert found == pytest.approx(((53 - root) / 46, (root - 13) / 24, (root - 23) / 4), abs=1e-14)


def test_a_continuum_is_never_called_complete():
    answer = subgame.solve("horse")
    assert not answer.complete and "continuum" in answer.stopped
    assert {tuple(found.strategy.mix(k)[0] for k in range(3)) for found in answer.equilibria} == {
        (1, 1, 0),
        (1, 1, F(1, 4)),
        (0, 1, 1),
        (0, F(1, 3), 1),
    }


@given(seeds)
def test_generic_tables_have_an_odd_number_and_the_logit_limit_among_them(seed):
    game = generic(seed, [(2, 2, 2), (3, 2, 2), (2, 2, 2, 2)][seed % 3])
    answer = subgame.solve(game, method="polynomial")
    assert answer.complete and len(answer.equilibria) % 2
    limit = subgame.solve(game, method="logit").equilibria[0].strategy.floats
    assert min(abs(limit - found.strategy.floats).max() for found in answer.equilibria) < 1e-8


@given(tables(players=2, most=3, top=6))
def test_two_players_agree_with_the_pivoting_solver(game):
    ours, known = subgame.solve(game, method="polynomial"), subgame.solve(game)
    found, extreme = ({tuple(e.strategy.listed) for e in answer.equilibria} for answer in (ours, known))
    assert not (ours.complete and known.continua)
    assert found == extreme if ours.complete else True
    isolated = set(range(len(known.equilibria))) - set(itertools.chain(*known.continua))
    assert {tuple(known.equilibria[k].strategy.listed) for k in isolated} <= found


@given(seeds)
def test_with_ties_a_complete_list_holds_every_equilibrium_on_a_grid(seed):
    game = subgame.table_from_arrays(*np.random.default_rng(seed).integers(0, 5, (3, 2, 2, 2)))
    answer = subgame.solve(game)
    grid = [0, F(1, 3), F(1, 2), F(2, 3), 1] if answer.complete else [0, 1]
    for point in itertools.product(grid, repeat=3):
        if not regret(subgame.Profile.from_mixes(game, ([p, 1 - p] for p in point))):
            assert point in firsts(answer)


@given(tables(players=4, most=3) | trees(players=3, moves=9))
def test_there_is_always_one_polished_equilibrium(game):
    (found,) = subgame.solve(game, method="logit").equilibria
    assert found.regret <= 1e-10 * game.payoff_range


def test_a_large_table_gets_one_equilibrium_and_says_so():
    game = generic(3, (8, 8, 8))
    answer = subgame.solve(game)
    assert answer.equilibria and not answer.complete and "too large" in answer.stopped
    assert max(found.regret for found in answer.equilibria) <= 1e-10 * game.payoff_range


def test_a_long_game_of_perfect_information_gets_one_by_induction():
    builder = subgame.TreeBuilder(["A", "B", "C"])
    node = builder.root
    for turn in range(2000):
        stop, node = builder.move(node, "ABC"[turn % 3], ["stop", "go"])
        builder.payoffs(stop, *(turn + 4 * (k == turn % 3) for k in range(3)))
    builder.payoffs(node, 0, 0, 0)
    answer = subgame.solve(builder.build())
    assert [found.payoffs for found in answer.equilibria] == [(4, 0, 0)] and not answer.complete


def test_running_out_of_time_is_not_complete():
    answer = subgame.solve(generic(1, (3, 3, 3)), time_limit=1e-9)
    assert not answer.complete and "time limit" in answer.stopped


def test_the_working_shows_the_indifference():
    text = " ".join(str(subgame.solve(NINE, explain=True)).split())
    assert "Of 27 supports" in text and "Equilibria were found on 8." in text
    assert "1 2/5 5/2 2 3/5 5/2" in text
