"""The report on a repeated game whose payoffs are formulas, and the work behind it."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any

from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.base.numbers import number_json
from subgame.base.reasons import Reason
from subgame.continuous.search import UNDECIDED
from subgame.exact.roots import Point, Root
from subgame.exact.symbolic.conditions import Condition, Expr
from subgame.exact.symbolic.printing import condition_text, text_of
from subgame.exact.symbolic.prover import Undecided
from subgame.exact.symbolic.regions import simplified
from subgame.exact.symbolic.stopping import stoppable
from subgame.exact.symbolic.terms import rational
from subgame.games.alike import AlikeGame
from subgame.games.continuous import ContinuousGame
from subgame.games.game import Game, why_in_letters
from subgame.games.table import Table
from subgame.render.display import SCHEMA, Report
from subgame.render.document import Block
from subgame.render.formats import render
from subgame.render.pictures.style import Style
from subgame.repeated.answering import strategies_tested, strategy_findings
from subgame.repeated.formulas.alike import AlikeStage
from subgame.repeated.formulas.choices import ContinuousStage
from subgame.repeated.formulas.tables import TableStage
from subgame.repeated.formulas.trigger import FormulaTrigger, Threshold
from subgame.repeated.formulas.verdicts import (
    FormulaVerdict,
    Requirement,
    discount_symbol,
    formula_verdicts,
    with_payoffs,
)
from subgame.repeated.patience import point_json
from subgame.repeated.questions import Questions
from subgame.repeated.repetition import Repetition
from subgame.repeated.strategies import automaton_of
from subgame.repeated.tournament import Tournament

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds

Stage = TableStage | ContinuousStage


@dataclass(frozen=True, eq=False)
class FormulaRepetition(Report):
    """Formulas are SymPy's. A part is None if it was not asked for, or if the work was `stopped` before it.

    Attributes:
        found: The trigger strategy's threshold, with where it is below 1.
        holds_when: Where, in the letters, the trigger strategy holds at the discount factor given.
        tested: The verdict on a strategy, in letters.
        in_numbers: The report on other strategies, where their payoffs are plain numbers.
    """

    game: Game
    questions: Questions = field(repr=False)
    trigger: FormulaTrigger | None = None
    found: Threshold | None = None
    holds_when: Condition | None = None
    tested: FormulaVerdict | None = None
    in_numbers: Repetition | None = None
    notes: tuple[str, ...] = ()
    stopped: str | None = None

    @property
    def threshold(self) -> Point | Expr | None:
        """The discount factor from which the trigger strategy holds: a Fraction, or else a formula."""
        return self.found.value if self.found else None

    @property
    def holds(self) -> bool | None:
        """Whether it holds at the discount factor given. None if that depends on the letters."""
        return self.holds_when if isinstance(self.holds_when, bool) else None

    @property
    def nash_for(self) -> Any:
        """As for a table of numbers. In letters, one pair of formulas, or None if δ has no plain bounds."""
        if self.in_numbers:
            return self.in_numbers.nash_for
        return self.tested and _spans(self.tested.nash)

    @property
    def perfect_for(self) -> Any:
        if self.in_numbers:
            return self.in_numbers.perfect_for
        return self.tested and _spans(self.tested.perfect)

    @property
    def tournament(self) -> Tournament | None:
        return self.in_numbers.tournament if self.in_numbers else None

    @property
    def complete(self) -> bool:
        """Whether the work was finished, and covers all values of the letters that are assumed."""
        return not self.stopped and (self.trigger is None or self.trigger.provided is True)

    @property
    def _illustrated(self) -> bool:
        return True

    def blocks(self) -> list[Block]:
        from subgame.repeated.formulas.presenter import formula_blocks

        return formula_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.repeated.formulas.presenter import formula_pictures

        return formula_pictures(self, style)

    def to_dict(self) -> dict[str, Any]:
        asked, numbers = self.questions, self.in_numbers.to_dict() if self.in_numbers else {}
        document = numbers | {
            "schema": SCHEMA,
            "players": list(self.game.players),
            "complete": self.complete,
            "stopped": self.stopped,
            "threshold": _json(self.threshold),
            "holds": self.holds,
            "trigger": self.trigger and self._trigger_fields(self.trigger),
            "discount": None if asked.horizon is None else number_json(asked.horizon.discount),
            "notes": list(self.notes),
        }
        if asked.test and not numbers:
            nash, perfect = (self.tested.nash, self.tested.perfect) if self.tested else (None, None)
            for key, claim in (("nash", nash), ("perfect", perfect)):
                spans = _spans(claim)
                document[f"{key}_for"] = None if spans is None else [list(map(_json, span)) for span in spans]
                document[f"{key}_when"] = claim and condition_text(claim.condition)
        if asked.explain:
            from subgame.repeated.formulas.presenter import formula_pages

            document["steps"] = [render(page, "text") for page in formula_pages(self)]
        return document

    def _trigger_fields(self, trigger: FormulaTrigger) -> dict[str, Any]:
        players, delta = self.game.players, discount_symbol(list(self.game.pool.parameters))
        return {
            "cooperate": dict(zip(players, trigger.cooperate, strict=True)),
            "punish": dict(zip(players, trigger.punish, strict=True)),
            "punish_for": trigger.rounds,
            "credible": trigger.credible,
            "provided": None if trigger.provided is True else condition_text(trigger.provided),
            "holds_when": condition_text(trigger.holds_at(delta)),
            "incentives": {
                name: {"deviation": own.deviation, "reward": _json(own.reward)}
                | {"temptation": _json(own.temptation), "punished": _json(own.reply)}
                for name, own in zip(players, trigger.terms, strict=True)
            },
        }


def _spans(claim: Requirement | None) -> tuple[tuple[Expr, Expr], ...] | None:
    if claim is None or (claim.possible and claim.span is None):
        return None
    return (claim.span,) if claim.span else ()


def _json(value: Point | Expr | None) -> object:
    return (
        None if value is None else point_json(value) if isinstance(value, Fraction | Root) else text_of(value)
    )


def repeat_formulas(
    game: Table | ContinuousGame | AlikeGame, asked: Questions, budget: Budget
) -> FormulaRepetition:
    _require_answerable(game, asked)
    report = FormulaRepetition(game, asked)
    with budget.guard() as stop, stoppable(budget):
        try:
            stage = _stage_of(game)
            for part in (_trigger, _strategies):
                for fields in part(report, stage, budget):
                    report = replace(report, **fields)
        except Undecided:
            stop.reason = Reason(UNDECIDED)
    return replace(report, stopped=stop.reason)


def _stage_of(game: Table | ContinuousGame | AlikeGame) -> Stage:
    if isinstance(game, Table):
        return TableStage(game)
    return AlikeStage(game) if isinstance(game, AlikeGame) else ContinuousStage(game)


def _in_numbers_only(game: Game, what: str) -> GameError:
    if game.pool.unset:
        problem, remedy = why_in_letters(game, None)
        return GameError(f"{what} needs numbers, and {problem}", remedy)
    return GameError(f"{what} needs a table of exact fractions", "Put the choices on a grid, like 0..10.")


def _require_answerable(game: Game, asked: Questions) -> None:
    compared = bool(asked.strategies or asked.noise or asked.tournament)
    if asked.about_folk:
        raise _in_numbers_only(game, "the set of payoffs")
    if compared and game.pool.unset:
        raise _in_numbers_only(game, "comparing strategies")
    if asked.horizon and asked.horizon.rounds and not compared:
        raise _in_numbers_only(game, "a game with a last round")


def _trigger(report: FormulaRepetition, stage: Stage, budget: Budget) -> Iterator[dict[str, Any]]:
    asked = report.questions
    try:
        trigger = stage.trigger(asked)
    except GameError:
        if (
            asked.about_trigger
            or any(one.text is None for one in asked.test)
            or asked.cooperate
            or asked.punish
        ):
            raise
        return  # a written strategy may do without one
    if trigger:
        trigger = replace(trigger, rounds=asked.punish_for)
        yield {"found": trigger.threshold(budget), "trigger": trigger.settled(), "notes": tuple(stage.notes)}
        if asked.discount is not None:
            yield {"holds_when": simplified(trigger.holds_at(rational(asked.discount)), trigger.prover)}


def _strategies(report: FormulaRepetition, stage: Stage, budget: Budget) -> Iterator[dict[str, Any]]:
    asked = report.questions
    if not (asked.test or asked.strategies or asked.noise or asked.tournament):
        return
    if isinstance(stage, ContinuousStage) and any(one.text for one in (*asked.test, *asked.strategies)):
        raise GameError(
            "a written strategy needs a table", "Use a built-in one, or put the choices on a grid."
        )
    table, paid, roles = stage.finite()
    if numbers := with_payoffs(table, paid):
        yield from ({"in_numbers": found} for found in strategy_findings(numbers, roles, asked, budget))
        return
    if asked.strategies or asked.noise or asked.tournament:
        raise _in_numbers_only(report.game, "comparing strategies")
    name, seated = strategies_tested([one.in_table(table, roles) for one in asked.test], len(table.players))
    delta = discount_symbol(list(report.game.pool.parameters))
    prover = report.trigger.prover if report.trigger else stage.prover
    verdicts = formula_verdicts(name, automaton_of(table, seated, budget), paid, delta, prover, budget)
    yield from ({"tested": verdict} for verdict in verdicts)
