"""What Jupyter shows of a game or a result: its text, and its picture where that adds something."""

from __future__ import annotations

import base64

from subgame.model.display import Shown
from subgame.model.errors import GameError
from subgame.model.game import Game
from subgame.model.table import Table
from subgame.model.tree import Tree
from subgame.show.html import escape
from subgame.show.pictures.choice import kinds_of
from subgame.show.pictures.games import Style

_DRAWN_NODES = 20_000


def notebook_html(shown: Shown) -> str:
    return shown.render("html") + _image(shown)


def _image(shown: Shown) -> str:
    game = shown if isinstance(shown, Game) else getattr(shown, "game", None)
    if (
        isinstance(shown, Table)
        or game is None
        or (isinstance(game, Tree) and game.node_count > _DRAWN_NODES)
    ):
        return ""
    try:
        painter = next(iter(kinds_of(shown, Style()).values()), None)
        if painter is None:
            return ""
        picture = painter()
    except GameError:  # as for a population of four strategies: the text stands alone
        return ""
    # Notebooks strip inline SVG from output that they do not trust yet, but keep images.
    source = base64.b64encode(picture.to_svg().encode()).decode()
    return f'\n<img alt="{escape(picture.title)}" src="data:image/svg+xml;base64,{source}">'
