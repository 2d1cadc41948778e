"""The matches being played. Their seeds fix the deals, so they stay here, with the moves made so far."""

from __future__ import annotations

import json
import secrets
from dataclasses import dataclass, field
from typing import Any

from subgame.base.errors import GameError
from subgame.web.fields import Fields
from subgame.web.messages import line_of
from subgame.web.pool import Order

_KEPT = 32
_SECONDS = 120  # the first hand waits for the opponent's equilibrium


@dataclass
class _Match:
    """Enough for any worker to play it again. A move of None deals a hand.

    `replies` are the computer's moves where it searches, since those depend on the clock.
    """

    terms: dict[str, Any]
    seed: int = field(default_factory=lambda: secrets.randbits(62))
    moves: list[str | None] = field(default_factory=lambda: [None])
    replies: list[list[int]] = field(default_factory=list)


class Matches:
    def __init__(self) -> None:
        self._matches: dict[str, _Match] = {}

    def order(self, request: Fields) -> Order:
        """With `terms`, a new match. Otherwise `deal` or `move` goes on with one, and neither only looks."""
        if terms := request.get("terms", dict[str, Any]()):
            name, match = secrets.token_urlsafe(12), _Match(terms)
        elif (name := request.get("match", "")) in self._matches:
            match = self._matches.pop(name)
        else:
            raise GameError("the server no longer has this match", "Start a new one.")
        self._matches[name] = match
        if len(self._matches) > _KEPT:
            del self._matches[next(iter(self._matches))]
        moves = list(match.moves)
        abreast = request.get("made", len(moves)) == len(moves)  # or else the page has missed a reply
        if abreast and request.get("deal", False):
            moves.append(None)
        elif abreast and (move := request.get("move", "")):
            moves.append(move)

        def record(line: bytes) -> None:
            if line.startswith(b'{"table"') and len(moves) >= len(match.moves):
                match.moves, match.replies = moves, json.loads(line)["table"].get("replies", [])

        job = {"job": "play", "match": name, "terms": match.terms, "seed": match.seed, "moves": moves}
        job |= {"replies": match.replies, "coach": request.get("coach", False)}
        return Order(line_of(job), name, _SECONDS, record)
