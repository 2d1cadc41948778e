"""The tables of a LaTeX text, each as a sheet: array, tabular, the matrices, and sgame's game."""

from __future__ import annotations

import re
import unicodedata
from contextlib import suppress

from subgame.base.budget import report_progress
from subgame.base.errors import GameError
from subgame.formats.recognising import LATEX_TABLE
from subgame.formats.sheets.layout import is_tuple
from subgame.formats.sheets.sheet import Sheet, check_extent

_INSIDE = r"(?:[^{}]|\{(?:[^{}]|\{[^{}]{0,200}+\}){0,200}+\}){0,500}+"  # braces up to three deep
_SKIPPED, _ARGUMENT, _OPTION = rf"\s*+\{{{_INSIDE}\}}", rf"\s*+\{{({_INSIDE})\}}", r"(?:\s*+\[[^\]]{0,99}\])?"
_PREAMBLES = {
    "array": _OPTION + _SKIPPED,
    "tabular": _OPTION + _SKIPPED,
    "tabularx": _SKIPPED + _OPTION + _SKIPPED,
    "tabular*": _SKIPPED + _OPTION + _SKIPPED,
    "game": rf"{_SKIPPED}{_SKIPPED}((?:\s*+\[[^\]]{{0,500}}\]){{0,3}})",
}
_ROW_END = re.compile(r"(?:\\\\\*?|\\tabularnewline\b|\\cr\b)(?:\[[-0-9. ]+[a-z]{2}\])?")
_SPAN = re.compile(r"\\multicolumn\s*\{([0-9]{1,3})\}")
_LAYOUT_ONLY = re.compile(
    rf"\\(?:c(?:midrule(?:\(\w*\))?|line)|hhline|noalign|[hv]?phantom|[hv]space\*?|label|begin|end"
    rf"|(?:cell|row|text)?color{_OPTION}|rotatebox{_OPTION}|(?:multicolumn|multirow{_OPTION}){_SKIPPED}){_SKIPPED}"
    r"|\\multirow\s*\{-?[0-9]+\}\*"
    r"|\\(?:h(?:dash)?line|(?:top|mid|bottom)rule|left|right|[bB]igg?[lr]?|displaystyle|centering|q?quad|hfill"
    r"|text(?:bf|it|rm|sf|tt|sc)?|math(?:bf|it|rm|sf|tt)|bf|it|rm|bm|boldsymbol|emph|[mf]box|boxed|underline"
    r"|overline|ul|small|large)(?![A-Za-z])|(?<!\\)\$|\\[()\[\]!]"
)
_FRACTION = re.compile(
    rf"(?:([0-9]{{1,20}}) ?)?\\(?:[dtcs]|nice)?frac(?:{_ARGUMENT}|\s*(\w))(?:{_ARGUMENT}|\s*(\w))"
)
_SIGNS = {"cdot": "*", "times": "*", "ast": "*", "star": "*", "backslash": "\\ ", "textbackslash": "\\ "}
_SIGNS |= {
    "lambda": "λ",
    "varepsilon": "ε",
    "ell": "ℓ",
    "pounds": "£",
    "euro": "€",
    "min": "min",
    "max": "max",
}


def read(text: str) -> list[Sheet]:
    """Of tables inside tables, only the inner ones."""
    check_extent(text.count("\\\\"), text.count("&") + text.count("\\>") + sum(map(int, _SPAN.findall(text))))
    text = re.sub(r"(\\.)|%[^\r\n]*", lambda found: found[1] or "", text)
    openings = list(re.finditer(LATEX_TABLE, text))
    tables, around, end = [], [], 0
    for opening, following in zip(openings, [*openings[1:], None], strict=False):
        stop = following.start() if following else len(text)
        body, closing, _ = text[opening.end() : stop].partition(f"\\end{{{opening[1]}}}")
        if closing:
            tables.append((opening[1], body))
            around.append(text[end : opening.start()])
            end = opening.end() + len(body) + len(closing)
        elif not following:
            line = text.count("\n", 0, opening.start()) + 1
            raise GameError(f"{opening[0]} is never ended", f"Add \\end{{{opening[1]}}}.", line=line)
    if not tables:
        raise GameError("there is no table in this LaTeX", "Give an array, tabular, bmatrix or game.")
    around.append(text[end:])
    sheets = []
    for k, caption in enumerate(_captions(text, around)):
        bracketed = re.search(r"\\left\s*[(\[]\s*$", around[k][-40:]) is not None
        sheets.append(sheet := _sheet(*tables[k], caption, bracketed or tables[k][0][0] in "pbBvV"))
        if sheet.bare and _is_worked_on(around[k], around[k + 1]):
            raise GameError("this matrix is scaled or transposed", "Give the result.", sheet.place(1))
    return sheets


