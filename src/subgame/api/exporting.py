"""Strategies for other programs: CSV, JSON and OpenSpiel."""

from __future__ import annotations

import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from subgame.concepts.sampled import SampledAnswer
from subgame.formats.files import write_atomically
from subgame.formats.openspiel import tabular_policy
from subgame.formats.sheets.delimited import csv_text
from subgame.model.answer import SCHEMA, Answer
from subgame.model.display import json_text
from subgame.model.errors import GameError
from subgame.model.profile import Profile
from subgame.model.tree import Tree

__all__ = ["export_strategy", "openspiel_policy"]

Solved = Answer | SampledAnswer | Profile
_HEADER = ("player", "information set", "action", "probability")


def check_export_path(path: str | os.PathLike[str]) -> None:
    """For use before a long run."""
    if Path(path).suffix.lower() not in (".csv", ".tsv", ".json"):
        raise GameError(
            "a strategy is written as CSV, TSV or JSON", "End the name with one.", os.fspath(path)
        )
    if not Path(path).parent.is_dir():
        raise GameError("its folder does not exist", "Make it, or choose another path.", os.fspath(path))


def export_strategy(answer: Solved, path: str | os.PathLike[str]) -> None:
    """Write a profile, or an answer's first, as .csv or .tsv with a row for each action, or as .json."""
    check_export_path(path)
    strategy, ending = _strategy(answer), Path(path).suffix.lower()
    if ending == ".json":
        labelled = strategy.to_dict() if isinstance(strategy, Profile) else strategy
        text = json_text({"schema": SCHEMA, "strategy": labelled}) + "\n"
    else:
        text = csv_text(_rows(strategy), "\t" if ending == ".tsv" else ",")
    write_atomically(Path(path), text)


def openspiel_policy(answer: Solved) -> Any:
    """A profile of an 'openspiel:' game, or an answer's first, as OpenSpiel's `TabularPolicy`.

    The policy's `game` is the game that was solved, in its turn-based form if moves were simultaneous.
    """
    strategy = _strategy(answer)
    if isinstance(answer, SampledAnswer):
        mixes = [{label: list(mix.values()) for label, mix in own.items()} for own in strategy.values()]
        return tabular_policy(answer.description, mixes)
    game = strategy.game
    names = game.infoset_names if isinstance(game, Tree) else game.players
    mixes = [
        {names[k]: list(map(float, strategy.mix(k))) for k in game.infosets_of(player)}
        for player in range(len(game.players))
    ]
    return tabular_policy(game.description, mixes)


def _strategy(answer: Solved) -> Any:
    if isinstance(answer, Profile):
        return answer
    found = next(iter(getattr(answer, "equilibria", ())), None)
    correlated = hasattr(found, "distribution")  # its `strategy` holds only the marginals
    strategy = None if correlated else getattr(found, "strategy", None)
    if not isinstance(strategy, Profile) and not (strategy and isinstance(answer, SampledAnswer)):
        raise GameError(
            "this answer has no single strategy for each player to export", "Use --json for the whole answer."
        )
    return strategy


def _rows(strategy: Profile | dict[str, dict[str, dict[str, float]]]) -> Iterator[tuple[object, ...]]:
    yield _HEADER
    if not isinstance(strategy, Profile):
        for name, own in strategy.items():
            yield from ((name, label, *choice) for label, mix in own.items() for choice in mix.items())
        return
    game = strategy.game
    for player, name in enumerate(game.players):
        for k in game.infosets_of(player):
            label = game.infoset_label(k)
            yield from (
                (name, label, *choice) for choice in zip(game.actions(k), strategy.mix(k), strict=True)
            )
