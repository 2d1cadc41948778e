"""The table of concepts is all that the fronts know of a concept."""

import importlib
import json
import sys
from concurrent.futures import ThreadPoolExecutor
from types import ModuleType

import pytest

import subgame
from subgame.answers.judged import judged_answer
from subgame.concepts import CHECKS, CONCEPTS, Concept, Solver, entry_point
from subgame.games.profile import Profile
from subgame.web import app
from subgame.web.fields import Fields
from subgame.web.jobs.catalog import text_of
from subgame.web.jobs.showing import show


@pytest.mark.parametrize("concept", CONCEPTS.values(), ids=CONCEPTS)
def test_every_solver_and_judge_exists(concept):
    for solver in concept.solvers.values():
        assert callable(entry_point(solver.function))
        assert importlib.import_module(f"subgame.judge.{solver.judge}")


def test_every_check_exists():
    assert all(callable(entry_point(name)) for name in CHECKS.values())


@pytest.mark.parametrize("name", [name for name, concept in CONCEPTS.items() if "finite" in concept.solvers])
def test_the_judge_that_the_table_names_is_consulted(name):
    game, ran = {"spne": "entry", "symmetric": "chicken"}.get(name, "beer-quiche"), set()
    sys.setprofile(lambda frame, *_: ran.add(frame.f_globals.get("__name__")))
    try:
        assert subgame.solve(game, name).equilibria
    finally:
        sys.setprofile(None)
    assert f"subgame.judge.{CONCEPTS[name].solvers['finite'].judge}" in ran


@pytest.fixture
def toy(monkeypatch):
    """One new module and one line in the table: equilibria in which everyone plays evenly."""

    def find(game, request, findings):
        findings.method = "trying even play"
        if not subgame.check(game, even := Profile.uniform(game)).regret:
            findings.add(even)
        findings.complete = True

    module = ModuleType("subgame.even")
    module.solve = lambda game, request: judged_answer(game, request, find)
    monkeypatch.setitem(sys.modules, module.__name__, module)
    line = Concept("even", "Even play", "even", {"finite": Solver("even:solve", "responses")})
    monkeypatch.setitem(CONCEPTS, "even", line)


def test_a_new_concept_is_on_the_command_line(toy, cli):
    assert (
        "1 even equilibrium (the only one; exact)"
        in cli("solve", "matching-pennies", "--concept", "even").out
    )
    assert "even" in cli("solve", "--help").out
    assert (
        "--pure does not apply to --concept even"
        in cli("solve", "chicken", "--concept", "even", "--pure").err
    )


def test_a_new_concept_is_on_the_page(toy):
    assert '"even": "Even play"' in app._concepts(None).body.decode()
    question = {"game": {"text": text_of("matching-pennies")}, "view": "equilibria", "concept": "even"}
    result = list(show(Fields({"question": question})))[-1]["result"]
    assert "1 even equilibrium" in result["html"] and "even equilibrium" in json.dumps(result["figure"])


def test_a_new_concept_is_in_sweeps(toy):
    with ThreadPoolExecutor(1) as executor:
        report = subgame.sweep("hawk-dove", {"V": [1, 3]}, fixed={"C": 6}, concept="even", executor=executor)
    assert [row["results"] for row in report.rows()] == [0, 1]
