"""The report of a sweep."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING, Any

from subgame.base.labels import counted
from subgame.base.voice import option
from subgame.render.document import Block, Bullets, Grid, Heading, Paragraph
from subgame.render.words import listing

if TYPE_CHECKING:
    from subgame.sweeps.running import Sweep

_SHOWN_ROWS = 60
_FOR_FILES = ("point", "results", "result", "message", "support")
_SHOWN_COLUMNS = 12
# A column that holds nothing else is left out of the preview.
_PLAIN: dict[str, list[object]] = {"status": ["ok"], "regret": ["0", 0], "in_continuum": [False]}
_ENDINGS = {"ok": "ok", "partial": "answered in part", "timeout": "out of time", "failed": "failed"}


def sweep_blocks(sweep: Sweep) -> list[Block]:
    over = f" over {listing(axis.name for axis in sweep.axes)}" if sweep.axes else ""
    blocks: list[Block] = [Heading(f"Sweep of {sweep.analysis}{over}: {counted(sweep.points, 'point')}", 1)]
    counts = [
        f"{sweep.statuses[status]:,} {words}" for status, words in _ENDINGS.items() if sweep.statuses[status]
    ]
    if left := sweep.points - sum(sweep.statuses.values()):
        counts.append(f"{left:,} not done ({sweep.stopped})")
    blocks.append(Paragraph(f"{listing(counts)}."))
    if sweep.problems:
        blocks.append(Bullets([f"{_place(sweep, row)}: {row['message']}" for row in sweep.problems]))
    if sweep.output is None:
        return blocks + _preview(sweep)
    saved = f"The rows are in {sweep.output}."
    if sweep.resumed:
        saved += f" It already held {counted(sweep.resumed, 'point')}."
    if left:
        saved += " Run the same command again to resume."
    elif sweep.statuses["timeout"] or sweep.statuses["failed"]:
        saved += f" {option('retry')} redoes the points that failed or ran out of time."
    return [*blocks, Paragraph(saved)]


def _place(sweep: Sweep, row: dict[str, Any]) -> str:
    settings = [f"{axis.name} = {row.get(f'{axis.name}_', row.get(axis.name))}" for axis in sweep.axes]
    return ", ".join(filter(None, [row.get("game"), *settings]))


def _preview(sweep: Sweep) -> list[Block]:
    rows = list(itertools.islice(sweep.rows(), _SHOWN_ROWS + 1))
    names = dict.fromkeys(name for row in rows for name in row if name not in _FOR_FILES)
    brief = "strategy_1" in names or "shares" in names or len(names) > _SHOWN_COLUMNS
    axes = [axis.name for axis in sweep.axes]
    columns = [
        name
        for name in names
        if name in axes
        or not (
            (brief and "." in name) or all(row.get(name) in (None, *_PLAIN.get(name, ())) for row in rows)
        )
    ]
    grid = Grid(columns, [[_cell(row.get(name)) for name in columns] for row in rows[:_SHOWN_ROWS]])
    first = f"The first {_SHOWN_ROWS} rows are shown. " if len(rows) > _SHOWN_ROWS else ""
    return [grid, Paragraph(f"{first}-o FILE.csv or -o FILE.jsonl saves the whole table.")] if rows else []


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else f"{value:.6g}" if isinstance(value, float) else str(value)
