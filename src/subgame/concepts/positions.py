"""Games in Python with perfect information, solved by position rather than by history."""

from __future__ import annotations

from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import Any

from subgame.build.positions import COUNTED_NODES, Positions, explore
from subgame.build.rules import Rules, expand, rules_title
from subgame.build.stages import Payoffs, expectation
from subgame.concepts.commentary import commented, with_efficiency
from subgame.concepts.judged import SolverFault, judged_answer
from subgame.concepts.records import as_json
from subgame.model.answer import SCHEMA, Answer
from subgame.model.budget import Budget, OutOfTime
from subgame.model.display import Report, Step
from subgame.model.errors import GameError
from subgame.model.game import CHANCE, Game
from subgame.model.labels import unique_labels
from subgame.model.numbers import ONE, ZERO
from subgame.model.profile import Profile
from subgame.model.request import Findings, Request
from subgame.model.tree import Tree
from subgame.solvers.backward.positions import COUNTED_EQUILIBRIA, PositionInduction

METHOD = "backward induction over positions"
_WORKED_IN_FULL = 100  # nodes; a tree this small gets every equilibrium, as any other tree does
_EXPANDED_NODES = 5_000  # up to here the strategy is written out for the tree
_LISTED_EQUILIBRIA = 100
_ANALYSED_NODES = 100_000


@dataclass(frozen=True, eq=False)
class PositionTable(Step):
    """The value and the best moves of every position. With `explain`, what each move is worth too."""

    positions: Positions
    solved: PositionInduction
    explain: bool

    _shown_by = "working.positions.table_blocks"


@dataclass(frozen=True, eq=False, repr=False)
class PositionEquilibrium:
    """`strategy` is player → position → action → probability, where a position is its state as text."""

    payoffs: Payoffs
    _table: PositionTable

    regret = ZERO

    @cached_property
    def strategy(self) -> dict[str, dict[str, dict[str, Fraction]]]:
        return self._plans(ZERO, ONE)

    def _plans(self, never: Any, always: Any) -> dict[str, dict[str, dict[str, Any]]]:
        positions, best = self._table.positions, self._table.solved.best
        plans = {}
        for player, name in enumerate(positions.players):
            own = [k for k, mover in enumerate(positions.movers) if mover == player]
            plans[name] = {
                label: {
                    action: always if a == best[k][0] else never
                    for a, action in enumerate(unique_labels(positions.actions[k]))
                }
                for label, k in zip(unique_labels(positions.states[k] for k in own), own, strict=True)
            }
        return plans

    def to_dict(self) -> dict[str, Any]:
        return {"payoffs": as_json(self.payoffs), "regret": "0", "strategy": self._plans("0", "1")}


@dataclass(frozen=True, eq=False, repr=False)
class PositionsAnswer(Report):
    """An Answer's counterpart for a game whose tree is too large to be worth making."""

    title: str
    players: tuple[str, ...]
    concept: str
    pure: bool
    equilibria: tuple[PositionEquilibrium, ...]
    stopped: str | None
    notes: tuple[str, ...] = ()
    steps: tuple[Step, ...] = ()

    method = METHOD
    exact = True
    continua = ()
    _shown_by = "working.positions.answer_blocks"

    @property
    def complete(self) -> bool:
        return self.stopped is None

    def __repr__(self) -> str:
        return f"<Answer by positions: {self.title}>"

    def to_dict(self) -> dict[str, Any]:
        names = ("players", "concept", "pure", "method", "exact", "complete", "stopped", "continua", "notes")
        document = {"schema": SCHEMA, **{name: as_json(getattr(self, name)) for name in names}}
        for table in (found._table for found in self.equilibria):
            nodes = table.positions.node_count
            document |= {"positions": len(table.positions.states), "nodes": nodes if nodes < 2**53 else None}
        document["equilibria"] = [found.to_dict() for found in self.equilibria]
        return document | ({"steps": [step.render() for step in self.steps]} if self.steps else {})


