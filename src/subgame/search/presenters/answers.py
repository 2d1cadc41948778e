"""The answer of a search, and its working."""

from __future__ import annotations

import math
from collections.abc import Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from subgame.base.labels import counted
from subgame.base.reasons import kind_of
from subgame.base.voice import option
from subgame.games.rules_duel import Duel
from subgame.judge.proofs import Replay
from subgame.render.document import Block, Equations, Grid, Heading, Paragraph, Span, Text
from subgame.render.words import abridged
from subgame.search.presenters.phrases import (
    estimate_text,
    limits_text,
    moves_text,
    outcome_text,
    payoff_text,
)
from subgame.search.study import Study

if TYPE_CHECKING:
    from subgame.search.answer import SearchAnswer
    from subgame.search.working import Census, Replies

_SHOWN_MOVES, _SHOWN_LINE, _SHOWN_LENGTHS = 50, 60, 60
_ENDINGS = {"end": ".", "repeat": ", and then the position repeats.", "cut": ", and so on."}


def answer_blocks(answer: SearchAnswer) -> list[Block]:
    game, study = answer.game, answer.study
    blocks: list[Block] = [game.heading()]
    if lines := game.diagram(study.state).lines():
        blocks.append(Equations(lines))
    blocks += _verdict(answer) if answer.equilibria else _no_verdict(answer)
    if study.moves:
        blocks += move_blocks(answer.duel, study, answer.players)
    if answer.line:
        name = "Best play" if study.bounds.is_exact else "A line that keeps the result"
        ending = _ENDINGS[answer.line_ends if len(answer.line) <= _SHOWN_LINE else "cut"]
        blocks.append(Paragraph(f"{name}: {', '.join(answer.line[:_SHOWN_LINE])}{ending}"))
    if answer.equilibria and study.moves:
        blocks.append(Paragraph(_check_text(answer)))
    work = f", {counted(answer.positions, 'position')}" if answer.positions else ""
    return [*blocks, *replace(answer, method=answer.method + work).closing_blocks()]


def _verdict(answer: SearchAnswer) -> list[Block]:
    study, payoffs = answer.study, payoff_text(answer.duel, answer.study.bounds)
    outcome = outcome_text(study.bounds, answer.players)
    if study.mover is None:
        return [Paragraph(f"The game is over: {outcome}. Payoffs: {payoffs}.")]
    text = (
        f"{answer.players[study.mover]} to move. ",
        Span(f"Proved: {outcome}.", "bold"),
        f" Payoffs: {payoffs}.",
    )
    blocks: list[Block] = [Paragraph(text)]
    if answer.unfinished:
        unproved = sum(own.lead is None for own in study.moves)
        what = (
            f"The value of {counted(unproved, 'move')} is not proved"
            if unproved
            else "Some lengths are only bounded"
        )
        blocks.append(Paragraph(f"{what}: {answer.unfinished}."))
    return blocks


def _no_verdict(answer: SearchAnswer) -> list[Block]:
    study, duel = answer.study, answer.duel
    outcome = outcome_text(study.bounds, answer.players)
    claim = (
        "Nothing is proved about who wins"
        if outcome == "not proved"
        else f"The value is not proved, though {outcome}"
    )
    mover = "" if study.mover is None else f"{answer.players[study.mover]} to move. "
    blocks: list[Block] = [Paragraph((mover, Span(f"{claim}:", "bold"), f" {answer.stopped}."))]
    if limits := limits_text(duel, study.bounds):
        blocks.append(Paragraph(f"Bounds: {limits}"))
    if answer.best_move:
        blocks.append(
            Paragraph(f"Most promising: {answer.best_move}, by Monte Carlo tree search. That is an estimate.")
        )
    remedies = [f"Search a later position with {option('after')}"]
    if kind_of(answer.stopped) == "time":
        remedies.append(f"raise {option('time-limit')}")
    if duel.top == math.inf and not duel.survey.repeats:
        remedies.append("give the rules payoff_bounds, which saves much work")
    return [*blocks, Paragraph(f"{', or '.join(remedies)}.")]


