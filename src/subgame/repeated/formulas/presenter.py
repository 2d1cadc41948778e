"""A repeated game in formulas, in words and drawn."""

from __future__ import annotations

from collections.abc import Iterator
from fractions import Fraction
from typing import TYPE_CHECKING

from subgame.base.voice import option
from subgame.exact.roots import Root
from subgame.exact.symbolic.conditions import Condition, Expr, compare
from subgame.exact.symbolic.printing import condition_text, expression_of, parsed, text_of
from subgame.exact.symbolic.terms import to_fraction
from subgame.render.document import Block, Bullets, Equations, Grid, Heading, Math, Paragraph, Piece, Text
from subgame.render.pictures.picture import Kinds, Picture
from subgame.render.pictures.style import Style
from subgame.repeated.formulas.trigger import FormulaTrigger, Need, Threshold
from subgame.repeated.formulas.verdicts import Demand, FormulaVerdict, Requirement
from subgame.repeated.patience import point_words
from subgame.repeated.presenters.report import stop_blocks, strategy_blocks
from subgame.repeated.presenters.trigger import (
    LIMITED_CONDITION,
    NO_PATIENCE,
    NOT_CREDIBLE,
    holds_blocks,
    powers_text,
    strategy_paragraph,
)
from subgame.repeated.presenters.verdicts import deviation_text, reply_text, subject_text
from subgame.repeated.presenters.working import states_page, trigger_page, working_pages

if TYPE_CHECKING:
    from subgame.repeated.formulas.report import FormulaRepetition


def _math(formula: Expr | Condition) -> Math:
    return Math(expression_of(formula))


def formula_blocks(report: FormulaRepetition) -> list[Block]:
    asked, trigger = report.questions, report.trigger
    blocks: list[Block] = [report.game.heading(), *stop_blocks(report.stopped)]
    if trigger and report.found and asked.about_trigger:
        blocks += _trigger_blocks(report, trigger, report.found)
    elif report.stopped and not trigger:
        named = f"{option('cooperate', 'A,B')} and {option('punish', 'A,B')}"
        blocks.append(
            Paragraph(f"No trigger strategy was chosen yet. It is quicker to name one, with {named}.")
        )
    elif asked.about_trigger:
        blocks.append(
            Paragraph(
                "No outcome of the highest total was found that is better for everyone than a pure "
                "equilibrium of the stage game, so no trigger strategy is chosen. Name one with "
                f"{option('cooperate', 'A,B')} and, if need be, {option('punish', 'A,B')}."
            )
        )
    if trigger and trigger.provided is not True:
        rest = ". Other values of the letters are not covered; an 'assume' line picks them."
        blocks.append(Paragraph(("All of this is provided that ", _math(trigger.provided), rest)))
    blocks += map(Paragraph, report.notes)
    if report.tested:
        blocks += _tested_blocks(report, report.tested)
    blocks += strategy_blocks(report.in_numbers) if report.in_numbers else ()
    return blocks + [block for page in (formula_pages(report) if asked.explain else ()) for block in page]


def formula_pages(report: FormulaRepetition) -> Iterator[list[Block]]:
    if (trigger := report.trigger) and report.questions.about_trigger:
        yield trigger_page(trigger.rounds, trigger.credible)
    if report.tested:
        yield states_page(report.tested.name, report.tested.automaton)
    yield from working_pages(report.in_numbers) if report.in_numbers else ()


def _trigger_blocks(report: FormulaRepetition, trigger: FormulaTrigger, found: Threshold) -> list[Block]:
    plays = (f"({', '.join(play)})" for play in (trigger.cooperate, trigger.punish))
    rows: list[list[Text]] = [
        [
            name,
            _math(own.reward),
            (_math(own.temptation), *[f", by {own.deviation}"] * bool(own.deviation)),
            _math(own.punished if trigger.rounds else own.reply),
        ]
        for name, own in zip(report.game.players, trigger.terms, strict=True)
    ]
    blocks: list[Block] = [
        strategy_paragraph(next(plays), next(plays), trigger.rounds, bool(trigger.credible)),
        Paragraph(_finding(trigger, found)),
        Grid(["Each round", "Cooperating", "Best deviation", "Being punished"], rows, row_labels=True),
    ]
    if needs := trigger.binding or trigger.needs * found.implicit:
        lines = [_need_line(report.game.players[need.player], need, trigger) for need in needs]
        blocks.append(Equations([LIMITED_CONDITION, *lines]))
    discount, when = report.questions.discount, report.holds_when
    if when is None or isinstance(when, bool):
        return blocks + holds_blocks(discount, when, bool(report.questions.noise))
    return [
        *blocks,
        Paragraph((f"At δ = {discount} the trigger strategy holds exactly when ", _math(when), ".")),
    ]


