"""The analyses that a sweep can run, and how their results become rows."""

from __future__ import annotations

import importlib
import inspect
import json
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from fractions import Fraction
from typing import Any

import numpy as np

from subgame.evolution.outcome import Evolution
from subgame.formats.python_rules import load_object, names_python
from subgame.model.answer import Answer, Equilibrium
from subgame.model.display import Report
from subgame.model.errors import GameError, did_you_mean
from subgame.model.game import Game
from subgame.show.words import mix_text, strategy_text

Row = dict[str, Any]
# A name below, or a function (or 'file.py:name')
# from a game to a report, a mapping, a list of mappings or one value.
Analysis = str | Callable[..., Any]

COMMANDS = ("solve", "evolve", "dominance", "analyse", "info")
# Options of a command that can be axes of the grid, beside the game's own parameters.
_OPTION_AXES = {"solve": ("precision", "epsilon", "seed"), "evolve": ("assortment",)}
_NOT_IN_A_SWEEP = ("vary", "checkpoint", "explain", "time_limit")
_SAID_ELSEWHERE = ("schema", "complete", "stopped", "players")
_SLOTS_WITH_COLUMNS = 40
_SLOTS_IN_WORDS = 2_000


def function_of(analysis: Analysis) -> Callable[..., Any]:
    if callable(analysis):
        return analysis
    if names_python(analysis):
        return load_object(analysis)
    if analysis not in COMMANDS:
        raise GameError(f"there is no analysis '{analysis}'", did_you_mean(analysis, COMMANDS, "analyses"))
    return getattr(importlib.import_module("subgame"), analysis)


def option_axes(analysis: Analysis) -> Collection[str]:
    return _OPTION_AXES.get(analysis, ()) if isinstance(analysis, str) else ()


def check_options(analysis: Analysis, options: Mapping[str, object]) -> None:
    function = function_of(analysis)
    if analysis not in COMMANDS:
        return
    known = [name for name in list(inspect.signature(function).parameters)[1:] if name not in _NOT_IN_A_SWEEP]
    for name in options:
        if name not in known:
            raise GameError(
                f"{analysis} has no option '{name}' in a sweep", did_you_mean(name, known, "options")
            )
    concepts = importlib.import_module("subgame.api.solving").CONCEPTS
    if analysis == "solve" and (concept := str(options.get("concept", "nash")).lower()) not in concepts:
        raise GameError(f"there is no concept '{concept}'", did_you_mean(concept, concepts))


def rows_of(result: Any, by_label: bool) -> list[Row]:
    """`by_label` allows columns named after strategies, which suits games that share their labels."""
    if isinstance(result, Answer):
        return [_equilibrium_row(result, k, found, by_label) for k, found in enumerate(result.equilibria)]
    if isinstance(result, Evolution):
        return [_rest_point_row(result, k, by_label) for k in range(len(result.rest_points))]
    if isinstance(result, Report):
        whole = {name: x for name, x in result.to_dict().items() if name not in _SAID_ELSEWHERE}
        return [dict(_flattened(whole)) if by_label else {name: _cell(x) for name, x in whole.items()}]
    parts = result if isinstance(result, list) else [result]
    return [dict(_flattened(part if isinstance(part, Mapping) else {"value": part})) for part in parts]


def _equilibrium_row(answer: Answer, position: int, found: Equilibrium, by_label: bool) -> Row:
    game, profile = answer.game, found.strategy
    row: Row = {f"payoff_{k}": _cell(payoff) for k, payoff in enumerate(found.payoffs, 1)}
    row |= {"regret": found.regret, "in_continuum": any(position in span for span in answer.continua)}
    if not isinstance(game, Game) or game.slot_count > _SLOTS_IN_WORDS:
        return row
    players = range(len(game.players))
    row |= {f"strategy_{player + 1}": strategy_text(profile, player) for player in players}
    row["support"] = "; ".join(
        ", ".join(_support(game.actions(k), profile.mix(k)) for k in game.infosets_of(player))
        for player in players
    )
    if by_label and game.slot_count <= _SLOTS_WITH_COLUMNS:
        row |= _flattened({name: profile[k] for k, name in enumerate(game.players)})
    for remark in found.remarks:
        row |= {
            name: value for name, value in remark.fields().items() if not isinstance(value, list | Mapping)
        }
    return row


def _rest_point_row(result: Evolution, position: int, by_label: bool) -> Row:
    point, contest = result.rest_points[position], result.contest
    mixes = [
        (own.strategies, point.shares[places])
        for own, places in zip(contest.populations, contest.slices, strict=True)
    ]
    row: Row = {
        "shares": "; ".join(mix_text(*mix) for mix in mixes),
        "support": "; ".join(_support(*mix) for mix in mixes),
        "nash": point.nash,
        "ess": point.ess,
        "stable": point.stable,
        "basin": next((basin.share for basin in result.basins if basin.rest_point == position), None),
        "in_continuum": any(position in continuum.corners for continuum in result.continua),
    }
    if by_label and len(point.shares) <= _SLOTS_WITH_COLUMNS:
        row |= _flattened({"share": dict(zip(contest.labels, point.shares, strict=True))})
    return {name: _cell(value) for name, value in row.items()}


def _support(actions: Sequence[str], chances: Sequence[Any]) -> str:
    return " + ".join(action for action, p in zip(actions, chances, strict=True) if p)


def _flattened(document: Mapping[Any, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    for name, value in document.items():
        if isinstance(value, Mapping):
            yield from _flattened(value, f"{prefix}{name}.")
        else:
            yield f"{prefix}{name}", _cell(value)


def _cell(value: Any) -> Any:
    if isinstance(value, np.generic | np.ndarray):
        value = value.tolist()
    if value is None or isinstance(value, str | int | float | Fraction):
        return value
    return (
        json.dumps(value, default=str, ensure_ascii=False)
        if isinstance(value, list | tuple | Mapping)
        else str(value)
    )
