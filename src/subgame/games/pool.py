"""The pool of distinct values that a game's payoffs and probabilities index, and its parameters."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from subgame.base.errors import GameError, did_you_mean, located, near_miss
from subgame.base.expressions import Expression, Formula, as_formula, as_number, formula_text
from subgame.base.voice import option
from subgame.games.decimals import Decimals


@dataclass(frozen=True, eq=False)
class Pool:
    """`parameters` maps a name to its number, to a formula in earlier names, or to None while unset."""

    formulas: Sequence[Formula]
    parameters: Mapping[str, Formula | None] = field(default_factory=dict)
    first_uses: Mapping[str, str] = field(default_factory=dict)  # of undeclared names, which may be typos
    assumptions: tuple[Expression, ...] = ()  # conditions on the parameters

    @property
    def unset(self) -> tuple[str, ...]:
        return tuple(name for name, value in self.parameters.items() if value is None)

    @property
    def decimals(self) -> Decimals | None:
        """The numbers, if they came as a large array. Asking for `values` then takes long."""
        return self.formulas if isinstance(self.formulas, Decimals) else None

    @cached_property
    def is_rational(self) -> bool:
        """False where the values are formulas, as they are while a parameter is varied."""
        return bool(self.decimals) or all(isinstance(value, Fraction) for value in self.values)

    def with_parameters(self, settings: Mapping[str, object]) -> Pool:
        """A copy with these parameters filled in; None unsets one."""
        parameters = dict(self.parameters)
        for name, value in settings.items():
            if name not in parameters:
                raise GameError(
                    f"this game has no parameter '{name}'", did_you_mean(name, parameters, "parameters")
                )
            with located(f"the value of {name}"):
                parameters[name] = None if value is None else as_number(value)
        return replace(self, parameters=parameters).assuming(self.assumptions)

    def assuming(self, assumptions: Iterable[Expression]) -> Pool:
        """A copy under these conditions. One that the values given so far make false is refused."""
        pool, known = replace(self, assumptions=tuple(assumptions)), dict[str, Fraction]()
        for name, formula in self.parameters.items() if pool.assumptions else ():
            if formula is not None and known.keys() >= set(getattr(formula, "names", ())):
                known[name] = _value(formula, known)
        for condition in pool.assumptions:
            if unknown := [name for name in condition.names if name not in self.parameters]:
                remedy = near_miss(unknown[0], self.parameters) or f"Declare it with: let {unknown[0]}"
                raise GameError(f"'assume {condition}' names {unknown[0]}, which is no parameter", remedy)
            if known.keys() >= set(condition.names) and not _value(condition, known):
                at = ", ".join(f"{name} = {known[name]}" for name in condition.names)
                raise GameError(
                    f"the assumption {condition} is false{f' at {at}' * bool(at)}", "Change one of the two."
                )
        return pool

    def evaluate(self, given: Mapping[str, Any]) -> list[Any]:
        """Every formula's value, with `given` (numbers of any ordered field) before the defaults."""
        known = self.known(given)
        return [_value(formula, known) for formula in self.formulas]

    def known(self, given: Mapping[str, Any]) -> dict[str, Any]:
        """Every parameter's value, likewise."""
        known: dict[str, Any] = {}
        for name, formula in self.parameters.items():
            if name in given:
                known[name] = given[name]
            elif formula is None:
                raise self._no_value(name)
            else:
                with located(f"the value of {name}"):
                    known[name] = _value(formula, known)
        return known

    def spelling_hint(self, name: str) -> str:
        """'Did you mean ...?' if a parameter that has a value is spelt nearly like this one."""
        return near_miss(name, [other for other, value in self.parameters.items() if value is not None])

    def _no_value(self, name: str) -> GameError:
        return GameError(
            f"the parameter {name} has no value",
            f"Give it one with {option('set', name + '=VALUE')}. {self.spelling_hint(name)}".rstrip(),
            self.first_uses.get(name, ""),
        )

    @cached_property
    def values(self) -> tuple[Fraction, ...]:
        return tuple(self.evaluate({}))

    def text(self, index: int) -> str:
        """An entry's number, or its formula while a parameter is unset."""
        return formula_text(self.formulas[index] if self.unset or self.decimals else self.values[index])


def _value(formula: Formula, known: Mapping[str, Any]) -> Any:
    if not isinstance(formula, Expression):
        return formula
    try:
        return formula.evaluate(known)
    except ZeroDivisionError:
        at = ", ".join(f"{name} = {known[name]}" for name in formula.names)
        raise GameError(f"{formula} divides by zero at {at}", "Choose another value.") from None


class PoolBuilder:
    """Collects values without repeats. A name that nothing defines becomes an unset parameter."""

    def __init__(self, parameters: Mapping[str, object] | None = None) -> None:
        self.place = ""  # in a file, kept up to date by its reader
        self._first_uses: dict[str, str] = {}
        self._formulas: list[Formula] = []
        self._index: dict[object, int] = {}
        self._seen: dict[tuple[type, object], int] = {}
        self._parameters: dict[str, Formula | None] = {}
        for name, value in (parameters or {}).items():
            self.define(name, value)

    def define(self, name: str, value: object) -> None:
        formula = None if value is None else as_formula(value)
        if formula is not None:
            self._declare(formula)
        if name in self._parameters:
            raise GameError(
                f"{name} is defined twice, or after its first use", "Define it once, before it is used."
            )
        self._parameters[name] = formula

    def add(self, value: object) -> int:
        """The index of a number, a formula, or the text of either."""
        quick = isinstance(value, str | int | float)
        if quick and (index := self._seen.get((type(value), value))) is not None:
            return index
        formula = as_formula(value)
        self._declare(formula)
        key = formula.text if isinstance(formula, Expression) else formula.as_integer_ratio()  # quick to hash
        if (index := self._index.setdefault(key, len(self._formulas))) == len(self._formulas):
            self._formulas.append(formula)
        if quick:
            self._seen[type(value), value] = index
        return index

    def add_all(self, values: Iterable[object]) -> tuple[int, ...]:
        return tuple(map(self.add, values))

    def finish(self) -> Pool:
        return Pool(tuple(self._formulas), dict(self._parameters), dict(self._first_uses))

    def _declare(self, formula: Formula) -> None:
        if isinstance(formula, Expression):
            for name in formula.names:
                if name not in self._parameters:
                    self._parameters[name], self._first_uses[name] = None, self.place
