"""What is left of continua of equilibria under a refinement that depends only on the actions used."""

from __future__ import annotations

from collections.abc import Callable, Collection, Sequence
from fractions import Fraction

from subgame.base.budget import Budget
from subgame.games.profile import Profile

Used = frozenset[int]  # slots
# Given a face's corners and all that they use: slots of which one must go, or none if the face passes.
Blame = Callable[[Sequence[Profile], Used], Collection[int]]


def used_slots(profile: Profile) -> Used:
    return frozenset(slot for slot, p in enumerate(profile.listed) if p)


def centre(profiles: Sequence[Profile]) -> Profile:
    columns = zip(*(profile.listed for profile in profiles), strict=True)
    return Profile(profiles[0].game, tuple(sum(column, Fraction()) / len(profiles) for column in columns))


def surviving_faces(
    profiles: Sequence[Profile],
    continua: Sequence[tuple[int, ...]],
    kept: Collection[int],
    blame: Blame,
    budget: Budget,
) -> list[tuple[int, ...]]:
    """The largest faces that pass, each as positions among the kept profiles.

    The faces of a face are those on which one more action is unused.
    """
    used = [used_slots(profile) for profile in profiles]
    pending = set(map(frozenset, continua))
    seen, found = set(pending), list[frozenset[int]]()
    while pending:
        budget.check("refining continua")
        pending.remove(face := max(pending, key=len))
        if sum(k in kept for k in face) < 2 or any(face <= larger for larger in found):
            continue
        slots = blame([profiles[k] for k in face], frozenset().union(*(used[k] for k in face)))
        if not slots:
            found.append(face)
        smaller = {frozenset(k for k in face if slot not in used[k]) for slot in slots} - seen
        seen |= smaller
        pending |= smaller
    position = {k: place for place, k in enumerate(sorted(kept))}
    return sorted(tuple(sorted(position[k] for k in face)) for face in found)
