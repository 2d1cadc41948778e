"""A finished picture, and the formats it can be had in."""

from __future__ import annotations

import os
from collections.abc import Callable
from pathlib import Path

from subgame.base.errors import GameError, located
from subgame.base.labels import printable
from subgame.base.writing import write_atomically
from subgame.render.pictures.scene import Scene
from subgame.render.pictures.svg import to_svg

PICTURE_FORMATS = ("svg", "png", "pdf", "tex", "tikz", "txt")


def picture_format(path: str | os.PathLike[str]) -> str:
    """The format that the ending of a path picks."""
    with located(os.fspath(path)):
        return _known(Path(path).suffix.lower().lstrip("."))


def _known(format: str) -> str:
    if format not in PICTURE_FORMATS:
        endings = ", ".join(f".{ending}" for ending in PICTURE_FORMATS)
        raise GameError(f"a picture cannot be written as '.{format}'", f"Use one of: {endings}.")
    return format


class Picture:
    """What `draw` returns. It displays itself in Jupyter.

    Examples:
        >>> subgame.draw("entry").save("entry.svg")
        >>> subgame.draw("entry").title
        'Game tree: Market entry'
    """

    def __init__(self, scene: Scene, text: str | None = None) -> None:
        self._scene, self._text = scene, text

    @property
    def title(self) -> str:
        """What the picture shows, for those who cannot see it."""
        return self._scene.title

    def to_svg(self) -> str:
        return to_svg(self._scene)

    def to_text(self) -> str:
        """A tree or a table in characters."""
        if self._text is None:
            raise GameError(
                "this picture has no form in characters", "Write it to a file, such as picture.svg."
            )
        return "\n".join(map(printable, self._text.split("\n")))

    def to_bytes(self, format: str) -> bytes:
        """The content of a file with this ending: svg, png, pdf, txt, or tex or tikz for TikZ."""
        if _known(format) == "txt":
            return f"{self.to_text()}\n".encode()
        if format == "svg":
            return self.to_svg().encode()
        if format in ("tex", "tikz"):
            from subgame.render.pictures.tikz import to_tikz

            return to_tikz(self._scene).encode()
        from subgame.render.pictures.raster import to_image

        return to_image(self._scene, format)

    def save(self, path: str | os.PathLike[str]) -> None:
        """The ending of the path picks the format."""
        write_atomically(Path(path).expanduser(), self.to_bytes(picture_format(path)))

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return f"<Picture {self.title!r}>"


Kinds = dict[str, Callable[[], Picture]]
