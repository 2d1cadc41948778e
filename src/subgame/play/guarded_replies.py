"""Replies to a model of the opponent that also look after their own worst case."""

from __future__ import annotations

from collections.abc import Sequence

import highspy
import numpy as np

from subgame.base.arrays import Floats
from subgame.games.profile import Profile
from subgame.judge.responses import best_response
from subgame.play.worst_case import WorstCase

_PROGRAM_SLOTS = 5_000  # a larger game cannot afford a linear program in every hand
_BLENDS = 9


def guarded_replies(case: WorstCase) -> ProgramReplies | BlendedReplies:
    return ProgramReplies(case) if case.arena.tree.slot_count <= _PROGRAM_SLOTS else BlendedReplies(case)


class ProgramReplies:
    """The sequence-form linear program (von Stengel, 1996), each solve starting from the last basis.

    Its variables are the plan, the worst case from each of the opponent's sets on, and the whole worst case.
    """

    def __init__(self, case: WorstCase) -> None:
        self.case = case
        own, other = case.own, case.other
        self._worst = own.count + len(other.sets)
        self._columns = np.arange(self._worst + 1, dtype=np.int32)
        self._solver = highspy.Highs()
        self._solver.setOptionValue("output_flag", False)
        self._solver.setOptionValue("primal_feasibility_tolerance", 1e-10)
        lower = np.where(self._columns < own.count, 0.0, -np.inf)
        self._solver.addVars(len(lower), lower, np.full(len(lower), np.inf))
        self._solver.changeObjectiveSense(highspy.ObjSense.kMaximize)
        self._add_row({own.empty: 1.0}, 1.0, 1.0)
        for parent, start, stop in own.sets:
            self._add_row({parent: -1.0} | dict.fromkeys(range(start, stop), 1.0), 0.0, 0.0)
        for row in self._reply_rows():
            self._add_row(row, 0.0, np.inf)
        self.safest = self._solve(np.zeros(own.count), 1.0, -np.inf) or case.arena.equilibrium

    def _reply_rows(self) -> list[dict[int, float]]:
        """No sequence of the opponent leaves the seat less than the worst case of its set."""
        own, other = self.case.own, self.case.other
        rows = [{own.count + k: -1.0} for k in other.set_of.tolist()] + [{self._worst: -1.0}]
        for k, parent in enumerate(other.parent.tolist()):
            rows[parent][own.count + k] = 1.0
        leaves = zip(other.at_leaf.tolist(), own.at_leaf.tolist(), self.case.weights.tolist(), strict=True)
        for theirs, mine, weight in leaves:
            rows[theirs][mine] = rows[theirs].get(mine, 0.0) + weight
        return rows

    def _add_row(self, row: dict[int, float], low: float, high: float) -> None:
        columns, entries = np.array(list(row), dtype=np.int32), np.array(list(row.values()))
        self._solver.addRow(low, high, len(row), columns, entries)

    def _solve(self, gains: Floats, caution: float, floor: float) -> Profile | None:
        costs = np.zeros(len(self._columns))
        costs[: len(gains)], costs[self._worst] = gains, caution
        self._solver.changeColsCost(len(costs), self._columns, costs)
        self._solver.changeColBounds(self._worst, floor, np.inf)
        self._solver.run()
        if self._solver.getModelStatus() != highspy.HighsModelStatus.kOptimal:
            return None
        return self.case.profile(np.array(self._solver.getSolution().col_value[: len(gains)]))

    def above(self, model: Profile, floor: float) -> Profile:
        """The best reply to the model among the strategies whose worst case is at least `floor`."""
        return self._solve(self.case.gains(model), 0.0, floor) or self.safest

    def restricted(self, model: Profile, trust: float) -> Profile:
        """The best strategy if the opponent follows the model this often, and else does its worst."""
        return self._solve(trust * self.case.gains(model), 1 - trust, -np.inf) or self.safest

    def safest_with(self, infoset: int, mix: Sequence[float]) -> Profile | None:
        """The strategy with the best worst case among those that play this mix at one of the seat's sets."""
        own, kept = self.case.own, self._solver.getNumRow()
        parent, start, _ = own.sets[infoset - self.case.arena.tree.infosets_of(self.case.seat).start]
        for sequence, chance in enumerate(mix[1:], start + 1):
            self._add_row({sequence: 1.0, parent: -chance}, 0.0, 0.0)
        found = self._solve(np.zeros(own.count), 1.0, -np.inf)
        added = np.arange(kept, self._solver.getNumRow(), dtype=np.int32)
        self._solver.deleteRows(len(added), added)
        return found


class BlendedReplies:
    """For large games: only blends of the equilibrium and the best response are considered.

    The worst case is concave in the plan, so a blend's is at least the blend of the two worst cases.
    """

    def __init__(self, case: WorstCase) -> None:
        self.case = case
        self.safest = case.arena.equilibrium
        self._safe_plan = case.plan(self.safest)
        self._secured = case.exposure(self._safe_plan).worst

    def _bold_plan(self, model: Profile) -> Floats:
        case = self.case
        return case.plan(case.arena.with_choices(case.seat, best_response(model, case.seat).choices, False))

    def above(self, model: Profile, floor: float) -> Profile:
        bold = self._bold_plan(model)
        risk, allowed = self._secured - self.case.exposure(bold).worst, self._secured - floor
        share = 1.0 if risk <= allowed else allowed / risk
        return self.case.profile(share * bold + (1 - share) * self._safe_plan)

    def restricted(self, model: Profile, trust: float) -> Profile:
        case, bold = self.case, self._bold_plan(model)
        gains = case.gains(model)
        blends = (share * bold + (1 - share) * self._safe_plan for share in np.linspace(0, 1, _BLENDS))
        return case.profile(
            max(blends, key=lambda plan: trust * (gains @ plan) + (1 - trust) * case.exposure(plan).worst)
        )
