"""The equilibria that opponents play and that the coach compares with: exact if that is quick."""

from __future__ import annotations

from collections.abc import Iterator

import numpy as np

from subgame.answers.finite import FiniteAnswer
from subgame.answers.judged import judged_answer
from subgame.answers.request import Findings, Request
from subgame.base.arrays import Ints
from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.base.numbers import Number, to_float
from subgame.base.reasons import INTERRUPTED
from subgame.base.voice import command, option
from subgame.games.finite import CHANCE, FiniteGame
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.nash import subgame_perfect
from subgame.nash.solving import find_nash

_SMALL_SLOTS = 300
_EXACT_ZERO_SUM_SLOTS = 3_000
_EXACT_INDUCTION_NODES = 20_000
_SHORT_SECONDS = 5.0
_LONG_SECONDS = 60.0
_REGRET = 1e-3  # of the payoff range, for an approximate equilibrium


def known_equilibria(game: FiniteGame, budget: Budget) -> FiniteAnswer:
    """At least one equilibrium; subgame perfect if it can be, so that the computer makes no empty threats.

    An answer that `budget` cut short is not used, so that the time limit never changes who is playing.
    """
    for answer in _attempts(game, budget):
        if answer.stopped == INTERRUPTED:
            raise KeyboardInterrupt
        if not answer.complete:
            budget.check()
        if answer.equilibria and all(_near_enough(game, found.regret) for found in answer.equilibria):
            return answer
    raise GameError(
        "no equilibrium of this game was found to play or to compare with",
        f"Use 'random', or a strategy file such as the output of: {command('solve', option('json'))}",
    )


def _tolerance(game: FiniteGame) -> float:
    return _REGRET * to_float(game.payoff_range or 1.0)


def _near_enough(game: FiniteGame, regret: Number) -> bool:
    """Regret minimisation that runs out of time returns its latest profile, however poor."""
    return not regret or regret <= _tolerance(game)


def _attempts(game: FiniteGame, budget: Budget) -> Iterator[FiniteAnswer]:
    """From the fullest answer to the cheapest."""

    def within(seconds: float) -> Budget:
        return Budget(seconds) if seconds < budget.remaining else budget

    small = game.slot_count <= _SMALL_SLOTS
    if isinstance(game, Tree):
        if not game.has_perfect_recall:
            yield judged_answer(game, Request(pure=True, budget=within(_SHORT_SECONDS)), find_nash)
            return
        if small and len(game.subgame_roots) > 1:
            yield subgame_perfect.solve(game, Request(concept="spne", budget=within(_SHORT_SECONDS)))
        if game.is_perfect_information:
            if game.node_count <= _EXACT_INDUCTION_NODES:
                request = Request(concept="spne", pure=True, budget=within(_SHORT_SECONDS))
                yield subgame_perfect.solve(game, request)
            yield judged_answer(game, Request(concept="spne", budget=within(_LONG_SECONDS)), _induce)
    if small:
        yield judged_answer(game, Request(budget=within(_SHORT_SECONDS)), find_nash)
    elif len(game.players) == 2 and game.is_constant_sum and game.slot_count <= _EXACT_ZERO_SUM_SLOTS:
        yield judged_answer(game, Request(method="lp", budget=within(_LONG_SECONDS)), find_nash)
    yield judged_answer(game, Request(epsilon=_tolerance(game), budget=within(_LONG_SECONDS)), find_nash)


def _induce(tree: FiniteGame, _: Request, findings: Findings) -> None:
    """Backward induction in floats, a level at a time. Moves that pay everyone alike share the play."""
    assert isinstance(tree, Tree)
    values = np.zeros((tree.node_count, len(tree.players)))
    values[tree.leaves] = tree.float_payoff_rows[tree.leaf_payoffs.row_of_leaf]
    chances = np.concatenate([np.zeros(tree.slot_count), tree.float_values[tree.odds]])
    for level in levels_upward(tree):
        moves = level[tree.owner[tree.infoset[tree.parent[level]]] != CHANCE]
        parents, turn = np.unique(tree.parent[moves], return_inverse=True)
        ranked = np.lexsort((-values[moves, tree.owner[tree.infoset[parents]][turn]], turn))
        best = moves[ranked[np.searchsorted(turn[ranked], np.arange(len(parents)))]]
        alike = (values[moves] == values[best[turn]]).all(axis=1)
        chances[tree.edge[moves]] = alike / np.bincount(turn, alike)[turn]
        np.add.at(values, tree.parent[level], values[level] * chances[tree.edge[level], None])
        values[parents] = values[best]  # unrounded, so that ties higher up are still seen
    findings.method = "backward induction"
    findings.add(Profile(tree, chances[: tree.slot_count]))


def levels_upward(tree: Tree) -> list[Ints]:
    """The nodes of each depth, from the deepest to the root's children."""
    return np.split(np.argsort(tree.depth, kind="stable"), np.cumsum(np.bincount(tree.depth))[:-1])[:0:-1]
