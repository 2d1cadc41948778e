"""The blocks that every result is turned into, and that each output format renders."""

from __future__ import annotations

import importlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from subgame.model.display import Shown


@dataclass(frozen=True)
class Span:
    text: str
    style: Literal["bold", "underline", "strike"]


# Always plain text: escaping is the renderer's job.
Text = str | Span | tuple[str | Span, ...]


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: Text


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Text]


@dataclass(frozen=True)
class Equations:
    """Lines of arithmetic, set apart and never wrapped."""

    lines: Sequence[str]


@dataclass(frozen=True)
class Grid:
    """A table. With `row_labels`, the first column names the rows, as in a payoff table."""

    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    row_labels: bool = False


Block = Heading | Paragraph | Bullets | Equations | Grid


def pieces(text: Text) -> tuple[str | Span, ...]:
    return text if isinstance(text, tuple) else (text,)


def plain(text: Text) -> str:
    return "".join(piece if isinstance(piece, str) else piece.text for piece in pieces(text))


def blocks_of(shown: Shown) -> list[Block]:
    """The blocks of a game, a report or a step, from the function that its class names."""
    module, _, function = shown._shown_by.rpartition(".")
    return list(getattr(importlib.import_module(f"subgame.show.{module}"), function)(shown))
