"""Reads the .game format, which docs/game-format.md describes."""

from __future__ import annotations

import importlib
from collections.abc import Callable
from functools import partial

import numpy as np

from subgame.build.assembler import TreeAssembler
from subgame.build.tables import assemble_table
from subgame.formats.game_grids import Grid, read_grid
from subgame.formats.game_header import Header, read_header
from subgame.formats.game_lines import Line, key_and_value, label, outline, payoff_texts, split, split_suffix
from subgame.model.errors import GameError, did_you_mean, located
from subgame.model.game import Game
from subgame.model.labels import counted, find_label
from subgame.model.pool import PoolBuilder
from subgame.model.table import Table
from subgame.model.tree import LEAF, Tree


def read(text: str) -> Game:
    header = read_header(outline(text))
    if not header.body:
        raise GameError("there is no game here", "Write a table of | rows |, or a move like 'Ann:'.", line=1)
    if header.body[0].text.lower().startswith("types"):
        return importlib.import_module("subgame.formats.game_bayesian").read_bayesian(header)
    if header.body[0].text.startswith("|"):
        return _table(header)
    return _TreeReader(header).read()


def _table(header: Header) -> Table:
    if header.upfront or header.parts:
        line = header.upfront or next(iter(header.parts.values()))
        raise GameError("this belongs in a tree", "Put the table under a line 'A x B:'.", line=line.number)
    players = header.players or ["Row", "Column"]
    grid, pool = read_grid(header.body, players), PoolBuilder(header.parameters)
    cells = np.empty((len(players), *map(len, grid.actions)), dtype=np.int32)
    for profile, cell in grid.cells.items():
        with located(line=cell.number):
            if len(payoffs := payoff_texts(cell.text)) != len(players):
                raise GameError(
                    f"the cell '{cell.text[:40]}' has {counted(len(payoffs), 'payoff')}",
                    f"Give one each to {', '.join(players)}, with commas between.",
                )
            np.moveaxis(cells, 0, -1)[profile] = pool.add_all(payoffs)
    return assemble_table(players, grid.actions, cells, pool, header.title, header.description)


