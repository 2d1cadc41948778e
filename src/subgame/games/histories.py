"""Names for the nodes of an information set, over which a belief ranges."""

from __future__ import annotations

from subgame.base.labels import unique_labels
from subgame.games.tree import Tree


def member_labels(tree: Tree, infoset: int) -> tuple[str, ...]:
    """The nodes of an information set, named by the moves that tell them apart."""
    members = tree.members(infoset)
    if len(members) == 1:
        return (tree.node_label(members[0]).removeprefix("after "),)
    histories = [tree.history(node) for node in members]
    if len({len(history) for history in histories}) == 1:
        differing = [k for k, moves in enumerate(zip(*histories, strict=True)) if len(set(moves)) > 1]
        histories = [[history[k] for k in differing] for history in histories]
    return unique_labels(", ".join(history) or "start" for history in histories)