def _captions(text: str, around: list[str]) -> list[str]:
    """One for each table: the \\caption commands, or else the short lines before or after them all."""
    if len(given := re.findall(rf"\\(?:sub)?caption\*?{_ARGUMENT}", text)) == len(around) - 1:
        return list(map(_plain, given))

    def short_lines(gap: str) -> list[str]:
        lines = [_plain(line).strip("=:,.()[] ") for line in re.split(r"[\r\n]|\\\\", gap) if len(line) < 200]
        return [line for line in lines if line and "\\" not in line and len(line.split()) < 8] or [""]

    lines = list(map(short_lines, around))
    before, after = [own[-1] for own in lines[:-1]], [own[0] for own in lines[1:]]
    return after if all(after) and not all(before) else before


def _is_worked_on(before: str, after: str) -> bool:
    last = _plain(re.split(r"[=\r\n$]|\\\[", before[-200:])[-1])
    return bool(
        re.fullmatch(r"[-0-9./*() ]*[-0-9*)] ?[(\[]?", last) or re.match(r"\s*(\\right.)?\s*[\^']", after)
    )


def _sheet(environment: str, body: str, caption: str, bracketed: bool) -> Sheet:
    preamble, corner = re.match(_PREAMBLES.get(environment, ""), body), ""
    if preamble is None:
        raise GameError(
            f"the {environment} does not say what columns it has", "Write it like {c|cc} or {2}{2}."
        )
    if environment == "game":
        words = [_plain(word) for word in re.findall(r"\[([^\]]*)\]", preamble[1])]
        caption = words.pop() if len(words) % 2 else caption
        corner = " \\ ".join(words) if all(words) else ""
    rows = []
    for row in _ROW_END.split(body[preamble.end() :]):
        report_progress("reading the table")
        cells: list[str] = []
        for cell in re.split(r"(?<!\\)&" + r"|\\>" * (environment == "game"), row):
            cells += [_plain(cell), *[""] * (int(span[1]) - 1 if (span := _SPAN.search(cell)) else 0)]
        rows += [cells] if any(cells) else []
    if corner and rows:
        rows[0][0] = corner
    bare = bool(rows) and all(map(all, rows)) and (bracketed or is_tuple(rows[0][0]))
    sheet = Sheet(delimiter="&", name=caption, bare=bare)
    sheet.add(0, [] if bare else [caption])
    for number, cells in enumerate(rows, 1):
        sheet.add(number, cells)
    return sheet


def _plain(text: str) -> str:
    """Without markup. A command that is not known stays, so that it cannot pass for a number."""
    if not re.search(r"[\\${~^]", text):
        return " ".join(text.split())
    text = _LAYOUT_ONLY.sub("", text)
    text = re.sub(rf"\\(?:diagbox|backslashbox){_OPTION}{_ARGUMENT}{_ARGUMENT}", r"\1 \\backslash \2", text)
    for _ in range(4):  # fractions may nest
        text = _FRACTION.sub(_fraction, text)
    text = re.sub(r"\\[,;: >]|~", " ", text)
    text = re.sub(r"\\([A-Za-z]{1,20}+)|\\([%$&_#])", _symbol, text)
    text = re.sub(r"\^\{?(\*+)\}?", r"\1", text)
    text = re.sub(r"\^\{([^{}]{0,200})\}", r"^(\1)", text)
    return " ".join(re.sub("[{}]", "", text).split())


def _fraction(found: re.Match[str]) -> str:
    whole, top, bottom = (
        found[1] or "",
        (found[2] or found[3] or "").strip(),
        (found[4] or found[5] or "").strip(),
    )
    if not (re.fullmatch("-?[0-9]+", top) and bottom.isdigit()):
        return f"{whole}{'*' * bool(whole)}(({top})/({bottom}))"
    if whole:
        return f"({whole} + {top}/{bottom})"
    before, after = (
        found.string[: found.start()][-1:],
        found.string[found.end() : found.end() + 9].lstrip("} "),
    )
    alone = before in ("", *"(,;-{ ") and after[:1] in ("", *"),;")
    return f"{top}/{bottom}" if alone else f"({top}/{bottom})"


def _symbol(found: re.Match[str]) -> str:
    if found[2] or found[1] in _SIGNS:
        return found[2] or _SIGNS[found[1]]
    with suppress(KeyError):
        return unicodedata.lookup(f"GREEK {'SMALL' if found[1].islower() else 'CAPITAL'} LETTER {found[1]}")
    return found[0]
