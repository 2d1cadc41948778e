"""Every catalog game, with a line of description and its parameters."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from subgame.catalog import index
from subgame.formats.games import read_game
from subgame.model.answer import SCHEMA
from subgame.model.display import Report


class Entry(NamedTuple):
    name: str
    description: str
    parameters: dict[str, str]


@dataclass(frozen=True)
class Catalog(Report):
    games: tuple[Entry, ...]

    _shown_by = "catalog.catalog_blocks"

    def to_dict(self) -> dict[str, Any]:
        return {"schema": SCHEMA, "games": [entry._asdict() for entry in self.games]}


def list_games() -> Catalog:
    """The games that `load` knows by name."""
    return Catalog(tuple(map(_entry, index.names())))


def _entry(name: str) -> Entry:
    if file := index.game_file(name):
        game = read_game(file)
        return Entry(name, game.description, {key: str(value) for key, value in game.parameters.items()})
    family = index.families()[name]
    defaults = {key: str(value) for key, value in index.defaults(family).items()}
    return Entry(name, (family.__doc__ or "").partition("\n")[0], defaults)
