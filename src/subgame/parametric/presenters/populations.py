"""Rest points over a range."""

from __future__ import annotations

import itertools
from typing import TYPE_CHECKING

from subgame.base.labels import counted
from subgame.evolution.presenters.phrases import yes_no
from subgame.exact.formulas import readable
from subgame.parametric.presenters.ranges import (
    SHOWN_ROWS,
    first_shown,
    framed,
    intervals_first,
    mix_text,
    where,
)
from subgame.render.document import Block, Grid, Paragraph
from subgame.render.words import listing

if TYPE_CHECKING:
    from subgame.parametric.evolution import PopulationRegion, VariedEvolution, VariedRestPoint


def varied_evolution_blocks(report: VariedEvolution) -> list[Block]:
    body: list[Block] = []
    if report.assortment not in ("0", "assortment"):
        body.append(Paragraph(f"The assortment is {readable(report.assortment)}."))
    body += intervals_first(report, lambda own: [Paragraph(_sentence(report, own)), *_rest_points(own)])
    return framed(report, body)


def _sentence(report: VariedEvolution, region: PopulationRegion) -> str:
    start, count = where(region.stretch, report.parameter), len(region.rest_points)
    noun = "evolutionarily stable state" if report.only_ess else "rest point"
    among = (
        ""
        if len(region.strategies) == 1
        else f" of {len(region.strategies)} populations, one for each player"
    )
    if region.stopped:
        return f"{start}, {counted(count, noun)}{among} found. Not complete: {region.stopped}."
    if not count:
        return f"{start} there is no {noun}{among}."
    if region.continua:
        return f"{start} the rest points{among} are these, and the mixtures named below:"
    return f"{start} there {'is' if count == 1 else 'are'} exactly {counted(count, noun)}{among}:"


def _rest_points(region: PopulationRegion) -> list[Block]:
    if not region.rest_points:
        return []
    numbers = ["#"] if region.continua else []
    rows = [
        [str(k)] * len(numbers) + [_state(region, point), *map(yes_no, point[1:])]
        for k, point in enumerate(region.rest_points[:SHOWN_ROWS], 1)
    ]
    blocks: list[Block] = [Grid([*numbers, "Shares", "Nash", "ESS", "Stable"], rows)]
    blocks += first_shown(len(region.rest_points))
    if region.continua:
        groups = "; ".join(listing(str(k + 1) for k in own.corners) for own in region.continua[:SHOWN_ROWS])
        blocks.append(Paragraph(f"Every mixture within one of these groups is at rest too: {groups}."))
    return blocks


def _state(region: PopulationRegion, point: VariedRestPoint) -> str:
    shares = iter(point.shares)
    return "; ".join(mix_text(own, list(itertools.islice(shares, len(own)))) for own in region.strategies)
