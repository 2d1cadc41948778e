"""Why a profile of a tree is an equilibrium: Bayes' rule and expected payoffs at each information set."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.games.histories import member_labels
from subgame.games.tree import Tree
from subgame.nash.presenters.mixing import aligned, best_positions, verdict_text
from subgame.render.document import Block, Equations, Heading, Paragraph
from subgame.render.words import mix_text, short_number, weighted_sum

if TYPE_CHECKING:
    from subgame.nash.working import Decisions


_TERMS_IN_BAYES = 6


def decision_blocks(step: Decisions) -> list[Block]:
    tree = step.profile.game
    assert isinstance(tree, Tree)
    blocks: list[Block] = [Heading(step.heading)] if step.heading else []
    reached = [k for k in range(tree.infoset_count) if any(step.reach[node] for node in tree.members(k))]
    for infoset in reached:
        if len(tree.actions(infoset)) > 1:
            blocks += _decision(tree, step, infoset)
    if len(reached) < tree.infoset_count:
        blocks.append(
            Paragraph("Play reaches no other information set, so a Nash equilibrium asks nothing more.")
        )
    return blocks


def _decision(tree: Tree, step: Decisions, infoset: int) -> list[Block]:
    player, actions, mix = int(tree.owner[infoset]), tree.actions(infoset), step.profile.mix(infoset)
    named = zip(tree.members(infoset), member_labels(tree, infoset), strict=True)
    nodes = {node: label for node, label in named if step.reach[node]}
    total = sum(step.reach[node] for node in nodes)
    belief = [step.reach[node] / total for node in nodes]
    lines = []
    if 1 < len(nodes) <= _TERMS_IN_BAYES:
        below = " + ".join(short_number(step.reach[node]) for node in nodes)
        for (node, label), p in zip(nodes.items(), belief, strict=True):
            lines.append(f"P({label}) = ({_path(tree, step, node)}) / ({below}) = {short_number(p)}")
    after = zip(
        *([step.worth[child][player] for child in tree.children(node)] for node in nodes), strict=True
    )
    terms = [list(zip(belief, paid, strict=True)) for paid in after]
    best = best_positions([sum(p * x for p, x in own) for own in terms], tree.payoff_range)
    lines += aligned(list(zip(actions, map(weighted_sum, terms), strict=True)))
    name = tree.players[player]
    opening = f"{name} plays {mix_text(actions, mix)} {tree.where(infoset)}"
    if len(nodes) > 1:
        opening += f". Bayes' rule gives {name}'s beliefs there, and they weight the payoffs:"
    elif len(tree.members(infoset)) > 1:
        opening += f", where Bayes' rule makes {next(iter(nodes.values()))} certain, and expects:"
    else:
        opening += ", and expects:"
    return [Paragraph(opening), Equations(lines), Paragraph(verdict_text(name, actions, best, mix))]


def _path(tree: Tree, step: Decisions, node: int) -> str:
    """The node's probability, as the product of those of the uncertain moves on the way."""
    chances, factors = [*step.profile.listed, *tree.chance_probabilities], []
    while node:
        if (p := chances[tree.edge[node]]) != 1:
            factors.append(short_number(p))
        node = int(tree.parent[node])
    return "·".join(reversed(factors)) or "1"
