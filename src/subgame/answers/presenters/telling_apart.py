"""A last column for equilibria that differ, but whose rows would read the same."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from typing import TYPE_CHECKING

from subgame.base.numbers import Number, number_text
from subgame.games.profile import Profile
from subgame.games.tree import Tree
from subgame.render.words import mix_text

if TYPE_CHECKING:
    from subgame.answers.finite import FiniteEquilibrium


def telling_apart(
    shown: Sequence[FiniteEquilibrium], columns: Sequence[tuple[str, list[str]]]
) -> list[tuple[str, list[str]]]:
    """No column if every row is unlike the others already."""
    alike = defaultdict(list)
    for position, row in enumerate(zip(*(cells for _, cells in columns), strict=True)):
        alike[row].append(position)
    marks: list[list[str]] = [[] for _ in shown]
    waiting = [group for group in alike.values() if group[1:]]
    for group in waiting:  # each is split at the first set where it can be, until none is left
        profiles = [shown[k].strategy for k in group]
        infoset = _first_difference(profiles)
        if infoset is None:
            continue
        parts = defaultdict(list)
        for position, text in zip(group, _plays(profiles, infoset), strict=True):
            marks[position].append(text)
            parts[tuple(shown[position].strategy.mix(infoset))].append(position)
        waiting += (part for part in parts.values() if part[1:])
    return [("Unlike the others in", ["; ".join(own) for own in marks])] * any(marks)


def _first_difference(profiles: Sequence[Profile]) -> int | None:
    game = profiles[0].game
    columns = enumerate(zip(*(profile.listed for profile in profiles), strict=True))
    slot = next((slot for slot, own in columns if any(p != own[0] for p in own)), None)
    return None if slot is None else int(game.offsets.searchsorted(slot, side="right")) - 1


def _plays(profiles: Sequence[Profile], infoset: int) -> list[str]:
    """With every digit, if rounding hides the difference."""
    game, mixes = profiles[0].game, [tuple(profile.mix(infoset)) for profile in profiles]
    texts = [mix_text(game.actions(infoset), mix) for mix in mixes]
    if len(set(texts)) < len(set(mixes)):
        texts = [
            " + ".join(
                f"{_in_full(p)} [{action}]" for action, p in zip(game.actions(infoset), mix, strict=True) if p
            )
            for mix in mixes
        ]
    if isinstance(game, Tree):
        return [f"{text} {game.where(infoset)}" for text in texts]
    return [f"{game.players[infoset]}: {text}" for text in texts]


def _in_full(value: Number) -> str:
    return repr(value) if isinstance(value, float) else number_text(value)
