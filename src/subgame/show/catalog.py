"""The list of catalog games."""

from __future__ import annotations

from subgame.catalog.listing import Catalog
from subgame.show.document import Block, Grid, Paragraph


def catalog_blocks(catalog: Catalog) -> list[Block]:
    rows = []
    for name, description, parameters in catalog.games:
        rows.append([name, description])
        if parameters:
            rows.append(["", f"  with {', '.join(f'{key}={value}' for key, value in parameters.items())}"])
    hint = "Try: subgame solve entry. Change a parameter with --set NAME=VALUE."
    return [Grid(["Name", "Game"], rows, row_labels=True), Paragraph(hint)]
