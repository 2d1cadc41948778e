"""How results and games display themselves. The work is done in `show`, imported only when asked."""

from __future__ import annotations

import importlib
import json
from typing import Any, ClassVar


class Shown:
    """Anything that a function in `show` can turn into blocks of a document."""

    # "module.function" inside subgame.show; it takes the object and returns a list of blocks.
    _shown_by: ClassVar[str]

    def render(self, format: str = "text") -> str:
        """This object as "text", "markdown", "latex" or "html"."""
        return importlib.import_module("subgame.show.render").render(self, format)

    def __str__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        return importlib.import_module("subgame.show.notebook").notebook_html(self)


class Step(Shown):
    """One piece of working, recorded by the algorithm that did it. Subclasses are frozen dataclasses."""


class Report(Shown):
    """The result of a command, which also has a JSON form."""

    def to_dict(self) -> dict[str, Any]:
        raise NotImplementedError

    def to_json(self) -> str:
        """The document that `--json` prints."""
        return json_text(self.to_dict())


def json_text(document: object) -> str:
    # ASCII escapes keep control characters off the terminal, whatever its encoding.
    return json.dumps(document, allow_nan=False)
