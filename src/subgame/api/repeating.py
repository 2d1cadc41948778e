"""A table that is played again and again."""

from __future__ import annotations

from collections.abc import Sequence

from subgame.api.loading import Source, as_finite
from subgame.base.budget import Budget
from subgame.base.errors import GameError, did_you_mean, located
from subgame.base.labels import find_label
from subgame.base.numbers import ONE
from subgame.base.options import count_option, number_option
from subgame.base.voice import command, option
from subgame.games.table import Table
from subgame.nash.known import known_equilibria
from subgame.repeated.machines import MACHINES
from subgame.repeated.repetition import Horizon, Pairing, Repetition, pairings
from subgame.repeated.trigger import Cell, find_trigger

MAX_ROUNDS = 10_000
USUAL_STRATEGIES = ("tit-for-tat", "grim", "win-stay-lose-shift", "always-cooperate", "always-defect")

Actions = str | Sequence[str]


def repeat(
    game: Source,
    *strategies: str,
    rounds: int | None = None,
    discount: object = None,
    noise: object = 0,
    cooperate: Actions | None = None,
    punish: Actions | None = None,
) -> Repetition:
    """The patience that a trigger strategy needs, and what classic strategies earn.

    Args:
        game: A game, or anything that `load` takes.
        *strategies: The strategies to compare, such as "tit-for-tat" and "grim".
        rounds: Compare them over this many rounds.
        discount: Compare them with each round counting this many times the one before.
        noise: How often a move comes out the other way.
        cooperate: The outcome to keep up: an action for each player.
        punish: What follows a deviation: an action for each player.

    Returns:
        A report with the threshold and any pairings.

    Examples:
        >>> dilemma = subgame.table_from_arrays([[3, 0], [5, 1]], [[3, 5], [0, 1]])
        >>> subgame.repeat(dilemma).to_dict()["threshold"]
        '1/2'
    """
    table = as_finite(game)
    if not isinstance(table, Table) or len(table.players) < 2:
        raise GameError(
            "only a table with two or more players can be repeated here",
            f"To play a tree many times, use: {command('match')}",
        )
    horizon, slip = _horizon(rounds, discount), number_option(option("noise"), noise, most=1)
    strategies = tuple(str(name).lower() for name in strategies)
    for name in strategies:
        if name not in MACHINES:
            raise GameError(f"there is no strategy '{name}'", did_you_mean(name, MACHINES, "strategies"))
    trigger = find_trigger(
        table, _cell(table, cooperate, option("cooperate")), _cell(table, punish, option("punish"))
    )
    names: tuple[str, ...] = ()
    results: tuple[Pairing, ...] = ()
    if horizon and trigger and len(table.players) == 2:
        names = tuple(dict.fromkeys(strategies or USUAL_STRATEGIES))
        results = pairings(table, trigger.roles, names, horizon, slip)
    elif strategies or slip:
        if len(table.players) > 2:
            raise GameError("strategies are compared exactly for two players", f"Use: {command('match')}")
        if horizon is None:
            raise GameError(
                "comparing strategies needs a length of play",
                f"Add {option('rounds', 'N')} or {option('discount', 'D')}.",
            )
        raise GameError(
            "it is unclear what cooperating means in this game", f"Say it with {option('cooperate', 'A,B')}."
        )
    unravels = rounds is not None and _has_one_equilibrium(table)
    return Repetition(table, trigger, horizon, slip, names, results, unravels)


def _has_one_equilibrium(table: Table) -> bool:
    answer = known_equilibria(table, Budget())
    return answer.complete and len(answer.equilibria) == 1


def _horizon(rounds: int | None, discount: object) -> Horizon | None:
    if rounds is None and discount is None:
        return None
    factor = ONE if discount is None else number_option(option("discount"), discount, most=1)
    if rounds is None and factor == 1:
        raise GameError(
            "a discount factor of 1 gives no finite total", f"Choose one below 1, or add {option('rounds')}."
        )
    return Horizon(
        None if rounds is None else count_option(option("rounds"), rounds, most=MAX_ROUNDS), factor
    )


def _cell(table: Table, given: Actions | None, flag: str) -> Cell | None:
    """One action for each player, or one that they all take."""
    if given is None:
        return None
    if isinstance(given, str):
        given = [given] if given in table.strategies[0] else [word.strip() for word in given.split(",")]
    actions = list(given) * (len(table.players) if len(given) == 1 else 1)
    with located(flag):
        if len(actions) != len(table.players):
            raise GameError(f"{len(actions)} actions are given", "Give one for each player, or one for all.")
        own = zip(actions, table.strategies, table.players, strict=True)
        return tuple(find_label(action, labels, "action", player) for action, labels, player in own)
