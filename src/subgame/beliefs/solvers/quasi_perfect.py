"""Quasi-perfect equilibria of two players (van Damme, 1984): finding one, and testing any profile.

Each player is at their best at every information set against trembles of the other, and expects to make no
further mistakes themselves. In a table this is Selten's trembling-hand perfection.
"""

from __future__ import annotations

import operator
from collections import defaultdict
from fractions import Fraction

import numpy as np
from flint import fmpq_poly

from subgame.base.budget import Budget
from subgame.base.numbers import ZERO
from subgame.beliefs.solvers.minimax import trembling_minimax
from subgame.exact.linear_programs import LinearProgram
from subgame.exact.linear_systems import to_flint
from subgame.games.finite import CHANCE, EMPTY, LEAF
from subgame.games.forms import as_tree
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.judge.assessments import Assessment, Play, Tremble
from subgame.judge.trembles import is_positive, polynomial, withstands_plans
from subgame.solvers.lemke import TremblingPlan, trembling_plans
from subgame.solvers.sequence_form import SequenceForm, Side, sequence_form

Row = dict[int, Fraction]
_PROGRAMMED_FROM, _PROGRAMMED_SLOTS = 100, 20_000
_PIVOTED_SLOTS = 1_500  # Lemke's method keeps a dense square matrix of this size


def quasi_perfect(tree: Tree, budget: Budget) -> Assessment | None:
    """One that the judge has passed, or None if the game is too large."""
    by_program = len(tree.players) == 2 and tree.slot_count > _PROGRAMMED_FROM and tree.is_constant_sum
    if tree.slot_count > (_PROGRAMMED_SLOTS if by_program else _PIVOTED_SLOTS):
        return None
    form = sequence_form(tree, budget)
    for plans in trembling_minimax(form, budget) if by_program else [trembling_plans(form, budget)]:
        budget.check("checking the trembles")
        written = [
            dict(zip([EMPTY, *tree.slots_of(player)], map(polynomial, plans[player]), strict=True))
            for player in range(len(tree.players))
        ]
        if all(is_positive(weight) for plan in written for weight in plan.values()):
            found = _in_the_limit(form, plans)
            if withstands_plans(found.play, written):
                return found
    raise AssertionError("Lemke's method gave a profile that does not withstand its own trembles")


def perfect_in_table(table: Table, budget: Budget) -> Profile | None:
    """A perfect equilibrium for up to two players, or None if the table is too large."""
    if table.is_constant_sum:
        found = quasi_perfect(as_tree(table), budget)
        return Profile(table, found.play.profile.probabilities) if found else None
    if table.slot_count > _PIVOTED_SLOTS:
        return None
    form = sequence_form(table, budget)
    return form.profile(*([weight[0] for weight in plan] for plan in trembling_plans(form, budget)))


def cautious_induction(tree: Tree, budget: Budget) -> tuple[Profile, bool]:
    """A quasi-perfect equilibrium of a tree with perfect information, and whether any mover faced a tie.

    A node's worth to each player is a polynomial in ε, the probability of each mistake by the others.
    """
    index, rows = tree.leaf_payoffs
    worth = [tuple(fmpq_poly([to_flint(x)]) for x in row) for row in rows]
    place = dict(zip(tree.leaves.tolist(), index.tolist(), strict=True))  # node → position in `worth`
    infosets, owners = tree.infoset.tolist(), tree.owner.tolist()
    known: dict[tuple[int, ...], tuple[int, int]] = {}
    choices, tied = [0] * tree.infoset_count, False
    for node in np.flatnonzero(tree.infoset != LEAF)[::-1].tolist():
        budget.check("backward induction", 1 - node / tree.node_count)
        infoset = infosets[node]
        mover, after = owners[infoset], [place.pop(child) for child in tree.children(node)]
        if (key := (~infoset if mover == CHANCE else mover, *after)) not in known:
            columns, best = list(zip(*(worth[k] for k in after), strict=True)), 0
            if mover == CHANCE:
                odds = [to_flint(tree.chance_probabilities[s - tree.slot_count]) for s in tree.slots(infoset)]
                worth.append(tuple(sum(map(operator.mul, column, odds)) for column in columns))
            else:
                own = columns[mover]
                for k in range(1, len(own)):
                    best = k if is_positive(own[k] - own[best]) else best
                tied |= sum(x[0] == own[best][0] for x in own) > 1
                slips = ((sum(column) - len(column) * column[best]).left_shift(1) for column in columns)
                pairs = enumerate(zip(worth[after[best]], slips, strict=True))
                worth.append(tuple(x if player == mover else x + slip for player, (x, slip) in pairs))
            known[key] = len(worth) - 1, best
        place[node], best = known[key]
        if mover != CHANCE:
            choices[infoset] = best
    return Profile.from_choices(tree, choices), tied


