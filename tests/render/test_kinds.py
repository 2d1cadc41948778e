import itertools
import math
import re
from fractions import Fraction

import pytest

import subgame
from subgame.render.pictures.scene import INK, PAPER, Box, Dot, Label, Line, colour_of

SOLVABLE = """players: Row, Column
|      | Left | Middle | Right |
| Up   | 1, 0 | 1, 2   | 0, 1  |
| Down | 0, 3 | 0, 1   | 2, 0  |
"""
COORDINATION = """players: A, B
|   | x    | y    | z    |
| x | 2, 2 | 0, 0 | 0, 0 |
| y | 0, 0 | 1, 1 | 0, 0 |
| z | 0, 0 | 0, 0 | 1, 1 |
"""


def shapes(picture, kind):
    return [shape for shape in picture._scene.shapes if isinstance(shape, kind)]


def texts(picture):
    return [label.text for label in shapes(picture, Label)]


def nearest_label(picture, point, colour):
    own = [label for label in shapes(picture, Label) if label.colour == colour]
    return min(own, key=lambda label: math.dist(label.at, point)).text


def test_best_replies_are_underlined():
    picture = subgame.draw(subgame.parse(SOLVABLE))
    underlined = [
        sorted(
            nearest_label(picture, line.points[0], line.colour)
            for line in shapes(picture, Line)
            if line.colour == colour_of(player)
        )
        for player in (0, 1)
    ]
    assert underlined == [["1", "1", "2"], ["2", "3"]]


def test_dominated_strategies_are_struck_out_in_order():
    picture = subgame.draw(subgame.dominance(subgame.parse(SOLVABLE)))
    place = {label.text: label.at for label in shapes(picture, Label) if not label.bold}
    turn = {label.text: label.at for label in shapes(picture, Label) if label.colour == PAPER}
    assert (turn["1"][0], turn["2"][1], turn["3"][0]) == (
        place["Right"][0],
        place["Down"][1],
        place["Left"][0],
    )


def test_equilibria_lie_where_the_best_replies_cross():
    picture = subgame.draw(subgame.solve("stag-hunt"), "replies")
    paths = [line.points for line in shapes(picture, Line) if line.width >= 3]
    dots = [dot.centre for dot in shapes(picture, Dot) if dot.radius > 6]
    assert len(dots) == 3
    assert "1/5" in texts(picture)
    for (x, y), path in ((dot, path) for dot in dots for path in paths):
        legs = itertools.pairwise(path)
        assert any(
            math.dist(a, (x, y)) + math.dist((x, y), b) == pytest.approx(math.dist(a, b)) for a, b in legs
        )


def test_a_correlated_equilibrium_shades_its_cells_and_not_the_product():
    picture = subgame.draw(subgame.solve("chicken", "correlated"))
    drawn = sum(box.fill != PAPER for box in shapes(picture, Box))
    assert drawn == len(subgame.solve("chicken", "correlated").equilibria[0].distribution) < 4


def test_the_phase_line_points_away_from_the_threshold():
    picture = subgame.draw(subgame.evolve("stag-hunt"))
    (right, _), (left, _) = picture._scene.corners
    threshold = left + (right - left) / 5
    heads = [line.points for line in shapes(picture, Line) if line.fill == INK]
    assert len(heads) >= 2
    assert all((tip[0] > barb[0]) == (tip[0] > threshold) for tip, barb, _ in heads)


def test_the_simplex_has_every_rest_point_and_basin():
    picture = subgame.draw(subgame.evolve(subgame.parse(COORDINATION), samples=0, start="0.5, 0.3, 0.2"))
    dots = [dot for dot in shapes(picture, Dot) if dot.radius == 6]
    assert {dot.centre for dot in dots if dot.fill == INK} == set(picture._scene.corners)
    assert len(dots) == 7
    assert {"leads to x", "leads to y", "leads to z", "1/5, 2/5, 2/5", "path from the start"} <= set(
        texts(picture)
    )
    assert re.search(r'data-corners="(\S+,\S+ ?){3}"', picture.to_svg())


def test_breakpoints_are_the_ticks_of_a_parameter_plot():
    assert {"1/2", "1", "K"} <= set(
        texts(subgame.draw(subgame.solve("assured-destruction", "spne", vary="K=0..")))
    )
    assert {"1/5", "3/7"} <= set(
        texts(subgame.draw(subgame.evolve("prisoners-dilemma", vary="assortment=0..1")))
    )


def test_a_pole_does_not_break_the_plot():
    game = subgame.parse("players: A, B\n| | l | r |\n| u | 1/K, 1 | 0, 0 |\n| d | 0, 0 | 1, 1 |\n")
    assert "nan" not in subgame.draw(subgame.solve(game, vary="K=0<..2")).to_svg()


def test_the_map_of_a_sweep_tells_answers_apart():
    swept = subgame.sweep("hawk-dove", {"V": [1, 3], "C": [2, 4]}, workers=1, pure=True)
    assert {"hawk; hawk", "(dove; hawk) (hawk; dove)"} <= set(texts(subgame.draw(swept)))
    with pytest.raises(subgame.GameError, match="Did you mean 'payoff_1'"):
        subgame.draw(swept, column="payof_1")


def test_the_poker_chart_has_kuhns_frequencies():
    answer = subgame.solve("kuhn")
    bluffing = [found.strategy[0]["J"]["bet"] for found in answer.equilibria].index(Fraction(1, 3))
    shown = texts(subgame.draw(answer, "poker", equilibrium=bluffing))
    assert (shown.count("1/3"), shown.count("2/3")) == (4, 4)


@pytest.mark.parametrize(
    ("command", "expected"),
    [
        ("solve entry", "Out"),
        ("dominance prisoners-dilemma", "struck out"),
        ("evolve rock-paper-scissors", "1/3, 1/3, 1/3"),
        ("evolve matching-pennies", "1/2, 1/2"),
        ("learn matching-pennies --rounds 30", "round"),
        ("sweep hawk-dove --grid V=1..3 --workers 1 -o rows.csv --column payoff_1", "payoff_1"),
    ],
)
def test_commands_draw_their_results(cli, tmp_path, monkeypatch, command, expected):
    monkeypatch.chdir(tmp_path)
    assert cli(*command.split(), "--draw", "out.svg").status == 0
    assert expected in (tmp_path / "out.svg").read_text(encoding="utf-8")


def test_regret_and_chips_are_drawn(cli, tmp_path):
    log, out = tmp_path / "hands.jsonl", tmp_path / "out.svg"
    assert cli("draw", "kuhn", "--kind", "regret", "--epsilon", "0.001", "-o", out).status == 0
    assert "target, 0.001" in out.read_text(encoding="utf-8")
    subgame.match("kuhn", "random", "equilibrium", hands=20, log=log)
    assert cli("review", log, "--draw", out).status == 0
    assert "without luck" in out.read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("entry -o x.gif", "Use one of: .svg"),
        ("entry --kind replies -o x.svg", "Ask for tree"),
        ("entry --pure --equilibrium 4", "has 3 equilibria"),
        ("entry --pure --equilibrium 0", "has 3 equilibria"),
        ("stag-hunt --kind population", "Write it to a file"),
        ("entry --kind parameter", "--vary"),
        ("entry --nodes 0", "from 1 to"),
    ],
)
def test_a_picture_that_cannot_be_had_is_explained(cli, tmp_path, monkeypatch, arguments, message):
    monkeypatch.chdir(tmp_path)
    done = cli("draw", *arguments.split())
    assert done.status == 2
    assert message in done.err
    assert not list(tmp_path.iterdir())
