"""Telling that rules are too large to list, or for a normal form, without making their tree."""

from __future__ import annotations

from subgame.base.budget import Budget, OutOfTime
from subgame.base.errors import GameError
from subgame.base.voice import command, option
from subgame.games.positions import COUNTED_NODES, explore
from subgame.games.rules import Rules
from subgame.games.rules_game import RulesGame
from subgame.games.rules_heaps import move_count

_ANALYSED_NODES = 100_000
_LISTED_STONES, _LISTED_HEAP_MOVES = 100_000, 2_000_000


def may_be_listed(game: RulesGame) -> bool:
    """Whether listing the positions of a duel is worth a try."""
    duel = game.as_duel()
    if duel.survey.repeats or any(hasattr(game.rules, name) for name in ("treeless", "compiled", "position")):
        return False
    if not duel.heaps:
        return True
    heaps = duel.heaps.heaps(game.start)
    return (
        sum(heaps) <= _LISTED_STONES
        and sum(heaps) * move_count(heaps, duel.heaps.takes) <= _LISTED_HEAP_MOVES
    )


def require_analysable(rules: Rules, budget: Budget) -> None:
    """Refuses at once the rules whose tree would take long to make, only to have no normal form."""
    if getattr(rules, "treeless", False):
        return
    try:
        positions = explore(rules, budget)
    except OutOfTime as error:
        raise GameError(f"{error} while finding the positions", f"Raise {option('time-limit')}.") from None
    if positions and not positions.forgetful and positions.node_count > _ANALYSED_NODES:
        least = "more than" if positions.node_count == COUNTED_NODES else "about"
        counts = (
            f"{name} has {least} 10^{digits:,.0f} strategies"
            for player, name in enumerate(positions.players)
            if (digits := positions.strategy_digits(player))
        )
        raise GameError(
            f"the normal form is too large: {', '.join(counts) or 'nobody has a choice'}",
            f"Use {command('solve')}, which works through the {len(positions.states):,} positions.",
        )
