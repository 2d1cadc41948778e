"""Strategies and results for other programs: CSV, JSON, pandas and OpenSpiel."""

from __future__ import annotations

import os
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import Any

from subgame.answers.answer import Answer
from subgame.answers.rules import RulesAnswer
from subgame.base.errors import GameError, did_you_mean
from subgame.base.numbers import to_float
from subgame.base.records import as_json
from subgame.base.voice import option
from subgame.base.writing import write_atomically
from subgame.concepts import entry_point
from subgame.formats.sheets.delimited import csv_text
from subgame.games.game import Game
from subgame.games.profile import Profile
from subgame.render.display import SCHEMA, Report, json_text
from subgame.render.rows import Row
from subgame.render.words import listing

Solved = Answer | Profile
_HEADER = ("player", "information set", "action", "probability")
_COLUMNS = tuple(name.replace(" ", "_") for name in _HEADER)
_ROW_KINDS = ("results", "strategies", "convergence")


def check_export_path(path: str | os.PathLike[str], game: Game | None = None) -> None:
    """For use before a long run."""
    own = (".npz", ".solution") if game and game.kind == "holdem" else ()
    if Path(path).suffix.lower() not in (".csv", ".tsv", ".json", *own):
        formats = listing(("CSV", "TSV", "JSON", *own), "or")
        raise GameError(f"a strategy is written as {formats}", "End the name with one.", os.fspath(path))
    if not Path(path).parent.is_dir():
        raise GameError("its folder does not exist", "Make it, or choose another path.", os.fspath(path))


def export_strategy(answer: Solved, path: str | os.PathLike[str]) -> None:
    """Write a strategy to a file for another program.

    Args:
        answer: A profile, or an answer, whose first equilibrium is written.
        path: A name ending in .csv or .tsv, for a row for each action, or in .json. For hold'em, also
            .npz for arrays, or .solution for the whole solution.

    Examples:
        >>> subgame.export_strategy(subgame.solve("kuhn"), "kuhn.csv")
        >>> open("kuhn.csv", encoding="utf-8").readline().strip()
        'player,information set,action,probability'
    """
    check_export_path(path, answer.game)
    if answer.game.kind == "holdem":
        entry_point("holdem.exporting:export")(answer, Path(path))
        return
    strategy, ending = _strategy(answer), Path(path).suffix.lower()
    if ending == ".json":
        labelled = strategy.to_dict() if isinstance(strategy, Profile) else as_json(strategy)
        text = json_text({"schema": SCHEMA, "strategy": labelled}) + "\n"
    else:
        text = csv_text([_HEADER, *_rows(strategy)], "\t" if ending == ".tsv" else ",")
    write_atomically(Path(path), text)


def openspiel_policy(answer: Solved) -> Any:
    """A strategy for one of OpenSpiel's games as an OpenSpiel policy.

    Args:
        answer: A profile, or an answer, whose first equilibrium is taken.

    Returns:
        A `TabularPolicy` or, if play differs between histories that OpenSpiel gives one name, a `Policy`.
        Its `game` is the game that was solved, in its turn-based form if moves were simultaneous.

    Examples:
        >>> subgame.openspiel_policy(subgame.solve("openspiel:kuhn_poker")).action_probability_array.shape
        (12, 2)
    """
    from subgame.formats.openspiel_policies import policy_of, sampled_policy

    strategy = _strategy(answer)
    if isinstance(answer, Answer) and not isinstance(strategy, Profile):
        mixes = [
            {label: list(map(float, mix.values())) for label, mix in own.items()} for own in strategy.values()
        ]
        return sampled_policy(answer.game, mixes)
    return policy_of(strategy)


def to_rows(result: Report, kind: str = "results", *, exact: bool = False) -> list[Row]:
    """A result as a list of dicts, which `pandas.DataFrame` takes.

    Args:
        result: What `solve`, `check` or any other analysis returned.
        kind: "results" has a row for each equilibrium or other finding. For an answer of `solve`,
            "strategies" has one for each action in each equilibrium, and "convergence" for each measurement.
        exact: Keep Fractions, where otherwise they become floats.

    Returns:
        The rows.

    Examples:
        >>> subgame.to_rows(subgame.solve("matching-pennies"), "strategies")[0]["probability"]
        0.5
    """
    kinds = _ROW_KINDS if isinstance(result, Answer) else _ROW_KINDS[:1]
    if not isinstance(result, Report):
        raise GameError(f"{result!r:.60} is not a result", "Give what solve or another analysis returned.")
    if kind not in kinds:
        raise GameError(
            f"this result has no rows of the kind {kind!r:.40}", did_you_mean(str(kind), kinds, "kinds")
        )
    rows: Iterable[Row]
    if not isinstance(result, Answer) or kind == "results":
        rows = result.rows()
    elif kind == "convergence":
        rows = result.convergence
    else:
        rows = (
            {"equilibrium": k + 1, **dict(zip(_COLUMNS, row, strict=True))}
            for k in range(len(result.equilibria))
            for row in _rows(_strategy(result, k))
        )
    return [
        {name: to_float(x) if isinstance(x, Fraction) and not exact else x for name, x in row.items()}
        for row in rows
    ]


def _strategy(answer: Solved, position: int = 0) -> Any:
    if isinstance(answer, Profile):
        return answer
    found = answer.equilibria[position] if isinstance(answer, Answer) and answer.equilibria else None
    strategy = None if found is None or found.lottery_json() else found.strategy
    if not (isinstance(strategy, Profile) or (strategy and isinstance(answer, RulesAnswer))):
        raise GameError(
            "this answer has no single strategy for each player to export",
            f"Use {option('json')} for the whole answer.",
        )
    return strategy


def _rows(strategy: Profile | dict[str, dict[str, dict[str, float]]]) -> Iterator[tuple[object, ...]]:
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
