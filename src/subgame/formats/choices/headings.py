"""What the columns of a sheet of choices hold, from their headings."""

from __future__ import annotations

import re
from collections.abc import Iterable
from dataclasses import dataclass, field

from subgame.base.errors import GameError
from subgame.formats.choices.naming import position
from subgame.formats.sheets.sheet import Row
from subgame.games.finite import FiniteGame
from subgame.games.table import Table

# Where several columns could serve, the word that comes first wins: 'role' over 'player'.
_WORDS = {
    "player": ("role", "player role", "player", "players", "player name", "side"),
    "infoset": ("information set", "infoset", "info set", "at", "situation", "set", "node"),
    "action": ("action", "strategy", "choice", "move", "decision", "chosen", "actions", "strategies"),
    "count": ("count", "counts", "frequency", "freq", "frequencies", "times", "number", "observed"),
    "share": ("share", "proportion", "probability", "fraction", "percent", "percentage", "%", "rate"),
    "total": ("total", "out of", "sample size"),
    "size": ("n", "observations", "obs", "n obs", "choices", "plays"),  # beside an amount, its total
}


@dataclass
class Columns:
    """Unless `named` has an action column, `moves` gives the player and set of each column of actions."""

    named: dict[str, int]
    moves: dict[int, tuple[str, str]] = field(default_factory=dict)
    unused: dict[int, str] = field(default_factory=dict)
    unit: str = ""

    @property
    def amount(self) -> int | None:
        return self.named.get("count", self.named.get("share"))


def columns_of(row: Row, game: FiniteGame) -> Columns | None:
    """None if the row is not a heading."""
    moves = {k: move for k, cell in enumerate(row.cells) if (move := _move(cell, game))}
    words = {k: _plain(cell) for k, cell in enumerate(row.cells) if cell and k not in moves}
    named = {}
    for role, choices in _WORDS.items():
        if fitting := sorted((choices.index(word), k) for k, word in words.items() if word in choices):
            if len(fitting) > 1 and fitting[0][0] == fitting[1][0]:
                raise GameError(f"two columns are headed '{row.cells[fitting[0][1]]}'", "Keep one.")
            named[role] = fitting[0][1]
    if isinstance(game, Table):
        named.pop("infoset", None)
    if "size" in named:
        named.setdefault("total" if {"count", "share"} & named.keys() else "count", named.pop("size"))
    if "total" in named and not {"count", "share"} & named.keys():
        del named["total"]
    if "action" in named:
        moves = {}
    elif moves:
        named = {role: k for role, k in named.items() if role not in ("player", "infoset")}
    else:
        return None
    if len(set(moves.values())) < len(moves):
        raise GameError("two columns are headed by the same player", "Keep one.")
    used = {*named.values(), *moves}
    unused = {k: cell for k, cell in enumerate(row.cells) if cell and k not in used}
    return Columns(named, moves, unused, _unit(named, words))


def _unit(named: dict[str, int], words: dict[int, str]) -> str:
    """A frequency may be a count or a share."""
    if "count" in named:
        return "" if words[named["count"]].startswith(("freq", "observed")) else "count"
    if "share" in named:
        return "percent" if words[named["share"]].startswith(("percent", "%")) else "share"
    return ""


def column_for(role: str, headings: Iterable[str]) -> list[str]:
    """The headings that are words for 'player' or for 'action'."""
    return [heading for heading in headings if _plain(heading) in _WORDS[role]]


def _plain(heading: str) -> str:
    """'Number_of_times (all rounds)' is 'times'."""
    if "(%)" in heading:
        return "percent"
    text = " ".join(re.sub(r"[_.:-]|(?<=\w)\s*\(.*\)$", " ", heading.casefold()).split())
    return "share" if text.startswith("relative freq") else text.removeprefix("number of ")


def _move(heading: str, game: FiniteGame) -> tuple[str, str] | None:
    """A player's name, perhaps with a word such as 'choice', or with a colon and an information set."""
    bare = re.sub(r"(?:['’]s)?[ _.](?:action|choice|strategy|move)$", "", heading, flags=re.IGNORECASE)
    for name, _, infoset in ((heading, "", ""), (bare, "", ""), heading.partition(":")):
        for spelling in (name.strip(), name.strip().replace("_", " ")):
            if (player := position(spelling, game.players)) is not None:
                return game.players[player], infoset.strip()
    return None