def _in_the_limit(form: SequenceForm, plans: list[TremblingPlan]) -> Assessment:
    chances: list[Fraction] = []
    trembles = {}
    for side, plan in zip(form.sides, plans, strict=True):
        leading = [next((order, x) for order, x in enumerate(weight) if x) for weight in plan]
        for parent, sequences in side.choices:
            for s in sequences:
                order, weight = leading[s][0] - leading[parent][0], leading[s][1] / leading[parent][1]
                if order:
                    trembles[len(chances)] = Tremble(order, weight)
                chances.append(ZERO if order else weight)
    return Assessment.from_trembles(Play(Profile(form.game, tuple(chances))), trembles)


def upset_player(form: SequenceForm, profile: Profile, budget: Budget) -> int | None:
    """A player whom every tremble of the other gives something better to do; None if it is quasi-perfect."""
    split = form.sides[0].size - 1
    mixes = [ZERO, *profile.listed[:split]], [ZERO, *profile.listed[split:]]
    for player in (0, 1):
        advantages = _advantages(form.sides[player], mixes[player])
        if not _can_tremble(form.sides[1 - player], mixes[1 - player], advantages, budget):
            return player
    return None


def _advantages(side: Side, mix: list[Fraction]) -> list[Row]:
    """How much keeping to `mix` beats each single deviation, as a linear function of the other's plan."""
    worth: list[Row] = [defaultdict(Fraction, row) for row in side.payoffs]
    rows = []
    for parent, sequences in reversed(side.choices):
        staying: Row = defaultdict(Fraction)
        for s in sequences:
            for j, x in worth[s].items() if mix[s] else ():
                staying[j] += mix[s] * x
                worth[parent][j] += mix[s] * x
        rows += [
            {j: staying.get(j, ZERO) - worth[s].get(j, ZERO) for j in staying | worth[s]} for s in sequences
        ]
    return [row for row in rows if any(row.values())]


def _can_tremble(side: Side, mix: list[Fraction], tight: list[Row], budget: Budget) -> bool:
    """Builds a completely mixed plan y0 + ε y1 + ... that tends to `mix` and keeps every row at least 0.

    Each term must reach a new sequence or loosen a row. If any such plans exist, their residue beyond the
    terms so far has a limiting direction, which is a next term; so a dead end proves that none exist.
    """
    reached: set[int] = set()
    while len(reached) < side.size:
        term = LinearProgram(side.size, free=reached)
        progress: Row = defaultdict(Fraction, {s: Fraction(1) for s in range(side.size) if s not in reached})
        for (parent, sequences), flow in zip(side.choices, side.flows(), strict=True):
            for row in (
                [flow] if parent in reached else [{s: Fraction(1), parent: -mix[s]} for s in sequences]
            ):
                term.equal(row, 0)
        for advantage in tight:
            term.at_least(advantage, 0)
            for j, x in advantage.items():
                progress[j] += x
        term.at_most(progress, 1)
        optimum = term.maximize(progress, budget)
        if optimum is None or not optimum.value:
            return False
        reached |= {s for s, weight in enumerate(optimum.point) if weight}
        tight = [row for row in tight if not sum(x * optimum.point[j] for j, x in row.items())]
    return True
