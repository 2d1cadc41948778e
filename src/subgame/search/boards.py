"""Rules may have too large a tree to draw, so their picture is the positions along the line of play."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from subgame.games.rules_game import RulesGame
from subgame.render.pictures.picture import Kinds, Picture
from subgame.render.pictures.scene import FAINT, PAPER, Box, Label, Scene, colour_of, framed, tiled, tint
from subgame.render.words import payoffs_text

if TYPE_CHECKING:
    from subgame.search.positions import PositionTable


_SQUARE = 32.0
_SHOWN_MOVES = 24
_WIDTH, _CHARACTERS = 200.0, 26  # of a position that is shown as text


def play_pictures(game: RulesGame, table: PositionTable) -> Kinds:
    return {"boards": lambda: _line_of_play(game, table)} if table.line_of_play() else {}


def _line_of_play(game: RulesGame, table: PositionTable) -> Picture:
    positions, line, scenes, texts = table.positions, table.line_of_play(), [], []
    for number, (position, action) in enumerate(line[:_SHOWN_MOVES], 1):
        mover = positions.movers[position] or 0
        before, after = positions.states[position], positions.states[positions.targets[position][action]]
        move = f"{number}. {positions.players[mover]} plays {positions.actions[position][action]}"
        if board := game.board(after):
            scenes.append(_board(game.board(before) or board, board, game.players, move))
        else:
            scenes.append(_state(str(after), mover, move))
        texts.append(f"{move}: {after}")
    part = f"The first {_SHOWN_MOVES} moves" if len(line) > _SHOWN_MOVES else "The play"
    caption = f"{part} in one equilibrium. Payoffs: {payoffs_text(table.solved.values[0])}."
    scene = framed(tiled(scenes, columns=3, gap=22), "Boards", game.title, caption)
    return Picture(scene, "\n".join([*texts, "", caption]))


def _board(before: Sequence[str], after: Sequence[str], players: Sequence[str], caption: str) -> Scene:
    scene = Scene(len(after[0]) * _SQUARE, len(after) * _SQUARE + 22)
    for r, row in enumerate(after):
        for c, mark in enumerate(row):
            left, top = c * _SQUARE, r * _SQUARE
            colour = colour_of(players.index(mark) if mark in players else 0)
            scene.add(
                Box(left, top, _SQUARE, _SQUARE, PAPER if mark == before[r][c] else tint(colour, 0.2), FAINT)
            )
            if mark != ".":
                scene.add(Label((left + _SQUARE / 2, top + _SQUARE / 2), mark, colour, 18, bold=True))
    scene.add(Label((scene.width / 2, scene.height - 8), caption))
    return scene


def _state(state: str, mover: int, caption: str) -> Scene:
    scene = Scene(_WIDTH, _SQUARE + 22)
    scene.add(Box(0, 0, _WIDTH, _SQUARE, tint(colour_of(mover), 0.2), FAINT))
    scene.add(
        Label((_WIDTH / 2, _SQUARE / 2), state if len(state) <= _CHARACTERS else f"{state[:_CHARACTERS]}…")
    )
    scene.add(Label((_WIDTH / 2, scene.height - 8), caption))
    return scene
