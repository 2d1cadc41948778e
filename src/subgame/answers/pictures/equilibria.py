"""The pictures of an answer for a finite game."""

from __future__ import annotations

from typing import TYPE_CHECKING

from subgame.answers.convergence import regret_pictures
from subgame.answers.pictures.profiles import both_forms, profile_pictures, reply_pictures
from subgame.render.pictures.picture import Kinds
from subgame.render.pictures.scene import brief_number
from subgame.render.pictures.style import Style

if TYPE_CHECKING:
    from subgame.answers.finite import FiniteAnswer


def caption_of(answer: FiniteAnswer, position: int) -> str:
    found, count = answer.equilibria[position], len(answer.equilibria)
    name = answer.noun
    if found.regret and answer.concept != "qre":
        name = f"profile with regret {float(found.regret):.2g}"
    if answer.continua and (answer.complete or len(answer.game.players) <= 2):
        name = f"extreme {name}"
    if count > 1:
        name += f" {position + 1} of {count}{' found' * (not answer.complete)}"
    else:
        name = f"{'the only' if answer.complete else 'one'} {name}"
    return f"{name[0].upper()}{name[1:]}. Payoffs: {', '.join(map(brief_number, found.payoffs))}."


def answer_pictures(answer: FiniteAnswer, style: Style) -> Kinds:
    game, position = answer.game, style.equilibrium or 0
    if not answer.equilibria:
        opening, ending = ("No", " exists") if answer.complete else ("Stopped before finding a first", "")
        return both_forms(game, style, f"{opening} {answer.noun}{ending}.")
    chosen = answer.equilibria[position]
    kinds = profile_pictures(chosen.strategy, style, caption_of(answer, position), chosen.held_beliefs())
    marked = answer.equilibria if style.equilibrium is None else [chosen]
    return kinds | reply_pictures(game, [found.strategy for found in marked]) | regret_pictures(answer)
