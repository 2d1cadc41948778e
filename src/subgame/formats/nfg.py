"""Gambit's format for tables."""

from __future__ import annotations

import math

import numpy as np

from subgame.build.tables import assemble_table, check_shape
from subgame.formats.gambit_tokens import Tokens
from subgame.model.errors import GameError
from subgame.model.pool import PoolBuilder
from subgame.model.table import Table


def read(text: str) -> Table:
    tokens = Tokens(text)
    try:
        title, players = tokens.header("NFG", "1")
        strategies = _strategies(tokens, len(players))
        description = tokens.optional_label()
        pool, shape = PoolBuilder(), [len(own) for own in strategies]
        body = _by_outcome if tokens.current == "{" else _by_payoff
        cells = body(tokens, pool, len(players), math.prod(shape))
        # The first player's strategy changes fastest.
        tensor = np.reshape(cells, (len(players), *shape), order="F")
        return assemble_table(players, strategies, tensor, pool, title, description)
    except GameError as error:
        error.line = error.line or tokens.line
        raise


def _strategies(tokens: Tokens, players: int) -> list[list[str]]:
    tokens.expect("{")
    given: list[list[str] | int] = []
    while tokens.current != "}":
        given.append(
            tokens.labels("a strategy") if tokens.current == "{" else tokens.whole("a strategy count")
        )
    tokens.take()
    if len(given) != players:
        raise GameError(f"{len(given)} lists of strategies for {players} players", "Give one per player.")
    check_shape([own if isinstance(own, int) else len(own) for own in given])
    return [[""] * own if isinstance(own, int) else own for own in given]


def _by_payoff(tokens: Tokens, pool: PoolBuilder, players: int, cells: int) -> list[int]:
    found = []
    while tokens.current:
        found.append(pool.add(tokens.number("a payoff")))
    if len(found) != players * cells:
        raise GameError(
            f"the file has {len(found):,} payoffs, but {cells:,} cells need {players * cells:,}",
            "Give one payoff per player for every cell.",
        )
    return found


def _by_outcome(tokens: Tokens, pool: PoolBuilder, players: int, cells: int) -> list[int]:
    outcomes = [pool.add_all([0] * players)]
    tokens.expect("{")
    while tokens.current != "}":
        tokens.expect("{")
        tokens.optional_label()
        outcomes.append(pool.add_all(tokens.payoffs()))
        if len(outcomes[-1]) != players:
            raise GameError(f"an outcome has {len(outcomes[-1])} payoffs", f"Give {players}, one per player.")
    tokens.take()
    found: list[int] = []
    while tokens.current:
        if (number := tokens.whole("an outcome")) >= len(outcomes):
            raise GameError(f"there is no outcome {number}", f"Use 0 to {len(outcomes) - 1}.")
        found += outcomes[number]
    if len(found) != players * cells:
        raise GameError(
            f"the file gives payoffs to {len(found) // players:,} cells, but the table has {cells:,}",
            "Give one outcome number for every cell.",
        )
    return found
