"""Finds the formulas in a line of text, which is written as on a blackboard: 2q/3 - 1 ≥ (1 + √5)/2.

Each is kept sign for sign, in its order and with its brackets, so that a line of working stays that line.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from functools import partial

from subgame.base.expressions import Expression, Term
from subgame.render.document import Block, Heading, Math, Piece, Text, pieces, rewritten
from subgame.render.notation import Notation

_NUMBER = re.compile(r"[0-9]+(?:\.[0-9]+)?(?![0-9]|e[-+]?[0-9]|,[0-9]{3}\b)…?")
_NAME = re.compile(r"[α-ω](?=[A-Z]\b)|[^\W\d²³][^\W²³]*")  # δR is a product
_LETTER = re.compile(r"[A-Za-zα-ω](?:_?[0-9]+)?")
_LETTER_ALONE = re.compile(r"[p-zα-ω][0-9]*")  # never an English word
_START = re.compile(r"(?<![^\s(\[≈])(?!(?<=[0-9] )s\b)[-(√\w]")  # the s of "30 s" is a unit
_END = re.compile(r"$|[\s)\];:?!]|[.,](?!\w)")
_RELATION = re.compile(r" ([=<>≤≥≠≈]) ")
_PLUS = re.compile(r" ([-+]) ")
_TIGHT_PLUS = re.compile(r"(?: (?=[-+] )|(?=[-+]\S))([-+]) ?")  # as a payoff may be typed: (V-C)/2
_TIMES = re.compile(r"([·*])")
_RAISED = re.compile(r"\^|\*\*")
_SUPERSCRIPTS = {"²": "2", "³": "3"}
_OVER = re.compile(r"/| / ")
_FUNCTION = re.compile(r"(min|max|abs|log|exp|sqrt)\(")
_WORTH_READING = re.compile(r"[/^²³√·*=<>≤≥≠]|[-+]|[α-ω]|\b[p-z]\b")
_DEEPEST, _LONGEST = 12, 2_000

Read = tuple[Term, int] | None  # a term, and where the text goes on


def with_mathematics(blocks: Sequence[Block], notation: Notation, fractions: bool) -> list[Block]:
    """Each formula becomes a Math piece. So does a fraction that stands alone, if `fractions`."""
    read = partial(_formulas_in, notation=notation, fractions=fractions)
    return [x if isinstance(x, Heading) and x.level == 1 else rewritten(x, read) for x in blocks]


def _formulas_in(text: Text, notation: Notation, fractions: bool) -> tuple[Piece, ...]:
    found: list[Piece] = []
    for piece in pieces(text):
        if isinstance(piece, str) and len(piece) <= _LONGEST and _WORTH_READING.search(piece):
            found += notation.outside_labels(piece, lambda part: _Reader(part, notation).pieces(fractions))
        else:
            found.append(piece)
    return tuple(found)


class _Reader:
    """Recursive descent, in which every rule takes as much as it can."""

    def __init__(self, text: str, notation: Notation) -> None:
        self.text, self.notation, self.depth = text, notation, 0

    def pieces(self, fractions: bool) -> Iterator[Piece]:
        done = 0
        for start in (found.start() for found in _START.finditer(self.text)):
            if start < done or not (read := self.relation(start)):
                continue
            term, end = read
            if _END.match(self.text, end) and self.is_formula(written := self.text[start:end], fractions):
                yield from (self.text[done:start], Math(Expression(written, term, ())))
                done = end
        yield self.text[done:]

    def is_formula(self, written: str, fractions: bool) -> bool:
        bare = written.strip("()-")
        if _NAME.fullmatch(bare):
            return _LETTER_ALONE.fullmatch(bare) is not None and bare not in self.notation.labels
        return not re.fullmatch(r"[0-9.…]+" if fractions else r"[0-9.…/]+", bare)

    def series(self, at: int, rule: str, joint: re.Pattern[str]) -> Read:
        if not (read := getattr(self, rule)(at)):
            return None
        parts, at = [read[0]], read[1]
        while (sign := joint.match(self.text, at)) and (read := getattr(self, rule)(sign.end())):
            parts, at = [*parts, ("sign", sign[1]), read[0]], read[1]
        return ("row", *parts) if parts[1:] else parts[0], at

    def relation(self, at: int) -> Read:
        return self.series(at, "sum", _RELATION)

    def sum(self, at: int) -> Read:
        return self.series(at, "signed", _TIGHT_PLUS if self.notation.letters else _PLUS)

    def signed(self, at: int) -> Read:
        negative = self.text.startswith("-", at)
        read = self.series(at + negative, "quotient", _TIMES)
        return (("row", ("sign", "-"), read[0]), read[1]) if read and negative else read

    def quotient(self, at: int) -> Read:
        if not (read := self.power(at)):
            return None
        top, at = read
        while not self.text[at : at + 1].isdigit() and (read := self.power(at)):  # 2q, or p(1 - q)
            top, at = ("row", top, read[0]), read[1]
        if (slash := _OVER.match(self.text, at)) and (read := self.power(slash.end())):
            return ("over", _unbracketed(top), _unbracketed(read[0])), read[1]
        return top, at

    def power(self, at: int) -> Read:
        base = self.atom(at)
        if base and (digit := _SUPERSCRIPTS.get(self.text[base[1] : base[1] + 1])):
            return ("^", base[0], ("digits", digit)), base[1] + 1
        if base and (sign := _RAISED.match(self.text, base[1])) and (exponent := self.atom(sign.end())):
            return ("^", base[0], _unbracketed(exponent[0])), exponent[1]
        return base

    def atom(self, at: int) -> Read:
        text = self.text
        if number := _NUMBER.match(text, at):
            return ("digits", number[0]), number.end()
        if text.startswith("…", at):
            return ("digits", "…"), at + 1
        if text.startswith("√", at) and not text.startswith("√√", at):
            read = self.atom(at + 1)
            return read and (("sqrt", _unbracketed(read[0])), read[1])
        if call := _FUNCTION.match(text, at):
            read = self.bracketed(call.end(), re.compile("(,) "))
            return read and ((call[1], read[0]), read[1])
        if text.startswith("(", at):
            read = self.bracketed(at + 1, _RELATION)
            return read and (("chain", read[0]), read[1])
        name = _NAME.match(text, at)
        return (name[0], name.end()) if name and self.is_letter(name[0]) else None

    def bracketed(self, at: int, joint: re.Pattern[str]) -> Read:
        self.depth += 1
        read = self.series(at, "sum", joint) if self.depth < _DEEPEST else None
        self.depth -= 1
        return (read[0], read[1] + 1) if read and self.text.startswith(")", read[1]) else None

    def is_letter(self, name: str) -> bool:
        notation = self.notation
        return name not in notation.labels and (name in notation.letters or bool(_LETTER.fullmatch(name)))


def _unbracketed(term: Term) -> Term:
    """A fraction's bar, a root's and a raised exponent do the work of brackets."""
    return term[1] if isinstance(term, tuple) and term[0] == "chain" else term
