"""The coach without a tree: what each move is worth now, and afterwards where a game was given away."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from typing import Any

from subgame.base.budget import Budget
from subgame.base.numbers import ZERO, number_json
from subgame.games.rules_boards import Diagram
from subgame.games.rules_duel import Duel
from subgame.play.boards.game_in_play import GameInPlay, history_label
from subgame.play.boards.players import Room, attempt, studied
from subgame.play.coach import Advice
from subgame.play.review import Habit, Review
from subgame.render.document import Block
from subgame.search.scores import Bounds
from subgame.search.study import Study

_ADVICE_TIME, _REVIEW_TIME = 2, 3  # for one position and for one game, in units of the time for a move


@dataclass(frozen=True, eq=False)
class BoardAdvice(Advice):
    """`worth` has the moves whose payoff under best play is proved."""

    duel: Duel
    study: Study

    @property
    def best(self) -> list[str]:
        """Only the most promising move, unless the value is proved."""
        study = self.study
        return [study.labels[k] for k in ([study.favourite()] if study.estimates else study.contenders())]

    def blocks(self) -> list[Block]:
        from subgame.play.presenters.boards import advice_blocks

        return advice_blocks(self)

    def to_dict(self) -> dict[str, Any]:
        return super().to_dict() | {"proved": self.study.is_proved, "length": self.study.bounds.length}


def advice(room: Room, playing: GameInPlay) -> BoardAdvice:
    study, view = studied(room.analyst, playing, _ADVICE_TIME * room.seconds, 0, True), playing.view()
    leads = zip(study.labels, (own.lead for own in study.moves), strict=True)
    worth = {label: room.duel.payoffs(lead)[view.seat] for label, lead in leads if lead is not None}
    usual = {} if study.estimates else {study.labels[study.favourite()]: Fraction(1)}
    return BoardAdvice(view, (), dict(worth), dict(usual), False, False, False, room.duel, study)


@dataclass(frozen=True)
class Slip:
    """A move that lowered the payoff under best play, by `cost`. `number` counts both sides' moves from 1."""

    number: int
    seat: int
    infoset: str
    diagram: Diagram
    played: str
    better: tuple[str, ...]
    before: Bounds
    after: Bounds
    cost: Fraction


@dataclass(frozen=True)
class Reviewed:
    """One seat's game. `par` is the value of its start, if that is proved."""

    seat: int
    payoffs: tuple[Fraction, Fraction]
    par: Fraction | None
    slips: tuple[Slip, ...]
    turns: tuple[str, ...]  # the history before each of the seat's moves
    unjudged: int


def reviewed(room: Room, playing: GameInPlay, seat: int) -> Reviewed:
    """From the last move to the first, since late positions are quick and their proofs help earlier ones."""
    analyst, duel, budget = room.analyst, room.duel, Budget(_REVIEW_TIME * room.seconds)
    own = [k for k, move in enumerate(playing.moves) if move.seat == seat]
    slips, judged = [], 0

    def proved(state: Any) -> Study:
        study = analyst.study(state)
        if study.bounds.lead is None and budget.remaining:
            attempt(partial(analyst.prove_value, study), budget)
        return study

    for k in reversed(own):
        after, before = proved(playing.states[k + 1]).bounds.earlier(), proved(playing.states[k])
        if after.lead is None or before.bounds.lead is None:
            continue
        judged += 1
        if cost := duel.payoffs(before.bounds.lead)[seat] - duel.payoffs(after.lead)[seat]:
            attempt(partial(analyst.prove_moves, before), budget.share(0.1))
            better = [before.labels[m] for m, x in enumerate(before.moves) if x.lead == before.bounds.lead]
            where = history_label(playing.history[:k]), room.game.diagram(before.state)
            slips.append(
                Slip(k + 1, seat, *where, playing.history[k], tuple(better), before.bounds, after, cost)
            )
    lead = proved(duel.start).bounds.lead
    par = None if lead is None else duel.payoffs(lead)[seat]
    turns = tuple(history_label(playing.history[:k]) for k in own)
    return Reviewed(seat, playing.payoffs, par, tuple(reversed(slips)), turns, len(own) - judged)


@dataclass(frozen=True, eq=False)
class BoardReview(Review):
    """Nothing is left to luck. `par` and the rest of the account are None unless every move was judged."""

    games: tuple[Reviewed, ...] = ()

    def blocks(self) -> list[Block]:
        from subgame.play.presenters.boards import review_blocks

        return review_blocks(self)

    @property
    def record(self) -> tuple[int, int, int]:
        """The games won, drawn and lost."""
        leads = [game.payoffs[game.seat] - game.payoffs[1 - game.seat] for game in self.games]
        return sum(x > 0 for x in leads), leads.count(ZERO), sum(x < 0 for x in leads)

    def to_dict(self) -> dict[str, Any]:
        slips = [
            {"hand": hand, "move": slip.number, "position": slip.diagram.lines(), "played": slip.played}
            | {"better": list(slip.better), "cost": number_json(slip.cost)}
            for hand, game in enumerate(self.games, 1)
            for slip in game.slips
        ]
        record = dict(zip(("won", "drawn", "lost"), self.record, strict=True))
        return super().to_dict() | record | {"slips": slips, "unjudged": sum(g.unjudged for g in self.games)}


def review_of(room: Room, games: Sequence[Reviewed], agent: str | None = None) -> BoardReview:
    chips = tuple(itertools.accumulate(game.payoffs[game.seat] for game in games))
    slips = [slip for game in games for slip in game.slips]
    habits = {(slip.infoset, slip.played): _habit(room, slip, games) for slip in slips}
    account: dict[str, Any] = {"expected_chips": ()}
    if games and not any(game.unjudged or game.par is None for game in games):
        par, mistakes = sum((game.par or ZERO for game in games), ZERO), sum((s.cost for s in slips), ZERO)
        account = {"expected_chips": chips, "par": par, "mistakes": mistakes}
        account["opportunity"] = chips[-1] - par + mistakes
    return BoardReview(room.game, chips, habits=(*habits.values(),), agent=agent, games=(*games,), **account)


def _habit(room: Room, slip: Slip, games: Sequence[Reviewed]) -> Habit:
    taken = sum(
        (own.infoset, own.played) == (slip.infoset, slip.played) for game in games for own in game.slips
    )
    turns = sum(slip.infoset in game.turns for game in games)
    player, cost = room.game.players[slip.seat], slip.cost * taken / len(games)
    return Habit(player, slip.infoset, slip.played, taken, turns, None, None, None, cost)
