"""One sequential equilibrium of any tree with perfect recall.

Subgames are solved from the last to the first, each with its inner ones replaced by payoffs: a *stage*.
A stage with two movers is solved exactly by symbolic trembles. With more, a pure equilibrium is tried, and
then the limit of logit quantal response, which is sequential (McKelvey and Palfrey, 1998).
"""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

import numpy as np

from subgame.base.arrays import frozen
from subgame.base.budget import Budget, OutOfTime
from subgame.base.numbers import ONE, ZERO
from subgame.beliefs.solvers.pure import pure_candidates
from subgame.beliefs.solvers.quasi_perfect import quasi_perfect
from subgame.beliefs.solvers.support import sequential_support
from subgame.games.decomposition import Decomposition, expectation
from subgame.games.finite import CHANCE
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.assessments import Assessment, Play, Tremble, normalised
from subgame.judge.responses import regret

_SECONDS_FOR_PURE = 2.0
_PRECISIONS = (1e4, 1e7, 1e10, 1e12)
_VANISHING = 1e-4  # a probability below this that is still falling counts as a tremble
_DENOMINATOR = 1_000
_LOGIT_SLOTS = 4_000  # its matrices are dense


def one_sequential(tree: Tree, budget: Budget, seed: int = 0) -> Assessment | None:
    """None if a stage is too large, or if floating point fails on one with three or more movers."""
    stages = Decomposition(tree)
    worth = dict(stages.paid)
    chances = [ZERO] * tree.slot_count
    trembles: dict[int, Tremble] = {}
    exact = True
    for stage in stages.backwards:
        budget.check("solving subgames")
        exits = [worth.pop(node) for node in stage.exits]
        if stage.mover == CHANCE:
            worth[stage.root] = stages.lottery(stage, exits)
            continue
        slots = stages.slots(stage)
        if stage.mover is not None:
            own = [row[stage.mover] for row in exits]
            best = own.index(max(own))
            chances[slots[best]], worth[stage.root] = ONE, exits[best]
            continue
        game = _among_movers(stages.game(stage, exits))
        if (found := _solved(game, budget, seed)) is None:
            return None
        exact &= found.play.profile.exact
        for slot, chance in zip(slots, found.play.chances, strict=False):
            chances[slot] = chance
        trembles |= {slots[k]: tremble for k, tremble in (found.trembles or {}).items()}
        worth[stage.root] = expectation([found.play.reach[leaf] for leaf in game.leaves.tolist()], exits)
    profile = Profile(tree, tuple(chances) if exact else np.array(chances, dtype=np.float64))
    return Assessment.from_trembles(Play(profile), trembles)


def briefly(budget: Budget, seconds: float) -> Budget:
    """For a search that is worth a try: these seconds, or a third of what is left."""
    return Budget(seconds) if budget.remaining > 3 * seconds else budget.share(1 / 3)


def _among_movers(game: Tree) -> Tree:
    """The same game without the players who never move in it."""
    movers = [player for player in range(len(game.players)) if game.infosets_of(player)]
    return replace(
        game,
        players=tuple(game.players[player] for player in movers),
        owner=frozen(np.where(game.owner == CHANCE, CHANCE, np.searchsorted(movers, game.owner))),
        outcomes=frozen(game.outcomes[:, movers]),
    )


def _solved(stage: Tree, budget: Budget, seed: int) -> Assessment | None:
    # Trembles say nothing about sets that chance never reaches, so the judge may still refuse this one.
    if len(stage.players) <= 2 and (found := quasi_perfect(stage, budget)) and found.holds():
        return found
    if stage.slot_count > _LOGIT_SLOTS:
        return None
    brief = briefly(budget, _SECONDS_FOR_PURE)
    with suppress(OutOfTime):
        if pure := _first_supported(pure_candidates(stage, True, brief), brief):
            return pure
    return _first_supported(_logit_candidates(stage, budget, seed), budget)


def _first_supported(profiles: Iterator[Profile], budget: Budget) -> Assessment | None:
    for play in map(Play, profiles):
        if regret(play.exact) <= play.slack and isinstance(
            found := sequential_support(play, {}, budget), Assessment
        ):
            return found
    return None


def _logit_candidates(stage: Tree, budget: Budget, seed: int) -> Iterator[Profile]:
    """The limit is polished only on the path of play, so the branch is followed further if need be."""
    from subgame.solvers.logit import BranchLost
    from subgame.solvers.logit_limit import logit_limit

    limit = logit_limit(stage, budget, seed)
    yield _in_fractions(stage, limit.profile.listed)
    yield limit.profile
    due = list(_PRECISIONS)
    with suppress(BranchLost):
        for point in limit.branch.points():
            if due and point.precision >= due[0]:
                del due[0]
                near = limit.branch.profile(point).floats
                falling = point.tangent[:-1] * point.precision < -0.1 * point.tangent[-1]
                kept = np.where((near < 1e-30) | (falling & (near < _VANISHING)), 0.0, near)
                yield _in_fractions(stage, kept.tolist())
                totals = np.add.reduceat(kept, stage.offsets[: stage.infoset_count])
                yield Profile(stage, kept / totals[stage.slot_infoset[: stage.slot_count]])


def _in_fractions(stage: Tree, chances: Sequence[float]) -> Profile:
    simple = [Fraction(p).limit_denominator(_DENOMINATOR) for p in chances]
    mixes = ([simple[slot] for slot in stage.slots(k)] for k in range(stage.infoset_count))
    return Profile.from_mixes(stage, (normalised(mix if any(mix) else [ONE] * len(mix)) for mix in mixes))
