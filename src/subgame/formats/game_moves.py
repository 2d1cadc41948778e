"""The moves of a .game file, which make a tree."""

from __future__ import annotations

import re
from collections.abc import Callable, Sequence
from functools import partial

from subgame.base.budget import report_progress
from subgame.base.errors import GameError, located, near_miss
from subgame.base.expressions import parse_formula
from subgame.base.labels import find_label
from subgame.formats.game_grids import Grid, action_labels, read_grid, starts_table
from subgame.formats.game_header import Header
from subgame.formats.game_lines import Line, key_and_value, label, payoff_texts, split, split_suffix
from subgame.formats.game_parts import THEN
from subgame.formats.game_slips import CHANCE_NAMES, check_brackets, warn_of_mistyped_tags
from subgame.formats.warning import warn
from subgame.games.assembler import TreeAssembler
from subgame.games.finite import LEAF
from subgame.games.tree import Tree

# An information set, and for each of its actions the position at which one of its moves lists it.
_Choice = tuple[int, Sequence[int]]
_LIKE_A_PROBABILITY = re.compile(r"[0-9]\s*[/%]|(?<![\w.])0?[.,][0-9]|\b1\s*[-−–]\s*[^\W\d]|[½⅓⅔¼¾]")


class TreeReader:
    """Depth first, with a stack of the work that remains in place of recursion."""

    def __init__(self, header: Header) -> None:
        self.header = header
        self.tree = TreeAssembler(header.players, header.parameters)
        self.pending: list[tuple[int, Callable[[], object]]] = []
        self.tagged: dict[tuple[int, str], tuple[int, list[str], int]] = {}
        self.spellings: dict[tuple[int, str], tuple[str, int]] = {}
        self.sure_tags: set[tuple[int, str]] = set()  # quoted, or used more than once
        self.unused_parts = dict(header.parts)

    def read(self) -> Tree:
        start = self.header.upfront or Line(self.header.body[0].number, "")
        self.pending.append((start.number, partial(self.branch, start.text, self.header.body)))
        while self.pending:
            number, work = self.pending.pop()
            self.tree.pool.place = f"line {number}"
            try:
                work()
            except GameError as error:
                error.line = error.line or number
                raise
            if self.tree.node_count % 10_000 == 0:
                report_progress(f"reading the tree: {self.tree.node_count:,} nodes")
        for name, line in self.unused_parts.items():
            raise GameError(f"nothing leads to the part '{name}'", f"Add 'then {name}'.", line=line.number)
        warn_of_mistyped_tags(
            [(player, tag, actions, number) for (player, tag), (_, actions, number) in self.tagged.items()],
            self.sure_tags,
        )
        return self.tree.finish(self.header.title, self.header.description)

    def branch(self, text: str, below: list[Line]) -> None:
        """What follows an action: payoffs, a move, or payoffs and then a move."""
        paid, *parts = split(text, THEN)
        if parts:
            if below or len(parts) > 1:
                raise GameError("two things follow this action", "Keep one 'then', or the indented move.")
            below = self.enter_part(label(parts[0]))
        if not paid and not below:
            raise GameError("nothing follows this action", "Give its payoffs, or indent a move under it.")
        if paid.endswith(":"):
            raise GameError("a move starts on its action's line", "Put it on the next line, indented.")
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
            parts = list(self.header.parts)
            name = parts[find_label(name, parts, "part")]
        self.unused_parts.pop(name, None)
        return self.header.parts[name].children

    def move(self, line: Line, outcome: int) -> None:
        head, rest = key_and_value(line) or ("", "")
        if starts_table(line):
            raise GameError("this table has no movers", "Indent it under a line like 'Ann x Bob:'.")
        check_brackets(line)
        if not head and line.children and ":" not in line.text:
            raise GameError("a colon is missing at the end of this line", f"Write: {line.text[:60]}:")
        if not head or rest or not line.children:
            raise GameError(
                f"expected a move, but found '{line.text[:40]}'",
                f"Write the mover, as in '{self.tree.players[0]}:' or 'chance:', and indent the actions.",
            )
        if starts_table(line.children[0]):
            self.simultaneous(line, head, outcome)
            return
        branches = [self.action(child) for child in line.children]
        order: Sequence[int] = range(len(branches))
        name, tag = split_suffix(head, "[")
        keys = [key for key, _ in branches]
        if name.lower() in CHANCE_NAMES and name not in self.tree.players:
            infoset = self.chance(line, keys, tag)
        elif name.lower() in CHANCE_NAMES and all(key.endswith(")") for key in keys):
            raise GameError(
                f"{name} is listed as a player, but its actions have probabilities",
                "Take it out of 'players:', and its payoffs out of the game.",
            )
        else:
            infoset, order = self.infoset(name, tag, action_labels(keys, line), line)
        self.tree.node(infoset, outcome)
        for k in reversed(order):
            child = line.children[k]
            self.pending.append((child.number, partial(self.branch, branches[k][1], child.children)))

    def action(self, line: Line) -> tuple[str, str]:
        if (parts := key_and_value(line)) is None:
            check_brackets(line)
            raise GameError("an action needs a colon", "Write it like 'Out: 0, 5'.", line=line.number)
        return parts

    def chance(self, line: Line, keys: list[str], tag: str | None) -> int:
        names, odds = zip(*(split_suffix(key, "(") for key in keys), strict=True)
        self.check_probabilities_in_place(
            [child for child, p in zip(line.children, odds, strict=True) if not p]
        )
        if None in odds and any(odds):
            raise GameError(
                "this branch has no probability",
                "Write it like 'strong (9/10):', or leave all out for equal chances.",
                line=line.children[odds.index(None)].number,
            )
        for key, probability, child in zip(keys, odds, line.children, strict=True):
            if probability is not None:
                with located(line=child.number):
                    parse_formula(probability)  # so that a slip is reported on its own line
            elif _LIKE_A_PROBABILITY.search(key):
                raise GameError(
                    f"'{key[:40]}' seems to hold a probability, but not in round brackets at its end",
                    "Write each branch like 'strong (9/10):'.",
                    line=child.number,
                )
        chances = [f"1/{len(odds)}" if p is None else p for p in odds]
        return self.tree.chance(action_labels(list(names), line), chances, label(tag or ""))

    def check_probabilities_in_place(self, branches: list[Line]) -> None:
        """'strong: 0.9' has its probability where the payoffs go. With one player, it may mean that."""
        for child in branches:
            key, value = self.action(child)
            if not _LIKE_A_PROBABILITY.search(value := value.rstrip(":")) or split(value, "[,;]")[1:]:
                continue
            remedy = f"Write a probability like '{key[:40]} ({value.strip('()')[:20]}):'."
            if len(self.tree.players) > 1 and "," not in value and not re.search(THEN, value):
                raise GameError("this probability stands where payoffs go", remedy, line=child.number)
            if len(self.tree.players) == 1 and child.children:
                warn(f"line {child.number}: {value[:20]} was read as a payoff, at equal chances. {remedy}")

    def player(self, name: str) -> int:
        try:
            return find_label(label(name), self.tree.players, "player")
        except GameError as error:
            if near_miss(name, CHANCE_NAMES) == near_miss(name, [*self.tree.players, *CHANCE_NAMES]) != "":
                error.remedy = near_miss(name, CHANCE_NAMES)
            elif name.endswith(")"):
                error.remedy += " What a mover knows goes in square brackets: 'Bob [saw beer]:'."
            elif re.search(r"\s(?:and|vs\.?|&)\s|,", name):
                error.remedy += " Moves made at once are written 'Ann x Bob:'."
            raise

    def infoset(self, name: str, tag: str | None, actions: list[str], line: Line) -> _Choice:
        player, in_order = self.player(name), range(len(actions))
        if tag == "":
            raise GameError("the tag is empty", "Name what the mover knows, as in [saw nothing].")
        if tag is None:
            return self.tree.infoset(player, actions), in_order
        quoted, tag = tag.startswith('"'), label(tag)
        spelt, number = self.spellings.setdefault((player, tag.casefold()), (tag, line.number))
        if spelt != tag and not quoted:
            raise GameError(
                f"[{tag}] differs from [{spelt}] on line {number} only in letter case",
                f'Spell them alike if the player cannot tell them apart; if they differ, write ["{tag}"].',
            )
        if quoted or self.tagged.get((player, tag), (0, [], line.number))[2] != line.number:
            self.sure_tags.add((player, tag))
        if (player, tag) not in self.tagged:
            self.tagged[player, tag] = self.tree.infoset(player, actions, tag), actions, line.number
        infoset, first, number = self.tagged[player, tag]
        if actions == first:
            return infoset, in_order
        for fold in (str, str.casefold):
            position = {fold(action): k for k, action in enumerate(actions)}
            if len(position) == len(actions) and sorted(position) == sorted(map(fold, first)):
                return infoset, [position[fold(action)] for action in first]
        raise GameError(
            f"[{tag}] has the actions {', '.join(actions)[:200]} here, "
            f"but {', '.join(first)[:200]} on line {number}",
            "Moves that a player cannot tell apart need the same actions.",
        )

    def simultaneous(self, line: Line, head: str, outcome: int) -> None:
        """One tag at the end is every mover's. Where an earlier mover has a tag, each has only their own."""
        movers = [split_suffix(mover, "[") for mover in split(head, r"\s[xX×]\s")]
        if not any(tag is not None for _, tag in movers[:-1]):
            movers = [(name, movers[-1][1]) for name, _ in movers]
        players = [self.player(name) for name, _ in movers]
        if len(set(players)) < len(players):
            raise GameError("a player appears twice in one table", "Name each mover once.")
        if players != sorted(players):
            order = ", ".join(self.tree.players)
            warn(f"line {line.number}: these cells list payoffs in the order {order}, not the row's first")
        grid = read_grid(line.children, [self.tree.players[player] for player in players])
        sets = [self.infoset(*mover, own, line) for mover, own in zip(movers, grid.actions, strict=True)]
        self.cell(grid, sets, (), outcome)

    def cell(self, grid: Grid, sets: list[_Choice], chosen: tuple[int, ...], outcome: int = -1) -> None:
        if chosen in grid.cells:
            self.tree.pool.place = f"line {grid.cells[chosen].number}"
            with located(line=grid.cells[chosen].number):
                self.branch(grid.cells[chosen].text, [])
            return
        infoset, order = sets[len(chosen)]
        self.tree.node(infoset, outcome)
        for action in reversed(order):
            self.pending.append((0, partial(self.cell, grid, sets, (*chosen, action))))
