"""Exact Nash equilibria of two players: all of them where that is within reach, and otherwise one."""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from contextlib import suppress
from fractions import Fraction
from functools import cached_property
from itertools import islice, pairwise

from subgame.answers.request import Findings, Request
from subgame.base.budget import Budget, OutOfTime
from subgame.base.errors import GameError
from subgame.base.limits import MAX_LISTED
from subgame.base.reasons import Reason, reworded
from subgame.base.voice import option
from subgame.exact.vertices.double_description import TooManyRays
from subgame.games.finite import FiniteGame
from subgame.games.plans import count_reduced_plans
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.solvers.extreme_equilibria import MAX_CORNERS, Pair, extreme_pairs, grouped
from subgame.solvers.sequence_form import Plan, SequenceForm, sequence_form
from subgame.solvers.undominated import Undominated

TWO_PLAYER_METHODS = ("enumerate", "lp", "lemke")

# Past these sizes a game is not enumerated unless the user asks for that method.
_ENUMERATED_SEQUENCES = 300
_TREE_CORNERS = 40_000
_MINIMAX_CORNERS = 6_000  # fewer, since the value and one equilibrium are already in hand
_INDUCTION_CORNERS = 2_500  # fewer, since backward induction answers at once
_LONG_CORNERS = 1_000  # fewer again, where every corner is costly or success is unlikely:
_LONG_SEQUENCES, _MANY_PLANS = 100, 5_000

_SMALL_SEQUENCES = 16  # up to here, enumeration is quicker than any preparation
_WALKED_SUPPORTS = 1_000_000  # from here on, the compiled walk repays the loading of Numba
_NARROW_STRATEGIES = 8  # so few for one player that only their vertices need be listed
_WALKED_STRATEGIES = 62  # a basis must fit in the bits of one integer
_FLOAT_SPREAD = 10**7  # the range of the payoffs, over the median gap between them
_SHARE_FOR_ENUMERATION = 0.85  # of the time; the rest is kept for finding one equilibrium
_SECONDS_TO_SALVAGE = 2.0
_SAMPLE = 100


def find_two_player(game: FiniteGame, request: Request, findings: Findings) -> None:
    if len(game.players) > 2:
        raise GameError(f"the method '{request.method}' is for two players", f"Leave out {option('method')}.")
    if request.method == "lp" and len(game.players) == 2 and not game.is_constant_sum:
        raise GameError(
            "the method 'lp' needs payoffs with a constant sum", f"Use {option('method', 'lemke')}."
        )
    _Search(game, request, findings).run()


