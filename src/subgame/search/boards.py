"""Rules may have too large a tree to draw, so their picture is the positions along the line of play."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

from subgame.games.pictures.diagrams import diagram_scene
from subgame.games.rules_game import RulesGame
from subgame.render.pictures.picture import Kinds, Picture
from subgame.render.pictures.scene import framed, shortened, tiled
from subgame.render.pictures.style import Style
from subgame.render.words import payoffs_text
from subgame.search.presenters.phrases import outcome_text

if TYPE_CHECKING:
    from subgame.search.answer import SearchAnswer
    from subgame.search.positions import PositionTable

_SHOWN_MOVES = 24
_Ply = tuple[int, object, Any]  # the mover, the action, and the state after it


def play_pictures(game: RulesGame, table: PositionTable) -> Kinds:
    positions, line = table.positions, table.line_of_play()
    plies = [
        (positions.movers[at] or 0, positions.actions[at][k], positions.states[positions.targets[at][k]])
        for at, k in line[:_SHOWN_MOVES]
    ]
    part = f"The first {_SHOWN_MOVES} moves" if len(line) > _SHOWN_MOVES else "The play"
    caption = f"{part} in one equilibrium. Payoffs: {payoffs_text(table.solved.values[0])}."
    return {"boards": lambda: _line_picture(game, plies, caption)} if line else {}


def search_pictures(answer: SearchAnswer) -> Kinds:
    def line() -> Picture:
        duel, state, plies = answer.duel, answer.duel.start, []
        for label in answer.line[: 2 * _SHOWN_MOVES]:
            mover, state = duel.turn(state) or 0, duel.play(state, duel.action_named(state, label))
            plies.append((mover, label, state))
        part = "best play" if answer.study.bounds.is_exact else "a line that keeps the result"
        if len(plies) < len(answer.line) or answer.line_ends == "cut":
            part = f"the first {len(plies)} moves of {part}"
        caption = f"{part.capitalize()}: {outcome_text(answer.study.bounds, answer.players)}."
        return _line_picture(answer.game, plies, caption)

    return {**({"boards": line} if answer.line else {}), **answer.game.pictures(Style())}


def _line_picture(game: RulesGame, plies: Sequence[_Ply], caption: str) -> Picture:
    before, scenes, texts = game.diagram(game.start), [], []
    for number, (mover, action, state) in enumerate(plies, 1):
        move, after = f"{number}. {game.players[mover]} plays {action}", game.diagram(state)
        scenes.append(diagram_scene(after, before, shortened(move, 40)))
        texts += [f"{move}: {' / '.join(line.strip() for line in after.lines())}"]
        before = after
    columns = 3 if len(scenes) <= 12 else 5
    scene = framed(tiled(scenes, columns=columns, gap=22), "Boards", game.title, caption)
    return Picture(scene, "\n".join([*texts, "", caption]))