def _finding(trigger: FormulaTrigger, found: Threshold) -> Text:
    if any(own.temptation.is_infinite for own in trigger.terms):
        return "No patience is enough for the trigger strategy, as a deviation can gain without bound."
    if found.value is None and not found.implicit:
        return (
            "No patience is enough for the trigger strategy with so short a punishment."
            if trigger.binding
            else NO_PATIENCE
        )
    kind = "a subgame-perfect" if trigger.credible or trigger.rounds else "a Nash"
    pieces: list[Piece] = [f"Repeated without end, the trigger strategy is {kind} equilibrium "]
    if found.implicit:
        pieces.append("exactly when δ meets the conditions below. The least such δ has no short formula.")
    elif found.value == 0:
        pieces.append("at every discount factor.")
    elif isinstance(found.value, Fraction | Root):
        pieces.append(f"exactly when the discount factor δ ≥ {point_words(found.value)}.")
    else:
        formula: Expr = found.value
        near = f" ≈ {float(formula):.4g}" if formula.is_number else ""
        pieces += ["exactly when the discount factor δ ≥ ", _math(formula), f"{near}."]
    if found.below_one is not True:
        pieces += [" Some δ below 1 is enough only if ", _math(found.below_one), "."]
    if trigger.credible is None and not trigger.rounds:
        pieces += [" It is also subgame perfect if ", _math(trigger.stable), "."]
    return (*pieces, *[NOT_CREDIBLE] * (trigger.credible is False and not trigger.rounds))


def _need_line(player: str, need: Need, trigger: FormulaTrigger) -> Text:
    rounds = trigger.rounds
    weight = powers_text(rounds if need.shirking else 1, rounds) if rounds else "δ/(1 - δ)"
    who = f"{player}, while punishing" if need.shirking else player
    return (
        f"{who}:  ",
        _math(need.gain),
        f" ≤ {weight} × ",
        Math(parsed(f"({text_of(need.loss)})")) if need.loss.is_Add else _math(need.loss),
    )


def _tested_blocks(report: FormulaRepetition, verdict: FormulaVerdict) -> list[Block]:
    claims = {"Nash": verdict.nash, "Subgame perfect": verdict.perfect}
    blocks: list[Block] = [
        Heading(f"Repeated without end: {subject_text(verdict.name, len(report.questions.test))}")
    ]
    if trigger := report.trigger:
        blocks.append(Paragraph(f"Cooperating is ({', '.join(trigger.cooperate)})."))
    blocks.append(Bullets([(f"{name}: ", *_range(claim, verdict.delta)) for name, claim in claims.items()]))
    for name, claim in claims.items():
        if claim and claim.demands:
            lead = Paragraph(f"{name}, if none of these pays:")
            blocks += [lead, Bullets([_demand_line(verdict, one) for one in claim.demands])]
    if (discount := report.questions.discount) is not None:
        blocks.append(Paragraph(f"For the verdict at δ = {discount}, put that into these conditions."))
    return blocks


def _range(claim: Requirement | None, delta: Expr) -> tuple[Piece, ...]:
    if claim is None or not claim.possible or not claim.demands:
        return ("not decided" if claim is None else "for every δ" if claim.possible else "for no δ",)
    if claim.span is None:
        return "when ", _math(claim.condition)
    low, high = claim.span
    if high in (1, low):
        return f"for {delta} {'≥' if high == 1 else '='} ", _math(low)
    lower = (_math(low), " ≤ ") * (low != 0)
    return "for ", *lower, f"{delta} ≤ ", _math(high), ", if the letters allow any such δ"


def _demand_line(verdict: FormulaVerdict, one: Demand) -> Text:
    automaton = verdict.automaton
    if one.state is None:
        what = reply_text(automaton, one.player, one.actions)
    else:
        what = f"{deviation_text(automaton, one.player, one.state, *one.actions)}, for one round"
    if one.slack.is_number:
        return f"{what}. That always pays."
    if one.bound:
        return (
            f"{what}. No gain for {verdict.delta} {'≥' if one.bound[0] == '>=' else '≤'} ",
            _math(one.bound[1]),
            ".",
        )
    condition = parsed(condition_text(compare(one.slack, ">="), [verdict.delta]), condition=True)
    return f"{what}. No gain if ", Math(condition), "."


def formula_pictures(report: FormulaRepetition, style: Style) -> Kinds:
    """The trigger strategy is drawn where no letter is left in each gain over its loss."""
    from subgame.repeated.pictures.patience import ratio_scene

    kinds = report.in_numbers.pictures(style) if report.in_numbers else {}
    trigger = report.trigger
    if trigger and trigger.binding and "patience" not in kinds and all(x.is_number for x in trigger.ratios):
        stakes = [
            (need.player, need.shirking, to_fraction(ratio) or Fraction(float(ratio)))
            for need, ratio in zip(trigger.binding, trigger.ratios, strict=True)
        ]
        discount = report.questions.discount
        kinds["patience"] = lambda: Picture(ratio_scene(stakes, trigger.rounds, report.game, discount))
    return kinds
