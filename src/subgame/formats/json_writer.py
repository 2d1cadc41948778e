"""Writes a game as JSON, the one format that holds everything about both tables and trees."""

from __future__ import annotations

import json
from collections.abc import Iterable, Iterator

import numpy as np

from subgame.base.budget import report_progress
from subgame.base.expressions import formula_text
from subgame.formats.json_reader import VERSION
from subgame.games.finite import CHANCE, LEAF, FiniteGame
from subgame.games.game import Game
from subgame.games.table import Table
from subgame.games.tree import Tree


def write(game: FiniteGame) -> str:
    """One line for each node, set and row, which keeps the file short and its changes easy to read."""
    parameters = {name: None if x is None else formula_text(x) for name, x in game.pool.parameters.items()}
    head = {"title": game.title, "description": game.description, "players": game.players}
    assumed = list(map(str, game.pool.assumptions))
    given = {"version": VERSION if assumed else 1, **head, "parameters": parameters, "assume": assumed}
    fields = [f'"{key}": {_json(value)}' for key, value in given.items() if value]
    texts = [formula_text(formula) for formula in game.pool.formulas]
    if isinstance(game, Table):
        names, payoffs = list(map(_json, game.players)), np.array(texts, dtype=object)[game.cells].tolist()
        strategies = (f"{name}: {_json(own)}" for name, own in zip(names, game.strategies, strict=True))
        matrices = (
            f"{name}: {_block(map(_json, own), '[]', 2)}" for name, own in zip(names, payoffs, strict=True)
        )
        fields += [f'"strategies": {_block(strategies, "{}", 1)}', f'"payoffs": {_block(matrices, "{}", 1)}']
    else:
        assert isinstance(game, Tree)
        fields.append(f'"infosets": {_block(map(_json, _infosets(game, texts)), "[]", 1)}')
        fields.append(f'"nodes": {_block(map(_json, _nodes(game, texts)), "[]", 1)}')
    return _block(fields, "{}", 0) + "\n"


def write_lines(game: Game, text: str) -> str:
    """A game that is not finite is formulas and settings, which JSON holds as the lines of its .game file."""
    lines = _block(map(_json, text.splitlines()), "[]", 1)
    return (
        _block([f'"version": {VERSION}', f'"kind": {_json(game.kind)}', f'"lines": {lines}'], "{}", 0) + "\n"
    )


def _json(value: object) -> str:
    text = json.dumps(value, ensure_ascii=False)
    return text if text.isprintable() else json.dumps(value)


def _block(lines: Iterable[str], brackets: str, depth: int) -> str:
    margin = "\n" + "  " * depth
    return brackets[0] + ",".join(f"{margin}  {line}" for line in lines) + margin + brackets[1]


def _infosets(tree: Tree, texts: list[str]) -> Iterator[dict[str, object]]:
    odds = iter(tree.odds.tolist())
    for infoset, owner in enumerate(tree.owner.tolist()):
        entry: dict[str, object] = {} if owner == CHANCE else {"player": tree.players[owner]}
        if name := tree.infoset_names[infoset]:
            entry["name"] = name
        entry["actions"] = actions = tree.actions(infoset)
        if owner == CHANCE:
            entry["probabilities"] = [texts[next(odds)] for _ in actions]
        yield entry


def _nodes(tree: Tree, texts: list[str]) -> Iterator[dict[str, object]]:
    rows = [[texts[index] for index in row] for row in tree.outcomes.tolist()] + [["0"] * len(tree.players)]
    for node, (infoset, outcome) in enumerate(zip(tree.infoset.tolist(), tree.outcome.tolist(), strict=True)):
        entry: dict[str, object] = {} if infoset == LEAF else {"infoset": infoset}
        if outcome >= 0 or infoset == LEAF:
            entry["payoffs"] = rows[outcome]
        if outcome in tree.outcome_names:
            entry["outcome"] = tree.outcome_names[outcome]
        if node in tree.node_names:
            entry["name"] = tree.node_names[node]
        yield entry
        if node % 50_000 == 0:
            report_progress("writing the tree", node / tree.node_count)
