"""Playing a game: a person against the computer, agents against each other, and the review of a log."""

from __future__ import annotations

import os
import secrets
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from subgame.api.loading import Source, as_game, load
from subgame.arena.agents import Agent
from subgame.arena.log import Log, LogWriter, Origin, played_hands, read_log
from subgame.arena.matches import Terms, Tournament, fixtures_of, tournament
from subgame.arena.review import Review, review_hands
from subgame.arena.roster import Contender, Entrant, entrant
from subgame.arena.sight import Sight
from subgame.arena.sitting import Sitting
from subgame.arena.stage import Stage
from subgame.formats.python_rules import names_python
from subgame.model.budget import DEFAULT_TIME_LIMIT, Budget
from subgame.model.errors import GameError, did_you_mean, located
from subgame.model.game import Game
from subgame.model.labels import find_label, unique_labels
from subgame.model.options import count_option

__all__ = ["Agent", "match", "play", "review"]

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
) -> Sitting:
    """Sit down against the computer, which takes every other seat. docs/playing.md describes the result.

    `seat` is a player's name, a position from 0, or "alternate", which is the default in poker.
    """
    hands = _count("--hands", hands)
    sight = Sight(Stage(as_game(game)), show_cards)
    other = entrant(opponent, sight)
    seats = _seats(sight.stage, other, seat)
    seed = secrets.randbelow(10**9) if seed is None else seed
    return Sitting(sight, other, seats, hands, seed, None if log is None else Path(log), _origin(game, log))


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
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Tournament:
    """What agents earn against each other: computed if all are fixed, and otherwise simulated.

    More agents than seats play a round robin. With fewer, the last takes the seats that are left.
    """
    budget = Budget(time_limit)
    hands, runs = _count("--hands", hands), _count("--runs", runs)
    if not agents:
        raise GameError("a match needs agents", "Name some, such as equilibrium and random.")
    if reduce is not None and reduce not in REDUCTIONS:
        raise GameError(f"there is no variance reduction '{reduce}'", did_you_mean(reduce, REDUCTIONS))
    sight = Sight(Stage(as_game(game), budget), show_cards)
    with budget.guard() as stop:
        entrants = [entrant(agent, sight) for agent in agents]
    if stop.reason:
        return Tournament(sight.stage.game, (), stop.reason)
    entrants += entrants[-1:] * (len(sight.stage.seats) - len(entrants))
    names = unique_labels(one.name for one in entrants)
    entrants = [replace(one, name=name) for one, name in zip(entrants, names, strict=True)]
    fixtures = fixtures_of(entrants, len(sight.stage.seats), fixed_seats)
    writer = None if log is None else LogWriter(Path(log), sight, _origin(game, log), names, seed)
    terms = Terms(hands, runs, reduce, simulate or log is not None, seed, budget, writer)
    return tournament(sight, fixtures, terms)


def review(log: File, *, game: Source | None = None, agent: str | None = None) -> Review:
    """The coach's account of a log: of the person's play, or of `agent` (by default the first).

    `game` names the game anew. With the same file ending, it is read with the log's settings.
    """
    read = read_log(Path(log))
    stage = Stage(_logged_game(read) if game is None else _renamed_game(read.origin, game))
    name = read.agents[0 if agent is None else find_label(agent, read.agents, "agent", "this log")]
    if read.by_person and name != read.agents[0]:
        raise GameError("this log holds only what the person saw", "Leave out --agent.", str(read.path))
    return review_hands(stage, played_hands(read, stage, name), None if read.by_person else name)


def _renamed_game(origin: Origin, game: Source) -> Game:
    if isinstance(game, str | os.PathLike) and Path(game).suffix == Path(origin.source or "").suffix:
        return load(game, origin.read_as, **origin.settings)
    return as_game(game)


def _logged_game(log: Log) -> Game:
    source, remedy = log.origin.source, "Name it with --game."
    if source is None or source == "-":
        raise GameError("this log does not name its game", remedy, str(log.path))
    if names_python(source):
        raise GameError(f"its game is {source}, and a log never causes code to run", remedy, str(log.path))
    beside = log.path.parent / Path(source).name
    if Path(source).suffix and not os.path.exists(source) and os.path.exists(beside):
        source = str(beside)
    try:
        with located(str(log.path)):
            return load(source, log.origin.read_as, **log.origin.settings)
    except GameError as error:
        error.remedy = "Name the game that was played with --game."
        raise


def _origin(game: Source, log: File | None) -> Origin:
    if isinstance(log, LogFile):
        return log.origin
    return Origin(os.fspath(game) if isinstance(game, str | os.PathLike) else None)


def _count(name: str, value: int | None) -> int | None:
    return None if value is None else count_option(name, value)


def _seats(stage: Stage, opponent: Entrant, wanted: str | int | None) -> Sequence[int]:
    """The seats that the person takes in turn."""
    game = stage.game
    free = [seat for seat in stage.seats if all(opponent.can_sit(k) for k in stage.seats if k != seat)]
    if wanted is None:
        moving = [seat for seat in free if game.infosets_of(seat)] or free
        seats = moving if stage.cards else moving[:1]
    else:
        seats = list(stage.seats) if wanted == "alternate" else [_seat(game, wanted)]
    if not seats or not set(seats) <= set(free):
        raise GameError(
            f"{opponent.name} has nothing to play in a seat that it would have to take",
            f"Try --seat {game.players[free[0]]}." if free else "Choose another opponent.",
        )
    return seats


def _seat(game: Game, wanted: str | int) -> int:
    if isinstance(wanted, str) and wanted not in game.players:
        for seat, ordinal in enumerate(_ORDINALS[: len(game.players)]):
            if wanted.lower() == ordinal:
                return seat
    return game.player_index(wanted)
