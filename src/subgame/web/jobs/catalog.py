"""The catalog, within sizes that suit a page."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from subgame.catalog import index
from subgame.catalog.listing import list_games
from subgame.formats.games import parse_game
from subgame.web.fields import Fields
from subgame.web.messages import Message


def list_catalog(request: Fields) -> Iterator[Message]:
    shelves: dict[str, list[Message]] = {shelf: [] for shelf in index.SHELVES}
    for name, description, _ in list_games().games:
        if file := index.game_file(name):
            text = file.read_text(encoding="utf-8")
            shelf, title, game = file.parent.name, parse_game(text).title, {"text": text}
        else:
            family = index.families()[name]
            shelf, title, game = family.shelf, family.title, {"family": name}
        shelves[shelf].append({"name": name, "title": title, "description": description, "game": game})
    yield {
        "catalog": {
            index.SHELVES[k]: sorted(own, key=lambda entry: entry["title"])
            for k, own in shelves.items()
            if own
        }
    }


def text_of(name: str) -> str | None:
    file = index.game_file(name)
    return file.read_text(encoding="utf-8") if file else None


def parameters_of(family: str) -> dict[str, Fraction]:
    defaults = index.defaults(index.families()[family])
    return {name: Fraction(value) for name, value in defaults.items() if isinstance(value, int | Fraction)}


def sizes_of(family: str) -> dict[str, tuple[int, int]]:
    """The least and the most that each whole-number parameter may be: by default, up to its own."""
    defaults, known = index.defaults(index.families()[family]), index.families()[family].sizes
    return {name: known.get(name, (1, value)) for name, value in defaults.items() if isinstance(value, int)}
