"""Opponents with one named habit, who otherwise play the equilibrium."""

from __future__ import annotations

from collections.abc import Mapping, Sequence

from subgame.base.errors import GameError, did_you_mean
from subgame.base.numbers import ONE, ZERO, Number
from subgame.games.profile import Profile
from subgame.play.agents import Fixed
from subgame.play.arena import Arena

Mixes = Mapping[int, Sequence[Number]]


def habit(arena: Arena, always: bool, what: str) -> Fixed:
    """`what` is "bluffs" in poker, or the name of an action, with or without a final s."""
    wanted = what.casefold().replace("-", " ")
    tree = arena.tree
    spellings = (wanted, wanted.removesuffix("s"), wanted.removesuffix("es"))
    for spelling in spellings:
        found = {
            k: position
            for k in range(tree.infoset_count)
            for position, action in enumerate(tree.actions(k))
            if action.casefold().replace("-", " ") == spelling
        }
        if found:
            change = _only if always else _without
            mixes = {k: change(arena, k, position) for k, position in found.items()}
            return Fixed(_equilibrium_but(arena, mixes), {int(tree.owner[k]) for k in found})
    if "bluff" in spellings:
        return Fixed(_equilibrium_but(arena, _bluffs(arena, always)))
    actions = dict.fromkeys(action for k in range(tree.infoset_count) for action in tree.actions(k))
    raise GameError(f"this game has no action '{what}'", did_you_mean(what, actions, "actions"))


def _bluffs(arena: Arena, always: bool) -> Mixes:
    """A bluff is a bet or a raise with the lowest card, unpaired. The habit is to bet it, or to give up."""
    if arena.cards is None:
        raise GameError("bluffing is defined for kuhn and leduc", "Name an action instead: always-ACTION.")
    mixes = {}
    for infoset, bet, facing_bet in arena.cards.chances_to_bluff():
        if not always:
            mix = list(arena.equilibrium.mix(infoset))
            mix[0], mix[bet] = mix[0] + mix[bet], ZERO  # the first action is to check or to fold
            mixes[infoset] = mix
        elif not facing_bet:
            mixes[infoset] = _only(arena, infoset, bet)
    if not mixes:
        raise GameError("the lowest card of this game is not known", "Name an action instead: always-ACTION.")
    return mixes


def _only(arena: Arena, infoset: int, position: int) -> list[Number]:
    return [ONE if k == position else ZERO for k in range(arena.tree.widths[infoset])]


def _without(arena: Arena, infoset: int, position: int) -> list[Number]:
    """The equilibrium's other actions in their proportions, or else all the others alike."""
    for profile in (arena.equilibrium, arena.uniform):
        mix = [ZERO if k == position else p for k, p in enumerate(profile.mix(infoset))]
        if total := sum(mix):
            return [p / total for p in mix]
    return [ONE]


def _equilibrium_but(arena: Arena, mixes: Mixes) -> Profile:
    tree = arena.tree
    seats = {tree.owner[k] for k in mixes}
    complete = all(k in mixes for seat in seats for k in tree.infosets_of(seat))
    usual = arena.uniform if complete else arena.equilibrium
    return Profile.from_mixes(tree, (mixes.get(k) or usual.mix(k) for k in range(tree.infoset_count)))
