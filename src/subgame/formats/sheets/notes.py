"""The text around a table: its title, its description and its parameters."""

from __future__ import annotations

import re
from dataclasses import dataclass, field, replace

from subgame.base.errors import located
from subgame.base.expressions import NAME
from subgame.formats.game_header import define
from subgame.formats.sheets.layout import cell_label, filled, is_payoff
from subgame.formats.sheets.sheet import Row, Sheet
from subgame.games.pool import PoolBuilder

DECLARATION = re.compile(rf"(title|description):\s*(.*)|let\s+({NAME}\s*(?:=.*)?)", re.IGNORECASE | re.DOTALL)


@dataclass
class Notes:
    """`above` holds the lines over the table that declare nothing: a title, and then a description."""

    above: list[str] = field(default_factory=list)
    declared: dict[str, str] = field(default_factory=dict)
    pool: PoolBuilder = field(default_factory=PoolBuilder)

    def take_from(self, sheet: Sheet) -> Sheet:
        """The sheet without its comments, and its rows 'title: ...', 'description: ...' and 'let K = 2'."""
        return replace(sheet, rows=[row for row in sheet.rows if not self._takes(sheet, row)])

    def _takes(self, sheet: Sheet, row: Row) -> bool:
        if row.cells[0].startswith("# ") and not any(map(is_payoff, row.cells[1:])):
            self.above.append(row_text(row).removeprefix("# "))
            return True
        if len(row.cells) - row.cells.count("") > 1 or not (match := DECLARATION.fullmatch(row.cells[-1])):
            return False
        if match[3]:
            with located(sheet.place(row.number)):
                define(self.pool, match[3])
        else:
            self.declared[match[1].lower()] = cell_label(match[2])
        return True

    def title_and_description(self) -> tuple[str, str]:
        lines = [self.declared["title"], *self.above] if "title" in self.declared else self.above or [""]
        return lines[0], self.declared.get("description", " ".join(lines[1:]))


def row_text(row: Row) -> str:
    """A line of prose, which its commas may have cut into cells."""
    return ", ".join(dict.fromkeys(filled(row)))
