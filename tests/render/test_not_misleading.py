"""Pictures of awkward inputs must not say more, or other, than is true."""

import pytest

import subgame
from subgame.render.pictures.scene import PAPER, Box, Label, Line, colour_of


def shapes(subject, shape, kind=None):
    return [own for own in subgame.draw(subject, kind)._scene.shapes if isinstance(own, shape)]


def words(subject):
    return " ".join(label.text for label in shapes(subject, Label))


def test_no_pure_equilibrium_is_not_no_equilibrium():
    assert "No pure Nash equilibrium exists." in words(subgame.solve("matching-pennies", pure=True))


def test_rounded_payoffs_are_marked():
    table = subgame.table_from_arrays([10**10 + 1, 10**20, 10**20 + 1])
    assert {"10000000001", "1e20", "≈1e20"} <= set(words(table).split())


def test_the_panel_of_the_equilibrium_is_among_those_shown():
    answer = subgame.solve(subgame.load("commons", fishers=5, levels=2), pure=True)
    assert sum(box.fill != PAPER for box in shapes(answer, Box)) == 1


def test_equal_shares_do_not_hide_each_other():
    result = subgame.evolve("stag-hunt", populations=2, start=[0.3, 0.7, 0.3, 0.7], time=5, samples=0)
    assert "Row: stag = Column: stag" in [label.text for label in shapes(result, Label, "shares")]
    assert sum(len(line.points) > 9 for line in shapes(result, Line, "shares")) == 2


def test_a_table_in_the_terminal_names_its_equilibrium(cli):
    assert "Row: straight\nColumn: swerve" in cli("draw", "chicken", "--equilibrium", "2").out


@pytest.mark.parametrize(
    ("options", "message"),
    [(["--vary", "C=0..1"], "one parameter can vary"), (["--kind", "table"], "in place of --vary")],
)
def test_no_option_is_silently_dropped(cli, options, message):
    done = cli("draw", "hawk-dove", "--vary", "V=0..1", *options)
    assert done.status == 2
    assert message in done.err


def test_a_curve_leaves_the_panel_at_a_pole():
    answer = subgame.solve(subgame.table_from_arrays(["1/K^2"]), vary="K=0<..1")
    *_, payoff = (line for line in shapes(answer, Line) if line.colour == colour_of(0) and line.points[2:])
    heights = [y for _, y in payoff.points]
    assert heights.count(min(heights)) <= 2


def test_a_plot_says_what_it_leaves_out():
    pennies = subgame.table_from_arrays([["K", 0], [0, 1]], [[0, 1], [1, 0]])
    assert "There is none for K > 0." in words(subgame.solve(pennies, pure=True))
    market = subgame.solve("stackelberg", "spne", pure=True, vary="cost=1/4..9/4")
    assert "5 of the " in words(market)


def test_a_game_that_is_symmetric_at_one_value_is_plotted():
    game = subgame.table_from_arrays([["K", 0], [0, 1]], [[2, 0], [0, 1]])
    for vary in ("K=1..3", "K=2..3"):
        assert "Not drawn: the number of populations is different for K = 2." in words(
            subgame.evolve(game, vary=vary)
        )


def test_long_labels_that_differ_at_the_end_stay_apart():
    offers = [f"make a last and final offer, in writing, of {price}" for price in (10, 20)]
    shown = words(subgame.table_from_arrays([1, 2], strategies=[offers]))
    assert "of 10" in shown
    assert "of 20" in shown
