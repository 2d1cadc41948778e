"""Making one game of a file's matrices: one for both players, one each, or one per strategy of a third."""

from __future__ import annotations

import re
from dataclasses import replace

from subgame.base.errors import GameError
from subgame.base.voice import option
from subgame.formats.read_as import ReadAs
from subgame.formats.sheets.layout import Cell, Layout, is_number, is_sure_tuple, mentions
from subgame.formats.sheets.matrices import Matrix
from subgame.formats.sheets.spelling import pieces_of
from subgame.formats.warning import warn

_DEFAULT_PLAYERS = ("Row", "Column")
_OTHER_NAMES = (("row", "rows", "player 1", "P1", "u1"), ("column", "columns", "col", "player 2", "P2", "u2"))
_WHOSE = re.compile(
    r"(?:payoffs?|utility|utilities) (?:to|of|for) (.+?):?|(.+?)(?:['’]s)? (?:payoffs?|utility):?",
    re.IGNORECASE,
)


def combine(matrices: list[Matrix], how: ReadAs) -> tuple[Layout, list[str]]:
    """The layout, and the lines above the first matrix that are not its own caption."""
    if len(matrices) == 1 and not how.one_number:
        matrices = _halves(matrices[0])
    first = matrices[0]
    players = [given or default for given, default in zip(first.players, _DEFAULT_PLAYERS, strict=True)]
    if len(matrices) == 1:
        cell = first.cells[0][0]
        if not any(first.rows + first.columns) and is_number(cell.text) and not cell.sheet.bare:
            warn(f"no labels were found, so all {len(first.rows)} × {len(first.columns)} cells are payoffs")
        return Layout(players, [first.rows, first.columns], [first.flat]), first.captions
    shared = first.captions == matrices[1].captions or not matrices[1].captions
    above = first.captions if shared else first.captions[:-1]
    cells = [cell.text for cell in first.flat[:100]]
    if all(len(pieces_of(text, 3, "point")) == 3 for text in cells):
        return _three_players(matrices, players), above
    pairs = any(is_sure_tuple(text) for text in cells)
    if len(matrices) > 2 or pairs or how.one_number:
        on_sheets = first.cells[0][0].sheet is not matrices[1].cells[0][0].sheet
        raise GameError(
            "a second table starts here, though the first is a whole game",
            f"Choose one with {option('sheet')}, by its name or number."
            if on_sheets
            else "Keep one game in a file.",
            matrices[1].place,
        )
    return _one_each(*matrices), above


def _halves(matrix: Matrix) -> list[Matrix]:
    """Two matrices of bare numbers, with an empty row between them and no other."""
    half, starts = len(matrix.rows) // 2, [row[0].number for row in matrix.cells]
    gaps = [k for k in range(1, len(starts)) if starts[k] > starts[k - 1] + 1]
    unlabelled = not any(matrix.rows) and gaps == [half] and len(matrix.rows) % 2 == 0
    repeated = half > 1 and any(matrix.rows) and matrix.rows[:half] == matrix.rows[half:]
    if not (unlabelled or repeated) or not all(is_number(cell.text) for cell in matrix.cells[0]):
        return [matrix]
    rows = matrix.rows[:half]
    return [replace(matrix, rows=rows, cells=cells) for cells in (matrix.cells[:half], matrix.cells[half:])]


def _captions(matrices: list[Matrix]) -> list[str]:
    """What tells each matrix from the others: the line above it, its corner, or its sheet's name."""
    for found in (
        [matrix.captions[-1] if matrix.captions else "" for matrix in matrices],
        [matrix.corner if matrix.corner != " \\ ".join(matrix.players) else "" for matrix in matrices],
        [re.sub(r"^\D+ ?\d+$(?<!player \d)", "", m.cells[0][0].sheet.name, flags=re.I) for m in matrices],
    ):
        if all(found) and len(set(found)) == len(found):
            return found
    return [""] * len(matrices)


