"""The list of catalog games."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.base.voice import option
from subgame.render.document import Block, Grid, Paragraph

if TYPE_CHECKING:
    from subgame.catalog.listing import Catalog


def catalog_blocks(catalog: Catalog) -> list[Block]:
    rows = []
    for name, description, parameters in catalog.games:
        rows.append([name, description])
        if parameters:
            rows.append(["", f"  with {', '.join(f'{key}={value}' for key, value in parameters.items())}"])
    hint = f"Try: subgame solve entry. Change a parameter with {option('set', 'NAME=VALUE')}."
    return [Grid(["Name", "Game"], rows, row_labels=True), Paragraph(hint)]
