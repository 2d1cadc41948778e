"""What is written is read back as the same game, whatever its labels and numbers."""

import math
import warnings
from dataclasses import replace

import numpy as np
import pytest
from game_facts import facts, labels, structure, written_and_read
from hypothesis import given
from hypothesis import strategies as st
from random_games import trees

import subgame
from subgame.base.labels import unique_labels
from subgame.catalog import index as catalog

AWKWARD = [
    *["a", "A", "x", "1", "2", "-1", "1.5", "1/2", "=1+1", "+x", "@a", "'q", "#", "#1", "-", "---", "|"],
    *["\\", "/", "(", ")", "[", "]", ":", ";", ",", '"', "“q”", "*", "_u_", "$1$", "<b>", "&amp;", "`"],
    *["chance", "Nature", "Chance", "then", "let", "title", "players", "part", "types", "payoffs"],
    *["Payoff", "Total", "NA", "2-Jan", "sep=;", "```", "", " ", "a b", "a  b", "1, 2", "3; 4", "a x b"],
    *["max", "Notes", "Row min"],
    *["a and b", "a \\ b", "a vs b", "a (1/2)", "a [b]", "# a", "let a", "part a", "title: a"],
    *["Payoff to a", "\n", "\t", "\r", "\x00", "\x1b[2J", "\x85", "\xa0", "\u202e", "é", "e\u0301"],
    *["\u212b", "日本：", "\ud800", "_x0041_", "EFG 2 R"],
]
words = st.lists(st.sampled_from(AWKWARD), min_size=1, max_size=2).map("".join)
numbers = st.sampled_from(
    [
        0,
        1,
        -3,
        1000,
        "1/2",
        "-7/3",
        "0.001",
        10**60,
        "K",
        "-K",
        "(K - 1)/2",
        "max(K, 1)",
        "n/a",
        "may - 1",
        "2then",
    ]
)


@st.composite
def tables(draw, words=words, numbers=numbers):
    shape = draw(st.lists(st.integers(1, 3), min_size=1, max_size=3) | st.tuples(*[st.integers(1, 3)] * 2))

    def several(strategy, count):
        return draw(st.lists(strategy, min_size=count, max_size=count))

    payoffs = np.array(several(numbers, len(shape) * math.prod(shape)), dtype=object)
    table = subgame.table_from_arrays(
        *payoffs.reshape(len(shape), *shape),
        players=several(words, len(shape)),
        strategies=[several(words, size) for size in shape],
        title=draw(words),
        parameters=draw(st.sampled_from([{}, {"K": None}, {"K": "5/2", "twice": "2K"}])),
    )
    return replace(table, description=draw(st.just("") | words))


@st.composite
def labelled_trees(draw):
    tree = draw(trees(players=2, recall=False) | trees(players=3))
    return replace(
        tree,
        title=draw(words),
        description=draw(words),
        players=unique_labels(draw(words) for _ in tree.players),
        infoset_names=[draw(st.just("") | words) for _ in tree.infoset_names],
        action_names=[unique_labels(draw(words) for _ in own) for own in tree.action_names],
    )


@pytest.mark.parametrize("ending", ["game", "json", "csv", "tsv", "md", "xlsx"])
@given(table=tables())
def test_a_table_keeps_its_labels_and_formulas(ending, table):
    assert facts(written_and_read(table, ending)) == facts(table)


@pytest.mark.parametrize("ending", ["game", "json"])
@given(tree=labelled_trees())
def test_a_tree_keeps_its_labels(ending, tree):
    assert facts(written_and_read(tree, ending)) == facts(tree)


@given(labelled_trees())
def test_efg_keeps_the_tree_whatever_its_labels(tree):
    assert structure(written_and_read(tree, "efg")) == structure(tree)


@given(tables(numbers=st.fractions()))
def test_nfg_keeps_the_numbers_whatever_the_labels(table):
    table = table.with_parameters(**dict.fromkeys(table.pool.unset, 1))
    assert structure(written_and_read(table, "nfg")) == structure(table)


@pytest.mark.parametrize("name", [*(name for name in catalog.names() if catalog.game_file(name)), "kuhn"])
def test_the_catalog_survives(name):
    game = subgame.load(name)
    if game.pool.unset or not isinstance(game, subgame.Table | subgame.Tree):  # Gambit holds neither
        texts = {subgame.to_text(written_and_read(game, ending)) for ending in ("game", "json")}
        assert texts == {subgame.to_text(game)}
        return
    assert facts(written_and_read(game, "game")) == facts(written_and_read(game, "json")) == facts(game)
    copy = written_and_read(game, "nfg" if isinstance(game, subgame.Table) else "efg")
    assert (labels(copy), structure(copy)) == (labels(game), structure(game))


def test_names_of_nodes_and_outcomes_survive_efg_and_json():
    tree = subgame.parse('EFG 2 R "" { "A" } p "root" 1 1 { "l" } 0 t "end" 1 "win" { 1 }')
    for ending in ("efg", "json"):
        copy = written_and_read(tree, ending)
        assert (copy.node_names, copy.outcome_names) == ({0: "root", 1: "end"}, {0: "win"})


@pytest.mark.parametrize(
    ("name", "ending", "loss"),
    [
        ("entry", "efg", "cannot hold parameters"),
        ("two-moves", "csv", "reduced normal form"),
        ("chicken", "efg", "no player sees"),
    ],
)
def test_what_a_format_cannot_hold_is_said(name, ending, loss):
    with pytest.warns(subgame.GameWarning, match=loss):
        subgame.to_text(name, ending)


def test_changing_form_keeps_the_equilibria():
    for name, ending in (("chicken", "efg"), ("two-moves", "nfg"), ("entry", "csv")):
        with warnings.catch_warnings(action="ignore"):
            games = subgame.load(name), subgame.parse(subgame.to_text(name, ending))
        before, after = ({found.payoffs for found in subgame.solve(game).equilibria} for game in games)
        assert before == after


def test_a_deep_tree_needs_no_recursion_and_no_long_lines():
    depth = 3000
    text = "".join(f'p "" 1 {k + 1} {{ "stop" "go" }} 0 t "" {k + 1} {{ {k} }}\n' for k in range(depth))
    tree = subgame.parse(f'EFG 2 R "" {{ "A" }} {text} t "" 0')
    assert max(map(len, subgame.to_text(tree).splitlines())) < 100
    for ending in ("game", "json", "efg"):
        assert structure(written_and_read(tree, ending)) == structure(tree)
