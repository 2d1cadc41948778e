"""Playing a game: a person against the computer, agents against each other, and the review of a log."""

from __future__ import annotations

import os
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING

from subgame.api.loading import Source, as_finite, open_source
from subgame.api.playing_boards import MATCH_SECONDS, PLAY_SECONDS, for_a_person, for_agents, match_on_board
from subgame.base.budget import DEFAULT_TIME_LIMIT, Budget, Seconds
from subgame.base.errors import GameError, did_you_mean, located
from subgame.base.labels import find_label, unique_labels
from subgame.base.options import count_option
from subgame.base.voice import option
from subgame.concepts import entry_point
from subgame.formats.python_rules import names_python
from subgame.games.game import Game
from subgame.play.arena import Arena
from subgame.play.boards import log as board_log
from subgame.play.boards.players import Room, move_seconds
from subgame.play.boards.session import BoardSession
from subgame.play.log import Log, LogWriter, Origin, played_hands, read_log
from subgame.play.matches import Terms, Tournament, fixtures_of, tournament
from subgame.play.observation import Observer
from subgame.play.review import Review, review_hands
from subgame.play.roster import Contender, Entrant, entrant
from subgame.play.session import Session
from subgame.search.suitability import as_rules_game

if TYPE_CHECKING:
    from subgame.holdem.playing import SpotSession

REDUCTIONS = ("both", "baseline", "mirror", "none")
_ORDINALS = ("first", "second", "third", "fourth", "fifth", "sixth")

File = str | os.PathLike[str]


@dataclass(frozen=True)
class LogFile:
    """A path for a log, from a caller who has loaded the game and knows how it was named."""

    path: Path
    origin: Origin

    def __fspath__(self) -> str:
        return str(self.path)


def play(
    game: Source,
    opponent: Contender = "equilibrium",
    *,
    seat: str | int | None = None,
    hands: int | None = None,
    show_cards: bool = False,
    seed: int | None = None,
    log: File | None = None,
    move_time: Seconds = None,
) -> Session | BoardSession | SpotSession:
    """Sit down against the computer, which takes every other seat.

    Args:
        game: A game, or anything that `load` takes.
        opponent: The name of an agent, a strategy, an answer, a file or an Agent.
        seat: A player's name, a position from 0, or "alternate", which is the default in poker.
        hands: How many hands the match lasts; by default it has no end.
        show_cards: Reveal everything after each hand.
        seed: The same seed gives the same deals.
        log: A new JSON Lines file, to which each hand is written.
        move_time: The computer's seconds for a move, where it searches. The default is 1.

    Returns:
        The match in progress: call `deal()`, look at `view`, and `move(action)`.

    Examples:
        >>> table = subgame.play("kuhn", seat=0, seed=1)
        >>> _ = table.deal()
        >>> list(table.view.actions)
        ['check', 'bet']
    """
    hands, source = _count(option("hands"), hands), open_source(game, {})
    seconds = move_seconds(PLAY_SECONDS if move_time is None else move_time)
    seed = secrets.randbelow(10**9) if seed is None else seed
    path, origin = None if log is None else Path(log), _origin(game, log)
    if source.kind == "holdem":
        seats = [0, 1] if seat is None or seat == "alternate" else [_seat(source, seat)]
        return entry_point("holdem.playing:sit_down")(source, opponent, seats, hands, seed, show_cards, log)
    if rules := for_a_person(source, opponent):
        turns = [0, 1] if seat == "alternate" else [_seat(rules, seat or 0)]
        return BoardSession(Room(rules, seconds), opponent, turns, hands, seed, path, origin)
    observer = Observer(Arena(as_finite(source)), show_cards)
    other = entrant(opponent, observer)
    return Session(observer, other, _seats(observer.arena, other, seat), hands, seed, path, origin)


