"""A turn and the end of a hand, as lines for someone who is playing."""

from __future__ import annotations

from collections.abc import Sequence

from subgame.base.numbers import number_text
from subgame.games.cards import Cards
from subgame.games.finite import FiniteGame
from subgame.play.observation import Move, Outcome, View
from subgame.render.words import listing


def turn_lines(game: FiniteGame, view: View, told: int) -> list[str]:
    """What has happened since the first `told` moves, and how things stand."""
    lines = _move_lines(game, view.moves, view.seat, view.cards, told)
    if cards := view.cards:
        board = [f"board [{cards.board}]"] if cards.board else []
        call = [f"{cards.to_call} to call"] if cards.to_call != "0" else []
        return [
            *lines,
            "   ".join([f"Your card [{cards.hands[view.seat]}]", *board, f"pot {cards.pot}", *call]),
        ]
    if view.infoset != "start" and not view.infoset.startswith("after "):
        lines.append(f"You know: {view.infoset}")
    return lines


def outcome_lines(game: FiniteGame, outcome: Outcome, told: int, untold: Sequence[int]) -> list[str]:
    """`untold` are the positions of earlier moves that were hidden at the time."""
    moves, seat, cards = outcome.moves, outcome.seat, outcome.cards
    revealed = [] if cards else [moves[k] for k in untold if k < len(moves) and moves[k].action is not None]
    lines = [_move_text(game, move, seat) for move in revealed] + _move_lines(game, moves, seat, cards, told)
    if cards:
        shown = [f"{game.players[k]} [{card}]" for k, card in enumerate(cards.hands) if card and k != seat]
        if shown:
            board = f", board [{cards.board}]" if cards.board else ""
            lines.append(f"Cards: you [{cards.hands[seat]}], {', '.join(shown)}{board}.")
        size = number_text(abs(outcome.payoff))
        return [
            *lines,
            f"You win {size}." if outcome.payoff > 0 else f"You lose {size}." if outcome.payoff else "A tie.",
        ]
    others = [
        f"{game.players[k]} gets {number_text(paid)}"
        for k, paid in enumerate(outcome.payoffs)
        if k != seat and paid is not None
    ]
    return [*lines, f"{listing([f'You get {number_text(outcome.payoff)}', *others])}."]


def _move_lines(
    game: FiniteGame, moves: Sequence[Move], seat: int, cards: Cards | None, told: int
) -> list[str]:
    new = [move for move in moves[told:] if move.seat != seat]
    if cards:
        return [
            f"The board is [{move.action}]."
            if move.seat is None
            else f"{game.players[move.seat]} {move.action}s."
            for move in new
            if move.seat is not None or (cards.board and move.action == cards.board)
        ]
    return [_move_text(game, move, seat) for move in new]


def _move_text(game: FiniteGame, move: Move, seat: int) -> str:
    who = "Chance" if move.seat is None else "You" if move.seat == seat else game.players[move.seat]
    return f"{who} has moved, unseen." if move.action is None else f"{who}: {move.action}"
