"""The tokens and the header that Gambit's .efg and .nfg files share."""

from __future__ import annotations

import re

from subgame.model.errors import GameError
from subgame.model.numbers import parse_number

_TOKEN = re.compile(r'"[^"\\]*(?:\\.[^"\\]*)*"|[{}"]|[^\s{}",]+', re.DOTALL)


class Tokens:
    """A cursor over the file. `current` is the next token, or "" at the end."""

    def __init__(self, text: str) -> None:
        self._text = text
        self._matches = _TOKEN.finditer(text)
        self._position = self._taken_at = 0
        self.current = ""
        self.take()

    @property
    def line(self) -> int:
        """The line of the token taken last."""
        return self._text.count("\n", 0, self._taken_at) + 1

    def take(self) -> str:
        token, self._taken_at = self.current, self._position
        match = next(self._matches, None)
        self.current, self._position = (match[0], match.start()) if match else ("", self._position)
        return token

    def unexpected(self, wanted: str) -> GameError:
        token = self.take()
        found = {"": "the file ends", '"': "a quote is never closed"}.get(token, f"found {token[:40]}")
        return GameError(f"expected {wanted}, but {found}", "Correct the file there.", line=self.line)

    def expect(self, token: str) -> None:
        if self.current != token:
            raise self.unexpected(token)
        self.take()

    @property
    def at_label(self) -> bool:
        return len(self.current) > 1 and self.current[0] == '"'

    def label(self, what: str = "a label") -> str:
        if not self.at_label:
            raise self.unexpected(f"{what} in double quotes")
        text = self.take()[1:-1]
        return re.sub(r'\\(["\\])', r"\1", text) if "\\" in text else text

    def optional_label(self) -> str:
        return self.label() if self.at_label else ""

    def labels(self, what: str) -> list[str]:
        self.expect("{")
        found = []
        while self.current != "}":
            found.append(self.label(what))
        self.take()
        return found

    def whole(self, what: str) -> int:
        if not (self.current.isascii() and self.current.isdigit() and len(self.current) < 19):
            raise self.unexpected(f"{what}, a whole number")
        return int(self.take())

    def number(self, what: str) -> str:
        """The text of a number, checked."""
        if not self.current or self.current[0] not in "+-.0123456789":
            raise self.unexpected(what)
        text = self.take()
        if not text.removeprefix("-").isdigit():
            parse_number(text)
        return text

    def payoffs(self) -> list[str]:
        """Numbers up to and including a closing brace."""
        found = []
        while self.current != "}":
            found.append(self.number("a payoff or }"))
        self.take()
        return found

    def header(self, word: str, version: str) -> tuple[str, list[str]]:
        """The title and the players."""
        self.expect(word)
        self.expect(version)
        if self.current not in ("R", "D"):
            raise self.unexpected("R")
        self.take()
        return self.label("the title"), self.labels("a player's name")
