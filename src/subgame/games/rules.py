"""Games written as rules in Python, and their expansion into a tree."""

from __future__ import annotations

import itertools
import time
import traceback
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any, Protocol, runtime_checkable

from subgame.base.budget import report_progress
from subgame.base.errors import GameError
from subgame.base.labels import find_label
from subgame.base.limits import MAX_ACTIONS, MAX_NODES
from subgame.games.assembler import TreeAssembler, check_action_count, payoff_list, place_after
from subgame.games.finite import LEAF
from subgame.games.rules_limits import check_long_play, is_too_large, too_large_remedy
from subgame.games.tree import Tree

CHANCE_TURN = "chance"
_PROBE_AFTER_SECONDS = 0.5


@runtime_checkable
class Rules(Protocol):
    """Player names and six functions over immutable states.

    Optional members are `title`, `description`, `parameters`, and `board(state)`, which gives a state as rows
    of marks, with a dot for an empty square. The manual's page on search has those that help a search.

    Examples:
        >>> class Nim:
        ...     players = ("Ann", "Bob")
        ...     def start(self): return 4, 0
        ...     def turn(self, state): return state[1] if state[0] else None
        ...     def actions(self, state): return [take for take in (1, 2) if take <= state[0]]
        ...     def play(self, state, take): return state[0] - take, 1 - state[1]
        ...     def knows(self, state): return None
        ...     def payoffs(self, state): return (1, -1) if state[1] else (-1, 1)
        >>> print(*subgame.solve(Nim()).equilibria[0].payoffs)
        1 -1
    """

    @property
    def players(self) -> Sequence[str]: ...

    def start(self) -> Any:
        """The first state."""

    def turn(self, state: Any) -> str | int | None:
        """The mover's name or position, "chance", or None when the game is over."""

    def actions(self, state: Any) -> Iterable[Any] | Mapping[Any, Any]:
        """The mover's actions; for chance, a mapping from each to its probability."""

    def play(self, state: Any, action: Any) -> Any:
        """The state after an action."""

    def knows(self, state: Any) -> Any:
        """What the mover knows: equal values are one information set. None means the whole history."""

    def payoffs(self, state: Any) -> Sequence[Any]:
        """A payoff for each player, once the game is over."""


def require_rules(candidate: object) -> None:
    needed = ("players", "start", "turn", "actions", "play", "knows", "payoffs")
    if missing := [name for name in needed if not hasattr(candidate, name)]:
        raise GameError(
            f"{type(candidate).__name__} is not a game, and as rules it lacks {', '.join(missing)}",
            "Give a Table, a Tree, a path, a name, or rules with players and all six functions.",
        )


def mover(rules: Rules, state: Any) -> int | str | None:
    """Whose turn it is: a player's position, CHANCE_TURN or None."""
    turn = rules.turn(state)
    if turn is None or turn == CHANCE_TURN:
        return turn
    if isinstance(turn, str):
        return find_label(turn, rules.players, "player")
    if turn not in range(len(rules.players)):
        raise GameError(f"turn() returned {turn!r}", "Return a player's name or position, 'chance' or None.")
    return int(turn)


def chance_branches(rules: Rules, state: Any) -> Mapping[Any, Any]:
    branches = rules.actions(state)
    if not isinstance(branches, Mapping):
        raise GameError("chance has no probabilities", "At chance, return {action: probability}.")
    return branches


def rules_title(rules: Rules) -> str:
    return str(getattr(rules, "title", type(rules).__name__))


def expand(rules: Rules) -> Tree:
    """The whole tree of the rules."""
    return _Expansion(rules).run()


