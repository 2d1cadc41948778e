"""What every game, result and step can do: present itself as a document, as pictures and as rows.

A subclass imports its presenter inside the method, so that a command loads only what it shows.
"""

from __future__ import annotations

import json
from collections.abc import Iterable
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from subgame.base.errors import GameError
from subgame.render.document import Block
from subgame.render.formats import render
from subgame.render.notation import PLAIN, Notation
from subgame.render.pictures.style import Style

if TYPE_CHECKING:
    from subgame.render.pictures.picture import Kinds
    from subgame.render.rows import Row

SCHEMA = 1


class Shown:
    """Anything that can be set as a document."""

    def blocks(self) -> list[Block]:
        raise NotImplementedError

    def pictures(self, style: Style) -> Kinds:
        """The pictures that can be had, by kind. The first is the one drawn by default."""
        return {}

    def render(self, format: str = "text", handout: bool = False) -> str:
        """This object as "text", "markdown", "latex" or "html".

        A `handout` leaves out the hints on options and commands, and the notes on the method.
        """
        return render(self._document(handout), format, self._notation)

    def _document(self, handout: bool) -> list[Block]:
        if not handout:
            return self.blocks()
        from subgame.render.handout import handout_blocks

        return handout_blocks(self.blocks(), getattr(self, "stopped", None))

    @property
    def _notation(self) -> Notation:
        """That of the game which this is about."""
        game = getattr(self, "game", None)
        return game._notation if isinstance(game, Shown) else PLAIN

    def __str__(self) -> str:
        return self.render()

    @property
    def _illustrated(self) -> bool:
        """Whether a notebook should show the picture under the text."""
        return (game := getattr(self, "game", None)) is not None and game.is_drawable

    def _repr_html_(self) -> str:
        from subgame.render.notebook import image_html

        html = self.render("html")
        with suppress(GameError):  # as for a population of four strategies: the text stands alone
            if self._illustrated and (painter := next(iter(self.pictures(Style()).values()), None)):
                html += image_html(painter())
        return html


class Step(Shown):
    """One piece of working, recorded by the algorithm that did it. Subclasses are frozen dataclasses."""


class Report(Shown):
    """The result of a command, which also has a JSON form."""

    def to_dict(self) -> dict[str, Any]:
        raise NotImplementedError

    def to_json(self) -> str:
        """The document that `--json` prints."""
        return json_text(self.to_dict())

    def rows(self, by_label: bool = True) -> Iterable[Row]:
        """The rows of a tidy table. `by_label` allows columns that are named after strategies."""
        from subgame.render.rows import document_rows

        return document_rows(self.to_dict(), by_label)


def json_text(document: object) -> str:
    # ASCII escapes keep control characters off the terminal, whatever its encoding.
    return json.dumps(document, allow_nan=False)
