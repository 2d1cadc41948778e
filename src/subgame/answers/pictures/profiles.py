"""The pictures of a finite game, bare or with a profile laid over it."""

from __future__ import annotations

from collections.abc import Sequence

from subgame.answers.pictures.overlays import Beliefs, overlay_of
from subgame.games.cards import CardGame, card_game
from subgame.games.finite import FiniteGame
from subgame.games.forms import as_tree, normal_form, simultaneous_table
from subgame.games.pictures.forms import plain_tree_picture, table_picture, table_pictures, tree_picture
from subgame.games.pictures.reply_diagram import reply_diagram
from subgame.games.pictures.table_scene import TableOverlay
from subgame.games.profile import Profile, strategy_text
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.render.pictures.picture import Kinds, Picture
from subgame.render.pictures.style import Style


def both_forms(game: FiniteGame, style: Style, caption: str = "") -> Kinds:
    """The game as it is, and then in its other form."""
    if isinstance(game, Table):
        own = table_pictures(game, TableOverlay(caption=caption))
        return {"table": own["table"], "tree": lambda: plain_tree_picture(as_tree(game), style)} | own
    return {
        "tree": lambda: plain_tree_picture(as_tree(game), style, caption),
        "table": lambda: table_picture(normal_form(game), TableOverlay()),
    } | reply_pictures(game, [])


def reply_pictures(game: FiniteGame, marked: Sequence[Profile]) -> Kinds:
    """The best-reply diagram, if two players choose between two actions at once."""
    table = simultaneous_table(game) if game.slot_count == 4 and not game.pool.unset else None
    if table is None or table.shape != (2, 2):
        return {}
    return {
        "replies": lambda: Picture(
            reply_diagram(table, [Profile(table, one.probabilities) for one in marked])
        )
    }


def profile_pictures(profile: Profile, style: Style, caption: str = "", held: Beliefs | None = None) -> Kinds:
    game = profile.game
    if isinstance(game, Table):
        plays = "\n".join(f"{name}: {strategy_text(profile, k)}" for k, name in enumerate(game.players))
        return table_pictures(game, TableOverlay(profile, caption=caption), plays)
    assert isinstance(game, Tree)
    kinds: Kinds = {
        "tree": lambda: tree_picture(game, overlay_of(game, profile, held, caption, style.subgames), style)
    }
    if cards := card_game(game):
        kinds["poker"] = lambda: _poker_picture(cards, profile, caption)
    return kinds


def _poker_picture(cards: CardGame, profile: Profile, caption: str) -> Picture:
    from subgame.answers.pictures.poker_chart import poker_chart

    return Picture(poker_chart(cards, profile, caption))
