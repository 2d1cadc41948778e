"""A tournament's ranking, and the outcomes that can open a game with a last round."""

from __future__ import annotations

import numpy as np

from subgame.base.labels import counted
from subgame.base.numbers import to_float
from subgame.render.pictures.chart import Key, legend, linear_scale
from subgame.render.pictures.scene import (
    FAINT,
    INK,
    MUTED,
    PAPER,
    SMALL_SIZE,
    Box,
    Dot,
    Label,
    Line,
    Scene,
    brief_number,
    colour_of,
    framed,
    shortened,
    text_width,
    tiled,
    tint,
)
from subgame.repeated.folk import paid_at
from subgame.repeated.last_round import LastRound
from subgame.repeated.tournament import Tournament

_ROW, _LENGTH, _CELL_HEIGHT = 26.0, 320.0, 44.0


def ranking_scene(tournament: Tournament, title: str, terms: str) -> Scene:
    scores = dict(zip(tournament.strategies, tournament.scores, strict=True))
    scale = linear_scale("Payoff per round", [to_float(x) for row in scores.values() for x in row])
    names = [f"{one.rank}. {shortened(one.strategy)}" for one in tournament.ranking]
    left, bottom = max(map(text_width, names)) + 12, _ROW * len(names)
    scene = Scene(left + _LENGTH + 56, bottom + 40)

    def across(value: float) -> float:
        return left + _LENGTH * scale.share(value)

    for value, text in scale.ticks:
        scene.add(Line([(across(value), 0), (across(value), bottom)], tint(FAINT, 0.4), 1))
        scene.add(Label((across(value), bottom + 10), text, MUTED, SMALL_SIZE))
    scene.add(Label((left + _LENGTH / 2, bottom + 30), scale.label))
    for k, (name, one) in enumerate(zip(names, tournament.ranking, strict=True)):
        y, score = _ROW * (k + 0.5), to_float(one.score)
        scene.add(Label((0, y), name, anchor="start"), Label((scene.width, y), f"{score:.4g}", anchor="end"))
        scene.add(*(Dot((across(to_float(x)), y), 3, FAINT) for x in scores[one.strategy]))
        scene.add(Dot((across(score), y), 6, colour_of(0)))
    keys = [Key("Score", colour_of(0), "dot"), Key("Against one opponent", FAINT, "dot")]
    return framed(tiled([scene, legend(keys, scene.width)]), "Tournament", title, f"Tournament: {terms}.")


def opening_scene(found: LastRound) -> Scene:
    table = found.table
    rows, columns = ([shortened(label, 14) for label in own] for own in table.strategies)
    paid = {cell: ", ".join(map(brief_number, paid_at(table, cell))) for cell in np.ndindex(*table.shape)}
    left, width = (
        max(map(text_width, rows)) + 10,
        max(78.0, *map(text_width, [*columns, *paid.values()])) + 12,
    )
    scene = Scene(left + width * len(columns), 22 + _CELL_HEIGHT * len(rows))
    scene.add(*(Label((left + width * (k + 0.5), 9), text, colour_of(1)) for k, text in enumerate(columns)))
    scene.add(
        *(
            Label((0, 22 + _CELL_HEIGHT * (k + 0.5)), x, colour_of(0), anchor="start")
            for k, x in enumerate(rows)
        )
    )
    keys = [
        Key("An equilibrium of the table", tint(colour_of(0), 0.3), "patch"),
        Key("Sustained by threats", tint(colour_of(2), 0.3), "patch"),
    ]
    for cell, text in paid.items():
        opening, x, y = found.openings.get(cell), left + width * cell[1], 22 + _CELL_HEIGHT * cell[0]
        scene.add(
            Box(x, y, width, _CELL_HEIGHT, keys[opening.rounds > 1].colour if opening else PAPER, FAINT)
        )
        remark = (
            f"{counted(opening.rounds, 'round')}" if opening else "not decided" * (cell in found.undecided)
        )
        scene.add(
            Label((x + width / 2, y + 15), text), Label((x + width / 2, y + 32), remark, INK, SMALL_SIZE)
        )
    caption = (
        f"What can be played in the first of {counted(found.rounds, 'round')}, and how many rounds are "
        "enough."
    )
    return framed(tiled([scene, legend(keys, max(scene.width, 420))]), "First round", table.title, caption)
