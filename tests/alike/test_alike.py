import itertools
from collections import Counter
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import subgame
from subgame.base.errors import SolverFault


@st.composite
def alike_games(draw):
    """Payoffs that are linear and stepped in the others' counts, and full of ties."""
    actions, size, small = "abc"[: draw(st.integers(2, 3))], draw(st.integers(2, 4)), st.integers(-2, 2)
    parts = [
        f"({draw(small)} + ({draw(small)})*others(me = a) + ({draw(small)} if others(me = b) >= 1 else 0))"
        for _ in actions
    ]
    payoff = "".join(
        f"{part} if me = {action} else " for part, action in zip(parts, actions[:-1], strict=False)
    )
    return subgame.parse(
        f"players: {size} alike\nactions: me = {', '.join(actions)}\npayoff: {payoff}{parts[-1]}"
    )


def mixes(answer):
    return [tuple(one.strategy["each"].values()) for one in answer.equilibria]


@given(alike_games())
def test_pure_equilibria_are_those_of_the_table(game):
    cells = subgame.solve(subgame.normal_form(game), pure=True).equilibria
    taken = (Counter(max(own, key=own.get) for _, own in one.strategy.items()) for one in cells)
    answer = subgame.solve(game, pure=True)
    assert answer.complete
    assert {tuple(one.counts.values()) for one in answer.equilibria} == {
        tuple(own[a] for a in game.actions) for own in taken
    }


@settings(max_examples=25)
@given(alike_games())
def test_symmetric_equilibria_hold_in_the_table_and_none_is_missed(game):
    table, answer = subgame.normal_form(game), subgame.solve(game, "symmetric")

    def regret(mix):
        return subgame.check(table, dict.fromkeys(table.players, mix)).regret

    assert mixes(answer) == mixes(subgame.solve(table, "symmetric"))
    assert all(regret(mix) < 1e-9 for mix in mixes(answer))
    if answer.complete and not answer.continua:
        grid = (own for own in itertools.product(range(5), repeat=len(game.actions)) if sum(own) == 4)
        points = (tuple(Fraction(k, 4) for k in own) for own in grid)
        assert {mix for mix in points if not regret(mix)} <= set(mixes(answer))


@given(alike_games(), st.booleans())
def test_dominance_is_that_of_the_table(game, pure):
    in_table = subgame.dominance(subgame.normal_form(game), pure=pure).survivors["Player 1"]
    assert subgame.dominance(game, pure=pure).survivors == {"each": in_table}


@pytest.mark.parametrize("size", [2, 3, 30, 41, 5_000])
def test_the_volunteers_dilemma(size):
    answer = subgame.solve(subgame.load("volunteers", n=size), "symmetric")
    assert answer.complete and mixes(answer)[0][0] == pytest.approx(1 - 0.25 ** (1 / (size - 1)), rel=1e-9)
    assert len(answer.equilibria) == 1 and answer.exact == (size <= 3)


def test_a_threshold_has_two_mixed_equilibria_however_they_are_found():
    for size in (40, 41):
        answer = subgame.solve(subgame.load("threshold-good", n=size, needed=39), "symmetric")
        assert answer.complete and len(answer.equilibria) == 3


def test_a_crowd_with_three_actions_is_never_called_complete():
    crowding = "others(me = a) if me = a else others(me = b) if me = b else others(me = c)"
    text = f"players: 20 alike\nactions: me = a, b, c\npayoff: -({crowding})"
    answer = subgame.solve(subgame.parse(text), "symmetric")
    assert not answer.complete and mixes(answer) == [pytest.approx([1 / 3] * 3)]


def test_exactly_25_pay(cli):
    answer = subgame.solve("threshold-good", pure=True, explain=True)
    assert [one.counts for one in answer.equilibria] == [{"pay": 25, "keep": 15}, {"pay": 0, "keep": 40}]
    assert "Why nobody switches when 25 take pay and 15 take keep" in str(answer)
    assert "pay less keep" in subgame.draw(answer).to_svg()
    assert not subgame.solve("threshold-good").complete


