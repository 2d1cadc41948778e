"""The derivation of a signalling game's equilibria, as steps of working."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass

from subgame.answers.presenters.algebra import Algebra
from subgame.base.budget import Budget
from subgame.beliefs.derivation.candidates import Candidate, candidates, covers_mixing, title_of
from subgame.beliefs.derivation.receiver import Receiver
from subgame.judge.signalling import Signalling
from subgame.render.display import Step
from subgame.render.document import Block, Grid, Heading, Paragraph


@dataclass(frozen=True)
class Section(Step):
    """Working that was written as it was done."""

    title: str
    body: Sequence[Block]

    def blocks(self) -> list[Block]:
        return [Heading(self.title), *self.body]


def derivation(game: Signalling, concept: str, pure: bool, budget: Budget) -> list[Step]:
    """Every type must be possible."""
    receiver, rows = Receiver(game, Algebra(), budget), []
    steps: list[Step] = [Section(replies_title(game), receiver.best_replies())]
    for signals in candidates(game, pure):
        trial = Candidate(receiver, signals, pure).trial()
        steps.append(Section(title_of(game, signals), trial.blocks))
        rows.append([title_of(game, signals), "yes" if trial.holds else "no"])
    return [*steps, conclusion(game, concept, pure, rows)]


def replies_title(game: Signalling) -> str:
    return f"{game.tree.players[game.receiver]}'s best replies"


def conclusion(game: Signalling, concept: str, pure: bool, rows: Sequence[Sequence[str]]) -> Section:
    sender = game.tree.players[game.sender]
    if pure or covers_mixing(game):
        scope = f"These are all the {'pure ' * pure}strategies that {sender} has."
    else:
        scope = (
            f"These are {sender}'s pure strategies. Those in which a type mixes are not worked through here."
        )
    if concept != "pbe":
        scope += (
            " Suitable trembles by the types give any belief off the path, so each equilibrium is sequential."
        )
    if concept == "intuitive":
        scope += " Each must still pass the intuitive criterion."
    return Section(
        "The candidates",
        [
            Grid(["Candidate", "Equilibrium" if concept == "pbe" else "Sequential equilibrium"], rows),
            Paragraph(scope),
        ],
    )
