"""Agents against each other in a game without a tree. Every game is played out."""

from __future__ import annotations

import itertools
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from subgame.base.budget import Budget
from subgame.base.reasons import INTERRUPTED
from subgame.play.boards.game_in_play import GameInPlay
from subgame.play.boards.log import BoardLog
from subgame.play.boards.players import Room, Seated
from subgame.play.matches import Meeting, Tournament, estimated_meeting
from subgame.play.simulation import Order, Tally
from subgame.render.document import Block

GAMES = 10  # in each seating, unless the user says


@dataclass(frozen=True, eq=False)
class BoardTournament(Tournament):
    """`records` counts each agent's games "won", "drawn" and "lost", its "moves", and those "estimated"."""

    records: Mapping[str, Counter[str]] = field(default_factory=dict)

    def blocks(self) -> list[Block]:
        from subgame.play.presenters.boards import tournament_blocks

        return tournament_blocks(self)

    def to_dict(self) -> dict[str, Any]:
        keys = ("won", "drawn", "lost", "moves", "estimated")
        return super().to_dict() | {
            "records": {k: {key: own[key] for key in keys} for k, own in self.records.items()}
        }


def tournament(
    room: Room, agents: Sequence[Seated], games: int, fixed_seats: bool, budget: Budget, log: BoardLog | None
) -> BoardTournament:
    """A round of games, one in each seating, counts only once it is whole."""
    pairs, orders = list(itertools.combinations(agents, 2)), [(0, 1), (1, 0)][: 2 - fixed_seats]
    records = {agent.name: Counter[str]() for agent in agents}
    meetings: list[Meeting] = []
    stopped = None
    for done, pair in enumerate(pairs):
        share, tally = budget.share(1 / (len(pairs) - done)), Tally(len(orders), 2)
        with share.guard() as stop:
            for count in range(games):
                share.check(f"playing: {count:,} of {games:,} in each seating", count / games)
                played = [_game(room, [pair[who] for who in order], share) for order in orders]
                paid = [
                    _count(pair, order, *one, records, log) for order, one in zip(orders, played, strict=True)
                ]
                tally.add(np.array(paid)[..., None], 1)
        if tally.count:
            meetings.append(estimated_meeting([agent.name for agent in pair], orders, tally, 1, ()))
        stopped = stop.reason or stopped
        if stopped == INTERRUPTED:
            break
    return BoardTournament(room.game, tuple(meetings), stopped, records)


def _game(room: Room, seating: Sequence[Seated], budget: Budget) -> tuple[GameInPlay, list[int]]:
    """Also how many of each seat's moves came from playouts."""
    playing, estimated = GameInPlay(room.game), [0, 0]
    while (turn := playing.turn) is not None:
        budget.check()
        choice = seating[turn].player.choose(playing)
        estimated[turn] += bool(choice.playouts)
        playing.take(choice.move)
    for seat, agent in enumerate(seating):
        agent.player.observe(playing, seat)
    return playing, estimated


def _count(
    pair: Sequence[Seated],
    order: Order,
    playing: GameInPlay,
    estimated: Sequence[int],
    records: Mapping[str, Counter[str]],
    log: BoardLog | None,
) -> list[float]:
    """Returns the payoffs by agent."""
    names, paid = [pair[who].name for who in order], playing.payoffs
    if log:
        log.add(names, playing)
    for seat, name in enumerate(names):
        records[name][
            "won" if paid[seat] > paid[1 - seat] else "drawn" if paid[0] == paid[1] else "lost"
        ] += 1
        records[name].update(
            moves=sum(move.seat == seat for move in playing.moves), estimated=estimated[seat]
        )
    return [float(paid[order.index(who)]) for who in (0, 1)]
