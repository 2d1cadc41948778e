import gc
import os
import signal
import threading

import pytest
import sympy

from subgame.base.budget import Budget
from subgame.base.expressions import parse_condition, parse_symbolic
from subgame.exact.symbolic.printing import condition_text, expression_of, text_of, tidy
from subgame.exact.symbolic.prover import Prover
from subgame.exact.symbolic.stopping import stoppable
from subgame.exact.symbolic.terms import symbol, to_boolean, to_sympy


def formula(text):
    return to_sympy(parse_symbolic(text))


def condition(text):
    return to_boolean(parse_condition(text))


@pytest.mark.parametrize(
    "text",
    [
        "(a - c)/2",
        "(12 - q)/2",
        "sqrt(5)/2",
        "-a/(2*b)",
        "x**(1/3)",
        "3*log(3) - 2",
        "1/(a + b)**2",
        "max(0, a - b)",
        "a if a > b else b",
        "exp(-x)",
    ],
)
def test_formulas_print_as_people_write_them(text):
    assert text_of(tidy(formula(text))) == text
    assert to_sympy(expression_of(formula(text))) == formula(text)


def test_conditions_print_without_minus_signs():
    assert condition_text(condition("a - 2*c2 + c1 > 0")) == "a + c1 > 2*c2"
    assert condition_text(condition("2*x > 1 and 3 - x >= 0")) == "1/2 < x <= 3"


@pytest.mark.parametrize(
    ("claim", "verdict"),
    [
        ("(a - c)/2 > 0", True),
        ("c/a > 1", False),
        ("a > 2*c", None),
        ("sqrt(a) > sqrt(c)", True),
        ("a^(2/3) > c^(2/3)", True),
        ("max(a, c) = a", True),
        ("abs(c - a) = a - c", True),
        ("(1 if a > c else 2) = 1", True),
        ("3*log(1 + a) - a <= 3*log(3) - 2", True),
        ("3*log(1 + a) - a < 3*log(3) - 2", None),
        ("exp(a) > exp(c)", True),
    ],
)
def test_inequalities_are_decided_under_assumptions(claim, verdict):
    assert Prover(condition("a > c > 0")).decide(condition(claim)) is verdict


@pytest.fixture
def no_collection():
    """Hypothesis has a callback on the collector, in which Python would drop the interruption."""
    gc.disable()
    yield
    gc.enable()


def hard_for_z3():
    xs = [symbol(f"x{k}") for k in range(7)]
    ring = zip(xs, xs[1:] + xs[:1], xs[2:] + xs[:2], strict=True)
    Prover().witness(
        sympy.And(
            *(sympy.Eq(x**5 * y - 3 * y**4 * z + z**3 * x**2, k + 2) for k, (x, y, z) in enumerate(ring))
        )
    )


def hard_for_sympy():
    sympy.expand(sum(symbol(f"x{k}") for k in range(12)) ** 14)


@pytest.mark.parametrize("work", [hard_for_z3, hard_for_sympy])
def test_the_time_limit_stops_both_libraries(work, no_collection):
    budget = Budget(0.15)
    with budget.guard() as stop, stoppable(budget):
        work()
    assert stop.reason.kind == "time"


@pytest.mark.parametrize("work", [hard_for_z3, hard_for_sympy])
def test_ctrl_c_stops_both_libraries(work, no_collection):
    budget = Budget(20)
    with budget.guard() as stop, stoppable(budget):
        threading.Timer(0.15, os.kill, (os.getpid(), signal.SIGINT)).start()
        work()
    assert stop.reason.kind == "interrupted"
