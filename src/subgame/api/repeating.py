"""A table that is played again and again."""

from __future__ import annotations

from collections.abc import Sequence

from subgame.api.loading import Source, as_game
from subgame.arena.equilibria import known_equilibria
from subgame.arena.machines import MACHINES
from subgame.arena.repeated import Horizon, Pairing, Repetition, pairings
from subgame.arena.trigger import Cell, find_trigger
from subgame.model.budget import Budget
from subgame.model.errors import GameError, did_you_mean, located
from subgame.model.labels import find_label
from subgame.model.numbers import ONE
from subgame.model.options import count_option, number_option
from subgame.model.table import Table

__all__ = ["repeat"]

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
    """The discount factor from which a trigger strategy holds, and, given `rounds` or a `discount`, what
    the classic strategies earn against each other. `cooperate` and `punish` name an action for each player.
    """
    table = as_game(game)
    if not isinstance(table, Table) or len(table.players) < 2:
        raise GameError(
            "only a table with two or more players can be repeated here",
            "To play a tree many times, use: subgame match",
        )
    horizon, slip = _horizon(rounds, discount), number_option("--noise", noise, most=1)
    strategies = tuple(str(name).lower() for name in strategies)
    for name in strategies:
        if name not in MACHINES:
            raise GameError(f"there is no strategy '{name}'", did_you_mean(name, MACHINES, "strategies"))
    trigger = find_trigger(table, _cell(table, cooperate, "--cooperate"), _cell(table, punish, "--punish"))
    names: tuple[str, ...] = ()
    results: tuple[Pairing, ...] = ()
    if horizon and trigger and len(table.players) == 2:
        names = tuple(dict.fromkeys(strategies or USUAL_STRATEGIES))
        results = pairings(table, trigger.roles, names, horizon, slip)
    elif strategies or slip:
        if len(table.players) > 2:
            raise GameError("strategies are compared exactly for two players", "Use: subgame match")
        if horizon is None:
            raise GameError("comparing strategies needs a length of play", "Add --rounds N or --discount D.")
        raise GameError("it is unclear what cooperating means in this game", "Say it with --cooperate A,B.")
    unravels = rounds is not None and _has_one_equilibrium(table)
    return Repetition(table, trigger, horizon, slip, names, results, unravels)


def _has_one_equilibrium(table: Table) -> bool:
    answer = known_equilibria(table, Budget())
    return answer.complete and len(answer.equilibria) == 1


def _horizon(rounds: int | None, discount: object) -> Horizon | None:
    if rounds is None and discount is None:
        return None
    factor = ONE if discount is None else number_option("--discount", discount, most=1)
    if rounds is None and factor == 1:
        raise GameError(
            "a discount factor of 1 gives no finite total", "Choose one below 1, or add --rounds."
        )
    return Horizon(None if rounds is None else count_option("--rounds", rounds, most=MAX_ROUNDS), factor)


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
