"""The size of a .game tree, counted before its parts are copied in, since they can multiply."""

from __future__ import annotations

from graphlib import CycleError, TopologicalSorter

from subgame.base.errors import GameError
from subgame.formats.game_header import Header
from subgame.formats.game_lines import Line, key_and_value, label, split
from subgame.games.assembler import check_node_count

THEN = r"(?<!\S)(?i:then)\s+"


def check_expanded_size(header: Header) -> None:
    own = {name: _contents(part.children) for name, part in header.parts.items()}
    spelt = {name.casefold(): name for name in own}
    uses = {
        name: [use if use in own else spelt.get(use.casefold(), use) for use in own[name][1]] for name in own
    }
    sizes: dict[str, int] = {}
    try:
        order = list(TopologicalSorter(uses).static_order())
    except CycleError as cycle:
        name = cycle.args[1][0]
        raise GameError(
            f"the part '{name}' leads back to itself",
            "A game must end, unless it has a discount factor. For one that loops, add: discount: 9/10",
            line=header.parts[name].number,
        ) from None
    for name in order:
        sizes[name] = own[name][0] + sum(sizes[use] for use in uses[name]) if name in own else 0
        check_node_count(sizes[name])
    nodes, used = _contents(header.body)
    check_node_count(nodes + sum(sizes.get(use, sizes.get(spelt.get(use.casefold(), ""), 0)) for use in used))


def _contents(moves: list[Line]) -> tuple[int, list[str]]:
    """At least how many nodes lie under these moves, and the parts that they lead to."""
    ends: list[str] = []
    pending = list(moves)
    while pending:
        for line in pending.pop().children:
            if line.text.startswith("|"):
                ends += [cell for cell in split(line.text, r"\|") if len(split(cell, THEN + "|,")) > 1]
            else:
                ends.append((key_and_value(line) or ("", ""))[1])
                pending += line.children
    return len(ends), [label(name) for text in ends for name in split(text, THEN)[1:]]
