"""Games in Python with perfect information, solved by position rather than by history."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any

from subgame.answers.answer import Answer, Equilibrium
from subgame.answers.finite import FiniteAnswer
from subgame.answers.judged import judged_answer
from subgame.answers.request import Findings, Request
from subgame.answers.rules import RulesAnswer
from subgame.base.budget import Budget
from subgame.base.errors import GameError, SolverFault
from subgame.base.labels import unique_labels
from subgame.base.numbers import ONE, ZERO
from subgame.base.reasons import INTERRUPTED
from subgame.base.voice import option
from subgame.games.finite import CHANCE, FiniteGame
from subgame.games.game import Game
from subgame.games.positions import Positions, TooLargeToList, explore
from subgame.games.profile import Profile
from subgame.games.rules_game import RulesGame
from subgame.games.tree import Tree
from subgame.judge.positions import first_gain
from subgame.nash.commentary import commented, with_efficiency
from subgame.render.display import Step
from subgame.render.document import Block
from subgame.render.pictures.style import Style
from subgame.search.induction import COUNTED_EQUILIBRIA, PositionInduction
from subgame.search.limits import may_be_listed

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds


METHOD = "backward induction over positions"
_WORKED_IN_FULL = 100  # nodes; a tree this small gets every equilibrium, as any other tree does
_EXPANDED_NODES = 5_000  # up to here the strategy is written out for the tree
_LISTED_EQUILIBRIA = 100
_LISTING_SHARE = 0.5  # of the time limit, where a search can take over


@dataclass(frozen=True, eq=False)
class PositionTable(Step):
    """The value and the best moves of every position. With `explain`, what each move is worth too."""

    positions: Positions
    solved: PositionInduction
    explain: bool

    def blocks(self) -> list[Block]:
        from subgame.search.presenters.positions import table_blocks

        return table_blocks(self)

    def profile(self, tree: Tree) -> Profile:
        """The first best moves, written out for the tree of the same rules."""
        if tree.node_count != self.positions.node_count:
            raise GameError("this strategy is for another game", "Give the game that was solved.")
        choices, pending = [0] * tree.infoset_count, [0]
        for infoset in tree.infoset.tolist():  # depth first, as the pending positions are
            position = pending.pop()
            if 0 <= infoset < len(choices):
                choices[infoset] = self.solved.best[position][0]
            pending += reversed(self.positions.targets[position])
        return Profile.from_choices(tree, choices)

    def line_of_play(self) -> list[tuple[int, int]]:
        """Each position on the way with the action taken there, up to the end or to a move of chance."""
        positions, position, line = self.positions, 0, []
        while positions.movers[position] not in (None, CHANCE):
            line.append((position, action := self.solved.best[position][0]))
            position = positions.targets[position][action]
        return line


@dataclass(frozen=True, eq=False, repr=False)
class PositionEquilibrium(Equilibrium):
    """`strategy` is player → position → action → probability, where a position is its state as text."""

    strategy: PositionStrategy

    def strategy_json(self) -> dict[str, Any]:
        return self.strategy.labelled("0", "1")

    def strategy_in(self, game: Game) -> dict[str, Any]:
        return self.strategy.table.profile(game).to_dict() if isinstance(game, Tree) else self.strategy_json()


class PositionStrategy(Mapping[str, dict[str, dict[str, Fraction]]]):
    """The first best move of each position. Its labels are made only when someone reads them."""

    def __init__(self, table: PositionTable) -> None:
        self.table = table

    @cached_property
    def _plans(self) -> dict[str, dict[str, dict[str, Fraction]]]:
        return self.labelled(ZERO, ONE)

    def labelled(self, never: Any, always: Any) -> dict[str, dict[str, dict[str, Any]]]:
        positions, best = self.table.positions, self.table.solved.best
        return {
            name: {
                label: {
                    action: always if a == best[k][0] else never
                    for a, action in enumerate(unique_labels(positions.actions[k]))
                }
                for label, k in positions.labels_of(player).items()
            }
            for player, name in enumerate(positions.players)
        }

    def __getitem__(self, player: str) -> dict[str, dict[str, Fraction]]:
        return self._plans[player]

    def __iter__(self) -> Iterator[str]:
        return iter(self.table.positions.players)

    def __len__(self) -> int:
        return len(self.table.positions.players)


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class PositionsAnswer(RulesAnswer):
    """For a game whose tree is too large to be worth making."""

    equilibria: tuple[PositionEquilibrium, ...] = ()
    method: str = METHOD

    def blocks(self) -> list[Block]:
        from subgame.search.presenters.positions import answer_blocks

        return answer_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.search.boards import play_pictures

        return play_pictures(self.game, self.equilibria[0].strategy.table) if self.equilibria else {}

    def to_dict(self) -> dict[str, Any]:
        document = super().to_dict()
        for positions in (found.strategy.table.positions for found in self.equilibria):
            nodes = positions.node_count
            document |= {"positions": len(positions.states), "nodes": nodes if nodes < 2**53 else None}
        return document


def solve(game: RulesGame, request: Request) -> Answer | None:
    """None where the ordinary solvers, which work on the tree, would give a better answer."""
    if request.method == "sampled":
        return _sampled(game, request)
    if request.method or request.checkpoint or request.tunes_regret or (request.pure and request.epsilon):
        return None
    if not (game.duel and game.stays_rules):
        return _with_lesson(game, _listed(game, request), request)
    if may_be_listed(game):
        with suppress(TooLargeToList):
            answer = _listed(game, replace(request, budget=request.budget.share(_LISTING_SHARE)))
            if answer and (answer.equilibria or answer.stopped == INTERRUPTED):
                return _with_lesson(game, answer, request)
    from subgame.search import solving

    return solving.solve(game, replace(request, epsilon=None))


def _sampled(game: RulesGame, request: Request) -> Answer | None:
    from subgame.nash.sampled import solve_rules

    answer = solve_rules(replace(game, rules=game.onward, history=()), request)
    if answer and game.duel:
        advice = f"Nothing here is hidden or left to chance, so {option('method', 'search')} fits better."
        return replace(answer, notes=(*answer.notes, advice))
    return answer


def _with_lesson(game: RulesGame, answer: Answer | None, request: Request) -> Answer | None:
    if not (answer and answer.equilibria and request.explain and game.duel and game.duel.heaps):
        return answer
    from subgame.search.working import heap_lesson

    return replace(answer, steps=(*answer.steps, heap_lesson(game.duel)))


def _listed(game: RulesGame, request: Request) -> Answer | None:
    with request.budget.guard() as stop:
        positions = explore(game.onward, request.budget)
        if positions is None or not _merges_enough(positions):
            return None
        table = PositionTable(positions, PositionInduction(positions, request.budget), request.explain)
        if positions.node_count > _EXPANDED_NODES:
            _judge(table, request.budget)
    answer = PositionsAnswer(game=game, concept=request.concept, pure=request.pure, stopped=stop.reason)
    if stop.reason:
        return answer
    if table.positions.node_count <= _EXPANDED_NODES:
        return None if _is_listable(table, request) else _tree_answer(game.tree, table, request)
    return replace(
        answer,
        equilibria=(PositionEquilibrium(PositionStrategy(table), table.solved.values[0], ZERO),),
        stopped=_gap(table, request),
        notes=_notes(table),
        steps=(table,) * request.explain,
    )


def _judge(table: PositionTable, budget: Budget) -> None:
    positions, solved = table.positions, table.solved
    if (position := first_gain(positions, solved.values, solved.best, budget)) is not None:
        raise SolverFault(f"{METHOD} left a gain at {positions.states[position]}")


def _merges_enough(positions: Positions) -> bool:
    least = _EXPANDED_NODES if positions.forgetful else _WORKED_IN_FULL
    return positions.node_count > max(least, 2 * len(positions.states))


def _is_listable(table: PositionTable, request: Request) -> bool:
    """Whether working on the tree can follow the ties, and so say more than one equilibrium does."""
    solved = table.solved
    return request.concept == "spne" and (solved.ties_matter or 1 < solved.count <= _LISTED_EQUILIBRIA)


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


def _tree_answer(tree: Tree, table: PositionTable, request: Request) -> FiniteAnswer:
    def write_out(_: FiniteGame, __: Request, findings: Findings) -> None:
        findings.add(table.profile(tree))
        findings.method, findings.stopped = METHOD, _gap(table, request)
        findings.complete = True
        findings.notes += _notes(table)

    answer = commented(judged_answer(tree, request, write_out), request, [with_efficiency])
    return replace(answer, steps=(table,))
