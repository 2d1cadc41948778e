"""Writes a table as CSV, TSV, a workbook or Markdown."""

from __future__ import annotations

import itertools
import re

import numpy as np

from subgame.base.errors import GameError
from subgame.base.expressions import Expression, Formula, formula_text
from subgame.formats.game_header import declarations
from subgame.formats.game_lines import quoted
from subgame.formats.sheets.blocks import corner_names
from subgame.formats.sheets.delimited import csv_text
from subgame.formats.sheets.layout import label_cell
from subgame.formats.sheets.margins import may_head_margin
from subgame.formats.sheets.markdown import markdown_text
from subgame.formats.sheets.spelling import payoffs_in
from subgame.games.table import Table

_PLAIN_TITLE = re.compile(r"(?!(?:let|[en]fg)\s)[^\W\d_][\w '’,.()-]*", re.IGNORECASE)


def write(table: Table, kind: str) -> str | bytes:
    bare_title = bool(_PLAIN_TITLE.fullmatch(table.title)) and label_cell(table.title) == table.title
    notes = [table.title if bare_title else f"title: {label_cell(table.title)}"] if table.title else []
    notes += [f"description: {label_cell(table.description)}"] if table.description else []
    notes += declarations(table.pool)
    # In CSV, brackets keep a spreadsheet from taking '-K, 0' for a formula.
    rows, label_columns = _rows(table, "({})" if kind in ("csv", "tsv") else "{}")
    if kind == "md":
        return markdown_text(notes, rows, titled=bare_title)
    if kind == "xlsx":
        from subgame.formats.sheets.workbook import workbook_bytes

        return workbook_bytes(notes, rows, label_columns)
    return csv_text([*([note] for note in notes), *[[]] * bool(notes), *rows], "," if kind == "csv" else "\t")


def _rows(table: Table, pair: str) -> tuple[list[list[str]], int]:
    """A matrix for two players, or else a row for each profile; and how many columns hold labels."""
    players = [label_cell(name) for name in table.players]
    labels = [[_strategy_cell(label) for label in own] for own in table.strategies]
    texts = [_formula_cell(formula) for formula in table.pool.formulas]
    indexes = np.moveaxis(table.cells, 0, -1).reshape(-1, len(players)).tolist()
    paid = ([texts[index] for index in row] for row in indexes)
    if corner_names(corner := " \\ ".join(players)) == list(table.players):
        cells = (pair.format(", ".join(payoffs)) for payoffs in paid)
        body = ([label, *itertools.islice(cells, len(labels[1]))] for label in labels[0])
        return [[corner, *labels[1]], *body], 1
    heading = [*players, *(f"Payoff to {name}" for name in players)]
    return [heading, *([*profile, *next(paid)] for profile in itertools.product(*labels))], len(players)


def _strategy_cell(label: str) -> str:
    """Quotes keep a strategy called Total from being read as a sum."""
    return quoted(label) if may_head_margin(label) else label_cell(label)


def _formula_cell(formula: Formula) -> str:
    """Brackets keep a formula like n/a or may - 1 from being read as a missing value or a date."""
    text = formula_text(formula)
    if isinstance(formula, Expression):
        try:
            payoffs_in(text, 1, "point")
        except GameError:
            return f"({text})"
    return text
