"""The trigger strategy, and the patience that it needs."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from subgame.base.labels import counted
from subgame.base.voice import option
from subgame.games.automaton import mixes_of
from subgame.render.document import Block, Equations, Paragraph
from subgame.render.words import factor_text, short_number
from subgame.repeated.limited import LimitedPunishment
from subgame.repeated.patience import intervals_words
from subgame.repeated.presenters.phrases import outcome_text, round_text
from subgame.repeated.trigger import Incentive, Trigger

if TYPE_CHECKING:
    from subgame.repeated.repetition import Repetition

CONDITION = "cooperating ≥ (1 - δ) × the best deviation + δ × being punished"
LIMITED_CONDITION = "the gain from deviating now ≤ the discounted losses from being punished"
NOT_CREDIBLE = " The punishment is not an equilibrium of the stage game, so the threat is not credible."
NO_PATIENCE = (
    "No patience is enough for the trigger strategy: for δ near 1 it fails, as punishment leaves someone no "
    "worse off."
)


def nothing_to_protect() -> Paragraph:
    return Paragraph(
        "No outcome is better for everyone than the equilibria that were tried as a punishment, so a "
        f"trigger strategy has nothing to protect. Name an outcome with {option('cooperate')}."
    )


def strategy_paragraph(cooperation: str, punishment: str, rounds: int | None, credible: bool) -> Paragraph:
    length = f"for {counted(rounds, 'round')}, and then cooperate again" if rounds else "for ever"
    restart = " If someone deviates from the punishment, it starts again." * bool(rounds and not credible)
    return Paragraph(
        f"Trigger strategy: play {cooperation} until someone deviates, then {punishment} {length}.{restart}"
    )


def holds_blocks(discount: object, holds: bool | None, noisy: bool = False) -> list[Block]:
    verdict = ("holds" if holds else "does not hold") + ", if there is no noise" * noisy
    return [] if holds is None else [Paragraph(f"At δ = {discount} the trigger strategy {verdict}.")]


def trigger_blocks(report: Repetition) -> list[Block]:
    trigger, rounds = report.trigger, report.questions.punish_for
    if trigger is None:
        return [] if report.stopped else [nothing_to_protect()]
    table = trigger.table
    plays = outcome_text(table, trigger.cooperate), round_text(table, mixes_of(trigger.punish))
    blocks: list[Block] = [strategy_paragraph(*plays, rounds, trigger.credible)]
    if report.limited:
        blocks += limited_blocks(report.limited, table.players)
    elif not rounds:
        blocks += _endless_blocks(trigger)
    return blocks + holds_blocks(report.questions.discount, report.holds, bool(report.noise))


def _endless_blocks(trigger: Trigger) -> list[Block]:
    threshold = trigger.threshold
    kind = "a subgame-perfect equilibrium" if trigger.credible else "a Nash equilibrium"
    finding = NO_PATIENCE
    if threshold is not None:
        when = f"exactly when the discount factor δ ≥ {short_number(threshold)}"
        finding = f"Repeated without end, the trigger strategy is {kind} "
        finding += f"{when if threshold else 'at every discount factor'}."
    conditions = map(_condition, trigger.table.players, trigger.incentives)
    return [Paragraph(finding + NOT_CREDIBLE * (not trigger.credible)), Equations([CONDITION, *conditions])]


def _condition(player: str, own: Incentive) -> str:
    if own.temptation is None:
        return f"{player} has no other action"
    tempted, punished = factor_text(own.temptation), factor_text(own.punished)
    inequality = f"{short_number(own.reward)} ≥ (1 - δ) × {tempted} + δ × {punished}"
    needed = "fails near δ = 1" if own.threshold is None else f"δ ≥ {short_number(own.threshold)}"
    return f"{player}, tempted by {own.deviation}:  {inequality},  so {needed}"


def powers_text(first: int, last: int) -> str:
    """'δ', or '(δ + … + δ^5)'."""
    powers = [f"δ^{k}" if k > 1 else "δ" for k in range(first, last + 1)]
    shown = powers if len(powers) <= 3 else [powers[0], "…", powers[-1]]
    return powers[0] if first == last else f"({' + '.join(shown)})"


def limited_blocks(limited: LimitedPunishment, players: Sequence[str]) -> list[Block]:
    finding = "Repeated without end, the trigger strategy is a subgame-perfect equilibrium for "
    finding += f"{intervals_words(limited.holds_for)}."
    if limited.threshold is None and (shortest := limited.shortest):
        finding += f" The shortest punishment that deters patient players lasts {counted(shortest, 'round')}."
    conditions = [
        f"{players[stake.player]}, {'while punishing' if stake.shirking else 'while cooperating'}:  "
        f"{short_number(stake.gain)} ≤ {powers_text(stake.first, stake.last)} × {factor_text(stake.loss)},  "
        f"for {intervals_words(deterred)}"
        for stake, deterred in zip(limited.stakes, limited.deterred, strict=True)
    ]
    return [Paragraph(finding), Equations([LIMITED_CONDITION, *conditions])]
