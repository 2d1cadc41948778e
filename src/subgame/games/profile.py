"""A strategy for every player: one flat vector of probabilities, addressed by label."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from subgame.base.arrays import Floats, frozen
from subgame.base.numbers import ONE, ZERO, Number, number_json
from subgame.games.finite import FiniteGame
from subgame.render.words import mix_text


@dataclass(frozen=True, eq=False, repr=False)
class Profile:
    """A strategy for every player of a table or a tree. It reads as a mapping from the players' names.

    Attributes:
        game: The game that it is for.
        probabilities: A place for each of the game's slots: a tuple of Fractions, or a float array.

    Examples:
        >>> profile = subgame.solve("entry", "spne", pure=True).equilibria[0].strategy
        >>> list(profile), profile["HP"]["start"]["Out"]
        (['HP', 'Dell'], Fraction(1, 1))
    """

    game: FiniteGame
    probabilities: tuple[Fraction, ...] | Floats

    def __post_init__(self) -> None:
        given = self.probabilities
        kept = frozen(given, np.float64) if isinstance(given, np.ndarray) else tuple(given)
        object.__setattr__(self, "probabilities", kept)

    @classmethod
    def from_mixes(cls, game: FiniteGame, mixes: Iterable[Iterable[Any]]) -> Profile:
        """From a distribution for each information set in order. One float makes it approximate."""
        flat = [p for mix in mixes for p in mix]
        if any(isinstance(p, float) for p in flat):
            return cls(game, np.array(flat, dtype=np.float64))
        return cls(game, tuple(p if isinstance(p, Fraction) else Fraction(p) for p in flat))

    @classmethod
    def from_choices(cls, game: FiniteGame, choices: Iterable[int]) -> Profile:
        """From the position of one action at each information set in order."""
        flat = [ZERO] * game.slot_count
        for start, choice in zip(game.offsets[: game.infoset_count].tolist(), choices, strict=True):
            flat[start + choice] = ONE
        return cls(game, tuple(flat))

    @classmethod
    def uniform(cls, game: FiniteGame) -> Profile:
        widths = np.diff(game.offsets[: game.infoset_count + 1]).tolist()
        return cls.from_mixes(game, ([Fraction(1, width)] * width for width in widths))

    @property
    def exact(self) -> bool:
        return isinstance(self.probabilities, tuple)

    @cached_property
    def listed(self) -> Sequence[Any]:
        """The probabilities as Python numbers."""
        return self.probabilities if isinstance(self.probabilities, tuple) else self.probabilities.tolist()

    @cached_property
    def floats(self) -> Floats:
        return frozen(self.probabilities, np.float64)

    def arrays(self, exact: bool = False) -> tuple[NDArray[Any], ...]:
        """Each player's probabilities, set after set, in floats. With `exact`, fractions stay as they are."""
        flat = np.array(self.probabilities, dtype=object if exact and self.exact else np.float64)
        return tuple(flat[own.start : own.stop] for own in map(self.game.slots_of, range(len(self))))

    @property
    def is_pure(self) -> bool:
        return all(p == 1 for p in self.listed if p)

    def mix(self, infoset: int) -> Sequence[Any]:
        return self.listed[self.game.offsets[infoset] : self.game.offsets[infoset + 1]]

    def with_player(self, player: int, other: Profile) -> Profile:
        """This profile with one player's strategy taken from another."""
        own = self.game.slots_of(player)
        parts = self.listed[: own.start], other.listed[own.start : own.stop], self.listed[own.stop :]
        return Profile.from_mixes(self.game, parts)

    def __getitem__(self, player: str | int) -> dict[str, Any]:
        """Strategy → probability in a table; information set → action → probability in a tree."""
        return self._plan(self.game.player_index(player), self.listed)

    def __iter__(self) -> Iterator[str]:
        return iter(self.game.players)

    def __len__(self) -> int:
        return len(self.game.players)

    def __contains__(self, player: object) -> bool:
        return player in self.game.players

    def keys(self) -> tuple[str, ...]:
        """The players' names, so that `dict(profile)` works."""
        return self.game.players

    def items(self) -> list[tuple[str, dict[str, Any]]]:
        """Each player's name and strategy."""
        return [(name, self[k]) for k, name in enumerate(self.game.players)]

    def to_dict(self) -> dict[str, Any]:
        """The "strategy" object of an answer's JSON."""
        numbers = [number_json(p) for p in self.listed] if self.exact else self.listed
        return {name: self._plan(k, numbers) for k, name in enumerate(self.game.players)}

    def _plan(self, player: int, numbers: Sequence[Number | str]) -> dict[str, Any]:
        game, offsets = self.game, self.game.offsets.tolist()
        plan = {
            game.infoset_label(k): dict(
                zip(game.actions(k), numbers[offsets[k] : offsets[k + 1]], strict=True)
            )
            for k in game.infosets_of(player)
        }
        return next(iter(plan.values())) if game.one_move_each else plan

    def __repr__(self) -> str:
        return f"Profile({self.to_dict()})" if self.game.slot_count <= 60 else f"<Profile of {self.game!r}>"


def strategy_text(profile: Profile, player: int) -> str:
    """A complete plan, set by set, as textbooks name it: 'Out, Tough'."""
    game = profile.game
    return (
        ", ".join(mix_text(game.actions(k), profile.mix(k)) for k in game.infosets_of(player)) or "(no move)"
    )
