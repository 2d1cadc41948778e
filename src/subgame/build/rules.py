"""Games written as rules in Python, and their expansion into a tree."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from subgame.build.assembler import TreeAssembler
from subgame.model.budget import report_progress
from subgame.model.errors import GameError
from subgame.model.labels import find_label
from subgame.model.tree import LEAF, Tree

CHANCE_TURN = "chance"
MAX_HISTORY = 200_000


@runtime_checkable
class Rules(Protocol):
    """Player names and six functions over immutable states. `title` is an optional attribute."""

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
        self.known: dict[tuple[int, Any], tuple[int, list[Any]]] = {}
        self.lotteries: dict[tuple[Any, ...], int] = {}

    def run(self) -> Tree:
        try:
            self.walk()
        except GameError as error:
            error.place = error.place or self.place()
            raise
        except Exception as error:
            raise GameError(
                f"the rules raised {type(error).__name__}: {error}", "Correct the rules.", self.place()
            ) from error
        return self.tree.finish(rules_title(self.rules), str(getattr(self.rules, "description", "")))

    def walk(self) -> None:
        start = self.rules.start()
        stack = [(start, self.add(start)[::-1])]
        count = 0
        while stack:
            state, untried = stack[-1]
            if not untried:
                stack.pop()
                continue
            self.history[len(stack) - 1 :] = [untried.pop()]
            if len(stack) > MAX_HISTORY:
                raise GameError(f"play goes on for over {MAX_HISTORY:,} moves", "Make every play end.")
            after = self.rules.play(state, self.history[-1])
            stack.append((after, self.add(after)[::-1]))
            count += 1
            if count % 20_000 == 0:
                report_progress(f"expanding the rules: {count:,} nodes")

    def add(self, state: Any) -> list[Any]:
        """Add the state's node, and return its actions."""
        turn = mover(self.rules, state)
        if turn is None:
            self.tree.node(LEAF, self.tree.outcome(tuple(self.rules.payoffs(state))))
            return []
        if isinstance(turn, str):
            branches = chance_branches(self.rules, state)
            key = (*map(str, branches), *branches.values())
            if key not in self.lotteries:
                self.lotteries[key] = self.tree.chance(branches, branches.values())
            self.tree.node(self.lotteries[key])
            return list(branches)
        actions = list(self.rules.actions(state))
        self.tree.node(self.infoset(turn, self.rules.knows(state), actions))
        return actions

    def infoset(self, player: int, knowledge: Any, actions: list[Any]) -> int:
        if knowledge is None:
            return self.tree.infoset(player, actions)
        if (player, knowledge) not in self.known:
            self.known[player, knowledge] = self.tree.infoset(player, actions, str(knowledge)), actions
        infoset, first = self.known[player, knowledge]
        if first != actions:
            raise GameError(
                f"{self.tree.players[player]} has the actions {actions} here, but {first} elsewhere in "
                f"the information set '{knowledge}'",
                "Make knows() tell the two apart, or make actions() agree.",
            )
        return infoset

    def place(self) -> str:
        moves = [str(action) for action in self.history[:20]] + ["..."] * (len(self.history) > 20)
        return f"after {', '.join(moves)}" if moves else "at the start"
