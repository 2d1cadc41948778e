"""A reply is lines of JSON, from the worker through the server to the page."""

from __future__ import annotations

import re
from collections.abc import Mapping
from typing import Any

from subgame.model.display import json_text
from subgame.model.errors import GameError
from subgame.model.labels import printable

Message = Mapping[str, Any]

READY = b"\n"  # from a worker: it has started, or its job has ended
STOP, DROP = b"stop\n", b"drop\n"  # to a worker: reply with what has been found; nobody is waiting any more

# The library's advice names flags, for which the page has controls.
_CONTROLS = {
    r"; --json lists": "; the JSON download lists",
    r"--json lists": "The JSON download lists",
    r"with --set \w+=VALUE": "beside its slider",
    r"with --set\b": "beside its slider",
    r"--epsilon E goes": "“Nash, approximate” goes",
    r"--precision picks one": "the command line can pick one",
    r"Work on the tree instead, as solve does[^.]*": "Use “Equilibria”, which works on the tree",
    r"--concept spne": "“Subgame perfect”",
    r"--concept perfect": "“Trembling-hand perfect”",
    r"--concept sequential": "“Sequential”",
    r"--weak removes": "“Weakly dominated too” removes",
    r"--explain shows": "“Working” shows",
    r"Use subgame solve,": "Use “Equilibria”,",
    r"--concept nash": "“Nash”",
    r"ask for --pure equilibria": "tick “Pure only”",
    r"--pure\b": "“Pure only”",
    r"Raise --time-limit": "Raise the time limit",
    r"Add --start": "Give a start",
    r"--zero-sum\b": "“Zero sum”",
    r"--symmetric\b": "“Symmetric”",
    r"--decimal (point|comma)": r"“Decimal mark: \1”",
    r"--dates (month/day|day/month)": r"“Dates: \1”",
    r"--sheet\b": "“Sheet”",
    r"Give a game; `subgame list` shows some to start from": "Type a game, or pick one from the catalog",
}


def for_the_page(text: str) -> str:
    for flag, control in _CONTROLS.items():
        text = re.sub(flag, control, text)
    return text


def line_of(message: Message) -> bytes:
    return json_text(message).encode() + b"\n"


def failure(error: GameError) -> Message:
    return {"error": {"text": for_the_page(printable(str(error))), "line": error.line}}


def stopped_early() -> GameError:
    return GameError("it was stopped before there was an answer to show")
