"""Whether a profile is a logit response to itself, worked out apart from the solver that traced it."""

from __future__ import annotations

import math
from collections.abc import Iterator

from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.judge.reach import reach
from subgame.judge.responses import action_values, strategy_payoffs
from subgame.judge.rounding import largest_payoff

_UNDERFLOW = 1e-200
_LOG_SLACK = 1e-6
_PAYOFF_SLACK = 1e-9  # of the largest payoff


def expected_payoffs(profile: Profile) -> Iterator[tuple[int, list[float]]]:
    """Each information set with what its actions earn once it is reached, unless it all but never is."""
    game, profile = profile.game, Profile(profile.game, profile.floats)
    for player in range(len(game.players)):
        if isinstance(game, Table):
            yield player, strategy_payoffs(game, profile, player)
            continue
        assert isinstance(game, Tree)
        earned, chances = action_values(game, profile, player)[0], reach(game, profile, without=player)
        for infoset in game.infosets_of(player):
            if (total := float(chances[game.members(infoset)].sum())) > _UNDERFLOW:
                yield infoset, [earned[slot] / total for slot in game.slots(infoset)]


def is_logit_response(profile: Profile, precision: float) -> bool:
    """Whether the log-odds of any two actions are `precision` times the gap between their payoffs."""
    game = profile.game
    slack = _LOG_SLACK + precision * _PAYOFF_SLACK * largest_payoff(game)
    for infoset, earned in expected_payoffs(profile):
        top, top_earns = max(zip(profile.mix(infoset), earned, strict=True))
        for p, x in zip(profile.mix(infoset), earned, strict=True):
            due = max(precision * (x - top_earns), math.log(_UNDERFLOW))
            if not abs(math.log(max(p / top, _UNDERFLOW)) - due) <= slack:
                return False
    return True
