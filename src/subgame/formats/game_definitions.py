"""The 'let' lines of a game of formulas, which define parameters or name a part of the payoffs."""

from __future__ import annotations

import re
from collections.abc import Collection, Mapping

from subgame.base.errors import GameError, located
from subgame.base.expressions import NAME, Formula, parse_formula
from subgame.base.limits import MAX_FORMULA_LENGTH
from subgame.base.numbers import DECIMAL
from subgame.formats.game_header import Header, named_values
from subgame.games.pool import PoolBuilder

NamedParts = dict[str, tuple[int, str]]  # a line's number, and its formula with earlier parts written out

_TOKEN = re.compile(rf"{DECIMAL}|{NAME}")


def split_definitions(
    header: Header, variables: Collection[str]
) -> tuple[dict[str, Formula | None], NamedParts]:
    """The parameters, and the definitions that depend on the `variables`: types and actions."""
    pool, parts, seen = PoolBuilder(), NamedParts(), set()
    for number, text in header.definitions:
        with located(line=number):
            pool.place = f"line {number}"
            for name, value in named_values(text):
                if name in seen:
                    raise GameError(f"{name} is defined twice", "Define it once, before it is used.")
                seen.add(name)
                if value and {*variables, *parts}.intersection(_TOKEN.findall(value)):
                    parts[name] = number, written_out(value, parts)
                else:
                    pool.define(name, None if value is None else parse_formula(value))
    return dict(pool.finish().parameters), parts


def written_out(text: str, parts: Mapping[str, tuple[int, str]]) -> str:
    """The formula with each named part in its place."""
    if (
        len(text) + sum(len(parts[name][1]) for name in _TOKEN.findall(text) if name in parts)
        > MAX_FORMULA_LENGTH
    ):
        raise GameError(f"written out, a formula has over {MAX_FORMULA_LENGTH:,} characters", "Simplify it.")
    return _TOKEN.sub(lambda token: f"({parts[token[0]][1]})" if token[0] in parts else token[0], text)
