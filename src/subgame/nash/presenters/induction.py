"""Backward induction, stage by stage."""

from __future__ import annotations

import itertools
from collections.abc import Sequence
from typing import TYPE_CHECKING

from subgame.answers.credibility import ruled_out
from subgame.answers.presenters.marked_tables import marked_table
from subgame.base.labels import counted
from subgame.base.voice import option
from subgame.games.decomposition import Decomposition, Payoffs
from subgame.games.finite import CHANCE, LEAF
from subgame.games.forms import ANY_ACTION
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.render.document import Block, Grid, Heading, Paragraph
from subgame.render.words import abridged, listing, mix_text, payoffs_text, short_number

if TYPE_CHECKING:
    from subgame.nash.working import Induction, SolvedStage, StageGame


_COMPARED_ACTIONS = 12
_CASES_IN_FULL = 4


def induction_blocks(step: Induction) -> list[Block]:
    blocks: list[Block] = [
        Heading("Working backwards"),
        Paragraph("Solve the last subgames first, and put the payoffs of each equilibrium in their place."),
    ]
    if not step.early:
        smaller = f"{option('after', 'MOVES')} shows the working for one of the later ones."
        return [*blocks, Paragraph(f"There are too many subgames to follow here. {smaller}")]
    blocks += _stages(step.stages, step.early)
    if step.skipped:
        blocks.append(Paragraph(f"{step.skipped:,} more subgames go the same way, and then:"))
    return blocks + _stages(step.stages, step.late)


def _stages(stages: Decomposition, solved: Sequence[SolvedStage]) -> list[Block]:
    blocks: list[Block] = []
    for single, run in itertools.groupby(solved, key=lambda one: one.stage.mover is not None):
        if single:
            if blocks:
                blocks.append(Paragraph("Now the earlier moves, each with the payoffs of what follows it:"))
            blocks += _moves(stages, list(run))
        else:
            blocks += [block for one in run for block in _games(stages.tree, one)]
    return blocks


def _place(tree: Tree, node: int) -> str:
    if not node:
        return "at the start"
    infoset = int(tree.infoset[node])
    named = infoset < tree.infoset_count and tree.infoset_names[infoset].strip()
    return tree.where(infoset) if named and len(tree.members(infoset)) == 1 else tree.node_label(node)


def _condition(tree: Tree, solved: SolvedStage, given: Sequence[Payoffs]) -> str:
    """What is assumed of the later subgames that can end in more than one way."""
    above = tree.depth[solved.stage.root]
    parts = [
        f"({payoffs_text(given[k])}) after {', '.join(tree.history(node, tree.depth[node] - above))}"
        for k, node in enumerate(solved.stage.exits)
        if len({case.given[k] for case in solved.cases}) > 1
    ]
    return abridged(parts, 4)


def _moves(stages: Decomposition, solved: Sequence[SolvedStage]) -> list[Block]:
    tree, rows = stages.tree, []
    for one in solved:
        stage, mover = one.stage, one.stage.mover
        assert mover is not None
        actions = tree.actions(int(tree.infoset[stage.root]))
        head = [_place(tree, stage.root), "chance" if mover == CHANCE else tree.players[mover]]
        own = []
        for given, cases in _by_given(one):
            if mover == CHANCE:
                options, chosen = "", mix_text(actions, stages.odds(stage))
            else:
                worth = [f"{a}: {short_number(row[mover])}" for a, row in zip(actions, given, strict=True)]
                options = abridged(worth, _COMPARED_ACTIONS)
                chosen = listing((mix_text(actions, play) for play, _ in cases), "or")
            paid = [payoffs_text(payoffs) for payoffs in dict.fromkeys(payoffs for _, payoffs in cases)]
            result = " or ".join(f"({text})" for text in paid) if paid[1:] else paid[0]
            own.append([_condition(tree, one, given), options, chosen, result])
        rows += [[*(["", ""] if k else head), *row] for k, row in enumerate(_without_repeats(own))]
        if one.cut_short:
            rows.append(["", "", "and more", "", "", ""])
    header = ["Subgame", "Mover", "If later play gives", "Compares", "Chooses", "Payoffs"]
    kept = [k for k in range(len(header)) if any(row[k] for row in rows)]
    return [Grid([header[k] for k in kept], [[row[k] for k in kept] for row in rows])]


def _without_repeats(rows: list[list[str]]) -> list[list[str]]:
    """Of many cases, one stands for all that end in the same choice and payoffs."""
    alike: dict[tuple[str, ...], list[list[str]]] = {}
    for row in rows:
        alike.setdefault(tuple(row[-2:]), []).append(row)
    if len(rows) <= _CASES_IN_FULL:
        return rows
    return [
        [first[0] + f" (likewise in {counted(len(more), 'other case')})" * bool(more), *first[1:]]
        for first, *more in alike.values()
    ]


def _by_given(solved: SolvedStage) -> list[tuple[tuple[Payoffs, ...], list[tuple[Payoffs, Payoffs]]]]:
    grouped: dict[tuple[Payoffs, ...], list[tuple[Payoffs, Payoffs]]] = {}
    for given, play, payoffs in solved.cases:
        grouped.setdefault(given, []).append((play, payoffs))
    return list(grouped.items())


def _games(tree: Tree, solved: SolvedStage) -> list[Block]:
    root, blocks = solved.stage.root, list[Block]()
    name = f"The subgame {tree.node_label(root)}" if root else "The whole game"
    for game in solved.games:
        opening = name
        if condition := _condition(tree, solved, game.given):
            opening += f", if later play gives {condition}"
        elif any(tree.infoset[node] != LEAF for node in solved.stage.exits):
            opening += ", with the later subgames replaced by their payoffs"
        blocks += [Paragraph(f"{opening}:"), *_game(game)]
    if solved.cut_short:
        blocks.append(Paragraph("Its other cases go the same way."))
    return blocks


def _game(game: StageGame) -> list[Block]:
    blocks = marked_table(game.table, underline=True) if game.table else []
    shape = game.equilibria[0][0].game
    movers = [player for player in range(len(shape.players)) if shape.infosets_of(player)]
    rows = [
        [*(_plan(profile, player) for player in movers), payoffs_text(payoffs)]
        for profile, payoffs in game.equilibria
    ]
    blocks.append(Paragraph(f"{'These are equilibria' if rows[1:] else 'This is an equilibrium'} of it:"))
    blocks.append(Grid([*(shape.players[player] for player in movers), "Payoffs"], rows))
    return blocks + [block for reason in game.reasons for block in reason.blocks()]


def _plan(profile: Profile, player: int) -> str:
    game = profile.game
    free = ruled_out(profile) if isinstance(game, Tree) and game.has_perfect_recall else None
    return ", ".join(
        ANY_ACTION if free and free[k] else mix_text(game.actions(k), profile.mix(k))
        for k in game.infosets_of(player)
    )
