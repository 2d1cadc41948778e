"""External sampling: true regret where there is a tree, and an estimate that says so where there is none."""

import pytest

import subgame
from subgame.judge.responses import regret
from subgame.nash import sampled


class Guess:
    """Chance hides one of some coins, the last worth most. Ann sees it and signals; Bob guesses."""

    players = ("Ann", "Bob")

    def __init__(self, noise=1):
        self.noise = noise

    def start(self):
        return ()

    def turn(self, state):
        return ("chance", "Ann", "Bob", "chance", "chance", None)[len(state)]

    def actions(self, state):
        if not state:
            return {0: "2/3", 1: "1/3"}
        return dict.fromkeys(range(self.noise), 1 / self.noise) if len(state) > 2 else [0, 1]

    def play(self, state, action):
        return (*state, action)

    def knows(self, state):
        return f"coin {state[0]}" if len(state) == 1 else f"signal {state[1]}"

    def payoffs(self, state):
        coin, signal, guess = state[:3]
        won = (signal == coin) - (2 + coin) * (guess == coin)
        return won, -won


def as_profile(tree, strategy):
    owners = [tree.players[owner] for owner in tree.owner[: tree.infoset_count]]
    mixes = (strategy[owner][tree.infoset_label(k)].values() for k, owner in enumerate(owners))
    return subgame.Profile.from_mixes(tree, mixes)


@pytest.mark.parametrize("game", ["kuhn", subgame.table_from_arrays([[2, -1], [-1, 1]], [[-2, 1], [1, -1]])])
def test_it_converges_and_the_judge_gives_the_regret(game):
    (found,) = subgame.solve(game, method="sampled", epsilon=0.03).equilibria
    assert found.regret == regret(found.strategy) <= 0.03
    assert found.payoffs == pytest.approx(subgame.solve(game).equilibria[0].payoffs, abs=0.03)


def test_the_seed_decides_the_run():
    first, again, other = (
        subgame.solve("kuhn", method="sampled", epsilon=0.1, seed=seed).to_json() for seed in (1, 1, 2)
    )
    assert first == again != other


def test_small_rules_get_their_true_regret():
    answer = subgame.solve(Guess(), method="sampled", epsilon=0.05)
    assert isinstance(answer, subgame.Answer) and "estimated" not in answer.to_dict()


def test_rules_too_large_to_expand_get_an_estimate_that_says_so(monkeypatch):
    monkeypatch.setattr(sampled, "_EXPANDED_NODES", 50)
    answer = subgame.solve(Guess(noise=4), method="sampled", epsilon=0.05, explain=True)
    document, (found,) = answer.to_dict(), answer.equilibria
    assert document["estimated"] and not document["exact"] and not document["complete"]
    assert found.samples >= 200
    assert "estimated regret" in answer.render() and "Estimated regret" in answer.render()
    tree = subgame.load(Guess())  # the same game but for noise that nobody sees
    assert regret(as_profile(tree, found.strategy)) == pytest.approx(found.regret, abs=0.05)
    assert found.payoffs == pytest.approx(subgame.solve(tree).equilibria[0].payoffs, abs=0.25)


def test_a_forgetful_player_is_refused(monkeypatch):
    class Forgetful(Guess):
        def turn(self, state):
            return "Ann" if len(state) == 2 else super().turn(state)

        def knows(self, state):
            return len(state)

    monkeypatch.setattr(sampled, "_EXPANDED_NODES", 1)
    with pytest.raises(subgame.GameError, match="perfect recall"):
        subgame.solve(Forgetful(), method="sampled")
