"""Stretches of a parameter's values, and reading one from `--vary`."""

from __future__ import annotations

import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from subgame.base.errors import GameError, located
from subgame.base.expressions import as_number
from subgame.base.numbers import number_text
from subgame.base.voice import option
from subgame.exact.formulas import equation_text, point_text
from subgame.exact.roots import Point, Root, between

_REMEDY = "Write it like K=0..10, K=0.. (no upper end) or K=0<..<1 (without the ends)."


@dataclass(frozen=True)
class Stretch:
    """An interval, or one point. An end of None is infinite."""

    low: Point | None
    high: Point | None
    low_included: bool = False
    high_included: bool = False

    @classmethod
    def at(cls, point: Point) -> Stretch:
        return cls(point, point, True, True)

    @property
    def is_point(self) -> bool:
        return self.low is not None and self.low == self.high

    @property
    def sample(self) -> Point:
        return self.low if self.low is not None and self.is_point else between(self.low, self.high)

    def __contains__(self, value: Point) -> bool:
        above = self.low is None or self.low < value or (self.low_included and self.low == value)
        below = self.high is None or value < self.high or (self.high_included and self.high == value)
        return above and below

    def meets(self, following: Stretch) -> bool:
        return self.high == following.low and self.high_included != following.low_included

    def joined(self, following: Stretch) -> Stretch:
        return Stretch(self.low, following.high, self.low_included, following.high_included)

    def text(self, name: str) -> str:
        """'K = 1', '1/2 < K ≤ 1', 'K > 1' or 'every K'."""
        below = "" if self.high is None else f" {'<≤'[self.high_included]} {point_text(self.high)}"
        if self.low is None:
            return name + below if below else f"every {name}"
        if self.is_point:
            return f"{name} = {point_text(self.low)}"
        if not below:
            return f"{name} {'>≥'[self.low_included]} {point_text(self.low)}"
        return f"{point_text(self.low)} {'<≤'[self.low_included]} {name}{below}"

    def to_dict(self, name: str) -> dict[str, Any]:
        document: dict[str, Any] = {}
        for key, end, included in (
            ("from", self.low, self.low_included),
            ("to", self.high, self.high_included),
        ):
            document |= {key: point_json(end), f"{key}_included": included}
            if isinstance(end, Root):
                document[f"{key}_root"] = {"polynomial": equation_text(end, name), "index": end.position}
        return document


def point_json(point: Point | None) -> str | float | None:
    if point is None:
        return None
    return float(point) if isinstance(point, Root) else number_text(point)


EVERYWHERE = Stretch(None, None)


def parse_vary(text: str) -> tuple[str, Stretch | None]:
    """The name and the range of 'K=0..1'. A name alone has no range."""
    name, equals, ends = (part.strip() for part in text.partition("="))
    if name.isidentifier() and not equals:
        return name, None
    match = re.fullmatch(r"(.*?)(<?)\s*\.\.(?!\.)\s*(<?)(.*)", ends)
    if not name or not match or "..." in ends:
        raise GameError(f"cannot read {option('vary', text[:60])}", _REMEDY)
    with located(option("vary")):
        low, high = _end(match[1], ("-inf", "-∞")), _end(match[4], ("inf", "+inf", "∞"))
    stretch = Stretch(low, high, low is not None and not match[2], high is not None and not match[3])
    if low is not None and high is not None and low >= high and stretch != Stretch.at(low):
        raise GameError(f"the range {ends} is empty", "Put the lower end first.", option("vary"))
    return name, stretch


def _end(text: str, infinite: tuple[str, ...]) -> Fraction | None:
    return None if text.strip().lower() in ("", *infinite) else as_number(text)
