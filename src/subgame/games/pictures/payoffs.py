"""Payoffs as pictures label them."""

from __future__ import annotations

from fractions import Fraction

from subgame.base.numbers import decimal_text
from subgame.games.finite import FiniteGame
from subgame.render.pictures.scene import brief_number

_LONGEST_DECIMAL = 9  # characters


def payoff_text(game: FiniteGame, index: int) -> str:
    """An entry of the pool. Rounding is marked, or payoffs that differ would pass for a tie."""
    if game.pool.unset:
        return game.pool.text(index)
    text = brief_number(value := game.values[index])
    if game._notation.decimals and len(decimal := decimal_text(value) or text) <= _LONGEST_DECIMAL:
        text = decimal
    return text if Fraction(text) == value else f"≈{text}"
