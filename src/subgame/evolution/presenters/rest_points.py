"""Rest points, continua and basins."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.base.labels import counted
from subgame.base.voice import option
from subgame.evolution.basins import Basin
from subgame.evolution.points import Continuum
from subgame.evolution.presenters.finite import finite_blocks
from subgame.evolution.presenters.phrases import REASONS, invasion_text, mixes, state_text, yes_no
from subgame.evolution.presenters.series import trajectory_blocks
from subgame.evolution.presenters.working import assorted_table
from subgame.render.document import Block, Bullets, Grid, Heading, Paragraph
from subgame.render.words import listing, short_number

if TYPE_CHECKING:
    from subgame.evolution.outcome import Evolution


_MOST_ROWS = 40
_MANY_STRATEGIES = 10
_MEANING = "Stable: the replicator dynamic, in continuous time, returns there after any small change."


def evolution_blocks(result: Evolution) -> list[Block]:
    blocks: list[Block] = [result.game.heading(), *map(Paragraph, result.notes)]
    if result.population_game.assortment:
        chance = short_number(result.population_game.assortment)
        blocks.append(
            Paragraph(f"Assortment: one meets one's own type with probability {chance}, else anyone.")
        )
    blocks += [Paragraph(_summary(result)), *_rest_point_blocks(result)]
    if result.continua:
        lines = [_continuum_text(result, own) for own in result.continua[:_MOST_ROWS]]
        if hidden := len(result.continua) - len(lines):
            lines.append(f"{option('json')} lists the other {hidden:,}.")
        blocks += [Heading("Continua"), Bullets(lines)]
    if result.phase_line:
        blocks += [Heading("Basins"), _phase_line(result)]
    elif result.basins:
        blocks += [
            Heading(f"Basins, estimated from {counted(result.samples, 'random start')}"),
            Grid(
                ["Ends at", "Share of starts", "95% interval"],
                [_basin_row(result, own) for own in result.basins],
            ),
        ]
    if result.steps:
        blocks += [Heading("Who invades whom"), *assorted_table(result.population_game)]
        blocks += [block for step in result.steps for block in step.blocks()]
    if result.finite:
        blocks += finite_blocks(result.finite)
    if result.trajectory:
        blocks += trajectory_blocks(result.trajectory)
    if result.stopped and result.complete:
        blocks.append(Paragraph(f"Stopped early: {result.stopped}."))
    return blocks


def _summary(result: Evolution) -> str:
    count = len(result.rest_points)
    found = counted(count, "evolutionarily stable state" if result.only_ess else "rest point")
    if result.continua:
        found += f", spanning {counted(len(result.continua), 'continuum', 'continua')}"
    extent = "all of them" if result.complete else f"there may be more: {result.stopped}"
    where = " in one population" if result.population_game.single else ""
    if not count and result.complete:
        return f"No state is evolutionarily stable{where} (proved)"
    return f"{found}{where} ({extent}; {'exact' if result.exact else 'irrational numbers are rounded'})"


def _rest_point_blocks(result: Evolution) -> list[Block]:
    population_game, shown = result.population_game, list(enumerate(result.rest_points, 1))
    if len(shown) > _MOST_ROWS:
        nash = [row for row in shown if row[1].nash]
        shown = sorted(sorted(nash, key=lambda row: not row[1].stable)[:_MOST_ROWS], key=lambda row: row[0])
    names = ["Shares"] if population_game.single else [own.name for own in population_game.populations]
    rows = [
        [
            *([str(number)] if result.continua else []),
            *mixes(population_game, point.shares),
            *map(yes_no, (point.nash, point.ess, point.stable)),
            REASONS[point.reason][0] or invasion_text(population_game, point),
        ]
        for number, point in shown
    ]
    header = [*(["#"] if result.continua else []), *names, "Nash", "ESS", "Stable", "Why"]
    blocks: list[Block] = [Grid(header, rows)] if rows else []
    if hidden := len(result.rest_points) - len(shown):
        others = f"the other {hidden:,}" if shown else "them"
        all_nash_shown = sum(point.nash for point in result.rest_points) == len(shown)
        blocks.append(Paragraph(f"{option('json')} lists {others}{'; none is Nash' * all_nash_shown}."))
    if rows:
        blocks.append(Paragraph(_MEANING))
    if not result.complete and not result.only_ess and len(population_game.labels) > _MANY_STRATEGIES:
        blocks.append(
            Paragraph(f"{option('ess')} looks only for evolutionarily stable states, which is much faster.")
        )
    return blocks


def _corner_numbers(continuum: Continuum) -> str:
    return listing(f"#{position + 1}" for position in continuum.corners)


def _continuum_text(result: Evolution, continuum: Continuum) -> str:
    text = f"Every mixture of {_corner_numbers(continuum)} is at rest"
    if continuum.nash_part is None:
        return f"{text}."
    if set(continuum.nash_part) == {result.rest_points[k].shares for k in continuum.corners}:
        return f"{text}. All are Nash."
    states = [state_text(result.population_game, shares) for shares in continuum.nash_part]
    if len(states) < 2:
        return f"{text}. Only {states[0]} is Nash." if states else f"{text}. None is Nash."
    return f"{text}. The Nash part lies between {listing(states)}."


def _phase_line(result: Evolution) -> Grid:
    rows = [
        [
            f"between {short_number(stretch.low)} and {short_number(stretch.high)}",
            "where it began"
            if stretch.towards is None
            else state_text(result.population_game, result.rest_points[stretch.towards].shares),
        ]
        for stretch in result.phase_line
    ]
    return Grid([f"Share of {result.population_game.labels[0]} at the start", "Ends at"], rows)


def _basin_row(result: Evolution, basin: Basin) -> list[str]:
    if basin.rest_point is not None:
        end = state_text(result.population_game, result.rest_points[basin.rest_point].shares)
    elif basin.continuum is not None:
        end = f"the continuum of {_corner_numbers(result.continua[basin.continuum])}"
    else:
        listed_all = result.complete and not result.only_ess
        end = "(not settled: cycling, or very slow)" if listed_all else "(none of the points listed)"
    return [end, f"{float(basin.share):.1%}", " to ".join(f"{bound:.1%}" for bound in basin.interval or ())]
