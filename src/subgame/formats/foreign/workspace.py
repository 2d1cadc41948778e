"""Gambit's workbook, .gbt. It only looks like XML, since the game's text inside it is not escaped."""

from __future__ import annotations

import re

from subgame.base.errors import GameError
from subgame.formats import efg, nfg
from subgame.games.finite import FiniteGame


def read(text: str) -> FiniteGame:
    if not (opening := re.search(r"<([en]fg)file>", text)):
        raise GameError("this Gambit workbook has no <efgfile> or <nfgfile>", "Export it as .efg or .nfg.")
    inside, closing, _ = text[opening.end() :].partition(f"</{opening[1]}file>")
    if not closing:
        raise GameError(f"{opening[0]} is never closed", "Add the rest; the file may have been cut short.")
    inside = "\n" * text.count("\n", 0, opening.end()) + inside  # so that lines keep their numbers
    return efg.read(inside) if opening[1] == "efg" else nfg.read(inside)