def match(
    game: Source,
    *agents: Contender,
    hands: int | None = None,
    runs: int | None = None,
    simulate: bool = False,
    reduce: str | None = None,
    fixed_seats: bool = False,
    show_cards: bool = False,
    seed: int = 0,
    log: File | None = None,
    time_limit: Seconds = DEFAULT_TIME_LIMIT,
    move_time: Seconds = None,
) -> Tournament:
    """What agents earn against each other: computed if all are fixed, and otherwise simulated.

    Args:
        game: A game, or anything that `load` takes.
        *agents: Names, strategies, answers, files or Agents. More than there are seats play a round robin.
            With fewer, the last takes the seats that are left.
        hands: The number of hands in a run and seating.
        runs: The number of fresh starts, which give the interval.
        simulate: Play hands even if the result can be computed.
        reduce: How to reduce the variance: "both", "baseline", "mirror" or "none".
        fixed_seats: Sit in the order given, and never change.
        show_cards: Reveal everything after each hand.
        seed: For the deals and the agents' random choices.
        log: A new JSON Lines file, to which each hand is written.
        time_limit: Seconds, or None for no limit. At the limit or on Ctrl-C, the result holds what was found.
        move_time: The seconds for a move of each agent that searches. The default is 0.1.

    Returns:
        A report with the result of each of its `meetings`.

    Examples:
        >>> len(subgame.match("kuhn", subgame.solve("kuhn"), "always-bluffs").meetings)
        1
    """
    budget = Budget(time_limit)
    hands, runs = _count(option("hands"), hands), _count(option("runs"), runs)
    if not agents:
        raise GameError("a match needs agents", "Name some, such as equilibrium and random.")
    if reduce is not None and reduce not in REDUCTIONS:
        raise GameError(f"there is no variance reduction '{reduce}'", did_you_mean(reduce, REDUCTIONS))
    source, seconds = open_source(game, {}), move_seconds(MATCH_SECONDS if move_time is None else move_time)
    if rules := for_agents(source, agents):
        games, path = hands and hands * (runs or 1), None if log is None else Path(log)
        room = Room(rules, seconds, budget)
        return match_on_board(room, agents, games, fixed_seats, seed, path, _origin(game, log), budget)
    observer = Observer(Arena(as_finite(source), budget), show_cards)
    with budget.guard() as stop:
        entrants = [entrant(agent, observer) for agent in agents]
    if stop.reason:
        return Tournament(observer.arena.game, (), stop.reason)
    entrants += entrants[-1:] * (len(observer.arena.seats) - len(entrants))
    names = unique_labels(one.name for one in entrants)
    entrants = [replace(one, name=name) for one, name in zip(entrants, names, strict=True)]
    fixtures = fixtures_of(entrants, len(observer.arena.seats), fixed_seats)
    writer = None if log is None else LogWriter(Path(log), observer, _origin(game, log), names, seed)
    terms = Terms(hands, runs, reduce, simulate or log is not None, seed, budget, writer)
    return tournament(observer, fixtures, terms)


def review(log: File, *, game: Source | None = None, agent: str | None = None) -> Review:
    """The coach's account of a log of hands.

    Args:
        log: A file that `play` or `match` wrote.
        game: The game, if the log's own name for it will not do. With the same file ending, it is read with
            the log's settings.
        agent: Whose play to review. By default the person's, or the first agent's.

    Returns:
        A report of the chips won, the luck and the mistakes.

    Examples:
        >>> _ = subgame.match("kuhn", "random", "equilibrium", hands=5, fixed_seats=True, log="hands.jsonl")
        >>> subgame.review("hands.jsonl").hands
        5
    """
    read = read_log(Path(log))
    source = _logged_game(read) if game is None else _renamed_game(read.origin, game)
    name = read.agents[0 if agent is None else find_label(agent, read.agents, "agent", "this log")]
    if read.by_person and name != read.agents[0]:
        raise GameError(
            "this log holds only what the person saw", f"Leave out {option('agent')}.", str(read.path)
        )
    if read.fingerprint.startswith(board_log.PREFIX):
        rules = as_rules_game(source)
        entered = rules if rules.history else rules.after(read.after)
        return board_log.review_log(read, Room(entered, PLAY_SECONDS), name)
    arena = Arena(as_finite(source))
    return review_hands(arena, played_hands(read, arena, name), None if read.by_person else name)


def _renamed_game(origin: Origin, game: Source) -> Game:
    if isinstance(game, str | os.PathLike) and Path(game).suffix == Path(origin.source or "").suffix:
        return open_source(game, origin.settings, origin.read_as)
    return open_source(game, {})


def _logged_game(log: Log) -> Game:
    source, remedy = log.origin.source, f"Name it with {option('game')}."
    if source is None or source == "-":
        raise GameError("this log does not name its game", remedy, str(log.path))
    if names_python(source):
        raise GameError(f"its game is {source}, and a log never causes code to run", remedy, str(log.path))
    beside = log.path.parent / Path(source).name
    if Path(source).suffix and not os.path.exists(source) and os.path.exists(beside):
        source = str(beside)
    try:
        with located(str(log.path)):
            return open_source(source, log.origin.settings, log.origin.read_as)
    except GameError as error:
        error.remedy = f"Name the game that was played with {option('game')}."
        raise


def _origin(game: Source, log: File | None) -> Origin:
    if isinstance(log, LogFile):
        return log.origin
    return Origin(os.fspath(game) if isinstance(game, str | os.PathLike) else None)


def _count(name: str, value: int | None) -> int | None:
    return None if value is None else count_option(name, value)


def _seats(arena: Arena, opponent: Entrant, wanted: str | int | None) -> Sequence[int]:
    """The seats that the person takes in turn."""
    game = arena.game
    free = [seat for seat in arena.seats if all(opponent.can_sit(k) for k in arena.seats if k != seat)]
    if wanted is None:
        moving = [seat for seat in free if game.infosets_of(seat)] or free
        seats = moving if arena.cards else moving[:1]
    else:
        seats = list(arena.seats) if wanted == "alternate" else [_seat(game, wanted)]
    if not seats or not set(seats) <= set(free):
        raise GameError(
            f"{opponent.name} has nothing to play in a seat that it would have to take",
            f"Try {option('seat', game.players[free[0]])}." if free else "Choose another opponent.",
        )
    return seats


def _seat(game: Game, wanted: str | int) -> int:
    if isinstance(wanted, str) and wanted not in game.players:
        for seat, ordinal in enumerate(_ORDINALS[: len(game.players)]):
            if wanted.lower() == ordinal:
                return seat
    return game.player_index(wanted)
