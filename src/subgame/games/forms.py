"""One game in another form: a tree's normal form, a table as a tree, and a subgame as a game of its own.

Formulas and parameters are carried over, so the result can be solved for other parameter values.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterable, Sequence
from fractions import Fraction

import numpy as np

from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.base.expressions import Formula, as_formula
from subgame.base.labels import counted, find_label
from subgame.base.limits import MAX_PLAYERS
from subgame.base.numbers import ONE, ZERO
from subgame.base.voice import command, option, topic
from subgame.games.assembler import TreeAssembler
from subgame.games.finite import CHANCE, LEAF, FiniteGame
from subgame.games.game import Game
from subgame.games.plans import Plan, completions, count_plans, count_reduced_plans, reduced_plans
from subgame.games.pool import PoolBuilder
from subgame.games.table import Table
from subgame.games.table_builders import assemble_table, check_shape
from subgame.games.tree import Tree

MAX_NORMAL_FORM_CELLS = 1_000_000
ANY_ACTION = "*"


def plan_name(tree: FiniteGame, player: int, choices: Sequence[int | None]) -> str:
    """'Out, Tough' as textbooks write it, or 'Out, *' where a reduced strategy makes no choice."""
    pairs = zip(tree.infosets_of(player), choices, strict=True)
    return ", ".join(ANY_ACTION if c is None else tree.actions(k)[c] for k, c in pairs) or "(no move)"


def profile_name(strategies: Sequence[str]) -> str:
    """'(silent, confess)', or '(Out, Tough; Tough)' where the names have commas of their own."""
    return f"({('; ' if any(',' in name for name in strategies) else ', ').join(strategies)})"


def strategy_counts(game: FiniteGame, reduced: bool = False) -> tuple[int, ...]:
    """The shape of the normal form, without making it. Without perfect recall, reduced counts are bounds."""
    if isinstance(game, Table):
        return game.shape
    assert isinstance(game, Tree)
    count = count_reduced_plans if reduced else count_plans
    return tuple(count(game, player) for player in range(len(game.players)))


def counts_text(game: FiniteGame, reduced: bool = False) -> str:
    """'HP has 4 strategies, Dell has 2 strategies'."""
    counts = zip(game.players, strategy_counts(game, reduced), strict=True)
    return ", ".join(f"{name} has {counted(count, 'strategy', 'strategies')}" for name, count in counts)


def normal_form_plans(tree: Tree, player: int, reduced: bool = False) -> list[Plan]:
    """The player's strategies in the order of the normal form: the last set's choice changes fastest."""
    plans = list(reduced_plans(tree, player))
    if reduced:
        return plans
    full = (Plan(whole, plan.leaves) for plan in plans for whole in completions(tree, player, plan.choices))
    return sorted(full)


def normal_form(game: FiniteGame, reduced: bool = False, budget: Budget | None = None) -> Table:
    """The table of expected payoffs. Reduced strategies leave out choices that their own moves rule out."""
    if isinstance(game, Table):
        return game
    assert isinstance(game, Tree)
    budget = budget or Budget()
    _require_small(game, reduced)
    players = range(len(game.players))
    plans = [normal_form_plans(game, player, reduced) for player in players]
    worth = _leaf_worth(game)
    pool = PoolBuilder(game.pool.parameters)
    known: dict[frozenset[int], tuple[int, ...]] = {}
    cells: list[tuple[int, ...]] = []
    for allowed in itertools.product(*([frozenset(plan.leaves) for plan in own] for own in plans)):
        budget.check("" if len(cells) % 256 else "writing the normal form")
        if (reached := frozenset.intersection(*allowed)) not in known:
            leaves = sorted(reached)
            known[reached] = pool.add_all(_sum(worth[leaf][k] for leaf in leaves) for k in players)
        cells.append(known[reached])
    names = [[plan_name(game, player, plan.choices) for plan in plans[player]] for player in players]
    tensor = np.transpose(cells).reshape(len(players), *map(len, plans))
    return assemble_table(game.players, names, tensor, pool, game.title, game.description)


def _require_small(tree: Tree, reduced: bool) -> None:
    shape = strategy_counts(tree, reduced)
    if math.prod(shape) > MAX_NORMAL_FORM_CELLS:
        remedy = f"Work on the tree instead, as solve does with or without {option('concept', 'spne')}."
        if not reduced and math.prod(strategy_counts(tree, True)) <= MAX_NORMAL_FORM_CELLS:
            remedy = f"Ask for the reduced normal form ({option('reduced')}), which is small enough."
        raise GameError(f"the normal form is too large: {counts_text(tree, reduced)}", remedy)
    check_shape(shape)


def _sum(terms: Iterable[Formula]) -> Formula:
    listed = list(terms)
    number = sum((term for term in listed if isinstance(term, Fraction)), ZERO)
    formulas = [term for term in listed if not isinstance(term, Fraction)]
    if not formulas:
        return number
    if len(formulas) == 1 and not number:
        return formulas[0]
    return as_formula(" + ".join(map(str, [*formulas, number] if number else formulas)).replace("+ -", "- "))


def _product(first: Formula, second: Formula) -> Formula:
    if isinstance(first, Fraction) and isinstance(second, Fraction):
        return first * second
    if ZERO in (first, second):
        return ZERO
    if ONE in (first, second):
        return second if first == ONE else first
    return as_formula("*".join(text if text.isalnum() else f"({text})" for text in map(str, (first, second))))


def _collected(tree: Tree, node: int, before: Sequence[Formula]) -> Sequence[Formula]:
    """The payoffs so far, with the node's own added."""
    if (row := tree.outcome[node]) < 0:
        return before
    own = (tree.pool.formulas[index] for index in tree.outcomes[row])
    return [_sum(pair) for pair in zip(before, own, strict=True)]


