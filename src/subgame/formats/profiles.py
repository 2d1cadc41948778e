"""Profiles as people and answers write them."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

from subgame.formats.files import read_text
from subgame.model.errors import GameError, located
from subgame.model.expressions import as_number
from subgame.model.game import Game
from subgame.model.labels import find_label
from subgame.model.numbers import ZERO, Number, number_text
from subgame.model.profile import Profile
from subgame.model.table import Table

_FLOAT_SLACK = 1e-6


def read_document(path: Path) -> Any:
    text = read_text(path)
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise GameError(
            f"this is not JSON: {error.msg}", "Correct it there.", str(path), error.lineno
        ) from None


def entries(game: Game, document: Any) -> list[Mapping[str, Any]]:
    """Objects with a "strategy": an answer's equilibria, or the one that the document is or holds."""
    if not isinstance(document, Mapping):
        raise GameError("a profile must be an object", 'Write {"strategy": {player: ...}}.')
    if "equilibria" in document and "equilibria" not in game.players:
        found = document["equilibria"]
        if (
            not found
            or not isinstance(found, list)
            or not all(isinstance(e, Mapping) and "strategy" in e for e in found)
        ):
            raise GameError(
                "this answer lists no strategies", "Give an answer with at least one equilibrium."
            )
        return found
    return [document if "strategy" in document and "strategy" not in game.players else {"strategy": document}]


def profile_from_labels(game: Game, strategy: Any) -> Profile:
    """Player → (information set →) action → probability.

    A lone action means probability 1, and actions left out get 0.
    """
    mixes: list[Sequence[Number]] = []
    for player, plan in enumerate(_in_order(strategy, game.players, "player", "this game")):
        name, owned = game.players[player], game.infosets_of(player)
        if plan is None and owned:
            raise GameError(f"the profile has no strategy for {name}", "Give one for every player.")
        if isinstance(game, Table):
            with located(name):
                mixes.append(_mix(plan, game.actions(player), name))
            continue
        labels = [game.infoset_label(k) for k in owned]
        for infoset, label, mix in zip(
            owned, labels, _in_order(plan or {}, labels, "information set", name), strict=True
        ):
            if mix is None:
                raise GameError(f"{name} has no move at '{label}'", "Give one at every information set.")
            with located(f"{name} at '{label}'"):
                mixes.append(_mix(mix, game.actions(infoset), name))
    return Profile.from_mixes(game, mixes)


def _in_order(given: Any, labels: Sequence[str], kind: str, owner: str) -> list[Any]:
    if not isinstance(given, Mapping):
        raise GameError(f"expected an object, but found {given!r:.40}", f"Give an entry for each {kind}.")
    positions = {label: k for k, label in enumerate(labels)}
    ordered: list[Any] = [None] * len(labels)
    for label, value in given.items():
        k = positions[label] if label in positions else find_label(label, labels, kind, owner)
        if ordered[k] is not None:
            raise GameError(f"the {kind} '{labels[k]}' is given twice", "Keep one.")
        ordered[k] = value
    return ordered


def _mix(given: Any, actions: Sequence[str], player: str) -> Sequence[Number]:
    """Decimals that add up to exactly 1 are exact. Those that nearly do are approximate."""
    written = _in_order({given: 1} if isinstance(given, str) else given, actions, "action", player)
    chances = [ZERO if p is None else as_number(p) for p in written]
    total = sum(chances, Fraction(0))
    floats = [p for p in written if isinstance(p, float)]
    if min(chances) < 0 or abs(total - 1) > (_FLOAT_SLACK if floats else 0):
        raise GameError(
            f"the probabilities are {', '.join(map(number_text, chances[:12]))}",
            'Make them at least 0 and add up to 1; a third is written "1/3".',
        )
    if total != 1 or any(len(repr(p)) > 14 for p in floats):
        return [float(p / total) for p in chances]
    return chances
