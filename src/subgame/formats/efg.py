"""Gambit's format for trees."""

from __future__ import annotations

import re
from collections.abc import Iterator
from fractions import Fraction

from subgame.base.budget import report_progress
from subgame.base.errors import GameError
from subgame.base.limits import MAX_LINE_LENGTH
from subgame.base.numbers import parse_number
from subgame.formats.gambit_tokens import STRING, Tokens, numbers_in, unquoted
from subgame.formats.gambit_words import Words
from subgame.games.assembler import TreeAssembler, check_action_count, check_node_count
from subgame.games.finite import CHANCE, LEAF
from subgame.games.tree import Tree

_WHOLE = r"[0-9]{1,18}+(?![^\s,\"{])"
_BRACES = rf'\{{(?:[^"{{}}]++|{STRING})*+\}}'
# A whole node at one match, since a call for each token would take three times as long.
_NODE = re.compile(
    rf"""[\s,]*+ (?: (?P<leaf>[tT]) | (?P<move>[pP]) | [cC] ) \s*+ ({STRING}) \s*+
    (?(move) ({_WHOLE}) \s*+ )
    (?(leaf) | ({_WHOLE}) \s*+ ({STRING})?+ \s*+ ({_BRACES})?+ \s*+ )
    ({_WHOLE}) (?: \s*+ ({STRING}) )?+ (?: \s*+ ({_BRACES}) )?+ (?!\s*\{{)""",
    re.VERBOSE | re.DOTALL,
)


def read(text: str) -> Tree:
    tokens = Tokens(text)
    with tokens.locating():
        title, players = tokens.header("EFG", "2")
        description = tokens.optional_label()
        check_node_count(sum(tokens.text.count(f'{gap}{kind} "') for kind in "tpc" for gap in "\n \t"))
        reader = _Reader(tokens, TreeAssembler(players))
        reader.nodes()
        if tokens.current:
            raise tokens.unexpected("the end of the file, since the tree is complete")
        return reader.tree.finish(title, description)