def solve_rules(rules: Rules, request: Request) -> Answer | PositionsAnswer | None:
    """None where the ordinary solvers, which work on the tree, would give a better answer."""
    if request.concept not in ("nash", "spne") or request.method or request.checkpoint:
        return None
    if request.pure and request.epsilon is not None:
        return None
    with request.budget.guard() as stop:
        positions = explore(rules, request.budget)
        if positions is None or not _merges_enough(positions):
            return None
        table = PositionTable(positions, PositionInduction(positions, request.budget), request.explain)
        if positions.node_count > _EXPANDED_NODES:
            _judge(table, request.budget)
    answer = PositionsAnswer(
        rules_title(rules), tuple(map(str, rules.players)), request.concept, request.pure, (), stop.reason
    )
    if stop.reason:
        return answer
    if table.positions.node_count <= _EXPANDED_NODES:
        return None if _is_listable(table, request) else _tree_answer(expand(rules), table, request)
    return replace(
        answer,
        players=table.positions.players,
        equilibria=(PositionEquilibrium(table.solved.values[0], table),),
        stopped=_gap(table, request),
        notes=_notes(table),
        steps=(table,) * request.explain,
    )


def _merges_enough(positions: Positions) -> bool:
    least = _EXPANDED_NODES if positions.forgetful else _WORKED_IN_FULL
    return positions.node_count > max(least, 2 * len(positions.states))


def _is_listable(table: PositionTable, request: Request) -> bool:
    """Whether working on the tree can follow the ties, and so say more than one equilibrium does."""
    solved = table.solved
    return request.concept == "spne" and (solved.ties_matter or 1 < solved.count <= _LISTED_EQUILIBRIA)


def _judge(table: PositionTable, budget: Budget) -> None:
    """In a finite game it is enough that no single change of move pays (the one-deviation principle)."""
    positions, values = table.positions, table.solved.values
    for position, (mover, targets) in enumerate(zip(positions.movers, positions.targets, strict=True)):
        budget.check()
        later, value = [values[target] for target in targets], values[position]
        if mover is None:
            holds = value == positions.paid[position]
        elif mover == CHANCE:
            holds = value == expectation(positions.odds[position], later)
        else:
            chosen = later[table.solved.best[position][0]]
            holds = value == chosen and all(row is value or row[mover] <= value[mover] for row in later)
        if not holds:
            raise SolverFault(f"{METHOD} left a gain at {positions.states[position]}")


def _gap(table: PositionTable, request: Request) -> str | None:
    solved = table.solved
    if request.concept == "nash" or table.positions.forgetful:
        return "only the equilibrium of backward induction was sought"
    if solved.ties_matter:
        return "there are ties, and only the first best move of each position was followed"
    if solved.count == 1:
        return None
    count = f"{solved.count:,}" if solved.count < COUNTED_EQUILIBRIA else "more than 1e18"
    return f"ties make {count} pure ones, too many to list"


def _notes(table: PositionTable) -> tuple[str, ...]:
    if table.solved.ties_matter:
        return ("Breaking the ties in another way may change the payoffs.",)
    if table.solved.count == 1:
        return ()
    return ("Backward induction gives these payoffs however the ties are broken.",)


def _tree_answer(tree: Tree, table: PositionTable, request: Request) -> Answer:
    def write_out(_: Game, __: Request, findings: Findings) -> None:
        choices, pending = [0] * tree.infoset_count, [0]
        for infoset in tree.infoset.tolist():  # depth first, as the pending positions are
            position = pending.pop()
            if 0 <= infoset < len(choices):
                choices[infoset] = table.solved.best[position][0]
            pending += reversed(table.positions.targets[position])
        findings.add(Profile.from_choices(tree, choices))
        findings.method, findings.stopped = METHOD, _gap(table, request)
        findings.complete = True
        findings.notes += _notes(table)

    answer = commented(judged_answer(tree, request, write_out), request, [with_efficiency])
    return replace(answer, steps=(table,))


def require_analysable(rules: Rules, budget: Budget) -> None:
    """Refuses at once the rules whose tree would take long to make, only to have no normal form."""
    try:
        positions = explore(rules, budget)
    except OutOfTime as error:
        raise GameError(f"{error} while finding the positions", "Raise --time-limit.") from None
    if positions and not positions.forgetful and positions.node_count > _ANALYSED_NODES:
        least = "more than" if positions.node_count == COUNTED_NODES else "about"
        counts = (
            f"{name} has {least} 10^{digits:,.0f} strategies"
            for player, name in enumerate(positions.players)
            if (digits := positions.strategy_digits(player))
        )
        raise GameError(
            f"the normal form is too large: {', '.join(counts) or 'nobody has a choice'}",
            f"Use subgame solve, which works through the {len(positions.states):,} positions.",
        )
