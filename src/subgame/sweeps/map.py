"""A sweep over one or two parameters as a map: a colour for each kind of answer, or a shade for a number."""

from __future__ import annotations

import itertools
import operator
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from typing import Any

from subgame.base.errors import GameError, did_you_mean
from subgame.base.numbers import to_float
from subgame.base.voice import option
from subgame.render.pictures.chart import Chart, Key, Scale, legend
from subgame.render.pictures.scene import (
    COLOURS,
    FAINT,
    Box,
    Scene,
    colour_of,
    framed,
    shortened,
    tiled,
    tint,
)

Row = Mapping[str, Any]
Cell = tuple[int, int]
Fills = dict[Cell, str]

_WIDTH, _HEIGHT, _STRIP = 400.0, 320.0, 60.0
_MOST_CELLS = 300  # along an axis; finer grids are thinned
_SHADES = 24
_NO_ANSWER = "#ffffff"


def sweep_map(axes: Mapping[str, Sequence[Any]], rows: Iterable[Row], column: str | None) -> Scene:
    """`axes` has the values of each parameter. Rows count by `point`, the last axis fastest."""
    varied = {name: values for name, values in axes.items() if len(values) > 1}
    if not 1 <= len(varied) <= 2:
        raise GameError(
            f"a map needs one or two parameters that vary, not {len(varied)}",
            f"Fix the others with {option('set')}.",
        )
    (x, across), (y, up) = [*varied.items(), ("", [""])][:2]
    steps = [1 + (len(values) - 1) // _MOST_CELLS for values in (across, up)]
    found: dict[Cell, list[Row]] = defaultdict(list)
    for row in rows:
        i, j = divmod(int(row["point"]), len(up))
        if row["status"] == "ok" and not i % steps[0] and not j % steps[1]:
            found[i // steps[0], j // steps[1]].append(row)
    across, up = (
        [values[k] for k in range(0, len(values), n)] for values, n in zip((across, up), steps, strict=True)
    )
    title, fills, keys = _colouring(found, column)
    chart = Chart(_scale(x, across), _scale(y, up), _WIDTH, _HEIGHT if y else _STRIP)
    for j in range(len(up)):
        line = [(i, fills.get((i, j), _NO_ANSWER)) for i in range(len(across))]
        for fill, run in itertools.groupby(line, key=operator.itemgetter(1)):
            cells = [i for i, _ in run]
            (left, top), (right, bottom) = (
                chart.point(cells[0] - 0.5, j + 0.5),
                chart.point(cells[-1] + 0.5, j - 0.5),
            )
            chart.scene.add(Box(left, top, right - left, bottom - top, fill, fill))
    gaps = "White points have no complete answer." * (len(found) < len(across) * len(up))
    return framed(
        tiled([chart.scene, legend(keys, chart.scene.width + 80)], gap=4), "Map of a sweep", title, gaps
    )


def _scale(name: str, values: Sequence[Any]) -> Scale:
    step = next(k for k in (1, 2, 5, 10, 20, 50) if len(values) <= 7 * k or k == 50)
    ticks = [(float(k), shortened(str(values[k]), 12)) for k in range(0, len(values), step)]
    return Scale(name, -0.5, len(values) - 0.5, ticks)


def _colouring(found: Mapping[Cell, list[Row]], column: str | None) -> tuple[str, Fills, list[Key]]:
    columns = list(dict.fromkeys(name for rows in found.values() for name in rows[0]))
    if column is None and "support" in columns:
        populations = "stable" in columns
        title = "Stable rest points" if populations else "Strategies in use in equilibrium"
        return title, *_categories(found, "support", lambda row: not populations or _is_true(row["stable"]))
    column = column or ("value" if "value" in columns else "results")
    if found and column not in columns:
        raise GameError(f"the sweep has no column '{column}'", did_you_mean(column, columns, "columns"))
    try:
        numbers = {cell: max(_number(row[column]) for row in rows) for cell, rows in found.items()}
    except (ValueError, TypeError, KeyError):
        return column, *_categories(found, column, lambda row: True)
    if len(set(numbers.values())) <= 4 and all(
        len({row[column] for row in rows}) == 1 for rows in found.values()
    ):
        return column, *_categories(found, column, lambda row: True)
    several = any(len(rows) > 1 for rows in found.values()) and column != "results"
    return column + ", the largest at each point" * several, *_shades(numbers)


def _is_true(cell: object) -> bool:
    return cell in (True, "true")


def _number(cell: Any) -> float:
    if isinstance(cell, bool):
        raise TypeError
    return to_float(Fraction(cell))


def _categories(
    found: Mapping[Cell, list[Row]], column: str, counts: Callable[[Row], bool]
) -> tuple[Fills, list[Key]]:
    def kind(rows: list[Row]) -> str:
        values = {str(row[column]) for row in rows if row.get(column) not in (None, "") and counts(row)}
        ordered = sorted(values, key=lambda text: (len(text), text))
        return " ".join(f"({text})" if len(values) > 1 else text for text in ordered) or "none"

    kinds = {cell: kind(rows) for cell, rows in found.items()}
    common = [name for name, _ in Counter(kinds.values()).most_common(2 * COLOURS)]
    colours = {name: tint(colour_of(k), 0.5 if k < COLOURS else 0.95) for k, name in enumerate(common)}
    fills = {cell: colours.get(name, FAINT) for cell, name in kinds.items()}
    keys = [Key(name, colour, "patch") for name, colour in colours.items()]
    return fills, keys + [Key("other", FAINT, "patch")] * (FAINT in fills.values())


def _shades(numbers: Mapping[Cell, float]) -> tuple[Fills, list[Key]]:
    low, high = min(numbers.values()), max(numbers.values())

    def shade(value: float) -> str:
        return tint(colour_of(0), 0.1 + 0.9 * round(_SHADES * (value - low) / (high - low or 1)) / _SHADES)

    marks = dict.fromkeys(low + (high - low) * k / 4 for k in range(5))
    return {cell: shade(x) for cell, x in numbers.items()}, [
        Key(f"{x:.4g}", shade(x), "patch") for x in marks
    ]
