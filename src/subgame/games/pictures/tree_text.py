"""A tree in characters, for the terminal."""

from __future__ import annotations

from subgame.base.labels import printable
from subgame.games.pictures.folding import Item
from subgame.games.pictures.tree_view import TreeView


def tree_lines(view: TreeView) -> list[str]:
    """Actions in use have a heavy line. Moves with one tag in brackets are one information set."""
    tags = {
        item: view.tree.infoset_label(view.tree.infoset[item.node]) for own in view.linked for item in own
    }
    lines = []
    stack = [(view.root, "", "")]
    while stack:
        item, joint, indent = stack.pop()
        lines.append(printable(f"{joint}{_edge(view, item)}{_node(view, item, tags.get(item, ''))}"))
        for child in reversed(item.children):
            last = child is item.children[-1]
            stroke = "━━" if child.slot is not None and view.chance_of(child.slot) else "──"
            stack.append(
                (child, f"{indent}{'└' if last else '├'}{stroke} ", indent + ("    " if last else "│   "))
            )
    return lines


def _edge(view: TreeView, item: Item) -> str:
    if item.slot is None:
        return ""
    odds, threat = view.odds(item.slot), view.overlay.threat
    better = threat is not None and item.slot in threat.slots
    return f"{view.tree.slot_label(item.slot)}{f' ({odds})' if odds else ''}{' (better)' * better}: "


def _node(view: TreeView, item: Item, tag: str) -> str:
    paid, mover = ", ".join(view.payoffs(item)), view.mover(item)
    if mover is None:
        return item.note or paid
    tag = tag or view.tag(item)
    parts = [f"{paid} then" if paid else "", view.mover_name(mover), f"[{tag}]" if tag else ""]
    starts_subgame = view.overlay.subgames and item.node in view.tree.subgame_roots
    remarks = ", ".join(filter(None, [view.belief(item), "starts a subgame" * starts_subgame]))
    return " ".join(filter(None, [*parts, f"({remarks})" if remarks else ""]))
