"""Results that are named tuples of labels and exact numbers, as JSON."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from subgame.base.numbers import number_json


def as_json(value: Any) -> Any:
    if isinstance(value, Fraction | float):
        return number_json(value)
    if hasattr(value, "_asdict"):
        value = value._asdict()
    if isinstance(value, Mapping):
        return {key: as_json(part) for key, part in value.items()}
    return [as_json(part) for part in value] if isinstance(value, tuple | list) else value
