"""Games in which a choice or a type ranges over an interval. Formulas stay as they were written."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple

from subgame.base.errors import GameError
from subgame.base.expressions import Expression
from subgame.base.labels import counted
from subgame.base.voice import command, option
from subgame.games.game import Game
from subgame.render.document import Block, Equations, Grid, Math, Text
from subgame.render.pictures.style import Style
from subgame.render.words import listing

if TYPE_CHECKING:
    from subgame.games.continuous_model import Model
    from subgame.render.pictures.picture import Kinds


class Interval(NamedTuple):
    """An end that is None is infinite."""

    low: Expression | None
    high: Expression | None
    open_low: bool = False
    open_high: bool = False

    def __str__(self) -> str:
        left, right = "[("[self.open_low or not self.low], "])"[self.open_high or not self.high]
        return f"{left}{self.low or '-inf'}, {self.high or 'inf'}{right}"


@dataclass(frozen=True)
class Variable:
    """A type or an action, from an `interval` or else from the list `values`.

    A type on an interval is uniform. `knows` names all that the mover knows, and `sees` what the file says.
    """

    name: str
    player: int | None  # None for a type that only chance knows
    interval: Interval | None = None
    values: tuple[Expression, ...] = ()
    odds: tuple[Expression, ...] = ()
    sees: tuple[str, ...] = ()
    knows: frozenset[str] = frozenset()

    def range_text(self, drawn: bool = False) -> str:
        """What follows the colon of its line."""
        if self.interval:
            return f"{self.name} {'uniform' if drawn else 'in'} {self.interval}"
        odds = [f" ({p})" for p in self.odds] or [""] * len(self.values)
        return f"{self.name} = {', '.join(f'{x}{p}' for x, p in zip(self.values, odds, strict=True))}"


Stage = tuple[Variable, ...]


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class ContinuousGame(Game):
    """`words` are the named values of finite lists. `definitions` are named formulas, but no parameters."""

    types: tuple[Variable, ...] = ()
    moves: tuple[Variable, ...]
    payoffs: tuple[Expression, ...]
    definitions: Mapping[str, Expression] = field(default_factory=dict)
    prior: Expression | None = None
    words: tuple[str, ...] = ()

    kind: ClassVar[str] = "continuous"
    noun: ClassVar[str] = "a game with continuous choices"

    @cached_property
    def model(self) -> Model:
        """The game in SymPy's terms, once it is seen to be defined everywhere."""
        from subgame.games.continuous_model import Model

        return Model(self)

    def names_in(self, formula: Expression) -> set[str]:
        """Those that it depends on, through any definitions."""
        names = set(formula.names)
        for name, inner in reversed(list(self.definitions.items())):
            names |= set(inner.names) if name in names else set()
        return names

    @cached_property
    def stages(self) -> tuple[Stage, ...]:
        """The moves, cut wherever all later movers know all earlier moves. Each cut starts a subgame."""
        moves = self.moves
        cuts = [
            k
            for k in range(len(moves))
            if all(before.name in later.knows for before in moves[:k] for later in moves[k:])
        ]
        return tuple(moves[start:end] for start, end in zip(cuts, [*cuts[1:], len(moves)], strict=True))

    def require_no_beliefs(self) -> None:
        """Refuse a game in which a mover must infer something from the moves of others."""
        remedy = "Beliefs are worked out for finite games, so put the choices on a grid, like 0..10."
        types, told = {one.name for one in self.types}, set[str]()
        for k, stage in enumerate(self.stages):
            for move in stage:
                others = [one for one in stage if one.player != move.player]
                if seen := [one.name for one in others if one.name in move.knows]:
                    cause = f"{self._mover(move)} sees {seen[0]}, but not all later movers see all moves"
                    raise GameError(cause, remedy)
                if any(one.knows & types != move.knows & types for one in stage if one not in others):
                    raise GameError(f"{self._mover(move)} learns a type between two unseen moves", remedy)
                matters = self.names_in(self.payoffs[move.player or 0]) | (types if self.prior else set())
                matters = matters.union(*(one.knows for later in self.stages[k:] for one in later))
                if hidden := sorted((told - move.knows) & matters):
                    raise GameError(f"{self._mover(move)} would infer {hidden[0]} from earlier moves", remedy)
            told |= types & set().union(*(move.knows for move in stage))

    def _mover(self, variable: Variable) -> str:
        return "Nature" if variable.player is None else self.players[variable.player]

    # Presentation

    @property
    def is_drawable(self) -> bool:
        return False

    def pictures(self, style: Style) -> Kinds:
        remedy = f"Draw its answer: {command('solve', option('draw', 'picture.svg'))}"
        raise GameError("a game with continuous choices has no picture until it is solved", remedy)

    def size_words(self) -> list[str]:
        stages = len(self.stages)
        return ["continuous choices", *[counted(stages, "stage")] * (stages > 1)]

    def facts(self) -> dict[str, Any]:
        return {
            "form": self.kind,
            "stages": [[move.name for move in stage] for stage in self.stages],
            "types": [one.name for one in self.types],
            "assumptions": [condition.text for condition in self.pool.assumptions],
        }

    def fact_rows(self) -> list[list[str]]:
        return [["Order of moves", ", then ".join(listing(x.name for x in stage) for stage in self.stages)]]

    def blocks(self) -> list[Block]:
        rows = [[self._mover(one), f"has the type {one.range_text(drawn=True)}"] for one in self.types]
        for move in self.moves:
            seeing = f"sees {listing(move.sees)}, then " * bool(move.sees)
            rows.append([self._mover(move), f"{seeing}chooses {move.range_text()}"])
        lines: list[Text] = [(f"{name} = ", Math(x)) for name, x in self.definitions.items()]
        lines += [(f"{name} gets ", Math(x)) for name, x in zip(self.players, self.payoffs, strict=True)]
        lines += [("The types are weighted by ", Math(self.prior))] if self.prior else []
        lines += [("Assume ", Math(condition)) for condition in self.pool.assumptions]
        return [*super().blocks(), Grid([], rows, row_labels=True), Equations(lines)]

    def __repr__(self) -> str:
        return f"<ContinuousGame {self.title!r}: {', '.join(move.range_text() for move in self.moves)}>"
