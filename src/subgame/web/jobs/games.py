"""The game that a request describes: a text, or a family of the catalog. Never a path, and never code."""

from __future__ import annotations

import hashlib
import itertools
import math
import warnings
from dataclasses import replace
from fractions import Fraction

from subgame.api.loading import parse
from subgame.api.saving import to_text
from subgame.base.errors import GameError, located
from subgame.base.expressions import as_number, formula_text
from subgame.catalog import index
from subgame.formats.game_lines import cleaned
from subgame.games.game import Game
from subgame.games.rules_game import as_kind
from subgame.games.table import Table
from subgame.web.fields import Fields
from subgame.web.jobs import catalog
from subgame.web.jobs.sliders import default_text, slider
from subgame.web.messages import Message

_GRID_CELLS = 400
_SLIDERS = 24


class Described:
    """`settings` maps a parameter to its `value`, and the `default` that it had when its slider was moved."""

    def __init__(self, question: Fields) -> None:
        source = question.part("game")
        self._settings, self._text = question.part("settings"), source.get("text", "")
        self._family = source.get("family", "") and source.choice("family", index.families())
        self._written = None if self._family else parse(self._text)
        self._sizes = catalog.sizes_of(self._family) if self._family else {}
        self._defaults = self._written.parameters if self._written else catalog.parameters_of(self._family)

    def outline(self) -> Message:
        """What the editor needs. It holds even if a setting is wrong, so that the setting can be mended."""
        written = self._written
        return {
            "title": written.title if written else index.families()[self._family].title,
            "sliders": [
                slider(name, default, self._sizes.get(name))
                for name, default in itertools.islice(self._defaults.items(), _SLIDERS)
            ],
            "grid": _grid(written, self._text) if isinstance(written, Table) else None,
        }

    def game(self) -> Game:
        values = self._values()
        return (
            self._written.with_parameters(**values)
            if self._written
            else as_kind(index.build(self._family, values))
        )

    def identity(self) -> str:
        """The same for texts that differ only in their spacing, comments, title or description."""
        if self._written is None:
            return f"{self._family} {self._defaults | self._values()}"
        with warnings.catch_warnings(action="ignore"):
            text = to_text(replace(self.game(), title="", description=""))
        return hashlib.sha256(text.encode(errors="replace")).hexdigest()

    def _values(self) -> dict[str, Fraction]:
        return {name: x for name in self._defaults if (x := self._setting(name)) is not None}

    def _setting(self, name: str) -> Fraction | None:
        setting = self._settings.part(name)
        # A new value in the text wins over the slider.
        if not setting.get("value", "") or setting.get("default", "") != default_text(self._defaults[name]):
            return None
        with located(f"the value of {name}"):
            value = as_number(setting.get("value", ""))
        low, high = self._sizes.get(name, (value, value))
        if not low <= value <= high:
            raise GameError(
                f"on this page, {name} goes from {low} to {high}", "The command line takes larger games."
            )
        return value


def fits_grid(table: Table) -> bool:
    return len(table.players) == 2 and math.prod(table.shape) <= _GRID_CELLS


def _grid(table: Table, text: str) -> Message | None:
    if not fits_grid(table):
        return None
    return {
        "head": _head(table, text),
        "players": table.players,
        "rows": table.strategies[0],
        "columns": table.strategies[1],
        "cells": cell_texts(table),
    }


def cell_texts(table: Table) -> list[list[list[str]]]:
    texts = [formula_text(formula) for formula in table.pool.formulas]
    return [[[texts[k] for k in cell] for cell in row] for row in table.cells.transpose(1, 2, 0)]


def _head(table: Table, text: str) -> list[str]:
    """What goes above the players and the cells when the grid is written as text, comments included."""
    with warnings.catch_warnings(action="ignore"):
        declared = to_text(table).partition("\n\n")[0].split("\n")
    declared = [line for line in declared if not line.startswith(("format:", "players:"))]
    comments = []
    for line in text.splitlines():
        code = cleaned(line)
        if not (comment := line[len(code) :].strip()).startswith("#"):
            continue
        if code.strip() and code.strip() in declared:
            declared[declared.index(code.strip())] = line.strip()
        else:
            comments.append(comment)
    return comments + declared
