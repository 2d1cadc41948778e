"""Which format a text is in. A program's own marks are believed before the file's ending."""

from __future__ import annotations

import math
import re

from subgame.base.errors import GameError
from subgame.base.numbers import NUMBER
from subgame.base.voice import option
from subgame.formats.read_as import ReadAs
from subgame.formats.warning import warn

LATEX_TABLE = r"\\begin\s*\{(array|tabular[x*]?|[pbBvV]?(?:small)?matrix\*?|game)\}"

_MARKS = {
    "efg": r"(?i)EFG\s+\d\s+[RD]\b",
    "nfg": r"(?i)NFG\s+\d\s+[RD]\b",
    "gbt": r"(?:<\?xml[^>]*>\s*)?<gambit:document\b",
    "xml": r"<\?xml\s|(?:<!--[^>]*>\s*)*<(?:gte|extensiveForm|strategicForm)\b",
    "agg": r"#AGG\s+(?:#[^\r\n]*+\s*+)*+\d+\s",
    "bagg": r"#BAGG\s+(?:#[^\r\n]*+\s*+)*+\d+\s",
}
_NOT_READ = {
    r"^level -?[0-9.]+ node \w": ("a drawing for gtdraw (.ef)", "Give the tree as .efg, .xml or .game."),
    r"^node \S+ (?:chance actions|player \d+ actions|leaf payoffs) ": (
        "a game for LiteEFG, whose ending .game is also subgame's",
        "Give the tree as .efg, or open the game that it was made from with openspiel:NAME.",
    ),
    r"^H-representation\s*$": (
        "a polytope, as older versions of lrsnash took in pairs",
        "Give the file that it was made from: the two sizes, and then the two matrices.",
    ),
}
_DECLARATION = re.compile(r"^[ \t]*+players[ \t]*:|^(?:game[ \t]*:|format[ \t]*:[ \t]*\d)", re.I | re.M)
_TREE_LINE = re.compile(r"^(?:assume [^\r\n|]*[<>]|[^\r\n,;|]{1,200}:[ \t]*\r?\n[ \t]+\S)", re.I | re.M)
_MARKDOWN_ROW = re.compile(r"^[ \t]*\||^[ :]*-+[ :]*\|", re.MULTILINE)
_MATRIX = re.compile(r'^[^\r\n|,;"\[]*+\[\s*+(?:#[^\r\n]*+\s*+)?\[(?![^\W\d]{3,}[\] ])', re.MULTILINE)


def recognised(text: str, ending: str | None, how: ReadAs) -> str:
    """The name of a format: that of a program's mark, else of the ending, else what the text looks like."""
    start = re.sub("\r\n?", "\n", text[:100_000]).lstrip()
    if marked := next((kind for kind, mark in _MARKS.items() if re.match(mark, start)), None):
        return marked
    declared, barred = _DECLARATION.search(start), _MARKDOWN_ROW.search(start)
    is_object = re.match(r'\{\s*["}\[]|\[\s*["}]', start)
    if ending in (None, "game", "json", "md", "csv", "tsv") and not (declared or barred or is_object):
        for pattern, (what, remedy) in _NOT_READ.items():
            if re.search(pattern, start, re.MULTILINE):
                raise GameError(f"this is {what}, which is not read", remedy)
        if re.search(LATEX_TABLE, start):
            return "tex"
        if _MATRIX.search(start):
            return "brackets"
        if numbers := _number_list(text, how):
            return numbers
    if ending and ending != "xlsx":
        return ending
    if is_object:
        return "json"
    if declared or _TREE_LINE.search(start):
        return "game"
    return "md" if barred else "csv" if re.search(r"[,;\t]|[0-9] +-?[0-9]", start) else "game"


def _number_list(text: str, how: ReadAs) -> str | None:
    """'gam' or 'lrsnash', if the text starts with sizes and goes on with as many numbers as they call for."""
    if not (top := re.match(r"\s*+([1-9][0-9]{0,6})(?:[ \t]++([1-9][0-9]{0,6}))?[ \t]*+[\r\n]", text)):
        return None
    rest = text[top.end() :]
    if not re.fullmatch(rf"(?:\s*+{NUMBER.pattern}(?!\S))++\s*+", rest.replace("−", "-")):
        return None
    widths = [len(line.split()) for line in text.strip().splitlines()[1:]]
    if top[2] is None:
        sizes = rest.split(maxsplit=min(int(top[1]), 100))[:-1]
        whole = len(sizes) == int(top[1]) and all(size.isdigit() and len(size) < 8 for size in sizes)
        return "gam" if whole and sum(widths) == len(sizes) * (1 + math.prod(map(int, sizes))) else None
    rows, columns = int(top[1]), int(top[2])
    if sum(widths) != 2 * rows * columns:  # with the sizes set apart, the reader says what is missing
        return "lrsnash" if widths[0] == 0 and widths.count(0) == 2 and columns in widths else None
    if set(widths) <= {0, 2} and columns != 2:  # then the first line is a row like the others
        return None
    if how.one_number and set(widths) == {2}:
        warn(
            "the first line was read as payoffs; if it gives the sizes, as for lrsnash, leave out "
            f"{option('zero-sum' if how.zero_sum else 'symmetric')}"
        )
        return None
    return "lrsnash"
