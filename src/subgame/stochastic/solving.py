"""Stationary (Markov perfect) equilibria: all of them where that can be proved, and otherwise one."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from subgame.answers.request import Request
from subgame.base.budget import Budget
from subgame.base.errors import GameError, SolverFault, did_you_mean
from subgame.base.reasons import INTERRUPTED, Reason
from subgame.base.voice import option
from subgame.games.game import why_in_letters
from subgame.games.states import Stationary
from subgame.games.stochastic import StochasticGame
from subgame.judge.stochastic import assess, is_distribution
from subgame.stochastic.answer import MarkovAnswer, StationaryEquilibrium, equilibrium_of
from subgame.stochastic.homotopy import Path
from subgame.stochastic.working import working

METHODS = ("enumerate", "path")
TOLERANCE = 1e-10  # the regret to accept, as a share of the largest value that the payoffs allow
MOST_SUPPORTS = 7_000  # of one block, unless the method is asked for
MOST_PURE = 100_000
MOST_LISTED = 200
_MOST_SUPPORTS_ASKED = 10**8
_MOST_STATES_IN_A_BLOCK = 60
_PATHS = 5  # each with other weights, should one be lost
_SIMPLE = 10_000  # the denominator up to which floats are tried as fractions


def solve(game: StochasticGame, request: Request) -> MarkovAnswer:
    if game.pool.unset:
        problem, remedy = why_in_letters(game, None)
        raise GameError(f"{problem}, but a game that loops is solved in numbers", remedy)
    if request.method not in (None, *METHODS):
        remedy = did_you_mean(request.method or "", METHODS, "methods")
        raise GameError(f"a game that loops has no method '{request.method}'", remedy)
    if request.pure and request.method == "path":
        raise GameError("the path may end in a mixed equilibrium", f"Leave out {option('pure')}.")
    search = _Search(game, request)
    with request.budget.guard() as stop:
        search.run()
    steps = working(game, search.found) if request.explain else ()
    return MarkovAnswer(
        game=game,
        concept=request.concept,
        pure=request.pure,
        method=search.method,
        stopped=stop.reason or search.stopped,
        equilibria=tuple(search.found),
        nearest=None if search.found else search.best,
        notes=tuple(search.notes),
        steps=steps,
    )


class _Search:
    """Filled in as it goes, so that the time limit and Ctrl-C lose nothing."""

    def __init__(self, game: StochasticGame, request: Request) -> None:
        self.game, self.request, self.budget = game, request, request.budget
        self.tolerance = TOLERANCE * game.value_scale
        self.found: list[StationaryEquilibrium] = []
        self.best: StationaryEquilibrium | None = None  # while the path has not reached its end
        self.method, self.notes = "trying every support", list[str]()
        self.stopped: str | None = Reason("one equilibrium was asked for")

    def run(self) -> None:
        if self.request.method != "path":
            with self.budget.guard() as stop:
                self.list_all(self.budget if self.request.pure else self.budget.share(0.8))
            self.stopped = stop.reason or self.stopped
        if not self.found and not self.request.pure and self.stopped != INTERRUPTED:
            self.find_one()
        if self.found and self.stopped and len(self.game.players) == 2 and self.game.is_constant_sum:
            self.notes.append("The game is zero-sum, so every equilibrium has these values.")

    def list_all(self, budget: Budget) -> None:
        from subgame.stochastic.enumeration import Enumeration, blocks_of, count_supports

        game, pure = self.game, self.request.pure
        most = _MOST_SUPPORTS_ASKED if self.request.method else MOST_PURE if pure else MOST_SUPPORTS

        def fits(states: list[int]) -> bool:
            return len(states) <= _MOST_STATES_IN_A_BLOCK and count_supports(game, states, pure) <= most

        blocks, whole = blocks_of(game), list(range(len(game.states)))
        if not all(map(fits, blocks)):
            self.stopped = Reason("the game is too large to try every support")
            return
        while True:
            search, before = Enumeration(game, blocks, pure, budget), self.found
            self.found = []
            try:
                for mixes in search.equilibria():
                    if len(self.found) == MOST_LISTED:
                        self.stopped = Reason(f"there are more than {MOST_LISTED}")
                        return
                    self.admit(mixes, strict=not search.rounded)
            except BaseException:
                self.found = max(self.found, before, key=len)
                raise
            if not search.rounded or not fits(whole):
                break
            blocks = [whole]  # taken together, the states need no rounded value
        self.method = f"trying every support ({search.tried:,}), in exact arithmetic"
        doubts = {
            "ties leave a continuum of equilibria, of which these are some": search.continuum,
            "the equations of some supports were too hard to settle": search.undecided,
            "some states were solved from rounded values of later ones": search.rounded,
        }
        self.stopped = next((Reason(text) for text, holds in doubts.items() if holds), None)

    def judged(self, mixes: Stationary) -> StationaryEquilibrium:
        if not is_distribution(self.game, mixes):
            raise SolverFault("a stationary strategy is no probability distribution")
        return equilibrium_of(self.game, mixes, assess(self.game, mixes, self.budget))

    def passes(self, found: StationaryEquilibrium) -> bool:
        return bool(found.regret <= (self.tolerance if isinstance(found.regret, float) else 0))

    def admit(self, mixes: Stationary, strict: bool) -> None:
        if self.passes(found := self.judged(mixes)):
            self.found.append(found)
        elif strict:
            raise SolverFault(f"the judge rejects a stationary equilibrium: its regret is {found.regret}")

    def find_one(self) -> None:
        self.method = "following an interior path from random play"
        for mixes in self.candidates():
            if self.passes(found := self.judged(mixes)):
                self.found = [found]
                return
            if self.best is None or found.regret < self.best.regret:
                self.best = found
        self.stopped = Reason("the path to an equilibrium was lost", remedy=f"try another {option('seed')}")

    def candidates(self) -> Iterator[Stationary]:
        for attempt in range(_PATHS):
            for mixes in Path(self.game, (abs(self.request.seed), attempt)).candidates(self.budget):
                if len(mixes) <= _MOST_STATES_IN_A_BLOCK and (simple := _in_simple_fractions(mixes)):
                    yield simple
                yield mixes


def _in_simple_fractions(mixes: Stationary) -> Stationary | None:
    simple = [[[Fraction(p).limit_denominator(_SIMPLE) for p in mix] for mix in own] for own in mixes]
    pairs = [pair for both in zip(simple, mixes, strict=True) for pair in zip(*both, strict=True)]
    near = all(
        sum(new) == 1 and all(abs(float(a) - b) < 1e-9 for a, b in zip(new, old, strict=True))
        for new, old in pairs
    )
    return simple if near else None