def test_the_working_gives_the_equation():
    assert "wait pays 4 - 4*(1 - p)^29" in str(subgame.solve("volunteers", "symmetric", explain=True))


def test_groups_of_100_evolve():
    result = subgame.evolve(subgame.load("volunteers", n=100))
    (stable,) = (point for point in result.rest_points if point.stable)
    assert result.complete and stable.ess and stable.shares[0] == pytest.approx(1 - 0.25 ** (1 / 99))


@pytest.mark.parametrize("options", [{}, {"assortment": "1/3"}, {"size": 12}])
def test_small_groups_evolve_as_their_table(options):
    game = subgame.load("volunteers", n=4)
    ours, theirs = (subgame.evolve(own, **options).to_dict() for own in (game, subgame.normal_form(game)))
    assert ours["rest_points"] == theirs["rest_points"] and ours.get("finite") == theirs.get("finite")


def test_a_mix_is_checked():
    assert subgame.check(subgame.load("volunteers", n=3), {"each": ["1/2", "1/2"]}).regret == 0
    assert subgame.check("volunteers", {"each": "wait"}).gains == (3,)


@pytest.mark.parametrize("format", ["game", "json"])
def test_round_trip(format):
    text = subgame.to_text("threshold-good", format)
    assert subgame.to_text(subgame.parse(text), format) == text


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        ("actions: me = a, b", "'payoff' is missing"),
        ("actions: me = a, b\npayoff: others(me = c)", "line 3: 'c' means nothing"),
        ("actions: me = a, a\npayoff: 1", "listed twice"),
        ("actions: me = a, b\npayoff: others(others(me = a))", "inside others"),
        ("actions: me = a, b\npayoff: 2*me", "used as a number"),
        ("actions: x = 0, 1\npayoff: 1/others(x)", "divides by zero where x = 0"),
        ("actions: x = 1..900\npayoff: x", "over the limit"),
    ],
)
def test_a_slip_is_named(lines, words):
    with pytest.raises(subgame.GameError, match=words):
        subgame.solve(subgame.parse(f"players: 9 alike\n{lines}"), pure=True)


def test_a_table_must_be_symmetric():
    with pytest.raises(subgame.GameError, match="payoffs differ"):
        subgame.solve("matching-pennies", "symmetric")


def test_false_answers_are_caught(monkeypatch):
    monkeypatch.setattr("subgame.alike.pure._stable_counts", lambda *_: [(30, 0)])
    monkeypatch.setattr("subgame.alike.symmetric._search", lambda game, request, found: found.add([0.5, 0.5]))
    monkeypatch.setattr("subgame.alike.dominance._dominator", lambda *_: [Fraction(1), Fraction(0)])
    for ask in (
        lambda game: subgame.solve(game, pure=True),
        lambda game: subgame.solve(game, "symmetric"),
        subgame.dominance,
    ):
        with pytest.raises(SolverFault):
            ask("volunteers")


def test_n_firms_in_letters_agree_with_three_written_out():
    (found,) = subgame.solve("oligopoly", "symmetric").to_dict()["equilibria"]
    assert found["strategy"] == {"each": {"q": "(a - c)/(n + 1)"}} and len(found["payoffs"]) == 1
    answer = subgame.solve(subgame.load("oligopoly", n=3, a=13, c=1), "symmetric", explain=True)
    assert answer.complete and (answer.equilibria[0].play, answer.equilibria[0].payoffs) == ({"q": 3}, (9,))
    assert "first-order condition" in str(answer) and subgame.draw(answer).to_svg()


def test_a_condition_counts_the_others_on_an_interval():
    share = "(0 if others(p < 2) > 0 else 1)"
    game = subgame.parse(f"players: 4 alike\nactions: p in [0, 3]\npayoff: p*{share} - p^2/5")
    assert sorted(one.play["p"] for one in subgame.solve(game, "symmetric").equilibria) == [0, Fraction(5, 2)]
