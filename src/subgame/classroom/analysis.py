"""What `analyse` returns, and which topics a game is small enough for."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from subgame.base import voice
from subgame.base.budget import Budget
from subgame.base.errors import GameError, did_you_mean
from subgame.base.labels import counted
from subgame.base.limits import PRINTED_CELLS
from subgame.base.records import as_json
from subgame.base.voice import command, option
from subgame.classroom import topics
from subgame.classroom.topics import Beliefs, BestReply, Commitment, Maximin, Outcome
from subgame.dominance.elimination import table_within
from subgame.games.finite import FiniteGame
from subgame.games.forms import counts_text, strategy_counts
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.nash.best_replies import Cell, judged_cells
from subgame.nash.subgame_list import LISTED_NODES, SubgameList, subgame_list
from subgame.render.display import SCHEMA, Report
from subgame.render.document import Block

_TABLE_TOPICS: dict[str, Callable[[Table, Budget], Iterator[Any]]] = {
    "best-replies": topics.best_replies,
    "beliefs": topics.beliefs,
    "maximin": topics.maximin,
    "pareto": topics.pareto,
    "commitment": topics.commitment,
}
TOPICS = ("normal-form", "subgames", *_TABLE_TOPICS)

_UNASKED_CELLS = 2_500  # a larger game gets a topic only by asking for it
_UNASKED_BELIEFS = 6
_MAX_BELIEFS = 30  # profiles of the others
_MAX_BEST_REPLIES = 100_000
_WRITTEN_CELLS = 100_000
_LISTED_SUBGAMES = 200


@dataclass(frozen=True, eq=False, repr=False)
class Analysis(Report):
    """A topic that was not asked for, or that `notes` explains away, is None. `table` is the normal form."""

    game: FiniteGame
    table: Table | None = None
    reduced: bool = False
    best_replies: tuple[BestReply, ...] | None = None
    beliefs: tuple[Beliefs, ...] | None = None
    maximin: tuple[Maximin, ...] | None = None
    pareto: tuple[Outcome, ...] | None = None
    commitment: tuple[Commitment, ...] | None = None
    subgames: SubgameList | None = None
    stopped: str | None = None
    notes: tuple[str, ...] = ()
    _topics: tuple[str, ...] = field(default=())
    _explain: bool = False
    _pure_equilibria: tuple[Cell, ...] = ()

    def blocks(self) -> list[Block]:
        from subgame.classroom.presenters.analysis import analysis_blocks

        return analysis_blocks(self)

    @property
    def complete(self) -> bool:
        return self.stopped is None

    def __repr__(self) -> str:
        return f"<Analysis of {self.game!r}>"

    def to_dict(self) -> dict[str, Any]:
        document: dict[str, Any] = {"schema": SCHEMA, "players": self.game.players}
        document |= {"complete": self.complete, "stopped": self.stopped}
        if "normal-form" in self._topics:
            document["normal_form"] = self._normal_form()
        if "subgames" in self._topics:
            names = ("count", "roots", "other_count", "others")
            document["subgames"] = self.subgames and {name: getattr(self.subgames, name) for name in names}
        attributes = (_attribute(topic) for topic in _TABLE_TOPICS if topic in self._topics)
        return as_json(document | {name: getattr(self, name) for name in attributes} | {"notes": self.notes})

    def _normal_form(self) -> dict[str, Any]:
        table = self.table if self.table and math.prod(self.table.shape) <= _WRITTEN_CELLS else None
        counts = self.table.shape if self.table else strategy_counts(self.game, self.reduced)
        return {
            "reduced": self.reduced,
            "strategy_counts": [
                count if count < 2**53 else counted(count, "", " ").strip() for count in counts
            ],
            "strategies": table and table.strategies,
            "payoffs": table and np.moveaxis(table.payoffs, 0, -1).tolist(),
        }


def _attribute(topic: str) -> str:
    return topic.replace("-", "_")


def analyse_game(
    game: FiniteGame, asked: Sequence[str], reduced: bool, explain: bool, budget: Budget
) -> Analysis:
    """With nothing `asked`, every topic that applies and that the game is small enough for."""
    for topic in asked:
        if topic not in TOPICS:
            raise GameError(f"there is no topic '{topic}'", did_you_mean(topic, TOPICS, "topics"))
    wanted = tuple(topic for topic in TOPICS if topic in (asked or TOPICS))
    found: dict[str, Any] = {}
    notes: list[str] = []
    with budget.guard() as stop:
        if "subgames" in wanted and isinstance(game, Tree):
            found["subgames"] = subgame_list(game, _LISTED_SUBGAMES if asked else LISTED_NODES)
        elif "subgames" in asked:
            notes.append("In a table the players move at once, so the only subgame is the whole game.")
        if wanted != ("subgames",):
            found["reduced"] = reduced = _is_reduced(game, asked, reduced)
            if table := _table(game, asked, reduced, notes, budget):
                found["table"] = table
                _answer(table, wanted, bool(asked), found, notes, budget)
    return Analysis(game, **found, stopped=stop.reason, notes=tuple(notes), _topics=wanted, _explain=explain)


def _is_reduced(game: FiniteGame, asked: Sequence[str], reduced: bool) -> bool:
    """Equivalent strategies change no answer, so a large normal form is reduced unless it was asked for."""
    if not isinstance(game, Tree):
        return False
    return reduced or ("normal-form" not in asked and math.prod(strategy_counts(game)) > PRINTED_CELLS)


def _table(
    game: FiniteGame, asked: Sequence[str], reduced: bool, notes: list[str], budget: Budget
) -> Table | None:
    if isinstance(game, Table):
        return game
    most = _WRITTEN_CELLS if set(asked) <= {"normal-form", "subgames"} else math.inf
    if math.prod(strategy_counts(game, reduced)) <= (most if asked else _UNASKED_CELLS):
        return table_within(game, reduced, budget)
    forward = (
        f"Use {command('solve')}, which works on the tree itself, with or without {option('concept', 'spne')}"
    )
    if not reduced and math.prod(strategy_counts(game, True)) <= _WRITTEN_CELLS:
        forward = f"In the reduced one ({option('reduced')}), {counts_text(game, True)}"
    elif not asked and math.prod(strategy_counts(game, True)) <= _WRITTEN_CELLS:
        forward = f"A topic that is asked for by name, such as {voice.topic('maximin')}, is still worked out"
    form = f"{'reduced ' * reduced}normal form"
    notes.append(f"The {form} is too large to print: {counts_text(game, reduced)}. {forward}.")
    return None


def _answer(
    table: Table, wanted: Sequence[str], asked: bool, found: dict[str, Any], notes: list[str], budget: Budget
) -> None:
    long = [topic for topic in wanted if not asked and _is_long(table, topic)]
    if long:
        flags = ", ".join(voice.topic(topic) for topic in long)
        notes.append(f"Left out, as long for a game of this size, unless asked for: {flags}.")
    for topic in (topic for topic in wanted if topic in _TABLE_TOPICS and topic not in long):
        if not (obstacle := _obstacle(table, topic)):
            if topic == "best-replies":
                found["_pure_equilibria"] = judged_cells(table)
            try:
                found[_attribute(topic)] = tuple(_TABLE_TOPICS[topic](table, budget))
            except topics.Unfinished as unfinished:
                found[_attribute(topic)] = unfinished.found
                raise
        elif asked:
            raise GameError(f"{voice.topic(topic)} does not apply: {obstacle}", "Leave it out.")
        else:
            notes.append(f"Left out: {voice.topic(topic)}, since {obstacle}.")


def _is_long(table: Table, topic: str) -> bool:
    if topic not in _TABLE_TOPICS or _obstacle(table, topic):
        return False
    if topic == "beliefs" and topics.others_count(table.shape) > _UNASKED_BELIEFS:
        return True
    return math.prod(table.shape) > (PRINTED_CELLS if topic == "best-replies" else _UNASKED_CELLS)


def _obstacle(table: Table, topic: str) -> str | None:
    others = topics.others_count(table.shape)
    if topic == "commitment" and len(table.players) != 2:
        return "commitment is worked out for two players"
    if topic == "beliefs" and len(table.players) == 1:
        return "there is no other player to hold beliefs about"
    most = {"beliefs": _MAX_BELIEFS, "best-replies": _MAX_BEST_REPLIES}.get(topic, math.inf)
    if others > most:
        return f"a player faces {others:,} combinations of the others' strategies, and the limit is {most:,}"
    return None