class _TreeReader:
    """Depth first, with a stack of the work that remains in place of recursion."""

    def __init__(self, header: Header) -> None:
        if not header.players:
            raise GameError("the players are not named", "Add: players: Ann, Bob", line=header.body[0].number)
        self.header = header
        self.tree = TreeAssembler(header.players, header.parameters)
        self.pending: list[tuple[int, Callable[[], object]]] = []
        self.tagged: dict[tuple[int, str], tuple[int, list[str], int]] = {}
        self.open_parts: set[str] = set()
        self.unused_parts = dict(header.parts)

    def read(self) -> Tree:
        start = self.header.upfront or Line(self.header.body[0].number, "")
        self.pending.append((start.number, partial(self.branch, start.text, self.header.body)))
        while self.pending:
            number, work = self.pending.pop()
            with located(line=number):
                work()
        for name, line in self.unused_parts.items():
            raise GameError(f"nothing leads to the part '{name}'", f"Add 'then {name}'.", line=line.number)
        return self.tree.finish(self.header.title, self.header.description)

    def branch(self, text: str, below: list[Line]) -> None:
        """What follows an action: payoffs, a move, or payoffs and then a move."""
        paid, *parts = split(text, r"(?<!\S)then\s+")
        if parts:
            if below or len(parts) > 1:
                raise GameError("two things follow this action", "Keep one 'then', or the indented move.")
            below = self.enter_part(label(parts[0]))
        if not paid and not below:
            raise GameError("nothing follows this action", "Give its payoffs, or indent a move under it.")
        outcome = self.tree.outcome(payoff_texts(paid)) if paid else -1
        if not below:
            self.tree.node(LEAF, outcome)
            return
        with located(line=below[0].number):
            self.move(below[0], outcome)
        if len(below) > 1:
            raise GameError(
                "a second move starts here, where only one can",
                "Indent it under the action that leads to it; moves made at once are written 'A x B:'.",
                line=below[1].number,
            )

    def enter_part(self, name: str) -> list[Line]:
        if name not in self.header.parts:
            raise GameError(f"there is no part '{name}'", did_you_mean(name, self.header.parts, "parts"))
        if name in self.open_parts:
            raise GameError(f"the part '{name}' leads back to itself", "A game must end.")
        self.open_parts.add(name)
        self.unused_parts.pop(name, None)
        self.pending.append((0, partial(self.open_parts.remove, name)))
        return self.header.parts[name].children

    def move(self, line: Line, outcome: int) -> None:
        head, rest = key_and_value(line) or ("", "")
        if not head or rest or not line.children:
            raise GameError(
                f"expected a move, but found '{line.text[:40]}'",
                f"Write the mover, as in '{self.tree.players[0]}:' or 'chance:', and indent the actions.",
            )
        if line.children[0].text.startswith("|"):
            self.simultaneous(line, head, outcome)
            return
        branches = [self.action(child) for child in line.children]
        name, tag = split_suffix(head, "[")
        if name.lower() in ("chance", "nature") and name not in self.tree.players:
            infoset = self.chance(line, [key for key, _ in branches], tag)
        else:
            infoset = self.infoset(name, tag, [label(key) for key, _ in branches], line)
        self.tree.node(infoset, outcome)
        for child, (_, text) in zip(line.children[::-1], branches[::-1], strict=True):
            self.pending.append((child.number, partial(self.branch, text, child.children)))

    def action(self, line: Line) -> tuple[str, str]:
        if (parts := key_and_value(line)) is None:
            raise GameError("an action needs a colon", "Write it like 'Out: 0, 5'.", line=line.number)
        return parts

    def chance(self, line: Line, keys: list[str], tag: str | None) -> int:
        names, odds = zip(*(split_suffix(key, "(") for key in keys), strict=True)
        if None in odds and any(odds):
            raise GameError(
                "this branch has no probability",
                "Write it like 'strong (9/10):', or leave all out for equal chances.",
                line=line.children[odds.index(None)].number,
            )
        chances = [f"1/{len(odds)}" if p is None else p for p in odds]
        return self.tree.chance(map(label, names), chances, label(tag or ""))

    def player(self, name: str) -> int:
        return find_label(label(name), self.tree.players, "player")

    def infoset(self, name: str, tag: str | None, actions: list[str], line: Line) -> int:
        player = self.player(name)
        if not tag:
            return self.tree.infoset(player, actions)
        tag = label(tag)
        if (player, tag) not in self.tagged:
            self.tagged[player, tag] = self.tree.infoset(player, actions, tag), actions, line.number
        infoset, first, number = self.tagged[player, tag]
        if actions != first:
            raise GameError(
                f"[{tag}] has the actions {', '.join(actions)} here, but {', '.join(first)} on line {number}",
                "Moves that a player cannot tell apart need the same actions, in the same order.",
            )
        return infoset

    def simultaneous(self, line: Line, head: str, outcome: int) -> None:
        """One tag at the end is every mover's. Where an earlier mover has a tag, each has only their own."""
        movers = [split_suffix(mover, "[") for mover in split(head, r"\s[xX×]\s")]
        if not any(tag is not None for _, tag in movers[:-1]):
            movers = [(name, movers[-1][1]) for name, _ in movers]
        players = [self.player(name) for name, _ in movers]
        if len(set(players)) < len(players):
            raise GameError("a player appears twice in one table", "Name each mover once.")
        grid = read_grid(line.children, [self.tree.players[player] for player in players])
        sets = [self.infoset(*mover, own, line) for mover, own in zip(movers, grid.actions, strict=True)]
        self.cell(grid, sets, (), outcome)

    def cell(self, grid: Grid, sets: list[int], chosen: tuple[int, ...], outcome: int = -1) -> None:
        if chosen in grid.cells:
            with located(line=grid.cells[chosen].number):
                self.branch(grid.cells[chosen].text, [])
            return
        self.tree.node(sets[len(chosen)], outcome)
        for action in reversed(range(len(grid.actions[len(chosen)]))):
            self.pending.append((0, partial(self.cell, grid, sets, (*chosen, action))))
