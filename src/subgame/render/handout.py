"""A document as it can be handed out: without hints on options and commands, or notes on the method."""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence

from subgame.render.document import Aside, Block, Bullets, Heading, Paragraph, Text

# An option or a command, as base/voice.py spells it for the terminal or for Python.
_HINT = re.compile(
    r"(?<![\w-])--[a-z]{2}|\bsubgame (?:[a-z]+ GAME|list|solve|sweep|check|draw|play|analyse|evolve|repeat)\b"
    r"|\bsubgame\.[a-z_]+\(|\b(?:to_dict|export_strategy|subgame_after|ReadAs|load)\(|`[a-z_]+`"
    r"|\b[a-z_]{4,}=(?:\"|\{|True|None|[0-9A-Z])"
)
_SENTENCE_END = re.compile(r"(?<=[.?]) (?=\S)")
_BRACKETED = re.compile(r" \((?:[^()]|\([^()]*\))*\)")


def handout_blocks(blocks: Sequence[Block], stopped: str | None = None) -> list[Block]:
    """`stopped` says why the result is not complete, which a handout must still say."""
    headed = [  # a section that is one aside goes with its heading
        block
        for block, after in zip(blocks, [*blocks[1:], None], strict=True)
        if not (isinstance(block, Heading) and block.level > 1 and isinstance(after, Aside))
    ]
    return list(_without_hints(headed, (stopped or "")[:20]))


def _without_hints(blocks: Sequence[Block], needed: str) -> Iterator[Block]:
    for block in blocks:
        if isinstance(block, Bullets):
            if items := [text for item in block.items if (text := _statements(item, needed))]:
                yield Bullets(items)
        elif not isinstance(block, Paragraph):
            yield block
        elif not isinstance(block, Aside) and (text := _statements(block.text, needed)):
            yield Paragraph(text)


def _statements(text: Text, needed: str) -> Text:
    if not isinstance(text, str) or not _HINT.search(text):
        return text
    kept = []
    for sentence in _SENTENCE_END.split(text):
        bare = _BRACKETED.sub(lambda found: "" if _HINT.search(found[0]) else found[0], sentence)
        clauses = [c for c in bare.split("; ") if not _HINT.search(c) or (needed and needed in c)]
        if clauses and bare.startswith(clauses[0]):
            kept.append("; ".join(clauses) if bare.endswith(clauses[-1]) else f"{'; '.join(clauses)}.")
    return " ".join(kept)
