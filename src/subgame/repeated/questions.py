"""What is asked about a repeated game, with the options checked."""

from __future__ import annotations

import os
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from pathlib import Path

from subgame.base.errors import GameError, located
from subgame.base.labels import counted, find_label, unique_labels
from subgame.base.numbers import ZERO
from subgame.base.voice import option
from subgame.formats.files import read_text
from subgame.games.automaton import Cell
from subgame.games.table import Table
from subgame.repeated.machines import Roles
from subgame.repeated.strategies import BUILT_IN, Strategy, built_in, built_in_name, require_roles
from subgame.repeated.strategy_file import read_strategy
from subgame.repeated.tournament import Horizon

USUAL_STRATEGIES = ("tit-for-tat", "grim", "win-stay-lose-shift", "always-cooperate", "always-defect")

Actions = str | Sequence[str]
Given = str | os.PathLike[str]


@dataclass(frozen=True)
class Named:
    """A built-in strategy, or the `text` of one, which is read once the table's roles are known."""

    name: str
    text: str | None = None
    place: str = ""

    def in_table(self, table: Table, roles: Roles | None) -> Strategy:
        if self.text is None:
            return built_in(self.name, require_roles(roles))
        with located(self.place):
            return read_strategy(self.text, self.name, table, roles)


def named(given: Given) -> Named:
    """Text of several lines is a strategy itself. A name with an ending or a folder is a file."""
    name = os.fspath(given) if isinstance(given, os.PathLike) else str(given)
    if "\n" in name:
        return Named("the written strategy", name, "the strategy")
    path = Path(os.path.expanduser(name))
    is_built_in = name.lower().partition(":")[0] in BUILT_IN  # its probability may look like a path
    if not is_built_in and "\0" not in name and (path.suffix or len(path.parts) > 1 or os.path.isfile(path)):
        return Named(path.stem, read_text(path), name)
    return Named(built_in_name(name))


def entrants(given: Sequence[Named], table: Table, roles: Roles | None) -> list[Strategy]:
    """Each once, under names that differ."""
    read = [one.in_table(table, roles) for one in dict.fromkeys(given)]
    names = unique_labels(one.name for one in read)
    return [replace(one, name=name) for one, name in zip(read, names, strict=True)]


@dataclass(frozen=True)
class Questions:
    """`test` has one strategy for everyone, or one for each player."""

    strategies: tuple[Named, ...] = ()
    horizon: Horizon | None = None
    noise: Fraction = ZERO
    cooperate: Actions | None = None
    punish: Actions | None = None
    punish_for: int | None = None
    test: tuple[Named, ...] = ()
    payoff_set: bool = False
    sustain: tuple[Fraction, ...] | None = None
    tournament: bool = False
    explain: bool = False

    @property
    def discount(self) -> Fraction | None:
        """That of the game without end, if one is given."""
        return self.horizon.discount if self.horizon and self.horizon.rounds is None else None

    @property
    def about_folk(self) -> bool:
        return self.payoff_set or self.sustain is not None

    @property
    def about_trigger(self) -> bool:
        """The trigger strategy is the subject unless something else is asked."""
        return bool(self.punish_for) or not (self.test or self.about_folk or self.tournament)

    def require_fit(self, players: int) -> None:
        if len(self.test) not in (0, 1, players):
            raise GameError(
                f"{counted(len(self.test), 'strategy', 'strategies')} are given to test",
                "Give one for each player, or one for all.",
            )
        if self.sustain is not None and len(self.sustain) != players:
            raise GameError(
                f"{option('sustain')} has {counted(len(self.sustain), 'payoff')}", "Give one for each player."
            )


def one_each(given: Actions, players: int, whole: Sequence[str] = ()) -> list[str]:
    """One action for each player, from those or from one that they all take. `whole` may hold commas."""
    if isinstance(given, str):
        given = [given] if given in whole else [word.strip() for word in given.split(",")]
    actions = list(given) * (players if len(given) == 1 else 1)
    if len(actions) != players:
        raise GameError(f"{len(actions)} actions are given", "Give one for each player, or one for all.")
    return actions


def cell_named(table: Table, given: Actions | None, flag: str) -> Cell | None:
    if given is None:
        return None
    with located(option(flag)):
        actions = one_each(given, len(table.players), table.strategies[0])
        own = zip(actions, table.strategies, table.players, strict=True)
        return tuple(find_label(action, labels, "action", player) for action, labels, player in own)
