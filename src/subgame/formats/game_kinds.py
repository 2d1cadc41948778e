"""Which kind of game a .game file holds, where that is not a table or a tree.

Each kind has a module in `formats/kinds`, named as its `Game.kind`, with `read(header)` and `write(game)`.
No test here matches a file that was valid in format 1.
"""

from __future__ import annotations

import importlib
import re
from types import ModuleType

from subgame.base.errors import GameError, did_you_mean
from subgame.formats.game_header import Header
from subgame.formats.game_lines import key_and_value

NAMED_KINDS = ("holdem", "bargaining", "coalitions")  # by a line 'game: NAME'

_INTERVAL = re.compile(r"(?:actions?|types?)\b[^:]*:\s*\w+\s+(?:in|uniform)\s*[\[(]", re.IGNORECASE)


def kind_of(header: Header) -> str | None:
    """The name of the module that reads it."""
    pairs = ((key_and_value(line), line) for line in header.body if not line.children)
    settings = {pair[0].lower(): (pair[1], line) for pair, line in pairs if pair and pair[1]}
    if "game" in settings:
        value, line = settings["game"]
        if (name := re.sub(r"\W", "", value.lower())) not in NAMED_KINDS:
            remedy = did_you_mean(name, NAMED_KINDS, "kinds")
            raise GameError(f"there is no kind of game '{value[:40]}'", remedy, line=line.number)
        return name
    if (
        len(header.players) == 1
        and header.players[0].lower().endswith(" alike")
        and settings.keys() & {"actions", "payoff"}
    ):
        return "alike"
    if any(_INTERVAL.match(line.text) for line in header.body):
        return "continuous"
    return "stochastic" if settings.keys() & {"discount", "start"} else None


def module_of(kind: str) -> ModuleType:
    return importlib.import_module(f"subgame.formats.kinds.{kind}")
