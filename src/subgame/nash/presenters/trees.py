"""A tree's strategies, its subgames, and which of its Nash equilibria survive."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from subgame.answers.presenters.equilibrium_tables import verdict_table
from subgame.answers.presenters.marked_tables import REDUCED_NOTE, name_text
from subgame.base.labels import counted
from subgame.base.voice import option
from subgame.games.profile import strategy_text
from subgame.games.tree import Tree
from subgame.render.document import Block, Bullets, Grid, Heading, Paragraph
from subgame.render.words import listing, payoffs_text

if TYPE_CHECKING:
    from subgame.nash.subgame_list import SubgameList
    from subgame.nash.working import Strategies, Survival


_NAMED_SETS = 8
_NAMED_STRATEGIES = 32
_SHOWN_EQUILIBRIA = 40
_LONGEST_HINT = 60


def strategies_blocks(step: Strategies) -> list[Block]:
    tree, lines = step.tree, []
    for player, count in enumerate(step.counts):
        line = f"{tree.players[player]} {_moves(tree, player)}, "
        line += f"and so has {counted(count, 'strategy', 'strategies')}"
        if step.table and not step.reduced and 1 < count <= _NAMED_STRATEGIES:
            line += f": {listing(map(name_text, step.table.strategies[player]))}"
        lines.append(f"{line}.")
    blocks: list[Block] = [
        Heading("Strategies"),
        Paragraph("A strategy is a complete plan: an action for every information set, reached or not."),
        Bullets(lines),
    ]
    if step.table is None:
        forward = "The normal form is too large to print, and is not needed: the solver works on the tree"
        several = len(tree.subgame_roots) > 1
        blocks.append(
            Paragraph(forward + f", and {option('concept', 'spne')} works subgame by subgame" * several + ".")
        )
    elif step.reduced:
        blocks.append(Paragraph(f"These are too many to print, so reduced strategies follow. {REDUCED_NOTE}"))
    return blocks


def _moves(tree: Tree, player: int) -> str:
    owned = tree.infosets_of(player)
    if not owned:
        return "never moves"
    if len(owned) < 3:
        return f"moves {listing(map(tree.where, owned))}"
    named = f" ({'; '.join(map(tree.infoset_label, owned))})" if len(owned) <= _NAMED_SETS else ""
    return f"moves at {len(owned):,} information sets{named}"


def subgame_blocks(found: SubgameList) -> list[Block]:
    tree = found._tree
    rule = "A subgame starts at a single node, holds all that follows, and cuts no information set."
    blocks: list[Block] = [Heading("Subgames")]
    if found.count == 1:
        blocks.append(Paragraph(f"{rule} Here the only one is the whole game."))
    elif tree.is_perfect_information and found.count > len(found.roots):
        blocks.append(
            Paragraph(f"{rule} Nothing is hidden here, so each of the {found.count:,} moves starts one.")
        )
    else:
        rows = [
            [root.label if root.after else "at the start (the whole game)", root.mover, f"{root.nodes:,}"]
            for root in found.roots
        ]
        blocks += [
            Paragraph(f"{rule} There are {found.count:,}:"),
            Grid(["Starts", "First mover", "Nodes"], rows),
        ]
        blocks += _more(found.count - len(rows))
    places: dict[int, list[int]] = {}
    for node, cut in found._cuts:
        places.setdefault(cut, []).append(node)
    if places:
        blocks.append(Paragraph("No subgame starts:"))
        blocks.append(Bullets([_why_not(tree, cut, nodes) for cut, nodes in places.items()]))
        blocks += _more(found.other_count - len(found.others))
    return blocks


def solving_hint(found: SubgameList) -> list[Block]:
    moves = ", ".join(found.roots[1].after) if found.count > 1 else ""
    if not moves or len(moves) > _LONGEST_HINT:
        return []
    quoted = f'"{moves}"'
    return [
        Paragraph(f"Each is a game of its own: add {option('after', quoted)}, for instance, to any command.")
    ]


def _more(count: int) -> list[Block]:
    return [Paragraph(f"And {count:,} more.")] if count else []


def _why_not(tree: Tree, cut: int, nodes: Sequence[int]) -> str:
    player, where = tree.players[tree.owner[cut]], ", nor ".join(map(tree.node_label, nodes))
    if list(nodes) == tree.members(cut) and len(nodes) > 1:
        return f"{where}: {player} cannot tell these apart."
    return f"{where}: that would cut the information set of {player} {tree.where(cut)}."


def survival_blocks(step: Survival) -> list[Block]:
    blocks: list[Block] = [Heading("Which Nash equilibria survive")]
    rule = "An equilibrium is subgame perfect if it is a Nash equilibrium of every subgame."
    if shown := step.verdicts[:_SHOWN_EQUILIBRIA]:
        columns = [
            (name, [strategy_text(verdict.strategy, player) for verdict, _ in shown])
            for player, name in enumerate(shown[0][0].tree.players)
        ]
        columns.append(("Payoffs", [payoffs_text(payoffs) for _, payoffs in shown]))
        verdicts = [(shown[0][0].heading, [verdict.text() for verdict, _ in shown])]
        blocks += [
            Paragraph(rule),
            *verdict_table(columns, verdicts, range(1, len(shown) + 1), numbered=False),
        ]
        blocks += _more(len(step.verdicts) - len(shown))
    total, kept = len(step.verdicts), sum(verdict.threat is None for verdict, _ in step.verdicts)
    if not total:
        closing = "There is no pure Nash equilibrium, so no pure one is subgame perfect."
    elif kept == total:
        closing = "No pure Nash equilibrium rests on a threat that is not credible."
    else:
        others = "The other rests" if total - kept == 1 else "Each of the others rests"
        closing = f"Of {counted(total, 'pure Nash equilibrium', 'pure Nash equilibria')}, {kept or 'none'} "
        closing += "survives" if kept < 2 else "survive"
        closing += f". {others if kept else 'Each rests'} on a threat that is not credible."
    if step.mixed:
        closing += (
            f" Working backwards also gave {counted(step.mixed, 'equilibrium', 'equilibria')} with mixing."
        )
    return [*blocks, Paragraph(closing)]