class _Reader:
    """Sets and outcomes are remembered with the text that described them, which repeats mostly equal."""

    def __init__(self, tokens: Tokens, tree: TreeAssembler) -> None:
        self.tokens, self.tree = tokens, tree
        self.infosets: dict[tuple[int, int], tuple[int, str]] = {}
        self.outcomes: dict[int, tuple[int, str]] = {}
        self.branches: dict[tuple[bool, str], tuple[list[str], list[str]]] = {}
        self.rows: dict[tuple[str, str | None], int] = {}

    def nodes(self) -> None:
        text, position, tree, count = self.tokens.text, self.tokens.position, self.tree, 0
        while not tree.finished:
            if not (match := _NODE.match(text, position, position + MAX_LINE_LENGTH)):
                self.tokens.seek(position)
                raise _fault(self.tokens)
            leaf, _, name, player, number, set_name, actions, outcome, outcome_name, payoffs = match.groups()
            try:
                infoset = LEAF if leaf else self.infoset(player, int(number), set_name, actions)
                paid = (
                    -1
                    if outcome == "0" and not payoffs
                    else self.outcome(int(outcome), outcome_name, payoffs)
                )
                tree.node(infoset, paid, "" if name == '""' else unquoted(name))
            except GameError as error:
                error.line = self.tokens.line_at(match.start(3))
                raise
            position, count = match.end(), count + 1
            if count % 20_000 == 0:
                report_progress(f"reading the tree: {count:,} nodes", position / len(text))
        self.tokens.seek(position)

    def infoset(self, mover: str | None, number: int, name: str | None, written: str | None) -> int:
        player = CHANCE if mover is None else int(mover) - 1
        if mover is not None and not 0 <= player < len(self.tree.players):
            raise GameError(f"there is no player {mover}", f"Use 1 to {len(self.tree.players)}.")
        if known := self.infosets.get((player, number)):
            if written not in (None, known[1]) and self.meaning(player, written) != self.meaning(
                player, known[1]
            ):
                raise GameError(
                    f"information set {number} differs from its first description",
                    "Give it the same actions and probabilities, or another number.",
                )
            return known[0]
        if written is None:
            raise GameError(f"the new information set {number} has no actions", 'List them like { "L" "R" }.')
        (actions, odds), label = self.actions(player, written), unquoted(name or '""')
        made = self.tree.chance(actions, odds, label) if odds else self.tree.infoset(player, actions, label)
        self.infosets[player, number] = made, written
        return made

    def actions(self, player: int, written: str) -> tuple[list[str], list[str]]:
        """The labels between braces, and for chance the probabilities."""
        if (key := (player == CHANCE, written)) not in self.branches:
            check_action_count(written.count('"') // 2)
            tokens, actions, odds = Tokens(written[1:]), [], []
            while tokens.current != "}":
                actions.append(tokens.label("an action"))
                if player == CHANCE:
                    odds.append(tokens.number("a probability"))
            self.branches[key] = actions, odds
        return self.branches[key]

    def meaning(self, player: int, written: str) -> tuple[list[str], list[Fraction]]:
        actions, odds = self.actions(player, written)
        return actions, list(map(parse_number, odds))

    def outcome(self, number: int, name: str | None, written: str | None) -> int:
        if known := self.outcomes.get(number):
            if written and written != known[1] and _values(written) != _values(known[1]):
                raise GameError(f"outcome {number} has other payoffs than before", "Give it another number.")
            return known[0]
        if written is None:
            if number:
                raise GameError(f"the new outcome {number} has no payoffs", "List them like { 3, 4 }.")
            return -1
        if number == 0:
            raise GameError("outcome 0 means no payoffs, but has some", "Give it another number.")
        if (row := self.rows.get((written, name))) is None:
            row = self.rows[written, name] = self.tree.outcome(
                numbers_in(written[1:-1]), unquoted(name or '""')
            )
        self.outcomes[number] = row, written
        return row


def _values(written: str) -> list[Fraction]:
    return list(map(parse_number, numbers_in(written[1:-1])))


def _fault(tokens: Tokens) -> GameError:
    """Goes through a node that did not match, token by token, to say where it goes wrong."""
    if tokens.current.lower() not in ("t", "p", "c"):
        return tokens.unexpected("a node (p, c or t)")
    start = tokens.position
    kind, _ = tokens.take().lower(), tokens.label("the node's name")
    if kind == "p":
        tokens.whole("the player")
    for part in ["the information set"] * (kind != "t") + ["the outcome"]:
        tokens.whole(part)
        tokens.optional_label()
        if tokens.current == "{":
            tokens.take()
            if not 0 <= tokens.text.find("}", tokens.position) < start + MAX_LINE_LENGTH:
                return GameError(
                    f"this list is not closed within {MAX_LINE_LENGTH:,} characters", "Close it."
                )
            while tokens.current not in ("{", "}", '"', ""):
                tokens.take()
            tokens.expect("}")
    return tokens.unexpected("the next node")


def write(tree: Tree) -> str:
    words = Words(tree, "efg")
    players = words.labels([f"{name} (player)" if name == "Chance" else name for name in tree.players])
    if "Chance" in tree.players:
        words.changed.append("Chance")
    top = f"EFG 2 R {words.text(tree.title)} {{ {' '.join(players)} }}\n{words.text(tree.description)}\n\n"
    text = top + "".join(_node_lines(tree, words))
    words.warn()
    return text


def _node_lines(tree: Tree, words: Words) -> Iterator[str]:
    infosets, outcomes = _infoset_texts(tree, words), {-1: "0"}
    names = dict(zip(tree.node_names, words.names(tree.node_names.values()), strict=True))
    rows = tree.outcomes.tolist()
    for node, (infoset, outcome) in enumerate(zip(tree.infoset.tolist(), tree.outcome.tolist(), strict=True)):
        if outcome not in outcomes:
            name = words.label(tree.outcome_names.get(outcome, ""))
            payoffs = ", ".join(words.numbers[index] for index in rows[outcome])
            outcomes[outcome] = f"{len(outcomes)} {name} {{ {payoffs} }}"
        kind, move = ("t", "") if infoset == LEAF else infosets[infoset]
        name = names.get(node, '""')
        yield f"{kind} {name} {move}{outcomes[outcome]}\n"
        if node % 50_000 == 0:
            report_progress("writing the tree", node / tree.node_count)


def _infoset_texts(tree: Tree, words: Words) -> list[tuple[str, str]]:
    """For each set, the letter of its nodes and its description."""
    found, odds = [], iter(tree.odds.tolist())
    for player in range(len(tree.players)):
        owned = tree.infosets_of(player)
        for number, name in enumerate(words.names(tree.infoset_names[k] for k in owned), 1):
            actions = " ".join(words.labels(tree.actions(owned[number - 1])))
            found.append(("p", f"{player + 1} {number} {name} {{ {actions} }} "))
    of_chance = range(tree.infoset_count, len(tree.widths))
    for number, name in enumerate(words.names(tree.infoset_names[k] for k in of_chance), 1):
        labels = words.labels(tree.actions(of_chance[number - 1]))
        branches = " ".join(f"{label} {words.numbers[next(odds)]}" for label in labels)
        found.append(("c", f"{number} {name} {{ {branches} }} "))
    return found
