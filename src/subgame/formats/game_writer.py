"""Writes the .game format."""

from __future__ import annotations

import itertools
import re
from collections import Counter, deque
from collections.abc import Iterator

import numpy as np

from subgame.base.budget import report_progress
from subgame.base.expressions import formula_text
from subgame.formats.game_header import VERSION, declarations
from subgame.formats.game_lines import quoted, survives_bare
from subgame.formats.warning import warn
from subgame.games.finite import CHANCE, LEAF, FiniteGame
from subgame.games.game import Game
from subgame.games.table import Table
from subgame.games.tree import Tree

_DEEPEST = 12  # moves; what lies deeper goes into a part, so that indentation cannot outgrow the game
_PLAIN = re.compile(r"[-+]?\w[\w.'’/+*%?!&=<>-]*(?:,? [\w.'’/+*%?!&=<>-]+)*")
_RESERVED_IN_NAMES = re.compile(
    r",| x | and |^(?:part|let|types|players|title|description|format|upfront|chance|nature)\b", re.IGNORECASE
)


def head_lines(game: Game) -> list[str]:
    """The format, the title and the description, with which every kind of game starts."""
    lines = [f"format: {1 if isinstance(game, FiniteGame) and not game.pool.assumptions else VERSION}"]
    for key, text in (("title", game.title), ("description", game.description)):
        if text:
            bare = survives_bare(text) and text == " ".join(text.split()) and not re.search(r'["“„«#]', text)
            lines.append(f"{key}: {text if bare else quoted(text)}")
    return lines


def player_labels(game: Game) -> list[str]:
    return [quoted(name) if _RESERVED_IN_NAMES.search(name) else _label(name) for name in game.players]


def parameter_lines(game: Game) -> list[str]:
    return [*declarations(game.pool), *(f"assume {condition}" for condition in game.pool.assumptions)]


def write(game: FiniteGame) -> str:
    players = player_labels(game)
    lines = [*head_lines(game), f"players: {', '.join(players)}", *parameter_lines(game)]
    texts = [
        f"({text})" if "then" in text.lower() else text for text in map(formula_text, game.pool.formulas)
    ]
    if isinstance(game, Table):
        lines += ["", *_table_lines(game, players, texts)]
    else:
        assert isinstance(game, Tree)
        lines += _TreeWriter(game, players, texts).lines()
    return "\n".join(lines) + "\n"


def _label(label: str) -> str:
    return label if _PLAIN.fullmatch(label) and survives_bare(label) else quoted(label)


def _table_lines(table: Table, players: list[str], texts: list[str]) -> list[str]:
    labels = [list(map(_label, own)) for own in table.strategies]
    paid = np.moveaxis(table.cells, 0, -1).reshape(-1, len(players)).tolist()
    cells = (", ".join(texts[index] for index in row) for row in paid)
    if len(players) == 2:
        rows = [["", *labels[1]], *([label, *itertools.islice(cells, len(labels[1]))] for label in labels[0])]
    else:
        rows = [[*players, "payoffs"], *([*profile, next(cells)] for profile in itertools.product(*labels))]
    widths = [min(40, max(map(len, column))) for column in zip(*rows, strict=True)]
    return [f"| {' | '.join(map(str.ljust, row, widths))} |" for row in rows]


class _TreeWriter:
    def __init__(self, tree: Tree, players: list[str], texts: list[str]) -> None:
        self.tree, self.players, self.texts = tree, players, texts
        self.infoset, self.outcome, self.end = tree.infoset.tolist(), tree.outcome.tolist(), tree.end.tolist()
        self.payoffs = [", ".join(texts[index] for index in row) for row in tree.outcomes.tolist()]
        self.payoffs.append(", ".join("0" * len(players)))  # for a leaf with no outcome
        self.heads = self._heads()
        self.parts: deque[int] = deque()
        self.part_count = 0

    def lines(self) -> Iterator[str]:
        if self.tree.node_names or self.tree.outcome_names:
            warn(".game cannot hold the names of nodes and outcomes, so they were left out; .json keeps them")
        if paid := self._paid(0):
            yield f"upfront:{paid}"
        if self.infoset[0] != LEAF:
            yield ""
            yield from self._subtree(0, "")
        number = 0
        while self.parts:
            number += 1
            yield from ("", f"part {number}:")
            yield from self._subtree(self.parts.popleft(), "  ")

    def _heads(self) -> list[str]:
        """Each set's mover, with a tag if it has a name or several nodes."""
        tree = self.tree
        sizes = np.bincount(tree.infoset[tree.infoset != LEAF], minlength=len(tree.widths)).tolist()
        tags = [
            tree.infoset_label(k)
            if tree.infoset_names[k].strip() or (size > 1 and k < tree.infoset_count)
            else ""
            for k, size in enumerate(sizes)
        ]
        owned = list(zip(tree.owner.tolist(), tags, strict=True))
        alike = Counter((owner, tag.casefold()) for owner, tag in owned)
        spellings = map("".join, itertools.product(*zip("chance", "CHANCE", strict=True)))
        chance = next(
            word for word in itertools.chain(["chance", "nature"], spellings) if word not in tree.players
        )
        return [
            (chance if owner == CHANCE else self.players[owner])
            + (tag and f" [{quoted(tag) if alike[owner, tag.casefold()] > 1 else _label(tag)}]")
            for owner, tag in owned
        ]

    def _paid(self, node: int) -> str:
        return (
            f" {self.payoffs[self.outcome[node]]}"
            if self.outcome[node] >= 0 or self.infoset[node] == LEAF
            else ""
        )

    def _branches(self, node: int) -> Iterator[tuple[str, int]]:
        tree, infoset, child = self.tree, self.infoset[node], node + 1
        for k, action in enumerate(tree.actions(infoset)):
            label = _label(action)
            if infoset >= tree.infoset_count:
                label += f" ({self.texts[tree.odds[tree.offsets[infoset] - tree.slot_count + k]]})"
            yield label, child
            child = self.end[child]

    def _subtree(self, root: int, margin: str) -> Iterator[str]:
        yield f"{margin}{self.heads[self.infoset[root]]}:"
        stack = [self._branches(root)]
        while stack:
            if (branch := next(stack[-1], None)) is None:
                stack.pop()
                continue
            (action, node), indent = branch, margin + "  " * (2 * len(stack) - 1)
            line = f"{indent}{action}:{self._paid(node)}"
            if self.infoset[node] == LEAF:
                yield line
            elif len(stack) < _DEEPEST:
                yield from (line, f"{indent}  {self.heads[self.infoset[node]]}:")
                stack.append(self._branches(node))
            else:
                self.parts.append(node)
                self.part_count += 1
                yield f"{line} then {self.part_count}"
            if node % 50_000 == 0:
                report_progress(f"writing the tree: node {node:,}")
