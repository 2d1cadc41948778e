"""The pairs of supports of a small table, each with its equilibrium or the reason that it has none."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.answers.presenters.marked_tables import mixture_text, name_text
from subgame.base.labels import counted
from subgame.exact.linear_algebra import dot
from subgame.games.table import Table
from subgame.nash.presenters.mixing import mix_letter
from subgame.render.document import Block, Bullets, Grid, Heading, Paragraph
from subgame.render.words import linear_text, listing, short_number
from subgame.solvers.dominance import own_matrix

if TYPE_CHECKING:
    from subgame.nash.other_supports import Attempt, OtherSupports


def supports_blocks(step: OtherSupports) -> list[Block]:
    table = step.table
    blocks: list[Block] = [Heading("Why there are no others")]
    if step.removals:
        drops = [
            f"{table.players[player]} drops {name_text(names[strategy])}, which "
            f"{mixture_text({names[t]: p for t, p in by})} beats."
            for player, strategy, by, _ in step.removals
            for names in [table.strategies[player]]
        ]
        blocks += [Paragraph("No equilibrium uses a strictly dominated strategy. In turn:"), Bullets(drops)]
    if not step.attempts:
        return [*blocks, Paragraph("That leaves one strategy each, so nobody can mix.")]
    overdetermined = [one for one in step.attempts if _is_overdetermined(one)]
    listed = [one for one in step.attempts if not _is_overdetermined(one)]
    text = (
        "A support is the set of strategies that a player uses. All of them must pay the same, and no other "
        "may pay more. The underlining settles the pairs of supports in which nobody mixes."
    )
    if overdetermined:
        text += (
            f" In {counted(len(overdetermined), 'pair')} of unequal size, the player with the larger support "
            "cannot be made indifferent: there are more equations than unknowns, and they have no solution."
        )
    blocks.append(Paragraph(f"{text} That leaves{':' if listed else ' none.'}"))
    rows = [
        [*(", ".join(_names(table, k, own)) for k, own in enumerate(one.supports)), _finding(table, one)]
        for one in sorted(listed, key=lambda one: sum(map(len, one.supports)))
    ]
    return blocks + [Grid([f"{name} uses" for name in table.players] + ["Result"], rows)] * bool(rows)


def _is_overdetermined(attempt: Attempt) -> bool:
    supports, obstacle = attempt
    if obstacle is None or obstacle.solvable:
        return False
    return len(supports[obstacle.player]) > len(supports[1 - obstacle.player])


def _names(table: Table, player: int, support: tuple[int, ...]) -> list[str]:
    return [name_text(table.strategies[player][s]) for s in support]


def _finding(table: Table, attempt: Attempt) -> str:
    if attempt.obstacle is None:
        return "an equilibrium"
    player, solvable, mix, better = attempt.obstacle
    own, theirs = attempt.supports[player], attempt.supports[1 - player]
    name, others = table.players[player], _names(table, 1 - player, theirs)
    rows = own_matrix(table.payoffs, player)[:, list(theirs)].tolist()
    letter, equation = mix_letter(table, 1 - player), ""
    if len(theirs) == 2:
        sides = " = ".join(linear_text([(rows[s][0] - rows[s][1], letter), (rows[s][1], "")]) for s in own)
        equation = f"with {letter} on {others[0]}, {name} needs {sides}"
    if not solvable and equation:
        return f"{equation}, which has no solution"
    if not solvable:
        return f"no mix of {listing(others)} makes {name} indifferent"
    if mix is None:
        wanted = listing(_names(table, player, own))
        return f"no mix that uses all of {listing(others)} makes {wanted} best for {name}"
    if len(theirs) == 1:
        need = f"{table.players[1 - player]} plays {others[0]}"
    elif len(theirs) == 2:
        need = f"{equation}, so {letter} = {short_number(mix[0])}"
    else:
        shares = (f"{short_number(p)} on {x}" for p, x in zip(mix, others, strict=True))
        need = f"{name}'s indifference needs {listing(shares)}"
    if better is None:
        return f"{need}, which is not a mix of {'both' if len(mix) == 2 else 'them all'}"
    more, less = (short_number(dot(rows[s], mix)) for s in (better, own[0]))
    return f"{need}; but then {name_text(table.strategies[player][better])} pays {name} {more} > {less}"
