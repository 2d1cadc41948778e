"""Iterated dominance over a range."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.answers.presenters.marked_tables import name_text
from subgame.base.voice import option
from subgame.parametric.presenters.ranges import (
    SHOWN_ROWS,
    first_shown,
    framed,
    intervals_first,
    mix_text,
    where,
    working,
)
from subgame.render.document import Block, Grid, Paragraph
from subgame.render.words import listing

if TYPE_CHECKING:
    from subgame.parametric.dominance import DominanceRegion, Dominator, VariedDominance


def varied_dominance_blocks(report: VariedDominance) -> list[Block]:
    kind = f"{'weak' if report.weak else 'strict'} dominance, by pure{'' if report.pure else ' or mixed'}"
    body: list[Block] = [Paragraph(f"Iterated {kind} strategies. {_order() * report.weak}".strip())]
    return framed(report, body + intervals_first(report, lambda region: _region(report, region)))


def _region(report: VariedDominance, region: DominanceRegion) -> list[Block]:
    start = where(region.stretch, report.parameter)
    if not region.rounds:
        return [Paragraph(f"{start} no strategy is dominated.")]
    left = "; ".join(f"{listing(map(name_text, own))} for {name}" for name, own in region.survivors.items())
    steps = working(region.steps, region.stretch, report.parameter)
    return [Paragraph(f"{start} dominance leaves {left}:"), *_rounds(report, region), *steps]


def _rounds(report: VariedDominance, region: DominanceRegion) -> list[Block]:
    rows = [
        [
            "" if position else str(number),
            one.player,
            one.strategy,
            "; ".join(_dominator(report, region, dominator) for dominator in one.dominators),
        ]
        for number, own in enumerate(region.rounds, 1)
        for position, one in enumerate(own)
    ]
    return [Grid(["Round", "Player", "Drops", "Dominated by"], rows[:SHOWN_ROWS]), *first_shown(len(rows))]


def _dominator(report: VariedDominance, region: DominanceRegion, dominator: Dominator) -> str:
    stretch, by, strict = dominator
    text = mix_text([name_text(name) for name in by], list(by.values()))
    text += (" (strictly)" if strict else " (weakly)") * report.weak
    return text if stretch == region.stretch else f"{text} if {stretch.text(report.parameter)}"


def _order() -> str:
    return (
        "Each round removes every weakly dominated strategy at once. Another order may leave others: "
        f"without {option('vary')}, and with {option('set')}, other orders are tried."
    )
