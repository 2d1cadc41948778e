"""A table or a tree as a finished picture, with or without something laid over it."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.games.pictures.reply_diagram import reply_diagram
from subgame.games.pictures.signalling_scene import signalling_scene
from subgame.games.pictures.table_scene import TableOverlay, table_scene
from subgame.games.pictures.tree_scene import tree_scene
from subgame.games.pictures.tree_text import tree_lines
from subgame.games.pictures.tree_view import Overlay, TreeView
from subgame.render.pictures.picture import Kinds, Picture
from subgame.render.pictures.style import Style

if TYPE_CHECKING:
    from subgame.games.table import Table
    from subgame.games.tree import Tree


def table_picture(table: Table, overlay: TableOverlay, plays: str = "") -> Picture:
    """`plays` says in words what the overlay shows."""
    return Picture(
        table_scene(table, overlay), "\n\n".join(filter(None, [str(table), plays, overlay.caption]))
    )


def table_pictures(table: Table, overlay: TableOverlay | None = None, plays: str = "") -> Kinds:
    kinds: Kinds = {"table": lambda: table_picture(table, overlay or TableOverlay(), plays)}
    if table.shape == (2, 2) and not table.pool.unset:
        kinds["replies"] = lambda: Picture(reply_diagram(table, []))
    return kinds


def tree_picture(tree: Tree, overlay: Overlay, style: Style) -> Picture:
    view = TreeView(tree, overlay, style.nodes)
    notes = filter(None, [overlay.caption, overlay.threat and overlay.threat.caption])
    in_h = signalling_scene(view) if style.downwards is None and not overlay.subgames else None
    return Picture(
        in_h or tree_scene(view, style.downwards), "\n\n".join(["\n".join(tree_lines(view)), *notes])
    )


def plain_tree_picture(tree: Tree, style: Style, caption: str = "") -> Picture:
    return tree_picture(tree, Overlay(subgames=style.subgames, caption=caption), style)
