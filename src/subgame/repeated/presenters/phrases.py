"""Outcomes, histories and paths of play, in words."""

from __future__ import annotations

import itertools
from collections.abc import Iterable, Sequence

from subgame.base.numbers import Number
from subgame.games.automaton import Cell, Mix
from subgame.games.table import Table
from subgame.render.words import abridged, mix_text, payoffs_text
from subgame.repeated.machines import Roles

_RUNS = 8


def outcome_text(table: Table, cell: Sequence[int]) -> str:
    return f"({', '.join(labels[action] for labels, action in zip(table.strategies, cell, strict=True))})"


def own_play_text(table: Table, player: int, mix: Mix) -> str:
    return mix_text([table.strategies[player][action] for action in mix], list(mix.values()))


def round_text(table: Table, play: Sequence[Mix]) -> str:
    return f"({', '.join(own_play_text(table, k, mix) for k, mix in enumerate(play))})"


def runs_text(rounds: Iterable[str]) -> str:
    """'(C, C) 3 times, (D, D)'."""
    runs = ((text, len(list(same))) for text, same in itertools.groupby(rounds))
    return abridged([text + f" {count} times" * (count > 1) for text, count in runs], _RUNS)


def history_text(table: Table, history: Sequence[Cell]) -> str:
    return f"after {runs_text(outcome_text(table, cell) for cell in history)}" if history else "at the start"


def point_text(payoffs: Iterable[Number]) -> str:
    return f"({payoffs_text(payoffs)})"


def roles_text(table: Table, roles: Roles) -> str:
    text = f"Cooperating is {outcome_text(table, roles.cooperate)}, and defecting is "
    more = " Any other action is answered as a defection." * (max(table.shape) > 2)
    return f"{text}{outcome_text(table, roles.defect)}.{more}"


def standing_text(nash: bool, perfect: bool) -> str:
    if perfect:
        return "a subgame-perfect equilibrium"
    return "a Nash equilibrium, but not subgame perfect" if nash else "not a Nash equilibrium"
