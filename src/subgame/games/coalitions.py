"""Cooperative games with transferable utility: what each coalition is worth, or votes and a quota."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from subgame.base.errors import GameError
from subgame.base.labels import counted, find_label
from subgame.base.numbers import ZERO, as_integers, common_denominator
from subgame.games.assembler import player_labels
from subgame.games.game import Game
from subgame.games.pool import PoolBuilder
from subgame.render.document import Block, Grid, Paragraph
from subgame.render.pictures.picture import Kinds
from subgame.render.pictures.style import Style

Coalition = int  # bit k says whether player k is a member

MOST_TABULATED = 20  # players, where every coalition has to be looked at
_SHOWN = 64


@dataclass(frozen=True, eq=False, kw_only=True, repr=False)
class CoalitionGame(Game):
    """Numbers are indexes into the pool. A coalition that is not listed is worth 0.

    With a `quota`, a coalition is worth 1 if its `votes` reach that, and otherwise 0.
    """

    listed: Mapping[Coalition, int] = field(default_factory=dict)
    votes: tuple[int, ...] = ()
    quota: int | None = None

    kind = "coalitions"
    noun = "a game of coalitions"

    @property
    def is_vote(self) -> bool:
        return self.quota is not None

    @property
    def everyone(self) -> Coalition:
        return (1 << len(self.players)) - 1

    def members(self, coalition: Coalition) -> list[int]:
        return [k for k in range(len(self.players)) if coalition >> k & 1]

    def name(self, coalition: Coalition) -> str:
        return f"{{{', '.join(self.players[k] for k in self.members(coalition))}}}"

    @cached_property
    def ballot(self) -> tuple[list[int], int]:
        """The votes and the quota, scaled to whole numbers."""
        assert self.quota is not None
        *votes, quota = (self.pool.values[k] for k in (*self.votes, self.quota))
        if min(votes) < 0:
            raise GameError(
                f"{self.players[votes.index(min(votes))]} has {min(votes)} votes", "Give 0 or more."
            )
        if not 0 < quota <= sum(votes):
            raise GameError(
                f"the quota is {quota}, and there are {sum(votes)} votes in all",
                "Give the least number of votes that wins: above 0, and at most the total.",
            )
        *whole, least = as_integers([*votes, quota])
        return whole, least

    def worth(self, coalition: Coalition) -> Fraction:
        if self.is_vote:
            votes, quota = self.ballot
            return Fraction(sum(votes[k] for k in self.members(coalition)) >= quota)
        return self.pool.values[self.listed[coalition]] if coalition in self.listed else ZERO

    def check_tabulated(self) -> None:
        if len(self.players) > MOST_TABULATED:
            raise GameError(
                f"this looks at every coalition, and the limit for that is {MOST_TABULATED} players",
                "The Shapley value and the Banzhaf index take more.",
            )

    @cached_property
    def _worths(self) -> tuple[NDArray[Any], int]:
        """Of every coalition, as whole numbers and their denominator."""
        self.check_tabulated()
        if self.is_vote:
            return (coalition_sums(self.ballot[0]) >= self.ballot[1]).astype(np.int64), 1
        worths = [self.pool.values[k] for k in self.listed.values()]
        table = np.zeros(self.everyone + 1, dtype=whole_type(whole := as_integers(worths)))
        table[list(self.listed)] = whole
        return table, common_denominator(worths)

    def excesses(self, allocation: Sequence[Fraction]) -> tuple[NDArray[Any], int]:
        """Every coalition's worth less what its members get, as whole numbers and their denominator."""
        worths, denominator = self._worths
        *shares, factor = as_integers([*allocation, Fraction(1, denominator)])
        kind = whole_type([*shares, factor, int(abs(worths).max()) * factor])
        return worths.astype(kind) * factor - coalition_sums(shares), denominator * factor

    def size_words(self) -> list[str]:
        if self.quota is None:
            return [f"{counted(len(self.listed), 'coalition')} listed"]
        return [f"quota {self.pool.text(self.quota)}"]

    def facts(self) -> dict[str, Any]:
        if self.quota is None:
            return {"form": self.kind, "listed": len(self.listed)}
        votes = [self.pool.text(k) for k in self.votes]
        return {"form": self.kind, "votes": votes, "quota": self.pool.text(self.quota)}

    def blocks(self) -> list[Block]:
        if self.is_vote:
            rows = [[name, self.pool.text(k)] for name, k in zip(self.players, self.votes, strict=True)]
            return [*super().blocks(), Grid(["Player", "Votes"], rows, row_labels=True)]
        rows = [[self.name(own), self.pool.text(k)] for own, k in list(self.listed.items())[:_SHOWN]]
        blocks = [*super().blocks(), Grid(["Coalition", "Worth"], rows, row_labels=True)]
        if len(self.listed) > _SHOWN:
            blocks.append(Paragraph(f"{len(self.listed) - _SHOWN:,} more are listed."))
        return blocks + [Paragraph("Any other coalition is worth 0.")] * (len(self.listed) < self.everyone)

    def pictures(self, style: Style) -> Kinds:
        from subgame.games.pictures.coalitions import worth_picture

        return {} if self.pool.unset else {"coalitions": lambda: worth_picture(self)}


