"""Iterated dominance among players who are alike, all of whom drop an action at once."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

import numpy as np

from subgame.base.budget import Budget
from subgame.base.errors import SolverFault
from subgame.base.labels import counted
from subgame.base.numbers import ONE
from subgame.base.records import as_json
from subgame.dominance.rounds import Elimination, Survivors
from subgame.games.alike import EACH, AlikeGame
from subgame.render.display import SCHEMA, Report
from subgame.render.document import Block, Grid, Paragraph
from subgame.render.words import listing, mix_text

_MOST_GATHERINGS = 200_001


@dataclass(frozen=True, eq=False, repr=False)
class AlikeDominance(Report):
    """As the result for a table, with one player called "each"."""

    game: AlikeGame
    weak: bool
    pure: bool
    rounds: tuple[tuple[Elimination, ...], ...]
    survivors: Survivors
    stopped: str | None

    @property
    def complete(self) -> bool:
        return self.stopped is None

    def blocks(self) -> list[Block]:
        kind = f"{'Weakly' if self.weak else 'Strictly'} dominated actions{', by pure ones only' * self.pure}"
        left = (
            f"{counted(len(self.rounds), 'round')} {'leaves' if len(self.rounds) == 1 else 'leave'} "
            f"{listing(self.survivors[EACH])}."
        )
        summary = f"{kind}: {left if self.rounds or self.stopped else 'there are none.'}"
        blocks: list[Block] = [
            self.game.heading(),
            Paragraph(summary + f" Not complete: {self.stopped}." * bool(self.stopped)),
        ]
        rows = [
            [
                str(number),
                one.strategy,
                mix_text(list(one.by), list(one.by.values())) + " (weakly)" * (not one.strict),
            ]
            for number, own in enumerate(self.rounds, 1)
            for one in own
        ]
        if rows:
            blocks.append(Grid(["Round", "Everyone drops", "Dominated by"], rows))
        if any(not one.strict for own in self.rounds for one in own):
            blocks.append(Paragraph("Another order of removal may leave other actions; none was tried."))
        return blocks

    def to_dict(self) -> dict[str, Any]:
        rounds = [{"knowledge_depth": k, "eliminated": own} for k, own in enumerate(self.rounds)]
        document = {"schema": SCHEMA, "players": self.game.players, "weak": self.weak, "pure": self.pure}
        document |= {"complete": self.complete, "stopped": self.stopped}
        return as_json(document | {"rounds": rounds, "survivors": self.survivors})


def iterate_dominance(game: AlikeGame, weak: bool, pure: bool, budget: Budget) -> AlikeDominance:
    alive, rounds = list(range(len(game.actions))), []
    with budget.guard() as stop:
        while removals := tuple(_dominated(game, alive, weak, pure, budget)):
            rounds.append(removals)
            alive = [k for k in alive if all(game.actions[k] != one.strategy for one in removals)]
    return AlikeDominance(
        game, weak, pure, tuple(rounds), {EACH: tuple(game.actions[k] for k in alive)}, stop.reason
    )


def _dominated(
    game: AlikeGame, alive: list[int], weak: bool, pure: bool, budget: Budget
) -> Iterator[Elimination]:
    columns = set()
    for others in game.gatherings(game.size - 1, _MOST_GATHERINGS, among=alive):
        budget.check("working out the payoffs")
        columns.add(game.earnings(others))
    payoffs = np.array(sorted(columns), dtype=object).T[alive]
    for row, action in enumerate(alive):
        margins = payoffs - payoffs[row]
        if (mix := _dominator(margins, weak, pure, budget)) is None:
            continue
        gains = np.array(mix, dtype=object) @ margins
        if sum(mix) != 1 or min(mix) < 0 or min(gains) < 0 or not (max(gains) if weak else min(gains)):
            raise SolverFault(f"{game.actions[action]} is not dominated as claimed")
        by = {game.actions[k]: p for k, p in zip(alive, mix, strict=True) if p}
        yield Elimination(EACH, game.actions[action], by, min(gains) > 0)


def _dominator(margins: Any, weak: bool, pure: bool, budget: Budget) -> Sequence[Fraction] | None:
    """A pure one is preferred, and a strict one among those."""
    from subgame.solvers.guarantees import best_total, security

    rows = range(len(margins))
    strict = [k for k in rows if margins[k].min() > 0]
    if found := strict or [k for k in rows if weak and margins[k].min() == 0 < margins[k].max()]:
        return [ONE * (k == found[0]) for k in rows]
    if pure or len(margins) < 3:
        return None
    margin, mix = best_total(margins, budget) if weak else security(margins, budget)[:2]
    return mix if margin > 0 else None
