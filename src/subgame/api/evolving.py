"""Where evolution and learning lead."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING

from subgame.alike.populations import population_of
from subgame.api.loading import Source, as_analysable, open_source
from subgame.base.budget import DEFAULT_TIME_LIMIT, Budget, Seconds
from subgame.base.errors import GameError, did_you_mean
from subgame.base.labels import find_label
from subgame.base.options import count_option, number_option
from subgame.base.voice import option
from subgame.evolution.finite.process import process_of
from subgame.evolution.flow import Flow
from subgame.evolution.forecast import DEFAULT_GENERATIONS, Question, forecast
from subgame.evolution.learning import RULES, Choices, Learning, learn_by
from subgame.evolution.outcome import Evolution
from subgame.evolution.population_game import PopulationGame, population_game_of
from subgame.evolution.starts import read_start
from subgame.games.alike import AlikeGame
from subgame.games.finite import FiniteGame
from subgame.games.game import Game
from subgame.games.table import Table

if TYPE_CHECKING:
    from subgame.parametric.evolution import VariedEvolution


DEFAULT_ROUNDS = 1000
_SWINGS = 30  # the least that a population runs, in units of its fastest change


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
    time_limit: Seconds = DEFAULT_TIME_LIMIT,
) -> Evolution | VariedEvolution:
    """The rest points of the replicator dynamic, with their stability and basins.

    Args:
        game: A game, or anything that `load` takes.
        assortment: The probability of meeting one's own type.
        populations: 2 gives each player of a symmetric table a population.
        ess: Look only for evolutionarily stable strategies, which is fast on large tables.
        vary: A parameter and its range, like "K=0..1". The result then has `regions`.
        samples: The number of starts from which basins are estimated.
        start: The shares from which to follow a trajectory, like "1/4,3/4".
        generations: How many generations the trajectory lasts; by default 20, or until it arrives.
        time: Follow the trajectory in continuous time instead, for this long; "auto" is until it arrives.
        mutation: The rate of switching to a random strategy.
        background: Fitness that is added to every payoff.
        size: The number of individuals in a finite population.
        process: How a finite population changes: "moran" or "imitation".
        selection: The strength of selection in a finite population.
        runs: Also simulate this many mutants of each kind.
        explain: Say who invades whom, and why.
        seed: For basins and simulations.
        time_limit: Seconds, or None for no limit. At the limit or on Ctrl-C, the result holds what was found.

    Returns:
        The `rest_points`, `basins` and any `trajectory`; or `regions`, if a parameter is varied or unset.

    Examples:
        >>> [point.ess for point in subgame.evolve("hawk-dove").rest_points].count(True)
        1
    """
    budget = Budget(time_limit)
    if start is None:
        _refuse(
            "needs a start", f"Add {option('start')}.", generations=generations, time=time, mutation=mutation
        )
    if size is None:
        _refuse(
            "needs a finite population",
            f"Add {option('size', 'N')}.",
            process=process,
            selection=selection,
            runs=runs,
        )
    if time is not None:
        _refuse(
            "does not go with continuous time",
            "Leave out one of the two.",
            generations=generations,
            size=size,
        )
    if size is None and (start is None or time is not None):
        _refuse("matters only by generations or in the Moran process", "Leave it out.", background=background)
    opened = open_source(game, {})
    in_groups = opened.kind == "alike" and vary is None and populations in (None, 1)
    loaded = opened if in_groups else as_analysable(opened, budget)
    if isinstance(loaded, FiniteGame) and (vary is not None or loaded.pool.unset):
        remedy = f"Give each parameter a value with {option('set')}, and leave out {option('vary')}."
        _refuse("needs numbers", remedy, start=start, size=size, samples=samples, explain=explain or None)
        from subgame.parametric.evolution import vary_evolution

        return vary_evolution(loaded, vary, assortment, budget, populations, ess)
    chance = number_option(option("assortment"), assortment, most=1)
    population_game, notes = _population_game(loaded, chance, populations, budget)
    question = Question(
        only_ess=ess,
        explain=explain,
        samples=None if samples is None else count_option(option("samples"), samples, 0),
        start=None if start is None else read_start(population_game, start),
        generations=DEFAULT_GENERATIONS
        if generations is None
        else count_option(option("generations"), generations),
        time=None if time is None else _length(time, population_game),
        open_ended=generations is None and time in (None, "auto"),
        mutation=number_option(option("mutation"), mutation or 0, most=1 if time is None else None),
        background=None
        if background is None
        else number_option(option("background"), background, least=None),
        runs=count_option(option("runs"), runs or 0, 0),
        seed=count_option(option("seed"), seed, 0),
    )
    if question.time == 0:
        raise GameError(f"{option('time')} is 0", "Give a positive number.")
    if size is not None:
        strength = number_option(option("selection"), 1 if selection is None else selection)
        name = str(process or "moran").lower()
        finite = process_of(population_game, name, size, strength, question.background)
        question = replace(question, process=finite)
    result = forecast(population_game, question, budget)
    return replace(result, game=loaded, notes=notes + result.notes)


def learn(
    game: Source,
    *,
    rule: str = "fictitious",
    rounds: int = DEFAULT_ROUNDS,
    start: str | Sequence[str] | None = None,
    alternate: bool = False,
    seed: int = 0,
    time_limit: Seconds = DEFAULT_TIME_LIMIT,
) -> Learning:
    """Repeated play under one learning rule, and its distance from equilibrium.

    Args:
        game: A game, or anything that `load` takes.
        rule: The learning rule, such as "fictitious" or "best-reply".
        rounds: How many rounds are played.
        start: Each player's strategy in the first round; by default, their first.
        alternate: Let best replies come in turn, instead of all at once.
        seed: For regret matching.
        time_limit: Seconds, or None for no limit. At the limit or on Ctrl-C, the result holds what was found.

    Returns:
        A report whose `series` holds the play over time.

    Examples:
        >>> subgame.learn("matching-pennies", rounds=100).series.times[-1]
        100
    """
    budget, rule = Budget(time_limit), str(rule).lower()
    if rule not in RULES:
        raise GameError(f"there is no learning rule '{rule}'", did_you_mean(rule, RULES, "rules"))
    if alternate and rule != "best-reply":
        raise GameError("only best replies can alternate", f"Add {option('rule', 'best-reply')}.")
    loaded = as_analysable(game, budget)
    table, notes = _table_of(loaded, budget)
    first = (0,) * len(table.players) if start is None else _first_round(table, start)
    result = learn_by(
        table,
        rule,
        first,
        count_option(option("rounds"), rounds),
        alternate,
        count_option(option("seed"), seed, 0),
        budget,
    )
    return replace(result, game=loaded, notes=notes)


def _population_game(
    game: Game, assortment: Fraction, populations: int | None, budget: Budget
) -> tuple[PopulationGame, tuple[str, ...]]:
    if isinstance(game, AlikeGame):
        return population_of(game, Budget(), assortment), ()
    table, notes = _table_of(as_analysable(game, budget), budget)
    made = population_game_of(table, assortment, populations)
    return made, notes + _who_meets_whom(made, asked=populations is not None)


def _table_of(game: FiniteGame, budget: Budget) -> tuple[Table, tuple[str, ...]]:
    if isinstance(game, Table):
        return game, ()
    from subgame.dominance.elimination import table_within

    table = table_within(game, reduced=True, budget=budget)
    return table, ("This game is a tree, so its reduced normal form is used: a strategy is a whole plan.",)


def _who_meets_whom(population_game: PopulationGame, asked: bool) -> tuple[str, ...]:
    table = population_game.game
    assert isinstance(table, Table)
    if not population_game.single:
        each = "two populations" if len(table.players) == 2 else f"{len(table.players)} populations"
        why = "As asked, the table" if asked else "The table is not symmetric, so it"
        return (f"{why} is treated as {each}, one for each player.",)
    if any(set(own) != set(population_game.labels) for own in table.strategies):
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
            raise GameError(f"{option(name)} {problem}", remedy)


def _length(time: object, population_game: PopulationGame) -> Fraction:
    if time != "auto":
        return number_option(option("time"), time)
    length = _SWINGS / Flow(population_game).speed
    return Fraction(round(length)) or length
