"""The judge's report on a profile."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.answers.payoffs_by_type import PayoffsByType, listing
from subgame.base.voice import option
from subgame.games.profile import strategy_text
from subgame.games.tree import Tree
from subgame.render.document import Block, Grid, Paragraph
from subgame.render.words import short_number

if TYPE_CHECKING:
    from subgame.answers.verdict import Verdict


_SHOWN_BELIEFS = 40
_NAMED_SETS = 12
_CONCEPTS = {
    "spne": "subgame perfect",
    "pbe": "weak perfect Bayesian",
    "sequential": "sequential",
    "intuitive": "intuitive",
}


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
        reply = strategy_text(verdict.best_responses, player) if named else f"(see {option('json')})"
        rows.append([name, short_number(paid), short_number(gain), reply if gain else ""])
    blocks: list[Block] = [
        game.heading(),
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
    for remark in verdict.remarks:
        if isinstance(remark, PayoffsByType):
            blocks += [Paragraph(f"{name}, by type: {listing(own)}.") for name, own in remark.payoffs.items()]
    return blocks + _standings(verdict) + [Paragraph(note) for note in verdict.notes]


def _standings(verdict: Verdict) -> list[Block]:
    rows = []
    for concept, refinement in verdict.concepts.items():
        if refinement.holds:
            some = concept in ("pbe", "sequential") and not verdict.beliefs_given
            finding = "yes, with suitable beliefs" if some and _leaves_the_path(verdict) else "yes"
        elif refinement.holds is None:
            finding = f"undecided: {refinement.reason}"
        else:
            condition = f"it fails {refinement.condition}: " * (concept in ("pbe", "sequential"))
            finding = f"no{', ' if condition else ': '}{condition}{refinement.reason}"
        rows.append([_CONCEPTS[concept], finding])
    return (
        [Grid(["Is it", "With the beliefs given" if verdict.beliefs_given else "Verdict"], rows)]
        if rows
        else []
    )


def _leaves_the_path(verdict: Verdict) -> bool:
    game = verdict.strategy.game
    held = (belief for own in verdict.beliefs.values() for belief in own.values())
    return isinstance(game, Tree) and any(not b and len(game.members(k)) > 1 for k, b in enumerate(held))
