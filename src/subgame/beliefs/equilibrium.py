"""An equilibrium with the beliefs that support it."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from subgame.answers.finite import FiniteEquilibrium
from subgame.answers.verdict import LabelledBeliefs, beliefs_json, labelled_beliefs
from subgame.base.numbers import Number, number_json
from subgame.beliefs.solvers.ranges import BeliefRange
from subgame.games.histories import member_labels
from subgame.judge.assessments import Assessment, Belief


class Support(NamedTuple):
    """Beliefs that support an equilibrium, and the range from which those off the path may be chosen."""

    assessment: Assessment
    ranges: tuple[BeliefRange, ...]

    def shown(self, belief: Belief) -> tuple[Number, ...]:
        return belief if self.assessment.play.profile.exact else tuple(map(float, belief))


@dataclass(frozen=True, eq=False, kw_only=True)
class AssessedEquilibrium(FiniteEquilibrium):
    _support: Support

    @property
    def beliefs(self) -> LabelledBeliefs:
        """Player → information set → history → probability: one system of beliefs that supports it."""
        return labelled_beliefs(self._support.assessment.play.tree, self.held_beliefs())

    def held_beliefs(self) -> list[Sequence[Number] | None]:
        return list(map(self._support.shown, self._support.assessment.beliefs))

    def to_dict(self) -> dict[str, Any]:
        support, tree = self._support, self._support.assessment.play.tree
        ranges = [
            {
                "player": tree.players[tree.owner[own.infoset]],
                "infoset": tree.infoset_label(own.infoset),
                "vertices": [
                    dict(zip(labels, map(number_json, support.shown(vertex)), strict=True))
                    for vertex in own.vertices
                ],
                "free": own.free,
            }
            for own in support.ranges
            for labels in [member_labels(tree, own.infoset)]
        ]
        return super().to_dict() | {"beliefs": beliefs_json(self.beliefs), "off_path_beliefs": ranges}
