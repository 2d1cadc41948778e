"""Formulas set as mathematics: in LaTeX, and in MathML, which browsers show without a script."""

from __future__ import annotations

import html
import re
from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction

from subgame.base.expressions import Term
from subgame.base.numbers import TypedDecimal, decimal_text, number_text

_SIGNS = {"-": "−", "*": "·", "<=": "≤", ">=": "≥", "==": "=", "!=": "≠"}
_CONDITION, _SUM, _PRODUCT, _POWER, _ATOM = range(5)  # how tightly a part binds
_AS_WRITTEN = ("row", "over", "sign", "digits")  # the terms that render/blackboard.py adds
_INDEXED = re.compile(r"([^\W\d_])_?(\d+)")


class Typesetter:
    """Walks a formula's terms. A subclass says how its format writes each part."""

    def set(self, term: Term, least: int = _CONDITION) -> str:
        """In brackets if it binds less tightly than `least`."""
        text, binding = self._set(term)
        return self.bracketed(text) if binding < least else text

    def _set(self, term: Term) -> tuple[str, int]:
        if isinstance(term, TypedDecimal) and (decimal := decimal_text(term)):
            return self.number(decimal), _ATOM
        if isinstance(term, Fraction):
            top, _, bottom = map(self.number, number_text(term).partition("/"))
            return (top, _ATOM) if term.denominator == 1 else (self.fraction(top, bottom), _POWER)
        if isinstance(term, str):
            indexed = _INDEXED.fullmatch(term)
            if indexed:
                return self.indexed(self.name(indexed[1]), self.number(indexed[2])), _ATOM
            return self.name(term), _ATOM
        kind, first, *rest = term
        if kind in _AS_WRITTEN:
            return self._as_written(kind, first, rest), _ATOM
        if kind == "chain":
            return self._chain(first, rest)
        if kind == "^":
            return self.power(self.set(first, _ATOM), self.set(rest[0])), _POWER
        if kind == "sqrt":
            return self.root(self.set(first)), _POWER
        if kind == "compare":
            later = (self._sign(symbol) + self.set(part, _SUM) for symbol, part in rest)
            return self.set(first, _SUM) + "".join(later), _CONDITION
        if kind in ("and", "or"):
            return self.word(kind).join(map(self.set, (first, *rest))), _CONDITION
        if kind == "if":
            choice = (
                self.set(rest[0], _SUM),
                self.word("if"),
                self.set(first),
                self.word("else"),
                self.set(rest[1]),
            )
            return "".join(choice), _CONDITION
        arguments = self.sign(",").join(map(self.set, (first, *rest)))
        return self.name(kind) + self.bracketed(arguments), _ATOM

    def _as_written(self, kind: str, first: Term, rest: Sequence[Term]) -> str:
        if kind == "row":
            return "".join(map(self.set, (first, *rest)))
        if kind == "over":
            return self.fraction(self.set(first), self.set(rest[0]))
        return self._sign(first) if kind == "sign" else self.number(first)

    def _chain(self, first: Term, rest: Sequence[tuple[str, Term]]) -> tuple[str, int]:
        if not rest:
            return self.bracketed(self.set(first)), _ATOM
        if rest[0][0] in "+-":
            lead = "" if first == 0 else self.set(first, _SUM)  # the parser reads -x as 0 - x
            return lead + "".join(
                self._sign(symbol) + self.set(part, _PRODUCT) for symbol, part in rest
            ), _SUM
        above = self._product([first, *(part for symbol, part in rest if symbol == "*")])
        below = [part for symbol, part in rest if symbol == "/"]
        return self.fraction(above, self._product(below)) if below else above, _PRODUCT

    def _product(self, factors: Sequence[Term]) -> str:
        if len(factors) == 1:
            return self.set(factors[0])
        first, second, *others = (self.set(factor, _PRODUCT) for factor in factors)
        coefficient = isinstance(factors[0], Fraction) and isinstance(factors[1], str)
        return self._sign("*").join([first + second, *others] if coefficient else [first, second, *others])

    def _sign(self, symbol: str) -> str:
        return self.sign(_SIGNS.get(symbol, symbol))

    def number(self, digits: str) -> str:
        raise NotImplementedError

    def name(self, name: str) -> str:
        raise NotImplementedError

    def sign(self, sign: str) -> str:
        raise NotImplementedError

    def word(self, word: str) -> str:
        raise NotImplementedError

    def bracketed(self, inner: str) -> str:
        raise NotImplementedError

    def fraction(self, top: str, bottom: str) -> str:
        raise NotImplementedError

    def power(self, base: str, exponent: str) -> str:
        raise NotImplementedError

    def indexed(self, base: str, index: str) -> str:
        raise NotImplementedError

    def root(self, inner: str) -> str:
        raise NotImplementedError


class LatexMathematics(Typesetter):
    """`escape` makes any text safe, in text mode. `commands` names Greek letters and signs."""

    def __init__(self, escape: Callable[[str], str], commands: Mapping[str, str]) -> None:
        self.escape = escape
        self.symbols = {character: f"\\{command} " for character, command in commands.items()}

    def number(self, digits: str) -> str:
        return digits.replace("…", r"\ldots{}")

    def name(self, name: str) -> str:
        if len(name) == 1 and name.isascii() and name.isalpha():
            return name
        return self.symbols.get(name) or rf"\textrm{{{self.escape(name)}}}"

    def sign(self, sign: str) -> str:
        return "-" if sign == "−" else self.symbols.get(sign, sign)

    def word(self, word: str) -> str:
        return rf"\textrm{{ {word} }}"

    def bracketed(self, inner: str) -> str:
        return rf"\left({inner}\right)"

    def fraction(self, top: str, bottom: str) -> str:
        whole = rf"\frac{{{top}}}{{{bottom}}}"
        return rf"{{\displaystyle{whole}}}" if r"\frac" in top + bottom else whole  # or too small to read

    def power(self, base: str, exponent: str) -> str:
        return f"{{{base}}}^{{{exponent}}}"

    def indexed(self, base: str, index: str) -> str:
        return f"{{{base}}}_{{{index}}}"

    def root(self, inner: str) -> str:
        return rf"\sqrt{{{inner}}}"


class MathML(Typesetter):
    def number(self, digits: str) -> str:
        return f"<mn>{digits}</mn>"

    def name(self, name: str) -> str:
        return f"<mi>{html.escape(name)}</mi>"

    def sign(self, sign: str) -> str:
        return f"<mo>{html.escape(sign)}</mo>"

    def word(self, word: str) -> str:
        return f"<mtext>&nbsp;{word}&nbsp;</mtext>"

    def bracketed(self, inner: str) -> str:
        tag = "<mo>" if "<mfrac>" in inner else '<mo stretchy="false">'  # stretchy ones are set too wide
        return f"<mrow>{tag}(</mo>{inner}{tag})</mo></mrow>"

    def fraction(self, top: str, bottom: str) -> str:
        return _element("mfrac", top, bottom)

    def power(self, base: str, exponent: str) -> str:
        return _element("msup", base, exponent)

    def indexed(self, base: str, index: str) -> str:
        return _element("msub", base, index)

    def root(self, inner: str) -> str:
        return _element("msqrt", inner)


def _element(tag: str, *parts: str) -> str:
    return f"<{tag}>{''.join(f'<mrow>{part}</mrow>' for part in parts)}</{tag}>"
