"""The picture beside a result."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from subgame.catalog.classics import TicTacToe
from subgame.concepts.positions import PositionsAnswer
from subgame.model.answer import Answer
from subgame.model.errors import GameError
from subgame.model.game import Game
from subgame.show.pictures.choice import kinds_of
from subgame.show.pictures.games import Style
from subgame.show.pictures.picture import Picture
from subgame.web.fields import Fields
from subgame.web.jobs.boards import line_of_play
from subgame.web.messages import Message


class Figure(NamedTuple):
    picture: Picture
    kind: str
    kinds: list[str]
    refusal: str  # why this is not the kind that was asked for

    def to_dict(self) -> Message:
        return {"svg": self.picture.to_svg(), "kind": self.kind, "kinds": self.kinds, "refusal": self.refusal}


def figure_of(result: object, game: object, look: Fields) -> Figure | None:
    """The kind asked for if it applies, or else the result's first, or else a picture of the game."""
    if isinstance(game, TicTacToe) and isinstance(result, PositionsAnswer) and result.equilibria:
        return Figure(line_of_play(game, result.equilibria[0]), "boards", ["boards"], "")
    style = Style(subgames=look.get("subgames", False))
    wanted = look.get("kind", "") or "poker"  # a poker tree is too fine to read at a glance
    game, refusal = getattr(result, "game", game), ""
    for subject in (result, game if isinstance(game, Game) else None):
        with suppress(GameError):
            kinds = kinds_of(subject, style, chosen_in(subject, look))
            for kind in sorted(kinds, key=lambda kind: kind != wanted):
                try:
                    return Figure(kinds[kind](), kind, list(kinds), refusal)
                except GameError as error:
                    refusal = error.cause if kind == look.get("kind", "") else refusal
    return None


def chosen_in(result: object, look: Fields) -> int | None:
    """The position of the equilibrium to draw. After an edit, the one asked for may be gone."""
    if not isinstance(result, Answer) or not result.equilibria:
        return None
    position = look.get("equilibrium", 0)
    return position if 0 <= position < len(result.equilibria) else 0
