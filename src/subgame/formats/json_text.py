"""JSON from a user's file, whose every fault is a GameError."""

from __future__ import annotations

import json
from typing import Any

from subgame.base.errors import GameError
from subgame.base.limits import MAX_JSON_VALUES
from subgame.base.numbers import parse_number
from subgame.formats.decoding import without_fence


def decode_json(text: str, *, numbers_as_text: bool = False) -> Any:
    """Numbers kept as text can be read exactly. A repeated key is refused, where `json` keeps the last."""
    if text.count(",") + text.count("[") + 2 * text.count("{") > MAX_JSON_VALUES:
        raise GameError(f"this holds over {MAX_JSON_VALUES:,} values, the limit", "Save a game as .efg.")
    whole, decimal = (str, str) if numbers_as_text else (_integer, float)
    try:
        return json.loads(
            without_fence(text),
            parse_int=whole,
            parse_float=decimal,
            parse_constant=decimal,
            object_pairs_hook=_object,
        )
    except json.JSONDecodeError as error:
        raise GameError(f"this is not JSON: {error.msg}", "Correct it there.", line=error.lineno) from None
    except RecursionError:
        raise GameError("the brackets nest too deeply", "List a tree's nodes one after another.") from None


def _integer(text: str) -> int:
    return int(text) if len(text) < 20 else int(parse_number(text))


def _object(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    found: dict[str, Any] = {}
    for key, value in pairs:
        if key in found:
            raise GameError(f'"{key[:40]}" is given twice in one object', "Keep one.")
        found[key] = value
    return found
