"""Whether a Nash equilibrium of a tree is subgame perfect, and if not, the threat that is not credible."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from subgame.answers.answer import Remark
from subgame.base.budget import Budget, OutOfTime
from subgame.base.numbers import number_json, number_text
from subgame.games.decomposition import Decomposition
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.reach import realization
from subgame.judge.subgames import SubgameJudge, Threat

if TYPE_CHECKING:
    from subgame.answers.finite import FiniteEquilibrium


_MAX_PERFECT = 300  # extreme subgame-perfect equilibria, among which a better completion is sought
_SHARE_FOR_PERFECT = 0.5
_NAMED_CHANGES = 3


@dataclass(frozen=True, eq=False)
class Credibility(Remark):
    """Unless `settled`, other actions at sets that a player's own play rules out might end the threat."""

    strategy: Profile
    threat: Threat | None
    settled: bool = True

    heading = "Subgame perfect"

    @property
    def tree(self) -> Tree:
        assert isinstance(self.strategy.game, Tree)
        return self.strategy.game

    def reason(self) -> str:
        """'after Enter, HP gets -2 from Tough, -3 from Accommodate'."""
        assert self.threat is not None
        tree, (root, player, current, best, choices) = self.tree, self.threat
        start = f"{tree.node_label(root) if root else 'at the start'}, {tree.players[player]} gets"
        first, action = next(iter(choices.items()))
        mine = {k for k in tree.infoset[root : tree.end[root]].tolist() if k in tree.infosets_of(player)}
        if len(choices) == 1 and first == min(mine):
            used = [name for name, p in zip(tree.actions(first), self.strategy.mix(first), strict=True) if p]
            better, now = tree.actions(first)[action], f"from {used[0] if len(used) == 1 else 'mixing'}"
        else:
            changes = [f"{tree.actions(k)[a]} {tree.where(k)}" for k, a in choices.items()]
            better = " and ".join(
                changes[:_NAMED_CHANGES] + ["more changes"] * (len(changes) > _NAMED_CHANGES)
            )
            now = "as things stand"
        return f"{start} {number_text(best)} from {better}, {number_text(current)} {now}"

    def text(self) -> str:
        return (
            "yes" if self.threat is None else f"{'no' if self.settled else 'not as listed'}: {self.reason()}"
        )

    def fields(self) -> Mapping[str, Any]:
        if self.threat is None:
            return {"subgame_perfect": True, "threat": None}
        tree, (root, player, current, best, choices) = self.tree, self.threat
        threat = {
            "subgame": tree.node_label(root),
            "player": tree.players[player],
            "deviation": {tree.infoset_label(k): tree.actions(k)[a] for k, a in choices.items()},
            "payoff": number_json(current),
            "gain": number_json(best - current),
        }
        return {"subgame_perfect": False, "threat": threat}


def ruled_out(profile: Profile) -> list[bool]:
    """For each information set, whether its owner's earlier moves rule it out. Needs perfect recall."""
    tree = profile.game
    if not isinstance(tree, Tree):
        return [False] * tree.infoset_count
    plan = realization(tree, profile)
    return [not plan[before] for before in tree.parent_slots.tolist()]


class CredibilityCheck:
    def __init__(self, tree: Tree, budget: Budget) -> None:
        self.tree, self.budget, self.stages = tree, budget, Decomposition(tree)
        self.judge = SubgameJudge(self.stages)

    def of_strategies(self, profile: Profile) -> Credibility:
        """For full strategies, which mean what they say at every information set."""
        self.budget.check()
        return Credibility(profile, self.judge.threat(profile))

    def of_plans(self, found: FiniteEquilibrium, may_complete: bool) -> tuple[FiniteEquilibrium, Credibility]:
        """For an equilibrium that stands for all with its realization plans: it is perfect if one of them is.

        `may_complete` says that it is an extreme one of two players. It is then the image of an extreme
        subgame-perfect equilibrium or of none, so that list settles the matter.
        """
        verdict = self.of_strategies(found.strategy)
        if verdict.threat is None:
            return found, verdict
        root, tree = verdict.threat.root, self.tree
        if tree.has_perfect_recall:
            free = ruled_out(found.strategy)
            if not any(free[k] for k in tree.infoset[root : tree.end[root]].tolist() if 0 <= k < len(free)):
                return found, verdict
        if not may_complete or self.perfect is None:
            return found, replace(verdict, settled=False)
        if completed := self.perfect.get(tuple(realization(tree, found.strategy))):
            # It reaches the same leaves against every reply, so payoffs and regret stay as judged.
            return replace(found, strategy=completed), self.of_strategies(completed)
        return found, verdict

    @cached_property
    def perfect(self) -> dict[tuple[Any, ...], Profile] | None:
        """The extreme subgame-perfect equilibria by their realization plans; None if there are too many."""
        from subgame.solvers.backward.cases import TooMany
        from subgame.solvers.backward.extreme import ExtremeInduction

        try:
            found = ExtremeInduction(self.stages, self.budget.share(_SHARE_FOR_PERFECT), _MAX_PERFECT)
        except (TooMany, OutOfTime):
            return None
        return {tuple(realization(self.tree, profile)): profile for profile in reversed(found.profiles)}
