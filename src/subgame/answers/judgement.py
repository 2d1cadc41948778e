"""What `check` returns, for every kind of game."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Any

from subgame.base.records import as_json
from subgame.games.game import Game
from subgame.render.display import SCHEMA, Report
from subgame.render.document import Block, Grid, Paragraph
from subgame.render.words import short_number


@dataclass(frozen=True, eq=False, kw_only=True)
class Judgement(Report):
    """`gains` holds what each player could add to their payoff by changing their strategy alone."""

    game: Game
    payoffs: tuple[Any, ...]
    gains: tuple[Any, ...]
    notes: tuple[str, ...] = ()
    stopped: str | None = None

    @property
    def regret(self) -> Any:
        return max(self.gains)

    def blocks(self) -> list[Block]:
        verdict = (
            f"Not a Nash equilibrium: regret {short_number(self.regret)}."
            if self.regret
            else "A Nash equilibrium."
        )
        numbers = zip(
            self.game.players, map(short_number, self.payoffs), map(short_number, self.gains), strict=True
        )
        grid = Grid(["Player", "Payoff", "Could gain"], list(numbers), row_labels=True)
        return [self.game.heading(), Paragraph(verdict), grid, *map(Paragraph, self.notes)]

    def to_dict(self) -> dict[str, Any]:
        exact = not any(isinstance(x, float) for x in (*self.payoffs, *self.gains))
        document = {"schema": SCHEMA, "players": self.game.players, "exact": exact, "payoffs": self.payoffs}
        return as_json(document | {"gains": self.gains, "regret": self.regret, "notes": self.notes})
