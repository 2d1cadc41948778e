"""The pure profiles that may be weak perfect Bayesian or sequential equilibria, for any number of players.

Choices are made from the end of the game backwards, and dropped once one is seen not to be a best reply.
Where it is quicker, the search only completes the Nash equilibria in reduced strategies.
"""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction

import numpy as np

from subgame.base.arrays import nearest_marked
from subgame.base.budget import Budget
from subgame.base.numbers import ONE, ZERO
from subgame.games.finite import LEAF
from subgame.games.plans import count_reduced_plans
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.judge.assessments import expected
from subgame.judge.reach import chance_reach
from subgame.solvers.pure_nash import tree_equilibria

_BACKWARD_CHOICES = 256  # in one subgame; so few are always searched backwards


def pure_candidates(tree: Tree, in_subgames: bool, budget: Budget) -> Iterator[Profile]:
    """Every pure equilibrium is among these. With `in_subgames`, Bayes' rule holds inside each subgame."""
    search = _Backwards(tree, in_subgames)
    everything = [range(width) for width in tree.widths[: tree.infoset_count].tolist()]
    if not _suits_nash_first(tree, in_subgames):
        yield from _completions(search, everything, budget)
        return
    for plans in tree_equilibria(tree, budget):
        pairs = zip(itertools.chain(*plans), everything, strict=True)
        yield from _completions(search, [own if k is None else range(k, k + 1) for k, own in pairs], budget)


def _suits_nash_first(tree: Tree, in_subgames: bool) -> bool:
    """Bayes' rule prunes the backward search only once a subgame is whole: too late, in a large one.

    A set of one node needs no belief, so it is pruned at once and adds no choices.
    """
    counts = sorted(count_reduced_plans(tree, player) for player in range(len(tree.players)))
    roots = np.zeros(tree.node_count, dtype=bool)
    roots[list(tree.subgame_roots) if in_subgames else 0] = True
    subgame_of = nearest_marked(tree.parent, roots)
    choices: dict[int, int] = defaultdict(lambda: 1)
    for infoset in range(tree.infoset_count):
        if len(members := tree.members(infoset)) > 1:
            choices[subgame_of[members[0]]] *= len(tree.slots(infoset))
    return max(choices.values(), default=1) > max(_BACKWARD_CHOICES, math.prod(counts[:-1]))


def _completions(search: _Backwards, allowed: list[range], budget: Budget) -> Iterator[Profile]:
    tree, order, chosen = search.tree, search.order, search.chosen
    step = 0
    while step >= 0:
        budget.check("trying pure strategies")
        if step == len(order):
            yield Profile.from_choices(tree, chosen)
            step -= 1
            continue
        infoset = order[step]
        chosen[infoset] = max(chosen[infoset] + 1, allowed[infoset].start)
        if chosen[infoset] not in allowed[infoset]:
            chosen[infoset] = -1
            step -= 1
        elif search.survives(step):
            step += 1


