"""Exact Nash equilibria of two players: all of them where that is within reach, and otherwise one."""

from __future__ import annotations

import math
from fractions import Fraction
from functools import cached_property
from itertools import islice

from subgame.build.plans import count_reduced_plans
from subgame.model.budget import Budget, OutOfTime
from subgame.model.errors import GameError
from subgame.model.game import Game
from subgame.model.limits import MAX_LISTED
from subgame.model.profile import Profile
from subgame.model.request import Findings, Request
from subgame.model.table import Table
from subgame.model.tree import Tree
from subgame.solvers.double_description import TooManyRays
from subgame.solvers.extreme_equilibria import MAX_CORNERS, Extremes, extreme_equilibria, grouped
from subgame.solvers.sequence_form import Plan, SequenceForm, sequence_form
from subgame.solvers.undominated import Undominated

TWO_PLAYER_METHODS = ("enumerate", "lp", "lemke")

# Past these sizes a game is not enumerated unless the user asks for that method.
_ENUMERATED_PLANS = 5_000
_ENUMERATED_SEQUENCES = 300
_ENUMERATED_CORNERS = 40_000
_MINIMAX_CORNERS = 6_000  # fewer, since the value and one equilibrium are already in hand
_LONG_SEQUENCES, _LONG_CORNERS = 100, 1_000  # fewer again, since every corner is costly

_SMALL_SEQUENCES = 16  # up to here, enumeration is quicker than any preparation
_WALKED_SUPPORTS = 300_000  # from here on, the compiled walk repays the loading of Numba
_WALKED_STRATEGIES = 62  # a basis must fit in the bits of one integer
_SHARE_FOR_ENUMERATION = 0.85  # of the time; the rest is kept for finding one equilibrium
_SECONDS_TO_SALVAGE = 2.0
_TRY_ANYWAY = " (--method enumerate tries for longer)"


def find_two_player(game: Game, request: Request, findings: Findings) -> None:
    if len(game.players) > 2:
        raise GameError(f"the method '{request.method}' is for two players", "Leave out --method.")
    if request.method == "lp" and len(game.players) == 2 and not game.is_constant_sum:
        raise GameError("the method 'lp' needs payoffs with a constant sum", "Use --method lemke.")
    _Search(game, request, findings).run()


class _Search:
    def __init__(self, game: Game, request: Request, findings: Findings) -> None:
        self.game, self.request, self.findings = game, request, findings
        findings.method = f"vertex enumeration{' in sequence form' if isinstance(game, Tree) else ''}"
        self.shrunk = None
        if isinstance(game, Table) and len(game.players) == 2 and game.slot_count > _SMALL_SEQUENCES:
            self.shrunk = Undominated(game, request.budget)
        self.solved = self.shrunk.table if self.shrunk else game
        self.constant_sum = len(game.players) == 2 and self.solved.is_constant_sum

    @cached_property
    def form(self) -> SequenceForm:
        return sequence_form(self.solved, self.request.budget)

    def run(self) -> None:
        findings, method = self.findings, self.request.method
        if method in ("lp", "lemke"):
            findings.stopped = "this method finds one equilibrium"
        elif method is None and self.is_too_large():
            findings.stopped = f"the game is too large to list all equilibria{_TRY_ANYWAY}"
        else:
            limited = method is None and isinstance(self.game, Tree)
            most = _LONG_CORNERS if self.game.slot_count > _LONG_SEQUENCES else _ENUMERATED_CORNERS
            try:
                self.find_all(most if limited else MAX_CORNERS)
            except OutOfTime as error:
                findings.stopped = f"{error} before all equilibria were listed"
            except TooManyRays:
                hint = _TRY_ANYWAY if method is None and (limited or self.constant_sum) else ""
                findings.stopped = f"there are too many vertices to list all equilibria{hint}"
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
        assert isinstance(game, Tree)
        plans = (count_reduced_plans(game, player) for player in range(len(game.players)))
        return game.slot_count > _ENUMERATED_SEQUENCES or (
            not self.constant_sum and max(plans) > _ENUMERATED_PLANS
        )

    def induct(self, tree: Tree) -> None:
        from subgame.build.stages import Stages
        from subgame.solvers.backward.pure import PureInduction

        self.findings.method = "backward induction"
        induction = PureInduction(Stages(tree), self.request.budget, narrow=True)
        self.findings.add(induction.profile(induction.groups[0]))

    def find_one(self) -> tuple[Plan, Plan]:
        if self.constant_sum and self.request.method != "lemke":
            from subgame.solvers.zero_sum import minimax_plans as plans_of

            self.findings.method = "linear programming"
        else:
            from subgame.solvers.lemke import lemke_plans as plans_of

            self.findings.method = "Lemke's method"
        plans = plans_of(self.form, self.request.budget)
        self.findings.add(self.profile(*plans))
        return plans

    def find_all(self, max_corners: int) -> None:
        game, method = self.solved, self.findings.method
        rational = all(isinstance(value, Fraction) for value in game.values)  # not formulas, as in --vary
        if rational and self.constant_sum and game.slot_count > _SMALL_SEQUENCES:
            minimax = self.find_one()
            most = _MINIMAX_CORNERS if self.request.method is None else max_corners
            self.record(extreme_equilibria(self.form, self.request.budget, most, minimax))
            self.findings.method = f"linear programming, then {method}"
            return
        budget = self.request.budget.share(_SHARE_FOR_ENUMERATION)
        if rational and isinstance(game, Table) and _suits_the_walk(game):
            self.walk(game, budget)
        else:
            self.record(extreme_equilibria(self.form, budget, max_corners))

    def walk(self, table: Table, budget: Budget) -> None:
        from subgame.solvers.pivoting.equilibria import TableWalk

        self.findings.method = "vertex enumeration by lexicographic pivoting"
        walk, pairs = TableWalk(table), []
        try:
            walk.run(budget)
        except (OutOfTime, TooManyRays, KeyboardInterrupt):
            for pair in islice(walk.equilibria(Budget(_SECONDS_TO_SALVAGE)), MAX_LISTED):
                self.findings.add(self.profile(*pair))
            raise
        for pair in islice(walk.equilibria(self.request.budget), MAX_LISTED + 1):
            pairs.append(pair)
            self.findings.add(self.profile(*pair))
        self.record(grouped(pairs, self.request.budget))

    def record(self, extremes: Extremes) -> None:
        findings = self.findings
        findings.profiles = [(self.profile(*pair), ()) for pair in extremes.pairs[:MAX_LISTED]]
        if len(extremes.pairs) > MAX_LISTED:
            findings.stopped = f"there are more than {MAX_LISTED:,} extreme equilibria, too many to list"
        else:
            findings.continua, findings.complete = extremes.continua, True

    def profile(self, first: Plan, second: Plan) -> Profile:
        if self.shrunk is None:
            return self.form.profile(first, second)
        return Profile(self.game, (*self.shrunk.lift(0, first)[1:], *self.shrunk.lift(1, second)[1:]))


def _suits_the_walk(table: Table) -> bool:
    size = sum(table.shape)
    return (
        len(table.shape) == 2
        and size <= _WALKED_STRATEGIES
        and math.comb(size, table.shape[0]) >= _WALKED_SUPPORTS
    )
