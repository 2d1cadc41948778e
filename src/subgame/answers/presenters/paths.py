"""What happens on the path of play of a tree, in a few words."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

from subgame.games.finite import LEAF
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.render.words import play_text


def line_of_play(profile: Profile) -> str:
    """The moves that are made, if they are certain."""
    return play_text(_certain_moves(profile))


def _certain_moves(profile: Profile) -> list[str]:
    tree, node, moves = profile.game, 0, list[str]()
    if not isinstance(tree, Tree) or not profile.exact:
        return []
    while (infoset := int(tree.infoset[node])) != LEAF:
        children = list(tree.children(node))
        if infoset >= tree.infoset_count and len(children) == 1:  # chance, with nothing to draw
            node = children[0]
            continue
        if infoset >= tree.infoset_count or 1 not in (mix := profile.mix(infoset)):
            return []
        moves.append(tree.actions(infoset)[mix.index(1)])
        node = children[mix.index(1)]
    return moves


def path_text(profile: Profile, mix_text: Callable[[Sequence[str], Any], str]) -> str:
    """The line of play, or else what is done at each set that play reaches. Chances may be formulas."""
    if moves := _certain_moves(profile):
        return ", ".join(moves)
    tree, reached, waiting = profile.game, dict[int, None](), [0]
    assert isinstance(tree, Tree)
    for node in waiting:
        if 0 <= (infoset := int(tree.infoset[node])) < tree.infoset_count:
            reached[infoset] = None
            waiting += (
                child for child, p in zip(tree.children(node), profile.mix(infoset), strict=True) if p
            )
        elif infoset != LEAF:
            waiting += tree.children(node)
    return "; ".join(f"{mix_text(tree.actions(k), profile.mix(k))} {tree.where(k)}" for k in reached)
