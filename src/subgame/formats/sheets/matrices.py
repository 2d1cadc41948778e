"""Rows against columns: one matrix, one for each player, or one for each strategy of a third player."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from subgame.base.errors import GameError
from subgame.base.labels import counted
from subgame.formats.sheets.blocks import Block, blocks_of, corner_names, is_heading
from subgame.formats.sheets.layout import (
    Cell,
    cell_at,
    cell_label,
    filled,
    is_number,
    is_payoff,
    is_sure_tuple,
    is_tuple,
)
from subgame.formats.sheets.notes import row_text
from subgame.formats.sheets.sheet import Row, Sheet
from subgame.formats.warning import warn
from subgame.games.table_builders import check_shape


@dataclass
class Matrix:
    """Labels and names are blank where the sheet gives none. `captions` are the lines over it."""

    rows: list[str]
    columns: list[str]
    cells: list[list[Cell]]
    players: list[str] = field(default_factory=lambda: ["", ""])
    captions: list[str] = field(default_factory=list)
    corner: str = ""

    @property
    def place(self) -> str:
        return self.cells[0][0].place

    @property
    def flat(self) -> list[Cell]:
        return [cell for row in self.cells for cell in row]


def matrices_of(sheet: Sheet) -> list[Matrix]:
    if sheet.bare:
        return [_bare(sheet)]
    found: list[Matrix] = []
    for block in blocks_of(sheet):
        found += _read(block, found[0] if found else None)
    return found


def _bare(sheet: Sheet) -> Matrix:
    check_shape([len(sheet.rows), width := len(sheet.rows[0].cells)])
    if odd := next((row for row in sheet.rows if len(row.cells) != width), None):
        cause = f"this row has {counted(len(odd.cells), 'cell')}, and the first has {width}"
        raise GameError(cause, "Give every row as many.", sheet.place(odd.number))
    cells = [[cell_at(sheet, row, column) for column in range(width)] for row in sheet.rows]
    return Matrix([""] * len(cells), [""] * width, cells, captions=[sheet.name] * bool(sheet.name))


def _read(block: Block, first: Matrix | None) -> list[Matrix]:
    heading, body, above, label_column = _heading_and_body(block, first)
    values = [column for column in block.columns if column != label_column]
    if not body:
        raise GameError(
            "this row has no label, or is a heading with nothing under it",
            "Start each row of payoffs with its label.",
            block.sheet.place(block.rows[0].number),
        )
    groups, players = [values], [block.row_player, ""]
    if heading and _spans_two_columns([heading.at(column) for column in values], body[-1].cells[-1]):
        groups = [values[::2], values[1::2]]
        if len(body) > 1 and not body[0].at(block.columns[0]):
            players, body = [body[0].at(column) for column in values[:2]], body[1:]
    check_shape([len(body), len(groups[0])])
    _check_widths(block, heading, body, values)
    if label_column is not None:
        _warn_if_apart(block.sheet, body, values)
    matrix = Matrix([""] * len(body), [""] * len(values), [], players)
    if label_column is not None:
        matrix.rows = [_label(block.sheet, row, label_column) for row in body]
        matrix.corner = heading.at(label_column) if heading else ""
    if heading and above and len(set(filled(above[-1]))) == 1 and not any(above[-1].cells[: values[0]]):
        matrix.players[1] = filled(above.pop())[0]
        matrix.players[0] = matrix.players[0] or matrix.corner
    matrix.players = corner_names(matrix.corner) or matrix.players
    matrix.captions = [row_text(row) for row in above]
    if heading:
        matrix.columns = [_label(block.sheet, heading, column) for column in groups[0]]
    return [
        replace(matrix, cells=[[cell_at(block.sheet, row, column) for column in group] for row in body])
        for group in groups
    ]


def _spans_two_columns(labels: list[str], last_cell: str) -> bool:
    """Whether each label stands over a column for each player: merged, or written over both."""
    own, beside = labels[::2], labels[1::2]
    if len(own) != len(beside) or len(own) < 2 or not all(own):
        return False
    return not any(beside) or (own == beside and is_number(last_cell))


def _label(sheet: Sheet, row: Row, column: int) -> str:
    if not row.at(column):
        raise GameError("this label is missing", "Name every strategy.", sheet.place(row.number, column))
    return cell_label(row.at(column))


def _warn_if_apart(sheet: Sheet, body: list[Row], values: list[int]) -> None:
    """A last row or column that stands apart often holds minima or probabilities, not a strategy."""
    for what, spots in (("row", [row.number for row in body]), ("column", values)):
        if len(spots) > 2 and spots[-2] - spots[0] == len(spots) - 2 and spots[-1] > spots[-2] + 1:
            place = sheet.place(body[-1].number, values[-1])
            warn(f"{place}: the last {what} stands apart, but was read as a strategy")


def _check_widths(block: Block, heading: Row | None, body: list[Row], values: list[int]) -> None:
    inside = set(block.columns)
    for row in [heading, *body] if heading else body:
        if stray := [k for k, text in enumerate(row.cells) if text and k not in inside]:
            raise GameError(
                f"'{row.cells[stray[0]][:40]}' lies outside the table, whose other rows end sooner",
                "Give every row the same cells. In CSV, put quotes round a cell that holds a comma.",
                block.sheet.place(row.number, stray[0]),
            )
    if heading and len(heading.cells) <= values[-2 if len(values) > 1 else -1]:
        raise GameError(
            "the heading is shorter than the rows under it",
            'Name every column. In CSV, put quotes round a cell that holds a comma: "3, 4".',
            block.sheet.place(heading.number),
        )


def _heading_and_body(
    block: Block, first: Matrix | None
) -> tuple[Row | None, list[Row], list[Row], int | None]:
    """Also the rows above the heading, and the column of the row labels if there is one."""
    (top, *rest), above, (left, *values) = block.rows, list(block.above), block.columns
    if not values:
        raise GameError("this table has one column", "Add labels.", block.sheet.place(top.number))
    corner, across, down = top.at(left), [top.at(k) for k in values], [row.at(left) for row in rest]
    if is_heading(top, left) or (first and sorted(map(cell_label, across)) == sorted(first.columns)):
        if not corner and all(is_sure_tuple(text) for text in across + down):
            warn(f"{block.sheet.place(top.number)} and the first column were read as labels, not payoffs")
        return top, rest, above, left
    numbers = all(is_number(row.at(values[-1])) for row in rest)
    if not any(map(is_payoff, [corner, *across])):
        if down and all(map(is_tuple, down)) and not numbers:
            return top, rest, above, None
        if down and all(map(is_number, down)) and numbers:
            raise _unclear(block, "the first column")
        return top, rest, above, left
    pairs = any(is_sure_tuple(text) for text in across)
    if is_tuple(corner) or (is_payoff(corner) and not pairs):
        return None, block.rows, above, None
    line_above = top.number - (2 if block.sheet.delimiter == "|" else 1)  # Markdown has a rule between
    if above and len(filled(above[-1])) == len(values) > 1 and above[-1].number >= line_above:
        # A heading without its corner, as R writes it and as a pasted table often has it.
        number, cells = above.pop()
        return Row(number, [""] * values[0] + [text for text in cells if text]), block.rows, above, left
    if pairs or (first and cell_label(corner) in first.rows):
        return None, block.rows, above, left
    if not numbers or (all(map(is_number, down + across)) and len(set(across)) == len(across)):
        return top, rest, above, left
    raise _unclear(block, "the first row")


def _unclear(block: Block, what: str) -> GameError:
    return GameError(
        f"{what} may hold labels or payoffs",
        "Label both rows and columns, and leave the corner empty or name the players there: Ann \\ Bob.",
        block.sheet.place(block.rows[0].number, block.columns[0]),
    )
