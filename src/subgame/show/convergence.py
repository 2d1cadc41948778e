"""How regret fell, and the answer of sampling a game that has no tree."""

from __future__ import annotations

from subgame.concepts.approximate import Convergence
from subgame.concepts.sampled import SampledAnswer
from subgame.model.labels import counted
from subgame.show.document import Block, Grid, Heading, Paragraph, blocks_of


def convergence_blocks(step: Convergence) -> list[Block]:
    shown: list[tuple[int, float]] = []
    for point in step.points:
        if not shown or point[0] >= 2 * shown[-1][0] or point == step.points[-1]:
            shown.append(point)
    return [
        Heading("How regret fell", 3),
        Paragraph(
            "In each iteration, every player shifts towards the actions that they regret not having taken. "
            "Regret is the most that one player could gain by changing their whole strategy; "
            f"the target is {step.epsilon:.3g}."
        ),
        Grid(
            ["Iterations", "Estimated regret" if step.estimated else "Regret"],
            [[f"{iterations:,}", f"{regret:.3g}"] for iterations, regret in shown],
        ),
    ]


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
            Paragraph(f"{found.target.heading}: {found.target.text()}."),
            Grid(
                ["Player", "Estimated payoff"],
                [[name, f"{payoff:.3g}"] for name, payoff in zip(answer.players, found.payoffs, strict=True)],
            ),
            Paragraph(f"They cover {counted(sets, 'information set')}; --json or --export lists them."),
        ]
    blocks += [Paragraph(note) for note in answer.notes]
    blocks.append(Paragraph(f"Method: {answer.method}."))
    return blocks + [block for step in answer.steps for block in blocks_of(step)]
