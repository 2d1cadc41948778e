import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from random_games import tables, trees

import subgame
from subgame.games.forms import as_tree
from subgame.judge.quantal import is_logit_response
from subgame.solvers.logit import _solved


def qre(game, precision):
    return subgame.solve(game, "qre", precision=precision)


def test_ochs():
    (found,) = qre("ochs", 1.846).equilibria
    assert found.strategy.floats[[0, 2]] == pytest.approx([0.616, 0.383], abs=5e-4)
    assert found.to_dict()["precision"] == 1.846


def test_perfect_information_is_solved_from_the_back():
    answer = qre("two-moves", 2)
    c1 = 1 / (1 + math.exp(2 * (0 - 2)))
    r1 = 1 / (1 + math.exp(2 * (2 - (c1 * 1 + (1 - c1) * 3))))
    first, second = (next(iter(answer.equilibria[0].strategy[k].values())) for k in range(2))
    assert answer.complete and (first["R1"], second["C1"]) == pytest.approx((r1, c1), abs=1e-12)


@given(tables(players=3, most=3) | trees(players=3), st.sampled_from([1e-9, 0.5, 2, 30, 1000]))
def test_every_game_has_one_that_the_judge_passes(game, precision):
    answer = qre(game, precision)
    assert answer.equilibria and all(is_logit_response(e.strategy, precision) for e in answer.equilibria)


@given(tables(players=2))
def test_a_table_and_its_tree_agree(game):
    in_table, in_tree = (qre(form, 0.6).equilibria[0].strategy.floats for form in (game, as_tree(game)))
    assert in_table == pytest.approx(in_tree, abs=1e-9)


def test_sparse_elimination_gives_the_same_solution_and_orientation():
    rng = np.random.default_rng(0)
    for _ in range(6):
        matrix = np.diag(rng.choice([-5.0, 5.0], 700))[rng.permutation(700)]
        matrix[rng.integers(0, 700, 900), rng.integers(0, 700, 900)] += 1
        solution, sign = _solved(matrix, np.ones(700))
        assert sign == np.linalg.slogdet(matrix)[0] and matrix @ solution == pytest.approx(np.ones(700))


def test_the_judge_rejects_another_precision():
    for game in ("ochs", "kuhn"):
        assert not is_logit_response(qre(game, 2).equilibria[0].strategy, 2.001)


def test_uniqueness_is_claimed_only_below_the_fork():
    coordination = subgame.table_from_arrays([[1, -1], [-1, 1]], [[1, -1], [-1, 1]])
    assert qre(coordination, 0.99).complete
    for precision in (1, 1.00001, 5):
        answer = qre(coordination, precision)
        assert not answer.complete and answer.equilibria[0].strategy.floats == pytest.approx([0.5] * 4)
    assert "Other branches" in str(answer)


def test_a_branch_that_bends_back_passes_a_precision_three_times():
    game = subgame.table_from_arrays(*np.random.default_rng(53).integers(0, 10, (2, 3, 3)))
    assert len({tuple(e.strategy.floats.round(4)) for e in qre(game, 2.53).equilibria}) == 3


def test_without_a_precision_the_branch_is_listed():
    answer = subgame.solve("prisoners-dilemma", "qre")
    confessing = [found.strategy["Row"]["confess"] for found in answer.equilibria]
    assert confessing == sorted(confessing) and confessing[0] == 0.5 and confessing[-1] > 0.999
    assert not answer.complete


def test_even_play_is_exact():
    answer = qre("kuhn", 0)
    assert answer.exact and answer.complete


@pytest.mark.parametrize(
    "options, message",
    [
        (["--precision=-1"], "negative"),
        (["--precision", "1e40"], "--method logit"),
        (["--pure"], "--concept nash"),
    ],
)
def test_refusals(cli, options, message):
    done = cli("solve", "ochs", "--concept", "qre", *options)
    assert done.status == 2 and message in done.err


def test_the_working(cli):
    text = " ".join(cli("solve", "ochs", "--concept", "qre", "--precision", "1.846", "--explain").out.split())
    assert "Row up 0.426992 1 0.615657" in text and "Following the logit branch" in text
