"""The size and the properties of a game."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from subgame.model.answer import SCHEMA
from subgame.model.display import Report
from subgame.model.game import Game
from subgame.model.numbers import number_json
from subgame.model.table import Table
from subgame.model.tree import Tree


@dataclass(frozen=True, eq=False)
class Facts(Report):
    """What `subgame info` reports. `constant_sum` is None while a parameter is unset."""

    game: Game

    _shown_by = "games.facts_blocks"

    def to_dict(self) -> dict[str, Any]:
        game = self.game
        facts: dict[str, Any] = {
            "schema": SCHEMA,
            "title": game.title,
            "form": "table" if isinstance(game, Table) else "tree",
            "players": list(game.players),
            "parameters": {k: v if v is None else number_json(v) for k, v in game.parameters.items()},
            "constant_sum": None if game.pool.unset else game.is_constant_sum,
        }
        if isinstance(game, Table):
            facts["strategies"] = [list(own) for own in game.strategies]
        elif isinstance(game, Tree):
            facts["nodes"] = game.node_count
            facts["infosets"] = [len(game.infosets_of(k)) for k in range(len(game.players))]
            facts["subgames"] = len(game.subgame_roots)
            facts["perfect_recall"] = game.has_perfect_recall
            facts["perfect_information"] = game.is_perfect_information
        return facts
