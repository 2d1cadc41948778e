"""What is laid over a tree to show a profile: its beliefs, and a threat that is not credible."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from subgame.answers.credibility import Credibility
from subgame.base.numbers import Number, to_float
from subgame.games.decomposition import Decomposition
from subgame.games.pictures.tree_view import Overlay, Threat
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.reach import beliefs
from subgame.judge.subgames import SubgameJudge

Beliefs = Sequence[Sequence[Number] | None]  # for each information set, over its nodes

_JUDGED_NODES = 20_000  # a larger tree is folded so far that neither would be seen
_ROUNDING = 1e-6  # of the payoff range


def overlay_of(tree: Tree, profile: Profile, held: Beliefs | None, caption: str, subgames: bool) -> Overlay:
    """Without `held`, beliefs are those of Bayes' rule, on the path of play."""
    if tree.node_count > _JUDGED_NODES or not tree.has_perfect_recall:
        return Overlay(profile, {}, subgames, None, caption)
    at_nodes = {
        node: chance
        for infoset, belief in enumerate(beliefs(tree, profile) if held is None else held)
        if belief and len(belief) > 1
        for node, chance in zip(tree.members(infoset), belief, strict=True)
    }
    return Overlay(profile, at_nodes, subgames, _threat(tree, profile), caption)


def _threat(tree: Tree, profile: Profile) -> Threat | None:
    if len(tree.subgame_roots) < 2:
        return None
    tolerance = 0 if profile.exact else _ROUNDING * to_float(tree.payoff_range)
    found = SubgameJudge(Decomposition(tree)).threat(profile, tolerance)
    if found is None or found.root == 0:
        return None
    slots = tuple(int(tree.offsets[infoset]) + action for infoset, action in found.choices.items())
    if not profile.exact:  # so that they are worded as decimals
        rounded: dict[str, Any] = {"best": float(found.best), "current": float(found.current)}
        found = found._replace(**rounded)
    return Threat(found.root, slots, f"Not credible: {Credibility(profile, found).reason()}.")
