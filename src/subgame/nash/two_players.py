"""Exact Nash equilibria of two players: some at once, and then all of them where that is within reach."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import cached_property
from itertools import islice

from subgame.answers.request import Claim, Findings, Request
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
from subgame.solvers.pure_nash import table_equilibria
from subgame.solvers.sequence_form import Plan, SequenceForm, sequence_form
from subgame.solvers.table_lists import is_hopeless, special_list
from subgame.solvers.undominated import Undominated

TWO_PLAYER_METHODS = ("enumerate", "lp", "lemke")

# Past these sizes a game is not enumerated unless the user asks for that method.
_ENUMERATED_SEQUENCES = 300
_TABLE_CORNERS = 400_000  # a few hundred megabytes
_TREE_CORNERS = 40_000
_MINIMAX_CORNERS = 6_000  # fewer, since the value and one equilibrium are already in hand
_INDUCTION_CORNERS = 2_500  # fewer, since backward induction answers at once
_LONG_CORNERS = 1_000  # fewer again, where every corner is costly or success is unlikely:
_LONG_SEQUENCES, _MANY_PLANS = 100, 5_000

_SMALL_SEQUENCES = 16  # up to here, enumeration is quicker than any preparation
LARGE_STRATEGIES = 100  # of a table; beyond this, its linear program is solved as a dense one
_SHARE_FOR_FIRST = 0.5  # of the time, for one equilibrium before the list
_SHARE_BESIDE_PURE = 0.1  # the same, where pure ones are in hand
_SHARE_FOR_ENUMERATION = 0.85  # while nothing is in hand; the rest is kept for finding one equilibrium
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
        findings.method = self.enumeration = (
            f"vertex enumeration{' in sequence form' * isinstance(game, Tree)}"
        )
        self.rational = game.pool.is_rational  # with --vary, the values are formulas
        self.small = game.slot_count <= _SMALL_SEQUENCES
        self.solved = game
        self.shrunk: Undominated | None = None
        self.minimax: Pair | None = None
        self.only_minimax = False  # whether it is proved to be the one equilibrium of `solved`
        self._form: SequenceForm | None = None

    def form(self, budget: Budget) -> SequenceForm:
        self._form = self._form or sequence_form(self.solved, budget)
        return self._form

    @cached_property
    def constant_sum(self) -> bool:
        return len(self.game.players) == 2 and self.solved.is_constant_sum

    @property
    def starts_from_minimax(self) -> bool:
        return self.rational and self.constant_sum and self.solved.slot_count > _SMALL_SEQUENCES

    def run(self) -> None:
        findings, method, budget = self.findings, self.request.method, self.request.budget
        if method in ("lp", "lemke"):
            findings.stopped = "this method finds one equilibrium"
            if method == "lp" or not self.rational:
                self.shrink()
        else:
            self.find_many()
        if not findings.profiles:
            self.find_one(budget)
        if not findings.complete and self.constant_sum and self.game.is_constant_sum:
            findings.notes.append("The payoffs have a constant sum, so every equilibrium pays the same.")

    def find_many(self) -> None:
        findings, budget = self.findings, self.request.budget
        prepared = self.rational and not self.small  # a small game's whole list comes as soon as one would
        all_pure = prepared and self.find_pure()
        self.shrink()
        too_large = self.request.method is None and self.is_too_large()
        if self.starts_from_minimax or (too_large and not findings.profiles):
            self.find_one(budget)
        elif prepared and self.solved.slot_count > _SMALL_SEQUENCES:
            with suppress(OutOfTime):
                self.find_one(budget.share(_SHARE_BESIDE_PURE if findings.profiles else _SHARE_FOR_FIRST))
        if too_large and not self.only_minimax:
            findings.stopped = Reason("the game is too large to list all equilibria", remedy=_try_anyway())
        else:
            try:
                self.find_all()
            except OutOfTime as error:
                findings.stopped = reworded(error.reason, f"{error} before all equilibria were listed")
            except TooManyRays:
                hint = _try_anyway() if self.request.method is None else ""
                findings.stopped = Reason("there are too many vertices to list all equilibria", remedy=hint)
        if all_pure and not findings.complete:
            pure = any(profile.is_pure for profile, _ in findings.profiles)
            findings.notes.append(Claim("Every pure one is listed.") if pure else "None is pure.")

    def shrink(self) -> None:
        if isinstance(self.game, Table) and len(self.game.players) == 2 and not self.small:
            self.shrunk = Undominated(self.game, self.request.budget)
            self.solved = self.shrunk.table

    def is_too_large(self) -> bool:
        if isinstance(self.solved, Table):
            return len(self.game.players) == 2 and is_hopeless(self.solved, self.constant_sum)
        return self.solved.slot_count > _ENUMERATED_SEQUENCES

    def most_corners(self) -> int:
        game = self.solved
        if self.request.method is not None:
            return MAX_CORNERS
        if self.starts_from_minimax:
            return _MINIMAX_CORNERS
        if not isinstance(game, Tree):
            return _TABLE_CORNERS
        plans = max(count_reduced_plans(game, player) for player in range(len(game.players)))
        if game.slot_count > _LONG_SEQUENCES or plans > _MANY_PLANS:
            return _LONG_CORNERS
        return _INDUCTION_CORNERS if game.is_perfect_information else _TREE_CORNERS

    def keep(self, profiles: Iterable[Profile], method: str) -> None:
        """Beside those that are in hand."""
        findings = self.findings
        known = [profile.probabilities for profile, _ in findings.profiles]
        for profile in profiles:
            if profile.probabilities not in known:
                if len(findings.profiles) == len(known):
                    findings.method = f"{findings.method}, then {method}" if known else method
                findings.add(profile)

    def find_pure(self) -> bool:
        """Those of a table, up to a point. Returns whether that was all of them."""
        if not isinstance(table := self.game, Table):
            return False
        most = min(_SAMPLE, MAX_LISTED)
        cells = list(islice(table_equilibria(table), most + 1))
        self.keep((Profile.from_choices(table, cell) for cell in cells[:most]), "best replies")
        return len(cells) <= most

    def find_one(self, budget: Budget) -> None:
        game, method = self.game, self.request.method
        inducts = isinstance(game, Tree) and method in (None, "enumerate") and game.is_perfect_information
        if inducts:
            self.keep([_induced(game, budget)], "backward induction")
            return
        plans, name = self.guided(budget) or self.pivoted(budget)
        self.minimax = plans if self.constant_sum else None
        if len(self.findings.profiles) < min(_SAMPLE, MAX_LISTED):
            self.keep([self.profile(*next(self.lifted([plans])))], name)

    def guided(self, budget: Budget) -> tuple[Pair, str] | None:
        """For a table that is not small: found in floats, and finished exactly."""
        table = self.solved
        if not isinstance(table, Table) or len(table.players) < 2 or not self.rational:
            return None
        if table.slot_count <= _SMALL_SEQUENCES:
            return None
        from subgame.solvers.interior_point import exact_minimax, is_nearly_constant_sum
        from subgame.solvers.lemke_howson import pivoted_equilibrium

        linear = self.request.method != "lemke"
        if linear and table.slot_count > LARGE_STRATEGIES and is_nearly_constant_sum(table):
            self.begin("linear programming")
            if found := exact_minimax(table, budget):
                self.only_minimax = found.strict and self.constant_sum
                return found.plans, "linear programming"
        if linear and self.constant_sum:
            return None
        self.begin("Lemke–Howson pivoting")
        found = pivoted_equilibrium(table, budget)
        return (found.plans, "Lemke–Howson pivoting") if found else None

    def pivoted(self, budget: Budget) -> tuple[Pair, str]:
        if self.constant_sum and self.request.method != "lemke":
            from subgame.solvers.zero_sum import minimax_plans as plans_of

            name = "linear programming"
        else:
            from subgame.solvers.lemke import lemke_plans as plans_of

            name = "Lemke's method"
        self.begin(name)
        return plans_of(self.form(budget), budget), name

    def begin(self, method: str) -> None:
        if not self.findings.profiles:
            self.findings.method = method

    def find_all(self) -> None:
        game, budget = self.solved, self.request.budget
        share = budget if self.findings.profiles else budget.share(_SHARE_FOR_ENUMERATION)
        if self.minimax and self.only_minimax:
            self.record([self.minimax], "linear programming")
        elif self.starts_from_minimax:
            minimax = self.minimax or self.pivoted(budget)[0]
            found = extreme_pairs(self.form(budget), budget, self.most_corners(), minimax)
            self.record(found, f"linear programming, then {self.enumeration}")
        elif isinstance(game, Table) and (special := special_list(game, share, bool(self.request.method))):
            self.record(*special)
        else:
            self.record(extreme_pairs(self.form(budget), share, self.most_corners()), self.enumeration)

    def record(self, found: Iterable[Pair], method: str) -> None:
        """The whole list replaces what was in hand. Whatever stops the search, what it had found is added."""
        findings = self.findings
        pairs: list[Pair] = []
        most = MAX_LISTED
        try:
            pairs.extend(islice(self.lifted(found), MAX_LISTED + 1))
            if len(pairs) > MAX_LISTED:
                findings.stopped = f"there are more than {MAX_LISTED:,} extreme equilibria, too many to list"
                most = self.sample_size()
            else:
                pairs, continua = grouped(pairs, self.request.budget)
                findings.profiles = [(self.profile(*pair), ()) for pair in pairs]
                findings.method, findings.continua, findings.complete = method, continua, True
        except TooManyRays:
            most = self.sample_size()
            raise
        finally:
            if not findings.complete and most > len(findings.profiles):
                self.keep((self.profile(*pair) for pair in pairs[:most]), method.rpartition("then ")[2])
                del findings.profiles[most:]

    def sample_size(self) -> int:
        """Of a list that cannot be finished, a few will do; they say less than backward induction does."""
        if self.request.method is not None:
            return MAX_LISTED
        inducted = isinstance(self.game, Tree) and self.game.is_perfect_information
        return 0 if inducted else min(_SAMPLE, MAX_LISTED)

    def lifted(self, pairs: Iterable[Pair]) -> Iterator[Pair]:
        for pair in pairs:
            yield from self.shrunk.lifted(*pair) if self.shrunk else [pair]

    def profile(self, first: Plan, second: Plan) -> Profile:
        if isinstance(self.game, Table):
            return Profile(self.game, (*first[1:], *second[1:]))
        return self.form(self.request.budget).profile(first, second)


def _induced(tree: FiniteGame, budget: Budget) -> Profile:
    from subgame.games.decomposition import Decomposition
    from subgame.solvers.backward.pure import PureInduction

    assert isinstance(tree, Tree)
    induction = PureInduction(Decomposition(tree), budget, narrow=True)
    return induction.profile(induction.groups[0])


def _try_anyway() -> str:
    return f"{option('method', 'enumerate')} tries for longer"
