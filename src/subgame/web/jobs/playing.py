"""A match against the computer. All that is sent comes from the Session, which knows only what a seat may."""

from __future__ import annotations

from collections import deque
from collections.abc import Iterator
from dataclasses import asdict, dataclass, field

from subgame.api import playing
from subgame.api.loading import as_finite
from subgame.api.playing_boards import for_a_person
from subgame.base.errors import GameError
from subgame.play.boards.players import NAMES, Choice
from subgame.play.boards.session import BoardSession
from subgame.play.presenters.boards import goal_lines, search_notice, verdict
from subgame.play.presenters.coaching import lesson_blocks
from subgame.play.presenters.hands import outcome_lines
from subgame.play.review import Review
from subgame.play.roster import opponent_names
from subgame.play.session import Session
from subgame.render.chips import signed
from subgame.render.document import Paragraph
from subgame.render.html import render_blocks
from subgame.web.fields import Fields
from subgame.web.jobs.figures import figure_of
from subgame.web.jobs.games import Described
from subgame.web.jobs.recent import Recent
from subgame.web.messages import Message
from subgame.web.voice import without_flags


@dataclass
class _Table:
    session: Session | BoardSession
    opponents: list[str]
    moves: list[str | None] = field(default_factory=list)


_tables: Recent[_Table] = Recent()


def play(request: Fields) -> Iterator[Message]:
    """`seed`, `moves` and `replies` come from the server, never from the page."""
    name, moves = request.get("match", ""), request.get("moves", list[str | None]())
    table = _tables.take(name)
    if table is None or table.moves != moves[: len(table.moves)]:
        table = _sit_down(request.part("terms"), request.get("seed", 0))
    if isinstance(session := table.session, BoardSession):
        replies = request.get("replies", list[list[int]]())
        if [list(choice) for choice in session.choices] != replies[: len(session.choices)]:
            table = _sit_down(request.part("terms"), request.get("seed", 0))
        assert isinstance(table.session, BoardSession)
        table.session.script = deque(Choice(*reply) for reply in replies[len(table.session.choices) :])
    for move in moves[len(table.moves) :]:
        table.session.deal() if move is None else table.session.move(move)
        table.moves.append(move)
    _tables.keep(name, table)
    seen = _seen(table.session, request.get("coach", False))
    yield {"table": {"match": name, "made": len(moves), "opponents": table.opponents, **seen}}


def _sit_down(terms: Fields, seed: int) -> _Table:
    game = Described(terms).game()
    if game.kind == "holdem":
        raise GameError("hold'em is played on a page of its own", "Follow “Hold'em” at the top.")
    # Any other name could be that of a file, or of a class to import.
    opponents = list(NAMES) if for_a_person(game, NAMES[0]) else opponent_names(as_finite(game))
    opponent = terms.get("opponent", "")
    seat = terms.get("seat", "")
    session = playing.play(
        game,
        opponent if opponent in opponents else opponents[0],
        seat=seat if seat in (*game.players, "alternate") else None,
        seed=seed,
    )
    assert isinstance(session, Session | BoardSession)
    return _Table(session, opponents)


def _seen(session: Session | BoardSession, coach: bool) -> Message:
    view, outcome = session.view, session.outcome
    return {
        "players": (session.rules if isinstance(session, BoardSession) else session.game).players,
        "seat": session.seat,
        "hand": session.hand,
        "total": signed(session.total),
        "turn": view and view.to_dict(),
        "outcome": outcome and outcome.to_dict(),
        **(_board(session) if isinstance(session, BoardSession) else _verdict(session)),
        **(_coaching(session) if coach else {}),
    }


def _verdict(session: Session) -> Message:
    outcome = session.outcome
    return {"verdict": outcome and outcome_lines(session.game, outcome, len(outcome.moves), ())[-1]}


def _board(session: BoardSession) -> Message:
    diagram = session.diagram
    return {
        "verdict": session.outcome and verdict(session),
        "diagram": asdict(diagram) | {"lines": diagram.lines()},
        "notice": " ".join([*goal_lines(session), search_notice(session)]).strip(),
        "replies": session.choices,
    }


def _coaching(session: Session | BoardSession) -> Message:
    """Advice on the person's turn, and the review between hands."""
    if session.view:
        try:
            return {"coach": render_blocks(session.advice().blocks())}
        except GameError as error:
            return {"coach": render_blocks([Paragraph(f"Sorry: {error}")])}
    review = session.review()
    chart = figure_of(review, None, Fields({})) if len(session.chips) > 1 else None
    heading, *rest = review.blocks()
    lessons = lesson_blocks(review) if isinstance(review, Review) and review.skill is not None else []
    blocks = [heading, *lessons, *(block for block in rest if block not in lessons)]
    return {"coach": render_blocks(without_flags(blocks)), "chart": chart and chart.picture.to_svg()}
