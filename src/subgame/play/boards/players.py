"""Who can play a game without a tree: search, Monte Carlo tree search, random moves and users' agents."""

from __future__ import annotations

import copy
import os
import random
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from subgame.base.budget import Budget, OutOfTime
from subgame.base.errors import GameError
from subgame.base.options import number_option
from subgame.formats.python_rules import load_object, names_python
from subgame.games.rules_game import RulesGame
from subgame.games.rules_integer import IntegerRules
from subgame.play.agents import Agent, Guest, blamed
from subgame.play.boards.game_in_play import GameInPlay, playable
from subgame.search import tree_search
from subgame.search.analyst import Analyst
from subgame.search.scores import DRAW
from subgame.search.study import Study

NAMES = ("equilibrium", "mcts", "random")
SEARCHERS = ("search", "mcts")  # the names that only a game without a tree has
_PREPARATION_SECONDS = 90


class Choice(NamedTuple):
    """A place among the legal moves. `playouts` are those of tree search, if the move came from there."""

    move: int
    playouts: int = 0


class BoardPlayer:
    """Moves at random."""

    def __init__(self, seed: str) -> None:
        self.rng = random.Random(seed)

    def choose(self, playing: GameInPlay) -> Choice:
        return Choice(self.rng.randrange(len(playing.actions)))

    def observe(self, playing: GameInPlay, seat: int) -> None:
        """Called at the end of each game."""


class Room:
    """A game, with the analysis that the coach and one opponent share."""

    def __init__(self, game: RulesGame, seconds: float, budget: Budget | None = None) -> None:
        self.game, self.duel, self.seconds = game, playable(game), seconds
        self._budget = budget
        if isinstance(game.rules, IntegerRules) and self.duel.turn(game.start) is not None:
            # Kernels are compiled or loaded now, so that it takes nothing from the time for a move.
            Analyst(self.duel, Budget()).prover.test(game.start, DRAW, 1, Budget())
            tree_search.estimates(self.duel, game.start, [0], Budget(1e-9), 0)

    @cached_property
    def analyst(self) -> Analyst:
        budget = self._budget or Budget(_PREPARATION_SECONDS)
        analyst = Analyst(self.duel, budget)
        attempt(analyst.prepare, budget.share(0.9))
        return analyst

    def another_analyst(self) -> Analyst:
        """With a table of its own, so that one agent's search does not help another's."""
        return self.analyst if self.duel.survey.repeats or self.duel.heaps else Analyst(self.duel, Budget())


def attempt(work: Callable[[Budget], None], budget: Budget) -> None:
    """Unlike `Budget.guard`, this lets Ctrl-C end the match."""
    try:
        work(budget)
    except OutOfTime:
        return


def studied(analyst: Analyst, playing: GameInPlay, seconds: float, seed: int, every_move: bool) -> Study:
    """Proves what it can in half the time, and spends the rest on playouts if that was not enough."""
    budget, study = Budget(seconds), analyst.study(playing.state)
    attempt(partial(analyst.prove_value, study), budget.share(0.5))
    if study.bounds.lead is None:
        if every_move or len(study.contenders()) > 1:
            analyst.estimate(study, budget, seed)
        return study
    attempt(partial(analyst.measure, study), budget.share(0.5) if every_move else budget)
    if every_move:
        attempt(partial(analyst.prove_moves, study), budget)
        attempt(partial(analyst.measure_moves, study), budget)
    return study


class Searcher(BoardPlayer):
    """Takes the quickest win that it can prove, and holds out longest when it is lost."""

    def __init__(self, seed: str, analyst: Analyst, seconds: float) -> None:
        super().__init__(seed)
        self.analyst, self.seconds = analyst, seconds

    def choose(self, playing: GameInPlay) -> Choice:
        seed, pick = self.rng.getrandbits(60), self.rng.random()
        if len(playing.actions) == 1:
            return Choice(0)
        study = studied(self.analyst, playing, self.seconds, seed, every_move=False)
        best = [study.favourite()] if study.estimates else study.contenders()
        move = playing.actions.index(study.actions[best[int(pick * len(best))]])
        return Choice(move, sum(own.playouts for own in study.estimates.values()))


class TreeSearcher(BoardPlayer):
    def __init__(self, seed: str, seconds: float) -> None:
        super().__init__(seed)
        self.seconds = seconds

    def choose(self, playing: GameInPlay) -> Choice:
        moves, seed = range(len(playing.actions)), self.rng.getrandbits(60)
        found = tree_search.estimates(playing.duel, playing.state, moves, Budget(self.seconds), seed)
        return Choice(max(moves, key=found.__getitem__), sum(own.playouts for own in found))


class Visitor(BoardPlayer):
    """A user's agent."""

    def __init__(self, seed: str, guest: Guest) -> None:
        super().__init__(f"{seed} mixing")
        self.guest = guest

    def choose(self, playing: GameInPlay) -> Choice:
        chances = [float(p) for p in self.guest.mix(playing.view())]
        return Choice(self.rng.choices(range(len(chances)), chances)[0])

    def observe(self, playing: GameInPlay, seat: int) -> None:
        self.guest.observe(playing.outcome(seat))


@dataclass(frozen=True)
class Seated:
    name: str
    player: BoardPlayer


def kind_of_agent(contender: object) -> str:
    """'mcts' for 'mcts:0.5'; empty for anything but a name."""
    return contender.lower().partition(":")[0] if isinstance(contender, str) else ""


def seated(contender: object, room: Room, seed: str, analyst: Callable[[], Analyst]) -> Seated:
    kind = kind_of_agent(contender)
    if isinstance(contender, str | os.PathLike) and names_python(os.fspath(contender)):
        contender = load_object(os.fspath(contender))
    elif isinstance(contender, str) and kind in (*NAMES, *SEARCHERS):
        if kind == "random":
            return Seated(contender, BoardPlayer(seed))
        seconds = move_seconds(given) if (given := contender.partition(":")[2]) else room.seconds
        player = TreeSearcher(seed, seconds) if kind == "mcts" else Searcher(seed, analyst(), seconds)
        return Seated(contender, player)
    made = contender if isinstance(contender, type) else type(contender)
    if not issubclass(made, Agent):
        name = f"'{contender}'" if isinstance(contender, str | os.PathLike) else "such an agent"
        raise GameError(
            f"{name} cannot play without the game's tree",
            "Choose equilibrium, mcts, random, or an Agent of your own as FILE.py:Class.",
        )
    with blamed(made.__name__, "__init__"):
        agent = copy.deepcopy(contender) if isinstance(contender, Agent) else made()
    return Seated(made.__name__, Visitor(seed, Guest(agent, room.game, made.__name__, seed)))


def move_seconds(given: object) -> float:
    if not (seconds := number_option("the time for a move", given, most=86_400)):
        raise GameError("the time for a move is 0", "Give a positive number of seconds.")
    return float(seconds)
