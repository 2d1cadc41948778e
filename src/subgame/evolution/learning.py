"""Players who meet again and again, and learn: best replies, fictitious play and regret matching."""

from __future__ import annotations

import random
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import TYPE_CHECKING, Any

import numpy as np

from subgame.answers.verdict import verdict
from subgame.base.budget import Budget
from subgame.base.numbers import common_denominator, number_json, to_float
from subgame.evolution.population_game import Tensor
from subgame.evolution.series import Series, stride
from subgame.games.finite import FiniteGame
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.render.display import SCHEMA, Report
from subgame.render.document import Block
from subgame.render.pictures.style import Style

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds


RULES = ("best-reply", "fictitious", "regret-matching")
_MOST_ROWS = 1000
Choices = tuple[int, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Learning(Report):
    """`strategy` is the last round's play under best replies, and otherwise the frequencies of all rounds.

    `regret` is its distance from Nash equilibrium. `hindsight_regret` is the most that one player would have
    gained per round by some fixed strategy: the distance of joint play from coarse correlated equilibrium.
    `cycle` holds the profiles that best replies repeat for ever; a cycle of one is an equilibrium.
    """

    game: FiniteGame
    rule: str
    rounds: int
    strategy: Profile
    payoffs: tuple[Fraction, ...]
    regret: Fraction
    hindsight_regret: Fraction
    cycle: tuple[Choices, ...]
    series: Series
    stopped: str | None = None
    notes: tuple[str, ...] = ()

    def blocks(self) -> list[Block]:
        from subgame.evolution.presenters.learning import learning_blocks

        return learning_blocks(self)

    def pictures(self, style: Style) -> Kinds:
        from subgame.evolution.pictures.results import learning_pictures

        return learning_pictures(self)

    def __repr__(self) -> str:
        return f"<Learning: {self.rule}, {self.rounds:,} rounds, regret {self.regret}>"

    def to_dict(self) -> dict[str, Any]:
        table = self.strategy.game
        return {
            "schema": SCHEMA,
            "players": list(table.players),
            "rule": self.rule,
            "rounds": self.rounds,
            "stopped": self.stopped,
            "strategy": self.strategy.to_dict(),
            "payoffs": list(map(number_json, self.payoffs)),
            "regret": number_json(self.regret),
            "hindsight_regret": number_json(self.hindsight_regret),
            "cycle": [[table.actions(k)[choice] for k, choice in enumerate(own)] for own in self.cycle],
            "series": self.series.to_dict(),
            "notes": list(self.notes),
        }


class _History:
    """What the players remember, in integers, so that ties are exact."""

    def __init__(self, table: Table) -> None:
        self.payoffs = [np.moveaxis(own, k, 0) for k, own in enumerate(table.integer_payoffs)]
        self.unit = Fraction(1, common_denominator(table.values))
        self.counts = [np.zeros(size, dtype=object) for size in table.shape]
        self.regrets = [np.zeros(size, dtype=object) for size in table.shape]
        self.rounds = 0
        self.latest: Choices = ()

    def record(self, choices: Choices) -> None:
        earnings = [self.against(player, choices) for player in range(len(choices))]
        regrets = [old + own - own[c] for old, own, c in zip(self.regrets, earnings, choices, strict=True)]
        counts = [old + new for old, new in zip(self.counts, self.as_counts(choices), strict=True)]
        self.counts, self.regrets, self.rounds, self.latest = counts, regrets, self.rounds + 1, choices

    def as_counts(self, choices: Choices) -> list[Tensor]:
        return [
            np.bincount([c], minlength=len(own)).astype(object)
            for c, own in zip(choices, self.counts, strict=True)
        ]

    def against(self, player: int, choices: Sequence[int]) -> Tensor:
        """What each of the player's strategies earns against the others' choices."""
        return self.payoffs[player][(slice(None), *choices[:player], *choices[player + 1 :])]

    def against_counts(self, player: int, counts: Sequence[Tensor]) -> Tensor:
        earned = self.payoffs[player]
        for other in reversed(range(len(counts))):
            if other != player:
                earned = earned @ counts[other]
        return earned

    def distance(self, counts: Sequence[Tensor]) -> Fraction:
        """The regret of the profile that mixes in proportion to these counts."""
        total = counts[0].sum()
        earnings = (self.against_counts(player, counts) for player in range(len(counts)))
        gain = max(own.max() * total - own @ mix for own, mix in zip(earnings, counts, strict=True))
        return Fraction(gain, total ** len(counts)) * self.unit


def _best(earnings: Tensor, current: int) -> int:
    """A best reply: the current strategy if it is one, or else the first."""
    best = int(earnings.argmax())
    return current if earnings[current] == earnings[best] else best


def _best_replies(history: _History, choices: Choices, alternate: bool) -> Iterator[Choices]:
    """Cournot's adjustment. With `alternate`, each player sees the moves already made in the round."""
    while True:
        yield choices
        replies = list(choices)
        for player, current in enumerate(choices):
            replies[player] = _best(history.against(player, replies if alternate else choices), current)
        choices = tuple(replies)


def _fictitious_play(history: _History, choices: Choices) -> Iterator[Choices]:
    """Brown (1951): a best reply to the frequencies of each other player's past choices."""
    while True:
        yield choices
        choices = tuple(_best(history.against_counts(k, history.counts), c) for k, c in enumerate(choices))


def _regret_matching(history: _History, choices: Choices, seed: int) -> Iterator[Choices]:
    """Hart and Mas-Colell (2000): draw in proportion to positive regrets; with none, stay."""
    chance = random.Random(seed)

    def draw(regrets: Tensor, current: int) -> int:
        totals = np.cumsum(np.maximum(regrets, 0))
        return int(np.searchsorted(totals, chance.randrange(totals[-1]), "right")) if totals[-1] else current

    while True:
        yield choices
        choices = tuple(map(draw, history.regrets, choices))


def learn_by(
    table: Table, rule: str, start: Choices, rounds: int, alternate: bool, seed: int, budget: Budget
) -> Learning:
    history, replying = _History(table), rule == "best-reply"
    if replying:
        play = _best_replies(history, start, alternate)
    else:
        play = (
            _fictitious_play(history, start)
            if rule == "fictitious"
            else _regret_matching(history, start, seed)
        )
    every = 1 if replying else stride(rounds, _MOST_ROWS)
    seen = {start: 0}
    cycle: tuple[Choices, ...] = ()
    rows: dict[int, tuple[list[Tensor], Fraction]] = {}

    def add_row() -> None:
        counts = history.as_counts(history.latest) if replying else history.counts
        rows[history.rounds] = counts, history.distance(counts)

    history.record(next(play))
    add_row()
    with budget.guard() as stop:
        while history.rounds < rounds:
            budget.check("learning", history.rounds / rounds)
            choices = next(play)
            if replying and seen.setdefault(choices, history.rounds) < history.rounds:
                cycle = tuple(seen)[seen[choices] :]
                break
            history.record(choices)
            if history.rounds % every == 0:
                add_row()
    add_row()
    counts = rows[max(rows)][0]
    strategy = Profile.from_mixes(table, ([Fraction(c, own.sum()) for c in own] for own in counts))
    judged = verdict(strategy)
    series = Series(
        tuple(
            f"{name}: {label}"
            for name, own in zip(table.players, table.strategies, strict=True)
            for label in own
        ),
        "round",
        tuple(rows),
        np.array([np.concatenate(own) / own[0].sum() for own, _ in rows.values()], dtype=np.float64),
        regret=tuple(to_float(distance) for _, distance in rows.values()),
        stopped=stop.reason,
    )
    hindsight = max(0, *(own.max() for own in history.regrets)) * history.unit / history.rounds
    payoffs = tuple(Fraction(payoff) for payoff in judged.payoffs)
    return Learning(
        table,
        rule,
        history.rounds,
        strategy,
        payoffs,
        Fraction(judged.regret),
        hindsight,
        cycle,
        series,
        stop.reason,
    )
