"""A reply is lines of JSON, from the worker through the server to the page."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from subgame.base.errors import GameError
from subgame.base.labels import printable
from subgame.render.display import json_text

Message = Mapping[str, Any]

READY = b"\n"  # from a worker: it has started, or its job has ended
STOP, DROP = b"stop\n", b"drop\n"  # to a worker: reply with what has been found; nobody is waiting any more


def line_of(message: Message) -> bytes:
    return json_text(message).encode() + b"\n"


def failure(error: GameError) -> Message:
    return {"error": {"text": printable(str(error)), "line": error.line}}


def stopped_early() -> GameError:
    return GameError("it was stopped before there was an answer to show")
