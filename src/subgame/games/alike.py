"""A game among any number of players who are alike, which is never written out as a table."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

from subgame.base.errors import GameError
from subgame.base.expressions import Expression, Formula, Term, formula_text
from subgame.base.labels import counted
from subgame.base.limits import MAX_CELLS, MAX_PLAYERS
from subgame.base.voice import option
from subgame.games.game import Game
from subgame.games.table import Table
from subgame.games.table_builders import table_from_function
from subgame.render.document import Block, Equations, Heading, Math

Counts = tuple[int, ...]  # how many players take each action

EACH = "each"
MAX_ALIKE = 10**6
MAX_GATHERINGS = 2_000_000  # ways for the players to divide among the actions


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class AlikeGame(Game):
    """Each of `count` players sets `variable`, to one of `actions` or within `interval`, and gets `payoff`.

    In the payoff, others(X) is the sum of X over the other players. A value of None marks a named action.
    """

    count: Formula
    variable: str
    payoff: Expression
    actions: tuple[str, ...] = ()
    values: tuple[Formula | None, ...] = ()
    interval: str = ""  # as written: "[0, inf)"

    kind = "alike"
    noun = "a game of players who are alike"

    def __repr__(self) -> str:
        return f"<Game {self.title!r}: {formula_text(self.count)} alike>"

    @cached_property
    def _known(self) -> dict[str, Any]:
        """The parameters, and the named actions as themselves. Raises GameError while one is unset."""
        named = (name for name, value in zip(self.actions, self.values, strict=True) if value is None)
        return self.pool.known({}) | {name: name for name in named}

    def _number(self, formula: Formula) -> Fraction:
        return formula.evaluate(self._known) if isinstance(formula, Expression) else formula

    @cached_property
    def size(self) -> int:
        """The number of players, once the parameters have values."""
        size = self._number(self.count)
        if size.denominator != 1 or not 2 <= size <= MAX_ALIKE:
            raise GameError(f"there are {size} players", f"Give a whole number from 2 to {MAX_ALIKE:,}.")
        return int(size)

    @cached_property
    def _scopes(self) -> list[dict[str, Any]]:
        """What the names mean for a player who takes each action."""
        if self.interval:
            raise GameError(
                "this needs a list of actions, and here they fill an interval",
                f"Use {option('concept', 'symmetric')}.",
            )
        pairs = zip(self.actions, self.values, strict=True)
        return [self._known | {self.variable: name if x is None else self._number(x)} for name, x in pairs]

    @cached_property
    def _sums(self) -> tuple[Expression, list[list[Fraction]]]:
        """The payoff with its k-th sum named '#k', and what a player of each action adds to that sum."""
        summands: list[Term] = []
        payoff = Expression(self.payoff.text, without_sums(self.payoff.term, summands), ())
        parts = (Expression(self.payoff.text, term, ()) for term in summands)
        return payoff, [[self._value(part, k, {}) for k in range(len(self.actions))] for part in parts]

    def _value(self, formula: Expression, action: int, sums: dict[str, Fraction]) -> Fraction:
        scope = self._scopes[action] | sums
        try:
            value = formula.evaluate(scope)
        except TypeError:
            value = None
        except ZeroDivisionError:
            totals = "".join(f", and a sum over the others is {total}" for total in sums.values())
            cause = f"the payoff divides by zero where {self.variable} = {self.actions[action]}{totals}"
            raise GameError(cause, "Treat that case with 'if'.") from None
        if not isinstance(value, Fraction):
            raise GameError(
                "a named action is used as a number",
                f"Compare it, as in {self.variable} = {self.actions[0]}.",
            )
        return value

    def earnings(self, others: Sequence[int]) -> tuple[Fraction, ...]:
        """What each action pays when so many of the others take each."""
        payoff, shares = self._sums
        totals = (sum((n * x for n, x in zip(others, own, strict=True) if n), Fraction()) for own in shares)
        sums = {f"#{k}": total for k, total in enumerate(totals)}
        return tuple(self._value(payoff, action, sums) for action in range(len(self.actions)))

    def gatherings(
        self, players: int, most: int = MAX_GATHERINGS, among: Sequence[int] = ()
    ) -> Iterator[Counts]:
        """Every way for so many players to divide among the actions, or only `among` these."""
        places = among or range(len(self._scopes))
        if (ways := math.comb(players + len(places) - 1, players)) > most:
            raise GameError(
                f"{players:,} players can divide among the actions in {counted(ways, 'way')}, over the "
                f"limit of {most:,}",
                "Give fewer players or fewer actions.",
            )
        counts = [0] * len(self.actions)
        for cuts in itertools.combinations_with_replacement(range(players, -1, -1), len(places) - 1):
            for place, (high, low) in zip(places[::-1], itertools.pairwise((players, *cuts, 0)), strict=True):
                counts[place] = high - low
            yield tuple(counts)

    def finite_form(self) -> Table:
        size, positions = self.size, range(len(self._scopes))
        if size > MAX_PLAYERS or len(positions) ** size * size > MAX_CELLS:
            raise GameError(
                f"this needs the table, which for {size:,} players is too large",
                f"Without it, {option('concept', 'symmetric')}, {option('pure')}, dominance and evolution "
                "still work.",
            )
        paid = {others: self.earnings(others) for others in self.gatherings(size - 1)}

        def payoffs(*chosen: str) -> list[Fraction]:
            counts = tuple(map(chosen.count, self.actions))
            return [paid[less_one(counts, k)][k] for k in map(self.actions.index, chosen)]

        return table_from_function(
            {f"Player {k + 1}": self.actions for k in range(size)}, payoffs, title=self.title
        )

    def heading(self) -> Heading:
        choice = (
            f"{self.variable} in {self.interval}" if self.interval else counted(len(self.actions), "action")
        )
        count = formula_text(self.count) if self.pool.unset else f"{self.size:,}"
        return Heading(f"{self.titled}: {count} players alike, {choice}", 1)

    def facts(self) -> dict[str, Any]:
        choices = {"interval": self.interval} if self.interval else {"actions": list(self.actions)}
        return {"form": self.kind, "count": formula_text(self.count)} | choices

    def fact_rows(self) -> list[list[str]]:
        return [["Actions", self.interval or ", ".join(self.actions)]]

    def blocks(self) -> list[Block]:
        return [*super().blocks(), Equations([("Each gets ", Math(self.payoff))])]


def without_sums(term: Term, summands: list[Term]) -> Term:
    """The term with '#k' in place of each others(X), whose X becomes `summands[k]`."""
    if not isinstance(term, tuple):
        return term
    if term[0] != "others":
        return (term[0], *(without_sums(part, summands) for part in term[1:]))
    summands.append(term[1])
    return f"#{len(summands) - 1}"


def less_one(counts: Sequence[int], action: int) -> Counts:
    """The others, as a player with this action sees them."""
    return tuple(n - (k == action) for k, n in enumerate(counts))
