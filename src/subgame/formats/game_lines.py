"""The lines of a .game file: comments, quotes, indentation and the pieces between separators."""

from __future__ import annotations

import json
import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass, field

from subgame.base.budget import report_progress
from subgame.base.errors import GameError
from subgame.base.labels import printable
from subgame.base.limits import MAX_LINE_LENGTH, MAX_LINES
from subgame.formats.warning import warn

_QUOTED = r'(?<![\w\\])"(?:[^"\\]|\\.)*+"'  # the inch mark in 6" opens nothing
_CURLY = r"[“„«]([^“”„«»]*+)[”“»]"
_PROSE = re.compile(r"\s*(title|description)\s*:\s*[^\s\"“„«]", re.IGNORECASE)
_RULE = re.compile(r"\s*+[|+]?(?:\s*+:?-[- \t]*+:?\s*+(?:[|+]|$))++\s*+")
_NESTING = re.compile(r'["(\[]')
_IN_BRACKETS = r"\(\s*+([0.]*+[1-9][0-9.]*+)\s*+\)\s*+"
_BRACKETED = re.compile(rf"(?:^|[,;])\s*+{_IN_BRACKETS}(?:[,;]|[)\]]?$)|^[(\[]\s*+{_IN_BRACKETS}[,;]")
_CLOSING = {"(": ")", "[": "]"}
FULL_WIDTH = {0xFEE0 + code: code for code in range(0x21, 0x7F)}  # as East Asian keyboards type ASCII


@dataclass(slots=True)
class Line:
    """A line, with the lines indented under it."""

    number: int
    text: str
    indent: int = -1
    children: list[Line] = field(default_factory=list)


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    if max(text.count("\n"), text.count("\r")) > MAX_LINES:
        raise GameError(f"this has over {MAX_LINES:,} lines, the limit", "Save so large a game as .efg.")
    for number, line in enumerate(text.replace("\r\n", "\n").replace("\r", "\n").split("\n"), 1):
        if len(line) > MAX_LINE_LENGTH:
            raise GameError(
                f"this line has over {MAX_LINE_LENGTH:,} characters, the limit", "Shorten it.", line=number
            )
        yield number, line


def is_rule(line: str) -> bool:
    """Whether this is the |---|---| under a table's heading, and not strategies called + and -."""
    line = line.replace("—", "--")
    return _RULE.fullmatch(line) is not None or ("---" in line and not line.strip("|:- \t"))


def outline(text: str, tab: int = 8) -> list[Line]:
    """The lines that are not indented, each holding the rest. A tab is `tab` columns wide."""
    stack = [Line(0, "")]
    for number, raw in numbered_lines(text):
        content = cleaned(raw).rstrip()
        if number % 50_000 == 0:
            report_progress(f"reading line {number:,}")
        if not (stripped := content.lstrip()):
            continue
        line = Line(number, stripped, len(content[: -len(stripped)].expandtabs(tab)))
        while stack[-1].indent >= line.indent:
            stack.pop()
        if (siblings := stack[-1].children) and siblings[-1].indent != line.indent:
            raise GameError(
                "this line's indentation matches no line above it",
                "Line it up with its neighbours.",
                line=number,
            )
        siblings.append(line)
        stack.append(line)
    return stack[0].children


def cleaned(line: str) -> str:
    """Without its comment, and with a word processor's quotes made straight."""
    if _PROSE.match(line):  # 'title: Game #2' keeps its number
        return re.split(r"\s#(?!\S)", line, maxsplit=1)[0]
    if not line.isascii():
        line = re.sub(
            rf"{_QUOTED}|{_CURLY}", lambda found: found[0] if found[1] is None else quoted(found[1]), line
        )
    if "#" in line:
        for match in re.finditer(rf"{_QUOTED}|(?<!\S)#(?![0-9])", line):  # 'Door #2' is a label
            if match[0] == "#":
                return line[: match.start()]
    return line


def split(text: str, separator: str) -> list[str]:
    """The stripped pieces between matches of a pattern, outside quotes and brackets."""
    if not _NESTING.search(text):
        return [piece.strip() for piece in re.split(separator, text)]
    pieces, start, depth = [], 0, 0
    for match in re.finditer(rf"{_QUOTED}|[()\[\]]|(?P<cut>{separator})", text):
        if match["cut"] is not None and depth == 0:
            pieces.append(text[start : match.start()].strip())
            start = match.end()
        depth += (match[0] in ("(", "[")) - (match[0] in (")", "]") and depth > 0)
    return [*pieces, text[start:].strip()]


def split_suffix(text: str, opening: str) -> tuple[str, str | None]:
    """'strong (9/10)' as the text before its last bracket and the text inside, if it ends in one."""
    closing, depth, start = _CLOSING[opening], 0, 0
    if not text.endswith(closing):
        return text, None
    for match in re.finditer(rf"{_QUOTED}|\{opening}|\{closing}", text):
        if match[0] == opening:
            start, depth = (match.start() if depth == 0 else start), depth + 1
        elif match[0] == closing and depth:
            depth -= 1
            if depth == 0 and match.end() == len(text):
                return text[:start].strip(), text[start + 1 : -1].strip()
    return text, None


def label(text: str) -> str:
    """A bare label with its spaces tidied, or a quoted one with JSON's escapes."""
    if not (text.startswith('"') and re.fullmatch(_QUOTED, text)):
        return " ".join(text.split())
    try:
        return str(json.loads(text, strict=False))
    except ValueError:
        raise GameError(f"{text[:60]} has a bad escape", "Write a backslash as two.") from None


def survives_bare(text: str) -> bool:
    """Whether reading leaves these characters as they are."""
    return text.isprintable() and unicodedata.is_normalized("NFC", text)


def printable_lines(text: str) -> str:
    """Without control characters, other than line ends and tabs."""
    return re.sub(r"[^\n\t]+", lambda piece: printable(piece[0]), text)


def quoted(text: str) -> str:
    """The inverse of `label`. Letters of any script stay as they are; what cannot be seen is escaped."""
    escaped = json.dumps(text, ensure_ascii=not unicodedata.is_normalized("NFC", text))
    return "".join(char if char.isprintable() else json.dumps(char)[1:-1] for char in escaped)


def key_and_value(line: Line) -> tuple[str, str] | None:
    """The text before and after the line's first colon, if it has one."""
    key, *rest = split(line.text, "[:：]")
    return (key, line.text[len(key) :].lstrip()[1:].strip()) if rest else None


def warn_if_bracketed(payoffs: str) -> None:
    """In accounts, (5) is a loss."""
    if "(" in payoffs and (found := _BRACKETED.search(payoffs)):
        number = found[1] or found[2]
        warn(f"in '{payoffs[:40]}', ({number}) was read as {number}; if it is a loss, write -{number}")


def payoff_texts(text: str) -> list[str]:
    """'3, 4', '(3, 4)' or '3; 4' as its parts."""
    text = text if text.isascii() else text.translate(FULL_WIDTH)
    warn_if_bracketed(text)
    before, inside = split_suffix(text, "[" if text.startswith("[") else "(")
    text = inside if inside is not None and not before else text
    payoffs = split(text, ";" if ";" in text else ",")
    if "," in text and re.search(r"[0-9],0[0-9]", text):
        raise GameError(
            f"in '{text[:40]}', a comma seems to be part of a number",
            "Here commas only separate payoffs: write 1000 and 1.05.",
        )
    return [payoff.rstrip("*") for payoff in payoffs]  # a star marks a best reply
