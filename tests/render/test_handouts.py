"""What a lecturer hands out: mathematics, decimals, no hints, and pictures as textbooks draw them."""

import io
import json
import re
from fractions import Fraction

import matplotlib.image
import pytest

import subgame
from subgame.exact.formulas import point_text
from subgame.exact.roots import real_roots
from subgame.render.document import Paragraph
from subgame.render.formats import render
from subgame.render.handout import handout_blocks
from subgame.render.notation import Notation
from subgame.render.pictures.raster import to_image
from subgame.render.pictures.scene import Label, Line, Scene

DECIMALS = "players: Row, Column\n    L  R\nU  0.2785, 1  0, 0.5\nD  0.1, 0.25  1.37, 0.913\n"
GAME = Notation(letters=frozenset({"V", "C", "discount"}), labels=frozenset({"x^2", "1/4", "b"}))


def latex_of(text):
    return render([Paragraph(text)], "latex", GAME).split("\n\n")[-2]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("α^2 ≥ 6", r"${\alpha }^{2}\geq 6$"),
        ("at (1 + √5)/2.", r"at $\frac{1+\sqrt{5}}{2}$."),
        ("(V-C)/2, V**2", r"$\frac{V-C}{2}$, ${V}^{2}$"),
        ("9/10·0 + 2q/3", r"$\frac{9}{10}\cdot 0+\frac{2q}{3}$"),
        ("R + δ²R + …", r"$R+{\delta }^{2}R+\ldots{}$"),
        ("3*discount", r"$3\cdot \textrm{discount}$"),
        ("1/3 up + 2/3 b", r"$\frac{1}{3}$ up + $\frac{2}{3}$ b"),
        ("plays x^2 or 1/4", r"plays x\textasciicircum{}2 or 1/4"),
        ("a and/or e-mail on 1/2/2020, 1,000 times", "a and/or e-mail on 1/2/2020, 1,000 times"),
    ],
)
def test_formulas_are_set_and_words_are_not(text, expected):
    assert latex_of(text) == expected


@pytest.mark.parametrize(
    ("coefficients", "texts"),
    [
        ((-6, 0, 1), ["-√6", "√6"]),
        ((-1, 1, 1), ["(-1 - √5)/2", "(√5 - 1)/2"]),
        ((1, -6, 1), ["3 - 2√2", "3 + 2√2"]),
    ],
)
def test_roots_of_quadratics_are_surds(coefficients, texts):
    assert list(map(point_text, real_roots(coefficients))) == texts


def test_an_answer_in_letters_has_powers_and_roots():
    game = subgame.parse("players: A, B\n   L  R\nU  α^2, 1  0, 0\nD  6, 1  0, 0\n")
    answer = subgame.solve(game, vary="α=0..")
    assert r"\sqrt{6}" in answer.render("latex")
    assert "textasciicircum" not in answer.render("latex")
    assert "<msqrt>" in answer.render("html")
    assert "<msup>" in answer.render("html")


def test_an_irrational_equilibrium_of_three_players_is_named_in_surds():
    # Each is indifferent where the chance that both others act is 1/2.
    def paid(*acts):
        return [act * (1 - 2 * (sum(acts) == 3)) for act in acts]

    game = subgame.table_from_function({name: [1, 0] for name in "ABC"}, paid)
    assert any("A plays 1 with probability √2/2" in note for note in subgame.solve(game).notes)


@pytest.mark.parametrize(
    "text",
    [DECIMALS, "players: A, B\nactions A: a = 0..1\nactions B: b = 0..1\npayoff A: 0.2785*a\npayoff B: b\n"],
)
def test_decimals_stay_decimals_except_in_json(text):
    answer = subgame.solve(subgame.parse(text), explain=True)
    assert "0.2785" in str(answer)
    assert not re.search(r"557q?/2000", str(answer))
    assert json.loads(answer.to_json())["equilibria"][0]["payoffs"][0] == "557/2000"


def test_fractions_stay_fractions_and_long_ones_are_glossed():
    game = subgame.parse("players: A, B\n   L  R\nU  557/2000, 9/10  1, 0\nD  0, 1  0, 0\n")
    text = str(subgame.solve(game))
    assert "557/2000 (≈0.2785), 9/10" in text
    assert Notation().numbers_in("-123/457 but 2·123/457 + 1") == "-123/457 (≈-0.2691) but 2·123/457 + 1"


def test_a_handout_has_no_hints_but_says_what_is_missing(cli):
    command = ("solve", "stackelberg", "--pure")
    assert "--" in cli(*command).out
    text = cli(*command, "--handout").out
    assert "Not complete" in text
    assert not re.search(r"--[a-z]|Method:", text)


def test_a_hint_is_cut_from_its_sentence():
    told = Paragraph("There are 9 groups; --json lists them. Try --pure. It is late (--time-limit 9 helps).")
    assert handout_blocks([told]) == [Paragraph("There are 9 groups. It is late.")]


def test_a_handout_in_python():
    answer = subgame.solve("stackelberg", pure=True)
    assert 'concept="spne"' in str(answer)
    assert not re.search(r"concept=|to_dict|subgame\.", answer.render(handout=True))


@pytest.mark.parametrize("game", ["alternating-offers", "ultimatum"])
def test_equilibria_that_differ_have_different_rows(game):
    answer = subgame.solve(subgame.load(game, pie=3), "spne", pure=True)
    rows = [tuple(row[1:]) for row in next(b for b in answer.blocks() if hasattr(b, "rows")).rows]
    assert len(set(rows)) == len(rows) > 1


def test_a_signalling_game_is_an_h():
    shapes = subgame.draw("beer-quiche")._scene.shapes
    places = {
        name: [s.at for s in shapes if isinstance(s, Label) and s.text == name]
        for name in ("chance", "Sender", "Receiver")
    }
    (x, y), (upper, lower) = places["chance"][0], places["Sender"]
    assert upper[0] == lower[0] == x
    assert upper[1] < y < lower[1]
    assert len({(at[0] < x, at[1] < y) for at in places["Receiver"]}) == 4


def test_a_closed_line_keeps_its_last_edge_in_an_image():
    square = Line([(10, 10), (90, 10), (90, 90), (10, 90), (10, 10)], width=4)
    pixels = matplotlib.image.imread(io.BytesIO(to_image(Scene(100, 100, shapes=[square]), "png")))
    assert pixels[100, 20, 0] < Fraction(1, 2)
