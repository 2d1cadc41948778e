"""A repeated table: the trigger strategy, and the classic strategies against each other."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.base.labels import counted
from subgame.base.numbers import to_float
from subgame.base.voice import option
from subgame.games.profile import strategy_text
from subgame.render.chips import amount
from subgame.render.document import Block, Equations, Grid, Heading, Paragraph
from subgame.render.words import factor_text, short_number
from subgame.repeated.trigger import Incentive, Trigger

if TYPE_CHECKING:
    from subgame.repeated.repetition import Repetition


def repetition_blocks(repetition: Repetition) -> list[Block]:
    blocks: list[Block] = [repetition.game.heading()]
    if repetition.trigger is None:
        blocks.append(
            Paragraph(
                "No outcome is better for everyone than the equilibria that were tried as a punishment, so a "
                f"trigger strategy has nothing to protect. Name an outcome with {option('cooperate')}."
            )
        )
    else:
        blocks += _trigger_blocks(repetition.trigger)
    if repetition.holds is not None and repetition.horizon:
        verdict = "holds" if repetition.holds else "does not hold"
        blocks.append(
            Paragraph(f"At δ = {repetition.horizon.discount} it {verdict}{_without_noise(repetition)}.")
        )
    if repetition.unravels:
        blocks.append(
            Paragraph(
                "With a known last round no threat works: the table has one equilibrium, so by backward "
                "induction it is played in every round of the only subgame-perfect equilibrium."
            )
        )
    return blocks + (_pairing_blocks(repetition) if repetition.pairings else [])


def _without_noise(repetition: Repetition) -> str:
    return ", if there is no noise" if repetition.noise else ""


def _trigger_blocks(trigger: Trigger) -> list[Block]:
    table, threshold = trigger.table, trigger.threshold
    seats = range(len(table.players))
    cooperation = ", ".join(table.actions(k)[trigger.cooperate[k]] for k in seats)
    punishment = ", ".join(strategy_text(trigger.punish, k) for k in seats)
    kind = "a subgame-perfect equilibrium" if trigger.credible else "a Nash equilibrium"
    if threshold is None:
        finding = "No patience is enough: for δ near 1 it fails, as punishment leaves someone no worse off."
    elif threshold == 0:
        finding = f"Repeated without end, this is {kind} at every discount factor."
    else:
        least = short_number(threshold)
        finding = f"Repeated without end, this is {kind} exactly when the discount factor δ ≥ {least}."
    if not trigger.credible:
        finding += " The punishment is not an equilibrium of the table, so the threat is not credible."
    conditions = [_condition(name, own) for name, own in zip(table.players, trigger.incentives, strict=True)]
    return [
        Paragraph(
            f"Trigger strategy: play ({cooperation}) until someone deviates, then ({punishment}) for ever."
        ),
        Paragraph(finding),
        Equations(["cooperating ≥ (1 - δ) × the best deviation + δ × being punished", *conditions]),
    ]


def _condition(player: str, own: Incentive) -> str:
    if own.temptation is None:
        return f"{player} has no other action"
    tempted, punished = factor_text(own.temptation), factor_text(own.punished)
    inequality = f"{short_number(own.reward)} ≥ (1 - δ) × {tempted} + δ × {punished}"
    needed = "fails near δ = 1" if own.threshold is None else f"δ ≥ {short_number(own.threshold)}"
    return f"{player}, tempted by {own.deviation}:  {inequality},  so {needed}"


def _pairing_blocks(repetition: Repetition) -> list[Block]:
    horizon, table, trigger = repetition.horizon, repetition.game, repetition.trigger
    assert horizon and trigger
    terms = [counted(horizon.rounds, "round") if horizon.rounds else "without end"]
    terms += [f"δ = {horizon.discount}"] * (horizon.discount != 1)
    terms += [f"noise {repetition.noise}"] * bool(repetition.noise)
    defection = ", ".join(table.actions(k)[choice] for k, choice in enumerate(trigger.roles.defect))
    rounded = any("≈" in amount(x) for pairing in repetition.pairings for x in pairing.averages)
    cells = {
        pairing.strategies: ", ".join(amount(to_float(x) if rounded else x) for x in pairing.averages)
        for pairing in repetition.pairings
    }
    names = repetition.strategies
    return [
        Heading(f"Payoffs per round: {', '.join(terms)}"),
        Paragraph(
            f"{table.players[0]} plays the strategy on the left, and {table.players[1]} the one above. "
            f"Defecting is ({defection})."
            + f" The figures are rounded; {option('json')} has them exactly."
            * rounded
        ),
        Grid(
            ["", *names], [[row, *(cells[row, column] for column in names)] for row in names], row_labels=True
        ),
    ]
