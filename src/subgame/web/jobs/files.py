"""Files that the user opens and downloads. Only their content travels; a name just picks the format."""

from __future__ import annotations

import base64
import binascii
import warnings
from collections.abc import Iterator

from subgame.api.loading import as_game, parse
from subgame.api.saving import to_text
from subgame.base.errors import GameError
from subgame.base.voice import TerminalVoice, option, speaking
from subgame.formats.decoding import decode
from subgame.formats.games import FORMATS, format_of, write_game
from subgame.formats.read_as import ReadAs
from subgame.formats.sheets.opening import sheets_of
from subgame.formats.sheets.reader import with_payoffs
from subgame.formats.warning import warn
from subgame.games.game import Game
from subgame.games.table import Table
from subgame.render.pictures.picture import PICTURE_FORMATS
from subgame.render.words import abridged
from subgame.web.fields import Fields
from subgame.web.jobs.figures import figure_at, figure_of
from subgame.web.jobs.games import Described, cell_texts, fits_grid
from subgame.web.jobs.offers import Offer, offer_for
from subgame.web.jobs.questions import result_of
from subgame.web.jobs.steps import pages_of
from subgame.web.messages import Message

_LONGEST_TEXT = 2_000_000  # characters in the editor
_ANSWER_FORMATS = {"txt": "text", "md": "markdown", "tex": "latex", "json": "json"}


def open_file(request: Fields) -> Iterator[Message]:
    """The text for the editor: from a file, a pasted table, or a family of the catalog."""
    if request.part("question").values:
        opened: Game | str = as_game(Described(request.part("question")).game())
    else:
        opened = _opened(request)
    text = opened if isinstance(opened, str) else to_text(opened)
    if len(text) > _LONGEST_TEXT:
        raise GameError("this game is too large for the editor", "Use the command line.")
    payoffs = cell_texts(opened) if isinstance(opened, Table) and _is_only_payoffs(opened) else None
    yield {"text": text.removeprefix("format: 1\n"), "payoffs": payoffs}


def _is_only_payoffs(table: Table) -> bool:
    """Whether it could go into the grid under the names that are there, since its own are just numbers."""
    numbered = tuple(tuple(str(k + 1) for k in range(size)) for size in table.shape)
    return fits_grid(table) and tuple(table.strategies) == numbered


def _opened(request: Fields) -> Game | str:
    name, how = request.get("name", ""), request.part("how")
    if name.lower().endswith(".py"):
        raise GameError(
            "the page never runs Python", "Convert it first: subgame convert rules.py:Name x.game"
        )
    try:
        content = request.get("text", "") or base64.b64decode(request.get("base64", ""), validate=True)
    except (binascii.Error, ValueError):
        raise GameError("the file did not arrive whole", "Open it again.") from None
    # As it is, so that comments stay and errors are marked on their lines.
    if format_of(name) == "game" and not how.get("cells", ""):
        return content if isinstance(content, str) else decode(content, None)
    read_as = ReadAs(
        zero_sum=how.get("cells", "") == "zero-sum",
        symmetric=how.get("cells", "") == "symmetric",
        decimal=how.get("decimal", "") or None,
        dates=how.get("dates", "") or None,
        sheet=how.get("sheet", "") or None,
        payoff_columns=how.get("payoff-columns", "") or None,
    )
    game = parse(content, name, read_as)
    if format_of(name) == "xlsx" and read_as.sheet is None:
        _warn_of_several_sheets(content)
    return game


def _warn_of_several_sheets(content: str | bytes) -> None:
    with warnings.catch_warnings(action="ignore"):
        names = [f"'{sheet.name}'" for sheet in with_payoffs(sheets_of(content, "xlsx"))]
    if len(names) > 1:
        warn(
            f"the sheets {abridged(names, 6)} were read together as one game; if each is a game of its "
            f"own, open the file again and name one under {option('sheet')}"
        )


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
    offer = offer_for(game, question)
    with speaking(offer.voice(question.get("view", ""))):
        return _answer(game, offer, request) if what == "answer" else _picture(game, offer, request)


def _answer(game: Game, offer: Offer, request: Fields) -> str:
    question, format = request.part("question"), _ANSWER_FORMATS[request.choice("ending", _ANSWER_FORMATS)]
    result = result_of(game, question, offer)
    if format == "json":
        return result.to_json() + "\n"
    if not request.get("handout", False):
        return result.render(format) + "\n"
    with speaking(TerminalVoice()):  # a handout finds the hints by how the terminal spells them
        result = result_of(game, Fields({**question.values, "handout": True}), offer)
        return result.render(format, handout=True) + "\n"


def _picture(game: Game, offer: Offer, request: Fields) -> bytes:
    look = request.part("look")
    if request.get("bare", False):
        figure = figure_of(None, game, look)
    else:
        result = result_of(game, request.part("question"), offer)
        figure = figure_at(pages_of(result) if look.get("stepped", False) else [], result, game, look)
    if figure is None:
        raise GameError("this game has no picture")
    return figure.picture.to_bytes(request.choice("ending", PICTURE_FORMATS))
