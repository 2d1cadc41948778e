"""Search, working back and Sprague–Grundy values, against plain induction."""

import json
import random

import pytest
from duels import Graph, assert_agrees, by_induction
from hypothesis import given, settings
from random_games import seeds

import subgame
from subgame.api.loading import open_source
from subgame.base.budget import Budget, OutOfTime
from subgame.base.errors import SolverFault
from subgame.catalog.boards import Nim
from subgame.catalog.classics import StoneRemoval, TicTacToe
from subgame.games.rules_duel import Duel
from subgame.judge.heaps import first_false_value
from subgame.judge.proofs import Promise, replay
from subgame.search import alphabeta, retrograde
from subgame.search.analyst import Analyst
from subgame.search.grundy import grundy_values
from subgame.search.scores import scored


def search(game, moves="", **options):
    return subgame.solve(subgame.subgame_after(game, moves) if moves else game, method="search", **options)


@settings(max_examples=100)
@given(seeds)
def test_search_working_back_and_induction_agree(seed):
    rules = Graph(seed, cycles=seed % 2)
    with pytest.MonkeyPatch.context() as patch:
        if seed % 3 == 0:  # a table of a few entries, and cycles that the first look misses
            patch.setattr(alphabeta, "TABLE_BYTES", 2_000)
            patch.setattr("subgame.games.rules_duel._SURVEY_PLAYS", 0)
        answer = search(rules, explain=True)
    assert_agrees(answer, rules, 0)
    assert str(answer) and answer.to_json()
    listing = retrograde.Retrograde(Duel(rules, 0))
    listing.solve(Budget())
    assert listing.bounds(0) == answer.study.bounds


@given(seeds)
def test_wins_are_found_where_repeating_positions_are_too_many_to_list(seed):
    rules = Graph(seed, cycles=True)
    rules.prizes, rules.payoff_bounds = [1 if prize > 0 else -1 for prize in rules.prizes], (-1, 1)
    paid, moves = by_induction(rules)(0)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(retrograde, "MAX_POSITIONS", 0)
        analyst = Analyst(Duel(rules, 0), Budget())
        if paid:
            analyst.prove_value(study := analyst.study(0), Budget())
            analyst.measure(study, Budget())
            assert (study.bounds.lead, study.bounds.length) == (2 * paid, moves)


def test_a_tree_is_searched_too():
    answer = search(subgame.load("stone-removal"), "1")
    assert (answer.winner, answer.length, answer.best_move) == ("Second", 5, "1")


def test_the_table_stays_within_its_bound(monkeypatch):
    monkeypatch.setattr(alphabeta, "TABLE_BYTES", 60_000)
    duel = Duel(rules := TicTacToe(), rules.start())
    analyst = Analyst(duel, Budget())
    analyst.prove_value(study := analyst.study(duel.start), Budget())
    assert study.bounds.lead == 0 and len(analyst.prover.table) <= 200 < analyst.work


def test_cycles_are_searched_unasked_and_end_in_a_draw():
    class Circular(StoneRemoval):
        def play(self, state, action):
            return (state[0] - action) % 5 + 1, 1 - state[1]

    answer = subgame.solve(Circular(30, 3), explain=True)
    assert answer.proved and not answer.complete and answer.equilibria[0].payoffs == (0, 0)
    assert (answer.length, answer.line_ends, answer.checked) == (None, "repeat", True)
    assert "Working back from the ends" in str(answer)


def test_endless_play_needs_a_sum_of_zero():
    class Generous(Graph):
        def payoffs(self, state):
            return self.prizes[state] + 1, -self.prizes[state]

    with pytest.raises(subgame.GameError, match="Subtract 1/2"):
        search(Generous(1, cycles=True))


def test_search_takes_over_where_listing_gives_up(monkeypatch):
    class Plain(StoneRemoval):
        def knows(self, state):
            return None

    monkeypatch.setattr("subgame.games.positions.MAX_POSITIONS", 50)
    assert subgame.solve(Plain(81, 3)).length == 41


@pytest.mark.parametrize(
    ("game", "advice"),
    [("kuhn", "mixed strategies"), ("stackelberg", "spne"), ("openspiel:backgammon", "cannot cope")],
)
def test_other_games_are_told_what_fits(game, advice):
    with pytest.raises(subgame.GameError, match=f"a search needs two players.*{advice}"):
        search(game)


def test_hidden_moves_in_rules_are_noticed():
    class Blind(StoneRemoval):
        def knows(self, state):
            return state[1]

    with pytest.raises(subgame.GameError, match="does not always know the position"):
        search(Blind(9, 2))


@pytest.mark.parametrize(
    ("promise", "take", "fault"),
    [
        (Promise(0, 2, 3), 2, "falls short|not won"),
        (Promise(0, 2, 2), None, "not won"),
        (Promise(0, 2, 3), 9, "legal"),
    ],
)
def test_the_judge_rejects_a_false_proof(promise, take, fault):
    duel = Duel(StoneRemoval(5, 3), (5, 0))
    assert not replay(duel, Promise(0, 2, 3), lambda state, _: state[0] % 4, Budget()).stopped
    with pytest.raises(SolverFault, match=fault):
        replay(
            duel, promise, lambda state, _: min(take or state[0] % 4, 9 if take == 9 else state[0]), Budget()
        )


