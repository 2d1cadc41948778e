"""Amounts won and lost, as they read best."""

from __future__ import annotations

from subgame.base.numbers import Number, number_text
from subgame.render.words import short_number

_READABLE = 8  # characters of a fraction


def amount(value: Number) -> str:
    """A short fraction as it is, and anything else to four figures."""
    if not isinstance(value, float):
        if value.denominator == 1 or len(number_text(value)) <= _READABLE:
            return number_text(value)
        if not 1e-300 < abs(value) < 1e300:
            return short_number(value)
        return f"≈{amount(float(value))}"
    return f"{value + 0.0:.4g}" if not 1e3 <= abs(value) < 1e15 else f"{value:.0f}"


def signed(value: Number) -> str:
    text = amount(value)
    return text.replace("≈", "≈+") if value > 0 and "≈" in text else f"+{text}" if value > 0 else text


def decimal(value: Number, unit: Number) -> str:
    """Signed, to a ten-thousandth of `unit` or so, which hides what is only rounding."""
    if isinstance(value, float) and abs(value) < 1e-9 * unit:
        return "0"
    return signed(value if not isinstance(value, float) and value.denominator == 1 else float(value))
