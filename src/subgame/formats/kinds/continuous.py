"""Reads and writes games in which a choice or a type ranges over an interval."""

from __future__ import annotations

import re
from collections.abc import Collection
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction

from subgame.base.errors import GameError, did_you_mean, located
from subgame.base.expressions import NAME, Expression, formula_text, parse_formula, parse_symbolic
from subgame.base.labels import find_label
from subgame.formats.game_bayesian import listed_numbers
from subgame.formats.game_declarations import typed_lines
from subgame.formats.game_header import Header, named_values
from subgame.formats.game_lines import label, split, split_suffix
from subgame.formats.game_writer import head_lines, parameter_lines, player_labels
from subgame.games.continuous import ContinuousGame, Interval, Variable
from subgame.games.pool import PoolBuilder

MAX_VARIABLES = 60
MAX_VALUES = 100  # of one finite choice or type
_RANGES = "Write it like 'q in [0, inf)', 'v uniform [0, 1]' or 'e = in, out'."
_INFINITE = re.compile(r"([-−+]?)\s*(?:inf|infinity|oo|∞)", re.IGNORECASE)


def read(header: Header) -> ContinuousGame:
    if not header.players:
        raise GameError("the players are not named", "Add: players: Ann, Bob", line=header.body[0].number)
    if extra := header.upfront or next(iter(header.parts.values()), None):
        raise GameError("this belongs in a tree", "Put it in the payoff formulas.", line=extra.number)
    return _Reader(header).read()


def write(game: ContinuousGame) -> str:
    players = player_labels(game)
    lines = [*head_lines(game), f"players: {', '.join(players)}", *parameter_lines(game)]
    for one in game.types:
        lines.append(
            f"types {'nature' if one.player is None else players[one.player]}: {one.range_text(True)}"
        )
    lines += [f"prior: {game.prior}"] * bool(game.prior)
    for move in game.moves:
        seen = f" sees {', '.join(move.sees)}" * bool(move.sees)
        lines.append(f"actions {players[move.player or 0]}{seen}: {move.range_text()}")
    lines += [f"let {name} = {formula}" for name, formula in game.definitions.items()]
    lines += [f"payoff {name}: {formula}" for name, formula in zip(players, game.payoffs, strict=True)]
    return "\n".join(lines) + "\n"


