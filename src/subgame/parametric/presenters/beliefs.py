"""Beliefs over a range, and where a signalling game has which kind of equilibrium."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.answers.presenters.equilibrium_tables import order_of_moves
from subgame.games.histories import member_labels
from subgame.games.tree import Tree
from subgame.parametric.presenters.ranges import SHOWN_ROWS, mix_text, values_text, where
from subgame.render.document import Block, Grid, Paragraph
from subgame.render.words import listing

if TYPE_CHECKING:
    from subgame.parametric.beliefs import SetBeliefs
    from subgame.parametric.equilibria import EquilibriumRegion, VariedAnswer


def signals_blocks(answer: VariedAnswer) -> list[Block]:
    rows = [
        [one.title, listing(f"for {own.text(answer.parameter)}" for own in one.stretches) or "never"]
        for one in answer.signals
    ]
    return [Grid(["Kind of equilibrium", "Exists"], rows), *order_of_moves(answer.game)] if rows else []


def beliefs_blocks(answer: VariedAnswer, region: EquilibriumRegion) -> list[Block]:
    tree, blocks = answer.game, list[Block]()
    for stretch, equilibria in region.beliefs:
        assert isinstance(tree, Tree)
        if (
            stretch != region.stretch
            and stretch.is_point
            and stretch.low in (region.stretch.low, region.stretch.high)
        ):
            continue  # as where a prior is 0: a whole table would differ in one word
        rows = [
            [
                str(number),
                tree.players[tree.owner[own.infoset]],
                tree.infoset_label(own.infoset),
                "on" if own.on_path else "off",
                _believes(tree, own),
            ]
            for number, held in enumerate(equilibria[:SHOWN_ROWS], 1)
            for own in held
        ]
        if rows:
            blocks += [Paragraph(f"{where(stretch, answer.parameter)} the beliefs are:")] * (
                len(region.beliefs) > 1
            )
            blocks.append(Grid(["#", "Player", "At", "Path", "Believes"], rows))
    return blocks


def _believes(tree: Tree, held: SetBeliefs) -> str:
    labels, vertices = member_labels(tree, held.infoset), held.vertices
    if not vertices:
        return "(too many corners to list)"
    if len(vertices) == 1:
        return mix_text(labels, vertices[0])
    if len(vertices) == len(labels) and all(1 in vertex for vertex in vertices):
        text = "anything"
    elif len(labels) > 2:
        text = f"any mixture of: {'; '.join(mix_text(labels, vertex) for vertex in vertices)}"
    elif vertices[0][0] == 1:  # the vertices run from the most weight on the first node to the least
        text = f"{labels[0]} with probability at least {values_text(vertices[1][:1])}"
    elif vertices[1][1] == 1:
        text = f"{labels[1]} with probability at least {values_text(vertices[0][1:])}"
    else:
        low, high = (values_text(vertex[:1]) for vertex in reversed(vertices))
        text = f"{labels[0]} with probability from {low} to {high}"
    return text if held.free else f"{text}, as far as the same trembles give it"
