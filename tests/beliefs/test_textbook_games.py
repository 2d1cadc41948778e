"""Known answers for the concepts with beliefs."""

import json
from fractions import Fraction

import numpy as np
import pytest

import subgame
from subgame.base.budget import OutOfTime
from subgame.games.forms import as_tree
from subgame.judge.regularity import is_clearly_regular

F = Fraction

# A weak perfect Bayesian equilibrium that is not subgame perfect.
ODD_BELIEF = """
players: Entrant, Incumbent
Entrant:
  out: 0, 2
  in:
    Entrant x Incumbent:
      |       | fight  | yield |
      | fight | -3, -1 | 1, -2 |
      | yield | -2, -1 | 3, 1  |
"""


def paid(answer):
    return sorted({found.payoffs for found in answer.equilibria})


def test_beer_and_quiche_has_two_pooling_families():
    answer = subgame.solve("beer-quiche", "sequential")
    assert answer.complete and answer.continua == ((0, 2), (1, 3))
    assert paid(answer) == [(F(21, 10), F(9, 10)), (F(29, 10), F(9, 10))]
    first = answer.to_dict()["equilibria"][0]
    assert first["signalling"] == "pooling"
    assert first["payoffs_by_type"] == {"Sender": {"strong": "3", "weak": "2"}}
    assert first["beliefs"]["Receiver"]["saw beer"] == {"strong": "9/10", "weak": "1/10"}
    assert [vertex["weak"] for vertex in first["off_path_beliefs"][0]["vertices"]] == ["1/2", "1"]
    assert "weak with probability at least 1/2" in str(answer)


def test_a_likely_weakling_separates_in_part():
    (found,) = subgame.solve(subgame.load("beer-quiche", p="1/5"), "pbe").equilibria
    assert found.strategy["Sender"]["weak"]["beer"] == F(1, 4)
    assert found.beliefs["Receiver"]["saw beer"] == {"strong": F(1, 2), "weak": F(1, 2)}
    assert found.to_dict()["signalling"] == "partly separating"


def test_a_type_that_is_never_drawn_still_does_its_best_and_is_never_suspected():
    game = subgame.load("beer-quiche", p=1)
    (found,) = subgame.solve(game, "sequential").equilibria
    assert found.strategy["Sender"]["weak"]["quiche"] == 1
    assert paid(subgame.solve(game, "pbe")) == [(2, 1), (3, 1)]


def test_the_intuitive_criterion_names_the_type_and_the_message():
    answer = subgame.solve("beer-quiche", "intuitive")
    assert answer.complete and paid(answer) == [(F(29, 10), F(9, 10))]
    assert answer.equilibria[0].beliefs["Receiver"]["saw quiche"]["weak"] == 1
    for rejected in answer.to_dict()["rejected"]:
        assert "strong would deviate to beer" in rejected["reason"]
        assert [place["infoset"] for place in rejected["at"]] == ["strong", "saw beer"]
    assert len(answer.rejected) == 1


def test_a_type_that_is_never_drawn_breaks_no_equilibrium():
    def payoffs(kind, message, guess):
        return 1 if message == "stay" else 2 * (kind == guess == "ghost"), int(kind == guess)

    game = subgame.signalling_game(
        {"real": "1 - p", "ghost": "p"}, ["stay", "go"], ["real", "ghost"], payoffs, parameters={"p": 0}
    )
    answer = subgame.solve(game, "intuitive", explain=True)
    assert answer.complete and paid(answer) == [(1, 1)]
    assert "No type is sure to gain" in str(answer)


def test_only_the_least_costly_separation_is_intuitive():
    def payoffs(ability, years, wage):
        return wage - F(years * 3, 2 * ability), -((wage - 2 * ability) ** 2)

    spence = subgame.signalling_game({1: "3/4", 2: "1/4"}, range(4), [2, 4], payoffs)
    assert len(paid(subgame.solve(spence, "sequential", pure=True))) > 1
    intuitive = subgame.solve(spence, "intuitive", pure=True)
    assert intuitive.equilibria
    for found in intuitive.equilibria:
        assert found.strategy["Sender"]["1"]["0"] == found.strategy["Sender"]["2"]["2"] == 1


def test_a_large_job_market_gets_its_separating_equilibrium(monkeypatch):
    def payoffs(ability, years, wage):
        return wage - F(years * 11, 10 * ability), -((wage - ability) ** 2)

    spence = subgame.signalling_game([1, 2, 3], range(8), [F(k, 2) for k in range(2, 7)], payoffs)
    monkeypatch.setattr("subgame.beliefs.solvers.signalling._MAX_CORNERS", 10)
    answer = subgame.solve(spence, "intuitive")
    assert not answer.complete
    assert "separating" in {found.to_dict()["signalling"] for found in answer.equilibria}


