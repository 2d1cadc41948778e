"""A sweep from its settings to its report."""

from __future__ import annotations

import functools
import hashlib
import inspect
import os
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any

from subgame.base.budget import Budget, report_progress
from subgame.base.errors import GameError
from subgame.formats.files import read_bytes, read_text
from subgame.formats.python_rules import names_python
from subgame.render.display import SCHEMA, Report
from subgame.render.document import Block
from subgame.render.pictures.style import Style
from subgame.sweeps.dispatch import Dispatcher
from subgame.sweeps.grid import Axis, count_points, point_at
from subgame.sweeps.points import FAILED, OK, PARTIAL, TIMEOUT, Job, Task
from subgame.sweeps.subjects import Subjects
from subgame.sweeps.tables import TableFile
from subgame.sweeps.workers import Workers

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds
    from subgame.render.rows import Row


_PROBLEMS_KEPT = 5


@dataclass(frozen=True, eq=False, repr=False)
class Sweep(Report):
    """`statuses` counts the finished points, of which `resumed` were in the table already.

    `problems` holds the first row of the first few points that were not ok.
    """

    analysis: str
    axes: tuple[Axis, ...]
    points: int
    resumed: int
    statuses: Mapping[str, int]
    problems: tuple[Row, ...]
    stopped: str | None
    _store: TableFile | list[list[Row]]

    def blocks(self) -> list[Block]:
        from subgame.sweeps.presenter import sweep_blocks

        return sweep_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.render.pictures.picture import Picture
        from subgame.sweeps.map import sweep_map

        return {
            "map": lambda: Picture(
                sweep_map({x.name: x.values for x in self.axes}, self.rows(), style.column)
            )
        }

    @property
    def output(self) -> Path | None:
        return self._store.path if isinstance(self._store, TableFile) else None

    @property
    def complete(self) -> bool:
        return self.statuses[OK] == self.points

    def rows(self, by_label: bool = True) -> Iterator[Row]:
        """Read from the table as they are needed; from CSV, cells other than the counters are text."""
        points = self._store.points() if isinstance(self._store, TableFile) else self._store
        return (row for rows in points for row in rows)

    def __repr__(self) -> str:
        return f"<Sweep: {self.statuses[OK]:,} of {self.points:,} points ok>"

    def to_dict(self) -> dict[str, Any]:
        document = {
            "schema": SCHEMA,
            "analysis": self.analysis,
            "parameters": [axis.name for axis in self.axes],
            "points": self.points,
            "resumed": self.resumed,
            "statuses": dict(self.statuses),
            "complete": self.complete,
            "stopped": self.stopped,
            "output": self.output and str(self.output),
        }
        return document if self.output else document | {"rows": list(self.rows())}


