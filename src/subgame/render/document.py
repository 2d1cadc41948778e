"""The blocks that every result is turned into, and that each output format renders."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Literal

from subgame.base.expressions import Expression


@dataclass(frozen=True)
class Span:
    text: str
    style: Literal["bold", "underline", "strike"]


@dataclass(frozen=True)
class Math:
    """A formula, which LaTeX and HTML set as mathematics, and other formats print as it was written."""

    formula: Expression

    @property
    def text(self) -> str:
        return self.formula.text


# Never marked up: escaping is the renderer's job.
Piece = str | Span | Math
Text = Piece | tuple[Piece, ...]


@dataclass(frozen=True)
class Heading:
    text: str
    level: int = 2


@dataclass(frozen=True)
class Paragraph:
    text: Text


@dataclass(frozen=True)
class Aside(Paragraph):
    """A note on how the solver went about it, which a handout leaves out."""


@dataclass(frozen=True)
class Bullets:
    items: Sequence[Text]


@dataclass(frozen=True)
class Equations:
    """Lines of arithmetic, set apart and never wrapped."""

    lines: Sequence[Text]


@dataclass(frozen=True)
class Grid:
    """A table. With `row_labels`, the first column names the rows, as in a payoff table."""

    header: Sequence[Text]
    rows: Sequence[Sequence[Text]]
    row_labels: bool = False


Block = Heading | Paragraph | Bullets | Equations | Grid


def pieces(text: Text) -> tuple[Piece, ...]:
    return text if isinstance(text, tuple) else (text,)


def plain(text: Text) -> str:
    return "".join(piece if isinstance(piece, str) else piece.text for piece in pieces(text))


def rewritten(block: Block, change: Callable[[Text], Text]) -> Block:
    """The block with every text in it changed."""
    match block:
        case Bullets(texts) | Equations(texts):
            return type(block)(list(map(change, texts)))
        case Grid(header, rows, row_labels):
            return Grid(list(map(change, header)), [list(map(change, row)) for row in rows], row_labels)
    return replace(block, text=change(block.text))  # type: ignore[arg-type]


def joined(parts: Iterable[Piece], joint: str) -> Text:
    """As `joint.join`, and a plain string unless a part is more than that."""
    listed = [piece for part in parts for piece in (joint, part)][1:]
    return plain(tuple(listed)) if all(isinstance(piece, str) for piece in listed) else tuple(listed)
