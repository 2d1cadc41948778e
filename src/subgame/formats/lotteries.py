"""A lottery over the cells of a table, as people and answers write it."""

from __future__ import annotations

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from subgame.base.errors import GameError, located
from subgame.base.labels import find_label
from subgame.base.numbers import exact
from subgame.formats.game_lines import split
from subgame.formats.profiles import in_order, mix_from_labels
from subgame.games.table import Table

_REMEDY = 'Write {"distribution": {"up, left": "1/2", "down, right": "1/2"}}.'


def read_lottery(table: Table, written: Any) -> dict[tuple[int, ...], Fraction]:
    """From outcome → probability, or from the list in an answer's JSON. Zeros are left out."""
    if isinstance(written, Mapping):
        pairs = list(written.items())
    elif isinstance(written, list) and all(isinstance(one, Mapping) for one in written):
        pairs = [(one.get("strategies"), one.get("probability")) for one in written]
    else:
        pairs = []
    if not pairs:
        raise GameError("the distribution lists no outcomes", _REMEDY)
    with located("the distribution"):
        cells = [_cell(table, outcome) for outcome, _ in pairs]
        if len(set(cells)) < len(cells):
            raise GameError("an outcome is given twice", "Add up its probabilities.")
        chances = list(
            map(exact, mix_from_labels([p for _, p in pairs], list(map(str, cells)), "the lottery"))
        )
    total = sum(chances)  # decimals that nearly add up to 1 are scaled
    return {cell: p / total for cell, p in zip(cells, chances, strict=True) if p}


def _cell(table: Table, outcome: Any) -> tuple[int, ...]:
    if isinstance(outcome, str):
        inner = outcome[1:-1] if outcome.startswith("(") and outcome.endswith(")") else outcome
        outcome = split(inner, ";" if ";" in inner else ",")
    elif isinstance(outcome, Mapping):
        outcome = in_order(outcome, table.players, "player", "this game")
    if not isinstance(outcome, list | tuple) or len(outcome) != len(table.players) or None in outcome:
        raise GameError(
            f"{outcome!r:.60} does not name one strategy for each player",
            f"{_REMEDY} Where names hold commas, put ; between the players.",
        )
    named = zip(outcome, table.strategies, table.players, strict=True)
    return tuple(find_label(label, own, "strategy", player) for label, own, player in named)
