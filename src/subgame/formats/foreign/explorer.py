"""The XML of Game Theory Explorer: a strategic form, or an extensive form in its present or older layout."""

from __future__ import annotations

import math
import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

import numpy as np

from subgame.base.budget import report_progress
from subgame.base.errors import GameError, located
from subgame.base.labels import counted, find_label
from subgame.formats.gambit_tokens import Tokens, numbers_in
from subgame.formats.warning import warn
from subgame.games.assembler import TreeAssembler, check_node_count
from subgame.games.finite import LEAF, FiniteGame
from subgame.games.pool import PoolBuilder
from subgame.games.table import Table
from subgame.games.table_builders import assemble_table, check_shape
from subgame.games.tree import Tree

MAX_ELEMENTS = 5_000_000


@dataclass(slots=True, eq=False)
class _Element:
    tag: str
    attributes: dict[str, str]
    line: int
    text: str = ""
    children: list[_Element] = field(default_factory=list)

    def get(self, name: str) -> str:
        return self.attributes.get(name, "").strip()

    def named(self, *tags: str) -> list[_Element]:
        return [child for child in self.children if child.tag in tags]

    def walk(self) -> Iterator[tuple[_Element, _Element]]:
        """Everything inside, in the file's order, each after the element that holds it."""
        pending = [(self, child) for child in reversed(self.children)]
        while pending:
            yield (pair := pending.pop())
            pending += [(pair[1], child) for child in reversed(pair[1].children)]


def read(text: str) -> FiniteGame:
    document = _parsed(text)
    root = next(iter(document.named("gte")), document)
    if len(forms := root.named("extensiveForm") or root.named("strategicForm")) != 1:
        raise GameError(
            "this XML is not a game from Game Theory Explorer, with one <extensiveForm> or <strategicForm>",
            "Save a table as CSV or .xlsx.",
        )
    form = forms[0]
    listed = [player for group in root.named("players") for player in group.named("player")]
    listed.sort(key=lambda player: player.get("playerId").zfill(9))
    appearing = dict.fromkeys(filter(None, (element.get("player") for _, element in form.walk())))
    players = [player.text.strip() for player in listed] or list(appearing)
    if len(set(players)) < len(players):
        raise GameError("a player's name is repeated", "Rename one.", line=listed[0].line)
    title = " ".join(word for own in root.named("gameDescription") for word in own.text.split())
    with located(line=form.line):
        return _table(form, players, title) if form.tag == "strategicForm" else _tree(form, players, title)


def _parsed(text: str) -> _Element:
    """The document, whose one child is the root. A DOCTYPE is refused, so no entity can be defined."""
    if text.count("<") - text.count("</") > MAX_ELEMENTS:
        raise GameError(f"this has over {MAX_ELEMENTS:,} elements, the limit", "Save the game as .efg.")
    parser, stack, texts = expat.ParserCreate(), [_Element("", {}, 0)], [list[str]()]
    skipped = text.count("\n", 0, len(text) - len(body := text.lstrip()))

    def start(tag: str, attributes: dict[str, str]) -> None:
        stack.append(_Element(tag, attributes, parser.CurrentLineNumber + skipped))
        stack[-2].children.append(stack[-1])
        texts.append([])
        report_progress("reading the XML", parser.CurrentByteIndex / len(text))

    def end(_: str) -> None:
        stack.pop().text = "".join(texts.pop())

    def doctype(*_: object) -> None:
        raise GameError("this XML has a DOCTYPE, and entities are never expanded", "Delete that part.")

    parser.StartElementHandler, parser.EndElementHandler, parser.StartDoctypeDeclHandler = start, end, doctype
    parser.CharacterDataHandler = lambda piece: texts[-1].append(piece)
    try:
        parser.Parse(body, True)
    except expat.ExpatError as error:
        cause = f"this is not well-formed XML: {expat.ErrorString(error.code)}"
        raise GameError(cause, "Correct it there.", line=error.lineno + skipped) from None
    except UnicodeError:
        raise GameError("this XML holds a broken character", "Save it as UTF-8.") from None
    return stack[0]


def _one_each(holder: _Element, tag: str, players: list[str]) -> list[_Element]:
    """The elements with this tag, in the players' order."""
    found, own = holder.named(tag), {}
    for element in found:
        with located(line=element.line):
            own[find_label(element.get("player"), players, "player")] = element
    if not len(own) == len(found) == len(players):
        raise GameError(
            f"this <{holder.tag}> has {counted(len(found), f'<{tag}> element')}",
            f"Give one each to {', '.join(players[:8])}; the drawing may be unfinished.",
            line=holder.line,
        )
    return [own[player] for player in range(len(players))]


