"""Whether a profile stays best against given trembles of the others, for every small ε."""

from __future__ import annotations

import math
from collections.abc import Sequence
from fractions import Fraction
from typing import Any

from flint import fmpq, fmpq_poly

from subgame.games.finite import EMPTY
from subgame.judge.assessments import Play, Tremble, Trembles
from subgame.judge.reach import chance_reach

Polynomial = Any  # FLINT's fmpq_poly, in ε
Plan = dict[int, Polynomial]  # a player's realization weights by slot, and at EMPTY


def withstands(play: Play, trembles: Trembles) -> bool:
    """True proves the profile quasi-perfect, for any number of players. The weights must be rational."""
    players = range(len(play.tree.players))
    return withstands_plans(play, [_trembling_plan(play, player, trembles) for player in players])


def withstands_plans(play: Play, plans: Sequence[Plan]) -> bool:
    """The same for trembles written out in full: completely mixed plans that tend to the profile."""
    players = range(len(play.tree.players))
    return all(_tends_to(play, k, plans[k]) for k in players) and all(
        _stays_best(play, plans, k) for k in players
    )


def is_positive(polynomial: Polynomial) -> bool:
    """For every small ε."""
    return next(filter(None, polynomial.coeffs()), 0) > 0


def polynomial(coefficients: Sequence[Fraction]) -> Polynomial:
    return fmpq_poly([fmpq(x.numerator, x.denominator) for x in coefficients])


def _trembling_plan(play: Play, player: int, trembles: Trembles) -> Plan:
    tree, plan = play.tree, {EMPTY: fmpq_poly([1])}
    for infoset in tree.infosets_of(player):
        slots, before = tree.slots(infoset), plan[int(tree.parent_slots[infoset])]
        slips = {slot: trembles.get(slot, Tremble()) for slot in slots if not play.chances[slot]}
        terms = {slot: polynomial([slip.weight]).left_shift(slip.order) for slot, slip in slips.items()}
        rest = 1 - sum(terms.values())
        for slot in slots:
            plan[slot] = before * (terms[slot] if slot in terms else polynomial([play.chances[slot]]) * rest)
    return plan


def _tends_to(play: Play, player: int, plan: Plan) -> bool:
    tree = play.tree
    if not all(map(is_positive, plan.values())):
        return False
    for infoset in tree.infosets_of(player):
        slots, before = tree.slots(infoset), plan[int(tree.parent_slots[infoset])]
        order = next(k for k, x in enumerate(before.coeffs()) if x)
        if sum(plan[slot] for slot in slots) != before or any(
            (plan[slot] - before * polynomial([play.chances[slot]]))[order] for slot in slots
        ):
            return False
    return True


def _stays_best(play: Play, plans: Sequence[Plan], player: int) -> bool:
    tree, chances = play.tree, chance_reach(play.tree)
    worth = dict.fromkeys(plans[player], fmpq_poly())
    for leaf, slots in zip(tree.leaves.tolist(), tree.leaf_slots.T.tolist(), strict=True):
        others = math.prod(plans[k][slot] for k, slot in enumerate(slots) if k != player)
        paid = polynomial([chances[leaf] * play.values[leaf][player]])
        worth[slots[player]] = worth[slots[player]] + paid * others
    for infoset in reversed(tree.infosets_of(player)):
        staying = sum(worth[slot] * polynomial([play.chances[slot]]) for slot in tree.slots(infoset))
        if any(is_positive(worth[slot] - staying) for slot in tree.slots(infoset)):
            return False
        before = int(tree.parent_slots[infoset])
        worth[before] = worth[before] + staying
    return True
