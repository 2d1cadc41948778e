"""Arithmetic with named parameters, parsed here and never handed to `eval`."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Any

from subgame.base.errors import GameError
from subgame.base.limits import (
    MAX_EXPONENT,
    MAX_EXPRESSION_DEPTH,
    MAX_FORMULA_BITS,
    MAX_FORMULA_LENGTH,
    MAX_NUMBER_BITS,
)
from subgame.base.numbers import DECIMAL, NUMBER, ONE, ZERO, exact, number_text, parse_number

# A term is a Fraction, a name, or a tuple that starts with its kind.
Term = Any

NAME = r"[^\W\d]\w*"
_TOKEN = re.compile(rf"\s*({DECIMAL}|{NAME}|\*\*|[<>=!]=|\S)")
_TYPOGRAPHY = str.maketrans(
    {"−": "-", "–": "-", "×": "*", "·": "*", "÷": "/", "⁄": "/", "≤": "<=", "≥": ">=", "≠": "!="}
    | {"½": "(1/2)", "⅓": "(1/3)", "⅔": "(2/3)", "¼": "(1/4)", "¾": "(3/4)", "²": "^2", "³": "^3"}
    | {"‐": "-", "‑": "-", "‒": "-", "⋅": "*", "∗": "*", "∕": "/"}
)
_KEYWORDS = {"if", "else", "and", "or"}
_FUNCTIONS: dict[str, Callable[..., Any]] = {"min": min, "max": max, "abs": abs}
_SYMBOLIC = {"sqrt": "sqrt", "log": "log", "ln": "log", "exp": "exp", "others": "others"}
_OPERATORS: dict[str, Callable[[Any, Any], Any]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": operator.truediv,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
}
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")
_SHORT_BITS = 1_000  # arithmetic on shorter values costs no more than reading the formula
_REMEDY = "Write numbers and names joined by + - * / ^ and brackets, like (V - C)/2."


@dataclass(frozen=True)
class Expression:
    """A formula in one or more parameters, kept as it was written."""

    text: str
    term: Term = field(compare=False, repr=False)
    names: tuple[str, ...] = field(compare=False, repr=False)

    def evaluate(self, values: Mapping[str, Any]) -> Any:
        """The value in whatever ordered field `values` come from. May raise ZeroDivisionError."""
        return _Evaluation(values).of(self.term)

    def __str__(self) -> str:
        return self.text


Formula = Fraction | Expression


def parse_formula(text: str) -> Formula:
    """A Fraction if the text holds no name, or else an Expression."""
    if len(text) < 19 and text.isascii() and text.removeprefix("-").isdigit():
        return Fraction(int(text))
    if NUMBER.fullmatch(text):
        return parse_number(text)
    parser = _parser_of(text)
    text, term = parser.text, parser.whole()
    if parser.names:
        return Expression(text, term, tuple(parser.names))
    try:
        return _Evaluation({}).of(term)
    except ZeroDivisionError:
        raise GameError(f"{text[:60]} divides by zero", "Correct the denominator.") from None


def parse_symbolic(text: str) -> Expression:
    """For games that are solved in letters: a formula that may also hold `sqrt`, `log`, `exp` and `others`.

    It stays an Expression even without a name. `evaluate` refuses those four functions.
    """
    parser = _parser_of(text, symbolic=True)
    return Expression(parser.text, parser.whole(), tuple(parser.names))


def parse_condition(text: str) -> Expression:
    """Comparisons like 'a > c > 0', perhaps joined by 'and' and 'or'. Its value is 1 or 0."""
    parser = _parser_of(text, symbolic=True)
    return Expression(parser.text, parser.whole(condition=True), tuple(parser.names))


def _parser_of(text: str, symbolic: bool = False) -> _Parser:
    if len(text) > MAX_FORMULA_LENGTH:
        raise GameError(f"a formula has over {MAX_FORMULA_LENGTH:,} characters", "Name its parts with 'let'.")
    return _Parser(" ".join(text.translate(_TYPOGRAPHY).split()), symbolic)


def as_formula(value: object) -> Formula:
    if isinstance(value, Expression):
        return value
    return parse_formula(value) if isinstance(value, str) else exact(value)


def as_number(value: object) -> Fraction:
    """A number, or a string of arithmetic that holds no name."""
    formula = as_formula(value)
    if isinstance(formula, Expression):
        raise GameError(f"'{formula}' is not a number", "Write it like 3, -0.5 or 2/3.")
    return formula


def formula_text(formula: Formula) -> str:
    return formula.text if isinstance(formula, Expression) else number_text(formula)


class _Evaluation:
    """One formula's arithmetic, which stops when its numbers grow too long to be worked with quickly."""

    def __init__(self, values: Mapping[str, Any]) -> None:
        self.values = values
        self.bits_spent = 0

    def of(self, term: Term) -> Any:
        if isinstance(term, Fraction):
            return term
        if isinstance(term, str):
            return self.spend(self.values[term])
        kind, first, *rest = term
        if kind in _FUNCTIONS:
            return _FUNCTIONS[kind](*map(self.of, (first, *rest)))
        if kind in _SYMBOLIC:
            raise GameError(f"{kind}() has no exact value here", "Write the formula without it.")
        result = self.of(first)
        if kind == "if":
            return self.of(rest[0] if result != 0 else rest[1])
        if kind in ("and", "or"):  # lazily, so that 'x != 0 and 1/x > 2' never divides by zero
            later = (self.of(part) != 0 for part in rest)
            return Fraction((result != 0 and all(later)) if kind == "and" else (result != 0 or any(later)))
        if kind == "^":
            return self.power(result, self.of(rest[0]))
        for symbol, part in rest:
            other = self.of(part)
            if kind == "compare" and not _OPERATORS[symbol](result, other):
                return ZERO
            result = self.spend(other if kind == "compare" else _OPERATORS[symbol](result, other))
        return ONE if kind == "compare" else result

    def power(self, base: Any, exponent: Any) -> Any:
        if not isinstance(exponent, Fraction) or exponent.denominator != 1 or abs(exponent) > MAX_EXPONENT:
            raise GameError(
                f"an exponent must be a whole number within ±{MAX_EXPONENT:,}",
                "Payoffs are exact fractions, so write a root as a decimal.",
            )
        return self.spend(base, abs(int(exponent))) ** int(exponent)

    def spend(self, value: Any, power: int = 1) -> Any:
        """`value`, once the length of this power of it has been counted."""
        if isinstance(value, Fraction):
            bits = max(value.numerator.bit_length(), value.denominator.bit_length()) * power
            self.bits_spent += bits if bits > _SHORT_BITS else 0
            if bits > MAX_NUMBER_BITS or self.bits_spent > MAX_FORMULA_BITS:
                raise GameError("a formula's values have too many digits", "Rescale or round them.")
        return value


