"""Reads a .game file that gives types, actions and payoff formulas in place of a tree."""

from __future__ import annotations

import operator
import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from subgame.base.errors import GameError, did_you_mean, located
from subgame.base.expressions import NAME, Expression, Formula, as_number, formula_text, parse_formula
from subgame.base.labels import find_label
from subgame.base.numbers import DECIMAL
from subgame.formats.game_declarations import typed_lines
from subgame.formats.game_definitions import split_definitions, written_out
from subgame.formats.game_header import Header
from subgame.formats.game_lines import Line, key_and_value, label, split, split_suffix
from subgame.games.assembler import lottery
from subgame.games.bayesian import Bayesian, Decision, Draw, Positions
from subgame.games.tree import Tree

_MAX_VALUES = 10_000
_DECLARES = re.compile(r"(types?|actions?)\b", re.IGNORECASE)
_LISTS = "Write a list like 1..10, or 0..1 by 1/4, or 2, 5, 8; types may be 'low (1/3), high (2/3)'."


@dataclass(frozen=True)
class _Word:
    """A named type or action. A formula can only compare it; `code` stands for it beside parameters."""

    code: int


class _Variable(NamedTuple):
    name: str
    labels: list[str]
    values: list[Formula | _Word]


def read_bayesian(header: Header) -> Tree:
    if not header.players:
        raise GameError("the players are not named", "Add: players: Ann, Bob", line=header.body[0].number)
    if extra := header.upfront or next(iter(header.parts.values()), None):
        raise GameError("this belongs in a tree", "Put it in the payoff formulas.", line=extra.number)
    return _Reader(header).read()


def _variable_names(header: Header) -> set[str]:
    values = (pair[1] for line in header.body if (pair := key_and_value(line)) and _DECLARES.match(pair[0]))
    return {value.partition("=")[0].strip() for value in values}


