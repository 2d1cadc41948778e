"""The coach: advice before a move, and the review after a match."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from subgame.base.labels import counted
from subgame.base.numbers import Number
from subgame.base.voice import option
from subgame.render.chips import amount, decimal, signed
from subgame.render.document import Block, Grid, Heading, Paragraph, Span, Text
from subgame.render.words import listing

if TYPE_CHECKING:
    from subgame.play.coach import Advice, Belief
    from subgame.play.review import Habit, Review


_SHOWN_CASES = 12
_SHOWN_SETS = 16
_ONE_HAND = "Each hand is judged by itself, and not by how this opponent may react to it later."
_FAULTS = {"often": "too often", "seldom": "too seldom"}
_DIFFERENCES = {"often": "more often", "seldom": "less often"}


def advice_blocks(advice: Advice) -> list[Block]:
    blocks: list[Block] = []
    if advice.assumed:
        blocks.append(
            Paragraph("The coach cannot read this opponent's strategy, and assumes an equilibrium.")
        )
    if advice.surprised:
        blocks.append(Paragraph("That strategy never leads here, so its moves are taken for rare slips."))
    if len(advice.beliefs) > 1:
        blocks += _belief_blocks(advice.beliefs, "They hold" if advice.view.cards else "What happened")
    best = advice.best
    rows = [
        [
            Span(action, "bold") if action in best else action,
            signed(worth),
            _chance(advice.equilibrium[action]),
        ]
        for action, worth in advice.worth.items()
    ]
    verdict = f"Best: {best[0]}." if len(best) == 1 else f"Equally good: {listing(best)}."
    return [
        *blocks,
        Grid(["Action", "Worth", "An equilibrium plays it"], rows),
        Paragraph(f"{verdict} Worth is what you expect from this hand if you play on as well as you can."),
        *[Paragraph(_ONE_HAND)] * advice.reactive,
    ]


def _belief_blocks(beliefs: Sequence[Belief], heading: str) -> list[Block]:
    likeliest = sorted(beliefs, key=lambda belief: -belief.posterior)
    shown = beliefs if len(beliefs) <= _SHOWN_CASES else likeliest[:_SHOWN_CASES]
    total = sum(belief.prior * belief.likelihood for belief in beliefs)
    rows = [
        [
            belief.case,
            amount(belief.prior),
            amount(belief.likelihood),
            f"({amount(belief.prior)} × {amount(belief.likelihood)}) ÷ {amount(total)}",
            amount(belief.posterior),
        ]
        for belief in shown
    ]
    grid = Grid([heading, "Prior", "Would play so", "Bayes' rule", "Belief"], rows)
    if all(belief.prior == 1 and belief.likelihood == belief.posterior for belief in beliefs):
        grid = Grid(["They play", "Belief"], [[row[0], row[-1]] for row in rows])  # nothing to update
    blocks: list[Block] = [grid]
    if len(shown) < len(beliefs):
        blocks.append(Paragraph(f"These are the likeliest of {counted(len(beliefs), 'case')}."))
    return blocks


def review_blocks(review: Review) -> list[Block]:
    who = f"{review.agent} over " if review.agent else ""
    heading = Heading(f"{review.game.title or 'The match'}: {who}{counted(review.hands, 'hand')}", 1)
    if not review.hands:
        return [heading, Paragraph("No hand was finished.")]
    blocks: list[Block] = [heading, _account(review)]
    if review.skill is None:
        return blocks
    if review.assumed:
        blocks.append(
            Paragraph(
                "The opponents' strategies are not known, so an equilibrium stands in for them. "
                "Whatever they did differently is counted as luck."
            )
        )
    return [*blocks, *_frequencies(review), *lesson_blocks(review)]


def _account(review: Review) -> Block:
    unit = review.game.payoff_range

    def row(name: Text, total: Number, meaning: str) -> list[Text]:
        return [name, decimal(total, unit), decimal(total / review.hands, unit), meaning]

    rows = [row(Span("Result", "bold"), review.result, "")]
    if review.par is not None and review.skill is not None and review.luck is not None:
        found, lost = (decimal(x or 0.0, unit).lstrip("+") for x in (review.opportunity, review.mistakes))
        rows += [
            row("Par", review.par, "what equilibrium play would expect"),
            row("Skill", review.skill, f"{found} on offer beyond par, less {lost} in mistakes"),
            row("Luck", review.luck, "the deals, and the others' random choices"),
        ]
    return Grid(["", "Chips", "A hand", ""], rows, row_labels=True)


def _frequencies(review: Review) -> list[Block]:
    sets: dict[tuple[str, str], list[Habit]] = {}
    for habit in review.habits:
        sets.setdefault((habit.player, habit.infoset), []).append(habit)
    choices = [habits for habits in sets.values() if len(habits) > 1]
    if not choices:
        return []
    ranked = sorted(choices, key=lambda habits: (-sum(habit.cost for habit in habits), -habits[0].turns))
    kept = {id(habits) for habits in ranked[:_SHOWN_SETS]}
    rows = [
        _habit_row(habit, review) for habits in choices if id(habits) in kept for habit in _telling(habits)
    ]
    equilibrium = "In equilibrium" if review.whole_range else "In equilibria found"
    blocks: list[Block] = [Grid(["As", "At", "Action", "Played", equilibrium, "Cost a hand", ""], rows)]
    if len(choices) > _SHOWN_SETS:
        blocks.append(
            Paragraph(
                f"These are the {_SHOWN_SETS} costliest of {len(choices):,} situations; {option('json')} "
                "has all."
            )
        )
    return blocks


def _telling(habits: Sequence[Habit]) -> list[Habit]:
    """Of two actions, one says it all: the costlier, or else the second. Of many, those that matter."""
    if len(habits) == 2:
        return [max(reversed(habits), key=lambda habit: (habit.cost, habit.drift == "often"))]
    return [habit for habit in habits if habit.taken or habit.drift]


def _habit_row(habit: Habit, review: Review) -> list[Text]:
    if habit.low is None or habit.high is None:
        usual = "never gets here"
    else:
        low, high = (_chance(p) for p in (habit.low, habit.high))
        usual = low if low == high else f"{low} to {high}"
    cost = decimal(habit.cost, review.game.payoff_range).lstrip("+") if habit.cost else ""
    drift = (_FAULTS if review.whole_range else _DIFFERENCES).get(habit.drift or "", "")
    return [habit.player, habit.infoset, habit.action, f"{habit.taken} of {habit.turns}", usual, cost, drift]


def _chance(value: Number) -> str:
    return (
        amount(value) if not isinstance(value, float) and value.denominator < 100 else f"{float(value):.3f}"
    )


def lesson_blocks(review: Review) -> list[Block]:
    def named(habit: Habit) -> str:
        where = "" if habit.infoset == "start" else f" at '{habit.infoset}'"
        return f"{habit.action}{where} as {habit.player} ({habit.taken} of {habit.turns})"

    if costliest := review.costliest:
        cost = decimal(costliest.cost, review.game.payoff_range).lstrip("+")
        chips = "chip" if cost == "1" else "chips"
        lessons = [f"Costliest habit: {named(costliest)}, which gave up {cost} {chips} a hand."]
    else:
        lessons = ["No decision gave anything up against this opponent."]
    if exposed := review.most_exposed:
        lessons.append(
            f"Easiest to exploit: {named(exposed)}. An opponent who noticed would gain at least "
            f"{amount(exposed.exposure or 0.0)} in each hand in that seat."
        )
    if review.reactive:
        lessons.append(_ONE_HAND)
    return [Paragraph(lesson) for lesson in lessons]
