"""The answer for players who are alike, as a document."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.alike.equilibria import CountedEquilibrium, SymmetricEquilibrium
from subgame.alike.working import counts_text
from subgame.base.labels import counted
from subgame.base.voice import option
from subgame.render.document import Block, Grid, Paragraph
from subgame.render.words import listing, mix_text, none_listed, short_number

if TYPE_CHECKING:
    from subgame.alike.answers import AlikeAnswer

_SHOWN_ROWS = 60


def answer_blocks(answer: AlikeAnswer) -> list[Block]:
    blocks: list[Block] = [answer.game.heading(), Paragraph(_summary(answer))]
    rows = [
        [str(k)] * bool(answer.continua) + _row(one)
        for k, one in enumerate(answer.equilibria[:_SHOWN_ROWS], 1)
    ]
    if rows:
        blocks.append(Grid([*["#"] * bool(answer.continua), "Play", "Payoff"], rows))
    if len(answer.equilibria) > _SHOWN_ROWS:
        blocks.append(Paragraph(f"The first {_SHOWN_ROWS} are shown; {option('json')} lists them all."))
    for span in answer.continua:
        blocks.append(
            Paragraph(f"Every mixture of {listing(f'#{k + 1}' for k in span)} is an equilibrium too.")
        )
    if any(isinstance(one, CountedEquilibrium) and len(one.paid) > 1 for one in answer.equilibria):
        blocks.append(Paragraph("It does not matter which players take which action, only how many."))
    return blocks + answer.closing_blocks()


def _summary(answer: AlikeAnswer) -> str:
    if not answer.equilibria:
        return none_listed(answer.noun, answer.stopped)
    noun = f"{'extreme ' * bool(answer.continua)}{answer.noun}"
    found = counted(len(answer.equilibria), noun, f"{noun.removesuffix('um')}a")
    found += " up to relabelling" * isinstance(answer.equilibria[0], CountedEquilibrium)
    regret = max(one.regret for one in answer.equilibria)
    precision = "exact" if answer.exact else f"approximate, regret {float(regret):.3g}"
    if answer.complete:
        return f"{found} ({'the only one' if len(answer.equilibria) == 1 else 'all of them'}; {precision})"
    return f"{found} ({precision}). Not complete: {answer.stopped}."


def _row(found: object) -> list[str]:
    if isinstance(found, CountedEquilibrium):
        paid = (
            short_number(x) + f" from {action}" * (len(found.paid) > 1) for action, x in found.paid.items()
        )
        return [counts_text(found), ", ".join(paid)]
    assert isinstance(found, SymmetricEquilibrium)
    return [
        f"each plays {mix_text(list(found.mix), list(found.mix.values()))}",
        short_number(found.payoffs[0]),
    ]
