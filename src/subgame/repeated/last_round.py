"""Which first-round outcomes can be sustained when the last round is known (Benoît and Krishna, 1985).

The payoffs of subgame-perfect play with n rounds to go come from those with n - 1: a round is either an
equilibrium of the table, or an outcome whose temptations are outweighed by what follows, against the
deviator's worst continuation. An outcome that can open n rounds can open any more, since an equilibrium of
the table can be added at the end.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

import numpy as np

from subgame.answers.finite import FiniteAnswer
from subgame.base.budget import Budget
from subgame.base.errors import SolverFault
from subgame.base.numbers import ONE, ZERO, number_json
from subgame.exact.linear_systems import to_flint, to_fraction
from subgame.games.automaton import Cell, Mix, mixes_of
from subgame.games.table import Table
from subgame.judge.repeated import Payoffs, expected, is_perfect_plan
from subgame.repeated.folk import FolkTheorem, folk_theorem
from subgame.repeated.polygons import above
from subgame.repeated.tournament import Horizon
from subgame.repeated.verdicts import labels_of

MAX_CELLS = 2_500
_PER_ROUND = 60_000  # continuations times cells; beyond this, only some continuations are kept
_FEW_CONTINUATIONS = 60
_WORK = 300_000  # continuations times cells, over all rounds
_DEEPEST = 60
_WEIGHT_GRID = 10**12


class Plan(NamedTuple):
    """Play up to the last round, as long as nobody deviates. `totals` are discounted to its first round."""

    totals: tuple[Any, ...]
    play: Sequence[Mix]
    rest: Plan | None  # None for the plan of no rounds
    pure: bool = True

    @property
    def payoffs(self) -> Payoffs:
        return tuple(map(to_fraction, self.totals))

    def path(self) -> list[Sequence[Mix]]:
        plan, rounds = self, []
        while plan.rest is not None:
            rounds.append(plan.play)
            plan = plan.rest
        return rounds


class Opening(NamedTuple):
    """An outcome can open `rounds` rounds. The `reward` follows it, or else the deviator's threat."""

    rounds: int
    gains: Payoffs
    reward: Plan
    threats: Sequence[Plan]


@dataclass(frozen=True, eq=False)
class LastRound:
    """What can be played in the first of `rounds` rounds.

    Attributes:
        openings: The outcomes that can, each with the fewest rounds in which a way was found.
        undecided: Those for which no way was found, and none was ruled out.
        punishments: For n rounds to go, each player's worst plan.
        equilibria: Those of the table that plans are made of.
        all_equilibria: Whether those are proved to be all the extreme ones.
        fewest: Whether no plan was passed over, so that the openings' rounds are the least.
    """

    table: Table
    rounds: int
    discount: Fraction
    openings: Mapping[Cell, Opening]
    undecided: tuple[Cell, ...]
    punishments: Sequence[Sequence[Plan]]
    equilibria: Sequence[Sequence[Mix]]
    all_equilibria: bool
    fewest: bool = True

    @property
    def unravels(self) -> bool:
        return self.all_equilibria and len(self.equilibria) == 1

    @property
    def covers_mixing(self) -> bool:
        """Whether what is ruled out is so even if players mix freely in the later rounds."""
        two_rounds = self.rounds == 2 and self.all_equilibria and len(self.table.players) == 2
        return self.rounds == 1 or self.unravels or two_rounds

    def to_dict(self) -> dict[str, Any]:
        table = self.table

        def plan(one: Plan) -> dict[str, Any]:
            path = [
                [
                    {table.strategies[k][a]: number_json(p) for a, p in mix.items()}
                    for k, mix in enumerate(play)
                ]
                for play in one.path()
            ]
            return {"path": path, "totals": list(map(number_json, one.payoffs))}

        return {
            "sustained": [
                {
                    "play": labels_of(table, cell),
                    "rounds": one.rounds,
                    "reward": plan(one.reward),
                    "punishments": list(map(plan, one.threats)),
                }
                for cell, one in self.openings.items()
            ],
            "undecided": [labels_of(table, cell) for cell in self.undecided],
            "covers_mixing": self.covers_mixing,
        }