class _Search:
    def __init__(self, game: FiniteGame, request: Request, findings: Findings) -> None:
        self.game, self.request, self.findings = game, request, findings
        findings.method = f"vertex enumeration{' in sequence form' if isinstance(game, Tree) else ''}"
        self.shrunk = None
        if isinstance(game, Table) and len(game.players) == 2 and game.slot_count > _SMALL_SEQUENCES:
            self.shrunk = Undominated(game, request.budget)
        self.solved = self.shrunk.table if self.shrunk else game
        self.constant_sum = len(game.players) == 2 and self.solved.is_constant_sum
        # With --vary, the values are formulas.
        self.rational = all(isinstance(value, Fraction) for value in game.values)
        self.starts_from_minimax = (
            self.rational and self.constant_sum and self.solved.slot_count > _SMALL_SEQUENCES
        )

    @cached_property
    def form(self) -> SequenceForm:
        return sequence_form(self.solved, self.request.budget)

    def run(self) -> None:
        findings, method = self.findings, self.request.method
        if method in ("lp", "lemke"):
            findings.stopped = "this method finds one equilibrium"
        elif method is None and self.is_too_large():
            findings.stopped = Reason("the game is too large to list all equilibria", remedy=_try_anyway())
        else:
            try:
                self.find_all()
            except OutOfTime as error:
                findings.stopped = reworded(error.reason, f"{error} before all equilibria were listed")
            except TooManyRays:
                hint = _try_anyway() if self.most_corners() < MAX_CORNERS else ""
                findings.stopped = Reason("there are too many vertices to list all equilibria", remedy=hint)
        if not findings.profiles:
            if method is None and isinstance(self.game, Tree) and self.game.is_perfect_information:
                self.induct(self.game)
            else:
                self.find_one()
        if self.constant_sum and self.game.is_constant_sum and not findings.complete:
            findings.notes.append("The payoffs have a constant sum, so every equilibrium pays the same.")

    def is_too_large(self) -> bool:
        game = self.solved
        if isinstance(game, Table):
            return (
                len(game.shape) == 2 and not self.constant_sum and min(game.shape) > _WALKED_STRATEGIES // 2
            )
        return game.slot_count > _ENUMERATED_SEQUENCES

    def most_corners(self) -> int:
        game = self.solved
        if self.request.method is not None:
            return MAX_CORNERS
        if self.starts_from_minimax:
            return _MINIMAX_CORNERS
        if not isinstance(game, Tree):
            return MAX_CORNERS
        plans = max(count_reduced_plans(game, player) for player in range(len(game.players)))
        if game.slot_count > _LONG_SEQUENCES or plans > _MANY_PLANS:
            return _LONG_CORNERS
        return _INDUCTION_CORNERS if game.is_perfect_information else _TREE_CORNERS

    def induct(self, tree: Tree) -> None:
        from subgame.games.decomposition import Decomposition
        from subgame.solvers.backward.pure import PureInduction

        self.findings.method = "backward induction"
        induction = PureInduction(Decomposition(tree), self.request.budget, narrow=True)
        self.findings.add(induction.profile(induction.groups[0]))

    def find_one(self) -> Pair:
        if self.constant_sum and self.request.method != "lemke":
            from subgame.solvers.zero_sum import minimax_plans as plans_of

            self.findings.method = "linear programming"
        else:
            from subgame.solvers.lemke import lemke_plans as plans_of

            self.findings.method = "Lemke's method"
        plans = plans_of(self.form, self.request.budget)
        self.findings.add(self.profile(*next(self.lifted([plans]))))
        return plans

    def find_all(self) -> None:
        game, method, budget = self.solved, self.findings.method, self.request.budget
        if self.starts_from_minimax:
            minimax = self.find_one()
            found = extreme_pairs(self.form, budget, self.most_corners(), minimax)
            self.record(found, f"linear programming, then {method}")
        elif self.rational and isinstance(game, Table) and _suits_the_walk(game):
            self.record(_walked(game, budget), "vertex enumeration by lexicographic pivoting")
        else:
            found = extreme_pairs(self.form, budget.share(_SHARE_FOR_ENUMERATION), self.most_corners())
            self.record(found, method)

    def record(self, found: Iterable[Pair], method: str) -> None:
        """Whatever stops the search, what it had found is kept."""
        findings = self.findings
        pairs: list[Pair] = []
        try:
            pairs.extend(islice(self.lifted(found), MAX_LISTED + 1))
            if len(pairs) > MAX_LISTED:
                findings.stopped = f"there are more than {MAX_LISTED:,} extreme equilibria, too many to list"
                pairs = self.sample(pairs)
            else:
                pairs, findings.continua = grouped(pairs, self.request.budget)
                findings.complete = True
        except TooManyRays:
            pairs = self.sample(pairs)
            raise
        finally:
            if pairs:
                findings.method = method
                findings.profiles = [(self.profile(*pair), ()) for pair in pairs[:MAX_LISTED]]

    def sample(self, pairs: list[Pair]) -> list[Pair]:
        """Of a list that cannot be finished, a few will do; they say less than backward induction does."""
        if self.request.method is not None:
            return pairs
        return [] if isinstance(self.game, Tree) and self.game.is_perfect_information else pairs[:_SAMPLE]

    def lifted(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        for pair in pairs:
            yield from self.shrunk.lifted(*pair) if self.shrunk else [pair]

    def profile(self, first: Plan, second: Plan) -> Profile:
        if self.shrunk is None:
            return self.form.profile(first, second)
        return Profile(self.game, (*first[1:], *second[1:]))


def _walked(table: Table, budget: Budget) -> Iterator[Pair]:
    from subgame.solvers.table_walk import TableWalk

    walk = TableWalk(table)
    try:
        walk.run(budget.share(_SHARE_FOR_ENUMERATION))
    except (OutOfTime, TooManyRays, KeyboardInterrupt):
        with suppress(OutOfTime):  # which must not replace the reason for stopping
            yield from walk.equilibria(Budget(_SECONDS_TO_SALVAGE))
        raise
    yield from walk.equilibria(budget)


def _suits_the_walk(table: Table) -> bool:
    size = sum(table.shape)
    return (
        len(table.shape) == 2
        and min(table.shape) > _NARROW_STRATEGIES
        and size <= _WALKED_STRATEGIES
        and math.comb(size, table.shape[0]) >= _WALKED_SUPPORTS
        and not _dwarfs_its_gaps(table)
    )


def _dwarfs_its_gaps(table: Table) -> bool:
    """Beside a few huge payoffs, floats cannot tell the others apart, and the walk loses its speed."""
    for cells in table.cells:
        paid = sorted({table.values[k] for k in cells.ravel().tolist()})
        gaps = sorted(b - a for a, b in pairwise(paid))
        if gaps and paid[-1] - paid[0] > _FLOAT_SPREAD * gaps[(len(gaps) - 1) // 2]:
            return True
    return False


def _try_anyway() -> str:
    return f"{option('method', 'enumerate')} tries for longer"
