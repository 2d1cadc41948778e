"""'game: holdem': a board, a pot, a stack, two ranges, sizes, and perhaps rake and locks."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any, NamedTuple

from subgame.base.errors import GameError, located, near_miss
from subgame.formats.game_header import Header
from subgame.formats.game_lines import Line, key_and_value
from subgame.formats.game_writer import head_lines
from subgame.formats.warning import warn
from subgame.games.holdem.cards import STREETS, cards_text, parse_board
from subgame.games.holdem.ranges import parse_range
from subgame.games.holdem.sizes import PLAYERS, parse_chips, parse_rake, parse_sizes, scope_named, sizes_for
from subgame.games.holdem.spot import Range, Spot

_READERS = {
    "board": parse_board,
    "pot": lambda text: parse_chips(text, 1),
    "stack": lambda text: parse_chips(text, 1),
    "range OOP": lambda text: Range(" ".join(text.split()), parse_range(text)),
    "range IP": lambda text: Range(" ".join(text.split()), parse_range(text)),
    "rake": parse_rake,
}
_EXAMPLES = {"board": "Ks 9h 5d", "pot": "100", "stack": "400", "range OOP": "22+, AK", "range IP": "22+, AK"}
_KEYS = (
    *_READERS,
    "bets",
    "raises",
    *(f"{street} {kind}" for street in STREETS for kind in ("bets", "raises")),
)


class Setting(NamedTuple):
    key: str
    value: str
    line: int | None = None


def read(header: Header) -> Spot:
    if header.players and tuple(name.upper() for name in header.players) != PLAYERS:
        raise GameError("the players of a hold'em spot are OOP and IP", "Leave out 'players'.")
    if header.definitions or header.assumptions or header.parts or header.upfront:
        raise GameError("a hold'em spot has no 'let', 'assume', 'part' or 'upfront'", "Leave it out.")
    settings = (setting for line in header.body for setting in _settings(line))
    return replace(spot_of(settings), title=header.title, description=header.description)


def _settings(line: Line) -> Iterator[Setting]:
    """A long value goes on in the lines indented under it. Under a lock, each of those is a rule."""
    if not (pair := key_and_value(line)):
        raise GameError(
            f"cannot read '{line.text[:40]}'",
            "Write a name and a colon first, or indent it to go on with the line above.",
            line=line.number,
        )
    key, more = " ".join(pair[0].split()), list(_descendants(line))
    if _is_lock(key):
        rules = [(pair[1], line.number)] * bool(pair[1] or not more) + [(x.text, x.number) for x in more]
        yield from (Setting(key, *rule) for rule in rules)
    elif key.lower() != "game":
        pieces = [pair[1], *(x.text for x in more)]
        yield Setting(key, ", ".join(piece.rstrip(",") for piece in pieces if piece), line.number)


def _descendants(line: Line) -> Iterator[Line]:
    waiting = line.children[::-1]
    while waiting:
        yield (child := waiting.pop())
        waiting += child.children[::-1]


def _is_lock(key: str) -> bool:
    return key.lower().split()[:1] == ["lock"]


def spot_of(settings: Iterable[Setting]) -> Spot:
    """From the lines of a file, or from the arguments of the builder."""
    values: dict[Any, Any] = {}
    locks = []
    for setting in settings:
        if _is_lock(setting.key):
            locks.append(setting)
            continue
        with located(line=setting.line):
            key = scope_named(setting.key) or _key_named(setting.key)
            if key in values:
                raise GameError(f"'{key}' is given twice", "Keep one.")
        with located("" if setting.line else str(key), setting.line):
            text = setting.value
            values[key] = _READERS[key](text) if isinstance(key, str) else parse_sizes(text, key.kind)
    for name, example in _EXAMPLES.items():
        if name not in values:
            raise GameError(f"the spot has no '{name}'", f"Add a line like: {name}: {example}")
    spot = Spot(
        ranges=(values["range OOP"], values["range IP"]),
        menus={key: sizes for key, sizes in values.items() if not isinstance(key, str)},
        **{name: values[name] for name in ("board", "pot", "stack", "rake") if name in values},
    ).checked()
    _warn_of_silent_streets(spot)
    return _locked(spot, locks)


def _key_named(key: str) -> str:
    for name in _READERS:
        if sorted(name.lower().split()) == sorted(key.lower().split()):
            return name
    remedy = near_miss(key, _KEYS) or f"It has: {', '.join(_KEYS[:8])}, lock."
    raise GameError(f"a hold'em spot has no '{key[:40]}'", remedy)


def _warn_of_silent_streets(spot: Spot) -> None:
    for street in spot.betting.rounds:
        named = any(scope.kind == "bets" and scope.street in (None, street) for scope in spot.menus)
        if not named and not sizes_for(spot.menus, "bets", 0, street):
            warn(f"no bets are given for the {STREETS[street]}, so both check. Write 'none' if that is meant")


def _locked(spot: Spot, settings: list[Setting]) -> Spot:
    texts = []
    for key, rule, number in settings:
        words = key.split()[1:]
        with located("" if number else key, number):
            lock = spot.lock(" ".join(words[words[:1] in (["at"], ["after"]) :]), rule)
        texts.append((str(lock.point), lock.rule))
    return replace(spot, lock_texts=tuple(texts)) if texts else spot


def rule_lines(spot: Spot) -> list[str]:
    """All that decides how the spot is played."""
    return [
        f"board: {cards_text(spot.board)}",
        f"pot: {spot.pot}",
        f"stack: {spot.stack}",
        *(f"range {name}: {own.text}" for name, own in zip(PLAYERS, spot.ranges, strict=True)),
        *(f"{scope}: {', '.join(map(str, sizes)) or 'none'}" for scope, sizes in spot.menus.items()),
        *[f"rake: {spot.rake}"] * bool(spot.rake),
        *(f"lock {line}: {rule}" for line, rule in spot.lock_texts),
    ]


def write(spot: Spot) -> str:
    if spot.line:
        warn("a file holds the whole spot, so the moves after which it was opened were left out")
    return "\n".join([*head_lines(spot), "game: holdem", *rule_lines(spot)]) + "\n"
