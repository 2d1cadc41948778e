"""Pictures of games and of results."""

from __future__ import annotations

from subgame.api.loading import Source, as_game
from subgame.model.answer import Equilibrium
from subgame.model.display import Report
from subgame.model.errors import GameError, did_you_mean
from subgame.model.game import Game
from subgame.model.profile import Profile
from subgame.show.pictures.choice import KINDS, kinds_of
from subgame.show.pictures.folding import MAX_SHOWN
from subgame.show.pictures.games import Style
from subgame.show.pictures.picture import Picture
from subgame.show.words import listing

__all__ = ["Picture", "draw"]

DIRECTIONS = ("down", "right")
_MOST_NODES = 5_000


def draw(
    subject: Source | Report | Equilibrium | Profile,
    kind: str | None = None,
    *,
    equilibrium: int | None = None,
    subgames: bool = False,
    nodes: int = MAX_SHOWN,
    direction: str | None = None,
    column: str | None = None,
) -> Picture:
    """A picture of a game, a profile or a result. docs/pictures.md lists the kinds that each has.

    `equilibrium` is a position in an answer's list, from 0. A tree of more than `nodes` nodes is folded.
    `column` picks what colours the map of a sweep.
    """
    if kind is not None and kind not in KINDS:
        raise GameError(f"there is no kind of picture '{kind}'", did_you_mean(kind, KINDS, "kinds"))
    if direction is not None and direction not in DIRECTIONS:
        raise GameError(
            f"a tree cannot grow '{direction}'", did_you_mean(direction, DIRECTIONS, "directions")
        )
    if not 1 <= nodes <= _MOST_NODES:
        raise GameError(f"a picture cannot show {nodes} nodes", f"Give a number from 1 to {_MOST_NODES}.")
    drawn = subject if isinstance(subject, Report | Equilibrium | Profile) else as_game(subject)
    style = Style(subgames, nodes, None if direction is None else direction == "down")
    kinds = kinds_of(drawn, style, equilibrium, column)
    if not kinds:
        if isinstance(game := getattr(drawn, "game", None), Game) and (unset := game.pool.unset):
            remedy = f"Give it a number with --set {unset[0]}=VALUE, or draw the game alone."
            raise GameError(f"this result has no picture while {unset[0]} has no value", remedy)
        raise GameError("this result has no picture", "Draw its game instead.")
    if kind is not None and kind not in kinds:
        raise GameError(f"the kind '{kind}' does not apply here", f"Ask for {listing(kinds, 'or')}.")
    return kinds[kind or next(iter(kinds))]()
