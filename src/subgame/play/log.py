"""The log of a match, in JSON Lines: a header, and then a line for each hand as soon as it ends."""

from __future__ import annotations

import hashlib
import json
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any

from subgame.base.errors import GameError, GameWarning, located
from subgame.base.labels import find_label
from subgame.base.numbers import Number, exact, number_json, number_text
from subgame.base.voice import command, option
from subgame.formats.files import read_text
from subgame.formats.read_as import PLAIN, ReadAs
from subgame.play.arena import Arena
from subgame.play.coach import Assessment, Coach, Decision
from subgame.play.observation import Observer, Outcome
from subgame.play.review import Played
from subgame.render.display import json_text

FORMAT, VERSION = "subgame hands", 1
PERSON = "you"


@dataclass(frozen=True)
class Origin:
    """How the game was named, so that a review can load it again."""

    source: str | None = None
    settings: Mapping[str, str] = field(default_factory=dict)
    read_as: ReadAs = PLAIN


def fingerprint(arena: Arena) -> str:
    """Changes with the tree's shape, its information sets, its odds or its payoffs."""
    tree = arena.tree
    row_of_leaf, rows = tree.leaf_payoffs
    paid = [",".join(map(number_text, row)) for row in rows]
    numbers = [*map(number_text, tree.chance_probabilities), *(paid[row] for row in row_of_leaf.tolist())]
    shape = tree.parent.astype("<i4").tobytes() + tree.edge.astype("<i4").tobytes()
    return hashlib.sha256(shape + " ".join(numbers).encode()).hexdigest()[:16]


class LogLines:
    """Each line is handed to the system in one write, so the file is whole whenever the process ends."""

    def __init__(self, path: Path, origin: Origin, about: Mapping[str, Any]) -> None:
        self.path, self._hands = path, 0
        header = {
            "format": FORMAT,
            "version": VERSION,
            "game": origin.source,
            "settings": dict(origin.settings),
            "read_as": {key: value for key, value in asdict(origin.read_as).items() if value},
            **about,
        }
        self._write([header], "xb")

    def _write(self, lines: Sequence[Mapping[str, Any]], mode: str = "ab") -> None:
        data = "".join(f"{json_text(line)}\n" for line in lines).encode()
        try:
            with self.path.open(mode) as file:
                file.write(data)
        except FileExistsError:
            raise GameError("this file exists", "Choose a new name for the log.", str(self.path)) from None
        except OSError as error:
            raise GameError(
                f"cannot write it: {error.strerror}", "Choose another path.", str(self.path)
            ) from None

    def _line(self, names: Sequence[str], moves: object, payoffs: object) -> dict[str, Any]:
        self._hands += 1
        return {"hand": self._hands, "seats": list(names), "moves": moves, "payoffs": payoffs}


class LogWriter(LogLines):
    def __init__(
        self, path: Path, observer: Observer, origin: Origin, names: Sequence[str], seed: int
    ) -> None:
        self.arena = arena = observer.arena
        about = {
            "fingerprint": fingerprint(arena),
            "players": list(arena.game.players),
            "agents": list(names),
        }
        super().__init__(path, origin, about | {"seed": seed, "show_cards": observer.reveals})

    def whole_hands(self, names: Sequence[str], leaves: Sequence[int]) -> None:
        """Hands between agents, with every card."""
        arena = self.arena
        told = {
            leaf: (arena.tree.history(leaf), [*map(number_json, arena.payoffs(leaf))]) for leaf in {*leaves}
        }
        self._write([self._line(names, *told[leaf]) for leaf in leaves])

    def seen_hand(self, names: Sequence[str], outcome: Outcome, assessment: Assessment | None) -> None:
        """A person's hand, with only what they saw."""
        seen, game = outcome.to_dict(), self.arena.game
        line = self._line(names, [move.action for move in outcome.moves], seen["payoffs"])
        line["cards"] = outcome.cards and outcome.cards.hands
        line["coach"] = assessment and {
            "par": number_json(assessment.par),
            "best": number_json(assessment.best),
            "assumed": assessment.assumed,
            "reactive": assessment.reactive,
            "decisions": [
                {
                    "at": game.infoset_label(decision.infoset),
                    "action": game.actions(decision.infoset)[decision.choice],
                    "worth": dict(
                        zip(game.actions(decision.infoset), map(number_json, decision.worth), strict=True)
                    ),
                }
                for decision in assessment.decisions
            ],
        }
        self._write([line])


@dataclass(frozen=True)
class Log:
    path: Path
    origin: Origin
    fingerprint: str
    agents: tuple[str, ...]
    lines: Sequence[tuple[int, Any]]  # each hand, with its line number
    after: tuple[str, ...] = ()  # the moves that lead to the start of each game, where there is no tree

    @property
    def by_person(self) -> bool:
        return self.agents[0] == PERSON


