"""Which parameter varies, over which values, and the game at each of them."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any

from subgame.base.budget import Budget
from subgame.base.errors import GameError, did_you_mean
from subgame.base.expressions import Expression
from subgame.base.reasons import INTERRUPTED, reworded
from subgame.base.voice import command, option
from subgame.catalog import index as catalog
from subgame.dominance.elimination import table_within
from subgame.games.finite import FiniteGame
from subgame.games.pool import Pool
from subgame.games.tree import Tree
from subgame.parametric.cells import Analysis, Cell, Outcome, cells, merged
from subgame.parametric.ranges import EVERYWHERE, Stretch, parse_vary

_GRACE_SECONDS = 3.0


class _Known(Expression):
    """A number of another field, dressed as a formula so that the builders carry it into smaller games."""

    def evaluate(self, values: Mapping[str, Any]) -> Any:
        return self.term


@dataclass(frozen=True)
class Domain:
    """`game` has the parameter `name` unset, and is defined on all of `stretches`."""

    game: FiniteGame
    name: str
    stretches: tuple[Stretch, ...]
    notes: tuple[str, ...] = ()

    def at(self, value: Any) -> Any:
        """The game with numbers in place of its formulas. `value` may be of any ordered field."""
        numbers = self.game.pool.evaluate({self.name: value})
        formulas = (x if isinstance(x, Fraction) else _Known(repr(x), x, ()) for x in numbers)
        return replace(self.game, pool=Pool(tuple(formulas)))

    def tabled(self, budget: Budget, reduced: bool) -> Domain:
        """With a tree's normal form in its place."""
        if not isinstance(self.game, Tree):
            return self
        table = table_within(self.game, reduced, budget)
        note = f"This game is a tree, so its {'reduced ' * reduced}normal form is used."
        return replace(self, game=table, notes=(*self.notes, note))

    def regions(self, analyse: Analysis, budget: Budget) -> tuple[list[Cell], str | None]:
        """The regions from the left, as far as the budget went, and why it ended early."""
        found: list[Cell] = []
        with budget.guard() as stop:
            for stretch in self.stretches:
                for cell in cells(self.name, stretch, analyse, budget):
                    found[-1:] = merged(self.name, [*found[-1:], cell])
        if stop.reason and stop.reason != INTERRUPTED:
            done = f"beyond {found[-1].stretch.text(self.name)}" if found else "yet"
            return found, reworded(stop.reason, f"{stop.reason}, and nothing is known {done}")
        return found, stop.reason


def time_to_check(budget: Budget, stopped: str | None) -> Budget:
    """For setting the regions against direct solves, which gets a moment even once the time is up."""
    return Budget(_GRACE_SECONDS + (0 if stopped else budget.remaining))


def pass_on_stop(stopped: str | None, budget: Budget) -> None:
    """A solver turns Ctrl-C and the time limit into a partial answer; here they end the whole search."""
    if stopped == INTERRUPTED:
        raise KeyboardInterrupt
    if stopped:
        budget.check()


def domain_of(
    game: FiniteGame, vary: str | None, budget: Budget, probabilities: Mapping[str, int] | None = None
) -> Domain:
    """A range that was asked for must hold no bad value. Without one, the bad values are left out.

    `probabilities` names places of the pool that must lie in [0, 1], as those of chance must.
    """
    name, asked = (game.pool.unset[0], None) if vary is None else parse_vary(vary)
    _require_parameter(game, name)
    game = game.with_parameters(**{name: None})
    _require_others_set(game, name)
    whole = asked or EVERYWHERE
    pieces: list[Cell] = []
    with budget.guard() as stop:
        pieces = merged(
            name, cells(name, whole, lambda value: _health(game, name, value, probabilities or {}), budget)
        )
    if stop.reason:
        raise GameError(
            f"{stop.reason} while finding where the game is defined", f"Raise {option('time-limit')}."
        )
    good = tuple(cell.stretch for cell in pieces if not cell.found)
    faults = _fault_texts(name, pieces)
    defined = " and for ".join(stretch.text(name) for stretch in good)
    if not good:
        raise GameError(faults[0], "Correct the formula." if asked is None else "Choose another range.")
    if faults and asked:
        remedy = f"Within this range the game is defined for {defined}"
        raise GameError(faults[0], f"{remedy}; {option('vary', name)} takes every value at which it is.")
    notes = (
        [f"{name} has no value, so it is varied. {option('set', name + '=VALUE')} fixes it."]
        if vary is None
        else []
    )
    if faults:
        notes.append(f"The game is defined only for {defined}: {'; '.join(faults)}.")
    return Domain(game, name, good, tuple(notes))


