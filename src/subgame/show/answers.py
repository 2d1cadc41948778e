"""An answer of `solve`."""

from __future__ import annotations

from subgame.model.answer import Answer, Equilibrium
from subgame.model.labels import counted
from subgame.model.numbers import number_text
from subgame.model.tree import Tree
from subgame.show.document import Block, Bullets, Grid, Paragraph, blocks_of
from subgame.show.games import game_heading
from subgame.show.words import listing, mix_text, payoffs_text, short_number, strategy_text

_SHOWN_ROWS = 100
_SETS_IN_A_ROW = 3
_SHOWN_SETS = 60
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
    if answer.continua:
        blocks.append(Paragraph("Every mixture within one of these groups is an equilibrium too:"))
        blocks.append(Bullets([listing(str(k + 1) for k in span) for span in answer.continua[:_SHOWN_ROWS]]))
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
    precision = "exact" if answer.exact else f"approximate, regret {float(regret):.3g}"
    if answer.complete:
        return f"{found} ({'the only one' if len(answer.equilibria) == 1 else 'all of them'}; {precision})"
    return f"{found} ({precision}). Not complete: {answer.stopped}."


def _equilibria(answer: Answer) -> list[Block]:
    game, shown = answer.game, answer.equilibria[:_SHOWN_ROWS]
    if not shown:
        return []
    players = range(len(game.players))
    in_rows = all(len(game.infosets_of(player)) <= _SETS_IN_A_ROW for player in players)
    headings = list(dict.fromkeys(remark.heading for found in shown for remark in found.remarks))
    numbered = bool(answer.continua) or not in_rows
    rows = []
    for k, found in enumerate(shown, 1):
        remarks = {remark.heading: remark.text() for remark in found.remarks}
        strategies = [strategy_text(found.strategy, player) for player in players if in_rows]
        cells = [*strategies, payoffs_text(found.payoffs), *(remarks.get(name, "") for name in headings)]
        rows.append([str(k)] * numbered + cells)
    header = ["#"] * numbered + list(game.players) * in_rows + ["Payoffs", *headings]
    blocks: list[Block] = [Grid(header, rows)]
    if len(shown) == 1:
        long = [
            (n, x)
            for n, x in zip(game.players, shown[0].payoffs, strict=True)
            if short_number(x) != number_text(x)
        ]
        blocks += [
            Paragraph(f"Exactly, {name} gets {number_text(x)}, with regret 0.") for name, x in long[:1]
        ]
    if not in_rows:
        blocks += _by_infoset(answer, shown)
    if len(shown) < len(answer.equilibria):
        blocks.append(Paragraph(f"The first {len(shown)} are shown; --json lists them all."))
    return blocks


def _by_infoset(answer: Answer, shown: tuple[Equilibrium, ...]) -> list[Block]:
    tree = answer.game
    assert isinstance(tree, Tree)
    if tree.infoset_count > _SHOWN_SETS:
        return [
            Paragraph(f"The strategies cover {tree.infoset_count:,} information sets; --json lists them.")
        ]
    blocks: list[Block] = []
    for start in range(0, len(shown), 4):
        group = shown[start : start + 4]
        rows = [
            [
                tree.players[tree.owner[k]],
                tree.infoset_label(k),
                *(mix_text(tree.actions(k), found.strategy.mix(k)) for found in group),
            ]
            for k in range(tree.infoset_count)
        ]
        blocks.append(Grid(["Player", "At", *(f"#{start + k + 1}" for k in range(len(group)))], rows))
    return blocks