def _table(form: _Element, players: list[str], title: str) -> Table:
    strategies = []
    for element in _one_each(form, "strategy", players):
        with located(line=element.line):
            strategies.append(Tokens(element.text).labels("a strategy"))
    check_shape(shape := [len(own) for own in strategies])
    if (size := re.findall("[0-9]+", form.get("size"))) and size != list(map(str, shape)):
        raise GameError(
            f"the size is {form.get('size')[:40]}, but the strategies number {shape}", "Correct one."
        )
    pool, cells = PoolBuilder(), []
    for element in _one_each(form, "payoffs", players):
        with located(line=element.line):
            widths = {len(line.split()) for line in element.text.splitlines()} - {0}
            numbers = numbers_in(element.text)
            if len(numbers) != math.prod(shape) or widths not in ({shape[0]}, {len(numbers)}):
                raise GameError(
                    f"these payoffs are not {counted(math.prod(shape[1:]), 'line')} of {shape[0]}",
                    f"Along each line, give a number for each strategy of {players[0]}.",
                )
            cells.append(np.reshape(pool.add_all(numbers), shape, order="F"))
    return assemble_table(players, strategies, np.stack(cells), pool, title)


def _branches(form: _Element) -> dict[_Element, list[_Element]]:
    """Each node's children, whether nested or linked by `parent`. The root is the child of `form`."""
    nodes, holders = [], {}
    for holder, element in form.walk():
        holders[element] = holder
        if element.tag in ("node", "outcome"):
            nodes.append(element)
    check_node_count(len(nodes))
    by_id = {node.get("id"): node for node in nodes if node.tag == "node"}
    children = defaultdict(list)
    for node in nodes:
        if (parent := holders[node]).tag == "iset":
            group = {"iset": parent.get("id") or f"at {id(parent)}", "player": parent.get("player")}
            node.attributes, parent = group | node.attributes, holders[parent]
        if (link := node.get("parent")) and link not in by_id:
            raise GameError(f"no node has the id '{link[:40]}'", "Correct this parent.", line=node.line)
        children[by_id[link] if link else parent].append(node)
    reached = list(children[form])
    for node in reached:
        reached += children[node]
    if len(children[form]) != 1 or len(reached) < len(nodes):
        raise GameError("these nodes do not form one tree", "Give all but the first a parent.")
    return children


def _tree(form: _Element, players: list[str], title: str) -> Tree:
    tree, children = TreeAssembler(players), _branches(form)
    owners = {node.get("iset"): node.get("player") for node in children if node.get("player")}
    sets: dict[str, tuple[int, list[str]]] = {}

    def infoset(node: _Element) -> int:
        name, moves = node.get("iset"), [child.get("move") for child in children[node]]
        if not (player := owners.get(name, "") if name else node.get("player")):
            return tree.chance(moves, [_number(child, child.get("prob"), "prob") for child in children[node]])
        if not name or name not in sets:
            sets[name] = (
                tree.infoset(find_label(player, players, "player"), moves, node.get("isetName")),
                moves,
            )
        known, first = sets[name]
        if node.get("player") not in ("", player) or len(moves) != len(first):
            raise GameError(
                f"the nodes of iset {name[:40]} differ in their player or moves", "Make them alike."
            )
        if moves != first and sorted(moves) == sorted(first):
            warn(f"line {node.line}: iset {name[:40]} has its moves in another order; they match by position")
        return known

    pending = list(children[form])
    while pending:
        node = pending.pop()
        with located(line=node.line):
            outcome = -1
            if node.named("payoff") or not children[node]:
                paid = _one_each(node, "payoff", players)
                outcome = tree.outcome([_number(own, own.get("value") or own.text, "payoff") for own in paid])
            tree.node(infoset(node) if children[node] else LEAF, outcome, node.get("nodeName"))
        pending += reversed(children[node])
        report_progress("reading the tree")
    return tree.finish(title)


def _number(element: _Element, text: str, what: str) -> str:
    with located(line=element.line):
        if len(numbers := numbers_in(text)) != 1:
            advice = "; a node with no player belongs to chance" * (what == "prob")
            raise GameError(f"this {what} is '{text.strip()[:40]}'", f"Give one number, like 1/3{advice}.")
    return numbers[0]
