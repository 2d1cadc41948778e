"""Reading a request, in which nothing can be trusted to be of its kind."""

from __future__ import annotations

import json
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from subgame.base.budget import DEFAULT_TIME_LIMIT
from subgame.base.errors import GameError

LONGEST_SECONDS = 600
_T = TypeVar("_T")


@dataclass(frozen=True)
class Fields:
    values: Mapping[str, Any]

    def get(self, name: str, default: _T) -> _T:
        """The field, which must be of the default's type. Null counts as left out."""
        value = self.values.get(name)
        if value is None:
            return default
        if type(value) is not type(default):
            raise _malformed(name)
        return value

    def part(self, name: str) -> Fields:
        return Fields(self.get(name, dict[str, Any]()))

    def choice(self, name: str, choices: Collection[str]) -> str:
        if (value := self.get(name, "")) not in choices:
            raise _malformed(name)
        return value

    def time_limit(self) -> int:
        if not 1 <= (seconds := self.get("seconds", int(DEFAULT_TIME_LIMIT))) <= LONGEST_SECONDS:
            raise _malformed("seconds")
        return seconds

    def key(self) -> str:
        return json.dumps(self.values, sort_keys=True)


def _malformed(name: str) -> GameError:
    return GameError(f"the request's '{name[:40]}' is not one that this server knows", "Reload the page.")
