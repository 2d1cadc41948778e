"""What coalitions are worth, or the players' votes, as bars."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.render.pictures.bars import bars, bars_left_out
from subgame.render.pictures.picture import Picture
from subgame.render.pictures.scene import framed

if TYPE_CHECKING:
    from subgame.games.coalitions import CoalitionGame


def worth_picture(game: CoalitionGame) -> Picture:
    if game.quota is not None:
        names, series = list(game.players), {"votes": [game.pool.values[k] for k in game.votes]}
        caption = f"A coalition wins with at least {game.pool.text(game.quota)} votes."
    else:
        listed = list(game.listed) or [game.everyone]
        names, series = list(map(game.name, listed)), {"worth": list(map(game.worth, listed))}
        caption = "A coalition that is not listed is worth 0."
    return Picture(framed(bars(names, series), "Coalitions", game.title, caption, bars_left_out(len(names))))
