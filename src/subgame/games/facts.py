"""The size and the properties of a game."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from subgame.base.numbers import number_json
from subgame.games.game import Game
from subgame.render.display import SCHEMA, Report
from subgame.render.document import Block, Grid


@dataclass(frozen=True, eq=False)
class Facts(Report):
    """What `subgame info` reports. `constant_sum` is None while a parameter is unset."""

    game: Game

    def blocks(self) -> list[Block]:
        game = self.game
        rows = [["Players", ", ".join(game.players)], *game.fact_rows()]
        if unset := game.pool.unset:
            rows.append(["Unset parameters", ", ".join(unset)])
        return [*game.blocks(), Grid([], rows, row_labels=True)]

    def to_dict(self) -> dict[str, Any]:
        game, own = self.game, self.game.facts()
        return {
            "schema": SCHEMA,
            "title": game.title,
            "form": own["form"],
            "players": list(game.players),
            "parameters": {k: v if v is None else number_json(v) for k, v in game.parameters.items()},
        } | own


def yes_or_no(facts: Mapping[str, Any], *names: str) -> list[list[str]]:
    """A row for each of these facts that is known."""
    known = (name for name in names if facts[name] is not None)
    return [[name.replace("_", " ").capitalize(), "yes" if facts[name] else "no"] for name in known]