class _Parser:
    """Recursive descent. Runs of one precedence are flat, so only brackets add depth."""

    def __init__(self, text: str, symbolic: bool) -> None:
        self.text, self.symbolic = text, symbolic
        self.tokens = [*_TOKEN.findall(text), ""][::-1]
        self.names: dict[str, None] = {}
        self.depth = 0
        self.open_conditions = 0

    def fail(self, problem: str) -> GameError:
        return GameError(f"cannot read '{self.text[:60]}': {problem}", _REMEDY)

    def take(self, *symbols: str) -> str:
        return self.tokens.pop() if self.tokens[-1] in symbols else ""

    def expect(self, symbol: str) -> None:
        if not self.take(symbol):
            raise self.fail(f"'{symbol}' is missing")

    def whole(self, condition: bool = False) -> Term:
        if not self.text:
            raise GameError("a number is missing", _REMEDY)
        self.open_conditions += condition
        term = self.condition(self.sum()) if condition else self.choice()
        if self.tokens[-1] == "," and re.fullmatch(r"[-+]?[0-9]+,[0-9]+ ?%?", self.text):
            raise GameError(f"'{self.text[:40]}' has a comma in it", "Write a number like 0.5 or 1000.")
        if self.tokens[-1]:
            raise self.fail(f"'{self.tokens[-1][:20]}' was not expected")
        return term

    def nested(self, rule: Callable[[], Term]) -> Term:
        self.depth += 1
        if self.depth > MAX_EXPRESSION_DEPTH:
            raise GameError(f"a formula nests over {MAX_EXPRESSION_DEPTH} deep", "Name its parts with 'let'.")
        term = rule()
        self.depth -= 1
        return term

    def choice(self) -> Term:
        term = self.sum()
        if not self.take("if"):
            return term
        self.open_conditions += 1
        condition = self.condition(self.sum())
        self.open_conditions -= 1
        self.expect("else")
        return ("if", condition, term, self.nested(self.choice))

    def condition(self, first: Term) -> Term:
        """Comparisons joined by 'and' and 'or', whose first term has been read."""
        alternatives = [[self.comparison(first)]]
        while word := self.take("and", "or"):
            if word == "or":
                alternatives.append([])
            alternatives[-1].append(self.comparison(self.sum()))
        return ("or", *(("and", *parts) for parts in alternatives))

    def comparison(self, first: Term) -> Term:
        parts = [first]
        while symbol := self.take(*_COMPARISONS, "="):
            parts.append(("==" if symbol == "=" else symbol, self.sum()))
        if len(parts) > 1:
            return ("compare", *parts)
        if not (
            isinstance(first, tuple) and first[0] == "chain" and len(first) == 2
        ):  # a condition in brackets
            raise self.fail("a condition needs a comparison")
        return first

    def bracketed(self) -> Term:
        term = self.choice()
        if self.open_conditions and self.tokens[-1] in (*_COMPARISONS, "=", "and", "or"):
            term = ("chain", self.condition(term))  # a chain of one keeps the brackets when it is printed
        self.expect(")")
        return term

    def sum(self) -> Term:
        parts = [self.product()]
        while symbol := self.take("+", "-"):
            parts.append((symbol, self.product()))
        return ("chain", *parts) if len(parts) > 1 else parts[0]

    def product(self) -> Term:
        parts = [self.signed()]
        while True:
            if symbol := self.take("*", "/"):
                parts.append((symbol, self.signed()))
            elif self.tokens[-1] == "(" or _is_name(self.tokens[-1]):
                self.check_implied_product(parts)
                parts.append(("*", self.signed()))
            else:
                return ("chain", *parts) if len(parts) > 1 else parts[0]

    def check_implied_product(self, parts: list[Term]) -> None:
        """2K and p(1 - q) are products. 1/2K, 1½ and 'two words' could each mean two things."""
        if len(parts) > 1 and parts[-1][0] == "/":
            raise self.fail("it is unclear how much is divided; add * or brackets")
        last = parts[-1][1] if len(parts) > 1 else parts[0]
        if isinstance(last, str) and self.tokens[-1] != "(":
            raise self.fail(f"an operator is missing before '{self.tokens[-1][:20]}'")
        ahead = "".join(self.tokens[:-6:-1])
        if not isinstance(last, str) and re.fullmatch(r"\([0-9]+/[0-9]+\)", ahead):
            raise self.fail("put + or * before the fraction")

    def signed(self) -> Term:
        if symbol := self.take("-", "+"):
            return ("chain", ZERO, (symbol, self.nested(self.signed)))
        base = self.atom()
        return ("^", base, self.nested(self.signed)) if self.take("^", "**") else base

    def atom(self) -> Term:
        if self.take("("):
            return self.nested(self.bracketed)
        token = self.tokens[-1]
        if re.fullmatch(DECIMAL, token):
            number = parse_number(self.tokens.pop())
            return number / 100 if self.take("%") else number
        if not _is_name(token):
            raise self.fail(f"'{token[:20]}' was not expected" if token else "it ends too soon")
        self.tokens.pop()
        if token in _FUNCTIONS and self.take("("):
            return self.call(token)
        if self.symbolic and token in _SYMBOLIC and self.take("("):
            return _SYMBOLIC[token], self.nested(self.argument)
        if token.lower() in ("nan", "inf", "infinity"):
            raise GameError(f"{token} is not a finite number", "Use a large finite number instead.")
        if token in ("sqrt", "log", "ln", "exp", "sin", "cos") and self.tokens[-1] == "(":
            raise GameError(f"{token}() has no exact value", "Write its value as a decimal.")
        self.names[token] = None
        return token

    def argument(self) -> Term:
        """Up to the closing bracket. It may be a condition, as in others(me = call)."""
        self.open_conditions += 1
        term = self.bracketed()
        self.open_conditions -= 1
        return term

    def call(self, function: str) -> Term:
        arguments = [self.nested(self.choice)]
        while self.take(","):
            arguments.append(self.nested(self.choice))
        self.expect(")")
        if (len(arguments) == 1) != (function == "abs"):
            raise self.fail("abs takes one value; min and max take two or more")
        return (function, *arguments)


def _is_name(token: str) -> bool:
    return token not in _KEYWORDS and re.fullmatch(NAME, token) is not None
