"""Play without a tree: the verdict, the coach's advice, the review and the result of a match."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.base.labels import counted
from subgame.base.numbers import number_text
from subgame.base.voice import option
from subgame.formats import openspiel
from subgame.play.boards.game_in_play import REPETITIONS
from subgame.play.presenters import matches
from subgame.render.chips import signed
from subgame.render.document import Block, Equations, Grid, Heading, Paragraph
from subgame.render.words import abridged, listing
from subgame.search.presenters.answers import move_blocks
from subgame.search.presenters.phrases import outcome_text

if TYPE_CHECKING:
    from subgame.play.boards.coach import BoardAdvice, BoardReview, Slip
    from subgame.play.boards.matches import BoardTournament
    from subgame.play.boards.session import BoardSession

_SHOWN_SLIPS, _NAMED_MOVES = 8, 8


def verdict(session: BoardSession) -> str:
    assert session.outcome
    own, other = (session.outcome.payoffs[seat] or 0 for seat in (session.seat, 1 - session.seat))
    if session.repeated:
        return f"A draw: this position has come up {REPETITIONS} times."
    words = "You win" if own > other else "You lose" if own < other else "A draw"
    return (
        f"{words}."
        if own == -other and abs(own) in (0, 1)
        else f"{words}, with a payoff of {number_text(own)}."
    )


def goal_lines(session: BoardSession) -> list[str]:
    """What the rules say about the game, unless that is only the name under which OpenSpiel loads it."""
    description = session.rules.description
    return [description] if description and not description.startswith(openspiel.PREFIX) else []


def search_notice(session: BoardSession) -> str:
    """Empty unless the computer's last move was an estimate."""
    if not session.playouts:
        return ""
    effort = f"{counted(session.playouts, 'playout')}, {session.seconds:g} s a move"
    return f"Not proved: the computer used Monte Carlo tree search ({effort})."


def _names(players: tuple[str, ...], seat: int, name: str | None) -> list[str]:
    return [name or "you" if k == seat else player for k, player in enumerate(players)]


def advice_blocks(advice: BoardAdvice) -> list[Block]:
    study, names = advice.study, _names(advice.duel.players, advice.view.seat, None)
    best = abridged(advice.best, _NAMED_MOVES)
    if study.bounds.lead is None:
        text = f"The value is not proved. Most promising, by Monte Carlo tree search: {best}."
    else:
        text = f"With best play: {outcome_text(study.bounds, names)}. Best: {best}."
    return [*move_blocks(advice.duel, study, names), Paragraph(text)]


def review_blocks(review: BoardReview) -> list[Block]:
    who = f"{review.agent} over " if review.agent else ""
    blocks: list[Block] = [
        Heading(f"{review.game.title or 'The match'}: {who}{counted(review.hands, 'game')}", 1)
    ]
    if not review.games:
        return [*blocks, Paragraph("No game was finished.")]
    won, drawn, lost = review.record
    par = "" if review.par is None else f" Best play by both sides would give {signed(review.par)}."
    blocks.append(Paragraph(f"Won {won:,}, drawn {drawn:,}, lost {lost:,}: {signed(review.result)}.{par}"))
    slips = [(hand, slip) for hand, game in enumerate(review.games, 1) for slip in game.slips]
    for hand, slip in sorted(
        sorted(slips, key=lambda one: -one[1].cost)[:_SHOWN_SLIPS], key=lambda one: one[0]
    ):
        blocks += _slip_blocks(review, hand, slip)
    if len(slips) > _SHOWN_SLIPS:
        blocks.append(
            Paragraph(f"These are the costliest of {len(slips):,} mistakes; {option('json')} has all.")
        )
    moves, unjudged = (
        sum(len(game.turns) for game in review.games),
        sum(game.unjudged for game in review.games),
    )
    if unjudged:
        rest = " The rest gave nothing away." if not slips and unjudged < moves else ""
        blocks.append(
            Paragraph(f"{unjudged:,} of {counted(moves, 'move')} could not be judged in time.{rest}")
        )
    elif not slips:
        blocks.append(Paragraph("No move gave anything away."))
    return blocks


def _slip_blocks(review: BoardReview, hand: int, slip: Slip) -> list[Block]:
    players = review.game.players
    names = _names(players, slip.seat, review.agent)
    better = listing(slip.better[:_NAMED_MOVES], "or") or "the best move"
    return [
        Paragraph(f"Game {hand:,}, move {slip.number:,}, as {players[slip.seat]}:"),
        *[Equations(lines) for lines in [slip.diagram.lines()] if lines],
        Paragraph(
            f"Played {slip.played}, and then with best play: {_result(slip, False, names)}. "
            f"After {better} instead: {_result(slip, True, names)}."
        ),
    ]


def _result(slip: Slip, before: bool, names: list[str]) -> str:
    text, other = (
        outcome_text(own, names, length=False) for own in (slip.before, slip.after)[:: 1 if before else -1]
    )
    return (
        f"{text}, with {number_text(slip.cost)} more for {names[slip.seat]}"
        if before and text == other
        else text
    )


def tournament_blocks(tournament: BoardTournament) -> list[Block]:
    records = tournament.records
    rows = [[name, *(f"{own[key]:,}" for key in ("won", "drawn", "lost"))] for name, own in records.items()]
    notes = [
        f"{name} chose {own['estimated']:,} of {own['moves']:,} moves by Monte Carlo tree search."
        for name, own in records.items()
        if own["estimated"]
    ]
    table = [Grid(["", "Won", "Drawn", "Lost"], rows, row_labels=True)] * bool(tournament.meetings)
    return [*matches.tournament_blocks(tournament, "game"), *table, *map(Paragraph, notes)]