def _one_each(first: Matrix, second: Matrix) -> Layout:
    captions = _captions([first, second])

    def speaks_of(caption: str) -> list[int]:
        if named := [k for k, name in enumerate(first.players) if name and mentions(caption, name)]:
            return named
        return [k for k, names in enumerate(_OTHER_NAMES) if any(mentions(caption, n) for n in names)]

    if not any(first.players) and all(second.players) and mentions(captions[1], second.players[0]):
        raise GameError(
            f"this matrix gives the rows to {second.players[0]}, and the first does not say whose they are",
            "Name the players in the corners of both, like Ann \\ Bob.",
            second.place,
        )
    layers = [first.flat, _aligned(second, first)]
    if first.rows == first.columns and [c.text for c in layers[0]] == [c.text for c in layers[1]]:
        _warn_if_meant_as_mirror(first, second)
    if speaks_of(captions[0]) == [1] and speaks_of(captions[1]) == [0]:
        layers, captions = layers[::-1], captions[::-1]
    elif not any(first.players) and captions[0][:-1] == captions[1][:-1] and captions[0] > captions[1]:
        warn(
            f"'{captions[0][:40]}' comes first, so it was read as the payoffs of the player who picks the row"
        )
    players = [
        given or _whose(caption) or default
        for given, caption, default in zip(first.players, captions, _DEFAULT_PLAYERS, strict=True)
    ]
    return Layout(players, [first.rows, first.columns], layers)


def _warn_if_meant_as_mirror(first: Matrix, second: Matrix) -> None:
    """Two copies of one matrix may give each player's payoffs with their own strategies down the side."""
    texts = [tuple(cell.text for cell in row) for row in first.cells]
    if texts != list(zip(*texts, strict=True)):
        warn(
            f"{second.place}: both matrices are the same, so both players get the same in every cell; "
            f"for a symmetric game, keep one and give {option('symmetric')}"
        )


def _whose(caption: str) -> str:
    if match := _WHOSE.fullmatch(caption):
        return match[1] or match[2]
    return caption.rstrip(":") if len(caption.split()) <= 2 else ""


def _three_players(matrices: list[Matrix], players: list[str]) -> Layout:
    captions, third = _captions(matrices), "Matrix"
    parts = [re.split(r"\s*[:=]\s*|\s+(?:plays|chooses)\s+", caption, maxsplit=1) for caption in captions]
    if all(len(part) == 2 and part[0] == parts[0][0] for part in parts):
        third, captions = parts[0][0], [part[1] for part in parts]
    first = matrices[0]
    cells = [
        cell for own in zip(*(_aligned(matrix, first) for matrix in matrices), strict=True) for cell in own
    ]
    return Layout([*players, third], [first.rows, first.columns, captions], [cells])


def _aligned(matrix: Matrix, first: Matrix) -> list[Cell]:
    """A later matrix's cells in the order of the first, which its labels or names may show it to mirror."""
    mirrored = all(first.players) and matrix.players == first.players[::-1] != first.players
    rows, columns = _positions(matrix.rows, first.rows), _positions(matrix.columns, first.columns)
    if rows and columns and not mirrored:
        return [matrix.cells[i][j] for i in rows for j in columns]
    rows, columns = _positions(matrix.columns, first.rows), _positions(matrix.rows, first.columns)
    if rows and columns and any(matrix.rows):
        return [matrix.cells[j][i] for i in rows for j in columns]
    raise GameError(
        "the matrix that starts here has other strategies than the first",
        f"Give them the same labels; or, if they are different games, choose one with {option('sheet')}.",
        matrix.place,
    )


def _positions(labels: list[str], wanted: list[str]) -> list[int] | None:
    if labels == wanted or (len(labels) == len(wanted) and not any(labels)):
        return list(range(len(wanted)))
    position = {label.casefold(): k for k, label in enumerate(labels)}
    folded = [label.casefold() for label in wanted]
    return (
        [position[label] for label in folded]
        if sorted(position) == sorted(folded) and len(labels) == len(wanted)
        else None
    )
