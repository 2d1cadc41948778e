"""One cell's payoffs, respelled as plain formulas once it is known which mark is the decimal one."""

from __future__ import annotations

import re

from subgame.base.errors import GameError
from subgame.base.labels import counted
from subgame.base.voice import option
from subgame.formats.game_lines import FULL_WIDTH, split, split_suffix
from subgame.formats.sheets.dates import undated
from subgame.formats.sheets.sheet import Numeral

CURRENCY = re.compile("[$€£¥₹]")
_AMOUNT, _UNIT = r"[-−]?[0-9][0-9.,]*+", r"(?i:thousand|[mb]illion|[mb]n|[kmb])\b"
MONEY_WITH_UNIT = re.compile(
    rf"(?:[$€£¥₹] ?{_AMOUNT}|(?<![0-9.,]){_AMOUNT}(?= ?\w+ ?[$€£¥₹](?! ?[0-9]))) ?({_UNIT})"
)
_THOUSANDS = {"k": 1000, "t": 1000, "m": 10**6, "b": 10**9}
_INTEGERS = re.compile(r"-?[1-9][0-9]{0,17}|0")
_SEPARATING_COMMA = r"(?<![0-9]),|,(?![0-9])"
_DIGIT_GROUPS = re.compile(r"(?<![\w.])[0-9]+(?:[.,'’\s][0-9]+)+")
_WRITTEN = {
    "point": re.compile(r"([0-9]+|[1-9][0-9]{0,2}(?:[,'’\s][0-9]{3})+)(?:\.([0-9]+))?"),
    "comma": re.compile(r"([0-9]+|[1-9][0-9]{0,2}(?:[.'’\s][0-9]{3})+)(?:,([0-9]+))?"),
}
_MIXED_FRACTION = re.compile(r"([-+]?)([0-9]+)(?:\s+([0-9]+/[0-9]+)|\s*([½⅓⅔¼¾]))")
_NO_VALUE = re.compile(
    r"n/a|n\.a\.?|na|null|none|nil|true|false|wahr|falsch|vrai|faux|tbd|missing|[-—?.]+|#.*|err:\d+",
    re.IGNORECASE,
)


def payoffs_in(text: str, count: int, mark: str, dates: str | None = None) -> list[str]:
    """`count` formulas, or a GameError if the cell cannot be read as so many with this decimal mark."""
    text = text if text.isascii() else text.translate(FULL_WIDTH)
    pieces: list[str] = [text] if isinstance(text, Numeral) else pieces_of(text, count, mark)
    if len(pieces) != count or not (isinstance(text, Numeral) or all(map(_INTEGERS.fullmatch, pieces))):
        pieces = [_respelled(piece, mark, dates) for piece in pieces]
    if len(pieces) == count:
        return pieces
    if count == 1:
        remedy = (
            f"With {option('zero-sum')}, {option('symmetric')}, or a matrix or column for each player, a "
            "cell holds one number."
        )
    elif len(pieces) == 1 and count == 2:
        remedy = (
            f"Write both, like 3; 4. For one number a cell, give {option('zero-sum')} or "
            f"{option('symmetric')}."
        )
        if isinstance(text, Numeral) and "." in text:
            remedy += " A spreadsheet with decimal commas turns the pair 3,4 into one number."
    else:
        remedy = "Give one to each player. Beside decimal commas, separate them like 3,5; 4."
    raise GameError(f"'{text[:40]}' holds {counted(len(pieces), 'payoff')}, not {count}", remedy)


def pieces_of(text: str, count: int, mark: str) -> list[str]:
    """A cell cut at its semicolons, or else at its commas: between digits too, if that is needed."""
    before, inside = split_suffix(text, "[" if text.startswith("[") else "(")
    bracketed = not before and inside is not None and len(split(inside, "[,;|]")) > 1
    text = inside if bracketed and inside else text
    if len(pieces := split(text, "[;|]")) > 1:
        return pieces
    pieces = split(text, _SEPARATING_COMMA)
    if len(pieces) < count and (mark == "point" or bracketed):
        finer = split(text, ",")
        if not any(re.match("0[0-9]", piece) for piece in finer):  # 1,000 is not 1 and 0
            return finer
    if bracketed and len(pieces) == 1:
        return split(text, ",")
    return pieces


def _respelled(piece: str, mark: str, dates: str | None) -> str:
    if piece.startswith("="):
        raise GameError(
            f"the formula {piece[:40]} has not been calculated",
            "Open the file in a spreadsheet program, recalculate it all and save it; or type the number.",
        )
    if _NO_VALUE.fullmatch(piece):
        raise GameError(f"'{piece[:40]}' is not a payoff", "Write a number, 0 included.")
    if isinstance(piece, Numeral):
        return piece
    piece = MONEY_WITH_UNIT.sub(lambda sum_: f"{sum_[0].removesuffix(sum_[1])}*{unit_size(sum_[1])}", piece)
    piece = CURRENCY.sub("", undated(piece, dates)).replace("−", "-").replace("–", "-")
    piece = piece.rstrip("*").strip()  # a star marks a best reply
    if re.fullmatch(r"\([0-9.,]+\)", piece):
        raise GameError(f"{piece[:40]} may mean a loss, as in accounts", "Write it with a minus, or bare.")
    if re.fullmatch(r"[0-9]+(?:-[0-9]+)+", piece):
        raise GameError(f"'{piece[:40]}' may be a score, a range or a difference", "Write a pair like 3; 1.")
    if re.fullmatch(r"[-+]?[0-9.,/]+\s+[-+][0-9.,/]+", piece):
        raise GameError(f"'{piece[:40]}' may be two payoffs or a sum", "Write a pair like 3; -1.")
    if mixed := _MIXED_FRACTION.fullmatch(piece):
        return f"{mixed[1]}({mixed[2]} + {mixed[3] or mixed[4]})"
    if re.search(r"\b(?:min|max)\s*\(", piece) and (mark == "point" or not re.search("[0-9],[0-9]", piece)):
        return piece
    return _DIGIT_GROUPS.sub(lambda match: _plain_decimal(match[0], mark), piece)


def unit_size(unit: str) -> int:
    return _THOUSANDS[unit[0].lower()]


def _plain_decimal(digits: str, mark: str) -> str:
    if not (match := _WRITTEN[mark].fullmatch(digits)):
        raise GameError(
            f"'{digits[:40]}' is not a number with a decimal {mark}",
            "Use one decimal mark throughout, and put ; or , between payoffs.",
        )
    return re.sub("[^0-9]", "", match[1]) + (f".{match[2]}" if match[2] else "")
