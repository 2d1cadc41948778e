"""Turns a depth-first stream of nodes into a Tree. Every reader and builder of trees ends here."""

from __future__ import annotations

import itertools
import warnings
from array import array
from collections.abc import Iterable, Mapping, Sequence, Set
from fractions import Fraction

import numpy as np

from subgame.base.arrays import Ints, frozen
from subgame.base.errors import GameError, GameWarning
from subgame.base.expressions import Formula, as_formula, formula_text
from subgame.base.labels import counted, unique_labels
from subgame.base.limits import MAX_ACTIONS, MAX_NODES, MAX_TREE_PLAYERS
from subgame.base.numbers import common_denominator, number_text
from subgame.games.finite import CHANCE, LEAF
from subgame.games.pool import PoolBuilder
from subgame.games.tree import Tree

_ROUNDING = Fraction(1, 100)  # 0.33 three times is as far from 1 as rounding is taken to explain


def check_node_count(count: int) -> None:
    if count > MAX_NODES:
        raise GameError(f"the tree has over {MAX_NODES:,} nodes, the limit", "Make the game smaller.")


def check_action_count(count: int) -> None:
    if count > MAX_ACTIONS:
        raise GameError(f"a move has over {MAX_ACTIONS:,} actions, the limit", "Offer fewer.")


def place_after(history: Sequence[object]) -> str:
    """'after Enter, Tough', with the middle of a long history left out."""
    shown = history if len(history) <= 20 else [*history[:12], "...", *history[-6:]]
    return f"after {', '.join(str(action)[:40] for action in shown)}" if history else "at the start"


def payoff_list(paid: object, players: Sequence[str]) -> tuple[object, ...]:
    """What a user's function returned as payoffs: a sequence in the players' order, or a mapping by name."""
    if isinstance(paid, tuple | list):
        return tuple(paid)
    if isinstance(paid, Mapping) and set(paid) == set(players):
        return tuple(paid[name] for name in players)
    if isinstance(paid, str | Mapping | Set) or not isinstance(paid, Iterable):
        raise GameError(f"the payoffs are {paid!r:.60}", f"Return one each for {', '.join(players[:8])}.")
    return tuple(itertools.islice(paid, len(players) + 1))


def player_labels(players: Iterable[object]) -> tuple[str, ...]:
    if not (labels := unique_labels(itertools.islice(players, MAX_TREE_PLAYERS + 1), "Player {}")):
        raise GameError("the game has no players", "Name at least one.")
    if len(labels) > MAX_TREE_PLAYERS:
        raise GameError(f"the game has over {MAX_TREE_PLAYERS:,} players, the limit", "Use fewer.")
    return labels


def lottery(chances: Iterable[object]) -> list[Formula]:
    """Checked probabilities. Rounded decimals that miss a total of 1 are repaired, with a warning."""
    formulas = [as_formula(chance) for chance in chances]
    numbers = [x for x in formulas if isinstance(x, Fraction)]
    if any(x < 0 for x in numbers):
        raise GameError(f"a probability is {number_text(min(numbers))}", "Probabilities cannot be negative.")
    common_denominator(numbers)  # refuses those that would take too long to add up
    if len(numbers) < len(formulas) or (total := sum(numbers, Fraction(0))) == 1:
        return formulas
    decimals = all(pow(10, x.denominator.bit_length(), x.denominator) == 0 for x in numbers)
    if abs(total - 1) > _ROUNDING or not decimals:
        raise GameError(f"the probabilities add up to {number_text(total)[:80]}", "Make them add up to 1.")
    repaired = _unround(numbers) or [x / total for x in numbers]
    warnings.warn(
        f"probabilities that add up to {float(total):.17g} were read as "
        f"{', '.join(map(number_text, repaired[:8]))}{', ...' if len(repaired) > 8 else ''}",
        GameWarning,
        stacklevel=2,
    )
    return list(repaired)


def _unround(numbers: list[Fraction]) -> list[Fraction] | None:
    """The simple fractions that these decimals are roundings of, if those add up to 1."""
    places = next((k for k in range(15) if all((x * 10**k).denominator == 1 for x in numbers)), 15)
    error = Fraction(1, 10**places)
    for largest in (12, 100, 10**4, 10**6):
        simple = [x.limit_denominator(largest) for x in numbers]
        if sum(simple) == 1 and all(abs(x - y) < error for x, y in zip(numbers, simple, strict=True)):
            return simple
    return None


