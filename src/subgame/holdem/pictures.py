"""The charts of a solution at one point."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from subgame.games.holdem.cards import cards_text
from subgame.games.holdem.chart import chart, ranges_picture
from subgame.games.holdem.sizes import PLAYERS
from subgame.render.pictures.chart import Key, legend
from subgame.render.pictures.picture import Kinds, Picture
from subgame.render.pictures.scene import framed, tiled, tint

if TYPE_CHECKING:
    from subgame.holdem.view import View

_FOLD, _PASSIVE, _AGGRESSIVE = "#cbd0d8", "#8cc4e8", "#e8740c"


def action_colours(actions: Sequence[str]) -> list[str]:
    """Grey to fold, blue to check or call, and orange to bet: the darker, the larger."""
    calm = [_FOLD, _PASSIVE] if "fold" in actions else [_PASSIVE]
    bets = len(actions) - len(calm)
    return [*calm, *(tint(_AGGRESSIVE, 0.2 + 0.8 * (k + 1) / max(bets, 2)) for k in range(bets))][
        : len(actions)
    ]


def view_pictures(view: View) -> Kinds:
    spot, weights = view.game, [own.weight for own in view.holdings]
    title = f"{spot.title or 'The spot'}, {view.point.where}"
    kinds: Kinds = {"strategy": lambda: _strategy(view)} if view.frequencies else {}
    return kinds | {"ranges": lambda: ranges_picture(title, view.point.board, spot.hands, weights)}


def _strategy(view: View) -> Picture:
    from subgame.holdem.presenter import caution

    player, point, colours = view.player or 0, view.point, action_colours(view.actions)
    weight = view.holdings[player].weight
    parts = view.strategy * weight / weight.max()
    heading = f"{PLAYERS[player]} on {cards_text(point.board)}, pot {view.pot:,}"
    cells = chart(heading, point.board, view.game.hands[player], parts, colours)
    used = zip(view.frequencies.items(), colours, strict=True)
    keys = [Key(f"{action}: {share:.1%}", colour, "patch") for (action, share), colour in used]
    caption = (
        f"{point.where[0].upper()}{point.where[1:]}. The height of a bar is its hands' weight in the range."
    )
    body = tiled([cells, legend(keys, cells.width)])
    return Picture(framed(body, "Strategy", view.game.title, caption, alert=caution(view)))