def whole_type(terms: Iterable[int]) -> Any:
    """Machine integers, if no sum of these can overflow them."""
    return np.int64 if sum(map(abs, terms)) < 2**62 else object


def coalition_sums(numbers: Sequence[int]) -> NDArray[Any]:
    """For every coalition, the sum of its members' numbers."""
    sums = np.zeros(1, dtype=whole_type(numbers))
    for number in numbers:
        sums = np.concatenate([sums, sums + number])
    return sums


def coalition_of(names: Iterable[object], players: Sequence[str]) -> Coalition:
    members = [find_label(name, players, "player") for name in names]
    if not members or len(set(members)) < len(members):
        raise GameError("a coalition is empty, or names a player twice", "Name each member once.")
    return sum(1 << k for k in members)


def voting_game(
    players: tuple[str, ...], votes: Sequence[object], quota: object, pool: PoolBuilder, **about: Any
) -> CoalitionGame:
    if len(votes) != len(players):
        raise GameError(
            f"there are votes for {len(votes)}, and {counted(len(players), 'player')}",
            "Give one number each.",
        )
    indexes, least = pool.add_all(votes), pool.add(quota)
    game = CoalitionGame(players=players, votes=indexes, quota=least, pool=pool.finish(), **about)
    if not game.pool.unset:
        game.ballot  # noqa: B018  (refuses impossible numbers now)
    return game


def coalition_game(
    players: Sequence[str],
    worth: Mapping[Any, object] | None = None,
    *,
    votes: Sequence[object] | None = None,
    quota: object = None,
    title: str = "",
    parameters: Mapping[str, object] | None = None,
) -> CoalitionGame:
    """A cooperative game, from what coalitions are worth or from a weighted vote.

    Args:
        players: The players' names.
        worth: Coalition → what it can get alone. A coalition is a tuple or a frozenset of names, or one name.
            Those left out are worth 0.
        votes: For a weighted vote, each player's weight.
        quota: The least weight that wins.
        title: What the game is called.
        parameters: Name → default value, or None, for the letters in the numbers.

    Returns:
        The game, for the concepts "shapley", "banzhaf", "core" and "nucleolus".

    Examples:
        >>> game = subgame.coalition_game(["A", "B", "C"], votes=[2, 1, 1], quota=3)
        >>> [str(share) for share in subgame.solve(game, "shapley").allocations[0]]
        ['2/3', '1/6', '1/6']
    """
    names, pool = player_labels(players), PoolBuilder(parameters)
    if worth is None and votes is not None and quota is not None:
        return voting_game(names, list(votes), quota, pool, title=title)
    if not isinstance(worth, Mapping) or votes is not None or quota is not None:
        raise GameError(
            "the coalitions are not described in one way", "Give `worth`, or `votes` and `quota`."
        )
    listed = {
        coalition_of(key if isinstance(key, tuple | frozenset) else [key], names): pool.add(value)
        for key, value in worth.items()
    }
    if len(listed) < len(worth):
        raise GameError("a coalition is listed twice", "The order of its members does not matter; keep one.")
    return CoalitionGame(players=names, listed=listed, pool=pool.finish(), title=title)
