"""The view of a game that is played again and again."""

from __future__ import annotations

from typing import Any

from subgame.api.repeating import repeat
from subgame.base.errors import GameError
from subgame.base.options import number_option
from subgame.base.voice import option
from subgame.games.game import Game
from subgame.render.display import Report
from subgame.repeated.strategies import BUILT_IN
from subgame.web.fields import Fields

_WRITTEN = "written"
# The fields that each question reads. The page shows the same ones.
_QUESTIONS = {
    "trigger": ("discount", "punish_for", "cooperate", "punish"),
    "test": ("discount", "cooperate", "punish"),
    "payoffs": ("discount", "sustain"),
    "rounds": ("discount", "rounds"),
    "tournament": ("discount", "rounds", "noise", "cooperate", "punish"),
}
_COUNTS = ("rounds", "punish_for")
_DEFAULT_ROUNDS = 2


def repeated_view(game: Game, question: Fields) -> Report:
    fields = question.part("repeated")
    asked = fields.choice("question", _QUESTIONS) if fields.get("question", "") else "trigger"
    options: dict[str, Any] = {
        name: text for name in _QUESTIONS[asked] if (text := fields.get(name, "").strip())
    }
    options |= {name: _count(name, options[name]) for name in _COUNTS if name in options}
    if asked == "rounds":
        options.setdefault("rounds", _DEFAULT_ROUNDS)
    try:
        return repeat(
            game,
            test=[_strategy(fields)] if asked == "test" else None,
            payoff_set=asked == "payoffs",
            tournament=asked == "tournament",
            explain=fields.get("explain", False),
            time_limit=question.time_limit(),
            **options,
        )
    except GameError as error:
        if error.line is None:
            raise
        # The page takes a line number to be one of the game's.
        raise GameError(error.cause, error.remedy, f"{error.place}, line {error.line}") from None


def _count(name: str, text: str) -> int:
    label = option(name.replace("_", "-"))
    if (number := number_option(label, text, least=1)).denominator != 1:
        raise GameError(f"{label} is {text[:40]}", "Give a whole number.")
    return int(number)


def _strategy(fields: Fields) -> str:
    """A built-in name, or text of several lines. The page never names a file."""
    name = fields.choice("strategy", (*BUILT_IN, _WRITTEN)) if fields.get("strategy", "") else BUILT_IN[0]
    return fields.get("text", "") + "\n" if name == _WRITTEN else name
