"""The answer of sampling a game that has no tree."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.base.labels import counted
from subgame.base.voice import option
from subgame.render.document import Block, Grid, Heading, Paragraph

if TYPE_CHECKING:
    from subgame.nash.sampled import SampledAnswer


def sampled_blocks(answer: SampledAnswer) -> list[Block]:
    blocks: list[Block] = [Heading(f"{answer.title}: {counted(len(answer.players), 'player')}")]
    if not answer.equilibria:
        blocks.append(Paragraph(f"No strategies were found: {answer.stopped}."))
    for found in answer.equilibria:
        sets = sum(map(len, found.strategy.values()))
        blocks += [
            Paragraph(
                f"Strategies with an estimated regret of {found.regret:.3g}, "
                f"from {found.samples:,} samples for each player. Not complete: {answer.stopped}."
            ),
            *(Paragraph(f"{remark.heading}: {remark.text()}.") for remark in found.remarks),
            Grid(
                ["Player", "Estimated payoff"],
                [[name, f"{payoff:.3g}"] for name, payoff in zip(answer.players, found.payoffs, strict=True)],
            ),
            Paragraph(
                f"They cover {counted(sets, 'information set')}; {option('json')} or {option('export')} "
                "lists them."
            ),
        ]
    return blocks + answer.closing_blocks()
