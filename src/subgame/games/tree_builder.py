"""Building a tree in Python, one move at a time and in any order."""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence

from subgame.base.errors import GameError
from subgame.base.labels import find_label
from subgame.games.assembler import TreeAssembler, place_after
from subgame.games.finite import LEAF
from subgame.games.tree import Tree


class TreeBuilder:
    """Grows a tree from `root`. Nodes are plain integers; payoffs may be numbers or formulas in strings.

    Args:
        players: The players' names.
        description: A line about the game.
        title: What the game is called.
        parameters: Name → default value, or None, for the letters in the payoffs.

    Examples:
        >>> builder = subgame.TreeBuilder(["Ann"])
        >>> for node, paid in zip(builder.move(builder.root, "Ann", ["low", "high"]), (1, 2)):
        ...     builder.payoffs(node, paid)
        >>> builder.build().node_count
        3
    """

    root = 0

    def __init__(
        self,
        players: Iterable[str],
        *,
        title: str = "",
        description: str = "",
        parameters: Mapping[str, object] | None = None,
    ) -> None:
        self._assembler = TreeAssembler(players, parameters)
        self._title, self._description = title, description
        self._infoset, self._outcome = [LEAF], [-1]
        self._origin: list[tuple[int, str]] = [(-1, "")]
        self._children: dict[int, range] = {}
        self._tagged: dict[tuple[int, str], tuple[int, list[str]]] = {}
        self._tree: Tree | None = None

    def move(self, node: int, player: str, actions: Iterable[object], infoset: str = "") -> Sequence[int]:
        """Let a player move, and return a node per action. Moves with one `infoset` name look alike."""
        self._check_open(node)
        owner = find_label(player, self._assembler.players, "player")
        labels = [str(action) for action in actions]
        if (owner, infoset) in self._tagged:
            number, first = self._tagged[owner, infoset]
            if first != labels:
                raise GameError(
                    f"{player} has the actions {labels} here, but {first} elsewhere in '{infoset}'",
                    "Give every move in an information set the same actions, in the same order.",
                    self._place(node),
                )
        else:
            number = self._assembler.infoset(owner, labels, infoset)
            if infoset:
                self._tagged[owner, infoset] = number, labels
        return self._branch(node, number, labels)

    def chance(self, node: int, probabilities: Mapping[str, object]) -> Sequence[int]:
        """Let chance move, and return a node per branch."""
        number = self._assembler.chance(probabilities, probabilities.values())
        return self._branch(node, number, [str(label) for label in probabilities])

    def payoffs(self, node: int, *payoffs: object) -> None:
        """What each player collects on reaching the node. At an inner node it adds to what follows."""
        self._check_open(node)
        self._outcome[node] = self._assembler.outcome(payoffs)

    def build(self) -> Tree:
        if self._tree is None:
            for node, outcome in enumerate(self._outcome):
                if outcome < 0 and node not in self._children:
                    raise GameError(
                        "the game ends with no payoffs", "Call payoffs() there.", self._place(node)
                    )
            stack = [self.root]
            while stack:
                node = stack.pop()
                self._assembler.node(self._infoset[node], self._outcome[node])
                stack.extend(reversed(self._children.get(node, ())))
            self._tree = self._assembler.finish(self._title, self._description)
        return self._tree

    def _branch(self, node: int, infoset: int, labels: list[str]) -> range:
        self._check_open(node)
        if node in self._children:
            raise GameError("this node already has a move", "Use one of its children.", self._place(node))
        self._infoset[node] = infoset
        self._children[node] = range(len(self._infoset), len(self._infoset) + len(labels))
        self._infoset += [LEAF] * len(labels)
        self._outcome += [-1] * len(labels)
        self._origin += [(node, label) for label in labels]
        return self._children[node]

    def _check_open(self, node: int) -> None:
        if self._tree is not None:
            raise GameError("this tree has been built", "Start a new TreeBuilder.")
        if node not in range(len(self._infoset)):
            raise GameError(f"{node!r} is not a node", "Use root, or a node from move() or chance().")

    def _place(self, node: int) -> str:
        labels = []
        while node > 0:
            node, label = self._origin[node]
            labels.append(label)
        return place_after(labels[::-1])
