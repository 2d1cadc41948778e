"""The table of concepts, which the command line, the page, sweeps and the checks of options all read.

Functions are named as entry points are, so that a command imports only the topic that it needs.
"""

from __future__ import annotations

import pkgutil
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import partial
from typing import Any

from subgame.answers.answer import Answer
from subgame.answers.request import Request
from subgame.base.errors import GameError, did_you_mean
from subgame.base.voice import option
from subgame.games.game import Game, why_in_letters
from subgame.games.rules_game import RulesGame
from subgame.render.words import listing

LETTERS = "letters"  # as a kind of game: a finite one with a parameter that is varied or unset


@dataclass(frozen=True)
class Solver:
    """`function(game, request)` returns an Answer, whose equilibria have passed the module `judge`.

    It takes these `options` of `solve`, beside `explain`, `seed` and `time_limit`, which all take.
    A solver for rules may return None, to have their tree solved instead.
    """

    function: str
    judge: str
    options: tuple[str, ...] = ()


@dataclass(frozen=True)
class Concept:
    """`label` is for menus, and `title` stands before "equilibrium".

    `solvers` is by kind of game. One of `methods` takes over, whatever the kind, when it is asked for.
    """

    name: str
    label: str
    title: str
    solvers: Mapping[str, Solver]
    methods: Mapping[str, Solver] = field(default_factory=dict)

    @property
    def options(self) -> set[str]:
        return {name for solver in self.solvers.values() for name in solver.options}

    def solve(self, game: Game, request: Request) -> Answer:
        answer = None
        if solver := self.methods.get(request.method or ""):
            answer = self._apply(solver, game.kind, game, request)
        elif isinstance(game, RulesGame):
            if request.vary is None and game.kind in self.solvers:
                answer = self._run(game.kind, game, request)
            game = game if answer else game.tree
        if answer is None:
            in_letters = game.kind == "finite" and (request.vary is not None or bool(game.pool.unset))
            answer = self._run(LETTERS if in_letters else game.kind, game, request)
        return replace(answer, concept_title=self.title)

    def _run(self, kind: str, game: Game, request: Request) -> Any:
        if (solver := self.solvers.get(kind)) is None:
            others = [concept.name for concept in concepts_for(kind)]
            if kind == LETTERS:
                problem, remedy = why_in_letters(game, request.vary)
                raise GameError(f"{problem}, and only {listing(others)} are solved in letters", remedy)
            remedy = f"Use {listing((option('concept', name) for name in others), 'or')}."
            raise GameError(f"{option('concept', self.name)} does not apply to {game.noun}", remedy)
        return self._apply(solver, kind, game, request)

    def _apply(self, solver: Solver, kind: str, game: Game, request: Request) -> Any:
        for name in request.given_options():
            if name not in solver.options:
                raise self._misplaced(name, kind, game, request)
        solve = partial(entry_point(solver.function), game)
        answer = solve(request)
        if kind == "finite" and not answer.equilibria and not answer.complete:
            return entry_point("nash.rescue:rescued")(answer, request, solve)
        return answer

    def _misplaced(self, name: str, kind: str, game: Game, request: Request) -> GameError:
        flag = option(name.replace("_", "-"))
        if kind == LETTERS and name in self.options:
            problem, remedy = why_in_letters(game, request.vary)
            return GameError(f"{problem}, but {flag} needs numbers", remedy)
        taking = [concept.name for concept in concepts_for(kind) if name in concept.solvers[kind].options]
        if not taking:
            return GameError(f"{flag} does not apply to {game.noun}", "Leave it out.")
        remedy = f"Leave it out, or use {option('concept', taking[0])}."
        return GameError(f"{flag} does not apply to {option('concept', self.name)}", remedy)


_PURE = ("pure",)
_SEARCH = ("pure", "epsilon", "method")
_LONG_SEARCH = (*_SEARCH, "checkpoint", "iterations", "update_rule")
_IN_LETTERS = Solver("parametric.solving:solve", "responses", ("pure", "vary"))
_BELIEFS_IN_LETTERS = Solver("parametric.solving:solve", "assessments", ("pure", "vary"))
_CONTINUOUS = Solver("parametric.continuous:solve", "continuous", ("pure", "vary"))
_BY_SEARCH = {"search": Solver("search.solving:solve", "proofs", ("pure", "method"))}
_CORRELATED = {"finite": Solver("correlated.solving:solve", "correlation", ("objective",))}
_BARGAINING = {"bargaining": Solver("bargaining.solving:solve", "bargaining")}
_COALITIONS = {"coalitions": Solver("coalitions.solving:solve", "coalitions")}

