"""What stands beside an equilibrium: threats, efficiency, and continua in words and formulas."""

import random
from fractions import Fraction

import brute_force
import pytest
from hypothesis import given
from random_games import random_table, random_tree, seeds

import subgame
from subgame.answers import credibility
from subgame.answers.families import Hull, Line, Varied, family
from subgame.games.profile import strategy_text

F = Fraction


def named(answer):
    return {
        tuple(strategy_text(found.strategy, k) for k in (0, 1)): found.to_dict()
        for found in answer.equilibria
    }


def words(report):
    return " ".join(str(report).split())


def test_the_threat_in_the_entry_game(cli):
    found = named(subgame.solve("entry", pure=True))
    assert {name: one["subgame_perfect"] for name, one in found.items()} == {
        ("Enter, Accommodate", "Accommodate"): True,
        ("Out, Tough", "Tough"): True,
        ("Out, Accommodate", "Tough"): False,
    }
    assert found["Out, Accommodate", "Tough"]["threat"] == {
        "subgame": "after Enter",
        "player": "HP",
        "deviation": {"after Enter": "Tough"},
        "payoff": "-3",
        "gain": "1",
    }
    assert (
        "no: after Enter, HP gets -2 from Tough, -3 from Accommodate" in cli("solve", "entry", "--pure").out
    )


def test_the_third_equilibrium_of_entry_is_mixed():
    assert ("Out, 1/3 Tough + 2/3 Accommodate", "1/2 Tough + 1/2 Accommodate") in named(
        subgame.solve("entry", "spne")
    )


@pytest.mark.parametrize(
    ("cost", "second"),
    [(100, ("Annex, Doomsday", "Ignore, Doomsday")), ("3/4", ("Peace, Doomsday", "Escalate, Doomsday"))],
)
def test_assured_destruction(cost, second):
    game = subgame.load("assured-destruction", K=cost)
    expected = {("Peace, Retreat", "Escalate, Retreat"), second}
    assert set(named(subgame.solve(game, "spne"))) == expected
    nash = named(subgame.solve(game, pure=True))
    assert {name for name, one in nash.items() if one["subgame_perfect"]} == expected
    assert cost != 100 or len(nash) == 6


def test_backward_induction_in_the_textbook_trees():
    assert list(named(subgame.solve("two-moves", "spne"))) == [("R2", "C1")]
    assert {found.payoffs for found in subgame.solve("pennies-seen", "spne").equilibria} == {(-1, 1)}
    (found,) = subgame.solve("centipede", "spne").equilibria
    assert found.payoffs == (2, 0) and found.to_dict()["pareto_better"]["payoffs"] == ["99", "101"]


def test_an_action_that_is_ruled_out_is_chosen_to_be_credible():
    found = named(subgame.solve("assured-destruction"))
    assert found["Annex, Doomsday", "Ignore, Doomsday"]["subgame_perfect"]


def test_an_unsettled_verdict_says_so(monkeypatch):
    monkeypatch.setattr(credibility, "_MAX_PERFECT", 1)
    assert "'Not as listed'" in str(subgame.solve("assured-destruction"))


@pytest.mark.parametrize("recall", [True, False])
@given(seeds)
def test_the_named_deviation_earns_the_gain(recall, seed):
    tree = random_tree(seed, moves=6, recall=recall)
    for found in subgame.solve(tree, pure=True).equilibria[:8]:
        for threat in (remark.threat for remark in found.remarks if getattr(remark, "threat", None)):
            choices = [
                threat.choices.get(k, found.strategy.mix(k).index(1)) for k in range(tree.infoset_count)
            ]
            before, after = (
                brute_force.payoffs(profile, threat.root)[threat.player]
                for profile in (found.strategy, subgame.Profile.from_choices(tree, choices))
            )
            assert after - before == threat.best - threat.current > 0


