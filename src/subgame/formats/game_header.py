"""What a .game file declares before its moves."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cached_property

from subgame.base.errors import GameError, located
from subgame.base.expressions import NAME, Expression, Formula, formula_text, parse_condition, parse_formula
from subgame.formats.game_lines import Line, key_and_value, label, split
from subgame.games.pool import Pool, PoolBuilder

VERSION = (
    2  # adds 'assume' and the kinds of game that are not finite; a file that has neither is written as 1
)
ASSUMPTION = r"assume\s[^:|]*[<>=≤≥≠]"  # the comparison tells it from a row of a table
KEYS = ("format", "title", "description", "players", "upfront")


@dataclass
class Header:
    """`body` holds the top-level lines that declare nothing, and `parts` the named subtrees."""

    title: str = ""
    description: str = ""
    players: list[str] = field(default_factory=list)
    definitions: list[tuple[int, str]] = field(
        default_factory=list
    )  # a line's number, and what follows 'let'
    assumptions: list[Expression] = field(default_factory=list)
    upfront: Line | None = None
    parts: dict[str, Line] = field(default_factory=dict)
    body: list[Line] = field(default_factory=list)

    @cached_property
    def parameters(self) -> dict[str, Formula | None]:
        """The definitions, for a game in which each of them is a parameter."""
        pool = PoolBuilder()
        for number, text in self.definitions:
            with located(line=number):
                pool.place = f"line {number}"
                define(pool, text)
        return dict(pool.finish().parameters)


def read_header(lines: list[Line]) -> Header:
    header, seen = Header(), set()
    for line in lines:
        with located(line=line.number):
            key, value = key_and_value(line) or ("", "")
            if (match := re.fullmatch(r"let\s++(.*[^:])", line.text, re.IGNORECASE)) and line.children:
                raise GameError(
                    "this line is indented under 'let'", "Line it up with that.", line=line.children[0].number
                )
            if match:
                header.definitions.append((line.number, match[1]))
            elif match := re.fullmatch(r"assume\s++([^:|]+)", line.text, re.IGNORECASE):
                header.assumptions += map(parse_condition, split(match[1], "[,;]"))
            elif not value and (match := re.fullmatch(r"part\s+(.+)", key, re.IGNORECASE)):
                if header.parts.setdefault(label(match[1]), line) is not line:
                    raise GameError(f"there are two parts called {match[1]}", "Rename one.")
            elif (key := key.lower()) in KEYS and (value or not _is_move(line, key)):
                if key in seen:
                    raise GameError(f"'{key}' is given twice", "Keep one.")
                seen.add(key)
                _declare(header, key, value, line)
            else:
                header.body.append(line)
    return header


def _is_move(line: Line, key: str) -> bool:
    """A player may be called Title, but 'players:' over a list of names declares them."""
    return key != "players" and any(map(key_and_value, line.children))


def define(pool: PoolBuilder, text: str) -> None:
    for name, value in named_values(text):
        pool.define(name, None if value is None else parse_formula(value))


def named_values(text: str) -> Iterator[tuple[str, str | None]]:
    """What follows 'let': 'V', 'V = 2' or 'V = 2, C = 6'."""
    for piece in split(text, rf"[,;](?=\s*+{NAME}\s*+(?:[=,;]|$))"):
        name, equals, value = (part.strip() for part in piece.partition("="))
        if not re.fullmatch(NAME, name):
            raise GameError(f"'{name[:40]}' cannot name a parameter", "Write one word, as in: let cost = 2")
        yield name, value if equals else None


def _declare(header: Header, key: str, value: str, line: Line) -> None:
    for more in line.children:  # a long value goes on in the lines indented under it
        if more.text.startswith("|"):
            header.body.append(more)
        elif key not in ("title", "description", "players") or more.children:
            raise GameError(f"this line is indented under '{key}'", "Line it up with that.", line=more.number)
        elif key == "players" and not line.text.partition(":")[2].strip():
            value = f"{value.rstrip(',;')}, {more.text.removeprefix('- ')}".lstrip(", ")
        else:
            value = f"{value} {more.text}".lstrip()
    if key == "format" and value not in map(str, range(1, VERSION + 1)):
        raise GameError(f"this is format {value[:20]}, and the latest known is {VERSION}", "Upgrade subgame.")
    if key == "title":
        header.title = label(value)
    elif key == "description":
        header.description = label(value)
    elif key == "upfront":
        header.upfront = Line(line.number, value)
    elif key == "players":
        names = split(value, "[,;，]")
        header.players = [label(name) for name in (names if names[1:] else split(value, r"\sand\s"))]
        if "" in header.players or len(set(header.players)) < len(header.players):
            raise GameError("a player's name is blank or repeated", "Write: players: Ann, Bob")


def declarations(pool: Pool) -> list[str]:
    """The 'let' lines that `define` reads."""
    return [
        f"let {name}" + ("" if x is None else f" = {formula_text(x)}") for name, x in pool.parameters.items()
    ]
