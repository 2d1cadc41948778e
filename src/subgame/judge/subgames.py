"""Whether a profile is a Nash equilibrium of every subgame, and if not, which threat is not credible.

The subgames are checked from the last to the first. Once the later ones hold, nobody gains by changing their
play in them, so it is enough to try deviations within one stage, and the whole check takes linear time.
"""

from __future__ import annotations

from fractions import Fraction
from typing import NamedTuple, cast

from subgame.build.stages import Payoffs, Stage, Stages, expectation
from subgame.judge.responses import best_responses
from subgame.model.game import CHANCE
from subgame.model.profile import Profile


class Threat(NamedTuple):
    """In the subgame at `root`, a player who gets `current` would get `best` by making these choices."""

    root: int
    player: int
    current: Fraction
    best: Fraction
    choices: dict[int, int]  # information set → action


class SubgameJudge:
    """Checks many profiles of one tree, and remembers the stages that they share."""

    def __init__(self, stages: Stages) -> None:
        self.stages = stages
        self._known: dict[tuple[object, ...], tuple[Payoffs, Threat | None]] = {}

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
                worth[stage.root], threat = self._game(stage, play, exits)
            else:
                worth[stage.root], threat = _move(stage, stage.mover, play, exits)
            if threat and threat.best - threat.current > tolerance:
                return threat
        return None

    def _game(
        self, stage: Stage, play: tuple[Fraction, ...], exits: tuple[Payoffs, ...]
    ) -> tuple[Payoffs, Threat | None]:
        if (key := (stage.root, play, exits)) not in self._known:
            game = self.stages.game(stage, exits)
            responses = best_responses(Profile(game, play))
            player = max(range(len(responses)), key=lambda k: responses[k].gain)
            current, best, actions = cast(tuple[Fraction, Fraction, tuple[int, ...]], responses[player])
            choices = dict(zip((stage.infosets[k] for k in game.infosets_of(player)), actions, strict=True))
            threat = Threat(stage.root, player, current, best, choices)
            paid = cast(Payoffs, tuple(response.current for response in responses))
            self._known[key] = paid, threat if best > current else None
        return self._known[key]


def _move(
    stage: Stage, mover: int, play: tuple[Fraction, ...], exits: tuple[Payoffs, ...]
) -> tuple[Payoffs, Threat | None]:
    paid = expectation(play, exits)
    own = [row[mover] for row in exits]
    if (best := max(own)) <= paid[mover]:
        return paid, None
    return paid, Threat(stage.root, mover, paid[mover], best, {stage.infosets[0]: own.index(best)})
