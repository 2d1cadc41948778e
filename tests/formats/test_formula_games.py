"""Games of formulas that have no types."""

import pytest

import subgame

COURNOT = """players: One, Two
actions One: q1 = 0..6
actions Two{sees}: q2 = 0..6
let cost = 0
let total = q1 + q2, price = 12 - total
payoff One: (price - cost)*q1
payoff Two: (price - cost)*q2
"""
WEAK = "players: A, B\nactions A: x = 0, 1\nactions B: y = 0, 1\npayoff A: x*y\npayoff B: x*y\n"


def test_there_is_no_move_of_chance():
    game = subgame.parse(COURNOT.format(sees=""))
    assert (game.node_count, len(subgame.subgames(game))) == (1 + 7 + 49, 1)
    assert list(subgame.solve(game, pure=True).equilibria[0].strategy["One"]) == ["start"]


def test_let_may_name_a_part_of_the_payoffs():
    game = subgame.parse(COURNOT.format(sees=" sees q1"))
    assert game.parameters == {"cost": 0}
    assert (18, 9) in {found.payoffs for found in subgame.solve(game, "spne", pure=True).equilibria}


def test_a_slip_in_a_named_part_is_marked_on_its_line():
    with pytest.raises(subgame.GameError, match="line 5: 'q3' means nothing here"):
        subgame.parse(COURNOT.format(sees="").replace("q1 + q2", "q1 + q3"))


@pytest.mark.parametrize("text", [WEAK, COURNOT.format(sees="")])
def test_perfection_is_that_of_the_table(text):
    game = subgame.parse(text)
    ours, table = subgame.solve(game, "perfect"), subgame.solve(subgame.normal_form(game), "perfect")
    assert ours.complete and ours.continua == table.continua
    assert [one.strategy.listed for one in ours.equilibria] == [
        one.strategy.listed for one in table.equilibria
    ]
    assert "start" in ours.to_dict()["equilibria"][0]["beliefs"][game.players[1]]


def test_best_replies_are_drawn():
    assert "Best-reply" in subgame.draw(subgame.solve(subgame.parse(WEAK)), "replies").title


def test_an_answer_that_names_the_former_move_of_chance_is_still_read():
    stored = {"strategy": {"A": {"start": "1"}, "B": {"start": "1"}}, "beliefs": {"A": {"start": {"1": "1"}}}}
    assert subgame.check(subgame.parse(WEAK), stored).concepts["pbe"].holds
