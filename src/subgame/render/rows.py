"""How the result of an analysis becomes the rows of a tidy table."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

Row = dict[str, Any]

# Fields of the reports' JSON: those that no row repeats, and the lists whose items get a row each.
_LEFT_OUT = ("schema", "complete", "stopped", "players", "notes", "steps", "series", "seatings", "standings")
_ONE_ROW_EACH = ("equilibria", "meetings", "pairings", "fixation")
# Lists with an entry for each player, and the stem of their columns.
_BY_PLAYER = {
    "payoffs": "payoff",
    "gains": "gain",
    "totals": "total",
    "averages": "average",
    "margins": "margin",
    "agents": "agent",
    "strategies": "strategies",
    "infosets": "infosets",
}
_NAMED_BY = {"maximin": "player", "commitment": "leader"}  # lists of objects, one for each player
MOST_COLUMNS = 40  # named after labels, for one field
_EXACT = re.compile(r"-?(0|[1-9][0-9]{0,999})(/[1-9][0-9]{0,999})?")


def support_text(actions: Sequence[str], chances: Sequence[Any]) -> str:
    return " + ".join(action for action, p in zip(actions, chances, strict=True) if p)


def document_rows(document: Mapping[str, Any], by_label: bool) -> list[Row]:
    shared = field_columns({name: x for name, x in document.items() if name not in _ONE_ROW_EACH}, by_label)
    items = [item for name in _ONE_ROW_EACH for item in document.get(name) or ()]
    return [field_columns(item, by_label) | shared for item in items] or [shared]


def field_columns(document: Mapping[str, Any], by_label: bool) -> Row:
    row: Row = {}
    for name, value in document.items():
        if name in _LEFT_OUT or (value is None and name in _BY_PLAYER):
            continue
        if name in _NAMED_BY and value:
            value = {
                own[_NAMED_BY[name]]: {k: x for k, x in own.items() if k != _NAMED_BY[name]} for own in value
            }
        if name in _BY_PLAYER and isinstance(value, list):
            row |= {f"{_BY_PLAYER[name]}_{k}": cell_of(x) for k, x in enumerate(value, 1)}
        elif by_label and len(columns := dict(flattened({name: value}))) <= MOST_COLUMNS:
            row |= columns
        else:
            row[name] = cell_of(value)
    return {name: _as_fraction(value) for name, value in row.items()}


def _as_fraction(value: Any) -> Any:
    """JSON holds an exact number as text, which --floats would miss."""
    if isinstance(value, str) and _EXACT.fullmatch(value) and str(Fraction(value)) == value:
        return Fraction(value)
    return value


def flattened(document: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in document.items():
        if isinstance(value, Mapping):
            yield from flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", cell_of(value)


def cell_of(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if value is None or isinstance(value, str | int | float | Fraction):
        return value
    if isinstance(value, list | tuple | Mapping):
        return json.dumps(value, default=str, ensure_ascii=False)
    return str(value)