def working_back(
    table: Table, answer: FiniteAnswer, rounds: int, discount: Fraction, budget: Budget
) -> Iterator[LastRound]:
    """What is known after each further round from the end. `answer` has the table's equilibria."""
    players, delta = range(len(table.players)), to_flint(discount)
    equilibria = [mixes_of(one.strategy) for one in answer.equilibria if one.strategy.exact]
    stable = [([to_flint(expected(table, play, k)) for k in players], play) for play in equilibria]
    gains = [paid.max(axis=k, keepdims=True) - paid for k, paid in enumerate(table.payoffs)]
    outcomes = {
        cell: ([to_flint(own[cell]) for own in table.payoffs], [to_flint(own[cell]) for own in gains])
        for cell in np.ndindex(*table.shape)
    }
    folk, weight = folk_theorem(table, budget), Horizon(rounds, discount).weight - 1
    # Rounding the weight up keeps the bound true, and its arithmetic short.
    weight = Fraction(math.ceil(weight * _WEIGHT_GRID), _WEIGHT_GRID)
    hopeful = [cell for cell in outcomes if _may_be_deterred(folk, [own[cell] for own in gains], weight)]
    all_found = answer.complete and len(equilibria) == len(answer.equilibria)
    known = LastRound(table, rounds, discount, {}, tuple(hopeful), [], equilibria, all_found)
    plans, work = [Plan(tuple(to_flint(ZERO) for _ in players), (), None)], 0
    for length in range(1, min(rounds, _DEEPEST) + 1):
        worst = _worst(plans)
        plain = _worst([plan for plan in plans if plan.pure] or plans)  # easier to read, where they do
        later = [([delta * x for x in plan.totals], plan) for plan in plans]
        openings, punishments = dict(known.openings), [*known.punishments, worst]
        longer: dict[tuple[Any, ...], Plan] = {}
        for paid, play in stable:
            _extend(longer, paid, play, later)
        for cell in hopeful:
            budget.check(f"working back from the last round: {length} of {rounds}")
            paid, tempted = outcomes[cell]
            floor = [tempted[k] + delta * worst[k].totals[k] for k in players]
            deterring = [one for one in later if all(one[0][k] >= floor[k] for k in players)]
            play = [{action: ONE} for action in cell]
            _extend(longer, paid, play, deterring)
            if deterring and cell not in openings:
                reward = max(
                    (plan for _, plan in deterring), key=lambda plan: (sum(plan.totals), min(plan.totals))
                )
                deters = [delta * (reward.totals[k] - plain[k].totals[k]) >= tempted[k] for k in players]
                threats = [plain[k] if deters[k] else worst[k] for k in players]
                openings[cell] = Opening(length, tuple(map(to_fraction, tempted)), reward, threats)
                _require_judged(known, [play, *reward.path()], [*known.punishments, threats])
        left = tuple(cell for cell in hopeful if cell not in openings)
        no_threats = len(longer) == 1  # one payoff now, and so for any number of rounds
        ruled_out = known.fewest and (length == rounds or no_threats)
        known = replace(
            known, openings=openings, undecided=() if ruled_out else left, punishments=punishments
        )
        yield known
        work += len(plans) * len(hopeful)
        if not known.undecided or not longer or work > _WORK:
            return
        plans = list(longer.values())
        if len(plans) > max(_FEW_CONTINUATIONS, _PER_ROUND // len(hopeful) * known.fewest):
            plans, known = _thinned(plans), replace(known, fewest=False)


def _worst(plans: Sequence[Plan]) -> list[Plan]:
    """For each player. Among equals, the one that harms the others least."""
    players = range(len(plans[0].totals))
    return [min(plans, key=lambda plan: (plan.totals[k], -sum(plan.totals))) for k in players]


def _extend(
    plans: dict[tuple[Any, ...], Plan],
    paid: Sequence[Any],
    play: Sequence[Mix],
    later: Sequence[tuple[list[Any], Plan]],
) -> None:
    """Adds the plans that start with this round. One plan for each payoff is enough."""
    for worth, rest in later:
        totals = tuple(now + then for now, then in zip(paid, worth, strict=True))
        if (key := tuple((x.p, x.q) for x in totals)) not in plans:  # FLINT's fractions are slow to hash
            plans[key] = Plan(totals, play, rest, rest.pure and all(len(mix) == 1 for mix in play))


def _may_be_deterred(folk: FolkTheorem, gains: Sequence[Fraction], weight: Fraction) -> bool:
    """Later rounds, of this total weight, pay a feasible average, and a deviator at least their minimax."""
    if not weight:
        return not any(gains)
    floor = [least + gain / weight for least, gain in zip(folk.minimax, gains, strict=True)]
    if folk.feasible:
        return bool(above(folk.feasible, floor))
    return all(least <= best for least, best in zip(floor, folk.highest, strict=True))


def _thinned(plans: list[Plan]) -> list[Plan]:
    """Each player's worst and best, the best for all, and others spread evenly between."""
    players = range(len(plans[0].totals))
    kept = [pick(plans, key=lambda plan: plan.totals[k]) for k in players for pick in (min, max)]
    kept += [max(plans, key=lambda plan: min(plan.totals[k] - kept[2 * k].totals[k] for k in players))]
    ranked = sorted(plans, key=lambda plan: sum(plan.totals), reverse=True)
    return kept + ranked[:: len(ranked) // _FEW_CONTINUATIONS + 1]


def _require_judged(
    known: LastRound, path: list[Sequence[Mix]], punishments: Sequence[Sequence[Plan]]
) -> None:
    threats = [[plan.path() for plan in level] for level in punishments]
    if not is_perfect_plan(known.table, path, threats, known.discount):
        raise SolverFault("the judge rejects a plan for a game with a last round")
