"""Which games can be searched, and which method fits those that cannot."""

from __future__ import annotations

from subgame.base.errors import GameError
from subgame.base.limits import MAX_NODES
from subgame.base.voice import option
from subgame.games.estimates import seems_larger
from subgame.games.finite import FiniteGame
from subgame.games.forms import as_tree
from subgame.games.game import Game
from subgame.games.rule_faults import blaming_rules
from subgame.games.rules_duel import NotADuel
from subgame.games.rules_game import RulesGame
from subgame.games.rules_limits import too_large_remedy
from subgame.games.rules_of_tree import TreeRules

_NEEDS = "a search needs two players, payoffs with a constant sum, no chance and no hidden moves"


def as_rules_game(game: Game) -> RulesGame:
    if isinstance(game, RulesGame):
        return game
    if not isinstance(game, FiniteGame):
        raise GameError(f"{option('method', 'search')} does not apply to {game.noun}", "Leave it out.")
    game.values  # noqa: B018  (refuses a game with an unset parameter)
    return RulesGame(
        players=game.players, title=game.title, description=game.description, rules=TreeRules(as_tree(game))
    )


def refusal(game: Game, error: NotADuel) -> GameError:
    leave_out = f"Leave out {option('method')}"
    if error.obstacle == "letters":
        remedy = f"{leave_out}."
    elif isinstance(game, RulesGame) and _has_a_large_tree(game):
        remedy = too_large_remedy(game.onward)
        if error.obstacle != "hidden" and not hasattr(game.rules, "position"):
            remedy = f"{leave_out}: backward induction fits, up to two million positions."
    elif error.obstacle == "hidden":
        remedy = f"{leave_out}: the methods for Nash equilibria fit, and they allow mixed strategies."
    else:
        remedy = f"{leave_out}, and use {option('concept', 'spne')} for backward induction."
    return GameError(f"{error.cause}, but {_NEEDS}", remedy)


def _has_a_large_tree(game: RulesGame) -> bool:
    with blaming_rules():
        return seems_larger(game.onward, MAX_NODES)
