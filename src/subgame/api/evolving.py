"""Where evolution and learning lead."""

from __future__ import annotations

import importlib
import operator
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Any

from subgame.api.loading import Source, as_game
from subgame.build.forms import normal_form
from subgame.evolution.contest import contest_of
from subgame.evolution.finite.process import process_of
from subgame.evolution.forecast import DEFAULT_GENERATIONS, Question, forecast
from subgame.evolution.learning import RULES, Choices, Learning, learn_by
from subgame.evolution.starts import read_start
from subgame.model.budget import DEFAULT_TIME_LIMIT, Budget, OutOfTime
from subgame.model.errors import GameError, did_you_mean, located
from subgame.model.expressions import as_number
from subgame.model.game import Game
from subgame.model.labels import find_label
from subgame.model.numbers import ONE, ZERO, number_text
from subgame.model.table import Table

__all__ = ["evolve", "learn"]

DEFAULT_ROUNDS = 1000
_LARGEST_COUNT = 10**15


def evolve(
    game: Source,
    *,
    assortment: object = 0,
    populations: int | None = None,
    ess: bool = False,
    vary: str | None = None,
    samples: int | None = None,
    start: object = None,
    generations: int | None = None,
    time: object = None,
    mutation: object = None,
    background: object = None,
    size: int | None = None,
    process: str | None = None,
    selection: object = None,
    runs: int | None = None,
    explain: bool = False,
    seed: int = 0,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Any:
    """The rest points of the replicator dynamic, with their stability and basins.

    `start` adds a trajectory, and `size` a finite population. With `vary`, the result has `regions` of a
    parameter instead. docs/populations.md describes the options.
    """
    budget = Budget(time_limit)
    if start is None:
        _refuse("needs a start", "Add --start.", generations=generations, time=time, mutation=mutation)
    if size is None:
        _refuse("needs a finite population", "Add --size N.", process=process, selection=selection, runs=runs)
    if time is not None:
        _refuse(
            "does not go with continuous time",
            "Leave out one of the two.",
            generations=generations,
            size=size,
        )
    if size is None and (start is None or time is not None):
        _refuse("matters only by generations or in the Moran process", "Leave it out.", background=background)
    loaded = as_game(game)
    if vary is not None or loaded.pool.unset:
        remedy = "Give each parameter a value with --set, and leave out --vary."
        _refuse("needs numbers", remedy, start=start, size=size, samples=samples, explain=explain or None)
        varied = importlib.import_module("subgame.parametric.evolution")
        return varied.vary_evolution(loaded, vary, assortment, budget, populations, ess)
    table, notes = _table_of(loaded, budget)
    contest = contest_of(table, _number("assortment", assortment, most=ONE), populations)
    question = Question(
        only_ess=ess,
        explain=explain,
        samples=None if samples is None else _count("samples", samples, 0),
        start=None if start is None else read_start(contest, start),
        generations=DEFAULT_GENERATIONS if generations is None else _count("generations", generations, 1),
        time=None if time is None else _number("time", time),
        mutation=_number("mutation", mutation or 0, most=ONE if time is None else None),
        background=None if background is None else _number("background", background, least=None),
        runs=_count("runs", runs or 0, 0),
        seed=_count("seed", seed, 0),
    )
    if question.time == 0:
        raise GameError("the time is 0", "Give a positive number.")
    if size is not None:
        strength = _number("selection", 1 if selection is None else selection)
        name = (process or "moran").lower()
        finite = process_of(contest, name, _count("size", size, 2), strength, question.background)
        question = replace(question, process=finite)
    if not contest.single:
        each = "two populations" if len(table.players) == 2 else f"{len(table.players)} populations"
        why = "As asked, the table" if populations else "The table is not symmetric, so it"
        notes += (f"{why} is treated as {each}, one for each player.",)
    elif any(set(own) != set(contest.labels) for own in table.strategies):
        notes += (f"The payoffs are symmetric, so all strategies go by the names of {table.players[0]}'s.",)
    result = forecast(contest, question, budget)
    return replace(result, game=loaded, notes=(*notes, *result.notes))


def learn(
    game: Source,
    *,
    rule: str = "fictitious",
    rounds: int = DEFAULT_ROUNDS,
    start: str | Sequence[str] | None = None,
    alternate: bool = False,
    seed: int = 0,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Learning:
    """Repeated play under one learning rule, and its distance from equilibrium.

    `start` names each player's strategy in the first round; by default, their first.
    """
    budget, rule = Budget(time_limit), rule.lower()
    if rule not in RULES:
        raise GameError(f"there is no learning rule '{rule}'", did_you_mean(rule, RULES, "rules"))
    if alternate and rule != "best-reply":
        raise GameError("only best replies can alternate", "Add --rule best-reply.")
    loaded = as_game(game)
    table, notes = _table_of(loaded, budget)
    first = (0,) * len(table.players) if start is None else _first_round(table, start)
    result = learn_by(
        table, rule, first, _count("rounds", rounds, 1), alternate, _count("seed", seed, 0), budget
    )
    return replace(result, game=loaded, notes=notes)


def _table_of(game: Game, budget: Budget) -> tuple[Table, tuple[str, ...]]:
    if isinstance(game, Table):
        return game, ()
    try:
        table = normal_form(game, reduced=True, budget=budget)
    except OutOfTime as error:
        raise GameError(f"{error} while making the normal form", "Raise --time-limit.") from None
    return table, ("This game is a tree, so its reduced normal form is used: a strategy is a whole plan.",)


def _first_round(table: Table, start: str | Sequence[str]) -> Choices:
    names = start.split(";" if ";" in start else ",") if isinstance(start, str) else list(start)
    if len(names) != len(table.players):
        example = "; ".join(own[0] for own in table.strategies)
        raise GameError("the start must name one strategy for each player", f'Write it like "{example}".')
    owners = zip(names, table.strategies, table.players, strict=True)
    return tuple(find_label(name, own, "strategy", player) for name, own, player in owners)


def _refuse(problem: str, remedy: str, **options: object) -> None:
    for name, value in options.items():
        if value is not None:
            raise GameError(f"--{name} {problem}", remedy)


def _number(
    name: str, value: object, least: Fraction | None = ZERO, most: Fraction | None = None
) -> Fraction:
    with located(f"--{name}"):
        number = as_number(value)
    if (least is not None and number < least) or (most is not None and number > most):
        bounds = f"from {least} up" if most is None else f"from {least} to {most}"
        raise GameError(f"the {name} is {number_text(number)}", f"Give a number {bounds}.")
    return number


def _count(name: str, value: Any, least: int) -> int:
    if not hasattr(value, "__index__") or not least <= value <= _LARGEST_COUNT:
        raise GameError(f"--{name} is {value!r:.40}", f"Give a whole number from {least} to 10^15.")
    return operator.index(value)
