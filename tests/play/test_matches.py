import json
import random
from fractions import Fraction as F

import pytest
from hypothesis import given
from random_games import trees

import subgame
from subgame.answers.judged import judged_answer
from subgame.answers.request import Request
from subgame.games.decomposition import Decomposition
from subgame.judge.subgames import SubgameJudge
from subgame.nash import known as equilibria
from subgame.play.roster import opponent_names


class Honest(subgame.Agent):
    fixed = True

    def act(self, view):
        return view.actions[view.cards.hands[view.seat] == "K"]


class Coin(subgame.Agent):
    def act(self, view):
        return self.rng.choice(view.actions)


def overall(*arguments, **options):
    return subgame.match(*arguments, **options).meetings[0].overall


def test_fixed_strategies_are_computed_exactly_in_each_seating():
    result = subgame.match("kuhn", "random", "random")
    assert result.exact
    assert [seating.payoffs for seating in result.meetings[0].seatings] == [(F(1, 8), F(-1, 8))] * 2
    assert overall("kuhn", "equilibrium", fixed_seats=True).payoffs == (F(-1, 18), F(1, 18))
    assert overall("kuhn", "best-response", "random").payoffs[0] == F(11, 24)  # 1/2 first and 5/12 second


def test_a_fixed_agent_of_the_user_is_computed_exactly():
    assert overall("kuhn", Honest, Honest(), fixed_seats=True).payoffs == (0, 0)
    assert overall("kuhn", "best-response", Honest, fixed_seats=True).payoffs[0] == F(1, 6)


def test_a_strategy_comes_from_an_answer_or_a_file(tmp_path):
    answer = subgame.solve("kuhn")
    (path := tmp_path / "kuhn.json").write_text(answer.to_json())
    for agent in (path, str(path), answer.equilibria[1], answer.equilibria[1].strategy):
        assert overall("kuhn", agent, "best-response", fixed_seats=True).payoffs[0] == F(-1, 18)


@pytest.mark.parametrize("game", ["kuhn", "leduc", "beer-quiche", "chicken"])
def test_a_simulation_agrees_with_the_computation(game):
    computed = overall(game, "equilibrium", "random")
    simulated = overall(game, "equilibrium", "random", simulate=True, hands=200_000)
    for true, estimate, margin in zip(computed.payoffs, simulated.payoffs, simulated.margins, strict=True):
        assert abs(true - estimate) < 2 * margin < 0.05


def test_the_interval_covers_the_truth_about_nineteen_times_in_twenty():
    game = subgame.load("kuhn")
    scores = [overall(game, Honest, "random", simulate=True, hands=500, seed=seed) for seed in range(200)]
    true = overall(game, Honest, "random").payoffs[0]
    assert 180 <= sum(abs(score.payoffs[0] - true) <= score.margins[0] for score in scores) <= 198


def test_each_variance_reduction_narrows_the_interval_around_the_same_result():
    game, margins = subgame.load("kuhn"), {}
    for reduce in ("none", "mirror", "baseline", "both"):
        score = overall(game, "equilibrium", Coin, hands=10, runs=100, reduce=reduce)
        assert abs(score.payoffs[0] - 1 / 6) < 2 * score.margins[0]
        margins[reduce] = score.margins[0]
    assert max(margins["mirror"], margins["baseline"], margins["both"]) < 0.85 * margins["none"]


def test_a_seed_repeats_a_match():
    results = [subgame.match("kuhn", "learner", Coin, hands=10, runs=2, seed=s).to_json() for s in (1, 1, 2)]
    assert results[0] == results[1] != results[2]


def test_a_round_robin_ranks_every_agent(cli):
    done = cli("match", "rock-paper-scissors", "always-rock", "always-paper", "never-scissors", "--json")
    document = json.loads(done.out)
    assert document["standings"] == {"always-paper": "3/4", "never-scissors": "0", "always-rock": "-3/4"}
    assert len(document["meetings"]) == 3


def test_three_players_take_every_seat_in_turn():
    meeting = subgame.match(subgame.load("kuhn", players=3), Honest, "random").meetings[0]
    assert [seating.agents.index("Honest") for seating in meeting.seatings] == [0, 2, 1]
    assert sum(meeting.overall.payoffs) == 0 < meeting.overall.payoffs[0]


def test_the_time_limit_and_ctrl_c_keep_what_was_played():
    class Impatient(Coin):
        turns = 0

        def observe(self, outcome):
            self.turns += 1
            if self.turns == 6:
                raise KeyboardInterrupt

    result = subgame.match("kuhn", Impatient, "random")
    assert (result.stopped, result.meetings[0].hands) == ("interrupted", 5)
    late = subgame.match("kuhn", Coin, "random", hands=10**9, time_limit=0.05)
    assert "time limit" in late.stopped
    assert "Stopped early" in late.render()


def test_the_computer_makes_no_empty_threat():
    session = subgame.play("ultimatum", seed=0)
    for offer in [1, 2, 3, 4] * 5:
        session.deal()
        session.move(f"offer {offer}")
        assert session.outcome.payoffs == (4 - offer, offer)


@pytest.mark.parametrize("name", ["stone-removal", "stackelberg", "centipede", "trust", "pennies-seen"])
def test_induction_in_floats_is_subgame_perfect(name):
    game = subgame.load(name)
    (found,) = judged_answer(game, Request(), equilibria._induce).equilibria
    assert SubgameJudge(Decomposition(game)).threat(found.strategy, 1e-9) is None


