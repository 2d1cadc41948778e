"""A population's fate as rows of a table."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from subgame.render.rows import (
    MOST_COLUMNS,
    Row,
    cell_of,
    document_rows,
    flattened,
    support_text,
)
from subgame.render.words import mix_text

if TYPE_CHECKING:
    from subgame.evolution.outcome import Evolution


def population_rows(result: Evolution, by_label: bool) -> list[Row]:
    """A trajectory or a finite population is there only on request, so it comes before the rest points."""
    end: Row = {}
    if series := result.trajectory:
        last = len(series.times) - 1
        end = {f"last_{series.clock}": series.times[last]} | _state(result, series.shares_at(last), by_label)
    if result.finite:
        return [end | row for row in document_rows(result.finite.to_dict(), by_label)]
    return [end] if end else [_rest_point_row(result, k, by_label) for k in range(len(result.rest_points))]


def _rest_point_row(result: Evolution, position: int, by_label: bool) -> Row:
    point = result.rest_points[position]
    return _state(result, point.shares, by_label) | {
        "nash": point.nash,
        "ess": point.ess,
        "stable": point.stable,
        "basin": next(
            (cell_of(basin.share) for basin in result.basins if basin.rest_point == position), None
        ),
        "in_continuum": any(position in continuum.corners for continuum in result.continua),
    }


def _state(result: Evolution, shares: Sequence[Any], by_label: bool) -> Row:
    population_game = result.population_game
    mixes = [
        (own.strategies, shares[at])
        for own, at in zip(population_game.populations, population_game.slices, strict=True)
    ]
    row: Row = {
        "shares": "; ".join(mix_text(*mix) for mix in mixes),
        "support": "; ".join(support_text(*mix) for mix in mixes),
    }
    if by_label and len(shares) <= MOST_COLUMNS:
        row |= flattened({"share": dict(zip(population_game.labels, shares, strict=True))})
    return row
