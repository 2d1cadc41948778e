"""Strategies as other programs hold them: NumPy arrays and OpenSpiel's policies."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np

from subgame.api.loading import as_finite
from subgame.base.errors import GameError, located
from subgame.formats.profiles import mix_from_labels
from subgame.games.finite import FiniteGame
from subgame.games.game import Game
from subgame.games.profile import Profile


def as_strategy(game: Game, given: Any) -> Any:
    """A Profile for arrays or a policy. Anything else is returned as it is."""
    if hasattr(given, "action_probabilities"):
        from subgame.formats.openspiel_policies import mixes_of

        mixes = mixes_of(given, finite := as_finite(game))
        return _profile(finite, [np.array(mixes[k]) for k in range(finite.infoset_count)])
    if isinstance(given, np.ndarray | list | tuple) and game.kind in ("finite", "rules"):
        flat = _flat(finite := as_finite(game), given)
        return _profile(
            finite, [flat[own.start : own.stop] for own in map(finite.slots, range(finite.infoset_count))]
        )
    return given


def _flat(game: FiniteGame, given: Any) -> list[Any]:
    """A probability for each slot, from an array for each player or from one for all."""
    sizes = [len(game.slots_of(player)) for player in range(len(game.players))]
    parts = list(given) if np.iterable(given) else []
    shapes = [np.array(part, dtype=object).shape for part in parts]
    if shapes == [(size,) for size in sizes]:
        return [p for part in parts for p in part]
    if shapes == [()] * game.slot_count:
        return parts
    found = f"{len(parts):,} numbers" if not any(shapes) else f"arrays of the shapes {str(shapes)[1:-1]:.80}"
    raise GameError(
        f"the profile has {found}",
        f"Give an array of probabilities for each player, of the lengths {str(sizes)[1:-1]:.80}.",
    )


def _profile(game: FiniteGame, mixes: Sequence[Any]) -> Profile:
    checked = []
    for player, name in enumerate(game.players):
        for k in game.infosets_of(player):
            with located(name if game.one_move_each else f"{name} at '{game.infoset_label(k)}'"):
                checked.append(mix_from_labels(np.array(list(mixes[k]), dtype=object), game.actions(k), name))
    return Profile.from_mixes(game, checked)
