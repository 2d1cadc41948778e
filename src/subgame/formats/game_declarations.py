"""The lines of a .game file that gives types, actions and payoff formulas, sorted by their first word."""

from __future__ import annotations

from subgame.base.errors import GameError
from subgame.formats.game_header import Header
from subgame.formats.game_lines import Line, key_and_value

_SPELLINGS = {"type": "types", "action": "actions", "payoffs": "payoff"}
_EXAMPLES = "Write 'types Ann: v = 1..3', 'actions Ann: a = in, out', 'payoff Ann: v' or 'prior: ...'."


def typed_lines(header: Header) -> dict[str, list[tuple[Line, str, str]]]:
    """In the order in which they must be read. Each has what stands before its colon, and after."""
    lines: dict[str, list[tuple[Line, str, str]]] = {"types": [], "actions": [], "prior": [], "payoff": []}
    for line in header.body:
        key, value = key_and_value(line) or ("", "")
        kind, _, subject = key.partition(" ")
        if (kind := _SPELLINGS.get(kind.lower(), kind.lower())) not in lines:
            raise GameError(f"cannot read '{line.text[:40]}'", _EXAMPLES, line=line.number)
        if deeper := [child for child in line.children if child.children]:
            raise GameError("a continued line is indented twice", "Line it up.", line=deeper[0].number)
        lines[kind].append((line, subject.strip(), " ".join([value, *(c.text for c in line.children)])))
    return lines
