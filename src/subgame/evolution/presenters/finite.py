"""Fixation probabilities, and the long run under rare mutation."""

from __future__ import annotations

import itertools
import math
from fractions import Fraction

from subgame.base.numbers import Number
from subgame.base.voice import option
from subgame.evolution.finite.fixation import Fixation, Simulated
from subgame.evolution.finite.process import Process
from subgame.evolution.finite.study import FinitePopulation
from subgame.evolution.presenters.phrases import yes_no
from subgame.render.document import Block, Grid, Heading, Paragraph
from subgame.render.words import short_number

_SMALLEST_FLOAT_LOG = -700
_MORAN = "With selection w, fitness is 1 - w + w × the mean payoff against the others."
_IMITATION = "With selection β, one copies another with probability 1 / (1 + exp(-β × the other's lead))."


def finite_blocks(finite: FinitePopulation) -> list[Block]:
    process, labels = finite.process, finite.process.population_game.labels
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
        Paragraph(_MORAN if process.is_moran else _IMITATION),
        *map(Paragraph, process.notes),
        Grid(header, rows) if rows else Paragraph("No mutant was examined."),
    ]
    if finite.stationary:
        shares = [[label, _brief(share)] for label, share in zip(labels, finite.stationary, strict=True)]
        blocks.append(Grid(["Everyone plays", "Share of the time, if mutations are rare"], shares))
        blocks += _coexistence(process)
    elif not finite.stopped:
        blocks.append(
            Paragraph(
                "Some mutants have no fitness at all, so the long run depends on the start. "
                f"A {option('selection')} below 1 or a {option('background')} gives them a chance."
            )
        )
    return blocks


def _coexistence(process: Process) -> list[Block]:
    population, labels = process.population_game.populations[0], process.population_game.labels

    def invades(mutant: int, resident: int) -> bool:
        earned = population.among([resident] * len(population.meets))
        return bool(earned[mutant] > earned[resident])

    for i, j in itertools.combinations(range(len(labels)), 2) if process.selection else ():
        if invades(i, j) and invades(j, i):
            return [
                Paragraph(
                    f"These shares assume that each mutant vanishes or takes over before the next appears. "
                    f"As {labels[i]} and {labels[j]} invade each other, that can take very long."
                )
            ]
    return []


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
    cut = ", then cut short" if tally.unfinished else ""
    return f"{tally.fixed:,} of {tally.runs:,}{cut} ({low:.4g} to {high:.4g})"
