"""An answer of `solve`."""

from __future__ import annotations

from collections.abc import Sequence

from subgame.concepts.efficiency import Efficiency
from subgame.model.answer import Answer, Equilibrium
from subgame.model.labels import counted
from subgame.model.numbers import number_text
from subgame.model.profile import Profile
from subgame.model.tree import LEAF, Tree
from subgame.show.document import Block, Bullets, Grid, Paragraph, blocks_of
from subgame.show.games import game_heading
from subgame.show.text import page_width
from subgame.show.words import (
    SETS_IN_A_ROW,
    SHOWN_SETS,
    listing,
    mix_text,
    payoffs_text,
    play_text,
    short_number,
    strategy_text,
)

_SHOWN_ROWS = 100
_COLUMNS_OF_STRATEGIES = 4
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
    blocks += _equilibria(answer)
    blocks += _inefficiencies(answer)
    blocks += [Paragraph(note) for note in answer.notes]
    blocks.append(Paragraph(f"Method: {answer.method}."))
    for step in answer.steps:
        blocks += blocks_of(step)
    return blocks


def summary(answer: Answer) -> str:
    kind = "pure " if answer.pure else "extreme " if answer.continua else ""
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


def _equilibria(answer: Answer) -> list[Block]:
    game, shown = answer.game, answer.equilibria[:_SHOWN_ROWS]
    if not shown:
        return []
    in_rows = all(len(game.infosets_of(player)) <= SETS_IN_A_ROW for player in range(len(game.players)))
    blocks = _overview(answer, shown, in_rows)
    if len(shown) == 1:
        paid = zip(game.players, shown[0].payoffs, strict=True)
        long = [(name, x) for name, x in paid if short_number(x) != number_text(x)]
        blocks += [
            Paragraph(f"Exactly, {name} gets {number_text(x)}, with regret 0.") for name, x in long[:1]
        ]
    if not in_rows:
        blocks += _by_infoset(answer, shown)
    if len(shown) < len(answer.equilibria):
        blocks.append(Paragraph(f"The first {len(shown)} are shown; --json lists them all."))
    if answer.continua:
        from subgame.show.continua import continua_blocks, families_of

        families = families_of(answer)
        if not in_rows and len(shown) == 2 and answer.complete and families and all(families[0].plays):
            # The family says all that its two ends do.
            remarked = any(not isinstance(remark, Efficiency) for one in shown for remark in one.remarks)
            blocks = _overview(answer, shown, in_rows) if remarked else []
        blocks += continua_blocks(answer, families)
    return blocks


def _overview(answer: Answer, shown: Sequence[Equilibrium], in_rows: bool) -> list[Block]:
    game = answer.game
    columns: list[tuple[str, list[str]]] = []
    if in_rows:
        for player, name in enumerate(game.players):
            columns.append((name, [strategy_text(found.strategy, player) for found in shown]))
    elif any(plays := [_line_of_play(found.strategy) for found in shown]):
        columns.append(("Play", [play or "varies" for play in plays]))
    columns.append(("Payoffs", [payoffs_text(found.payoffs) for found in shown]))
    remarks = [
        {
            remark.heading: remark.text()
            for remark in found.remarks
            if not (isinstance(remark, Efficiency) and isinstance(game, Tree))
        }
        for found in shown
    ]
    headings = dict.fromkeys(heading for own in remarks for heading in own)
    remarked = [(heading, [own.get(heading, "") for own in remarks]) for heading in headings]
    return verdict_table(columns, remarked, numbered=bool(answer.continua or answer.steps or not in_rows))


def verdict_table(
    columns: Sequence[tuple[str, list[str]]], verdicts: Sequence[tuple[str, list[str]]], numbered: bool
) -> list[Block]:
    """If the table would not fit the page, the reason of each 'no: reason' goes below it."""
    count = len(columns[0][1])
    every, below = [*columns, *verdicts], list[Block]()
    if sum(2 + max(map(len, [name, *cells])) for name, cells in every) + 4 * numbered > page_width():
        for position, (name, cells) in enumerate(verdicts, len(columns)):
            parts = [
                cell.partition(": ") if cell.startswith(("no: ", "not ")) else (cell, "", "")
                for cell in cells
            ]
            every[position] = name, [verdict for verdict, _, _ in parts]
            failing: dict[str, list[str]] = {}
            for k, (_, _, reason) in enumerate(parts, 1):
                failing.setdefault(reason, []).append(str(k))
            if reasons := [f"{listing(rows)}: {reason}" for reason, rows in failing.items() if reason]:
                lowered = name if name.startswith("Pareto") else name[0].lower() + name[1:]
                below += [Paragraph(f"Why not {lowered}:"), Bullets(reasons)]
    if (numbered and count > 1) or below:
        every.insert(0, ("#", [str(k + 1) for k in range(count)]))
    return [Grid([name for name, _ in every], list(zip(*(cells for _, cells in every), strict=True))), *below]


def _line_of_play(profile: Profile) -> str:
    """The moves that are made, if they are certain."""
    tree, node, moves = profile.game, 0, list[str]()
    if not isinstance(tree, Tree) or not profile.exact:
        return ""
    while (infoset := int(tree.infoset[node])) != LEAF:
        if infoset >= tree.infoset_count or 1 not in (mix := profile.mix(infoset)):
            return ""
        moves.append(tree.actions(infoset)[mix.index(1)])
        node = list(tree.children(node))[mix.index(1)]
    return play_text(moves)


def _inefficiencies(answer: Answer) -> list[Block]:
    """In a tree these go below the table, which needs its width for the threats."""
    if not isinstance(answer.game, Tree):
        return []
    verdicts = {
        payoffs_text(found.payoffs): remark
        for found in answer.equilibria[:_SHOWN_ROWS]
        for remark in found.remarks
        if isinstance(remark, Efficiency) and remark.outcome
    }
    return [
        Paragraph(f"The payoffs {payoffs} are not Pareto efficient: {remark.reason()}.")
        for payoffs, remark in list(verdicts.items())[:_SHOWN_INEFFICIENCIES]
    ]


def _by_infoset(answer: Answer, shown: tuple[Equilibrium, ...]) -> list[Block]:
    tree = answer.game
    assert isinstance(tree, Tree)
    if tree.infoset_count > SHOWN_SETS:
        return [
            Paragraph(f"The strategies cover {tree.infoset_count:,} information sets; --json lists them.")
        ]
    blocks: list[Block] = []
    for start in range(0, len(shown), _COLUMNS_OF_STRATEGIES):
        group = shown[start : start + _COLUMNS_OF_STRATEGIES]
        rows = [
            [
                tree.players[tree.owner[k]],
                tree.infoset_label(k),
                *(mix_text(tree.actions(k), found.strategy.mix(k)) for found in group),
            ]
            for k in range(tree.infoset_count)
        ]
        names = [f"#{start + k + 1}" for k in range(len(group))] if len(shown) > 1 else ["Plays"]
        blocks.append(Grid(["Player", "At", *names], rows))
    return blocks