@given(trees(moves=7, recall=False) | trees(moves=6, players=3))
def test_any_tree_can_be_played_and_reviewed(tree):
    session = subgame.play(tree, "random", seat="alternate", hands=3, seed=0)
    total = 0
    while not session.over:
        session.deal()
        while session.view:
            session.move(session.view.actions[-1])
        total += session.outcome.payoff
    review = session.review()
    assert (review.hands, review.result) == (3, total)
    assert "3 hands" in review.render()


@pytest.mark.parametrize("game", ["kuhn", "prisoners-dilemma", "entry"])
def test_every_opponent_on_the_menu_can_play(game):
    for name in opponent_names(subgame.load(game)):
        session = subgame.play(game, name, seat="second", hands=1, seed=0)
        session.deal()
        while session.view:
            session.move(session.advice().best[0])
        assert session.over


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["match", "kuhn", "equilibrum", "random"], "equilibrium"),
        (["match", "kuhn", "always-rock", "random"], "no action 'rock'"),
        (["match", "kuhn", "learner:bold", "random"], "no learner"),
        (["match", "kuhn", "learner:restricted=2", "random"], "from 0 to 1"),
        (["match", "kuhn", "grim", "random"], "needs a table"),
        (["match", "kuhn", "random", "--hands", "0"], "from 1 to"),
        (["match", "kuhn", "missing.json", "random"], "missing.json"),
        (["match", "kuhn", "best-response", "best-response"], "able to read"),
        (["match", "entry", "always-bluffs", "random"], "kuhn and leduc"),
        (["play", "kuhn", "--opponent", "best-response"], "able to read"),
        (["play", "kuhn", "--seat", "third"], "third"),
        (["play", "entry", "--opponent", "always-out", "--seat", "HP"], "--seat Dell"),
    ],
)
def test_a_refusal_names_its_cause_and_leaves_no_log(arguments, message, cli, tmp_path):
    done = cli(*arguments, "--log", tmp_path / "hands.jsonl")
    assert (done.status, done.out) == (2, "")
    assert message in done.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("body", "message"),
    [("1 / 0", "line 4"), ("'raise'", "'raise'"), ("None", "returned None"), ("{'bet': 2}", "add up to 1")],
)
def test_a_fault_in_an_agent_is_a_message(body, message, cli, tmp_path):
    path = tmp_path / "mine.py"
    path.write_text(
        f"import subgame\nclass Mine(subgame.Agent):\n  def act(self, view):\n    return {body}\n"
    )
    done = cli("match", "kuhn", f"{path}:Mine", "random")
    assert done.status == 2
    assert "Mine" in done.err and message in done.err


def test_payoffs_beyond_floating_point_are_refused_before_the_first_hand():
    with pytest.raises(subgame.GameError, match="too large"):
        subgame.play(subgame.table_from_arrays([[10**400, 0]], [[0, 1]]))


@pytest.mark.parametrize("own_rng", [True, False])
def test_an_agent_that_draws_is_not_taken_for_fixed(own_rng):
    elsewhere = random.Random(0)

    class Drawing(subgame.Agent):
        fixed = True

        def act(self, view):
            return (self.rng if own_rng else elsewhere).choice(view.actions)

    with pytest.raises(subgame.GameError, match="says that it is fixed"):
        subgame.match("rock-paper-scissors", Drawing, "best-response")


@pytest.mark.parametrize("agent", ["equilibrium", Honest])
def test_the_time_limit_covers_the_preparations(agent):
    result = subgame.match("kuhn", agent, "random", time_limit=1e-9)
    assert not result.meetings and "time limit" in result.stopped
    assert "no result yet" in result.render()


def test_a_profile_far_from_equilibrium_is_not_played_as_one(monkeypatch):
    monkeypatch.setattr(equilibria, "_LONG_SECONDS", 1e-9)
    monkeypatch.setattr(equilibria, "_EXACT_ZERO_SUM_SLOTS", 0)
    with pytest.raises(subgame.GameError, match="no equilibrium"):
        subgame.match("leduc", "equilibrium")


def test_what_an_agent_prints_stays_out_of_the_json(cli, tmp_path):
    (path := tmp_path / "mine.py").write_text(
        "import subgame\nclass Mine(subgame.Agent):\n"
        "  def act(self, view):\n    print('hmm')\n    return view.actions[0]\n"
    )
    done = cli("match", "kuhn", f"{path}:Mine", "random", "--hands", 1, "--runs", 1, "--json")
    assert json.loads(done.out)["meetings"] and "hmm" in done.err


def test_an_agent_that_cannot_be_made_is_not_blamed_on_a_file_of_ours():
    class Needy(Coin):
        def __init__(self, depth):
            self.depth = depth

    with pytest.raises(subgame.GameError, match=r"^the agent Needy failed"):
        subgame.match("kuhn", Needy)


def test_a_list_of_pure_equilibria_is_not_the_whole_range(monkeypatch):
    monkeypatch.setattr(equilibria, "_SMALL_SLOTS", 0)
    session = subgame.play("ultimatum", seed=0)
    session.deal()
    session.move(session.view.actions[0])
    assert session.review().habits and not session.review().whole_range
