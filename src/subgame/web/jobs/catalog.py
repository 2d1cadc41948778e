"""The catalog, within sizes that suit a page."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction

from subgame.catalog import index
from subgame.catalog.listing import list_games
from subgame.formats.games import parse_game
from subgame.model.table import Table
from subgame.web.fields import Fields
from subgame.web.messages import Message

_AUCTION = {"values": (1, 6), "bidders": (2, 3)}
# The parameters that set a game's size. One that is missing here cannot be raised above its default.
_SIZES = {
    "alternating-offers": {"pie": (1, 10), "rounds": (1, 4)},
    "centipede": {"rounds": (2, 200)},
    "commons": {"fishers": (2, 5), "levels": (2, 8), "stock": (1, 50)},
    "cournot": {"most": (1, 20)},
    "first-price-auction": _AUCTION,
    "goofspiel": {"cards": (2, 5)},
    "kuhn": {"cards": (3, 13), "players": (2, 3)},
    "leduc": {"ranks": (2, 5), "raises": (1, 3)},
    "liars-dice": {"sides": (2, 6)},
    "second-price-auction": _AUCTION,
    "stackelberg": {"most": (1, 20)},
    "stone-removal": {"stones": (1, 21), "most": (1, 4)},
    "ultimatum": {"pie": (1, 100)},
}
_TABLES, _TREES, _HIDDEN, _CARDS = "Tables", "Trees", "Hidden information", "Cards, dice and boards"
_SHELVES = {
    _TABLES: ("commons", "cournot"),
    _TREES: (),
    _HIDDEN: ("beer-quiche", "first-price-auction", "horse", "job-market", "second-price-auction"),
    _CARDS: ("goofspiel", "kuhn", "leduc", "liars-dice", "stone-removal", "tic-tac-toe"),
}
_TITLES = {
    "kuhn": "Kuhn poker",
    "leduc": "Leduc poker",
    "liars-dice": "Liar's dice",
    "tic-tac-toe": "Tic-tac-toe",
}


def list_catalog(request: Fields) -> Iterator[Message]:
    shelves: dict[str, list[Message]] = {shelf: [] for shelf in _SHELVES}
    for name, description, _ in list_games().games:
        text = text_of(name)
        game = parse_game(text) if text else None
        usual = _TABLES if isinstance(game, Table) else _TREES
        shelves[next((shelf for shelf, names in _SHELVES.items() if name in names), usual)].append(
            {
                "name": name,
                "title": game.title if game else title_of(name),
                "description": description,
                "game": {"text": text} if text else {"family": name},
            }
        )
    yield {
        "catalog": {shelf: sorted(own, key=lambda entry: entry["title"]) for shelf, own in shelves.items()}
    }


def text_of(name: str) -> str | None:
    file = index.game_file(name)
    return file.read_text(encoding="utf-8") if file else None


def title_of(family: str) -> str:
    return _TITLES.get(family) or family.replace("-", " ").replace(" price", "-price").capitalize()


def parameters_of(family: str) -> dict[str, Fraction]:
    defaults = index.defaults(index.families()[family])
    return {name: Fraction(value) for name, value in defaults.items() if isinstance(value, int | Fraction)}


def sizes_of(family: str) -> dict[str, tuple[int, int]]:
    """The least and the most that each whole-number parameter may be."""
    defaults, known = index.defaults(index.families()[family]), _SIZES.get(family, {})
    return {name: known.get(name, (1, value)) for name, value in defaults.items() if isinstance(value, int)}
