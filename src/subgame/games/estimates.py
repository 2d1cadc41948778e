"""How large the tree of some rules is, without building it."""

from __future__ import annotations

from typing import Any

from subgame.games.rules import Rules
from subgame.games.rules_limits import estimated_nodes


def seems_larger(rules: Rules, nodes: int) -> bool:
    def moves(state: Any) -> list[Any]:
        return [] if rules.turn(state) is None else list(rules.actions(state))

    return estimated_nodes(rules.start(), moves, rules.play, nodes) > nodes
