"""What `--objective` asks of a correlated equilibrium."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np
from numpy.typing import NDArray

from subgame.base.errors import GameError, did_you_mean, located
from subgame.base.expressions import Expression, Term, parse_formula
from subgame.base.labels import find_label
from subgame.games.table import Table

_SENSE = re.compile(r"(?:(max|maximi[sz]e|best)|min|minimi[sz]e|worst)(?:[_-]|[\s:]+|$)", re.IGNORECASE)
_REMEDY = "Give 'welfare', 'min welfare', 'fair', or a sum like '2*u1 + u2' or 'P(strategy, strategy)'."


@dataclass(frozen=True, eq=False)
class Objective:
    """Each of `aims` has a number for every cell. The least of their means is made greatest."""

    text: str
    sign: int  # -1 where the user minimises, and the aims were negated
    aims: list[NDArray[Any]]

    @property
    def wording(self) -> str:
        return f"{'maximise' if self.sign > 0 else 'minimise'} {self.text}"


def read_objective(given: str | None, table: Table) -> Objective:
    if not isinstance(given, str | None):
        raise GameError("the objective is not text", _REMEDY)
    text, sign = (given or "").strip(), 1
    if text not in table.players and (sense := _SENSE.match(text)):
        text, sign = text[sense.end() :], 1 if sense[1] else -1
    if text.lower() == "fair" and text not in table.players:
        if sign < 0:
            raise GameError("'fair' can only be maximised", "Minimise one player's payoff, as in 'min u1'.")
        return Objective("the lowest expected payoff", 1, list(table.payoffs))
    if not text or (text.lower() == "welfare" and text not in table.players):
        return Objective("welfare, the sum of the payoffs", sign, [sign * table.payoffs.sum(axis=0)])
    with located("the objective"):
        return Objective(text, sign, [sign * _worth(text, table)])


def _worth(text: str, table: Table) -> NDArray[Any]:
    """Names may hold spaces and signs, so they are swapped for plain ones before the formula is parsed."""
    known = {f"u{k}": own for k, own in enumerate(table.payoffs, 1)} | {"welfare": table.payoffs.sum(axis=0)}
    known |= {n: own for n, own in zip(table.players, table.payoffs, strict=True) if re.search(r"[^\d.]", n)}
    names = list(known)
    values: dict[str, NDArray[Any]] = {}

    def swapped(match: re.Match[str]) -> str:
        name = f"_{len(values)}"
        values[name] = (
            known[names[find_label(match[2], names, "player")]] if match[2] else _event(match[1], table)
        )
        return name

    choices = "|".join(map(re.escape, sorted(names, key=len, reverse=True)))
    pattern = rf"(?<![^\W\d])(?:P\(((?:[^()]|\([^()]*\))*)\)|({choices})(?!\w))"
    plain = re.sub(pattern, swapped, text, flags=re.IGNORECASE)
    try:
        formula = parse_formula(plain)
    except GameError:
        raise GameError(f"cannot read '{text[:60]}'", _REMEDY) from None
    if not isinstance(formula, Expression):
        raise GameError(f"'{text[:60]}' is the same for every equilibrium", _REMEDY)
    for name in formula.names:
        if name not in values:
            raise GameError(f"'{name[:40]}' is not a player", did_you_mean(name, [*names, "fair"]))
    if _degree(formula.term) > 1:
        raise GameError(f"'{text[:60]}' is not a weighted sum", _REMEDY)
    try:
        return formula.evaluate(values)
    except ZeroDivisionError:
        raise GameError(f"'{text[:60]}' divides by zero", "Correct the denominator.") from None


def _degree(term: Term) -> int:
    """0 for a constant, 1 for a weighted sum of names, and more for anything else."""
    if not isinstance(term, tuple):
        return int(isinstance(term, str))
    kind, first, *rest = term
    if kind != "chain":
        return 0 if all(isinstance(part, Fraction) for part in (first, *rest)) else 2
    degree = _degree(first)
    for symbol, part in rest:
        other = _degree(part)
        degree = max(degree, other) if symbol in "+-" else degree + other * (1 if symbol == "*" else 2)
    return degree


def _event(text: str, table: Table) -> NDArray[Any]:
    """1 in the cells that 'P(up, *)' names, and 0 elsewhere."""
    parts = [part.strip() for part in text.split(";" if ";" in text else ",")]
    if len(parts) != len(table.players):
        raise GameError(
            f"P({text[:60]}) does not name one strategy for each of the {len(table.players)} players",
            "Write * for any strategy. Where names hold commas, put ; between the players.",
        )
    index = tuple(
        slice(None) if part == "*" else find_label(part, own, "strategy", player)
        for part, own, player in zip(parts, table.strategies, table.players, strict=True)
    )
    inside = np.full(table.shape, Fraction(0), dtype=object)
    inside[index] = Fraction(1)
    return inside


OTHERS = "there are other equilibria, and none is better for the objective"
