"""Tables whose columns are set apart by spaces alone, as in an e-mail or a printout."""

from __future__ import annotations

import re
from itertools import groupby

from subgame.formats.game_header import ASSUMPTION
from subgame.formats.game_lines import cleaned, is_rule, numbered_lines, split

# Wide gaps are tried first, so that a label may have two words. A gap beside a comma is inside a pair.
GAPS = (r"(?<![,;\s])(?:\s{2,}+|\t)(?![,;])", r"(?<![,;\s])\s++(?![,;])")
_PAYOFFS = re.compile(r"[,;]\s*\S|\bthen\s")
_GOES_ON = re.compile(r"\s*+(?:(?:title|description)\s*:|players\s*:\s*$)", re.IGNORECASE)
_NO_ROW = re.compile(rf"\s*+(?:$|#|let\s|{ASSUMPTION})|.*[:：]", re.IGNORECASE)


def with_bars(text: str) -> str:
    """A .game file in which every row of a table starts with a bar. Lines keep their numbers."""
    lines: list[str] = []
    for may_be_rows, run in groupby((line for _, line in numbered_lines(text)), _may_be_a_row):
        own = list(run)
        goes_on = lines and _GOES_ON.match(lines[-1]) and all(line[:1].isspace() for line in own)
        lines += _barred(own) if may_be_rows and not goes_on else own
    return "\n".join(lines)


def _may_be_a_row(line: str) -> bool:
    return not _NO_ROW.match(line)


def _barred(lines: list[str]) -> list[str]:
    """These lines with bars, if a gap cuts them into a heading and equally long rows of payoffs."""
    texts = {k: cleaned(line).strip() for k, line in enumerate(lines) if not is_rule(line)}
    if len(texts) < 2 or all(text.startswith("|") for text in texts.values()):
        return lines
    indents = [lines[k].removesuffix(lines[k].lstrip()) for k in texts]
    margin = min(indents[1:], key=len)
    for gap in (r"\|",) if any("|" in text for text in texts.values()) else GAPS:
        heading, *body = (split(text.removesuffix("|"), gap) for text in texts.values())
        if heading[0] and (len(heading) < len(body[0]) or len(indents[0]) > max(map(len, indents[1:]))):
            heading.insert(0, "")
        alike = all(len(row) == len(heading) > 2 and _PAYOFFS.search(row[-1]) for row in body)
        if alike and not any(map(_PAYOFFS.search, [heading[-1], *(row[0] for row in body)])):
            rows = dict(zip(texts, [heading, *body], strict=True))
            return [f"{margin}| {' | '.join(rows[k])} |" if k in rows else "" for k in range(len(lines))]
    return lines
