"""Tic-tac-toe has too large a tree to draw, so its picture is the boards along the line of play."""

from __future__ import annotations

from subgame.catalog.classics import TicTacToe
from subgame.concepts.positions import PositionEquilibrium
from subgame.show.pictures.picture import Picture
from subgame.show.pictures.scene import FAINT, PAPER, Box, Label, Scene, colour_of, framed, tiled, tint

_SQUARE = 32.0


def line_of_play(rules: TicTacToe, found: PositionEquilibrium) -> Picture:
    state, boards = rules.start(), list[Scene]()
    while mover := rules.turn(state):
        move = next(action for action, chance in found.strategy[mover][state].items() if chance)
        before, state = state, rules.play(state, move)
        boards.append(_board(before, state, f"{len(boards) + 1}. {mover} plays {move}"))
    caption = f"The play in one equilibrium. Payoffs: {', '.join(map(str, found.payoffs))}."
    return Picture(framed(tiled(boards, columns=3, gap=22), "Boards", rules.title, caption))


def _board(before: str, after: str, caption: str) -> Scene:
    scene = Scene(3 * _SQUARE, 3 * _SQUARE + 22)
    for k, mark in enumerate(after):
        left, top, colour = k % 3 * _SQUARE, k // 3 * _SQUARE, colour_of(mark == "O")
        scene.add(Box(left, top, _SQUARE, _SQUARE, PAPER if mark == before[k] else tint(colour, 0.2), FAINT))
        if mark != ".":
            scene.add(Label((left + _SQUARE / 2, top + _SQUARE / 2), mark, colour, 18, bold=True))
    scene.add(Label((scene.width / 2, scene.height - 8), caption))
    return scene
