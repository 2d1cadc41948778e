"""Each guard that raises SolverFault is fed a false answer."""

from dataclasses import replace
from fractions import Fraction

import pytest

import subgame
from subgame.answers.judged import judged_answer
from subgame.answers.request import Request
from subgame.base.errors import SolverFault
from subgame.catalog.classics import stone_removal
from subgame.correlated.polytope import Polytope
from subgame.games.profile import Profile
from subgame.judge.assessments import Assessment
from subgame.search.induction import PositionInduction
from subgame.solvers.backward.pure import PureInduction
from subgame.solvers.dominance import Eliminator, Removal
from subgame.solvers.logit import Branch

ONE, HALF = Fraction(1), Fraction(1, 2)
WEAK = ([[1, 0], [0, 0]], [[1, 0], [0, 0]])  # the second cell of the diagonal is Nash, and dominated


def fault(words):
    return pytest.raises(SolverFault, match=words)


def offering(*probabilities):
    game = subgame.load("matching-pennies")
    return judged_answer(game, Request(), lambda _, __, findings: findings.add(Profile(game, probabilities)))


def test_probabilities_that_do_not_add_up():
    with fault("do not add up"):
        offering(HALF, ONE, HALF, HALF)


def test_a_profile_that_leaves_a_gain():
    with fault("a gain of"):
        offering(ONE, 0 * ONE, HALF, HALF)


def test_a_cell_that_is_no_equilibrium(monkeypatch):
    monkeypatch.setattr("subgame.nash.best_replies.table_equilibria", lambda table: [(0, 0)])
    with fault("in which a player can gain"):
        subgame.solve("matching-pennies", explain=True)


def test_an_empty_threat_called_subgame_perfect(monkeypatch):
    game = subgame.load("entry")
    threat = subgame.solve(game, pure=True).equilibria[1].strategy
    monkeypatch.setattr(PureInduction, "profiles", lambda self: [threat])
    with fault("left a gain"):
        subgame.solve(game, "spne", pure=True)


def test_a_wrong_move_at_a_position(monkeypatch):
    def blundering(positions, budget):
        solved = PositionInduction(positions, budget)
        solved.best[0] = [(solved.best[0][0] + 1) % 3]
        return solved

    monkeypatch.setattr("subgame.search.positions.PositionInduction", blundering)
    with fault("left a gain at"):
        subgame.solve(stone_removal(41))


def unsupported(play, *_):
    """Beliefs that are sure of the first node of every information set."""
    sizes = (len(play.tree.members(k)) for k in range(play.tree.infoset_count))
    return Assessment(play, tuple((ONE, *[0 * ONE] * (size - 1)) for size in sizes), None)


def test_beliefs_that_do_not_support_an_equilibrium(monkeypatch):
    monkeypatch.setattr("subgame.beliefs.assessed.weak_support", unsupported)
    with fault("do not support their equilibrium"):
        subgame.solve("beer-quiche", "pbe", pure=True)


def test_beliefs_that_do_not_support_a_checked_profile(monkeypatch):
    answer = subgame.solve("beer-quiche", pure=True)
    monkeypatch.setattr("subgame.beliefs.refinements.weak_support", unsupported)
    with fault("do not support the profile"):
        subgame.check(answer.game, answer)


def test_a_dominated_strategy_called_perfect(monkeypatch):
    game = subgame.table_from_arrays(*WEAK)
    dominated = Profile.from_choices(game, (1, 1))
    monkeypatch.setattr("subgame.beliefs.trembling_hand.find_nash", lambda *_: None)
    monkeypatch.setattr("subgame.beliefs.trembling_hand.perfect_in_table", lambda *_: dominated)
    with fault("gave a dominated strategy"):
        subgame.solve(game, "perfect")


def test_a_lottery_that_nobody_would_obey(monkeypatch):
    best = Polytope.best
    monkeypatch.setattr(Polytope, "best", lambda *given: best(*given)._replace(chances=[ONE, *[0 * ONE] * 3]))
    with fault("the judge rejects"):
        subgame.solve("matching-pennies", "correlated")


def test_a_profile_that_is_no_logit_response(monkeypatch):
    game = subgame.load("prisoners-dilemma")
    monkeypatch.setattr(Branch, "profile", lambda *_: Profile.from_mixes(game, [[0.5, 0.5]] * 2))
    with fault("not a logit response"):
        subgame.solve(game, "qre", precision=1)


def test_a_wrong_security_level(monkeypatch):
    monkeypatch.setattr("subgame.solvers.guarantees.security", lambda *_: (ONE, [HALF] * 2, [HALF] * 2))
    with fault("security level"):
        subgame.analyse("matching-pennies", "maximin")


def test_a_strategy_that_is_not_dominated(monkeypatch):
    monkeypatch.setattr(Eliminator, "rounds", lambda self: iter([(Removal(0, 0, ((1, ONE),), True),)]))
    with fault("not dominated as claimed"):
        subgame.dominance("matching-pennies")


def test_formulas_that_differ_from_a_direct_solve(monkeypatch):
    from subgame.parametric import equilibria

    solve = equilibria.solve_at

    def forgetful(domain, value, request):
        answer = solve(domain, value, request)
        return answer if isinstance(value, Fraction) else replace(answer, equilibria=answer.equilibria[:1])

    monkeypatch.setattr(equilibria, "solve_at", forgetful)
    with fault("differ from a direct solve"):
        subgame.solve("hawk-dove", vary="V=1<..<2")


def test_rounds_that_differ_from_a_direct_run(monkeypatch):
    from subgame.parametric import dominance

    eliminate = dominance._eliminate

    def forgetful(table, *options):
        return eliminate(table, *options) if all(isinstance(x, Fraction) for x in table.values) else ()

    monkeypatch.setattr(dominance, "_eliminate", forgetful)
    with fault("differ from a direct run"):
        subgame.dominance("hawk-dove", vary="V=20<..<30")
