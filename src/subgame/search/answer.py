"""The answer of a search: who wins, how soon, what each move is worth, and how far that was checked."""

from __future__ import annotations

import math
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Literal

from subgame.answers.answer import Equilibrium
from subgame.answers.rules import RulesAnswer
from subgame.base.errors import GameError
from subgame.base.numbers import number_json
from subgame.base.records import as_json
from subgame.games.game import Game
from subgame.games.rules_duel import Duel
from subgame.judge.proofs import Replay
from subgame.render.document import Block
from subgame.render.pictures.style import Style
from subgame.render.rows import Row, document_rows
from subgame.search.scores import Bounds
from subgame.search.study import Study

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds

Ending = Literal["end", "repeat", "cut"]
Payoffs = tuple[Fraction, Fraction]

_OF_ONE_POSITION = (
    "line_ends",
    "unlisted_moves",
    "after",
    "moves",
    "move_lengths",
    "open_moves",
    "estimates",
    "line",
    "bounds",
    "replays",
)


@dataclass(frozen=True, eq=False)
class Value(Equilibrium):
    """The payoffs of every equilibrium. A whole strategy would be too large, so `strategy` is empty."""

    def strategy_in(self, game: Game) -> Any:
        raise GameError(
            "a search gives the best moves of one position, and no whole strategy",
            "Search each position that you need.",
        )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class SearchAnswer(RulesAnswer):
    """It is never `complete`, since it lists no equilibria beyond their value. See `proved` instead.

    `line` is best play, up to the end of the game, a `repeat` of a position, or a `cut`.
    """

    duel: Duel
    study: Study
    positions: int = 0
    line: tuple[str, ...] = ()
    line_ends: Ending = "cut"
    replays: tuple[Replay, ...] = ()
    unfinished: str | None = None  # why some value or length is missing

    @property
    def proved(self) -> bool:
        """Whether the values of the position and of all its moves are proved."""
        return self.study.is_proved

    @property
    def exact(self) -> bool:
        return self.proved

    @property
    def winner(self) -> str | None:
        """None in a draw, and where nobody is proved to win."""
        low, high = self.study.bounds
        return self.players[0] if low[0] > 0 else self.players[1] if high[0] < 0 else None

    @property
    def length(self) -> int | None:
        """The moves of both sides to the end. None in a draw, and where it is not proved."""
        return self.study.bounds.length

    @property
    def moves(self) -> dict[str, Payoffs]:
        """The payoffs after each move whose value is proved."""
        proved = zip(self.study.labels, (own.lead for own in self.study.moves), strict=True)
        return {label: self.duel.payoffs(lead) for label, lead in proved if lead is not None}

    @property
    def best_move(self) -> str | None:
        """Only the most promising, unless there is a value."""
        if self.study.estimates:
            return self.study.labels[self.study.favourite()]
        return self.line[0] if self.line else None

    @property
    def checked(self) -> bool:
        """Whether the replay of the proof met every defence."""
        return bool(self.replays) and not any(replay.stopped for replay in self.replays)

    def __repr__(self) -> str:
        outcome = f"{self.winner} wins" if self.winner else "a draw" if self.equilibria else "not proved"
        return f"<Answer by search: {outcome}>"

    def blocks(self) -> list[Block]:
        from subgame.search.presenters.answers import answer_blocks

        return answer_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.search.boards import search_pictures

        return search_pictures(self)

    def rows(self, by_label: bool = True) -> Iterable[Row]:
        """One row, without the moves, whose names differ from one position to the next."""
        document = self.to_dict()
        kept = {key: value for key, value in document.items() if key not in _OF_ONE_POSITION}
        return document_rows(kept, by_label)

    def to_dict(self) -> dict[str, Any]:
        study = self.study
        return super().to_dict() | {
            "proved": self.proved,
            "after": list(self.game.history),
            "to_move": None if study.mover is None else self.players[study.mover],
            "winner": self.winner,
            "length": self.length,
            "moves": {label: as_json(paid) for label, paid in self.moves.items()},
            "move_lengths": {
                label: own.length for label, own in zip(study.labels, study.moves, strict=True) if own.length
            },
            "unlisted_moves": study.unlisted,
            "best_move": self.best_move,
            "line": list(self.line),
            "line_ends": self.line_ends,
            "bounds": self._bounds_json(study.bounds),
            "open_moves": {
                label: self._bounds_json(own)
                for label, own in zip(study.labels, study.moves, strict=True)
                if own.lead is None
            },
            "estimates": {study.labels[move]: own._asdict() for move, own in study.estimates.items()},
            "positions": self.positions,
            "checked": self.checked,
            "replays": [
                {"player": self.players[own.promise.player]}
                | {key: getattr(own, key) for key in ("positions", "depth", "stopped")}
                for own in self.replays
            ],
        }

    def _bounds_json(self, bounds: Bounds) -> list[Any]:
        """The least and the most that the first player gets, each None if there is no such bound."""
        known = self.duel.total is not None
        leads = (score[0] for score in bounds)
        return [number_json(self.duel.payoffs(x)[0]) if known and abs(x) != math.inf else None for x in leads]
