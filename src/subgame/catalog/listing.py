"""Every catalog game, with a line of description and its parameters."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any, NamedTuple

from subgame.catalog import index
from subgame.formats.games import read_game
from subgame.render.display import SCHEMA, Report
from subgame.render.document import Block


class Entry(NamedTuple):
    name: str
    description: str
    parameters: dict[str, str]


@dataclass(frozen=True)
class Catalog(Report):
    games: tuple[Entry, ...]

    def blocks(self) -> list[Block]:
        from subgame.catalog.presenter import catalog_blocks

        return catalog_blocks(self)

    def to_dict(self) -> dict[str, Any]:
        return {"schema": SCHEMA, "games": [entry._asdict() for entry in self.games]}


def list_games() -> Catalog:
    """The games that `load` knows by name.

    Returns:
        A report whose `games` each have a `name`, a `description` and `parameters`.

    Examples:
        >>> "kuhn" in [game.name for game in subgame.list_games().games]
        True
    """
    return Catalog(tuple(map(_entry, index.names())))


def _entry(name: str) -> Entry:
    if file := index.game_file(name):
        game = read_game(file)
        return Entry(name, game.description, {key: str(value) for key, value in game.parameters.items()})
    family = index.families()[name]
    defaults = {key: str(value) for key, value in index.defaults(family).items()}
    return Entry(name, (family.make.__doc__ or "").partition("\n")[0], defaults)
