"""`check` for players who are alike: one mix for them all."""

from __future__ import annotations

from subgame.answers.judgement import Judgement
from subgame.answers.proposal import Proposal
from subgame.base.budget import Budget, OutOfTime
from subgame.base.errors import GameError
from subgame.base.voice import option
from subgame.formats.profiles import in_order, mix_from_labels
from subgame.games.alike import EACH, AlikeGame
from subgame.judge.alike import expected_earnings

_EXACT_PLAYERS = 1_000  # beyond this, the powers of a fraction have too many digits


def check(game: AlikeGame, proposal: Proposal, budget: Budget) -> Judgement:
    game.earnings([game.size - 1] + [0] * (len(game.actions) - 1))  # refuses an interval
    if (strategy := proposal.strategy_in(game)) == "uniform":
        strategy = {EACH: [f"1/{len(game.actions)}"] * len(game.actions)}
    mix = mix_from_labels(
        in_order(strategy, game.players, "player", "this game")[0], game.actions, "each player"
    )
    mix = mix if game.size <= _EXACT_PLAYERS or 1 in mix else list(map(float, mix))
    try:
        earned = expected_earnings(game, mix, budget)
    except OutOfTime as error:
        raise GameError(f"{error} while working out the payoffs", f"Raise {option('time-limit')}.") from None
    payoff = sum(p * x for p, x in zip(mix, earned, strict=True))
    return Judgement(
        game=game, payoffs=(payoff,), gains=(max(max(earned), payoff) - payoff,), notes=proposal.notes
    )
