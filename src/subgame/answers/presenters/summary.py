"""An answer of `solve`."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.answers.efficiency import Efficiency
from subgame.answers.presenters.equilibrium_tables import equilibrium_blocks
from subgame.base.labels import counted
from subgame.games.numeric_grids import grid_note
from subgame.games.tree import Tree
from subgame.render.document import Block, Paragraph
from subgame.render.words import (
    listing,
    none_listed,
    payoffs_text,
)

if TYPE_CHECKING:
    from subgame.answers.finite import FiniteAnswer


_SHOWN_INEFFICIENCIES = 5


def answer_blocks(answer: FiniteAnswer) -> list[Block]:
    blocks: list[Block] = [answer.game.heading(), Paragraph(summary(answer))]
    blocks += equilibrium_blocks(answer)
    blocks += _inefficiencies(answer)
    blocks += [Paragraph(note)] if (note := grid_note(answer.game)) else []
    return blocks + answer.closing_blocks()


def summary(answer: FiniteAnswer) -> str:
    # An unfinished list for three or more players may hold inner points of a continuum.
    extreme = answer.continua and (answer.complete or len(answer.game.players) <= 2)
    kind = "pure " if answer.pure else "extreme " if extreme else ""
    kind += answer.concept_title
    found = counted(len(answer.equilibria), f"{kind} equilibrium", f"{kind} equilibria")
    if not answer.equilibria:
        return none_listed(f"{kind} equilibrium", answer.stopped)
    regret = max(equilibrium.regret for equilibrium in answer.equilibria)
    if answer.reached is False:
        best = f"the best profile so far has regret {float(regret):.3g}"
        return f"No equilibrium yet: {best}. Stopped: {answer.stopped}."
    precision = "exact" if answer.exact else f"approximate, regret {float(regret):.3g}"
    if answer.complete:
        return f"{found} ({'the only one' if len(answer.equilibria) == 1 else 'all of them'}; {precision})"
    return f"{found} ({precision}). Not complete: {answer.stopped}."


def _inefficiencies(answer: FiniteAnswer) -> list[Block]:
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