def test_the_criterion_can_cut_a_continuum():
    table = {
        ("a", "stay"): [(0, 0), (4, 0)],
        ("b", "stay"): [(0, 0), (4, 0)],
        ("a", "go"): [(-1, 0), (3, 1)],
        ("b", "go"): [(-1, 1), (1, 0)],
    }
    game = subgame.signalling_game("ab", ["stay", "go"], [0, 1], lambda t, m, r: table[t, m][r])
    answer = subgame.solve(game, "intuitive")
    pooled = [
        {answer.equilibria[k].payoffs[0] for k in span}
        for span in answer.continua
        if all(own["stay"] == 1 for k in span for own in answer.equilibria[k].strategy["Sender"].values())
    ]
    # Between 1 and 3, b would never go and a would gain.
    assert answer.complete and sorted((min(own), max(own)) for own in pooled) == [(0, 1), (3, 4)]


def test_seltens_horse():
    assert paid(subgame.solve("horse", "spne", pure=True)) == [(1, 1, 1), (3, 3, 2)]
    for concept in ("sequential", "perfect"):
        answer = subgame.solve("horse", concept, pure=True, explain=True)
        assert answer.complete and paid(answer) == [(1, 1, 1)]
        assert "Two gets 1 from c but 4 from d" in answer.rejected[0].standing.reason
    assert not subgame.solve("horse", "sequential").complete


def test_weak_beliefs_can_be_odd():
    game = subgame.parse(ODD_BELIEF)
    assert paid(subgame.solve(game, "pbe", pure=True)) == [(0, 2), (3, 1)]
    answer = subgame.solve(game, "sequential")
    assert answer.complete and paid(answer) == [(3, 1)]


def test_where_beliefs_add_nothing_the_answer_is_complete():
    for game, coarser in (("entry", "spne"), ("two-moves", "spne"), ("stag-hunt", "nash")):
        answer, expected = subgame.solve(game, "sequential"), subgame.solve(game, coarser)
        assert answer.complete and answer.concept == "sequential"
        assert [e.strategy.listed for e in answer.equilibria] == [
            e.strategy.listed for e in expected.equilibria
        ]


def test_doomsday_is_not_perfect():
    answer = subgame.solve("assured-destruction", "perfect")
    assert answer.complete and paid(answer) == [(0, 0)]
    assert "quasi-perfection" in answer.notes[0]


def test_a_mix_of_undominated_strategies_can_be_dominated():
    table = subgame.table_from_arrays([[3, 0], [0, 3], [2, 2], [1, 1]], [[0, 0]] * 4)
    assert all(not found.strategy.mix(0)[3] for found in subgame.solve(table, "perfect").equilibria)
    table = subgame.table_from_arrays([[2, 0, 0], [0, 2, 0], [1, 1, 1]], [[1, 0, 0], [0, 1, 0], [0, 0, 0]])
    halves = (F(1, 2), F(1, 2), 0) * 2
    assert halves in {found.strategy.listed for found in subgame.solve(table).equilibria}
    assert halves not in {found.strategy.listed for found in subgame.solve(table, "perfect").equilibria}


def test_with_three_players_an_undominated_equilibrium_is_not_taken_for_perfect():
    # Nothing is dominated for the first player, but one tremble is likelier than two.
    def payoffs(first, second, third):
        own = {"top": [[1, 1], [1, 0]], "bottom": [[1, 0], [0, 1]]}[first][second][third]
        return own, -second, -third

    table = subgame.table_from_function({"A": ["top", "bottom"], "B": [0, 1], "C": [0, 1]}, payoffs)
    answer = subgame.solve(table, "perfect", pure=True)
    assert [found.strategy["A"]["top"] for found in answer.equilibria] == [1]
    assert not answer.complete and answer.rejected[0].standing.holds is None


def test_a_constant_sum_equilibrium_punishes_mistakes():
    # Once the first player has erred, any reply is minimax, but only one is good.
    game = subgame.parse(
        "players: A, B\nA:\n  safe: 0, 0\n  left:\n    B [gift]:\n      spurn: 0, 0\n      take: -1, 1\n"
        "  right:\n    B [gift]:\n      spurn: 0, 0\n      take: -2, 2\n"
    )
    answer = subgame.solve(game, "perfect")
    assert answer.complete and [found.strategy["B"]["gift"]["take"] for found in answer.equilibria] == [1]
    assert paid(subgame.solve("kuhn", "perfect")) == [(F(-1, 18), F(1, 18))]


def test_a_mix_of_two_players_is_perfect_if_the_third_strictly_stays_out():
    def payoffs(*moves):
        match = int(moves[0] == moves[1])
        return match + (moves == ("h", "h", "in")), 1 - match, int(moves[2] == "out") * (1 + match)

    game = subgame.table_from_function({"A": "ht", "B": "ht", "C": ["in", "out"]}, payoffs)
    (found,) = subgame.solve(game).equilibria
    assert is_clearly_regular(game, found.strategy)


