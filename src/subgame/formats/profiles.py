"""Profiles and beliefs as people and answers write them."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from fractions import Fraction
from pathlib import Path
from typing import Any

import numpy as np

from subgame.base.errors import GameError, located, near_miss
from subgame.base.expressions import as_number
from subgame.base.labels import find_label
from subgame.base.numbers import ONE, ZERO, Number, number_text
from subgame.formats.files import read_text
from subgame.formats.json_text import decode_json
from subgame.games.finite import FiniteGame
from subgame.games.game import Game
from subgame.games.histories import member_labels
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.games.tree import Tree

_FLOAT_SLACK = 1e-6
_FLOAT_NOISE = 1e-12
_FIELDS = ("equilibria", "strategy", "beliefs", "distribution")
# What people type in place of JSON. Proper strings come first, so that nothing inside them is touched.
_LOOSE = re.compile(
    r"""(?P<kept>"(?:[^"\\\n]|\\.)*+")"""
    r"""|[“„”](?P<curly>[^“„”"\n]*+)[“”]|'(?P<single>[^'"\n]*+)'|‘(?P<slanted>[^‘’"\n]*+)’"""
    r"""|(?<![\d.])(?P<bare>[\d.]++\ *+(?:/\ *+\d++|%))"""
    r"""|(?P<dropped>,(?=\s*+[}\]])|(?://|\#)[^\n]*+)"""
)


def read_document(path: Path) -> Any:
    """JSON, forgiving curly and single quotes, bare fractions, trailing commas and comments."""
    text = read_text(path)
    with located(str(path)):
        try:
            return decode_json(text)
        except GameError as error:
            if error.line is None:
                raise
        return decode_json(_LOOSE.sub(_as_json, text.replace("\xa0", " ")))


def _as_json(match: re.Match[str]) -> str:
    kind = match.lastgroup
    assert kind
    return match[0] if kind == "kept" else "" if kind == "dropped" else f'"{match[kind]}"'


def entries(game: Game, document: Any) -> list[Mapping[str, Any]]:
    """Objects with a "strategy": an answer's equilibria, or the one that the document is or holds."""
    if not isinstance(document, Mapping):
        raise GameError("a profile must be an object", 'Write {"strategy": {player: ...}}.')
    fields = _fields(game, document)
    if "equilibria" in fields:
        found = fields["equilibria"]
        if (
            not found
            or not isinstance(found, list)
            or not all(isinstance(e, Mapping) and "strategy" in e for e in found)
        ):
            raise GameError(
                "this answer lists no strategies", "Give an answer with at least one equilibrium."
            )
        return found
    if "strategy" in fields:
        return [fields]
    return [{"beliefs": fields.pop("beliefs", None), "strategy": _without_beliefs(game, document)}]


def _fields(game: Game, document: Mapping[Any, Any]) -> dict[str, Any]:
    """A misspelt field is refused, since beliefs that went unread would change the verdict."""
    fields: dict[str, Any] = {}
    players = {name.casefold() for name in game.players}
    for key, value in document.items():
        name = str(key).strip().casefold()
        if name in fields:
            raise GameError(f'"{name}" is given twice', "Keep one.")
        if name in _FIELDS and name not in players:
            fields[name] = value
        elif name not in (*players, "off_path_beliefs"):
            hint = near_miss(name, _FIELDS)
            if hint and not near_miss(name, players):
                raise GameError(f"there is no field '{name[:40]}'", hint)
    return fields


def _without_beliefs(game: Game, document: Mapping[Any, Any]) -> dict[Any, Any]:
    return {k: v for k, v in document.items() if k in game.players or str(k).strip().casefold() != "beliefs"}


