"""The working of --explain, in every format."""

import json

import pytest
from hypothesis import given
from programs import compile_latex
from random_games import random_table, random_tree, seeds

import subgame
from subgame.render.latex import render_blocks

FORMATS = ("text", "markdown", "latex", "html")
SECTIONS = (
    "Strategies",
    "The normal form",
    "Subgames\n",
    "Working backwards",
    "Which Nash equilibria survive",
)


def working(game, concept="nash"):
    return " ".join(str(subgame.solve(game, concept, explain=True)).split())


@pytest.mark.parametrize(
    ("game", "lines"),
    [
        (
            "entry",
            ["HP moves at the start and after Enter, and so has 4 strategies", "-2q = 1 - 4q  ⇒  q = 1/2"],
        ),
        ("assured-destruction", ["There are 3:", "Of 6 pure Nash equilibria, 2 survive"]),
    ],
)
def test_a_model_answer(game, lines, cli):
    text = cli("solve", game, "--concept", "spne", "--explain").out
    places = [text.index(f"\n{section}") for section in SECTIONS]
    assert places == sorted(places) and all(line in text for line in lines)


def test_the_equations_of_indifference():
    assert "q - 1 = 11q - 10 ⇒ q = 9/10" in working("chicken")
    assert "5q = 1 ⇒ q = 1/5" in working("stag-hunt")
    assert "q1 + q2 + q3 = 1 ⇒ q1 = 1/3, q2 = 1/3, q3 = 1/3" in working("rock-paper-scissors")


def test_bayes_rule_with_its_numbers():
    text = working("kuhn")
    assert "P(JQ) = (1/6·1/3) / (1/18 + 1/6) = 1/4" in text
    assert "fold: 1/4·(-1) + 3/4·(-1) = -1 call: 1/4·2 + 3/4·(-2) = -1" in text


def test_too_many_strategies_get_a_count_and_a_way_forward():
    text = working("centipede", "spne")
    assert "562,949,953,421,312 strategies" in text and "works subgame by subgame" in text
    assert "First end: 100, continue: 99 end 100, 98" in text


def test_markdown_and_html_underline_the_best_replies():
    answer = subgame.solve("two-parties", explain=True)
    assert "| **A** | <ins>3</ins>, <ins>3</ins> | 0, 0 |" in answer.render("markdown")
    assert "<td><u>3</u>, <u>3</u></td>" in answer.render("html")


def test_the_latex_compiles(tmp_path):
    hostile = subgame.table_from_arrays(
        [[3, 0], [0, 2]],
        [[2, 0], [0, 3]],
        players=["50% & co_", "\\end{x}"],
        strategies=[["$#", "[^~"], ["é☃", "*{"]],
    )
    reports = [
        *(
            subgame.solve(game, "spne", explain=True)
            for game in ("entry", "assured-destruction", "stone-removal")
        ),
        *(subgame.solve(game, explain=True) for game in ("kuhn", hostile)),
        subgame.dominance("assured-destruction", weak=True, explain=True),
        subgame.analyse(hostile, explain=True),
    ]
    source = render_blocks([block for report in reports for block in report.blocks()])
    assert compile_latex(source, tmp_path).startswith(b"%PDF")


@given(seeds)
def test_any_small_game_can_be_explained(seed):
    players = 1 + seed % 3
    game = (
        random_tree(seed, players, moves=5, recall=seed % 7)
        if seed % 4
        else random_table(seed, players, most=3)
    )
    pure = players == 3 or seed % 5 == 0 or not getattr(game, "has_perfect_recall", True)
    reports = [
        subgame.solve(game, ("nash", "spne")[seed // 4 % 2], pure=pure, explain=True),
        subgame.dominance(game, weak=seed // 8 % 2 == 0, explain=True),
        subgame.analyse(game, explain=True),
    ]
    for report in reports:
        assert json.loads(report.to_json())["players"] == list(game.players)
        assert "only approximately" not in report.render(FORMATS[seed // 16 % 4])
