"""Lines like 'quota: 12', which describe the kinds of game that are neither tables nor trees."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from subgame.base.errors import GameError, did_you_mean
from subgame.formats.game_header import Header
from subgame.formats.game_lines import Line, key_and_value


def read_settings(lines: Iterable[Line], known: Sequence[str]) -> dict[str, Line]:
    """Each key with its value and line. A long value may go on in the lines indented under it."""
    settings: dict[str, Line] = {}
    for line in lines:
        if (pair := key_and_value(line)) is None:
            remedy = f"Write a name, a colon and a value. The names are: {', '.join(known)}."
            raise GameError(f"'{line.text[:40]}' is not a setting", remedy, line=line.number)
        key = pair[0].lower()
        if key not in known:
            remedy = did_you_mean(key, known, "settings")
            raise GameError(f"there is no setting '{pair[0][:40]}'", remedy, line=line.number)
        if key in settings:
            raise GameError(f"'{key}' is given twice", "Keep one.", line=line.number)
        for more in line.children:
            if more.children or key_and_value(more):
                raise GameError(f"this line is indented under '{key}'", "Line it up.", line=more.number)
        pieces = [pair[1], *(more.text for more in line.children)]
        if not (value := ", ".join(piece.rstrip(",;") for piece in pieces if piece)):
            raise GameError(f"'{key}' has no value", "Write one after the colon.", line=line.number)
        settings[key] = Line(line.number, value)
    return settings


def refuse_moves(header: Header, noun: str) -> None:
    """For a kind of game that is settings alone."""
    if line := header.upfront or next(iter(header.parts.values()), None):
        raise GameError(f"this belongs in a tree, and not in {noun}", "Leave it out.", line=line.number)
