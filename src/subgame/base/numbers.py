"""Exact numbers: reading them, writing them and scaling them to integers."""

from __future__ import annotations

import math
import numbers
import re
from collections.abc import Iterable
from decimal import Decimal
from fractions import Fraction

import numpy as np

from subgame.base.errors import GameError
from subgame.base.limits import MAX_DIGITS, MAX_EXPONENT, MAX_SCALED_BITS

Number = Fraction | float
ZERO, ONE = Fraction(0), Fraction(1)
_MOST_PLACES = 10

DECIMAL = r"(?:[0-9]++\.?[0-9]*+|\.[0-9]+)(?:[eE][+-]?[0-9]+)?"
NUMBER = re.compile(rf"[+-]?(?:[0-9]++/[0-9]+|{DECIMAL})")


class TypedDecimal(Fraction):
    """A fraction that was typed as a decimal, so that its game's answers can be printed in decimals."""

    __slots__ = ()

    def __repr__(self) -> str:
        return f"Fraction({self.numerator}, {self.denominator})"


def parse_number(text: str) -> Fraction:
    """An integer, fraction or decimal, read exactly: 0.1 is one tenth."""
    if len(text) > 2 * MAX_DIGITS + 10 or any(
        len(part.lstrip("+-")) > MAX_DIGITS for part in text.split("/")
    ):
        raise GameError(f"a number has more than {MAX_DIGITS:,} digits", "Round it.")
    if not NUMBER.fullmatch(text):
        raise GameError(f"'{text[:40]}' is not a number", "Write it like 3, -0.5 or 2/3.")
    if abs(int(text.lower().partition("e")[2] or 0)) > MAX_EXPONENT:
        raise GameError(f"the exponent of {text[:40]} is beyond ±{MAX_EXPONENT:,}", "Rescale the payoffs.")
    try:
        top, _, bottom = text.partition("/")
        if bottom:
            return Fraction(int(top), int(bottom))
        numerator, denominator = Decimal(text).as_integer_ratio()
        return Fraction(numerator) if denominator == 1 else TypedDecimal(numerator, denominator)
    except ZeroDivisionError:
        raise GameError(f"{text[:40]} divides by zero", "Correct the denominator.") from None


def exact(value: object) -> Fraction:
    """A Python or NumPy number as a Fraction. A float means the decimal that it prints as."""
    if isinstance(value, Fraction):
        return value
    if isinstance(value, numbers.Rational):
        return Fraction(int(value.numerator), int(value.denominator))
    if isinstance(value, np.bool_):
        return Fraction(int(value))
    if isinstance(value, str):
        return parse_number(value.strip())
    if isinstance(value, numbers.Real | Decimal):
        if not Decimal(str(value)).is_finite():
            raise GameError(f"{value} is not a finite number", "Use a large finite number instead.")
        return parse_number(str(value))
    raise GameError(f"{value!r:.60} is not a number", "Give an int, a float, a Fraction or a string.")


def to_float(value: Number) -> float:
    try:
        return float(value)
    except OverflowError:
        raise GameError(
            "a payoff is too large for floating-point arithmetic",
            "Rescale the payoffs, or use an exact method.",
        ) from None


def number_text(value: Number) -> str:
    """A fraction in lowest terms, or six significant digits of a float."""
    if isinstance(value, float):
        return f"{value + 0.0:.6g}"
    try:
        return str(value)
    except ValueError:  # str() refuses integers of thousands of digits; Decimal does not
        top = f"{Decimal(value.numerator):f}"
        return top if value.denominator == 1 else f"{top}/{Decimal(value.denominator):f}"


def decimal_text(value: Fraction) -> str | None:
    """The number as an exact decimal, or None if that takes too many places to read."""
    if 10**_MOST_PLACES % value.denominator:
        return None
    whole, part = divmod(abs(value.numerator) * 10**_MOST_PLACES // value.denominator, 10**_MOST_PLACES)
    return f"{'-' * (value < 0)}{Decimal(whole):f}.{part:0{_MOST_PLACES}}".rstrip("0").rstrip(".")


def number_json(value: Number) -> str | float:
    """Exact numbers are strings in JSON, and approximate ones are JSON numbers."""
    return float(value) + 0.0 if isinstance(value, float) else number_text(value)


def common_denominator(values: Iterable[Fraction | int]) -> int:
    denominators, scale = list({value.denominator for value in values}), 1
    for start in range(0, len(denominators), 256):
        scale = math.lcm(scale, math.lcm(*denominators[start : start + 256]))
        if scale.bit_length() * len(denominators) > MAX_SCALED_BITS:
            raise GameError(
                "the fractions have too many different denominators for exact arithmetic",
                "Round them to decimals.",
            )
    return scale


def as_integers(values: Iterable[Fraction | int]) -> list[int]:
    """The values times their common denominator."""
    listed = list(values)
    scale = common_denominator(listed)
    return [value.numerator * (scale // value.denominator) for value in listed]
