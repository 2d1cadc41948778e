"""Fixation probabilities, and the long run under rare mutation."""

from __future__ import annotations

import math
from fractions import Fraction

from subgame.evolution.finite.fixation import Fixation, Simulated
from subgame.evolution.finite.study import FinitePopulation
from subgame.model.numbers import Number
from subgame.show.document import Block, Grid, Heading, Paragraph
from subgame.show.populations.phrases import yes_no
from subgame.show.words import short_number

_SMALLEST_FLOAT_LOG = -700


def finite_blocks(finite: FinitePopulation) -> list[Block]:
    process, labels = finite.process, finite.process.contest.labels
    name = "The Moran process" if process.is_moran else "Pairwise imitation"
    header = ["One mutant", "Among", "Takes over with probability", f"Above a neutral 1/{process.size}"]
    rows = [
        [labels[f.mutant], labels[f.resident], _probability(f), yes_no(f.favoured)] for f in finite.fixations
    ]
    if any(found.simulated for found in finite.fixations):
        header.append("Simulated (95% interval)")
        for row, found in zip(rows, finite.fixations, strict=True):
            row.append(_tally(found.simulated))
    blocks: list[Block] = [
        Heading(f"{name}: {process.size:,} individuals, selection {short_number(process.selection)}"),
        *map(Paragraph, process.notes),
        Grid(header, rows),
    ]
    if finite.stationary:
        shares = [[label, _brief(share)] for label, share in zip(labels, finite.stationary, strict=True)]
        blocks.append(Grid(["Everyone plays", "Share of the time, if mutations are rare"], shares))
    elif not finite.stopped:
        blocks.append(
            Paragraph(
                "Some mutants have no fitness at all, so the long run depends on the start. "
                "A --selection below 1 or a --background gives them a chance."
            )
        )
    return blocks


def _brief(value: Number) -> str:
    return str(value) if isinstance(value, Fraction) and value.denominator < 10**6 else f"{float(value):.6g}"


def _probability(found: Fixation) -> str:
    if -math.inf < found.log_probability < _SMALLEST_FLOAT_LOG:
        return f"10^{found.log_probability / math.log(10):.7g}"
    return _brief(found.probability)


def _tally(tally: Simulated | None) -> str:
    if tally is None:
        return "no run ended"
    low, high = tally.interval
    return f"{tally.fixed:,} of {tally.runs:,} ({low:.4g} to {high:.4g})"
