"""The pictures of a game, with or without a profile laid over it."""

from __future__ import annotations

from dataclasses import dataclass

from subgame.model.errors import GameError
from subgame.model.game import Game
from subgame.model.profile import Profile
from subgame.model.table import Table
from subgame.model.tree import Tree
from subgame.show.pictures.folding import MAX_SHOWN
from subgame.show.pictures.overlays import Beliefs, overlay_of
from subgame.show.pictures.picture import Picture
from subgame.show.pictures.table_scene import TableOverlay, table_scene
from subgame.show.pictures.tree_scene import tree_scene
from subgame.show.pictures.tree_text import tree_lines
from subgame.show.pictures.tree_view import Overlay, TreeView
from subgame.show.words import strategy_text


@dataclass(frozen=True)
class Style:
    """The options of `draw` that concern a tree. `downwards` is None where the better fit should decide."""

    subgames: bool = False
    nodes: int = MAX_SHOWN
    downwards: bool | None = None


def game_picture(
    game: Game,
    style: Style,
    profile: Profile | None = None,
    caption: str = "",
    beliefs: Beliefs | None = None,
) -> Picture:
    if isinstance(game, Table):
        named = enumerate(game.players)
        plays = "\n".join(f"{name}: {strategy_text(profile, k)}" for k, name in named) if profile else ""
        text = "\n\n".join(filter(None, [str(game), plays, caption]))
        return Picture(table_scene(game, TableOverlay(profile, caption=caption)), text)
    assert isinstance(game, Tree)
    overlay = Overlay(subgames=style.subgames, caption=caption)
    if profile is not None:
        overlay = overlay_of(game, profile, beliefs, caption, style.subgames)
    view = TreeView(game, overlay, style.nodes)
    notes = filter(None, [caption, overlay.threat and overlay.threat.caption])
    return Picture(tree_scene(view, style.downwards), "\n\n".join(["\n".join(tree_lines(view)), *notes]))


def poker_picture(game: Game, profile: Profile, caption: str) -> Picture:
    from subgame.arena.cards import card_game
    from subgame.show.pictures.poker_chart import poker_chart

    cards = card_game(game) if isinstance(game, Tree) else None
    if cards is None:
        raise GameError("a poker chart is for the catalog's kuhn and leduc", "Draw this game as a tree.")
    return Picture(poker_chart(cards, profile, caption))