class _Backwards:
    def __init__(self, tree: Tree, in_subgames: bool) -> None:
        self.tree, self.in_subgames = tree, in_subgames
        self.infoset, self.owner = tree.infoset.tolist(), tree.owner.tolist()
        self.edge, self.odds = tree.edge.tolist(), [*[ZERO] * tree.slot_count, *tree.chance_probabilities]
        sets = range(tree.infoset_count)
        self.members = [tree.members(k) for k in sets]
        self.children = [list(tree.children(node)) for node in range(tree.node_count)]
        self.is_root = np.zeros(tree.node_count, dtype=bool)
        self.is_root[list(tree.subgame_roots)] = True
        subgame = nearest_marked(tree.parent, self.is_root)
        self.order = sorted(
            sets, key=lambda k: (-subgame[self.members[k][0]], -tree.depth[self.members[k]].min())
        )
        self.chosen = [-1] * len(sets)
        self.values: list[tuple[Fraction, ...]] = [()] * tree.node_count
        for leaf, row in zip(tree.leaves.tolist(), tree.leaf_payoffs.row_of_leaf.tolist(), strict=True):
            self.values[leaf] = tree.leaf_payoffs.rows[row]
        self.fixed_beliefs = self._fixed_beliefs()
        self._schedule()

    def _fixed_beliefs(self) -> dict[int, list[Fraction]]:
        """At the sets where no player's choice can change what the mover believes."""
        tree = self.tree
        if tree.is_perfect_information:
            return {}
        last = [tree.last_slots(player) for player in range(len(tree.players))]
        chances = chance_reach(tree)
        fixed = {}
        for k, members in enumerate(self.members):
            before = np.array([slots[members] for slots in last])
            alike = (before == before[:, :1]).all() if self.in_subgames else (before < 0).all()
            if alike and any(weights := [chances[node] for node in members]):
                fixed[k] = weights
        return fixed

    def _schedule(self) -> None:
        """A node has a value, and a set can be tested, at the step that settles the last choice below it."""
        step_of = {k: step for step, k in enumerate(self.order)}
        ready = [-1] * self.tree.node_count
        self.valued: dict[int, list[int]] = defaultdict(list)
        for node in reversed(range(self.tree.node_count)):
            if self.infoset[node] != LEAF:
                ready[node] = max(
                    step_of.get(self.infoset[node], -1), *(ready[c] for c in self.children[node])
                )
                self.valued[ready[node]].append(node)
        self.tested: dict[int, list[int]] = defaultdict(list)
        for k, members in enumerate(self.members):
            self.tested[max(ready[node] for node in members)].append(k)
        self.finished: dict[int, list[int]] = defaultdict(list)
        for root in self.tree.subgame_roots if self.in_subgames else (0,):
            self.finished[ready[root]].append(root)
        self._evaluate(-1)

    def survives(self, step: int) -> bool:
        self._evaluate(step)
        return all(map(self._may_be_best, self.tested[step])) and all(
            map(self._holds_on_path, self.finished[step])
        )

    def _evaluate(self, step: int) -> None:
        for node in self.valued[step]:
            children = self.children[node]
            if self.infoset[node] < len(self.chosen):
                self.values[node] = self.values[children[self.chosen[self.infoset[node]]]]
            else:
                odds = [self.odds[self.edge[child]] for child in children]
                columns = zip(*(self.values[child] for child in children), strict=True)
                self.values[node] = tuple(expected(odds, column) for column in columns)

    def _action_payoffs(self, infoset: int, nodes: list[int]) -> list[tuple[Fraction, ...]]:
        player = self.owner[infoset]
        return list(zip(*([self.values[c][player] for c in self.children[n]] for n in nodes), strict=True))

    def _is_best(self, infoset: int, nodes: list[int], weights: list[Fraction]) -> bool:
        worth = [expected(weights, payoffs) for payoffs in self._action_payoffs(infoset, nodes)]
        return worth[self.chosen[infoset]] == max(worth)

    def _may_be_best(self, infoset: int) -> bool:
        if infoset in self.fixed_beliefs:
            return self._is_best(infoset, self.members[infoset], self.fixed_beliefs[infoset])
        options = self._action_payoffs(infoset, self.members[infoset])
        own = options[self.chosen[infoset]]
        return not any(all(x > y for x, y in zip(other, own, strict=True)) for other in options)

    def _holds_on_path(self, root: int) -> bool:
        reached: dict[int, dict[int, Fraction]] = defaultdict(dict)
        stack = [(root, ONE)]
        while stack:
            node, chance = stack.pop()
            infoset, children = self.infoset[node], self.children[node]
            if infoset == LEAF or (self.in_subgames and node != root and self.is_root[node]):
                continue
            if infoset < len(self.chosen):
                reached[infoset][node] = chance
                stack.append((children[self.chosen[infoset]], chance))
            else:
                stack += [(c, chance * self.odds[self.edge[c]]) for c in children if self.odds[self.edge[c]]]
        return all(self._is_best(k, list(nodes), list(nodes.values())) for k, nodes in reached.items())
