"""Expected payoffs and best responses: exact for an exact profile, in floats otherwise."""

from __future__ import annotations

import math
import operator
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from subgame.base.errors import GameError
from subgame.base.numbers import ZERO, Number, as_integers, common_denominator
from subgame.games.finite import EMPTY
from subgame.games.plans import reduced_plans
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.judge.layers import layered_responses
from subgame.judge.reach import reach

_MAX_SEARCHED_NODES = 20_000_000


class Response(NamedTuple):
    """What a player gets now, the most they can get, and an action at each of their sets that gets it."""

    current: Number
    best: Number
    choices: tuple[int, ...]

    @property
    def gain(self) -> Number:
        return max(self.best - self.current, self.best - self.best)


def strategy_payoffs(table: Table, profile: Profile, player: int) -> list[Any]:
    """What each of the player's strategies earns against the others' mixes."""
    mixes = [profile.mix(k) for k in range(len(table.players))]
    return _expected((table.payoffs if profile.exact else table.float_payoffs)[player], mixes, player)


def _integer_response(table: Table, profile: Profile, player: int) -> Response:
    """Many times quicker than with Fractions, which matters when thousands of equilibria are judged."""
    mixes = [as_integers(profile.mix(k)) for k in range(len(table.players))]
    totals = [common_denominator(profile.mix(k)) for k in range(len(table.players))]
    used = _used(mixes, player)
    block, scale = table.integer_block(player, used)
    earned = _averaged(block, mixes, used, player)
    now, best = sum(map(operator.mul, mixes[player], earned)), max(earned)
    scale *= math.prod(totals)
    return Response(Fraction(now, scale), Fraction(best * totals[player], scale), (earned.index(best),))


def _expected(payoffs: NDArray[Any], mixes: Sequence[Sequence[Any]], player: int) -> list[Any]:
    used = _used(mixes, player)
    return _averaged(payoffs[np.ix_(*used)], mixes, used, player)


def _used(mixes: Sequence[Sequence[Any]], player: int) -> list[list[int]]:
    """All the player's strategies, and those that the others play."""
    return [[s for s, p in enumerate(mix) if k == player or p] for k, mix in enumerate(mixes)]


def _averaged(
    block: NDArray[Any], mixes: Sequence[Sequence[Any]], used: list[list[int]], player: int
) -> list[Any]:
    block = np.moveaxis(block, player, 0)
    for k in reversed(range(len(mixes))):
        if k != player:
            block = block @ np.array([mixes[k][s] for s in used[k]], dtype=block.dtype)
    return block.tolist()


def sequence_payoffs(tree: Tree, profile: Profile, player: int) -> list[Any]:
    """For each slot (EMPTY last), what the player collects at leaves where it was their last action."""
    chances = reach(tree, profile, without=player)
    index, rows = tree.leaf_payoffs
    if not profile.exact:
        weights = chances[tree.leaves] * tree.float_payoff_rows[:, player][index]
        slots = tree.leaf_slots[player] % (tree.slot_count + 1)
        return np.bincount(slots, weights, tree.slot_count + 1).tolist()
    earned = [ZERO] * (tree.slot_count + 1)
    for leaf, row, slot in zip(
        tree.leaves.tolist(), index.tolist(), tree.leaf_slots[player].tolist(), strict=True
    ):
        if chances[leaf]:
            earned[slot] += chances[leaf] * rows[row][player]
    return earned


def action_values(tree: Tree, profile: Profile, player: int) -> tuple[list[Any], list[Any]]:
    """Each slot's counterfactual value if the player goes on as in the profile, and if they go on best."""
    current = sequence_payoffs(tree, profile, player)
    best = list(current)
    offsets, parents, chances = tree.offsets.tolist(), tree.parent_slots.tolist(), profile.listed
    for infoset in reversed(tree.infosets_of(player)):
        start, stop = offsets[infoset], offsets[infoset + 1]
        best[parents[infoset]] += max(best[start:stop])
        for slot in range(start, stop):
            if chances[slot] and current[slot]:
                current[parents[infoset]] += chances[slot] * current[slot]
    return current, best


def best_response(profile: Profile, player: int) -> Response:
    """The player's best change of their whole strategy. Among equals, the first action is taken."""
    game = profile.game
    if isinstance(game, Table):
        if (game.pool.decimals or game.common_denominator) and set(map(type, profile.listed)) == {Fraction}:
            return _integer_response(game, profile, player)
        earned = strategy_payoffs(game, profile, player)
        now = sum(p * x for p, x in zip(profile.mix(player), earned, strict=True))
        return Response(now, max(earned), (earned.index(max(earned)),))
    assert isinstance(game, Tree)
    if not game.has_perfect_recall:
        best_value, choices = max(_plan_values(game, profile, player), key=lambda pair: pair[0])
        return Response(payoffs(profile)[player], best_value, choices)
    current, best = action_values(game, profile, player)
    offsets = game.offsets.tolist()
    options = (best[offsets[k] : offsets[k + 1]] for k in game.infosets_of(player))
    return Response(current[EMPTY], best[EMPTY], tuple(own.index(max(own)) for own in options))


def _plan_values(tree: Tree, profile: Profile, player: int) -> Iterator[tuple[Number, tuple[int, ...]]]:
    """Without perfect recall the best plan cannot be built set by set, so every pure plan is tried."""
    chances = reach(tree, profile, without=player)
    index, rows = tree.leaf_payoffs
    leaves = tree.leaves.tolist()
    worth = {
        leaf: chances[leaf] * rows[row][player] for leaf, row in zip(leaves, index.tolist(), strict=True)
    }
    for count, plan in enumerate(reduced_plans(tree, player)):
        if count * tree.node_count > _MAX_SEARCHED_NODES:
            raise GameError(
                f"{tree.players[player]} has too many plans to try in a game without perfect recall",
                "Split the information sets at which a player forgets.",
            )
        yield sum(worth[leaf] for leaf in plan.leaves), tuple(choice or 0 for choice in plan.choices)


def payoffs(profile: Profile) -> tuple[Number, ...]:
    game = profile.game
    if isinstance(game, Table):
        return tuple(best_response(profile, player).current for player in range(len(game.players)))
    assert isinstance(game, Tree)
    chances = reach(game, profile)
    index, rows = game.leaf_payoffs
    if not profile.exact:
        return tuple((np.bincount(index, chances[game.leaves], len(rows)) @ game.float_payoff_rows).tolist())
    leaves = zip(game.leaves.tolist(), index.tolist(), strict=True)
    paid = [(chances[leaf], rows[row]) for leaf, row in leaves if chances[leaf]]
    return tuple(sum((p * row[k] for p, row in paid), ZERO) for k in range(len(game.players)))


def best_responses(profile: Profile) -> list[Response]:
    if (layered := layered_responses(profile)) is not None:
        return [Response(*own) for own in layered]
    return [best_response(profile, player) for player in range(len(profile.game.players))]


def regret(profile: Profile) -> Number:
    """The most that any one player gains by changing their whole strategy."""
    return max(response.gain for response in best_responses(profile))


def is_pure_equilibrium(table: Table, cell: tuple[int, ...]) -> bool:
    """Whether nobody gains by leaving this cell alone."""
    return all(
        own[cell] == own[(*cell[:k], slice(None), *cell[k + 1 :])].max()
        for k, own in enumerate(table.payoff_ranks)
    )
