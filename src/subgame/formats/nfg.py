"""Gambit's format for tables."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import numpy as np

from subgame.base.arrays import Ints
from subgame.base.budget import report_progress
from subgame.base.errors import GameError
from subgame.formats.gambit_tokens import Tokens
from subgame.formats.gambit_words import Words
from subgame.formats.warning import warn
from subgame.games.pool import PoolBuilder
from subgame.games.table import Table
from subgame.games.table_builders import assemble_table, check_shape


def read(text: str) -> Table:
    tokens = Tokens(text)
    with tokens.locating():
        title, players = tokens.header("NFG", "1")
        strategies = _strategies(tokens, len(players))
        description = tokens.optional_label()
        pool, shape = PoolBuilder(), [len(own) for own in strategies]
        body = _by_outcome if tokens.current == "{" else listed_payoffs
        cells = body(tokens, pool, len(players), math.prod(shape))
        # The first player's strategy changes fastest.
        tensor = np.reshape(cells, (len(players), *shape), order="F")
        return assemble_table(players, strategies, tensor, pool, title, description)


def _strategies(tokens: Tokens, players: int) -> list[list[str]]:
    check_shape([1] * players)
    tokens.expect("{")
    given: list[list[str] | int] = []
    while tokens.current != "}" and len(given) <= players:
        given.append(
            tokens.labels("a strategy") if tokens.current == "{" else tokens.whole("a strategy count")
        )
    tokens.take()
    if len(given) != players:
        raise GameError(f"{len(given)} lists of strategies for {players} players", "Give one per player.")
    check_shape([own if isinstance(own, int) else len(own) for own in given])
    return [[""] * own if isinstance(own, int) else own for own in given]


def _entries(tokens: Tokens, count: int, what: str) -> Iterator[None]:
    """Yields before each of the `count` entries that the rest of the file must consist of."""
    for k in range(count):
        if not tokens.current:
            raise GameError(
                f"the file has {k:,} {what}, but the table needs {count:,}", "Add the missing ones."
            )
        if k % 50_000 == 0:
            report_progress("reading the table", k / count)
        yield
    if tokens.current:
        raise tokens.unexpected(f"the end of the file, after the {count:,} {what} that the table needs")


def listed_payoffs(tokens: Tokens, pool: PoolBuilder, players: int, cells: int) -> Ints:
    """The pool indexes of the rest of the file, which must be a number for each player and cell."""
    entries = _entries(tokens, players * cells, "payoffs")
    return np.fromiter((pool.add(tokens.number("a payoff")) for _ in entries), np.int32)


def _by_outcome(tokens: Tokens, pool: PoolBuilder, players: int, cells: int) -> Ints:
    outcomes = [pool.add_all([0] * players)]
    tokens.expect("{")
    while tokens.current != "}":
        tokens.expect("{")
        tokens.optional_label()
        outcomes.append(pool.add_all(tokens.number(f"one of {players} payoffs") for _ in range(players)))
        tokens.expect("}")
        if len(outcomes) % 20_000 == 0:
            report_progress("reading the outcomes", tokens.position / len(tokens.text))
    tokens.take()
    numbers = []
    for _ in _entries(tokens, cells, "outcome numbers for its payoffs"):
        numbers.append(tokens.whole("an outcome"))
        if numbers[-1] >= len(outcomes):
            raise GameError(f"there is no outcome {numbers[-1]}", f"Use 0 to {len(outcomes) - 1}.")
    return np.array(outcomes, dtype=np.int32)[numbers].ravel()


def write(table: Table) -> str:
    """The payoff version if that loses nothing, and else the outcome version, which names the strategies."""
    if not _is_labelled(table) and '"' not in "".join([table.title, *table.players]):
        return _payoff_version(table, table.title, table.players)
    words = Words(table, "nfg")
    lines = [_header(words, table.title, table.players), "", "{"]
    lines += [f"{{ {' '.join(words.labels(own))} }}" for own in table.strategies]
    lines += ["}", words.text(table.description), "", "{"]
    outcomes = [f'{{ "" {", ".join(cell)} }}' for cell in _cells(table, words)]
    lines += [*outcomes, "}", " ".join(map(str, range(1, len(outcomes) + 1)))]
    words.warn()
    return "\n".join(lines) + "\n"


def write_payoffs(table: Table) -> str:
    """The payoff version as OpenSpiel reads it: with no description, and no quote inside a name."""
    if _is_labelled(table):
        warn("this variant of .nfg holds neither the strategies' names nor a description")
    if any(x.denominator > 1 and max(abs(x.numerator), x.denominator) >= 2**31 for x in table.values):
        warn("OpenSpiel misreads a fraction whose terms are over 2^31, and this table has one")
    title, *players = (text.replace('"', "'") for text in (table.title, *table.players))
    return _payoff_version(table, title, players)


def _is_labelled(table: Table) -> bool:
    numbered = all(label == str(k) for own in table.strategies for k, label in enumerate(own, 1))
    return bool(table.description) or not numbered


def _payoff_version(table: Table, title: str, players: Sequence[str]) -> str:
    words = Words(table, "nfg")
    lines = [f"{_header(words, title, players)} {{ {' '.join(map(str, table.shape))} }}", ""]
    lines += map(" ".join, _cells(table, words))
    words.warn()
    return "\n".join(lines) + "\n"


def _header(words: Words, title: str, players: Sequence[str]) -> str:
    return f"NFG 1 R {words.text(title)} {{ {' '.join(words.labels(players))} }}"


def _cells(table: Table, words: Words) -> Iterator[list[str]]:
    for cell in table.cells.reshape(len(table.players), -1, order="F").T.tolist():
        yield [words.numbers[index] for index in cell]