def move_blocks(duel: Duel, study: Study, names: Sequence[str]) -> list[Block]:
    """What each move is worth, the best first."""
    mover = study.mover or 0
    order = sorted(
        range(len(study.moves)),
        key=lambda k: (study.estimates.get(k, (0,))[0], *study.moves[k].seen_by(mover)),
        reverse=True,
    )[:_SHOWN_MOVES]
    best = (
        []
        if study.bounds.lead is None
        else [k for k in study.contenders() if study.moves[k].lead is not None]
    )
    rows: list[list[Text]] = [
        [
            Span(study.labels[k], "bold") if k in best else study.labels[k],
            outcome_text(study.moves[k], names),
            payoff_text(duel, study.moves[k]),
            estimate_text(study.estimates.get(k)),
        ]
        for k in order
    ]
    header = ["Move", "With best play", "Payoffs", "Score in playouts"]
    kept = [c for c in range(len(header)) if any(row[c] for row in rows)]
    blocks: list[Block] = [Grid([header[c] for c in kept], [[row[c] for c in kept] for row in rows])]
    if len(order) < len(study.moves):
        blocks.append(
            Paragraph(f"These are the best of {len(study.moves):,} moves; {option('json')} has all.")
        )
    if study.unlisted:
        blocks.append(Paragraph(f"The other {moves_text(study.unlisted)} all lose."))
    return blocks


def _check_text(answer: SearchAnswer) -> str:
    if answer.replays:
        return " ".join(_replay_text(replay, answer.duel) for replay in answer.replays)
    if answer.duel.heaps is None or kind_of(answer.stopped) == "interrupted":
        return "The proof was not replayed."
    basis = (
        "Bouton's theorem" if answer.duel.heaps.takes is None else "values checked against their definition"
    )
    return f"There are too many defences to replay, so the proof rests on {basis}."


def _replay_text(replay: Replay, duel: Duel) -> str:
    name, size = duel.players[replay.promise.player], counted(replay.positions, "position")
    if not replay.stopped:
        result = "wins" if replay.promise.gain else "holds the draw"
        return f"Checked: {name}'s strategy {result} against every defence ({size})."
    return (
        f"Checked in part: {name}'s strategy was replayed against every defence for the first "
        f"{moves_text(replay.depth)} ({size}), and not to the end: {replay.stopped}."
    )


def census_blocks(census: Census) -> list[Block]:
    lengths = sorted({length for _, length in census.won})
    rows = [
        [f"{length:,}", *(f"{census.won.get((player, length), 0):,}" for player in (0, 1))]
        for length in lengths[:_SHOWN_LENGTHS]
    ]
    rest = f"The table goes on to {moves_text(lengths[-1])}. " if len(lengths) > _SHOWN_LENGTHS else ""
    return [
        Heading("Working back from the ends"),
        Paragraph(
            f"All {counted(census.positions, 'position')} are listed. One is won if its mover can reach a "
            "position that they win, and lost if every move leads to one that they lose. That settles the "
            "positions one move from the end, then those two moves from it, and so on."
        ),
        *[Grid(["Moves to the end", *(f"Won by {name}" for name in census.players)], rows)] * bool(rows),
        Paragraph(
            f"{rest}In the other {census.positions - sum(census.won.values()):,}, neither player can force a "
            "win: the game ends level, or goes on for ever. Both count as a draw."
        ),
    ]


def replies_blocks(step: Replies) -> list[Block]:
    players, study = step.duel.players, step.study
    rows = [
        [
            study.labels[move],
            f"{players[reply[0]]} plays {reply[1]}" if reply else "the game is over",
            outcome_text(study.moves[move], players),
        ]
        for move, reply in step.replies.items()
    ]
    pruning = (
        " One good move settles a position, so the search skips the others (alpha-beta), and it remembers "
        "positions that several lines lead to."
    )
    best = abridged([study.labels[move] for move in study.contenders()], 12)
    return [
        Heading("Each move and its answer"),
        Paragraph(
            "A position is worth as much as its best move, and a move as much as the best answer leaves. "
            "Lengths count the moves of both sides, where the winner hurries and the loser holds out."
            + pruning
            * step.pruned
        ),
        Grid(["Move", "Then", "Result"], rows),
        Paragraph(f"Best for {players[study.mover or 0]}: {best}."),
    ]
