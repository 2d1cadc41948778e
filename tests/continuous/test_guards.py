"""Bad input, false answers, stops, files and the grid's warning."""

import subprocess
import sys
from fractions import Fraction

import pytest
import sympy

import subgame
from subgame.base.budget import OutOfTime, reporting_progress
from subgame.base.errors import SolverFault
from subgame.continuous.judged import in_floats, judged, judged_bids
from subgame.exact.symbolic.cases import always
from subgame.exact.symbolic.terms import symbol
from subgame.games.continuous_auction import auction_of

HEAD = "players: A, B\nactions A: x in [0, 1]\n"
PAID = "\npayoff A: x\npayoff B: y"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("actions B: y in [2, 1]" + PAID, r"line 3: the interval \[2, 1\] of y is empty"),
        ("actions B: y in (1, 1]" + PAID, "is empty"),
        ("actions B: y in [inf, 0]" + PAID, "is empty"),
        ("let k\nactions B: y in [0, k]" + PAID, "of y is empty at k = -"),
        ("actions B: y in [0, x]" + PAID, "depends on x, which the mover does not know"),
        ("actions B: y in [0, 1" + PAID, "cannot read the interval"),
        ("actions B: y = [0, 1]" + PAID, "an interval follows 'in'"),
        ("types B: v in [0, 1]\nactions B: y in [0, 1]" + PAID, "needs its distribution"),
        ("types B: v = 1 (1/2), 2 (1/3)\nactions B: y in [0, 1]" + PAID, "do not add up to 1"),
        ("let a, c\nassume a > c, c > a\nactions B: y in [0, 1]" + PAID, "assumptions contradict"),
        ("actions B: y in [0, 1]\npayoff A: x/(x + y)\npayoff B: y", "of A is undefined at x = 0, y = 0"),
        ("actions B: y in [0, 1]\npayoff A: x\npayoff B: log(y)", "of B is undefined at y = 0"),
        ("actions B: y in [0, 1]\nlet r = (2*y - 1)/(2*y - 1)\npayoff A: x\npayoff B: r", "at y = 1/2"),
        ("actions B: y in [0, 1]\npayoff A: z\npayoff B: y", "'z' means nothing here"),
        ("actions B: y = in, out" + PAID, "y is named, but is used as a number"),
        ("actions B: y in [0, 1]\npayoff A: __import__('os')\npayoff B: y", "cannot read"),
        ("types A: v = 1, 2\nactions B sees x: y in [0, 1]\npayoff A: x\npayoff B: v*y", "B would infer v"),
    ],
)
def test_bad_games_are_refused_with_the_cause(text, message):
    with pytest.raises(subgame.GameError, match=message):
        subgame.solve(subgame.parse(HEAD + text))


def test_names_are_never_read_by_sympy():
    game = subgame.continuous_game(
        {"A": "lambda in [0, inf)"},
        {"A": "lambda*(E - lambda) + I"},
        parameters={"E": None, "I": None},
        assume="E > 0",
    )
    assert subgame.solve(game).to_dict()["equilibria"][0]["play"] == {"lambda": "E/2"}


def rules(**values):
    return {name: always(value) for name, value in values.items()}


@pytest.mark.parametrize(
    ("name", "offered", "objection"),
    [
        ("cournot-duopoly", rules(q1=4, q2=4), "One can gain"),
        ("cournot-duopoly", rules(q1=-1, q2=3), "not always within its range"),
        ("cournot-duopoly", rules(q1=4, q2=symbol("q1") - 1), "which its mover does not know"),
        ("stackelberg-duopoly", rules(q1=4, q2=4), "Follower can gain"),  # Nash, but not subgame perfect
        ("hotelling-line", rules(x=0, y=0), "One can gain"),
    ],
)
def test_a_false_equilibrium_is_a_fault(name, offered, objection):
    with pytest.raises(SolverFault, match=objection):
        judged(subgame.load(name).model, offered)


def test_a_false_reply_is_a_fault_in_floats_too():
    with pytest.raises(SolverFault, match="Follower can gain"):
        in_floats(subgame.load("stackelberg-duopoly").model, rules(q1=6, q2=3), 0.0)


@pytest.mark.parametrize("rule", [symbol("v1") / 3, 1 - symbol("v1"), sympy.S.Zero])
def test_a_false_bid_function_is_a_fault(rule):
    model = subgame.load("uniform-first-price").model
    with pytest.raises(SolverFault):
        judged_bids(model, auction_of(model), rule)


@pytest.mark.parametrize(
    ("error", "kind"), [(KeyboardInterrupt(), "interrupted"), (OutOfTime("late"), "time")]
)
def test_a_stop_keeps_what_was_found(error, kind):
    def stop_at_the_second(text, done):
        if text == "testing candidate 2":
            raise error

    game = subgame.continuous_game(
        {"A": "x in [0, 1]", "B": "y in [0, 1]"}, {"A": "x*(2*y - 1)", "B": "y*(2*x - 1)"}
    )
    with reporting_progress(stop_at_the_second):
        answer = subgame.solve(game)
    assert (len(answer.equilibria), answer.stopped.kind) == (1, kind)


def test_check_gives_the_supremum_of_each_gain():
    verdict = subgame.check("bertrand-duopoly", {"One": {"p1": 4}, "Two": {"p2": "4"}})
    assert (verdict.payoffs, verdict.gains) == ((6, 6), (Fraction(6), Fraction(6)))
    threat = subgame.check("stackelberg-duopoly", {"q1": 4, "q2": 4})
    assert threat.regret == 0 and "not subgame perfect" in threat.notes[0]


@pytest.mark.parametrize("format", ["game", "json"])
@pytest.mark.parametrize("name", ["cournot-private-cost", "invest-then-compete", "uniform-all-pay"])
def test_games_are_written_and_read_back(name, format):
    game = subgame.load(name)
    again = subgame.parse(subgame.to_text(game, format))
    assert (again.types, again.moves, again.payoffs, again.parameters) == (
        game.types,
        game.moves,
        game.payoffs,
        game.parameters,
    )


def test_a_game_on_a_grid_says_so():
    assert "actions Firm 1: x in [0, 6]" in " ".join(str(subgame.solve("cournot", pure=True)).split())
    formulas = subgame.parse("players: A\nactions A: q = 1..5\npayoff A: q*(5 - q)")
    assert "on a grid" in str(subgame.solve(formulas))
    assert "on a grid" not in str(subgame.solve(subgame.table_from_arrays([[1, 2, 3, 4]], [[1, 2, 3, 4]])))


def test_a_finite_game_loads_neither_library():
    code = "import sys, subgame; str(subgame.solve('entry')); subgame.load('common-pasture'); "
    code += "print({'sympy', 'z3'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"