class TreeAssembler:
    """Declare sets and outcomes at any time; add nodes parent first, children in the order of actions."""

    def __init__(self, players: Iterable[object], parameters: Mapping[str, object] | None = None) -> None:
        self.players = player_labels(players)
        self.pool = PoolBuilder(parameters)
        self._owners: list[int] = []
        self._names: list[str] = []
        self._actions: list[tuple[str, ...]] = []
        self._odds: dict[int, tuple[int, ...]] = {}
        self._lotteries: dict[tuple[str, ...], tuple[int, ...]] = {}
        self._action_lists: dict[tuple[str, ...], tuple[str, ...]] = {}
        self._outcomes: dict[tuple[tuple[int, ...], str], int] = {}
        self._node_names: dict[int, str] = {}
        self._parent, self._choice, self._infoset, self._outcome = (array("i") for _ in range(4))
        self._open: list[list[int]] = [[-1, 0, 1]]  # node, next action, number of actions

    @property
    def finished(self) -> bool:
        return not self._open

    @property
    def node_count(self) -> int:
        return len(self._parent)

    def history(self, node: int) -> list[str]:
        """The actions that lead to a node that has been added."""
        labels = []
        while node > 0:
            labels.append(self._actions[self._infoset[self._parent[node]]][self._choice[node]])
            node = self._parent[node]
        return labels[::-1]

    def infoset(self, player: int, actions: Iterable[object], name: str = "") -> int:
        written = tuple(map(str, itertools.islice(actions, MAX_ACTIONS + 1)))
        check_action_count(len(written))
        if not written:
            raise GameError("a move has no actions", "Give it at least one.")
        if written not in self._action_lists:
            self._action_lists[written] = unique_labels(written)
        self._owners.append(player)
        self._names.append(name)
        self._actions.append(self._action_lists[written])
        return len(self._owners) - 1

    def chance(self, actions: Iterable[object], chances: Iterable[object], name: str = "") -> int:
        infoset = self.infoset(CHANCE, actions, name)
        given = tuple(chances)
        key = tuple(x if isinstance(x, str) else formula_text(as_formula(x)) for x in given)
        if key not in self._lotteries:
            self._lotteries[key] = self.pool.add_all(lottery(given))
        self._odds[infoset] = self._lotteries[key]
        return infoset

    def outcome(self, payoffs: Sequence[object], name: str = "") -> int:
        if len(payoffs) != len(self.players):
            raise GameError(
                f"{counted(len(payoffs), 'payoff')} given for {counted(len(self.players), 'player')}",
                f"Give one payoff each to {', '.join(self.players[:8])}, in that order, with commas between.",
            )
        return self._outcomes.setdefault((self.pool.add_all(payoffs), name), len(self._outcomes))

    def node(self, infoset: int = LEAF, outcome: int = -1, name: str = "") -> None:
        number = len(self._parent)
        if number >= MAX_NODES:
            check_node_count(number + 1)
        above = self._open[-1]
        self._parent.append(above[0])
        self._choice.append(above[1])
        self._infoset.append(infoset)
        self._outcome.append(outcome)
        above[1] += 1
        if above[1] == above[2]:
            self._open.pop()
        if infoset != LEAF:
            self._open.append([number, 0, len(self._actions[infoset])])
        if name:
            self._node_names[number] = name

    def finish(self, title: str = "", description: str = "") -> Tree:
        if not self.finished:
            raise GameError(
                "the tree ends before all its branches do", "Give every action a move or payoffs."
            )
        declared = np.array(self._infoset, dtype=np.int32)
        order = self._canonical_order(declared)
        renumber = np.full(len(self._owners) + 1, LEAF, dtype=np.int32)
        renumber[order] = np.arange(len(order))
        infoset, parent = renumber[declared], np.array(self._parent, dtype=np.int32)
        widths = np.array([len(self._actions[k]) for k in order], dtype=np.int32)
        edge = np.concatenate([[0], np.cumsum(widths)])[infoset[parent]] + np.array(self._choice)
        edge[0] = -1
        return Tree(
            players=self.players,
            pool=self.pool.finish(),
            title=title,
            description=description,
            parent=frozen(parent),
            edge=frozen(edge),
            infoset=frozen(infoset),
            outcome=frozen(self._outcome),
            owner=frozen([self._owners[k] for k in order]),
            widths=frozen(widths),
            infoset_names=tuple(self._names[k] for k in order),
            action_names=tuple(self._actions[k] for k in order),
            outcomes=frozen([row for row, _ in self._outcomes]).reshape(-1, len(self.players)),
            odds=frozen([index for k in order for index in self._odds.get(k, ())]),
            node_names=self._node_names,
            outcome_names={k: name for k, (_, name) in enumerate(self._outcomes) if name},
        )

    def _canonical_order(self, declared: Ints) -> list[int]:
        """The sets that are used: player by player, chance last, each by first appearance."""
        used = dict.fromkeys(declared[declared != LEAF].tolist())
        return sorted(used, key=lambda k: self._owners[k] % (len(self.players) + 1))
