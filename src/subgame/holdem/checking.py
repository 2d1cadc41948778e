"""Judging a strategy that a user hands in for a spot."""

from __future__ import annotations

from subgame.answers.answer import Equilibrium
from subgame.answers.judgement import Judgement
from subgame.answers.proposal import Proposal
from subgame.base.budget import Budget, OutOfTime
from subgame.base.errors import GameError
from subgame.base.voice import option
from subgame.formats.kinds.holdem import rule_lines
from subgame.games.holdem.runouts import Runouts
from subgame.games.holdem.spot import Spot
from subgame.games.holdem.strategy import SpotStrategy
from subgame.holdem.labelled import from_labels
from subgame.judge.holdem import measure


def check(spot: Spot, proposal: Proposal, budget: Budget) -> Judgement:
    given = proposal.given.strategy if isinstance(proposal.given, Equilibrium) else proposal.given
    if not isinstance(given, SpotStrategy):
        runouts = Runouts(spot)
        runouts.require_room(learning=False)
        given = SpotStrategy.uniform(runouts) if given == "uniform" else from_labels(runouts, given)
    elif rule_lines(given.runouts.spot) != rule_lines(spot):
        raise GameError("this strategy is for another spot", "Check it against the spot that was solved.")
    try:
        payoffs, gains, _ = measure(given, budget.check)
    except OutOfTime as error:
        raise GameError(f"{error} before every card was dealt", f"Raise {option('time-limit')}.") from None
    notes = [f"Exploitability, the mean of the two gains, is {50 * sum(gains) / spot.pot:.3g}% of the pot."]
    notes += ["Locked hands play as their locks say, and nobody gains by changing them."] * bool(spot.locks)
    notes += ["These figures are for the whole spot, from its start."] * bool(spot.line)
    return Judgement(game=spot, payoffs=payoffs, gains=gains, notes=(*proposal.notes, *notes))
