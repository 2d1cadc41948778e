"""Files that the user opens and downloads. Only their content travels; a name just picks the format."""

from __future__ import annotations

import base64
import binascii
from collections.abc import Iterator

from subgame.api.loading import as_game, parse
from subgame.api.saving import to_text
from subgame.base.errors import GameError
from subgame.formats.decoding import decode
from subgame.formats.games import FORMATS, format_of, write_game
from subgame.formats.read_as import ReadAs
from subgame.render.pictures.picture import PICTURE_FORMATS
from subgame.web.fields import Fields
from subgame.web.jobs.figures import figure_of
from subgame.web.jobs.games import Described
from subgame.web.jobs.questions import result_of
from subgame.web.messages import Message

_LONGEST_TEXT = 2_000_000  # characters in the editor
_ANSWER_FORMATS = {"txt": "text", "md": "markdown", "tex": "latex", "json": "json"}


def open_file(request: Fields) -> Iterator[Message]:
    """The text for the editor: from a file, a pasted table, or a family of the catalog."""
    if request.part("question").values:
        text = to_text(as_game(Described(request.part("question")).game()))
    else:
        text = _text_of(request)
    if len(text) > _LONGEST_TEXT:
        raise GameError("this game is too large for the editor", "Use the command line.")
    yield {"text": text.removeprefix("format: 1\n")}


def _text_of(request: Fields) -> str:
    name, how = request.get("name", ""), request.part("how")
    if name.lower().endswith(".py"):
        raise GameError(
            "the page never runs Python", "Convert it first: subgame convert rules.py:Name x.game"
        )
    try:
        content = request.get("text", "") or base64.b64decode(request.get("base64", ""), validate=True)
    except (binascii.Error, ValueError):
        raise GameError("the file did not arrive whole", "Open it again.") from None
    if format_of(name) == "game":  # as it is, so that comments stay and errors are marked on their lines
        return content if isinstance(content, str) else decode(content, None)
    read_as = ReadAs(
        zero_sum=how.get("cells", "") == "zero-sum",
        symmetric=how.get("cells", "") == "symmetric",
        decimal=how.get("decimal", "") or None,
        dates=how.get("dates", "") or None,
        sheet=how.get("sheet", "") or None,
    )
    return to_text(parse(content, name, read_as))


def download(request: Fields) -> Iterator[Message]:
    content = _content(request)
    yield {"base64": base64.b64encode(content.encode() if isinstance(content, str) else content).decode()}


def _content(request: Fields) -> str | bytes:
    question, what = request.part("question"), request.choice("what", ("game", "picture", "answer"))
    game = Described(question).game()
    if what == "game":
        ending = request.choice("ending", FORMATS)
        content = write_game(as_game(game), ending)
        if ending in ("csv", "tsv") and isinstance(content, str) and not content.isascii():
            return content.encode("utf-8-sig")  # or Excel would not take it for UTF-8
        return content
    if what == "answer":
        format = _ANSWER_FORMATS[request.choice("ending", _ANSWER_FORMATS)]
        result = result_of(game, question)
        return (result.to_json() if format == "json" else result.render(format)) + "\n"
    solved = None if request.get("bare", False) else result_of(game, question)
    if (figure := figure_of(solved, game, request.part("look"))) is None:
        raise GameError("this game has no picture")
    return figure.picture.to_bytes(request.choice("ending", PICTURE_FORMATS))