class _Reader:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.parameters, self.named_parts = split_definitions(header, _variable_names(header))
        self.variables: list[_Variable] = []
        self.words: dict[str, _Word] = {}
        self.draws: list[Draw] = []
        self.owners: list[int | None] = []
        self.moves: list[Decision] = []
        self.formulas: dict[int | None, Callable[[Positions], Formula]] = {}  # None is the prior

    def read(self) -> Tree:
        readers = {"types": self.types, "actions": self.actions, "prior": self.prior, "payoff": self.payoff}
        lines = typed_lines(self.header)
        for kind, reader in readers.items():
            if kind == "prior":  # by now every name is declared
                self.check_named_parts()
            for line, subject, value in lines[kind]:
                with located(line=line.number):
                    reader(subject, value, line)
        header, players = self.header, range(len(self.header.players))
        for player, name in enumerate(header.players):
            if player not in self.formulas:
                raise GameError(
                    f"{name} has no payoff", f"Add 'payoff {name}: ...'.", line=header.body[-1].number
                )
        paying = [self.formulas[player] for player in players]
        game = Bayesian(
            header.players,
            self.draws,
            self.moves,
            lambda at: [pay(at) for pay in paying],
            self.formulas.get(None),
        )
        tree = game.tree(header.title, header.description, self.parameters)
        tree = replace(tree, from_formulas=True)
        typed = " ".join(value for own in lines.values() for _, _, value in own)
        return replace(tree, in_decimals=True) if re.search(r"(?<!\.)\.[0-9]", typed) else tree  # not 0..9

    def check_named_parts(self) -> None:
        for number, text in self.named_parts.values():
            with located(line=number):
                self.require_known(parse_formula(text), [*(own.name for own in self.variables), *self.words])

    def player(self, name: str) -> int:
        return find_label(label(name), self.header.players, "player")

    def types(self, subject: str, text: str, line: Line) -> None:
        hidden = subject.lower() in ("nature", "chance") and subject not in self.header.players
        self.owners.append(None if hidden else self.player(subject))
        name, items = self.declaration(text)
        texts, odds = zip(*(split_suffix(item, "(") for item in items), strict=True)
        if any(odds) and not all(odds):
            raise GameError("a type has no probability", "Write it like 'strong (9/10)', or leave all out.")
        variable = self.declare(name, texts)
        if any(odds) and len(variable.labels) != len(odds):
            raise GameError(
                "a range of types has one probability", "List the types, or add a line 'prior: ...'."
            )
        labels = [text if text in self.words else f"{name}={text}" for text in variable.labels]
        self.draws.append(Draw(labels, lottery(odds) if any(odds) else None))

    def actions(self, subject: str, text: str, line: Line) -> None:
        mover, *seen = split(subject, r"\s(?:sees|observes)\s")
        player = self.player(mover)
        if any(move.player == player for move in self.moves):
            raise GameError(f"{mover} has actions twice", "Write a game with further moves as a tree.")
        names = [variable.name for variable in self.variables]
        knows = [k for k, owner in enumerate(self.owners) if owner == player]
        places = {self.header.players[move.player]: k for k, move in enumerate(self.moves, len(self.draws))}
        places |= {name: k for k, name in enumerate(names)}
        for name in (name for listed in seen for name in split(listed, r",|\sand\s")):
            if name not in places:
                raise GameError(f"'{name[:40]}' is no type or earlier action", did_you_mean(name, names))
            knows.append(places[name])
        variable = self.declare(*self.declaration(text))
        self.moves.append(Decision(player, variable.labels, list(dict.fromkeys(knows))))

    def prior(self, subject: str, text: str, line: Line) -> None:
        if None in self.formulas or any(draw.odds for draw in self.draws):
            raise GameError("the types have probabilities already", "Give them once.")
        self.formulas[None] = self.compiled(text, len(self.draws), line)

    def payoff(self, subject: str, text: str, line: Line) -> None:
        if (player := self.player(subject)) in self.formulas:
            raise GameError(f"{subject} has two payoffs", "Join them: 'x if ... else y'.")
        self.formulas[player] = self.compiled(text, len(self.variables), line)

    def declaration(self, text: str) -> tuple[str, list[str]]:
        name, equals, listed = (piece.strip() for piece in text.partition("="))
        if not equals or not re.fullmatch(NAME, name):
            raise GameError(
                "the list needs a name for formulas to use", "Write it like 'v = 1..3' or 'm = yes, no'."
            )
        if (
            name in self.parameters
            or name in self.named_parts
            or name in self.words
            or any(v.name == name for v in self.variables)
        ):
            raise GameError(f"the name {name} is in use already", "Choose another.")
        return name, split(listed, ",")

    def declare(self, name: str, texts: Sequence[str]) -> _Variable:
        variable = _Variable(name, [], [])
        self.variables.append(variable)
        for text in texts:
            if ".." in text:
                numbers = listed_numbers(text)
                variable.labels.extend(map(formula_text, numbers))
                variable.values.extend(numbers)
            else:
                variable.labels.append(text)
                variable.values.append(self.value(text))
        if len(set(variable.values)) < len(variable.values):
            raise GameError(f"{name} has a value twice", "List each once.")
        return variable

    def value(self, text: str) -> Formula | _Word:
        if any(variable.name == text for variable in self.variables):
            raise GameError(f"{text} names both a list and a value", "Rename one.")
        if re.fullmatch(NAME, text) and text not in self.parameters:
            return self.words.setdefault(text, _Word(len(self.words)))
        if re.fullmatch(rf"{NAME}(\s+{NAME})+", text):
            raise GameError(f"'{text[:40]}' is several words", "Formulas must name it, so join them with _.")
        if not text or text[0] in "{[" or ":" in text or re.fullmatch(r"\d+(-|\s+to\s+)\d+", text):
            raise GameError(f"cannot read '{text[:40]}' as a value" if text else "a value is missing", _LISTS)
        formula = parse_formula(text)
        self.require_known(formula, [])
        return formula

    def require_known(self, formula: Formula, names: list[str]) -> None:
        known = [*names, *self.parameters]
        for name in formula.names if isinstance(formula, Expression) else ():
            if name not in known:
                remedy = f"{did_you_mean(name, known, 'names')} A parameter is declared with 'let {name}'."
                raise GameError(f"'{name}' means nothing here", remedy)

    def compiled(self, text: str, visible: int, line: Line) -> Callable[[Positions], Formula]:
        """The formula as a function of positions, worked out once for the values that it uses."""
        formula, variables = parse_formula(written_out(text, self.named_parts)), self.variables[:visible]
        self.require_known(formula, [*(variable.name for variable in variables), *self.words])
        if not isinstance(formula, Expression):
            return lambda _: formula
        used = [k for k, variable in enumerate(variables) if variable.name in formula.names]
        key_of = operator.itemgetter(*used) if used else len
        known: dict[Any, Formula] = {}

        def value(positions: Positions) -> Formula:
            if (key := key_of(positions)) not in known:
                given = {variables[k].name: variables[k].values[positions[k]] for k in used}
                try:
                    known[key] = _filled(formula, self.words | given)
                except (ZeroDivisionError, GameError) as error:
                    at = ", ".join(f"{variables[k].name} = {variables[k].labels[positions[k]]}" for k in used)
                    cause = error.cause if isinstance(error, GameError) else "the formula divides by zero"
                    raise GameError(
                        f"{cause} at {at}", "Treat that case with 'if'.", line=line.number
                    ) from None
            return known[key]

        return value


def listed_numbers(text: str) -> list[Fraction]:
    bounds, _, step_text = text.replace(" step ", " by ").partition(" by ")
    first, _, last = bounds.partition("..")
    if last.startswith("."):  # 0...3 would end at .3
        raise GameError(f"'{text[:40]}' has three dots", _LISTS)
    try:
        low, high, step = as_number(first), as_number(last), as_number(step_text or 1)
    except GameError:
        raise GameError(f"the range '{text[:40]}' needs plain numbers", _LISTS) from None
    if step <= 0 or not 0 <= (high - low) / step < _MAX_VALUES:
        raise GameError(f"'{text[:40]}' must hold 1 to {_MAX_VALUES:,} values", _LISTS)
    return [low + k * step for k in range((high - low) // step + 1)]


def _filled(formula: Expression, given: Mapping[str, Formula | _Word]) -> Formula:
    """A number if the types and actions settle it, or else a formula in the parameters."""
    try:
        result = formula.evaluate({k: v for k, v in given.items() if not isinstance(v, Expression)})
    except KeyError:
        return parse_formula(re.sub(rf"{DECIMAL}|{NAME}", lambda m: _text(m[0], given), formula.text))
    except TypeError:
        result = None
    if not isinstance(result, Fraction):
        raise GameError("a named type or action is used as a number")
    return result


def _text(token: str, given: Mapping[str, Formula | _Word]) -> str:
    if token not in given:
        return token
    value = given[token]
    text = str(value.code) if isinstance(value, _Word) else formula_text(value)
    return f"(({text}))" if "/" in text else f"({text})"  # '2(1/2)' would read as a mixed number
