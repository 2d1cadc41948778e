"""The tables inside a .game file."""

from __future__ import annotations

import itertools
import re
from collections import Counter
from dataclasses import dataclass

from subgame.base.errors import GameError
from subgame.base.numbers import NUMBER
from subgame.formats.game_lines import Line, is_rule, label, split
from subgame.formats.warning import warn
from subgame.games.table_builders import check_shape

_PAYOFF = r"[-−]?(?:[0-9./]++|[^\W\d])\*?"
_PAIR = re.compile(rf"\(?{_PAYOFF}\s*[,;]\s*{_PAYOFF}\)?")


@dataclass
class Grid:
    """Each mover's actions, and for each combination of them the text of its cell and its line."""

    actions: list[list[str]]
    cells: dict[tuple[int, ...], Line]


def starts_table(line: Line) -> bool:
    return line.text.startswith("|") or _is_border(line)


def _is_border(line: Line) -> bool:
    return is_rule(line.text.replace("=", "-")) and not line.children


def read_grid(lines: list[Line], movers: list[str]) -> Grid:
    """Rows against columns for two movers, or, under a heading that names the movers, a row per profile."""
    rows = [(line, _cells(line)) for line in lines if not _is_border(line)]
    if len(movers) == 2 and rows and rows[0][1] and all(map(_PAIR.fullmatch, rows[0][1])):  # no labels
        rows = [(rows[0][0], [""] * (len(rows[0][1]) + 1)), *((line, ["", *cells]) for line, cells in rows)]
    if len(rows) < 2:
        raise GameError("a table needs a heading and a row", "Add them.", line=lines[0].number)
    (top, heading), *body = rows
    for line, cells in body:
        if len(cells) != len(heading):
            raise GameError(
                f"this row has {len(cells)} cells, but the heading has {len(heading)}",
                "Start the heading with an empty cell, and give every row a cell per column.",
                line=line.number,
            )
    if [label(cell).casefold() for cell in heading[:-1]] == [name.casefold() for name in movers]:
        return _by_profile(top, body, len(movers))
    if len(movers) != 2 or len(heading) < 2:
        raise GameError(
            f"a table for {', '.join(movers)} needs a row for each combination of their actions",
            f"Head it | {' | '.join(movers)} | payoffs |",
            line=top.number,
        )
    corner = [label(name).casefold() for name in split(heading[0], r"[\\/]")]
    if corner == [name.casefold() for name in movers[::-1]] != [name.casefold() for name in movers]:
        raise GameError(
            f"the corner gives the rows to {movers[1]}, but they belong to {movers[0]}, who is named first",
            "Turn the table round, or name the players in the other order.",
            line=top.number,
        )
    if _PAIR.fullmatch(heading[0]) or all(map(NUMBER.fullmatch, [*heading, body[0][1][-1]])):
        raise GameError("this table has no labels", "Add a heading and a first column.", line=top.number)
    if heading[0] and len(corner) == 1 and any(map(_PAIR.fullmatch, heading[1:])):
        raise GameError("this table has no heading", "Add one whose first cell is empty.", line=top.number)
    check_shape([len(body), len(heading) - 1])
    return Grid(
        [action_labels([cells[0] for _, cells in body], top), action_labels(heading[1:], top)],
        {
            (i, j): Line(line.number, text)
            for i, (line, cells) in enumerate(body)
            for j, text in enumerate(cells[1:])
        },
    )


def named_players(lines: list[Line]) -> list[str]:
    """The players of a file that is only a table: from its heading, or else Row and Column."""
    heading = next((_cells(line) for line in lines if not _is_border(line)), [])
    if len(heading) > 1 and heading[0] and heading[-1].lower() in ("payoff", "payoffs"):
        return [label(name) for name in heading[:-1]]
    corner = split(heading[0], r"\\") if heading else []
    return [label(name) for name in corner] if len(corner) == 2 and all(corner) else ["Row", "Column"]


def action_labels(texts: list[str], line: Line) -> list[str]:
    labels = [label(text) for text in texts]
    if len(set(labels)) < len(labels) and (repeated := Counter(labels).most_common(1)[0][0]):
        warn(f"line {line.number}: two actions are called '{repeated[:40]}'; the later ones were numbered")
    return labels


def _cells(line: Line) -> list[str]:
    if not line.text.startswith("|") or line.children:
        at = line.children[0] if line.children else line
        raise GameError("this is not a row of the table", "Start each row with |, lined up.", line=at.number)
    cells = split(line.text, r"\|")[1:]
    return cells[:-1] if line.text.endswith("|") and not cells[-1] else cells


def _by_profile(top: Line, body: list[tuple[Line, list[str]]], movers: int) -> Grid:
    actions: list[dict[str, int]] = [{} for _ in range(movers)]
    cells: dict[tuple[int, ...], Line] = {}
    for line, row in body:
        profile = tuple(
            own.setdefault(label(text), len(own)) for own, text in zip(actions, row, strict=False)
        )
        if profile in cells:
            raise GameError(f"{', '.join(row[:-1])} has two rows", "Keep one.", line=line.number)
        cells[profile] = Line(line.number, row[-1])
    labels = [list(own) for own in actions]
    check_shape([len(own) for own in labels])
    for profile in itertools.product(*(range(len(own)) for own in labels)):
        if profile not in cells:
            missing = ", ".join(own[k] for own, k in zip(labels, profile, strict=True))
            raise GameError(f"the table has no row for {missing}", "Add it.", line=top.number)
    return Grid(labels, cells)