def _leaf_worth(tree: Tree) -> dict[int, list[Formula]]:
    """Each leaf's payoffs, times the probability that chance allows it."""
    chances: list[Formula] = [ONE]
    paid = [_collected(tree, 0, [ZERO] * len(tree.players))]
    for node, (up, edge) in enumerate(zip(tree.parent[1:].tolist(), tree.edge[1:].tolist(), strict=True), 1):
        odds = ONE if edge < tree.slot_count else tree.pool.formulas[tree.odds[edge - tree.slot_count]]
        chances.append(_product(chances[up], odds))
        paid.append(_collected(tree, node, paid[up]))
    return {leaf: [_product(chances[leaf], x) for x in paid[leaf]] for leaf in tree.leaves.tolist()}


def as_tree(game: FiniteGame) -> Tree:
    """A table as a tree in which the players move in turn and see nothing. Its slots are the table's."""
    if isinstance(game, Tree):
        return game
    assert isinstance(game, Table)
    tree = TreeAssembler(game.players, game.pool.parameters)
    infosets = [tree.infoset(player, own) for player, own in enumerate(game.strategies)]
    rows = np.moveaxis(game.cells, 0, -1).reshape(-1, len(game.players)).tolist()
    for cell, row in zip(np.ndindex(game.shape), rows, strict=True):
        last_changed = max((k for k, strategy in enumerate(cell) if strategy), default=-1)
        for infoset in infosets[last_changed + 1 :]:
            tree.node(infoset)
        tree.node(LEAF, tree.outcome([game.pool.formulas[index] for index in row]))
    return tree.finish(game.title, game.description)


def copy_infoset(tree: Tree, infoset: int, into: TreeAssembler) -> int:
    """Declare one of the tree's sets in another tree, under the label that it has in this one."""
    if tree.owner[infoset] != CHANCE:
        return into.infoset(int(tree.owner[infoset]), tree.actions(infoset), tree.infoset_label(infoset))
    odds = [tree.pool.formulas[tree.odds[slot - tree.slot_count]] for slot in tree.slots(infoset)]
    return into.chance(tree.actions(infoset), odds, tree.infoset_names[infoset])


def subgame_at(tree: Tree, root: int) -> Tree:
    """The subgame that starts at a node. Labels are kept, and so are payoffs collected on the way to it."""
    if root == 0:
        return tree
    if tree.infoset[root] == LEAF:
        raise GameError(f"no subgame starts {tree.node_label(root)}: the game is over", "Name a move.")
    if (cut := cut_infoset(tree, root)) is not None:
        raise GameError(
            f"no subgame starts {tree.node_label(root)}: it would cut the information set of "
            f"{tree.players[tree.owner[cut]]} {tree.where(cut)}",
            f"See where subgames start with: {command('analyse', topic('subgames'))}",
        )
    part = TreeAssembler(tree.players, tree.pool.parameters)
    nothing = [ZERO] * len(tree.players)
    earlier: Sequence[Formula] = nothing
    node = root
    while node > 0:
        node = int(tree.parent[node])
        earlier = _collected(tree, node, earlier)
    infosets = {LEAF: LEAF}
    for node, infoset in enumerate(tree.infoset[root : tree.end[root]].tolist(), root):
        if infoset not in infosets:
            infosets[infoset] = copy_infoset(tree, infoset, part)
        paid = _collected(tree, node, earlier if node == root else nothing)
        outcome = (
            -1 if paid is nothing else part.outcome(paid, tree.outcome_names.get(tree.outcome[node], ""))
        )
        part.node(infosets[infoset], outcome, tree.node_names.get(node, ""))
    return part.finish(f"{tree.title or 'Untitled game'}, {tree.node_label(root)}")


def cut_infoset(tree: Tree, node: int) -> int | None:
    """The first information set with nodes both below this one and elsewhere: why it starts no subgame."""
    inside = tree.infoset[node : tree.end[node]]
    outside = np.concatenate([tree.infoset[:node], tree.infoset[tree.end[node] :]])
    cut = inside[(inside != LEAF) & (inside < tree.infoset_count) & np.isin(inside, outside)]
    return int(cut[0]) if len(cut) else None


def node_after(tree: Tree, history: str | Sequence[str]) -> int:
    """The node that some actions lead to, given as a list or as 'Enter, Tough'."""
    if isinstance(history, str):
        history = [] if history.strip() in ("", "start") else history.removeprefix("after ").split(",")
    node, pending = 0, ""
    for position, piece in enumerate(history, 1):
        if tree.infoset[node] == LEAF:
            raise GameError(f"the game is over {tree.node_label(node)}", "Give fewer actions.")
        actions, label = tree.actions(int(tree.infoset[node])), (pending + piece).strip()
        if (
            label not in actions
            and position < len(history)
            and any(a.startswith(f"{label},") for a in actions)
        ):
            pending = f"{label},"  # an action may have a comma in its name
            continue
        place = f"the move {tree.node_label(node)}" if node else "the first move"
        node, pending = list(tree.children(node))[find_label(label, actions, "action", place)], ""
    return node


def simultaneous_table(game: Game) -> Table | None:
    """The game as a table with the same slots, if every player moves once and sees nothing."""
    if not isinstance(game, Tree):
        return game if isinstance(game, Table) else None
    players = len(game.players)
    once = len(game.widths) == players and all(len(game.infosets_of(k)) == 1 for k in range(players))
    if not (
        once
        and players <= MAX_PLAYERS
        and game.has_perfect_recall
        and (game.depth[game.leaves] == players).all()
    ):
        return None
    return normal_form(game)