def profile_from_labels(game: FiniteGame, strategy: Any) -> Profile:
    """Player → (information set →) action → probability.

    A lone action means probability 1, and actions left out get 0. "uniform" is even play everywhere.
    """
    if isinstance(strategy, str) and strategy == "uniform":
        return Profile.uniform(game)
    mixes: list[Sequence[Number]] = []
    for player, plan in enumerate(in_order(strategy, game.players, "player", "this game")):
        name, owned = game.players[player], game.infosets_of(player)
        if plan is None and owned:
            raise GameError(f"the profile has no strategy for {name}", "Give one for every player.")
        if isinstance(game, Table):
            with located(name):
                mixes.append(mix_from_labels(plan, game.actions(player), name))
            continue
        labels = [game.infoset_label(k) for k in owned]
        if len(owned) == 1 and _skips_the_set(plan, labels[0], game.actions(owned[0])):
            plan = {labels[0]: plan}
        for infoset, label, mix in zip(
            owned, labels, in_order(plan or {}, labels, "information set", name), strict=True
        ):
            if mix is None:
                raise GameError(f"{name} has no move at '{label}'", "Give one at every information set.")
            with located(f"{name} at '{label}'"):
                mixes.append(mix_from_labels(mix, game.actions(infoset), name))
    return Profile.from_mixes(game, mixes)


def _skips_the_set(plan: Any, label: str, actions: Sequence[str]) -> bool:
    """A player who has one information set need not name it."""
    if not isinstance(plan, Mapping):
        return True
    keys = {str(key).strip().casefold() for key in plan}
    return label.casefold() not in keys and any(action.casefold() in keys for action in actions)


def beliefs_from_labels(tree: Tree, beliefs: Any) -> dict[int, Sequence[Number]]:
    """Player → information set → history → probability, by information set. Any part may be left out."""
    given = {}
    with located("beliefs"):
        for player, own in enumerate(in_order(beliefs, tree.players, "player", "this game")):
            name, owned = tree.players[player], tree.infosets_of(player)
            labels = [tree.infoset_label(k) for k in owned]
            for infoset, belief in zip(
                owned, in_order(own or {}, labels, "information set", name), strict=True
            ):
                if belief is not None:
                    with located(f"{name} at '{tree.infoset_label(infoset)}'"):
                        nodes = member_labels(tree, infoset)
                        if len(nodes) == 1 and isinstance(belief, Mapping) and len(belief) == 1:
                            belief = list(belief.values())  # a lone history may go by any name
                        given[infoset] = mix_from_labels(belief, nodes, "this set", "history")
    return given


def in_order(given: Any, labels: Sequence[str], kind: str, owner: str) -> list[Any]:
    if not isinstance(given, Mapping):
        raise GameError(
            f"expected an object, but found {given!r:.40}",
            f"Give an entry for each {kind}: {', '.join(labels[:12])}{', ...' * (len(labels) > 12)}.",
        )
    positions = {label: k for k, label in enumerate(labels)}
    ordered: list[Any] = [None] * len(labels)
    for label, value in given.items():
        k = positions[label] if label in positions else find_label(label, labels, kind, owner)
        if ordered[k] is not None:
            raise GameError(f"the {kind} '{labels[k]}' is given twice", "Keep one.")
        ordered[k] = value
    return ordered


def mix_from_labels(given: Any, labels: Sequence[str], owner: str, kind: str = "action") -> Sequence[Number]:
    """Decimals that add up to exactly 1 are exact. Those that nearly do are approximate."""
    if isinstance(given, np.ndarray) and given.ndim == 1:
        given = list(map(_from_array, given))
    if isinstance(given, list | tuple) and len(given) == len(labels):
        written = list(given)
    else:
        written = in_order({given: ONE} if isinstance(given, str | int) else given, labels, kind, owner)
    chances = [_probability(p) for p in written]
    total = sum(chances, ZERO)
    floats = [p for p in written if isinstance(p, float)]
    if min(chances) < 0 or abs(total - 1) > (_FLOAT_SLACK if floats else 0):
        raise GameError(
            f"the probabilities are {', '.join(map(number_text, chances[:12]))}",
            'Make them at least 0 and add up to 1; a third is written "1/3".',
        )
    if total != 1 or any(len(repr(float(p))) > 14 for p in floats):
        return [float(p / total) for p in chances]
    return chances


def _from_array(entry: Any) -> Any:
    """Another solver's rounding may leave a probability a hair below 0."""
    if not isinstance(entry, float | np.floating):
        return entry
    return 0.0 if -_FLOAT_NOISE < entry < 0 else float(str(entry))


def _probability(written: Any) -> Fraction:
    if isinstance(written, str):
        written = re.sub(r"^\s*(\d+),(\d+\s*%?\s*)$", r"\1.\2", written).strip()
        if written.endswith("%"):
            return as_number(written[:-1]) / 100
    return ZERO if written is None else as_number(written)
