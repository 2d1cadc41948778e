"""Where evolution and learning lead."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from subgame.api.loading import Source, as_analysable
from subgame.evolution.contest import Contest, contest_of
from subgame.evolution.finite.process import process_of
from subgame.evolution.forecast import DEFAULT_GENERATIONS, Question, forecast
from subgame.evolution.learning import RULES, Choices, Learning, learn_by
from subgame.evolution.starts import read_start
from subgame.model.budget import DEFAULT_TIME_LIMIT, Budget
from subgame.model.errors import GameError, did_you_mean
from subgame.model.game import Game
from subgame.model.labels import find_label
from subgame.model.options import count_option, number_option
from subgame.model.table import Table

__all__ = ["evolve", "learn"]

DEFAULT_ROUNDS = 1000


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
    loaded = as_analysable(game, budget)
    if vary is not None or loaded.pool.unset:
        remedy = "Give each parameter a value with --set, and leave out --vary."
        _refuse("needs numbers", remedy, start=start, size=size, samples=samples, explain=explain or None)
        from subgame.parametric.evolution import vary_evolution

        return vary_evolution(loaded, vary, assortment, budget, populations, ess)
    table, notes = _table_of(loaded, budget)
    contest = contest_of(table, number_option("--assortment", assortment, most=1), populations)
    question = Question(
        only_ess=ess,
        explain=explain,
        samples=None if samples is None else count_option("--samples", samples, 0),
        start=None if start is None else read_start(contest, start),
        generations=DEFAULT_GENERATIONS
        if generations is None
        else count_option("--generations", generations),
        time=None if time is None else number_option("--time", time),
        mutation=number_option("--mutation", mutation or 0, most=1 if time is None else None),
        background=None if background is None else number_option("--background", background, least=None),
        runs=count_option("--runs", runs or 0, 0),
        seed=count_option("--seed", seed, 0),
    )
    if question.time == 0:
        raise GameError("--time is 0", "Give a positive number.")
    if size is not None:
        strength = number_option("--selection", 1 if selection is None else selection)
        name = str(process or "moran").lower()
        finite = process_of(contest, name, size, strength, question.background)
        question = replace(question, process=finite)
    result = forecast(contest, question, budget)
    notes += _who_meets_whom(contest, asked=populations is not None)
    return replace(result, game=loaded, notes=notes + result.notes)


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
    budget, rule = Budget(time_limit), str(rule).lower()
    if rule not in RULES:
        raise GameError(f"there is no learning rule '{rule}'", did_you_mean(rule, RULES, "rules"))
    if alternate and rule != "best-reply":
        raise GameError("only best replies can alternate", "Add --rule best-reply.")
    loaded = as_analysable(game, budget)
    table, notes = _table_of(loaded, budget)
    first = (0,) * len(table.players) if start is None else _first_round(table, start)
    result = learn_by(
        table,
        rule,
        first,
        count_option("--rounds", rounds),
        alternate,
        count_option("--seed", seed, 0),
        budget,
    )
    return replace(result, game=loaded, notes=notes)


def _table_of(game: Game, budget: Budget) -> tuple[Table, tuple[str, ...]]:
    if isinstance(game, Table):
        return game, ()
    from subgame.concepts.dominance import table_within

    table = table_within(game, reduced=True, budget=budget)
    return table, ("This game is a tree, so its reduced normal form is used: a strategy is a whole plan.",)


def _who_meets_whom(contest: Contest, asked: bool) -> tuple[str, ...]:
    table = contest.table
    if not contest.single:
        each = "two populations" if len(table.players) == 2 else f"{len(table.players)} populations"
        why = "As asked, the table" if asked else "The table is not symmetric, so it"
        return (f"{why} is treated as {each}, one for each player.",)
    if any(set(own) != set(contest.labels) for own in table.strategies):
        return (f"The payoffs are symmetric, so all strategies go by the names of {table.players[0]}'s.",)
    return ()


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
