"""Reads a game from JSON, as docs/files.md describes it."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

import numpy as np

from subgame.base.budget import report_progress
from subgame.base.errors import GameError, located, near_miss
from subgame.base.expressions import NAME, parse_condition
from subgame.base.labels import find_label
from subgame.formats.game_lines import warn_if_bracketed
from subgame.formats.json_text import decode_json
from subgame.formats.warning import warn
from subgame.games.assembler import TreeAssembler, check_node_count
from subgame.games.finite import LEAF
from subgame.games.game import Game
from subgame.games.pool import PoolBuilder
from subgame.games.table import Table
from subgame.games.table_builders import assemble_table, check_shape
from subgame.games.tree import Tree

VERSION = 2  # adds "assume" and "lines"; a game that needs neither is written as 1
_COMMON = ("version", "title", "description", "players", "parameters", "assume")
_KINDS: dict[type, str] = {str: "text or a number", list: "a list", dict: "an object"}


def read(text: str) -> Game:
    document = _typed(decode_json(text, numbers_as_text=True), dict, "the game")
    if str(document.get("version", 1)).removesuffix(".0") not in map(str, range(1, VERSION + 1)):
        raise GameError(
            f"this is version {document['version']!s:.20}; the latest known is {VERSION}", "Upgrade subgame."
        )
    if "lines" in document and not document.keys() & {"nodes", "payoffs"}:
        from subgame.formats import game_reader

        with located('"lines"'):
            return game_reader.read("\n".join(_texts(document["lines"], "lines")))
    if "nodes" not in document and "payoffs" not in document:
        raise GameError(
            'this is not a game, since it has neither "payoffs" nor "nodes"',
            "See the form by saving a catalog game, such as stag-hunt, as .json.",
        )
    players = _texts(document.get("players"), "players")
    if len(set(players)) < len(players):
        raise GameError("a player's name is repeated", "Rename one.")
    parameters = _typed(document.get("parameters") or {}, dict, "parameters")
    for name, value in parameters.items():
        if not re.fullmatch(NAME, name):
            raise GameError(f"'{name[:40]}' cannot name a parameter", "Use one word.")
        if value is not None:
            _typed(value, str, f"parameters.{name}")
    words = [_typed(document.get(key) or "", str, key) for key in ("title", "description")]
    game = (_tree if "nodes" in document else _table)(document, players, parameters, words)
    assumed = list(map(parse_condition, _texts(document.get("assume", []), "assume")))
    return replace(game, pool=game.pool.assuming(assumed)) if assumed else game


def _typed(value: Any, kind: type, what: str) -> Any:
    if not isinstance(value, kind):
        found = _KINDS.get(type(value)) or ("missing or null" if value is None else json.dumps(value))
        raise GameError(f"{what} is {found}", f"It must be {_KINDS[kind]}.")
    return value


def _texts(values: Any, what: str) -> list[str]:
    return [_typed(value, str, f"an entry of {what}") for value in _typed(values, list, what)]


def _payoffs(values: Any, what: str) -> list[str]:
    for text in (texts := _texts(values, what)):
        warn_if_bracketed(text)
    return texts


def _fields(entry: Any, *known: str) -> dict[str, Any]:
    """A misspelt field would change the game, so it is refused. One that resembles none is ignored aloud."""
    for key in _typed(entry, dict, "this entry"):
        if key not in known:
            if hint := near_miss(key, [name for name in known if name not in entry]):
                raise GameError(f'there is no field "{key[:40]}"', hint)
            warn(f'the field "{key[:40]}" was ignored')
    return entry


def _by_player(document: dict[str, Any], key: str, players: list[str]) -> list[Any]:
    given = _typed(document.get(key), dict, f'"{key}", which has an entry for each player,')
    with located(key):
        found = {find_label(name, players, "player"): value for name, value in given.items()}
    if not len(found) == len(given) == len(players):
        raise GameError(f'"{key}" needs one entry for each player', f"Give {', '.join(players[:8])}.")
    return [found[player] for player in range(len(players))]


def _table(document: dict[str, Any], players: list[str], parameters: Any, words: list[str]) -> Table:
    _fields(document, *_COMMON, "strategies", "payoffs")
    check_shape([1] * len(players))
    strategies = [_texts(own, "a player's strategies") for own in _by_player(document, "strategies", players)]
    check_shape(shape := [len(own) for own in strategies])
    pool = PoolBuilder(parameters)
    cells: list[int] = []
    for player, nested in zip(players, _by_player(document, "payoffs", players), strict=True):
        for place, row in _rows(nested, shape, f"payoffs.{player}"):
            with located(place):
                cells += pool.add_all(_payoffs(row, "this row"))
            report_progress(f"reading the payoffs of {player}")
    return assemble_table(players, strategies, np.reshape(cells, (len(players), *shape)), pool, *words)


def _rows(nested: Any, shape: list[int], place: str) -> Iterator[tuple[str, Any]]:
    if not isinstance(nested, list) or len(nested) != shape[0]:
        raise GameError(f"expected a list of {shape[0]}", "Give an entry for each strategy.", place)
    if len(shape) == 1:
        yield place, nested
    else:
        for k, part in enumerate(nested):
            yield from _rows(part, shape[1:], f"{place}[{k}]")


def _tree(document: dict[str, Any], players: list[str], parameters: Any, words: list[str]) -> Tree:
    _fields(document, *_COMMON, "infosets", "nodes")
    nodes, tree = _typed(document["nodes"], list, "nodes"), TreeAssembler(players, parameters)
    check_node_count(len(nodes))
    infosets = {}
    for k, entry in enumerate(_typed(document.get("infosets", []), list, "infosets")):
        with located(f"infosets[{k}]"):
            infosets[str(k)] = _infoset(tree, _fields(entry, "player", "name", "actions", "probabilities"))
    for k, entry in enumerate(nodes):
        with located(f"nodes[{k}]"):
            _node(tree, _fields(entry, "infoset", "payoffs", "name", "outcome"), infosets)
        if k % 20_000 == 0:
            report_progress("reading the tree", k / len(nodes))
    return tree.finish(*words)


def _infoset(tree: TreeAssembler, entry: dict[str, Any]) -> int:
    name, actions = _typed(entry.get("name") or "", str, "name"), _texts(entry.get("actions"), "actions")
    if entry.get("probabilities") is None:
        player = find_label(_typed(entry.get("player"), str, "player"), tree.players, "player")
        return tree.infoset(player, actions, name)
    odds = _texts(entry["probabilities"], "probabilities")
    if len(odds) != len(actions) or entry.get("player") is not None:
        raise GameError("this is not a move of chance", "Give a probability for each action, and no player.")
    return tree.chance(actions, odds, name)


def _node(tree: TreeAssembler, entry: dict[str, Any], infosets: dict[str, int]) -> None:
    if tree.finished:
        raise GameError("the tree is complete before this node", "List the nodes depth first.")
    infoset, outcome = LEAF, -1
    if (number := entry.get("infoset")) is not None:
        if (number := _typed(number, str, "infoset").removesuffix(".0")) not in infosets:
            raise GameError(f"there is no information set {number[:20]}", "They count from 0.")
        infoset = infosets[number]
    if entry.get("payoffs") is not None or infoset == LEAF:
        name = _typed(entry.get("outcome") or "", str, "outcome")
        outcome = tree.outcome(_payoffs(entry.get("payoffs"), "payoffs"), name)
    tree.node(infoset, outcome, _typed(entry.get("name") or "", str, "name"))
