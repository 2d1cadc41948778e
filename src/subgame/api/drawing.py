"""Pictures of games and of results."""

from __future__ import annotations

from subgame.answers.answer import Equilibrium
from subgame.api.loading import Source, as_game
from subgame.api.pictures import pictures_of
from subgame.base.errors import GameError, did_you_mean
from subgame.base.voice import option
from subgame.games.game import Game
from subgame.games.profile import Profile
from subgame.render.display import Report
from subgame.render.pictures.picture import Picture
from subgame.render.pictures.style import MAX_SHOWN, Style
from subgame.render.words import listing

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
    """A picture of a game, a profile or a result.

    Args:
        subject: A game or anything that `load` takes, a result, an equilibrium or a profile.
        kind: Which of its pictures, such as "tree", "table", "replies" or "poker". By default, its first.
        equilibrium: A position in an answer's list, from 0.
        subgames: Box the subgames of a tree.
        nodes: Fold a tree to about this many nodes.
        direction: Whether a tree grows "down" or "right". By default, the better fit.
        column: The column that colours the map of a sweep.

    Returns:
        A Picture, which can be saved and which displays in Jupyter.

    Examples:
        >>> subgame.draw(subgame.solve("entry")).to_svg().startswith("<svg")
        True
    """
    if direction is not None and direction not in DIRECTIONS:
        raise GameError(
            f"a tree cannot grow '{direction}'", did_you_mean(direction, DIRECTIONS, "directions")
        )
    if not 1 <= nodes <= _MOST_NODES:
        raise GameError(f"a picture cannot show {nodes} nodes", f"Give a number from 1 to {_MOST_NODES}.")
    drawn = subject if isinstance(subject, Report | Equilibrium | Profile) else as_game(subject)
    style = Style(subgames, nodes, None if direction is None else direction == "down", equilibrium, column)
    kinds = pictures_of(drawn, style)
    if not kinds:
        if isinstance(game := getattr(drawn, "game", None), Game) and (unset := game.pool.unset):
            remedy = f"Give it a number with {option('set', unset[0] + '=VALUE')}, or draw the game alone."
            raise GameError(f"this result has no picture while {unset[0]} has no value", remedy)
        raise GameError("this result has no picture", "Draw its game instead.")
    if kind is not None and kind not in kinds:
        raise GameError(f"the kind '{kind}' does not apply here", f"Ask for {listing(kinds, 'or')}.")
    return kinds[kind or next(iter(kinds))]()
