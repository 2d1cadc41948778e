"""`play`, `match` and `review` for the games that are played without a tree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from subgame.base.budget import Budget
from subgame.base.labels import unique_labels
from subgame.games.game import Game
from subgame.games.rule_faults import blaming_rules
from subgame.games.rules_game import RulesGame
from subgame.play.boards.log import BoardLog
from subgame.play.boards.matches import GAMES, BoardTournament, tournament
from subgame.play.boards.players import NAMES, SEARCHERS, Room, kind_of_agent, seated
from subgame.play.log import Origin

PLAY_SECONDS, MATCH_SECONDS = 1.0, 0.1  # for a move


def for_a_person(game: Game, opponent: object) -> RulesGame | None:
    """The game, if it is played on a board. Its tree is made only for an opponent that needs it."""
    return _searchable(game, kind_of_agent(opponent) in (*NAMES, *SEARCHERS))


def for_agents(game: Game, agents: Sequence[object]) -> RulesGame | None:
    """The tree is preferred, since it gives exact results."""
    return _searchable(game, any(kind_of_agent(agent) in SEARCHERS for agent in agents))


def _searchable(game: Game, wanted: bool) -> RulesGame | None:
    if isinstance(game, RulesGame) and game.duel and (wanted or game.history or game.stays_rules):
        return game
    return None


def match_on_board(
    room: Room,
    contenders: Sequence[object],
    games: int | None,
    fixed_seats: bool,
    seed: int,
    log: Path | None,
    origin: Origin,
    budget: Budget,
) -> BoardTournament:
    contenders = [*contenders, *contenders] if len(contenders) == 1 else contenders
    with blaming_rules():
        with budget.guard() as stop:
            agents = [
                seated(one, room, f"{seed} agent {k}", room.another_analyst)
                for k, one in enumerate(contenders)
            ]
        if stop.reason:
            return BoardTournament(room.game, (), stop.reason)
        names = unique_labels(agent.name for agent in agents)
        agents = [replace(agent, name=name) for agent, name in zip(agents, names, strict=True)]
        writer = BoardLog(log, room.game, origin, names, seed) if log else None
        return tournament(room, agents, games or GAMES, fixed_seats, budget, writer)
