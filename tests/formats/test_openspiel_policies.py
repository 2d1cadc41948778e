"""Games and policies that go to and from OpenSpiel as objects."""

import pytest

import subgame

pyspiel = pytest.importorskip("pyspiel")


def value_of(policy):
    from open_spiel.python.algorithms import expected_game_score

    players = policy.game.num_players()
    return list(expected_game_score.policy_value(policy.game.new_initial_state(), [policy] * players))


@pytest.mark.parametrize(
    "spec",
    [
        "pig(winscore=3,horizon=4,diceoutcomes=2)",
        "catch(rows=4,columns=3)",
        "misere(game=nim(pile_sizes=1;3))",
        "turn_based_simultaneous_game(game=goofspiel(num_cards=3,points_order=descending))",
        "add_noise(game=kuhn_poker(),epsilon=0.5,seed=1)",
        "start_at(game=tic_tac_toe(),history=0;4;1;2)",
    ],
)
def test_a_policy_plays_what_was_solved_and_checks_the_same(spec):
    game = subgame.load(f"openspiel:{spec}")
    answer = subgame.solve(game, epsilon=0.001)
    (found,), policy = answer.equilibria, subgame.openspiel_policy(answer)
    assert value_of(policy) == pytest.approx(found.payoffs, abs=1e-12)
    assert subgame.check(game, policy, time_limit=0.01).regret == pytest.approx(found.regret, abs=1e-12)


def test_states_that_forget_are_split_by_the_players_own_history():
    with pytest.warns(subgame.GameWarning, match="split by that player's own history"):
        game = subgame.load("openspiel:goofspiel(num_cards=4,points_order=descending)")
    assert game.has_perfect_recall and any("[own moves: " in name for name in game.infoset_names)
    answer = subgame.solve(game, iterations=3)
    assert value_of(subgame.openspiel_policy(answer)) == pytest.approx(answer.equilibria[0].payoffs)


def test_a_game_object_is_solved_even_if_no_string_names_it():
    game = pyspiel.create_matrix_game([[2, -1], [-1, 1]], [[-2, 1], [1, -1]])
    answer = subgame.solve(game)
    assert answer.complete and answer.strategy_arrays()[0].tolist() == [[0.4, 0.6]]
    assert value_of(subgame.openspiel_policy(answer)) == pytest.approx([0.2, -0.2])


@pytest.mark.parametrize("spec", ["kuhn_poker", "goofspiel(num_cards=3,imp_info=True)"])
def test_their_policies_are_checked(spec):
    from open_spiel.python import policy
    from open_spiel.python.algorithms import exploitability

    game, in_turn = pyspiel.load_game(spec), pyspiel.load_game_as_turn_based(spec)
    even = policy.TabularPolicy(in_turn)
    gains = exploitability.nash_conv(in_turn, even, return_only_nash_conv=False).player_improvements
    for uniform in (
        policy.TabularPolicy(game),
        policy.UniformRandomPolicy(game),
        pyspiel.UniformRandomPolicy(in_turn),
    ):
        assert subgame.check(game, uniform, time_limit=0.01).gains == pytest.approx(list(gains))


def test_a_policy_that_peeks_or_is_for_another_game_is_refused():
    from open_spiel.python import policy

    class Peeking(policy.Policy):
        def action_probabilities(self, state, player_id=None):
            return {int(state.history()[0] > state.history()[1]): 1.0}

    game = pyspiel.load_game("kuhn_poker")
    with pytest.raises(subgame.GameError, match="cannot see"):
        subgame.check(game, Peeking(game, [0, 1]))
    with pytest.raises(subgame.GameError, match="has no move here"):
        subgame.check(game, policy.TabularPolicy(pyspiel.load_game("tiny_hanabi")))


def test_our_cfr_takes_the_steps_of_theirs():
    """Their average also counts the even play with which both start."""
    game = pyspiel.load_game("kuhn_poker")
    solver = pyspiel.CFRSolver(game)
    for _ in range(26):
        solver.evaluate_and_update_policy()
    theirs = subgame.check(game, solver.average_policy(), time_limit=0.01).strategy["Player 0"]
    ours = subgame.solve(game, method="cfr", iterations=25).equilibria[0].strategy["Player 0"]
    for card in "012":
        assert 25 * ours[card]["Bet"] + 0.5 == pytest.approx(26 * theirs[card]["Bet"])
