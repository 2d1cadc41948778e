"""Asking the judge about a game or a profile."""

from __future__ import annotations

from collections.abc import Mapping
from typing import Any

from subgame.answers.judgement import Judgement
from subgame.answers.proposal import Strategy, proposal_of
from subgame.api.arrays import as_strategy
from subgame.api.loading import Source, as_game, open_source
from subgame.base.budget import DEFAULT_TIME_LIMIT, Budget, Seconds
from subgame.base.errors import GameError
from subgame.concepts import CHECKS, entry_point
from subgame.games.facts import Facts
from subgame.games.rules_game import RulesGame


def info(game: Source) -> Facts:
    """The size and the properties of a game.

    Args:
        game: A game, or anything that `load` takes.

    Returns:
        A report, whose `to_dict()` holds the facts.

    Examples:
        >>> subgame.info("kuhn").to_dict()["infosets"]
        [6, 6]
    """
    return Facts(as_game(game))


def check(
    game: Source,
    strategy: Strategy | Any,
    *,
    beliefs: Mapping[str, Any] | None = None,
    time_limit: Seconds = DEFAULT_TIME_LIMIT,
) -> Judgement:
    """Judge a strategy profile: what it pays, and who could gain by deviating.

    Args:
        game: A game, or anything that `load` takes.
        strategy: An answer (its first equilibrium), an equilibrium, a profile, or a mapping as in an answer's
            JSON. Also an array of probabilities for each player, or an OpenSpiel policy.
        beliefs: Player → information set → history → probability. Where a belief is left out, any that would
            support the profile is allowed.
        time_limit: Seconds, or None for no limit. At the limit or on Ctrl-C, the result holds what was found.

    Returns:
        A report with `payoffs`, `gains` and `regret`. For a table or a tree it also has `best_responses`,
        `beliefs`, and in `concepts` the refinements that the profile meets.

    Examples:
        >>> subgame.check("rock-paper-scissors", {"Row": "rock", "Column": ["1/2", "1/2", 0]}).gains
        (Fraction(1, 1), Fraction(1, 2))
    """
    source, budget = open_source(game, {}), Budget(time_limit)
    if source.kind not in CHECKS:
        raise GameError(f"{source.noun} has no strategies to check", "Solve it instead.")
    proposal = proposal_of(source, as_strategy(source, strategy), beliefs)
    if isinstance(source, RulesGame):
        by_position = "distribution" not in proposal.entry
        if by_position and (judgement := entry_point(CHECKS[source.kind])(source, proposal, budget)):
            return judgement
        source = source.tree
    return entry_point(CHECKS[source.kind])(source, proposal, budget)
