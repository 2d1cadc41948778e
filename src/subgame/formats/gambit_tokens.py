"""The tokens and the header that Gambit's .efg and .nfg files share."""

from __future__ import annotations

import re
from collections.abc import Iterator
from contextlib import contextmanager

from subgame.base.errors import GameError
from subgame.base.limits import MAX_ACTIONS
from subgame.base.numbers import NUMBER

STRING = r'"[^"\\]*+(?:\\.[^"\\]*+)*+"'
_TOKEN = re.compile(rf'{STRING}|[{{}}"]|[^\s{{}}",]+', re.DOTALL)
_MINUS = str.maketrans("−–", "--")


def unquoted(token: str) -> str:
    return re.sub(r'\\(["\\])', r"\1", token[1:-1]) if "\\" in token else token[1:-1]


def numbers_in(text: str) -> list[str]:
    """The texts of the numbers between spaces or commas, checked."""
    found = (text if text.isascii() else text.translate(_MINUS)).replace(",", " ").split()
    for token in found:
        if not NUMBER.fullmatch(token):
            raise GameError(f"'{token[:40]}' is not a number", "Write it like 3, -0.5 or 2/3.")
    return found


class Tokens:
    """A cursor over the file. `current` is the next token, or "" at the end, and starts at `position`."""

    def __init__(self, text: str) -> None:
        first_quote = re.search('["“”]', text)
        if first_quote and first_quote[0] != '"':  # the file has been through a word processor
            text = text.replace("“", '"').replace("”", '"')
        self.text = text
        self.seek(0)

    def seek(self, position: int) -> None:
        self._matches = _TOKEN.finditer(self.text, position)
        self.position = self._taken_at = position
        self.current = ""
        self.take()

    def line_at(self, position: int) -> int:
        return (self.text.count("\n", 0, position) or self.text.count("\r", 0, position)) + 1

    @contextmanager
    def locating(self) -> Iterator[None]:
        """Give an error that has no line that of the token taken last."""
        try:
            yield
        except GameError as error:
            error.line = error.line or self.line_at(self._taken_at)
            raise

    def take(self) -> str:
        token, self._taken_at = self.current, self.position
        match = next(self._matches, None)
        self.current, self.position = (match[0], match.start()) if match else ("", self.position)
        return token

    def unexpected(self, wanted: str) -> GameError:
        token = self.take()
        found = {"": "the file ends", '"': "a quote is never closed"}.get(token, f"found {token[:40]}")
        remedy = "Correct the file there." if token else "Add the rest; the file may have been cut short."
        return GameError(f"expected {wanted}, but {found}", remedy)

    def expect(self, token: str) -> None:
        if self.current.upper() != token:
            raise self.unexpected(token)
        self.take()

    @property
    def at_label(self) -> bool:
        return len(self.current) > 1 and self.current[0] == '"'

    def label(self, what: str = "a label") -> str:
        if not self.at_label:
            raise self.unexpected(f"{what} in double quotes")
        return unquoted(self.take())

    def optional_label(self) -> str:
        return self.label() if self.at_label else ""

    def labels(self, what: str) -> list[str]:
        self.expect("{")
        found = []
        while self.current != "}":
            found.append(self.label(what))
            if len(found) > MAX_ACTIONS:
                raise GameError(f"a list has over {MAX_ACTIONS:,} labels, the limit", "Use fewer.")
        self.take()
        return found

    def whole(self, what: str) -> int:
        if not (self.current.isascii() and self.current.isdigit() and len(self.current) < 19):
            raise self.unexpected(f"{what}, a whole number")
        return int(self.take())

    def number(self, what: str) -> str:
        """The text of a number, checked."""
        text = self.current if self.current.isascii() else self.current.translate(_MINUS)
        if not NUMBER.fullmatch(text):
            raise self.unexpected(what)
        self.take()
        return text

    def header(self, word: str, version: str) -> tuple[str, list[str]]:
        """The title and the players."""
        self.expect(word)
        self.expect(version)
        if self.current.upper() not in ("R", "D"):
            raise self.unexpected("R")
        self.take()
        return self.label("the title"), self.labels("a player's name")