# fmt: off
_TABLE = (
    Concept("nash", "Nash", "Nash", {
        "finite": Solver("nash.concepts:nash", "responses", _LONG_SEARCH),
        "rules": Solver("search.positions:solve", "positions", _LONG_SEARCH),
        LETTERS: _IN_LETTERS,
        "continuous": _CONTINUOUS,
        "holdem": Solver("holdem.solving:solve", "holdem", ("epsilon", "checkpoint")),
        "alike": Solver("alike.pure:solve", "alike", _PURE),
    }, _BY_SEARCH),
    Concept("spne", "Subgame perfect", "subgame-perfect", {
        "finite": Solver("nash.concepts:subgame_perfect", "subgames", _SEARCH),
        "rules": Solver("search.positions:solve", "positions", _SEARCH),
        LETTERS: _IN_LETTERS,
        "continuous": _CONTINUOUS,
        **_BARGAINING,
    }, _BY_SEARCH),
    Concept("pbe", "Weak perfect Bayesian", "weak perfect Bayesian", {
        "finite": Solver("beliefs.perfect_bayesian:solve", "assessments", _PURE),
        LETTERS: _BELIEFS_IN_LETTERS,
    }),
    Concept("sequential", "Sequential", "sequential", {
        "finite": Solver("beliefs.sequential:solve", "assessments", _PURE),
        LETTERS: _BELIEFS_IN_LETTERS,
    }),
    Concept("perfect", "Trembling-hand perfect", "trembling-hand perfect", {
        "finite": Solver("beliefs.trembling_hand:solve", "assessments", _PURE),
    }),
    Concept("intuitive", "Intuitive criterion", "intuitive", {
        "finite": Solver("beliefs.intuitive:solve", "assessments", _PURE),
        LETTERS: _BELIEFS_IN_LETTERS,
    }),
    Concept("symmetric", "Symmetric", "symmetric", {
        "finite": Solver("alike.symmetric:solve", "responses"),
        "alike": Solver("alike.symmetric:solve", "alike"),
    }),
    Concept("correlated", "Correlated", "correlated", _CORRELATED),
    Concept("coarse-correlated", "Coarse correlated", "coarse-correlated", _CORRELATED),
    Concept("qre", "Quantal response", "logit quantal response", {
        "finite": Solver("quantal.response:solve", "quantal", ("precision",)),
    }),
    Concept("markov", "Markov perfect", "Markov perfect", {
        "stochastic": Solver("stochastic.solving:solve", "stochastic", ("pure", "method")),
    }),
    Concept("nash-bargaining", "Nash bargaining", "Nash bargaining", _BARGAINING),
    Concept("kalai-smorodinsky", "Kalai–Smorodinsky", "Kalai–Smorodinsky", _BARGAINING),
    Concept("shapley", "Shapley value", "Shapley", _COALITIONS),
    Concept("banzhaf", "Banzhaf index", "Banzhaf", _COALITIONS),
    Concept("core", "Core", "core", _COALITIONS),
    Concept("nucleolus", "Nucleolus", "nucleolus", _COALITIONS),
)
# fmt: on
CONCEPTS = {concept.name: concept for concept in _TABLE}

# For each kind of game, `function(game, proposal, budget)` judges a strategy that a user hands in.
CHECKS = {
    "finite": "beliefs.checking:check",
    "rules": "search.checking:check",
    "continuous": "continuous.checking:check",
    "holdem": "holdem.checking:check",
    "stochastic": "stochastic.checking:check",
    "alike": "alike.checking:check",
}


def concept_named(name: object) -> Concept:
    if (key := str(name).lower()) not in CONCEPTS:
        raise GameError(f"there is no concept '{key}'", did_you_mean(key, CONCEPTS))
    return CONCEPTS[key]


def concepts_for(kind: str) -> list[Concept]:
    return [concept for concept in CONCEPTS.values() if kind in concept.solvers]


def entry_point(name: str) -> Any:
    """The function 'module:name' of this package."""
    return pkgutil.resolve_name(f"subgame.{name}")
