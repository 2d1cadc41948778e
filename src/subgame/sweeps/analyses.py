"""The analyses that a sweep can run, and their options."""

from __future__ import annotations

import inspect
import os
from collections.abc import Callable, Collection, Mapping
from fractions import Fraction
from pathlib import Path
from typing import Any

import subgame
from subgame.base.errors import GameError, did_you_mean
from subgame.base.voice import option
from subgame.concepts import concept_named
from subgame.formats.profiles import read_document
from subgame.formats.python_rules import load_object, names_python

# A name below, or a function (or 'file.py:name') from a game to a report, a mapping, a list or one value.
Analysis = str | Callable[..., Any]

COMMANDS = ("solve", "evolve", "learn", "dominance", "analyse", "check", "fit", "repeat", "match", "info")
_NOT_IN_A_SWEEP = ("vary", "checkpoint", "log", "explain", "time_limit")
_TRUTH = {"true": True, "false": False}


def function_of(analysis: Analysis) -> Callable[..., Any]:
    if callable(analysis):
        return analysis
    if names_python(analysis):
        if not callable(function := load_object(analysis)):
            raise GameError(f"{analysis} is not a function", "Name one that takes a game.")
        return function
    if analysis not in COMMANDS:
        raise GameError(f"there is no analysis '{analysis}'", did_you_mean(analysis, COMMANDS, "analyses"))
    return getattr(subgame, analysis)


def options_of(function: Callable[..., Any]) -> dict[str, inspect.Parameter]:
    """Everything that it takes after the game."""
    try:
        return dict(list(inspect.signature(function).parameters.items())[1:])
    except ValueError:  # a built-in function
        return {}


def option_named(
    axis: str, options: Collection[str], parameters: Callable[[], Collection[str]]
) -> str | None:
    """The option that an axis of the grid sets, if any. A parameter of the game comes first."""
    if axis.startswith("option."):
        return axis.removeprefix("option.")
    return axis if axis in options and axis not in parameters() else None


def option_value(setting: Fraction | str) -> object:
    if isinstance(setting, str):
        return _TRUTH.get(setting.lower(), setting)
    return int(setting) if setting.denominator == 1 else setting


def call(function: Callable[..., Any], game: Any, options: dict[str, Any], listed: str | None) -> Any:
    """`listed` names the option that the function takes as *arguments, like the agents of a match."""
    given = options.pop(listed, ()) if listed else ()
    arguments = [name.strip() for name in given.split(",")] if isinstance(given, str) else given
    return function(game, *arguments, **options)


def checked_options(
    analysis: Analysis, options: Mapping[str, Any], on_grid: Collection[str]
) -> dict[str, Any]:
    """The options as they travel to a worker: with the content of a file in place of its name."""
    known = options_of(function_of(analysis))
    name = analysis if isinstance(analysis, str) else "the analysis"
    if analysis in COMMANDS:
        known = {key: one for key, one in known.items() if key not in _NOT_IN_A_SWEEP}
    given = [*options, *on_grid]
    for key in given:
        if key not in known and not any(one.kind is one.VAR_KEYWORD for one in known.values()):
            raise GameError(f"{name} has no option '{key}' in a sweep", did_you_mean(key, known, "options"))
        if given.count(key) > 1:
            raise GameError(f"{key} is both fixed and on the grid", "Keep one of the two.")
    for key, one in known.items():
        needed = one.kind in (one.POSITIONAL_OR_KEYWORD, one.KEYWORD_ONLY) or key == "agents"
        if needed and one.default is one.empty and key not in given:
            raise GameError(f"{name} needs the option '{key}'", f"Add {option('option', key + '=VALUE')}.")
    if analysis == "solve":
        concept_named(options.get("concept", "nash"))
    if analysis == "check" and isinstance(file := options.get("strategy"), str | os.PathLike):
        return {**options, "strategy": read_document(Path(file))}
    return dict(options)
