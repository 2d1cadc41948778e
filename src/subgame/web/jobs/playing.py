"""A match against the computer. All that is sent comes from the Sitting, which knows only what a seat may."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field

from subgame.api import playing
from subgame.api.loading import as_game
from subgame.arena.roster import opponent_names
from subgame.arena.sitting import Sitting
from subgame.model.errors import GameError
from subgame.show.arena.chips import signed
from subgame.show.arena.hands import outcome_lines
from subgame.show.document import Paragraph, blocks_of
from subgame.web.fields import Fields
from subgame.web.jobs.figures import figure_of
from subgame.web.jobs.games import Described
from subgame.web.jobs.recent import Recent
from subgame.web.jobs.showing import html_of
from subgame.web.messages import Message


@dataclass
class _Table:
    sitting: Sitting
    opponents: list[str]
    moves: list[str | None] = field(default_factory=list)


_tables: Recent[_Table] = Recent()


def play(request: Fields) -> Iterator[Message]:
    """`seed` and `moves` come from the server, never from the page."""
    name, moves = request.get("match", ""), request.get("moves", list[str | None]())
    table = _tables.take(name)
    if table is None or table.moves != moves[: len(table.moves)]:
        table = _sit_down(request.part("terms"), request.get("seed", 0))
    for move in moves[len(table.moves) :]:
        table.sitting.deal() if move is None else table.sitting.move(move)
        table.moves.append(move)
    _tables.keep(name, table)
    seen = _seen(table.sitting, request.get("coach", False))
    yield {"table": {"match": name, "opponents": table.opponents, **seen}}


def _sit_down(terms: Fields, seed: int) -> _Table:
    game = as_game(Described(terms).game())
    # Any other name could be that of a file, or of a class to import.
    opponents = opponent_names(game)
    opponent = terms.get("opponent", "")
    seat = terms.get("seat", "")
    sitting = playing.play(
        game,
        opponent if opponent in opponents else opponents[0],
        seat=seat if seat in (*game.players, "alternate") else None,
        seed=seed,
    )
    return _Table(sitting, opponents)


def _seen(sitting: Sitting, coach: bool) -> Message:
    view, outcome = sitting.view, sitting.outcome
    return {
        "players": sitting.game.players,
        "seat": sitting.seat,
        "hand": sitting.hand,
        "total": signed(sitting.total),
        "turn": view and view.to_dict(),
        "outcome": outcome and outcome.to_dict(),
        "verdict": outcome and outcome_lines(sitting.game, outcome, len(outcome.moves), ())[-1],
        **(_coaching(sitting) if coach else {}),
    }


def _coaching(sitting: Sitting) -> Message:
    """Advice on the person's turn, and the review between hands."""
    if sitting.view:
        try:
            return {"coach": html_of(blocks_of(sitting.advice()))}
        except GameError as error:
            return {"coach": html_of([Paragraph(f"Sorry: {error}")])}
    review = sitting.review()
    chart = figure_of(review, None, Fields({})) if len(sitting.chips) > 1 else None
    return {"coach": html_of(blocks_of(review)), "chart": chart and chart.picture.to_svg()}