@contextmanager
def reading(path: Path, line: int) -> Iterator[None]:
    with located(str(path), line):
        try:
            yield
        except GameError:
            raise
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            problem = f"it lacks {error}" if isinstance(error, KeyError) else "it is not as subgame writes it"
            raise GameError(
                f"cannot read this line of the log: {problem}", "Correct it, or remove it."
            ) from None


def read_log(path: Path) -> Log:
    *whole, last = read_text(path).split("\n")
    texts = [(number, text) for number, text in enumerate([*whole, last], 1) if text.strip()]
    if not texts or f'"{FORMAT}"' not in texts[0][1][:200]:
        raise GameError(
            "this is not a log of hands",
            f"Make one with: {command('play', option('log', 'FILE'))}",
            str(path),
        )
    if whole and last.strip() and not _is_json(last):
        warnings.warn(f"{path}: the last line is cut short, and is left out", GameWarning, stacklevel=2)
        texts.pop()
    lines = []
    for number, text in texts:
        with reading(path, number):
            lines.append((number, json.loads(text)))
    (number, header), *hands = lines
    with reading(path, number):
        if header["version"] != VERSION:
            raise GameError(f"this log has version {header['version']}", "Upgrade subgame to read it.")
        source = None if header["game"] is None else str(header["game"])
        settings = {key: str(value) for key, value in header["settings"].items()}
        origin = Origin(source, settings, ReadAs(**header["read_as"]))
        agents, after = (header["agents"][0], *header["agents"][1:]), (*map(str, header.get("after", ())),)
        return Log(path, origin, str(header["fingerprint"]), agents, hands, after)


def _is_json(text: str) -> bool:
    try:
        json.loads(text)
    except (ValueError, RecursionError):
        return False
    return True


def require_same_game(log: Log, own_fingerprint: str) -> None:
    if log.fingerprint != own_fingerprint:
        raise GameError(
            "this log was made with another game, or the game has changed since",
            f"Name the game that was played with {option('game')} and {option('set')}.",
            str(log.path),
        )


def played_hands(log: Log, arena: Arena, agent: str) -> list[Played]:
    """The hands in which this agent sat. Those logged without the coach are measured against equilibrium."""
    require_same_game(log, fingerprint(arena))
    reader = _HandReader(arena)
    hands = []
    for number, line in log.lines:
        with reading(log.path, number):
            if agent in line["seats"]:
                hands.append(reader.read(line, line["seats"].index(agent)))
    return hands


class _HandReader:
    def __init__(self, arena: Arena) -> None:
        self.arena = arena
        self._coaches: dict[int, Coach] = {}
        self._infosets: dict[int, dict[str, int]] = {}
        self._replayed: dict[tuple[int, tuple[str, ...]], Assessment | None] = {}

    def read(self, line: Mapping[str, Any], seat: int) -> Played:
        if "coach" in line:
            assessment = line["coach"] and self._recorded(line["coach"], seat)
        else:
            key = seat, tuple(line["moves"])
            if key not in self._replayed:
                self._replayed[key] = self._replay(*key)
            assessment = self._replayed[key]
        return Played(seat, exact(line["payoffs"][seat]), assessment)

    def _recorded(self, notes: Mapping[str, Any], seat: int) -> Assessment:
        game = self.arena.game
        if seat not in self._infosets:
            self._infosets[seat] = {game.infoset_label(k): k for k in game.infosets_of(seat)}
        decisions = []
        for made in notes["decisions"]:
            if (infoset := self._infosets[seat].get(made["at"])) is None:
                raise GameError(f"{game.players[seat]} has no information set '{made['at']}'", "Correct it.")
            actions = game.actions(infoset)
            worth = tuple(_number(made["worth"][action]) for action in actions)
            decisions.append(Decision(infoset, find_label(made["action"], actions, "action"), worth))
        par, best = _number(notes["par"]), _number(notes["best"])
        return Assessment(par, best, tuple(decisions), bool(notes["assumed"]), bool(notes["reactive"]))

    def _replay(self, seat: int, moves: Sequence[str]) -> Assessment | None:
        arena, node = self.arena, 0
        for move in moves:
            choice = find_label(move, arena.tree.actions(arena.tree.infoset[node]), "move")
            node = int(arena.children(node)[choice])
        if len(arena.children(node)):
            raise GameError("these moves do not finish a hand", "Correct the line, or remove it.")
        if not arena.has_equilibrium:
            return None
        if seat not in self._coaches:
            self._coaches[seat] = Coach(Observer(arena, True), seat, [None] * len(arena.seats))
        return self._coaches[seat].assess(node)


def _number(written: object) -> Number:
    return float(exact(written)) if isinstance(written, float) else exact(written)