@pytest.mark.parametrize("seed", range(3))
def test_all_equilibria_of_a_generic_table_are_perfect(seed):
    game = subgame.table_from_arrays(*np.random.default_rng(seed).integers(10**4, size=(3, 2, 2, 3)))
    answer = subgame.solve(game, "perfect")
    assert answer.complete and paid(answer) == paid(subgame.solve(game))


def test_an_equilibrium_that_rests_on_a_tie_is_not_regular():
    game = subgame.table_from_function(dict.fromkeys("ABC", (0, 1)), lambda *moves: [min(moves)] * 3)
    assert not is_clearly_regular(game, subgame.Profile.from_choices(game, [0, 0, 0]))
    assert paid(subgame.solve(game, "perfect")) == [(1, 1, 1)]


def test_a_pure_perfect_equilibrium_is_in_hand_before_the_search(monkeypatch):
    def too_slow(*_):
        raise OutOfTime("no time")

    monkeypatch.setattr("subgame.beliefs.sequential.pure_candidates", too_slow)
    game = subgame.parse("players: A, B\nA:\n  out: 1, 0\n  in:\n    B:\n      l: 1, 1\n      r: 0, 0\n")
    answer = subgame.solve(game, "perfect", pure=True)
    assert not answer.complete and paid(answer) == [(1, 0)]


def test_an_irrational_sequential_equilibrium_is_marked_approximate():
    table = subgame.table_from_arrays(
        [[[3, 0], [0, 1]], [[0, 2], [1, 0]]],
        [[[0, 1], [2, 0]], [[1, 0], [0, 3]]],
        [[[2, 0], [0, 1]], [[0, 3], [1, 0]]],
    )
    answer = subgame.solve(as_tree(table), "sequential")
    assert not answer.exact and all(found.regret < 1e-9 for found in answer.equilibria)
    assert all(
        subgame.check(answer.game, e.to_dict()).concepts["sequential"].holds for e in answer.equilibria
    )


@pytest.mark.parametrize(
    ("arguments", "cause", "remedy"),
    [
        ("stag-hunt --concept intuitive", "it is a table", "--concept perfect"),
        ("horse --concept intuitive", "two players", "--concept sequential"),
        ("entry --concept intuitive", "drawing a type", "--concept sequential"),
        ("kuhn --concept intuitive", "First moves more than once", "--concept sequential"),
        ("kuhn --concept pbe --epsilon 0.1", "does not apply", "--concept nash"),
    ],
)
def test_a_concept_that_does_not_apply_names_one_that_does(cli, arguments, cause, remedy):
    done = cli("solve", *arguments.split())
    assert done.status == 2 and cause in done.err and remedy in done.err


@pytest.mark.parametrize("concept", ["pbe", "sequential", "perfect", "intuitive"])
@pytest.mark.usefixtures("flags")
def test_beliefs_need_perfect_recall(concept):
    driver = subgame.parse("players: D\nD [x]:\n  exit: 0\n  on:\n    D [x]:\n      exit: 4\n      on: 1\n")
    with pytest.raises(subgame.GameError, match=r"recall.*--concept nash --pure"):
        subgame.solve(driver, concept, pure=True)


@pytest.mark.parametrize("concept", ["pbe", "sequential", "perfect", "intuitive"])
def test_the_working_is_shown_in_every_format(cli, concept):
    command = ("solve", "beer-quiche", "--concept", concept, "--explain")
    for style in ("text", "markdown", "latex", "html"):
        heading = "Why equilibrium 1 holds" if concept == "perfect" else "Pooling on beer"
        assert heading in cli(*command, "--format", style).out
    assert "Bayes' rule gives" in "".join(json.loads(cli(*command, "--json").out)["steps"])


def test_an_interruption_keeps_what_was_found(cli, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("subgame.beliefs.sequential.surviving_faces", interrupt)
    done = cli("solve", "beer-quiche", "--concept", "sequential", "--json")
    answer = json.loads(done.out)
    assert (done.status, len(answer["equilibria"]), answer["complete"]) == (130, 4, False)


def test_lemke_solves_a_deep_tree():
    (found,) = subgame.solve(subgame.load("centipede", rounds=40), method="lemke").equilibria
    assert found.payoffs == (2, 0)


def test_many_signalling_equilibria_are_summed_up_by_outcome():
    def payoffs(ability, years, wage):
        return wage - F(years, 2 * ability), -((wage - ability) ** 2)

    answer = subgame.solve(subgame.signalling_game([1, 2], range(4), [1, F(3, 2), 2], payoffs), "pbe")
    assert answer.complete and "0, 2 1 after 0; 2 after 2 5/4, 0 separating" in " ".join(str(answer).split())
