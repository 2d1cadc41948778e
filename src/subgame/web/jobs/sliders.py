"""Where a parameter's slider stops: at exact values, closest together where answers tend to change."""

from __future__ import annotations

from fractions import Fraction

from subgame.base.numbers import number_text
from subgame.web.messages import Message

_SMALL = "0 1/10 1/4 1/3 1/2 2/3 3/4 9/10 1 5/4 3/2 2 5/2 3 7/2 4 9/2 5 6 7 8 9"
_DECADE = (10, 12, 15, 20, 25, 30, 40, 50, 60, 75)
_DECADES = 4  # below the top, so that a huge value does not crowd the slider


def slider(name: str, default: Fraction | None, size: tuple[int, int] | None) -> Message:
    if size:
        stops = [Fraction(k) for k in range(size[0], size[1] + 1)]
    elif default is not None and 0 < default < 1:
        stops = [Fraction(k, 20) for k in range(21)]
    elif default is not None and default > 0:
        stops = _ladder(default)
    else:
        stops = [sign * x for x in _ladder(abs(default or Fraction())) for sign in (1, -1)]
    return {
        "name": name,
        "default": default_text(default),
        "stops": [number_text(x) for x in sorted({*stops, *([] if default is None else [default])})],
    }


def usual_range(value: Fraction | None) -> str:
    """Over which a parameter with this value is likely to be of interest."""
    return "" if value is None or value <= 0 else "0..1" if value < 1 else "0.."


def default_text(default: Fraction | None) -> str:
    return "" if default is None else number_text(default)


def _ladder(value: Fraction) -> list[Fraction]:
    top = max(Fraction(10), 2 * value)
    digits = int(int(top).bit_length() * 0.302)
    large = (Fraction(k * 10**power) for power in range(max(0, digits - _DECADES), digits) for k in _DECADE)
    return [x for x in (*map(Fraction, _SMALL.split()), *large) if x <= top]
