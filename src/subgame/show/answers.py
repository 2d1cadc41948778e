"""An answer of `solve`."""

from __future__ import annotations

from subgame.concepts.efficiency import Efficiency
from subgame.model.answer import Answer
from subgame.model.labels import counted
from subgame.model.tree import Tree
from subgame.show.document import Block, Paragraph, blocks_of
from subgame.show.equilibrium_tables import equilibrium_blocks
from subgame.show.games import game_heading
from subgame.show.words import (
    listing,
    payoffs_text,
)

_SHOWN_INEFFICIENCIES = 5
CONCEPT_NAMES = {
    "nash": "Nash",
    "spne": "subgame-perfect",
    "pbe": "weak perfect Bayesian",
    "sequential": "sequential",
    "perfect": "trembling-hand perfect",
    "intuitive": "intuitive",
    "qre": "logit quantal response",
}


def answer_blocks(answer: Answer) -> list[Block]:
    blocks: list[Block] = [game_heading(answer.game), Paragraph(summary(answer))]
    blocks += equilibrium_blocks(answer)
    blocks += _inefficiencies(answer)
    blocks += [Paragraph(note) for note in answer.notes]
    blocks.append(Paragraph(f"Method: {answer.method}."))
    for step in answer.steps:
        blocks += blocks_of(step)
    return blocks


def summary(answer: Answer) -> str:
    # An unfinished list for three or more players may hold inner points of a continuum.
    extreme = answer.continua and (answer.complete or len(answer.game.players) <= 2)
    kind = "pure " if answer.pure else "extreme " if extreme else ""
    kind += CONCEPT_NAMES[answer.concept]
    found = counted(len(answer.equilibria), f"{kind} equilibrium", f"{kind} equilibria")
    if not answer.equilibria:
        return f"No {kind} equilibrium " + (
            "exists (proved)" if answer.complete else f"was found: {answer.stopped}"
        )
    regret = max(equilibrium.regret for equilibrium in answer.equilibria)
    if any(getattr(remark, "reached", True) is False for remark in answer.equilibria[0].remarks):
        best = f"the best profile so far has regret {float(regret):.3g}"
        return f"No equilibrium yet: {best}. Stopped: {answer.stopped}."
    precision = "exact" if answer.exact else f"approximate, regret {float(regret):.3g}"
    if answer.complete:
        return f"{found} ({'the only one' if len(answer.equilibria) == 1 else 'all of them'}; {precision})"
    return f"{found} ({precision}). Not complete: {answer.stopped}."


def _inefficiencies(answer: Answer) -> list[Block]:
    """In a tree these go below the table, which needs its width for the threats."""
    beaten: dict[str, dict[str, None]] = {}
    for found in answer.equilibria if isinstance(answer.game, Tree) else ():
        for remark in found.remarks:
            if isinstance(remark, Efficiency) and remark.outcome:
                beaten.setdefault(remark.reason(), {})[f"({payoffs_text(found.payoffs)})"] = None
    return [
        Paragraph(f"The payoffs {listing(payoffs)} are not Pareto efficient: {reason}.")
        for reason, payoffs in list(beaten.items())[:_SHOWN_INEFFICIENCIES]
    ]
