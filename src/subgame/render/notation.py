"""How a game writes its numbers and letters, and documents whose fractions follow it."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial

from subgame.base.expressions import Expression
from subgame.base.numbers import TypedDecimal, decimal_text
from subgame.render.document import Block, Grid, Heading, Piece, Span, Text, rewritten

# Not part of a name, a date, a power, a root or a longer quotient.
_FRACTION = re.compile(r"(?<![\w.^/√])(?<!\*\*)([0-9]{1,30})/([1-9][0-9]{0,29})(?![\w^/(]|\.[0-9]|\*\*)")
_TERM = re.compile(r"(?<![\w.^/√])([0-9]{0,30})([a-zα-ω][0-9]?)/([1-9][0-9]{0,29})(?![\w^/(]|\.[0-9])")
_FACTOR = re.compile(r"(?<=·)\(([0-9]+\.[0-9]+)\)")  # bracketed only because it was a fraction
_LONG_FRACTION = 7  # characters
_SIGN_BEFORE = re.compile(r"(?:[·*(]-?|[0-9)] [-+] -?)$")
_SIGN_LENGTH = 5  # the most that _SIGN_BEFORE matches
_SIGN_OR_DECIMAL_AFTER = re.compile(r"[·*]| [-+=] |,? \(?(?:≈|about|-?[0-9]+\.[0-9])")
_FORMULA_SIGN = re.compile(r"[-+*/^=<>≤≥·√(]")


@dataclass(frozen=True)
class Notation:
    """`letters` are the game's parameters. `labels` are its own words, which stay as they were typed."""

    letters: frozenset[str] = frozenset()
    labels: frozenset[str] = frozenset()
    decimals: bool = False  # whether its numbers were typed as decimals

    @cached_property
    def _formula_like(self) -> re.Pattern[str] | None:
        labels = sorted(filter(_FORMULA_SIGN.search, self.labels), key=len, reverse=True)
        return re.compile(rf"(?<![\w/])({'|'.join(map(re.escape, labels))})(?![\w/])") if labels else None

    def outside_labels(self, text: str, rewrite: Callable[[str], Iterable[Piece]]) -> list[Piece]:
        """The text rewritten, but for labels that look like formulas."""
        parts = self._formula_like.split(text) if self._formula_like else [text]
        return [piece for k, part in enumerate(parts) for piece in ([part] if k % 2 else rewrite(part))]

    def numbers_in(self, text: str, glossed: bool = True) -> str:
        """With decimals where the game has them. If `glossed`, a long fraction gets its decimal beside it."""

        def written(found: re.Match[str]) -> str:
            value = Fraction(int(found[1]), int(found[2]))
            if str(value) != found[0]:  # not in lowest terms, so it is a step in some working
                return found[0]
            if self.decimals and (decimal := decimal_text(value)):
                return decimal
            before = found.string[max(0, found.start() - _SIGN_LENGTH) : found.start()]
            in_a_sum = _SIGN_BEFORE.search(before) or _SIGN_OR_DECIMAL_AFTER.match(found.string, found.end())
            if not glossed or len(found[0]) < _LONG_FRACTION or in_a_sum:
                return found[0]
            rounded = f"{float(value):.4g}" if value < 1000 else f"{float(value):.1f}"
            return f"{found[0]} (≈{'-' * before.endswith('-')}{rounded})"

        def rewrite(part: str) -> list[Piece]:
            part = _FRACTION.sub(written, part)
            return [_FACTOR.sub(r"\1", _TERM.sub(_decimal_term, part)) if self.decimals else part]

        return "".join(map(str, self.outside_labels(text, rewrite))) if "/" in text else text


def _decimal_term(found: re.Match[str]) -> str:
    """3p/4 as 0.75p."""
    decimal = decimal_text(Fraction(int(found[1] or 1), int(found[3])))
    return decimal + found[2] if decimal else found[0]


PLAIN = Notation()


def has_decimals(formula: object) -> bool:
    """Whether a number, a formula or one of its terms holds a number that was typed as a decimal."""
    term = formula.term if isinstance(formula, Expression) else formula
    return any(map(has_decimals, term)) if isinstance(term, tuple) else isinstance(term, TypedDecimal)


def with_numbers(blocks: Sequence[Block], notation: Notation) -> list[Block]:
    def piece(one: Piece, glossed: bool) -> Piece:
        if isinstance(one, Span):
            return replace(one, text=notation.numbers_in(one.text, glossed=False))
        return notation.numbers_in(one, glossed) if isinstance(one, str) else one

    def text(whole: Text, glossed: bool) -> Text:
        if isinstance(whole, tuple):
            return tuple(piece(one, glossed) for one in whole)
        return piece(whole, glossed)

    def is_given(block: Block) -> bool:
        """A title or a payoff table shows the game as it was given, and needs no gloss."""
        return isinstance(block, Heading) or (isinstance(block, Grid) and block.row_labels)

    return [rewritten(block, partial(text, glossed=not is_given(block))) for block in blocks]
