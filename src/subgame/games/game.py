"""What every kind of game has: players, a title and parameters."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import Any, ClassVar, Self

from subgame.base.errors import GameError
from subgame.base.expressions import Expression, formula_text
from subgame.base.labels import counted, find_label
from subgame.base.voice import command, option
from subgame.games.pool import Pool
from subgame.render.display import Shown
from subgame.render.document import Block, Heading, Paragraph
from subgame.render.notation import Notation, has_decimals

_SCANNED_NUMBERS = 10_000


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class Game(Shown):
    """A game of any kind. Games are immutable; get one from `load`, `parse` or a builder.

    Attributes:
        players: The players' names.
        title: What the game is called.
        description: A line about it.

    Examples:
        >>> game = subgame.load("hawk-dove")
        >>> game.with_parameters(V=1).parameters["V"]
        Fraction(1, 1)
    """

    players: tuple[str, ...]
    pool: Pool = field(default_factory=lambda: Pool(()))
    title: str = ""
    description: str = ""
    in_decimals: bool = False  # typed in decimals, even if the pool holds only what was computed from them

    kind: ClassVar[str]  # under which the table of concepts lists its solvers
    noun: ClassVar[str]  # for messages: "a table"
    settings: ClassVar[tuple[str, ...]] = ()  # what `with_parameters` takes, beside the pool's parameters

    @property
    def parameters(self) -> dict[str, Fraction | None]:
        """The parameters that are numbers or unset. Those defined by a formula are left out."""
        return {k: v for k, v in self.pool.parameters.items() if not isinstance(v, Expression)}

    def with_parameters(self, /, **settings: object) -> Self:
        """The same game with other values for these parameters. None unsets one."""
        return replace(self, pool=self.pool.with_parameters(settings)) if settings else self

    @property
    def is_constant_sum(self) -> bool:
        """Whether the players' payoffs add up to the same whatever they do."""
        raise GameError(f"whether the sum is constant is not worked out for {self.noun}")

    @property
    def payoff_range(self) -> Fraction:
        """The widest gap between two payoffs of one player."""
        raise GameError(f"the range of the payoffs is not worked out for {self.noun}")

    def player_index(self, player: str | int) -> int:
        """A player's position, from a name or a position."""
        if isinstance(player, str):
            return find_label(player, self.players, "player")
        if not 0 <= player < len(self.players):
            raise GameError(f"there is no player {player}", "Players count from 0; or give a name.")
        return player

    def after(self, moves: str | Sequence[str]) -> Game:
        """The game from the point that these moves lead to."""
        raise GameError(f"{self.noun} cannot be entered after some moves", f"Leave out {option('after')}.")

    def finite_form(self) -> Game:
        """The game as a table or a tree, for what works only on those."""
        raise GameError(
            f"this is for tables and trees, and the game is {self.noun}", f"Use {command('solve')}."
        )

    # Presentation

    @property
    def is_drawable(self) -> bool:
        """Whether its picture is quick enough to be drawn unasked."""
        return True

    @property
    def _illustrated(self) -> bool:
        return self.is_drawable

    @property
    def _notation(self) -> Notation:
        numbers = (*self.pool.parameters.values(), *itertools.islice(self.pool.formulas, _SCANNED_NUMBERS))
        decimals = self.in_decimals or any(map(has_decimals, numbers))
        return Notation(
            frozenset(self.pool.parameters), frozenset([*self.players, self.description]), decimals
        )

    def size_words(self) -> list[str]:
        """What the heading says after the number of players."""
        return []

    def facts(self) -> dict[str, Any]:
        """The fields of `info` that belong to this kind of game, starting with "form"."""
        return {"form": self.kind}

    def fact_rows(self) -> list[list[str]]:
        """The same for reading: a name and a value in each row."""
        return []

    def heading(self) -> Heading:
        """'Market entry: 2 players, 2 subgames', with the parameters in force."""
        size = ", ".join([counted(len(self.players), "player"), *self.size_words()])
        return Heading(f"{self.titled}: {size}", 1)

    @property
    def titled(self) -> str:
        settings = ", ".join(f"{k} = {formula_text(v)}" for k, v in self.parameters.items() if v is not None)
        return f"{self.title or 'Untitled game'}{f' ({settings})' if settings else ''}"

    def blocks(self) -> list[Block]:
        return [self.heading(), *[Paragraph(self.description)] * bool(self.description)]


def why_in_letters(game: Game, vary: str | None) -> tuple[str, str]:
    """For refusing what needs numbers: which parameter has none, and the remedy."""
    name = vary.partition("=")[0].strip() if vary is not None else game.pool.unset[0]
    problem = f"{name} is varied" if vary is not None else f"{name} has no value"
    return (
        problem,
        f"Fix it with {option('set', name + '=VALUE')}, or try many values with {command('sweep')}.",
    )
