"""Refusing the options of `solve` that a concept has no use for."""

from __future__ import annotations

from subgame.model.errors import GameError
from subgame.model.request import Request


def refuse_nash_options(request: Request) -> None:
    for name in ("pure", "epsilon", "method", "checkpoint"):
        if getattr(request, name):
            raise GameError(
                f"--{name} does not apply to --concept {request.concept}",
                "Leave it out, or use --concept nash.",
            )