def test_pareto_efficiency_beside_the_equilibria():
    (found,) = subgame.solve("prisoners-dilemma").equilibria
    assert found.to_dict()["pareto_better"] == {"outcome": "(silent, silent)", "payoffs": ["-1", "-1"]}
    hunt = {
        found.payoffs: found.to_dict()["pareto_efficient"] for found in subgame.solve("stag-hunt").equilibria
    }
    assert hunt == {(5, 5): True, (1, 1): False}


def test_only_a_lottery_improves_on_this_mixture():
    game = subgame.table_from_arrays([[9, 0], [0, 1]], [[0, 1], [9, 0]])
    (found,) = subgame.solve(game).equilibria
    assert found.payoffs == (F(9, 10), F(9, 10))
    assert found.to_dict()["pareto_better"]["outcome"] == "a lottery over outcomes"


def test_kuhn_is_one_family_in_one_parameter():
    text = words(subgame.solve("kuhn"))
    for line in (
        "First J bet with probability a, otherwise check",
        "First K bet with probability 3a, otherwise check",
        "First Q check bet call with probability a + 1/3, otherwise fold",
        "First K check bet call",
        "Second J check bet with probability 1/3",
        "Second Q bet call with probability 1/3",
        "0 ≤ a ≤ 1/3. Payoffs: -1/18, 1/18",
    ):
        assert line in text


def test_continua_in_words():
    assert "Dell plays Tough with a probability p of at least 1/4" in words(subgame.solve("entry"))
    saddle = words(subgame.solve("saddle-point"))
    assert (
        "R2 with a probability p of at most 1/3; Column plays C1 with a probability q of at most 1/3"
        in saddle
    )


def at(line: Line, x):
    return line.constant + line.slope * x


def member(game, found, values, rng):
    """The profile that a family's formulas give for these values of its parameters."""
    mixes = []
    for k, play in enumerate(play for plays in found.plays for play in plays):
        if isinstance(play, Varied):
            play = [
                at(line, values[play.parameter]) / at(play.total, values[play.parameter])
                for line in play.weights
            ]
        elif isinstance(play, Hull):
            play = [sum(chances) / len(chances) for chances in zip(*play.mixes, strict=True)]
        elif play is None:
            action = rng.randrange(len(game.actions(k)))
            play = [F(a == action) for a in range(len(game.actions(k)))]
        mixes.append(play)
    return subgame.Profile.from_mixes(game, mixes)


@pytest.mark.parametrize(
    ("make", "concept"), [(random_table, "nash"), (random_tree, "nash"), (random_tree, "spne")]
)
@given(seeds)
def test_every_member_of_a_family_is_an_equilibrium(make, concept, seed):
    game, rng = make(seed), random.Random(seed)
    answer = subgame.solve(game, concept)
    for found in (family(answer, span) for span in answer.continua[:4]):
        if None in found.plays:
            continue
        values = {x: x.low + (x.high - x.low) * F(rng.randint(0, 5), 5) for x in found.parameters}
        profile = member(game, found, values, rng)
        assert all(
            brute_force.regret(profile, root) == 0
            for root in (game.subgame_roots if concept == "spne" else [0])
        )
        for paid, (first, second) in zip(brute_force.payoffs(profile), found.payoffs, strict=True):
            assert paid == at(second, values[first]) if isinstance(second, Line) else first <= paid <= second


def test_many_equilibria_are_shown_by_payoff_and_verdict():
    answer = subgame.solve(subgame.load("ultimatum", pie=5), pure=True)
    kinds = {(found.payoffs, found.to_dict()["subgame_perfect"]) for found in answer.equilibria}
    assert len(answer.equilibria) > 24 and "one is shown for each payoff and verdict" in words(answer)
    assert words(answer).split().count("yes") == sum(perfect for _, perfect in kinds) == 2


def test_ctrl_c_during_the_commentary_keeps_the_equilibria(cli, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr(credibility.CredibilityCheck, "of_strategies", interrupt)
    done = cli("solve", "entry", "--pure")
    assert done.status == 130 and "3 pure Nash equilibria" in done.out
