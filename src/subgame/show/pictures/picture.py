"""A finished picture, and the formats it can be had in."""

from __future__ import annotations

import os
from pathlib import Path

from subgame.formats.files import write_atomically
from subgame.model.errors import GameError, located
from subgame.show.pictures.scene import Scene
from subgame.show.pictures.svg import to_svg

PICTURE_FORMATS = ("svg", "png", "pdf", "tex", "tikz")


class Picture:
    """What `draw` returns. It displays itself in Jupyter."""

    def __init__(self, scene: Scene) -> None:
        self._scene = scene

    def to_svg(self) -> str:
        return to_svg(self._scene)

    def to_bytes(self, format: str) -> bytes:
        """The content of a file with this ending: svg, png, pdf, or tex or tikz for TikZ."""
        if format == "svg":
            return self.to_svg().encode()
        if format in ("tex", "tikz"):
            from subgame.show.pictures.tikz import to_tikz

            return to_tikz(self._scene).encode()
        if format in ("png", "pdf"):
            from subgame.show.pictures.raster import to_image

            return to_image(self._scene, format)
        raise GameError(
            f"a picture cannot be written as '{format}'", f"Use one of: {', '.join(PICTURE_FORMATS)}."
        )

    def save(self, path: str | os.PathLike[str]) -> None:
        """The ending of the path picks the format."""
        with located(os.fspath(path)):
            content = self.to_bytes(Path(path).suffix.lower().lstrip("."))
        write_atomically(Path(path), content)

    def _repr_svg_(self) -> str:
        return self.to_svg()

    def __repr__(self) -> str:
        return f"<Picture {self._scene.title!r}>"