class _Reader:
    def __init__(self, header: Header) -> None:
        self.header = header
        self.pool = PoolBuilder()
        self.parameters: list[str] = []
        self.definitions: dict[str, Expression] = {}
        self.defined_at: dict[str, int] = {}
        self.types: list[Variable] = []
        self.moves: list[Variable] = []
        self.words: dict[str, None] = {}
        self.formulas: dict[int | None, Expression] = {}  # None is the prior

    @property
    def variables(self) -> list[str]:
        return [one.name for one in (*self.types, *self.moves)]

    def read(self) -> ContinuousGame:
        header = self.header
        for number, text in header.definitions:
            with located(line=number):
                for name, value in named_values(text):
                    self.define(name, value, number)
        readers = {"types": self.type, "actions": self.action, "prior": self.prior, "payoff": self.payoff}
        for kind, lines in typed_lines(header).items():
            if kind == "prior":
                self.check_definitions()
            for line, subject, value in lines:
                with located(line=line.number):
                    readers[kind](subject, value)
        last = header.body[-1].number
        if not self.moves:
            raise GameError("nobody has a choice", "Add a line like 'actions Ann: q in [0, 1]'.", line=last)
        for player, name in enumerate(header.players):
            if player not in self.formulas:
                raise GameError(f"{name} has no payoff", f"Add 'payoff {name}: ...'.", line=last)
        return ContinuousGame(
            players=tuple(header.players),
            pool=self.pool.finish(),
            title=header.title,
            description=header.description,
            types=tuple(self.types),
            moves=tuple(self.moves),
            payoffs=tuple(self.formulas[player] for player in range(len(header.players))),
            definitions=self.definitions,
            prior=self.formulas.get(None),
            words=tuple(self.words),
        )

    def define(self, name: str, text: str | None, line: int) -> None:
        """A parameter if it is plain arithmetic on parameters, and otherwise the name of a formula."""
        self.require_free(name)
        formula = None if text is None else parse_symbolic(text)
        if formula is None or (set(formula.names) <= set(self.parameters) and _is_rational(formula)):
            self.pool.define(name, text)
            self.parameters.append(name)
        else:
            self.definitions[name], self.defined_at[name] = formula, line

    def check_definitions(self) -> None:
        known = [*self.parameters, *self.variables, *self.words]
        for name, formula in self.definitions.items():
            with located(line=self.defined_at[name]):
                if late := [x for x in formula.names if x in self.definitions and x not in known]:
                    raise GameError(
                        f"{late[0]} is used before it is defined", "Define it on an earlier line."
                    )
                self.require_known(formula, known)
            known.append(name)

    def require_free(self, name: str) -> None:
        if name in (*self.parameters, *self.definitions, *self.variables, *self.words):
            raise GameError(f"the name {name} is in use already", "Choose another.")

    def require_known(self, formula: Expression, known: Collection[str]) -> Expression:
        for name in formula.names:
            if name not in known:
                remedy = f"{did_you_mean(name, known, 'names')} A parameter is declared with 'let {name}'."
                raise GameError(f"'{name}' means nothing here", remedy)
        named = {
            one.name for one in (*self.types, *self.moves) if {x.text for x in one.values} & set(self.words)
        }
        if word := _used_as_number(formula.term, named | set(self.words)):
            raise GameError(
                f"{word} is named, but is used as a number", "Compare it, as in: 1 if e = enter else 0"
            )
        return formula

    def player(self, name: str) -> int:
        return find_label(label(name), self.header.players, "player")

    def type(self, subject: str, text: str) -> None:
        hidden = subject.lower() in ("nature", "chance") and subject not in self.header.players
        self.types.append(self.variable(text, None if hidden else self.player(subject), (), drawn=True))

    def action(self, subject: str, text: str) -> None:
        mover, *seen = split(subject, r"\s(?:sees|observes)\s")
        player, sees = self.player(mover), list[str]()
        for name in (name for listed in seen for name in split(listed, r",|\sand\s")):
            theirs = [x.name for x in self.moves if self.header.players[x.player or 0] == label(name)]
            if name not in self.variables and not theirs:
                raise GameError(
                    f"'{name[:40]}' is no type or earlier action", did_you_mean(name, self.variables)
                )
            sees += [name] if name in self.variables else theirs
        own = [one for one in (*self.types, *self.moves) if one.player == player]
        knows = frozenset(sees).union(*({one.name, *one.knows} for one in own))
        self.moves.append(
            replace(self.variable(text, player, knows), sees=tuple(dict.fromkeys(sees)), knows=knows)
        )

    def prior(self, subject: str, text: str) -> None:
        if None in self.formulas or any(one.odds for one in self.types):
            raise GameError("the types have probabilities already", "Give them once.")
        known = [*self.parameters, *self.words, *(one.name for one in self.types if one.values)]
        self.formulas[None] = self.require_known(parse_symbolic(text), known)

    def payoff(self, subject: str, text: str) -> None:
        if (player := self.player(subject)) in self.formulas:
            raise GameError(f"{subject} has two payoffs", "Join them: 'x if ... else y'.")
        known = [*self.parameters, *self.variables, *self.words, *self.definitions]
        self.formulas[player] = self.require_known(parse_symbolic(text), known)

    def variable(
        self, text: str, player: int | None, knows: Collection[str], drawn: bool = False
    ) -> Variable:
        if len(self.variables) >= MAX_VARIABLES:
            raise GameError(f"there are over {MAX_VARIABLES} types and actions", "Use fewer.")
        match = re.fullmatch(rf"({NAME})(?:\s*=|\s+(in|uniform)(?=\s*[\[(]))\s*(.*)", text, re.IGNORECASE)
        if not match:
            raise GameError(f"cannot read '{text[:40]}'", _RANGES)
        name, word, rest = match.groups()
        self.require_free(name)
        if not word:
            return self.listed(name, player, split(rest, ","), drawn)
        if (word.lower() == "uniform") != drawn:
            cause = (
                "a type on an interval needs its distribution" if drawn else "a choice is not drawn by chance"
            )
            raise GameError(cause, f"Write: {name} {'uniform' if drawn else 'in'} {rest[:40]}")
        interval = self.interval(name, rest, knows)
        if drawn and not (interval.low and interval.high):
            raise GameError(f"{name} cannot be uniform on an endless interval", "Give it two finite ends.")
        return Variable(name, player, interval)

    def interval(self, name: str, text: str, knows: Collection[str]) -> Interval:
        if text[-1] not in "])" or len(texts := split(text[1:-1], "[,;]")) != 2:
            raise GameError(f"cannot read the interval '{text[:40]}'", _RANGES)
        empty = GameError(f"the interval {text[:40]} of {name} is empty", "Put the lower end first.")
        ends: list[Expression | None] = []
        for end, signs in zip(texts, (("-", "−"), ("", "+")), strict=True):
            if (infinite := _INFINITE.fullmatch(end)) and infinite[1] not in signs:
                raise empty
            ends.append(None if infinite else self.within_sight(parse_symbolic(end), knows))
        interval = Interval(ends[0], ends[1], text[0] == "(", text[-1] == ")")
        low, high = (parse_formula(end.text) if end and _is_rational(end) else None for end in ends)
        is_open = interval.open_low or interval.open_high
        if (
            isinstance(low, Fraction)
            and isinstance(high, Fraction)
            and (low >= high if is_open else low > high)
        ):
            raise empty
        return interval

    def within_sight(self, formula: Expression, knows: Collection[str]) -> Expression:
        """A range may depend on parameters and on what the mover knows."""
        known = [*self.parameters, *knows]
        for name, inner in self.definitions.items():
            known += [name] * (set(inner.names) <= set(known))
        if unseen := [
            x for x in formula.names if x not in known and x in (*self.variables, *self.definitions)
        ]:
            raise GameError(
                f"the range depends on {unseen[0]}, which the mover does not know", "Add it after 'sees'."
            )
        return self.require_known(formula, known)

    def listed(self, name: str, player: int | None, items: list[str], drawn: bool) -> Variable:
        if re.fullmatch(r"[\[(].*,.*", items[0]):
            raise GameError(f"an interval follows '{'uniform' if drawn else 'in'}', not '='", _RANGES)
        pairs = [split_suffix(item, "(") if drawn else (item, None) for item in items]
        texts = [
            x
            for item, _ in pairs
            for x in (map(formula_text, listed_numbers(item)) if ".." in item else [item])
        ]
        odds = [self.within_sight(parse_symbolic(p), ()) for _, p in pairs if p]
        if odds and len(odds) != len(texts):
            raise GameError("a type has no probability", "Write it like 'strong (9/10)', or leave all out.")
        if len(texts) > MAX_VALUES or len(set(texts)) < len(texts):
            raise GameError(
                f"{name} has a value twice, or over {MAX_VALUES} values",
                "List each once, or use an interval.",
            )
        named = [x for x in texts if re.fullmatch(NAME, x) and x not in (*self.parameters, *self.definitions)]
        if named and len(named) < len(texts):
            raise GameError(
                f"{name} has both words and numbers as values",
                f"If {named[0]} is a number, add: let {named[0]}",
            )
        if clash := [x for x in named if x in (name, *self.variables)]:
            raise GameError(f"{clash[0]} names both a list and a value", "Rename one.")
        self.words |= dict.fromkeys(named)
        values = [
            Expression(x, x, (x,)) if named else self.within_sight(parse_symbolic(x), ()) for x in texts
        ]
        return Variable(name, player, values=tuple(values), odds=tuple(odds))


def _is_rational(formula: Expression) -> bool:
    """Whether fractions in give a fraction out."""
    with suppress(GameError):
        parse_formula(formula.text)
        return not re.search(r"(\^|\*\*)(?! ?[0-9]+(?![0-9.]))", formula.text)
    return False


def _used_as_number(term: object, named: Collection[str]) -> str | None:
    if not isinstance(term, tuple):
        return term if isinstance(term, str) and term in named else None
    kind, first, *rest = term
    parts = [first, *(part[1] if kind in ("chain", "compare") else part for part in rest)]
    if kind == "compare" and all(sign in ("==", "!=") for sign, _ in rest) and all(x in named for x in parts):
        return None
    return next(filter(None, (_used_as_number(part, named) for part in parts)), None)
