"""Who invades whom, and why."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.evolution.points import RestPoint, Shares
from subgame.evolution.population_game import PopulationGame
from subgame.evolution.presenters.phrases import REASONS, state_text, strategy_name
from subgame.evolution.presenters.second_condition import second_condition
from subgame.exact.linear_algebra import dot, support_of
from subgame.render.document import Block, Bullets, Grid, Heading, Paragraph
from subgame.render.words import listing, short_number

if TYPE_CHECKING:
    from subgame.evolution.outcome import Examination


def assorted_table(population_game: PopulationGame) -> list[Block]:
    payoffs, labels = population_game.populations[0].payoffs, population_game.labels
    if not population_game.assortment or population_game.group_size != 2:
        return []
    rows = [[label, *map(short_number, row)] for label, row in zip(labels, payoffs, strict=True)]
    return [
        Paragraph("With assortment r, i earns r·A[i, i] + (1 − r)·A[i, j] among j:"),
        Grid(["", *labels], rows, row_labels=True),
    ]


def examination_blocks(step: Examination) -> list[Block]:
    population_game, point = step.population_game, step.point
    lines = []
    for places in population_game.slices:
        present = [places.start + i for i in support_of(point.shares[places])]
        resident = point.fitness[present[0]]
        verb = "earns" if len(present) == 1 else "each earn"
        lines.append(
            f"{listing(strategy_name(population_game, i) for i in present)} {verb} {short_number(resident)}."
        )
        for i in range(places.start, places.stop):
            if i not in present:
                earned = point.fitness[i]
                fate = (
                    "more, so it invades"
                    if i in point.invaders
                    else "a tie"
                    if earned == resident
                    else "less"
                )
                lines.append(
                    f"When rare, {strategy_name(population_game, i)} earns {short_number(earned)}: {fate}."
                )
    verdict = [] if point.mutant is None else [_mutant_text(population_game, point, point.mutant)]
    verdict.append(REASONS[point.reason][1])
    heading, algebra = (
        Heading(f"At {state_text(population_game, point.shares)}", 3),
        second_condition(population_game, point),
    )
    return (
        [heading, Bullets(lines), *algebra, Bullets(verdict)]
        if algebra
        else [heading, Bullets(lines + verdict)]
    )


def _mutant_text(population_game: PopulationGame, point: RestPoint, mutant: Shares) -> str:
    name = state_text(population_game, mutant)
    if population_game.group_size != 2:
        return f"It is not an ESS: when a few play {name}, they are not driven out."
    among_mutants = population_game.fitness(mutant)
    theirs, ours = (short_number(dot(mix, among_mutants)) for mix in (mutant, point.shares))
    return (
        f"It is not an ESS: a mutant playing {name} ties against the residents, and against itself earns "
        f"{theirs}, where the residents earn {ours} against it."
    )
