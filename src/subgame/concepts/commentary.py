"""What a lecturer says beside the Nash equilibria of a game."""

from __future__ import annotations

from subgame.model.answer import Answer
from subgame.model.request import Request


def with_commentary(answer: Answer, request: Request) -> Answer:
    return answer
