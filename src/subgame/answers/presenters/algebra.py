"""Linear algebra as it is written by hand, with numbers that may be formulas in a varied parameter."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

from subgame.games.finite import FiniteGame
from subgame.render.words import linear_text, listing, short_number

Form = dict[str, Any]  # letter → coefficient; the constant is under ""
_FLIPPED = {"≥": "≤", "≤": "≥", "=": "="}


def free_letters(game: FiniteGame, wanted: str) -> Iterator[str]:
    """Those of `wanted` that mean nothing else in the game, and then the last with an index."""
    used = {*game.pool.parameters, *game._notation.labels}
    indexed = (f"{wanted[-1]}{k}" for k in itertools.count(1))
    return (letter for letter in itertools.chain(wanted, indexed) if letter not in used)


def mix_forms(count: int, letters: Iterator[str]) -> list[Form]:
    """The probabilities of a mix: a letter for each action but the last, which has the rest."""
    names = [next(letters) for _ in range(count - 1)]
    return [*({name: Fraction(1)} for name in names), {"": Fraction(1)} | dict.fromkeys(names, Fraction(-1))]


def combined(terms: Iterable[tuple[Any, Form]]) -> Form:
    """The sum of the forms, each times its factor."""
    total: Form = {"": Fraction(0)}
    for factor, form in terms:
        for letter, coefficient in form.items():
            total[letter] = total.get(letter, 0) + factor * coefficient
    return total


class Algebra:
    """Writes numbers and forms. `parameter` is the name of the one that varies, if any."""

    def __init__(self, parameter: str = "") -> None:
        self.parameter = parameter

    def settled(self, value: Any) -> Any:
        """A Fraction, or a formula that is only for printing."""
        if isinstance(value, Fraction | int):
            return Fraction(value)
        from subgame.exact.formulas import as_value, upright

        return upright(as_value(value, self.parameter), value.probe.near())

    def number(self, value: Any) -> str:
        if isinstance(value := self.settled(value), Fraction):
            return short_number(value)
        from subgame.exact.formulas import readable

        return readable(repr(value))

    def factor(self, value: Any) -> str:
        """As it can stand on either side of a multiplication sign."""
        text = self.number(value)
        return text if text.isalnum() else f"({text})"

    def letters(self, form: Form) -> list[str]:
        return [letter for letter, c in form.items() if letter and self.settled(c) != 0]

    def form(self, form: Form) -> str:
        """'3 - 2q'."""
        terms = [(form[letter], letter) for letter in self.letters(form)] + [(form.get("", 0), "")]
        numbers = [(x, letter) for c, letter in terms if isinstance(x := self.settled(c), Fraction)]
        parts = [
            f"{self.factor(c)}·{letter}" if letter else self.number(c)
            for c, letter in terms
            if not isinstance(self.settled(c), Fraction)
        ]
        rest = linear_text(numbers)
        return " + ".join([rest] * (rest != "0" or not parts) + parts).replace("+ -", "- ")

    def expectation(self, chances: Sequence[Form], amounts: Sequence[Any]) -> str:
        """'q·1 + (1 - q)·3 = 3 - 2q'; just the amount where it is certain."""
        total = self.form(combined(zip(amounts, chances, strict=True)))
        texts = [(self.form(p), x) for p, x in zip(chances, amounts, strict=True)]
        terms = [f"{f'({p})' if ' ' in p else p}·{self.factor(x)}" for p, x in texts if p != "0"]
        return f"{' + '.join(terms)} = {total}" if terms[1:] else total

    def solved(self, left: Form, relation: str, right: Form) -> str:
        """'2 ≥ 3 - 2q  ⇒  q ≥ 1/2', for probabilities. Without a letter it says whether it is true."""
        text = f"{self.form(left)} {relation} {self.form(right)}"
        gap = combined([(1, left), (-1, right)])
        letters = self.letters(gap)
        if not letters:
            return f"{text}, which is {'true' if _holds(gap[''], relation) else 'false'}"
        slope, letter = gap[letters[0]], letters[0]
        rest = self.form({other: -c / slope for other, c in gap.items() if other != letter})
        result = f"{letter} {relation if slope > 0 else _FLIPPED[relation]} {rest}"
        ends = [gap[""] + sum(end(gap[x], 0) for x in letters) for end in (min, max)]
        if relation != "=" and all(_holds(x, relation) for x in ends):
            return f"{text}, which is true for every {listing(letters)}"
        possible = min(ends) <= 0 <= max(ends)
        return (text if result == text else f"{text}  ⇒  {result}") + ", which is impossible" * (not possible)

    def interval(self, letter: str, low: Any, high: Any) -> str:
        """'q ≥ 1/2', for a probability."""
        if low == high:
            return f"{letter} = {self.number(low)}"
        if high == 1 and low != 0:
            return f"{letter} ≥ {self.number(low)}"
        if low == 0 and high != 1:
            return f"{letter} ≤ {self.number(high)}"
        return f"{self.number(low)} ≤ {letter} ≤ {self.number(high)}"

    def region(self, values: Mapping[str, Sequence[Any]]) -> str:
        """The hull of some corners. `values` gives each letter's value at each of them."""
        moving = [letter for letter, own in values.items() if min(own) != max(own)]
        count = len(next(iter(values.values())))
        at_ends = all(x in (min(values[k]), max(values[k])) for k in moving for x in values[k])
        if len(moving) < 2 or (count == 2 ** len(moving) and at_ends):
            return listing(self.interval(letter, min(own), max(own)) for letter, own in values.items())
        points = (f"({', '.join(map(self.number, point))})" for point in zip(*values.values(), strict=True))
        return f"({', '.join(values)}) is any mixture of {listing(points)}"


def _holds(gap: Any, relation: str) -> bool:
    return bool(gap == 0 if relation == "=" else gap >= 0 if relation == "≥" else gap <= 0)