@dataclass
class _Tally:
    """Which points are finished, at one bit each, and how they ended."""

    total: int
    statuses: Counter[str] = field(default_factory=Counter)
    problems: list[Row] = field(default_factory=list)

    def __post_init__(self) -> None:
        self._bits = bytearray(self.total // 8 + 1)

    def __contains__(self, point: int) -> bool:
        return bool(self._bits[point >> 3] >> (point & 7) & 1)

    def add(self, row: Row) -> None:
        if not 0 <= (point := row["point"]) < self.total or point in self:
            raise GameError(
                f"the table's point {point} is repeated or unknown", "Delete its rows, and rerun."
            )
        self._bits[point >> 3] |= 1 << (point & 7)
        self.statuses[row.get("status", FAILED)] += 1
        if row.get("status") != OK and len(self.problems) < _PROBLEMS_KEPT:
            self.problems.append(row)


@dataclass(frozen=True)
class Plan:
    job: Job
    subjects: Subjects
    axes: Sequence[Axis]

    @property
    def analysis(self) -> str:
        given = self.job.analysis
        return given if isinstance(given, str) else getattr(given, "__qualname__", type(given).__name__)

    def fingerprint(self) -> str:
        """Of all that decides the rows, the time limit aside. The letter keeps it text in a spreadsheet."""
        job = self.job
        chosen = [sorted((name, str(x)) for name, x in given.items()) for given in (job.options, job.fixed)]
        axes = [(axis.name, axis.description) for axis in self.axes]
        how = sorted((name, value) for name, value in vars(job.how).items() if value)
        parts = (self.subjects.digest(), axes, self.analysis, _code(job.analysis), chosen, how, job.floats)
        digest = hashlib.sha256(repr(parts).encode())
        for file in _named_files(job.options.values()):
            digest.update(read_bytes(file))
        return "s" + digest.hexdigest()[:12]

    def task(self, point: int) -> Task:
        game, settings = point_at(self.axes, point)
        name = self.subjects.names[game] if self.subjects.names else None
        return Task(point, name, self.subjects.games[game], settings)


def _named_files(options: Iterable[object]) -> Iterator[Path]:
    """The data of a fit, or the agents of a match: 'agent.py:Mine,strategy.json'."""
    for option in options:
        for given in option if isinstance(option, list | tuple) else [option]:
            text = os.fspath(given) if isinstance(given, str | os.PathLike) else ""
            for name in dict.fromkeys([text, *map(str.strip, text.split(","))]):
                file = name.rpartition(":")[0] if names_python(name) else name
                if Path(file).suffix and os.path.isfile(file):
                    yield Path(file)


def _code(analysis: object) -> str:
    """The text of a user's function, so that rows from before an edit are not mixed with later ones."""
    if isinstance(analysis, str) and names_python(analysis):
        return read_text(Path(analysis.rpartition(":")[0]))
    if isinstance(analysis, functools.partial):
        return f"{_code(analysis.func)} {analysis.args} {analysis.keywords}"
    try:
        return inspect.getsource(analysis) if callable(analysis) else ""
    except (OSError, TypeError):
        return ""


def run_sweep(plan: Plan, output: Path | None, retry: bool, hire: Callable[[int], Workers]) -> Sweep:
    tally = _Tally(count_points(plan.axes, len(plan.subjects.games)))
    resumed = 0
    store: TableFile | list[list[Row]]
    if output is None:
        store = []
        stopped = _work(plan, tally, hire, store.extend)
        store.sort(key=lambda rows: rows[0]["point"])
    else:
        store = TableFile(output, plan.fingerprint())
        with store.writing():
            resumed = _resume(store, tally, retry)
            stopped = _work(plan, tally, hire, store.append)
    statuses = {status: tally.statuses[status] for status in (OK, PARTIAL, TIMEOUT, FAILED)}
    problems = tuple(sorted(tally.problems, key=lambda row: row["point"]))
    return Sweep(plan.analysis, tuple(plan.axes), tally.total, resumed, statuses, problems, stopped, store)


def _resume(table: TableFile, tally: _Tally, retry: bool) -> int:
    def keep(rows: list[Row]) -> bool:
        return not retry or rows[0].get("status") not in (TIMEOUT, FAILED)

    for rows in filter(keep, table.points()):
        tally.add(rows[0])
    table.cut_torn_end()
    if retry:
        table.rewrite(keep)
    return tally.statuses.total()


def _work(
    plan: Plan, tally: _Tally, hire: Callable[[int], Workers], save: Callable[[list[list[Row]]], None]
) -> str | None:
    """Returns why it ended early."""
    if not (left := tally.total - tally.statuses.total()):
        return None
    tasks = (plan.task(point) for point in range(tally.total) if point not in tally)
    with (
        Budget().guard() as stop,
        closing(hire(left)) as workers,
        closing(Dispatcher(plan.job, tasks, workers).results()) as results,
    ):
        for points in results:
            save(points)
            for rows in points:
                tally.add(rows[0])
            done = tally.statuses.total()
            report_progress(f"{done:,} of {tally.total:,} points", done / tally.total)
    return stop.reason
