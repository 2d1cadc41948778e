"""A game that is played again and again."""

from __future__ import annotations

import os
from collections.abc import Iterable, Sequence
from fractions import Fraction
from typing import TYPE_CHECKING

from subgame.api.loading import Source, as_game
from subgame.base.budget import DEFAULT_TIME_LIMIT, Budget, Seconds
from subgame.base.errors import GameError
from subgame.base.numbers import ONE, number_text
from subgame.base.options import count_option, number_option
from subgame.base.voice import command, option
from subgame.games.alike import AlikeGame
from subgame.games.continuous import ContinuousGame
from subgame.games.forms import simultaneous_table
from subgame.games.table import Table
from subgame.repeated.answering import repeat_table
from subgame.repeated.limited import MAX_LENGTH
from subgame.repeated.questions import Actions, Given, Named, Questions, named
from subgame.repeated.repetition import Repetition
from subgame.repeated.tournament import Horizon

if TYPE_CHECKING:
    from subgame.repeated.formulas.report import FormulaRepetition

MAX_ROUNDS = 10_000
TOURNAMENT_ROUNDS = 200  # as in Axelrod's first


def repeat(
    game: Source,
    *strategies: Given,
    rounds: int | None = None,
    discount: object = None,
    noise: object = 0,
    cooperate: Actions | None = None,
    punish: Actions | None = None,
    punish_for: int | None = None,
    test: Given | Sequence[Given] | None = None,
    payoff_set: bool = False,
    sustain: str | Iterable[object] | None = None,
    tournament: bool = False,
    explain: bool = False,
    time_limit: Seconds = DEFAULT_TIME_LIMIT,
) -> Repetition | FormulaRepetition:
    """The patience that cooperation needs, what can be sustained, and what strategies earn.

    Args:
        game: The stage game, or anything that `load` takes.
        *strategies: The strategies to compare: names such as "tit-for-tat", files, or a file's text.
        rounds: The game ends after this many rounds.
        discount: Each round counts this many times the one before.
        noise: How often a move comes out the other way, when strategies are compared.
        cooperate: The outcome to keep up: an action for each player.
        punish: What follows a deviation: an action for each player.
        punish_for: Cooperation resumes after this many rounds of punishment.
        test: A strategy for everyone, or one for each player, to be tested at every discount factor.
        payoff_set: Find the feasible payoffs, the minimax point, and with `discount` the equilibrium payoffs.
        sustain: A payoff per round for each player. The report says whether an equilibrium pays that.
        tournament: Rank the strategies. By default all that are built in take part, over 200 rounds.
        explain: Add the working.
        time_limit: Seconds, or None for no limit. At the limit or on Ctrl-C, the result holds what was found.

    Returns:
        A report. Its `threshold` and `holds` are about the trigger strategy, and its `nash_for` and
        `perfect_for` about the one tested.

    Examples:
        >>> dilemma = subgame.table_from_arrays([[3, 0], [5, 1]], [[3, 5], [0, 1]])
        >>> subgame.repeat(dilemma).to_dict()["threshold"]
        '1/2'
        >>> subgame.repeat(dilemma, test="tit-for-tat").to_dict()["nash_for"]
        [['2/3', '1']]
    """
    budget, stage = Budget(time_limit), as_game(game)
    if tournament and rounds is None and discount is None:
        rounds = TOURNAMENT_ROUNDS
    asked = Questions(
        strategies=tuple(map(named, strategies)),
        horizon=_horizon(rounds, discount),
        noise=number_option(option("noise"), noise, most=1),
        cooperate=cooperate,
        punish=punish,
        punish_for=None
        if punish_for is None
        else count_option(option("punish-for"), punish_for, most=MAX_LENGTH),
        test=_tested(test),
        payoff_set=bool(payoff_set),
        sustain=None if sustain is None else _payoffs(sustain),
        tournament=bool(tournament),
        explain=bool(explain),
    )
    endless = {"punish-for": punish_for, "test": test, "payoff-set": payoff_set, "sustain": asked.sustain}
    if rounds is not None and (flag := next((name for name, given in endless.items() if given), None)):
        remedy = f"Add {option('discount', 'D')}." if tournament else f"Leave out {option('rounds')}."
        raise GameError(f"{option(flag)} is about the game without a last round", remedy)
    if isinstance(stage, AlikeGame) and not stage.interval:
        stage = stage.finite_form()
    stage = simultaneous_table(stage) or stage
    if not (
        isinstance(stage, AlikeGame) or (isinstance(stage, Table | ContinuousGame) and stage.players[1:])
    ):
        raise GameError(
            "only a table or a game of continuous choices, with two or more players, can be repeated here",
            f"To play a tree many times, use: {command('match')}",
        )
    asked.require_fit(len(stage.players))
    if isinstance(stage, Table) and not stage.pool.unset:
        return repeat_table(stage, asked, budget)
    from subgame.repeated.formulas.report import repeat_formulas

    return repeat_formulas(stage, asked, budget)


def _horizon(rounds: int | None, discount: object) -> Horizon | None:
    if rounds is None and discount is None:
        return None
    factor = ONE if discount is None else number_option(option("discount"), discount, least=None)
    if not 0 <= factor <= 1:
        raise GameError(
            f"the discount factor is {number_text(factor):.40}",
            "Give a number from 0 to 1, and below 1 unless there is a last round.",
        )
    if rounds is None and factor == 1:
        raise GameError(
            "a discount factor of 1 gives no finite total", f"Choose one below 1, or add {option('rounds')}."
        )
    return Horizon(
        None if rounds is None else count_option(option("rounds"), rounds, most=MAX_ROUNDS), factor
    )


def _tested(given: Given | Sequence[Given] | None) -> tuple[Named, ...]:
    if given is None:
        return ()
    if isinstance(given, str) and "\n" not in given and not os.path.isfile(given):
        given = [name.strip() for name in given.split(",")]
    return tuple(map(named, [given] if isinstance(given, str) or not isinstance(given, Sequence) else given))


def _payoffs(given: str | Iterable[object]) -> tuple[Fraction, ...]:
    if isinstance(given, str) or not isinstance(given, Iterable):
        text = str(given).strip()
        given = (text[1:-1] if text.startswith("(") and text.endswith(")") else text).split(",")
    return tuple(number_option(option("sustain"), payoff, least=None) for payoff in given)
