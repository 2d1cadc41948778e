"""Slips in a typed tree, which show their effect on another line than the one to correct, or on none."""

from __future__ import annotations

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice, pairwise

from subgame.base.errors import GameError
from subgame.formats.game_header import KEYS, read_header
from subgame.formats.game_lines import (
    Line,
    cleaned,
    key_and_value,
    label,
    numbered_lines,
    split,
    split_suffix,
)
from subgame.formats.warning import warn

CHANCE_NAMES = ("chance", "nature")
_MOVER, _ACTION, _OTHER = "mover", "action", "other"
_SETTINGS = (*KEYS, "part", "discount", "start", "game")
_MOST_LINES, _MOST_TAGS = 100_000, 10_000  # a longer file was not typed

# A player, a tag, the actions, and the line of its first use.
Tag = tuple[int, str, list[str], int]


def check_brackets(line: Line) -> None:
    bare = re.sub(r'"(?:[^"\\]|\\.)*+"', "", line.text)
    for opening, closing, example in ("[", "]", "Bob [saw beer]:"), ("(", ")", "strong (9/10):"):
        surplus = bare.count(opening) - bare.count(closing)
        # A label like '1)' needs no opening bracket, and nor does a name that is known.
        if (surplus > 0 and key_and_value(line) is None) or (
            surplus < 0 and opening == "[" and "[" not in bare
        ):
            missing = closing if surplus > 0 else opening
            raise GameError(f"a {missing} is missing here", f"Write it like '{example}'", line=line.number)


def misplaced_line(text: str) -> GameError | None:
    """For a refused file: the first line whose indentation breaks the turns of movers and actions."""
    texts = (
        (number, cleaned(raw).expandtabs(4)) for number, raw in islice(numbered_lines(text), _MOST_LINES)
    )
    lines = [Line(number, own.strip(), len(own) - len(own.lstrip())) for number, own in texts if own.strip()]
    steps = Counter(
        below.indent - line.indent for line, below in pairwise(lines) if below.indent > line.indent
    )
    if not steps or not (looks := _looks(lines)):
        return None
    step, stack, roles = steps.most_common(1)[0][0], [Line(0, "")], {0: _OTHER}
    for line, (look, following) in zip(lines, pairwise([*looks, _OTHER]), strict=True):
        while stack[-1].indent >= line.indent:
            stack.pop()
        parent = stack[-1]
        under, before = roles[parent.number], parent.children[-1] if parent.children else None
        beside = roles[before.number] if before else _OTHER
        if before and beside != _OTHER and parent.number and before.indent > parent.indent + step:
            if line.indent == parent.indent + step:
                return _slip(before, "this line is indented too far", f"Line it up with line {line.number}.")
            if look not in (beside, _OTHER) and not before.children and before.text.endswith(":"):
                return _slip(before, "this line is indented as far as the next", "Move it one level out.")
        if under == _MOVER and look == _MOVER and following == _ACTION:
            return _slip(
                line, "this mover stands among actions", "Indent it under the action that leads to it."
            )
        if look == _ACTION and before and beside == _MOVER:
            other = f", or line it up with line {parent.number}" * bool(parent.number)
            return _slip(
                line, "this action is lined up with a mover", f"Indent it under line {before.number}{other}."
            )
        if look == _ACTION and under == _ACTION and not before:
            remedy = f"Line it up with line {parent.number}, or put its mover above it."
            return _slip(line, "this action is indented under another action", remedy)
        if re.search(r":\s*[^\s:][^:]*:$", line.text[-200:]):  # a move on its action's line is another slip
            return None
        roles[line.number] = _ACTION if under == _MOVER else _MOVER if look == _MOVER else _OTHER
        parent.children.append(line)
        stack.append(line)
    return None


def _slip(line: Line, cause: str, remedy: str) -> GameError:
    return GameError(cause, remedy, line=line.number)


def _looks(lines: list[Line]) -> list[str]:
    """What each line seems to be: a known mover, an action with payoffs or a mover after it, or neither."""
    looks = [_OTHER]
    with suppress(GameError):
        players = read_header([line for line in lines if line.text.lower().startswith("players")][:1]).players
        movers = {name.casefold() for name in (*players, *CHANCE_NAMES)}
        for line in reversed(lines):
            key, value = key_and_value(line) or ("", "")
            if all(label(split_suffix(one, "[")[0]).casefold() in movers for one in split(key, r"\s[xX×]\s")):
                looks.append(_OTHER if value else _MOVER)
            elif not key or (not line.indent and key.lower().split()[0] in _SETTINGS):
                looks.append(_OTHER)
            else:
                looks.append(_ACTION if value or looks[-1] == _MOVER else _OTHER)
        return looks[:0:-1] if players else []
    return []


def warn_of_mistyped_tags(tags: list[Tag], sure: set[tuple[int, str]]) -> None:
    """A tag that is not `sure`, and is a letter or a space away from another with the same actions."""
    alike: defaultdict[object, list[Tag]] = defaultdict(list)
    for tag in tags if len(tags) <= _MOST_TAGS else ():
        actions = frozenset(map(str.casefold, tag[2]))
        for spelling in set(_near_spellings(tag[1])):
            alike[tag[0], actions, spelling].append(tag)
    doubts = {}
    for group in alike.values():
        if group[1:] and (odd := next((tag for tag in reversed(group) if tag[:2] not in sure), None)):
            doubts[odd[3], odd[1]] = next(tag for tag in group if tag is not odd)
    for (number, name), other in sorted(doubts.items())[:3]:
        warn(
            f"line {number}: [{name}] is used once, and nearly matches [{other[1]}] on line {other[3]}. They "
            f'were read as two information sets; if that is meant, write ["{name}"] and ["{other[1]}"]'
        )


def _near_spellings(tag: str) -> Iterator[object]:
    """What two tags share if they differ in spacing, or by a slip in one word of three letters or more."""
    words = re.findall(
        r"[^\W\d_]+|[0-9]+|[^\w\s]", re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", tag))
    )
    if len(tag) > 100:
        return
    if not re.search("[0-9]", tag):
        yield re.sub("[-,.']", "", "".join(words)) or tag
    for k, word in enumerate(words):
        if word.isalpha() and len(word) > 2:
            for shorter in (word, *(word[:cut] + word[cut + 1 :] for cut in range(len(word)))):
                yield *words[:k], shorter, *words[k + 1 :]
