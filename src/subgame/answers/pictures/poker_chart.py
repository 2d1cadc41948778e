"""A poker strategy at a glance: a row for each situation, a column for each card, a bar of the actions."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace

from subgame.base.numbers import Number
from subgame.games.cards import CardGame
from subgame.games.profile import Profile
from subgame.judge.reach import realization
from subgame.render.pictures.chart import Key, legend
from subgame.render.pictures.scene import (
    FAINT,
    INK,
    PAPER,
    SMALL_SIZE,
    Box,
    Label,
    Scene,
    brief_number,
    colour_of,
    framed,
    shortened,
    text_width,
    tiled,
    tint,
)

_FOLD, _PASSIVE, _AGGRESSIVE = tint(FAINT, 0.75), "#8cc4e8", "#f0a860"
_FILLS = {"fold": _FOLD, "check": _PASSIVE, "call": _PASSIVE, "bet": _AGGRESSIVE, "raise": _AGGRESSIVE}
_MOST_ROWS, _MOST_CARDS, _MOST_BOARDS = 40, 13, 7

Situation = tuple[int, str]  # the player, and the betting so far
Weights = dict[str, Number]  # action → how often the player's own play leads to it
Panel = dict[Situation, dict[str, Weights]]  # by the card held


def poker_chart(cards: CardGame, profile: Profile, caption: str) -> Scene:
    boards = _boards(cards, profile)
    ranks = list(dict.fromkeys(rank for row in boards[""].values() for rank in row))
    kept = ranks if len(ranks) <= _MOST_CARDS else [*ranks[:6], *ranks[-7:]]
    order = [board for board in ("", *ranks) if board in boards]
    wide, narrow = (96.0, 34.0), (56.0, 20.0)
    cell = wide if len(boards) == 1 and len(kept) <= 6 else narrow
    first, *later = (
        _panel(cards.tree.players, board, boards[board], kept, *cell) for board in order[:_MOST_BOARDS]
    )
    keys = [Key("fold", _FOLD, "patch"), Key("check or call", _PASSIVE, "patch")]
    keys.append(Key("bet or raise", _AGGRESSIVE, "patch"))
    body = tiled([first, *([tiled(later, 3, gap=20)] if later else []), legend(keys, 600)], gap=16)
    cut = len(kept) < len(ranks) or len(boards) > _MOST_BOARDS or max(map(len, boards.values())) > _MOST_ROWS
    cells = (weights for panel in boards.values() for row in panel.values() for weights in row.values())
    avoided = any(not any(weights.values()) for weights in cells)
    empty = "An empty cell is a situation that the player's own play avoids." * avoided
    return framed(body, "Poker strategy", cards.tree.title, caption, empty, "Only part is shown." * cut)


def _boards(cards: CardGame, profile: Profile) -> dict[str, Panel]:
    """Suits are merged, each weighted by how often the player arrives with it."""
    tree, weights = cards.tree, realization(cards.tree, profile)
    boards: dict[str, Panel] = defaultdict(lambda: defaultdict(dict))
    for infoset in range(tree.infoset_count):
        card, *moves = tree.infoset_label(infoset).split()
        board = next((cards.rank(move) for move in moves if move not in _FILLS), "")
        betting = " ".join(move if move in _FILLS else "/" for move in moves)
        row = boards[board][int(tree.owner[infoset]), betting]
        totals = row.setdefault(cards.rank(card), {})
        for action, slot in zip(tree.actions(infoset), tree.slots(infoset), strict=True):
            totals[action] = totals.get(action, 0) + weights[slot]
    return boards


def _panel(
    players: Sequence[str], board: str, panel: Panel, ranks: list[str], width: float, height: float
) -> Scene:
    def in_order(situation: Situation) -> tuple[object, ...]:
        earlier, _, latest = situation[1].rpartition("/")
        return len(earlier.split()), earlier, len(latest.split()), situation

    rows = sorted(panel, key=in_order)[:_MOST_ROWS]
    size = 12 if height > 30 else SMALL_SIZE
    names = [
        shortened(f"{players[player]}, after {betting}" if betting else f"{players[player]}, to open", 56)
        for player, betting in rows
    ]
    left = max(text_width(name, size) for name in names) + 8
    scene = Scene(left + width * len(ranks), 24 + height * len(rows))
    scene.add(
        Label((left - 12, 10), f"Board {board}; holding" if board else "Holding", INK, size, "end", True)
    )
    for column, rank in enumerate(ranks):
        scene.add(Label((left + (column + 0.5) * width, 10), rank, bold=True))
    for position, (situation, name) in enumerate(zip(rows, names, strict=True)):
        top = 24 + position * height
        scene.add(Label((0, top + height / 2 - 1), name, colour_of(situation[0]), size, "start"))
        for column, rank in enumerate(ranks):
            frame = Box(left + column * width, top, width - 4, height - 3, PAPER, tint(FAINT, 0.5))
            _paint_bar(scene, frame, panel[situation].get(rank, {}))
    return scene


def _paint_bar(scene: Scene, frame: Box, weights: Weights) -> None:
    total, left = sum(weights.values()), frame.left
    mix = ", ".join(
        f"{action} {brief_number(weight / total)}" for action, weight in weights.items() if weight
    )
    scene.add(replace(frame, hint=mix))
    for action, weight in weights.items():
        if not weight:
            continue
        share = weight / total
        width, text = frame.width * float(share), brief_number(share)
        scene.add(Box(left, frame.top, width, frame.height, _FILLS[action]))
        text = action if share > 0.995 else text if len(text) <= 4 and "/" in text else f"{float(share):.0%}"
        if text_width(text, SMALL_SIZE) + 3 <= width:
            scene.add(Label((left + width / 2, frame.top + frame.height / 2), text, INK, SMALL_SIZE))
        left += width
