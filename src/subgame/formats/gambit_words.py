"""Labels and numbers as Gambit itself accepts them, which is narrower than what is read here."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from subgame.base.labels import counted, printable, unique_labels
from subgame.base.numbers import number_text
from subgame.formats.game_lines import printable_lines
from subgame.formats.warning import warn
from subgame.games.finite import FiniteGame


class Words:
    """Quotes a game's labels, and remembers those that it had to change."""

    def __init__(self, game: FiniteGame, ending: str) -> None:
        self.game, self.ending = game, ending
        self.numbers = [number_text(value) for value in game.values]
        self.changed: list[str] = []
        self.beyond_ascii = ""
        self._lists: dict[tuple[str, ...], list[str]] = {}

    def text(self, text: str) -> str:
        """A title or a description. Gambit does not read backslashes back as it wrote them."""
        return self._quoted(text, printable_lines(text).replace("\\", "/"), prose=True)

    def label(self, label: str) -> str:
        return self._quoted(label, _tidy(label))

    def labels(self, labels: Sequence[str]) -> list[str]:
        if (key := tuple(labels)) not in self._lists:
            self._lists[key] = list(map(self._quoted, key, unique_labels(map(_tidy, key))))
        return self._lists[key]

    def names(self, names: Iterable[str]) -> list[str]:
        """Names of nodes or sets, which may be blank but must not repeat."""
        given = list(names)
        tidy = list(map(_tidy, given))
        unique = iter(unique_labels(filter(None, tidy)))
        return [self._quoted(old, new and next(unique)) for old, new in zip(given, tidy, strict=True)]

    def _quoted(self, label: str, written: str, prose: bool = False) -> str:
        if not (prose or written.isascii()):
            self.beyond_ascii = self.beyond_ascii or written
        if written != label:
            self.changed.append(label)
        return '"' + written.replace('"', '\\"') + '"'

    def warn(self) -> None:
        if parameters := self.game.pool.parameters:
            warn(
                f".{self.ending} cannot hold parameters, so the formulas in {', '.join(parameters)[:80]} "
                "were replaced by their values; .game and .json keep them"
            )
        if self.beyond_ascii:
            warn(f"Gambit 16.7 refuses labels that are not ASCII, such as '{self.beyond_ascii[:40]}'")
        if self.changed:
            warn(
                f"{counted(len(self.changed), 'label')} that Gambit would not accept had to be changed, "
                f"such as {self.changed[0]!r:.40}; .json keeps them"
            )


def _tidy(label: str) -> str:
    return " ".join(printable(label).replace("\\", "/").split()) if label else ""
