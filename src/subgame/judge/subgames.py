"""Whether a profile is a Nash equilibrium of every subgame, and if not, which threat is not credible.

The subgames are checked from the last to the first. Once the later ones hold, nobody gains by changing their
play in them, so it is enough to try deviations within one stage, and the whole check takes linear time.
"""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple, cast

from subgame.base.numbers import Number
from subgame.games.decomposition import Decomposition, Payoffs, TruncatedSubgame, expectation
from subgame.games.finite import CHANCE
from subgame.games.profile import Profile
from subgame.judge.responses import best_responses, payoffs

_MAX_TRIED_CHANGES = 30
_REMEMBERED_MOVES = 10_000


class Threat(NamedTuple):
    """In the subgame at `root`, a player who gets `current` would get `best` by making these choices."""

    root: int
    player: int
    current: Number
    best: Number
    choices: dict[int, int]  # information set → action


class SubgameJudge:
    """Checks many profiles of one tree, and remembers the stages that they share."""

    def __init__(self, stages: Decomposition) -> None:
        self.stages = stages
        self._known: dict[tuple[object, ...], tuple[Payoffs, Threat | None]] = {}
        self._moves: dict[tuple[int, ...], tuple[Payoffs, Threat | None, object]] = {}

    def threat(self, profile: Profile, tolerance: float = 0) -> Threat | None:
        """A deviation that gains more than `tolerance` in a subgame, or None if there is none."""
        stages = self.stages
        chances = profile.listed if profile.exact else [Fraction(p) for p in profile.listed]
        worth = dict(stages.paid)
        for stage in stages.backwards:
            exits = tuple(worth.pop(node) for node in stage.exits)
            if stage.mover == CHANCE:
                worth[stage.root] = stages.lottery(stage, exits)
                continue
            play = tuple(chances[slot] for slot in stages.slots(stage))
            if stage.mover is None:
                worth[stage.root], threat = self._game(stage, play, exits, tolerance)
            else:
                worth[stage.root], threat = self._shared_move(stage, stage.mover, play, exits)
            if threat and threat.best - threat.current > tolerance:
                return threat
        return None

    def _shared_move(
        self, stage: TruncatedSubgame, mover: int, play: tuple[Fraction, ...], exits: tuple[Payoffs, ...]
    ) -> tuple[Payoffs, Threat | None]:
        """Profiles of one answer share their numbers, whose identities are far quicker to hash."""
        key = (stage.root, *map(id, play), *map(id, exits))
        if (known := self._moves.get(key)) is None:
            known = (*_move(stage, mover, play, exits), (play, exits))  # kept, so that no id is reused
            if len(self._moves) < _REMEMBERED_MOVES:
                self._moves[key] = known
        return known[:2]

    def _game(
        self,
        stage: TruncatedSubgame,
        play: tuple[Fraction, ...],
        exits: tuple[Payoffs, ...],
        tolerance: float,
    ) -> tuple[Payoffs, Threat | None]:
        if (key := (stage.root, play, exits, tolerance)) not in self._known:
            game = self.stages.game(stage, exits)
            responses = best_responses(Profile(game, play))
            player = max(range(len(responses)), key=lambda k: responses[k].gain)
            current, best, actions = cast(tuple[Fraction, Fraction, tuple[int, ...]], responses[player])
            threat = None
            if best - current > tolerance:
                changes = _needed_changes(Profile(game, play), player, actions, best)
                threat = Threat(stage.root, player, current, best, {stage.infosets[k]: a for k, a in changes})
            self._known[key] = cast(Payoffs, tuple(response.current for response in responses)), threat
        return self._known[key]


def _needed_changes(
    profile: Profile, player: int, actions: tuple[int, ...], best: Fraction
) -> list[tuple[int, int]]:
    """The part of a best response that earns its gain; at the other sets the player may play as before."""
    game, chances = profile.game, list(profile.listed)
    changes = dict(zip(game.infosets_of(player), actions, strict=True))

    def write(infoset: int, changed: bool) -> None:
        for action, slot in enumerate(game.slots(infoset)):
            chances[slot] = Fraction(action == changes[infoset]) if changed else profile.listed[slot]

    differing = [k for k, action in changes.items() if profile.mix(k)[action] != 1]
    for infoset in differing:
        write(infoset, True)
    for infoset in list(differing) if 1 < len(differing) <= _MAX_TRIED_CHANGES else ():
        write(infoset, False)
        if payoffs(Profile(game, tuple(chances)))[player] == best:
            differing.remove(infoset)
        else:
            write(infoset, True)
    return [(infoset, changes[infoset]) for infoset in differing]


def _move(
    stage: TruncatedSubgame, mover: int, play: tuple[Fraction, ...], exits: tuple[Payoffs, ...]
) -> tuple[Payoffs, Threat | None]:
    paid = expectation(play, exits)
    own = [row[mover] for row in exits]
    if (best := max(own)) is paid[mover] or best <= paid[mover]:
        return paid, None
    return paid, Threat(stage.root, mover, paid[mover], best, {stage.infosets[0]: own.index(best)})
