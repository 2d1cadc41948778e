"""Which format a game is in, and the reader or writer for it. Each is imported only when it is needed."""

from __future__ import annotations

import unicodedata
from collections.abc import Callable
from functools import partial
from pathlib import Path, PurePath

from subgame.base.errors import GameError, located
from subgame.base.limits import MAX_FILE_BYTES, MAX_LINES
from subgame.base.voice import command
from subgame.formats.decoding import decode, without_fence
from subgame.formats.files import check_size, read_bytes
from subgame.formats.read_as import PLAIN, ReadAs
from subgame.formats.recognising import recognised
from subgame.formats.warning import warn
from subgame.games.finite import FiniteGame
from subgame.games.game import Game
from subgame.games.table import Table
from subgame.games.tree import Tree

FORMATS = ("game", "efg", "nfg", "json", "csv", "tsv", "xlsx", "md")
SHEET_FORMATS = ("csv", "tsv", "xlsx", "md")
NFG_PAYOFFS = "nfg-payoffs"  # the variant of .nfg with no labels, which alone OpenSpiel reads
_ONLY_READ = ("agg", "bagg", "gam", "gbt", "tex", "xml")
_SAME_AS = {"markdown": "md", "tab": "tsv", "xlsm": "xlsx"}


def format_of(name: str) -> str | None:
    """The format that a file's ending names, if any."""
    ending = PurePath(name).suffix.lower().lstrip(".")
    return ending if ending in FORMATS + _ONLY_READ else _SAME_AS.get(ending)


def format_named(ending: str) -> str:
    """The format to write."""
    kind = ending if ending == NFG_PAYOFFS else format_of(f"game.{ending.lstrip('.')}")
    if kind is None or kind in _ONLY_READ:
        cause = f".{kind} is read, but not written" if kind else f"'{ending}' is not a format for games"
        raise GameError(
            cause if ending else "the name has no ending to pick a format by",
            f"Use one of {', '.join(f'.{known}' for known in FORMATS)}.",
        )
    return kind


def read_game(path: Path, how: ReadAs = PLAIN) -> Game:
    if path.suffix.lower() == ".solution":
        from subgame.formats.holdem_files import solved_spot

        return solved_spot(path)
    data = read_bytes(path)
    with located(str(path)):
        return parse_game(data, format_of(path.name), how)


def parse_game(content: str | bytes, kind: str | None = None, how: ReadAs = PLAIN) -> Game:
    """A game from a file's content, in the format `kind`, or else in the one that it looks like."""
    game = _parse(content, kind, how)
    for name, place in list(game.pool.first_uses.items())[:10]:
        if hint := game.pool.spelling_hint(name):
            warn(f"{place}{': ' * bool(place)}'{name}' was read as a new parameter. {hint}")
    return game


def _parse(content: str | bytes, kind: str | None, how: ReadAs) -> Game:
    check_size(len(content))
    if isinstance(content, bytes) and content.startswith(b"PK\x03\x04"):
        return _read_sheets(content, "xlsx", how)
    text = content.lstrip("\ufeff") if isinstance(content, str) else decode(content, how.encoding)
    if not text or text.isspace():
        raise GameError("it is empty", f"Give a game; {command('list')} shows some to start from.")
    text = without_fence(text)
    kind = recognised(text, kind, how)
    if kind in (*SHEET_FORMATS, "tex", "brackets"):
        return _read_sheets(text, kind, how)
    if kind == "game":
        from subgame.formats import game_reader

        # An accent typed in two ways must not make two players, or two tags.
        return game_reader.read(unicodedata.normalize("NFC", text), how)
    how.require_sheet_free()
    return _reader_of(kind)(text)


def _reader_of(kind: str) -> Callable[[str], Game]:
    if kind in ("json", "efg", "nfg"):
        from subgame.formats import efg, json_reader, nfg

        return json_reader.read if kind == "json" else efg.read if kind == "efg" else nfg.read
    from subgame.formats.foreign import action_graphs, explorer, number_lists, workspace

    readers: dict[str, Callable[[str], Game]] = {
        "agg": partial(action_graphs.read, bayesian=False),
        "bagg": partial(action_graphs.read, bayesian=True),
        "gam": number_lists.read_gam,
        "gbt": workspace.read,
        "lrsnash": number_lists.read_lrsnash,
        "xml": explorer.read,
    }
    return readers[kind]


def _read_sheets(content: str | bytes, kind: str, how: ReadAs) -> FiniteGame:
    from subgame.formats.sheets import reader
    from subgame.formats.sheets.opening import sheets_of

    return reader.read(sheets_of(content, kind, how), how)


def write_game(game: Game, kind: str) -> str | bytes:
    """The content of a file in the format `kind`, with a warning for whatever that cannot hold."""
    content = _write(game, kind)
    lines = content.count("\n") if isinstance(content, str) and kind in ("game", *SHEET_FORMATS) else 0
    if len(content) > MAX_FILE_BYTES or lines > MAX_LINES:
        warn(f"this .{kind} file is over the limits on reading, so subgame will not read it back")
    return content


def _write(game: Game, kind: str) -> str | bytes:
    from subgame.formats import efg, game_writer, json_writer, nfg
    from subgame.formats.sheets import writer

    if game.kind == "rules":
        game = game.finite_form()
    if not isinstance(game, FiniteGame):
        from subgame.formats.game_kinds import module_of

        if kind not in ("game", "json"):
            raise GameError(f".{kind} cannot hold {game.noun}", "Save it as .game or .json.")
        text = module_of(game.kind).write(game)
        return text if kind == "game" else json_writer.write_lines(game, text)
    if game.pool.assumptions and kind not in ("game", "json"):
        warn(f".{kind} cannot hold the assumptions, so they were left out")
    if kind == "game":
        return game_writer.write(game)
    if kind == "json":
        return json_writer.write(game)
    if kind == "efg":
        return efg.write(_tree_for_efg(game))
    if kind == NFG_PAYOFFS:
        return nfg.write_payoffs(_table_for("nfg", game))
    table = _table_for(kind, game)
    return nfg.write(table) if kind == "nfg" else writer.write(table, kind)


def _tree_for_efg(game: FiniteGame) -> Tree:
    from subgame.games.forms import as_tree

    if isinstance(game, Table):
        warn(".efg holds trees, so the table was written as one in which no player sees another's move")
    return as_tree(game)


def _table_for(kind: str, game: FiniteGame) -> Table:
    from subgame.games.forms import normal_form

    if isinstance(game, Table):
        return game
    assert isinstance(game, Tree)
    try:
        table = normal_form(game, reduced=True)
    except GameError as error:
        error.remedy = "Keep it a tree: save it as .game, .efg or .json."
        raise
    warn(f".{kind} holds tables, so the tree was written as its reduced normal form")
    return table
