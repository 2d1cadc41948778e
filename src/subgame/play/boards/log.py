"""Logs of games without a tree. They hold only the moves, which the coach judges when they are read."""

from __future__ import annotations

import hashlib
from collections.abc import Sequence
from pathlib import Path

from subgame.base.errors import GameError
from subgame.base.labels import find_label
from subgame.base.numbers import exact, number_json
from subgame.games.rules_game import RulesGame
from subgame.play.boards.coach import BoardReview, review_of, reviewed
from subgame.play.boards.game_in_play import GameInPlay
from subgame.play.boards.players import Room
from subgame.play.log import Log, LogLines, Origin, reading, require_same_game

PREFIX = "rules "


def fingerprint(game: RulesGame) -> str:
    """Of the players and the first moves. Each game's moves and payoffs are checked as it is read."""
    opening = "\n".join([*game.players, *GameInPlay(game).labels])
    return PREFIX + hashlib.sha256(opening.encode(errors="replace")).hexdigest()[:16]


class BoardLog(LogLines):
    def __init__(self, path: Path, game: RulesGame, origin: Origin, names: Sequence[str], seed: int) -> None:
        header = {
            "fingerprint": fingerprint(game),
            "players": list(game.players),
            "after": list(game.history),
        }
        super().__init__(path, origin, header | {"agents": list(names), "seed": seed, "show_cards": True})

    def add(self, names: Sequence[str], playing: GameInPlay) -> None:
        self._write([self._line(names, playing.history, [*map(number_json, playing.payoffs)])])


def review_log(log: Log, room: Room, agent: str) -> BoardReview:
    require_same_game(log, fingerprint(room.game))
    games = []
    for number, line in log.lines:
        with reading(log.path, number):
            if agent not in line["seats"]:
                continue
            playing = GameInPlay(room.game)
            for move in line["moves"]:
                playing.take(find_label(move, playing.labels, "move", "the position"))
            if playing.turn is not None or playing.payoffs != tuple(map(exact, line["payoffs"])):
                raise GameError(
                    "these moves do not end a game with these payoffs", "Correct the line, or remove it."
                )
            seat = line["seats"].index(agent)
        games.append(reviewed(room, playing, seat))
    return review_of(room, games, None if log.by_person else agent)
