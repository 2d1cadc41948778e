"""The judge's report on a profile."""

from __future__ import annotations

from subgame.judge.verdict import Verdict
from subgame.show.document import Block, Grid, Paragraph
from subgame.show.games import game_heading
from subgame.show.words import short_number, strategy_text

_SHOWN_BELIEFS = 40
_NAMED_SETS = 12


def verdict_blocks(verdict: Verdict) -> list[Block]:
    game = verdict.strategy.game
    if not verdict.regret:
        finding = "This is a Nash equilibrium: nobody gains by changing their strategy."
    elif verdict.strategy.exact:
        finding = f"This is not a Nash equilibrium: its regret is {short_number(verdict.regret)}."
    else:
        finding = f"The probabilities are approximate, and the regret is {short_number(verdict.regret)}."
    rows = []
    for player, (name, paid, gain) in enumerate(
        zip(game.players, verdict.payoffs, verdict.gains, strict=True)
    ):
        named = len(game.infosets_of(player)) <= _NAMED_SETS
        reply = strategy_text(verdict.best_responses, player) if named else "(see --json)"
        rows.append([name, short_number(paid), short_number(gain), reply if gain else ""])
    blocks: list[Block] = [
        game_heading(game),
        Paragraph(finding),
        Grid(["Player", "Payoff", "Could gain", "By playing"], rows),
    ]
    beliefs = [
        [name, label, "; ".join(f"{history}: {short_number(p)}" for history, p in belief.items())]
        for name, own in verdict.beliefs.items()
        for label, belief in own.items()
        if belief and len(belief) > 1
    ]
    if 0 < len(beliefs) <= _SHOWN_BELIEFS:
        blocks.append(Grid(["Player", "At", "Believes, by Bayes' rule"], beliefs))
    return blocks