def _require_others_set(game: FiniteGame, but: str) -> None:
    if others := [name for name in game.pool.unset if name != but]:
        raise GameError(
            f"one parameter can vary at a time, and {', '.join(others)} has no value either",
            f"Add {option('set', others[0] + '=VALUE')}, or cover a grid of several with {command('sweep')}.",
        )


def _require_parameter(game: FiniteGame, name: str) -> None:
    if name in game.pool.parameters:
        return
    grid = command("sweep", option("grid", f"{name}=LOW..HIGH"))
    if not game.pool.parameters and any(name in catalog.defaults(f) for f in catalog.families().values()):
        raise GameError(
            f"'{name}' is not a letter in this game's payoffs or probabilities, so {option('vary')} cannot "
            "follow it",
            f"Where it shapes the game, solve for each value in turn with: {grid}",
        )
    raise GameError(
        f"this game has no parameter '{name}' in its payoffs or probabilities",
        f"{did_you_mean(name, game.pool.parameters, 'parameters')} For one that shapes the game, use: {grid}",
    )


def _health(game: FiniteGame, name: str, value: Any, probabilities: Mapping[str, int]) -> Outcome:
    """What is wrong with the game at this value, or ''."""
    try:
        if broken := _broken_assumption(game.pool, name, value):
            return Outcome(broken, broken)
        numbers = game.pool.evaluate({name: value})
    except GameError as error:
        formula, divides, _ = error.cause.partition(" divides by zero")
        if not divides:
            raise GameError(
                f"the game's formulas are not rational functions of {name} that {option('vary')} can follow",
                "Solve for chosen values with: " + command("sweep", option("grid", f"{name}=LOW..HIGH:STEP")),
            ) from error
        fault = formula + divides
    else:
        faults = [f"{what} leaves [0, 1]" for what, k in probabilities.items() if not 0 <= numbers[k] <= 1]
        fault = next(
            itertools.chain(faults, _chance_faults(game, numbers) if isinstance(game, Tree) else ()), ""
        )
    return Outcome(fault, fault)


def _broken_assumption(pool: Pool, name: str, value: Any) -> str:
    if not pool.assumptions:
        return ""
    truths = zip(
        pool.assumptions, replace(pool, formulas=pool.assumptions).evaluate({name: value}), strict=True
    )
    return next((f"the assumption {condition} is false" for condition, holds in truths if not holds), "")


def _chance_faults(tree: Tree, numbers: list[Any]) -> Iterator[str]:
    for infoset in range(tree.infoset_count, len(tree.widths)):
        odds = [tree.odds[slot - tree.slot_count] for slot in tree.slots(infoset)]
        for action, index in zip(tree.actions(infoset), odds, strict=True):
            if not 0 <= numbers[index] <= 1:
                yield f"the probability of '{action}', {tree.pool.formulas[index]}, leaves [0, 1]"
        if sum(numbers[index] for index in odds) != 1:
            yield f"the probabilities of chance {tree.where(infoset)} do not add up to 1"


def _fault_texts(name: str, pieces: list[Cell]) -> list[str]:
    places: dict[str, list[str]] = {}
    for cell in pieces:
        if fault := cell.found:
            word = "at" if cell.stretch.is_point else "for"
            places.setdefault(fault, []).append(f"{word} {cell.stretch.text(name)}")
    return [f"{fault} {' and '.join(where)}" for fault, where in places.items()]
