"""Approximate Nash equilibria by sampling. Regret is true where there is a tree, and estimated where not."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from subgame.answers.answer import Equilibrium, Target
from subgame.answers.convergence import Convergence, regret_pictures
from subgame.answers.request import Findings, Request
from subgame.answers.rules import RulesAnswer
from subgame.base.errors import GameError
from subgame.base.labels import unique_labels
from subgame.base.numbers import to_float
from subgame.base.voice import option
from subgame.games.estimates import seems_larger
from subgame.games.finite import CHANCE, LEAF, FiniteGame
from subgame.games.profile import Profile
from subgame.games.rule_faults import blaming_rules
from subgame.games.rules import CHANCE_TURN
from subgame.games.rules_game import RulesGame
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.judge.rounding import measured_regret
from subgame.nash.regret import record_outcome, runs_to_the_end, why_run_stopped
from subgame.render.document import Block
from subgame.render.pictures.style import Style
from subgame.solvers.regret.checkpoints import Checkpoint
from subgame.solvers.regret.sampling import Sampler
from subgame.solvers.regret.schedule import run

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds


METHOD = "regret minimisation (external sampling)"
_EXPANDED_NODES = 400_000  # rules of about this size are expanded, so that the judge can give the true regret
_DEFAULT_SHARE = 5e-3  # of a game's payoff range: the epsilon when none is given
_DEFAULT_EPSILON = 0.01  # for rules, whose payoff range is not known
_NOTES = (
    "The game is too large for the judge, so payoffs and regret are only estimated, from fresh samples. "
    "The estimate of regret tends to be too high, and far too high while most information sets are rare.",
    "At an information set that is not listed, play uniformly.",
)
_TOO_LONG = "Each iteration tries every line of play of one player, which takes very long if they move often."


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SampledEquilibrium(Equilibrium):
    """`strategy` is player → information set → action → probability. The numbers beside it are estimates."""

    samples: int  # the walks of each player behind the estimates

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"samples": self.samples}


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SampledAnswer(RulesAnswer):
    """For a game whose tree is too large for the judge. It is never complete."""

    equilibria: tuple[SampledEquilibrium, ...] = ()

    @property
    def exact(self) -> bool:
        return False

    def blocks(self) -> list[Block]:
        from subgame.nash.presenters.sampled import sampled_blocks

        return sampled_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        return regret_pictures(self)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"estimated": True}


def solve_rules(game: RulesGame, request: Request) -> SampledAnswer | None:
    """None if the tree is small enough to make, so that the judge can give the true regret."""
    if request.concept != "nash" or request.pure:
        raise GameError(
            "sampling finds mixed Nash equilibria", f"Leave out {option('concept')} and {option('pure')}."
        )
    with blaming_rules():
        return _estimated_answer(game, request) if seems_larger(game.rules, _EXPANDED_NODES) else None


def _sample(sampler: Sampler, title: str, request: Request) -> str | None:
    """Returns why it stopped early, if it did."""
    checkpoint = None
    if request.checkpoint:
        method = f"sampling with the seed {request.seed}"
        checkpoint = Checkpoint(request.checkpoint, title, sampler.fingerprint(), method)
        sampler.resume(checkpoint)
    with request.budget.guard() as stop:
        noun = "regret" if sampler.judge else "estimated regret"
        aim = -math.inf if runs_to_the_end(request) else sampler.epsilon
        run(sampler, aim, request.budget, checkpoint, noun, request.iterations)
    return stop.reason


def _estimated_answer(game: RulesGame, request: Request) -> SampledAnswer:
    epsilon = request.epsilon or _DEFAULT_EPSILON
    sampler = Sampler(game.rules, request.seed, epsilon)
    stop = _sample(sampler, game.title, request)
    players, course = game.players, sampler.course
    strategy: dict[str, dict[str, dict[str, float]]] = {name: {} for name in players}
    for (player, label), mix in sampler.checked.items():
        actions = unique_labels(sampler.sets[player, label].actions)
        strategy[players[player]][label] = dict(zip(actions, mix, strict=True))
    target = Target(epsilon, course.regret <= epsilon, course.history[-1][0] if course.history else 0)
    found = SampledEquilibrium(
        strategy, tuple(sampler.payoffs), course.regret, (target,), samples=sampler.trials
    )
    curve = Convergence(tuple(course.history), epsilon, estimated=True)
    return SampledAnswer(
        game=game,
        concept="nash",
        method=METHOD,
        equilibria=(found,) if course.history else (),
        stopped=why_run_stopped(target, course.regret, stop, request),
        notes=_NOTES if course.history else (_TOO_LONG,),
        steps=(curve,) if request.explain else (),
        convergence=curve.rows(),
    )


def find_sampled(game: FiniteGame, request: Request, findings: Findings) -> None:
    findings.method = METHOD
    epsilon = request.epsilon or _DEFAULT_SHARE * (to_float(game.payoff_range) or 1.0)
    widths = np.diff(game.offsets[: game.infoset_count + 1])

    def profile_of(sampler: Sampler) -> Profile:
        chances = np.repeat(1 / widths, widths)
        for (_, infoset), mix in sampler.checked.items():
            chances[game.offsets[int(infoset)] :][: len(mix)] = mix
        return Profile(game, chances)

    rules = _TableRules(game) if isinstance(game, Table) else _TreeRules(game)
    sampler = Sampler(rules, request.seed, epsilon, lambda sampler: measured_regret(profile_of(sampler)))
    if stop := _sample(sampler, game.title, request):
        sampler.measure(lambda: None)
    curve = Convergence(tuple(sampler.course.history), epsilon)
    record_outcome(profile_of(sampler), sampler.course, curve, 0.0, stop, request, findings)


class _TableRules:
    """A state is the strategies chosen so far. As in _TreeRules, a player knows the number of their set."""

    def __init__(self, table: Table) -> None:
        self.table, self.players = table, table.players

    def start(self) -> tuple[int, ...]:
        return ()

    def turn(self, state: tuple[int, ...]) -> int | None:
        return len(state) if len(state) < len(self.players) else None

    def actions(self, state: tuple[int, ...]) -> range:
        return range(self.table.shape[len(state)])

    def play(self, state: tuple[int, ...], action: int) -> tuple[int, ...]:
        return (*state, action)

    def knows(self, state: tuple[int, ...]) -> int:
        return len(state)

    def payoffs(self, state: tuple[int, ...]) -> Sequence[float]:
        return [own.item(state) for own in self.table.float_payoffs]


class _TreeRules:
    """A state is a node, and an action is the child that it leads to."""

    def __init__(self, tree: FiniteGame) -> None:
        assert isinstance(tree, Tree)
        self.tree, self.players = tree, tree.players
        self.odds = tree.float_values[tree.odds].tolist()
        self.rows = tree.float_payoff_rows.tolist()
        self.row_at = np.zeros(tree.node_count, dtype=np.int32)
        self.row_at[tree.leaves] = tree.leaf_payoffs.row_of_leaf
        self.first_draw = tree.slot_count

    def start(self) -> int:
        return 0

    def turn(self, state: int) -> str | int | None:
        if (infoset := self.tree.infoset.item(state)) == LEAF:
            return None
        return CHANCE_TURN if (owner := self.tree.owner.item(infoset)) == CHANCE else owner

    def actions(self, state: int) -> list[int] | dict[int, float]:
        children = list(self.tree.children(state))
        first = self.tree.edge.item(children[0]) - self.first_draw
        if first < 0:
            return children
        return dict(zip(children, self.odds[first : first + len(children)], strict=True))

    def play(self, state: int, action: int) -> int:
        return action

    def knows(self, state: int) -> int:
        return self.tree.infoset.item(state)

    def payoffs(self, state: int) -> Sequence[float]:
        return self.rows[self.row_at.item(state)]