class _Expansion:
    def __init__(self, rules: Rules) -> None:
        self.rules = rules
        self.tree = TreeAssembler(rules.players, getattr(rules, "parameters", None))
        self.history: list[Any] = []
        self.known: dict[tuple[int, Any], tuple[int, list[Any], int]] = {}  # the set, its actions, a node
        self.lotteries: dict[tuple[Any, ...], int] = {}
        self.probe_due: float | None = time.monotonic() + _PROBE_AFTER_SECONDS

    def run(self) -> Tree:
        try:
            self.walk()
        except GameError as error:
            error.place = error.place or place_after(self.history)
            raise
        except Exception as error:
            frame = traceback.extract_tb(error.__traceback__)[-1]
            raise GameError(
                f"the rules raised {type(error).__name__}: {error}",
                f"See {frame.name}() in {Path(frame.filename).name}, line {frame.lineno}.",
                place_after(self.history),
            ) from error
        return self.tree.finish(rules_title(self.rules), str(getattr(self.rules, "description", "")))

    def walk(self) -> None:
        states = [self.rules.start()]
        untried = [self.add(states[0])[::-1]]
        count, next_depth_check = 0, 256
        while states:
            if not untried[-1]:
                del states[-1], untried[-1]
                continue
            self.history[len(states) - 1 :] = [untried[-1].pop()]
            after = self.rules.play(states[-1], self.history[-1])
            if after is states[-1]:
                raise GameError(
                    "play() returned the state that it was given", "Return a new one; change none."
                )
            states.append(after)
            untried.append(self.add(after)[::-1])
            if len(states) > next_depth_check:
                check_long_play(states, self.history, len(untried[-1]))
                next_depth_check += 256
            if (count := count + 1) % 256 == 0:
                self.look_up(states[0], count)

    def look_up(self, start: Any, count: int) -> None:
        """Show progress, and once the tree has proved large, see whether it is too large."""
        report_progress(f"expanding the rules: {count:,} nodes")
        if len(self.history) * 10 > count:
            return  # nearly all of it is one play, which may never end and is then reported with its moves
        if self.probe_due is not None and time.monotonic() > self.probe_due:
            self.probe_due = None
            if is_too_large(start, self.moves, self.rules.play):
                problem = f"the tree has over {MAX_NODES:,} nodes, the limit"
                raise GameError(problem, too_large_remedy(self.rules), rules_title(self.rules))

    def moves(self, state: Any) -> list[Any]:
        return [] if self.rules.turn(state) is None else self.actions(state)

    def actions(self, state: Any) -> list[Any]:
        actions = list(itertools.islice(self.rules.actions(state), MAX_ACTIONS + 1))
        check_action_count(len(actions))
        return actions

    def add(self, state: Any) -> list[Any]:
        """Add the state's node, and return its actions."""
        turn = mover(self.rules, state)
        if turn is None:
            self.tree.node(LEAF, self.tree.outcome(payoff_list(self.rules.payoffs(state), self.tree.players)))
            return []
        if isinstance(turn, str):
            branches = chance_branches(self.rules, state)
            key = (*map(str, branches), *branches.values())
            if key not in self.lotteries:
                self.lotteries[key] = self.tree.chance(branches, branches.values())
            self.tree.node(self.lotteries[key])
            return list(branches)
        infoset, actions = self.infoset(turn, self.rules.knows(state), self.actions(state))
        self.tree.node(infoset)
        return actions

    def infoset(self, player: int, knowledge: Any, actions: list[Any]) -> tuple[int, list[Any]]:
        """The set, and the actions in the order that they had at its first node."""
        if knowledge is None:
            return self.tree.infoset(player, actions), actions
        try:
            known = self.known.get((player, knowledge))
        except TypeError:
            raise GameError(f"knows() returned {knowledge!r:.60}", "Return a tuple or a string.") from None
        if known is None:
            infoset = self.tree.infoset(player, actions, str(knowledge))
            known = self.known[player, knowledge] = infoset, actions, self.tree.node_count
        infoset, first, node = known
        if first != actions and (len(first) != len(actions) or any(a not in actions for a in first)):
            raise GameError(
                f"{self.tree.players[player]} has the actions {actions!r:.200} here, but {first!r:.200} "
                f"{place_after(self.tree.history(node))}, in the same information set '{knowledge!s:.80}'",
                "Make knows() tell the two apart, or make actions() agree.",
            )
        return infoset, first
