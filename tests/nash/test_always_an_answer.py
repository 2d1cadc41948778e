"""Solves of every concept are stopped at many points, in each of three ways, and none comes back empty."""

import time
from types import SimpleNamespace

import numpy as np
import pytest

import subgame
from subgame.base import budget
from subgame.base.reasons import kind_of

RANDOM = np.random.default_rng(4)
CYCLE = np.roll(np.eye(10, dtype=int), 1, axis=0) * 999
GAMES = {
    "small table": subgame.load("rock-paper-scissors"),
    "no pure one": subgame.table_from_arrays(
        *RANDOM.integers(0, 500, (2, 10, 10)) + np.array([CYCLE, 999 * np.eye(10)])
    ),
    "pure ones": subgame.table_from_arrays(
        *RANDOM.integers(0, 900, (2, 10, 10)) + np.diag([999] * 3 + [0] * 7)
    ),
    "three players": subgame.table_from_arrays(*RANDOM.integers(0, 100, (3, 2, 2, 2))),
    **{name: subgame.load(name) for name in ("entry", "beer-quiche", "kuhn", "centipede")},
}
CONCEPTS = (
    "nash",
    "spne",
    "pbe",
    "sequential",
    "perfect",
    "intuitive",
    "correlated",
    "coarse-correlated",
    "qre",
)
CASES = [
    *(("nash", name) for name in GAMES),
    *((concept, "beer-quiche") for concept in CONCEPTS[1:]),
    *((concept, name) for concept in ("spne", "sequential", "perfect") for name in ("entry", "centipede")),
    *((concept, "small table") for concept in ("perfect", "correlated", "qre")),
]


@pytest.fixture
def stopped_at(monkeypatch):
    """Solve, with a stop at the given look at the clock. Returns the answer and the number of looks."""
    check = budget.Budget.check

    def solve(game, concept, point, kind):
        looks, clock = [0], [time.monotonic()]

        def watched(self, *progress):
            looks[0] += 1
            if looks[0] == point and kind == "time":
                clock[0] += 1000
            elif looks[0] == point:
                raise KeyboardInterrupt if kind == "interrupted" else MemoryError
            check(self, *progress)

        monkeypatch.setattr(budget, "time", SimpleNamespace(monotonic=lambda: clock[0]))
        monkeypatch.setattr(budget.Budget, "check", watched)
        return subgame.solve(game, concept), looks[0]

    return solve


@pytest.mark.parametrize(("concept", "name"), CASES)
def test_no_stop_leaves_an_empty_answer(concept, name, stopped_at):
    whole, looks = stopped_at(GAMES[name], concept, 0, None)
    for k, point in enumerate(np.unique(np.geomspace(1, looks, 7).astype(int)).tolist()):
        for kind in ("time", "interrupted", "memory")[k % 3 if k else 0 :][: 1 if k else 3]:
            answer, _ = stopped_at(GAMES[name], concept, point, kind)
            assert answer.equilibria and answer.reached is not False, (point, kind)
            if answer.complete:
                assert len(answer.equilibria) == len(whole.equilibria), (point, kind)
            assert point > 1 or answer.complete or kind_of(answer.stopped) == kind
