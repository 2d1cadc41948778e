"""Gambit's format for trees."""

from __future__ import annotations

from subgame.build.assembler import TreeAssembler
from subgame.formats.gambit_tokens import Tokens
from subgame.model.errors import GameError
from subgame.model.game import CHANCE
from subgame.model.numbers import parse_number
from subgame.model.tree import LEAF, Tree


def read(text: str) -> Tree:
    tokens = Tokens(text)
    try:
        title, players = tokens.header("EFG", "2")
        description = tokens.optional_label()
        reader = _Reader(tokens, TreeAssembler(players))
        while not reader.tree.finished:
            reader.node()
        if tokens.current:
            raise tokens.unexpected("the end of the file, since the tree is complete")
        return reader.tree.finish(title, description)
    except GameError as error:
        error.line = error.line or tokens.line
        raise


class _Reader:
    def __init__(self, tokens: Tokens, tree: TreeAssembler) -> None:
        self.tokens, self.tree = tokens, tree
        self.infosets: dict[tuple[int, int], tuple[int, list[str], list[str]]] = {}
        self.outcomes: dict[int, tuple[int, list[str]]] = {}

    def node(self) -> None:
        tokens = self.tokens
        if tokens.current not in ("t", "p", "c"):
            raise tokens.unexpected("a node (p, c or t)")
        kind, name = tokens.take(), tokens.label("the node's name")
        infoset = LEAF if kind == "t" else self.infoset(CHANCE if kind == "c" else self.player())
        self.tree.node(infoset, self.outcome(), name)

    def player(self) -> int:
        number = self.tokens.whole("the player")
        if not 1 <= number <= len(self.tree.players):
            raise GameError(f"there is no player {number}", f"Use 1 to {len(self.tree.players)}.")
        return number - 1

    def infoset(self, player: int) -> int:
        tokens = self.tokens
        number, name = tokens.whole("the information set"), tokens.optional_label()
        known = self.infosets.get((player, number))
        if tokens.current != "{":
            if known is None:
                raise tokens.unexpected(f"the actions of the new information set {number}")
            return known[0]
        tokens.take()
        actions, odds = [], []
        while tokens.current != "}":
            actions.append(tokens.label("an action"))
            if player == CHANCE:
                odds.append(tokens.number("a probability"))
        tokens.take()
        if known is None:
            made = self.tree.chance(actions, odds, name) if odds else self.tree.infoset(player, actions, name)
            known = self.infosets[player, number] = made, actions, odds
        elif actions != known[1] or not _same_numbers(odds, known[2]):
            raise GameError(
                f"information set {number} differs from its first description",
                "Give it the same actions and probabilities, or another number.",
            )
        return known[0]

    def outcome(self) -> int:
        tokens = self.tokens
        number, name = tokens.whole("the outcome"), tokens.optional_label()
        known = self.outcomes.get(number)
        if tokens.current != "{":
            if known is None and number:
                raise tokens.unexpected(f"the payoffs of the new outcome {number}")
            return known[0] if known else -1
        tokens.take()
        payoffs = tokens.payoffs()
        if number == 0:
            raise GameError("outcome 0 means no payoffs, but has some", "Give it another number.")
        if known is None:
            known = self.outcomes[number] = self.tree.outcome(payoffs, name), payoffs
        elif not _same_numbers(payoffs, known[1]):
            raise GameError(f"outcome {number} has other payoffs than before", "Give it another number.")
        return known[0]


def _same_numbers(these: list[str], those: list[str]) -> bool:
    return these == those or list(map(parse_number, these)) == list(map(parse_number, those))
