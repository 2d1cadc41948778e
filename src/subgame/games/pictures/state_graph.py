"""The states of a game that loops, on a circle, with an arrow for each way from one to another."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING

from subgame.base.errors import GameError
from subgame.base.numbers import ONE, Number
from subgame.games.states import END, SHOWN_STATES, Stationary
from subgame.render.pictures.picture import Picture
from subgame.render.pictures.scene import (
    FAINT,
    INK,
    MUTED,
    PAPER,
    SMALL_SIZE,
    Box,
    Label,
    Line,
    Point,
    Scene,
    arrowhead,
    brief_number,
    colour_of,
    framed,
    shortened,
    text_width,
)

if TYPE_CHECKING:
    from subgame.games.stochastic import StochasticGame

_ROW, _LOOP, _SAMPLES = 16.0, 46.0, 80
Lines = Sequence[tuple[str, str]]  # each with its colour


def graph_picture(
    game: StochasticGame,
    strategy: Stationary | None = None,
    details: Mapping[int, Lines] | None = None,
    caption: str = "",
) -> Picture:
    """With a strategy, the arrows that it uses are drawn dark, each with its probability."""
    shown = game.choices()
    if len(shown) > SHOWN_STATES:
        raise GameError(
            f"a picture of the states holds at most {SHOWN_STATES}", "Draw the values of an answer."
        )
    arrows = {k: _next_choices(game, k, strategy) for k in shown}
    texts = {k: _texts(game, k, details) for k in shown}
    if any(END in own for own in arrows.values()):
        texts[END] = [("end", MUTED)]
    boxes, scene = _layout(texts)
    for source, own in arrows.items():
        for target, chance in own.items():
            _arrow(scene, boxes[source], boxes[target], chance if strategy else None)
    for k, box in boxes.items():
        scene.add(box)
        for row, (text, colour) in enumerate(texts[k]):
            at = (box.left + box.width / 2, box.top + 6 + _ROW * (row + 0.5))
            scene.add(Label(at, text, colour, 12 if row else 13, bold=not row))
    start = f"Play starts in {game.draw_text(game.start)}. The discount factor is {game.discount_text()}."
    return Picture(framed(scene, "States", game.title, start, caption))


def _texts(game: StochasticGame, k: int, details: Mapping[int, Lines] | None) -> Lines:
    state = game.states[k]
    actions = [(f"{game.players[i]}: {', '.join(state.actions[i])}", colour_of(i)) for i in state.movers]
    return [
        (shortened(text, 44), ink) for text, ink in [(state.name, INK), *(details[k] if details else actions)]
    ]


def _next_choices(game: StochasticGame, source: int, strategy: Stationary | None) -> dict[int, Number]:
    """The shown states that can come next, with their chances under the strategy."""
    found: dict[int, Number] = defaultdict(int)
    pending: list[tuple[int, Number]] = [(source, ONE)]
    for k, reach in pending:
        for profile, outcome in game.states[k].profiles():
            played = reach * math.prod(strategy[k][i][a] for i, a in enumerate(profile)) if strategy else ONE
            odds = [(t, game.exact_numbers[p] if strategy else ONE) for t, p in outcome.draw] or [(END, ONE)]
            for target, p in odds:
                if target == END or game.states[target].opens_period or game.states[target].movers:
                    found[target] += played * p
                else:
                    pending.append((target, played * p))
    return found


def _layout(texts: Mapping[int, Lines]) -> tuple[dict[int, Box], Scene]:
    sizes = [(max(text_width(x, 13) for x, _ in own) + 16, _ROW * len(own) + 12) for own in texts.values()]
    wide, tall = map(max, zip(*sizes, strict=True))
    spread = 1 / (2 * math.sin(math.pi / len(sizes))) if len(sizes) > 1 else 0.0
    centres = [
        (-(wide + 110) * spread * math.cos(angle), -(tall + 130) * spread * math.sin(angle))
        for angle in (2 * math.pi * k / len(sizes) for k in range(len(sizes)))
    ]
    left, top = min(x for x, _ in centres) - wide / 2, min(y for _, y in centres) - tall / 2 - _LOOP - 12
    boxes = {
        k: Box(x - w / 2 - left, y - h / 2 - top, w, h, PAPER, MUTED, 8)
        for k, (x, y), (w, h) in zip(texts, centres, sizes, strict=True)
    }
    right = max(box.left + box.width for box in boxes.values())
    return boxes, Scene(right, max(box.top + box.height for box in boxes.values()) + 12)


def _arrow(scene: Scene, source: Box, target: Box, chance: Number | None) -> None:
    (x, y), (u, v) = ((box.left + box.width / 2, box.top + box.height / 2) for box in (source, target))
    steps = [k / _SAMPLES for k in range(_SAMPLES + 1)]
    if source is target:
        path = [
            (x + 20 * math.sin(2 * math.pi * t), source.top - 14 + 22 * math.cos(2 * math.pi * t))
            for t in steps
        ]
    else:  # bent to one side, so that the way back does not lie on it
        bend = 80 / math.hypot(u - x, v - y)
        path = [
            (x + (u - x) * t + (v - y) * bend * t * (1 - t), y + (v - y) * t - (u - x) * bend * t * (1 - t))
            for t in steps
        ]
    path = [point for point in path if not _inside(point, source) and not _inside(point, target)]
    colour = MUTED if chance is None else INK if chance else FAINT
    scene.add(
        Line(path, colour, 1.2 + float(chance or 0), dashed=chance == 0),
        arrowhead(path[-1], path[-3], colour, 9),
    )
    if chance:
        (x, y), text = path[len(path) // 2], brief_number(chance)
        y -= 9 * (source is target)
        width = text_width(text, SMALL_SIZE) + 4
        scene.add(Box(x - width / 2, y - 7, width, 14), Label((x, y), text, INK, SMALL_SIZE))


def _inside(point: Point, box: Box) -> bool:
    return box.left < point[0] < box.left + box.width and box.top < point[1] < box.top + box.height
