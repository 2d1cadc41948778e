"""The working of a search, recorded for `explain`."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass

from subgame.base.budget import Budget
from subgame.base.labels import unique_labels
from subgame.games.rules_duel import Duel
from subgame.games.rules_game import RulesGame
from subgame.render.display import Step
from subgame.render.document import Block
from subgame.search.analyst import Analyst
from subgame.search.grundy import Grundy
from subgame.search.retrograde import Retrograde
from subgame.search.study import Study

_ANSWERED_MOVES = 40


@dataclass(frozen=True, eq=False)
class HeapLesson(Step):
    """Winning and losing heaps, their period, and the sum of their values."""

    grundy: Grundy

    def blocks(self) -> list[Block]:
        from subgame.search.presenters.heaps import lesson_blocks

        return lesson_blocks(self.grundy)


@dataclass(frozen=True, eq=False)
class Census(Step):
    """`won` maps a winner and a number of moves to the end to how many positions are like that."""

    players: tuple[str, ...]
    positions: int
    won: Mapping[tuple[int, int], int]

    def blocks(self) -> list[Block]:
        from subgame.search.presenters.answers import census_blocks

        return census_blocks(self)


@dataclass(frozen=True, eq=False)
class Replies(Step):
    """The best move that follows each of the first moves, with its player."""

    duel: Duel
    study: Study
    replies: Mapping[int, tuple[int, str] | None]
    pruned: bool

    def blocks(self) -> list[Block]:
        from subgame.search.presenters.answers import replies_blocks

        return replies_blocks(self)


def heap_lesson(duel: Duel) -> HeapLesson:
    grundy = Analyst(duel, Budget()).grundy
    assert grundy
    return HeapLesson(grundy)


def working(game: RulesGame, analyst: Analyst, study: Study, budget: Budget) -> list[Step]:
    if analyst.grundy:
        return [HeapLesson(analyst.grundy)]
    duel, prover, steps = analyst.duel, analyst.prover, list[Step]()
    if isinstance(prover, Retrograde):
        steps.append(Census(game.players, prover.work, prover.census()))
    replies: dict[int, tuple[int, str] | None] = {}
    for move, bounds in enumerate(study.moves[:_ANSWERED_MOVES]):
        after = duel.play(study.state, study.actions[move])
        if (turn := duel.turn(after)) is None:
            replies[move] = None
        elif bounds.lead is not None:
            actions = duel.actions(after)
            reply = actions.index(analyst.choose(after, bounds.earlier(-1), budget))
            replies[move] = turn, unique_labels(actions)[reply]
    return [*steps, *[Replies(duel, study, replies, not steps)] * bool(replies)]