def test_a_false_value_does_not_get_past_the_replay(monkeypatch):
    monkeypatch.setattr("subgame.search.grundy.GrundyValues.total", lambda self, heaps: sum(heaps) % 2)
    with pytest.raises(SolverFault):
        search(Nim((2, 3, 2)))


def test_a_proof_without_a_move_is_a_fault(monkeypatch):
    monkeypatch.setattr("subgame.search.grundy.Grundy.choose", lambda *_: None)
    with pytest.raises(SolverFault, match="has no move"):
        search(Nim((2, 3, 2)))


def test_false_values_of_heaps_are_caught(monkeypatch):
    monkeypatch.setattr("subgame.search.grundy.takes_from", lambda size, takes: [1][:size])
    with pytest.raises(SolverFault, match="heap of 1 is wrong"):
        grundy_values((2, 4, 7), 10, Budget())


@settings(max_examples=25)
@given(seeds)
def test_heaps_agree_with_induction(seed):
    draw = random.Random(seed)
    takes = draw.choice([None, (1, 2, 3), tuple(sorted(draw.sample(range(1, 6), 2)))])
    rules = Nim(tuple(draw.randint(0, 7) for _ in range(draw.randint(1, 3))), takes)
    assert_agrees(answer := search(rules, explain=True), rules, rules.start())
    assert "Sprague–Grundy" in str(answer)


def test_a_period_may_start_late():
    values = grundy_values((2, 4, 7), 10, Budget())
    assert (values.start, values.period, [values[k] for k in range(11)]) == (
        8,
        3,
        [0, 0, 1, 1, 2, 2, 0, 3, 1, 0, 2],
    )
    assert first_false_value((2, 4, 7), values.listed, 7, 3, Budget()) == 7
    assert first_false_value((1, 2), [0, 1, 0], 0, 0, Budget()) == 2


def test_heaps_of_any_size(cli):
    big = 2**100
    document = json.loads(
        cli("solve", "nim", "--set", f"heaps={big},{big + 5}", "--after", "a-1", "--json").out
    )
    assert (document["winner"], document["moves"]) == ("Second", {"B-6": ["-1", "1"]})
    assert document["unlisted_moves"] == 2 * big + 3 and document["length"] == 2 * big - 1
    assert "multiples of 4" in cli("solve", "stone-removal", "--explain").out


def test_out_of_time_nothing_is_called_proved():
    answer = subgame.solve("openspiel:chess", time_limit=0.3)
    assert not (answer.proved or answer.equilibria or answer.moves or answer.complete)
    assert answer.to_dict()["bounds"] == ["-1", "1"] and "Nothing is proved" in str(answer)


def test_a_mate_is_proved_though_the_other_moves_are_not():
    answer = search("openspiel:chess", "f3, e5, g4", time_limit=1)
    assert (answer.length, answer.best_move, answer.proved) == (1, "Qh4#", False)


def test_moves_from_openspiel_may_hold_commas():
    answer = search(subgame.load("openspiel:nim"), "pile:4, take:7;, pile:3, take:5;")
    assert answer.game.history == ("pile:4, take:7;", "pile:3, take:5;") and answer.winner == "Player 0"


@pytest.mark.parametrize(
    "spec",
    [
        "breakthrough(rows=4,columns=2)",
        "clobber(rows=3,columns=3)",
        "connect_four(rows=3,columns=3)",
        "dots_and_boxes(num_rows=1,num_cols=3)",
        "hex(board_size=3,swap=true)",
        "nim(pile_sizes=2;3;3)",
    ],
)
def test_openspiel_positions_with_one_key_have_one_future(spec):
    rules, chooser, futures = open_source(f"openspiel:{spec}", {}).rules, random.Random(0), {}
    for _ in range(150):
        state = rules.start()
        while True:
            future = state.returns(), [rules.position(state.child(move)) for move in state.legal_actions()]
            assert futures.setdefault(rules.position(state), future) == future
            if state.is_terminal():
                break
            state = state.child(chooser.choice(state.legal_actions()))


@given(seeds)
def test_what_is_said_is_true_wherever_the_time_runs_out(seed):
    rules, clock = Graph(seed, size=20), random.Random(seed)

    def check(self, doing="", done=None):
        if clock.random() < 0.1:
            raise OutOfTime("no time")

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Budget, "check", check)
        patch.setattr(alphabeta.AlphaBeta, "first_work", 1)
        patch.setattr("subgame.search.solving._PLAYOUT_SECONDS", 1e-3)
        answer = search(rules)
    score, study = by_induction(rules), answer.study
    after = [(0, 0), *((rules.play(0, action), 1) for action in study.actions)]
    for (state, played), bounds in zip(after, [study.bounds, *study.moves], strict=True):
        paid, moves = score(state)
        assert bounds.low <= scored(2 * paid, (moves or 0) + played) <= bounds.high
    assert str(answer) and (answer.proved or answer.unfinished)


def test_ctrl_c_keeps_what_was_proved(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(Analyst, "prove_moves", interrupt)
    answer = search(StoneRemoval(10, 3))
    assert (answer.stopped, answer.winner, answer.checked) == ("interrupted", "First", False)
    assert "The proof was not replayed" in str(answer)
