"""Backward induction on long games."""

from __future__ import annotations

from collections.abc import Iterator

from harness import SUBGAME, Row, at_most, process_time

TITLE = "Long games"
METHOD = (
    "Whole processes of `subgame solve GAME --concept spne`, the best of several runs. For growth, the entry "
    "game's time is taken off both sides, so that start-up does not flatter the ratio; linear would be 10."
)
PEERS = ()

_LINEAR = 13  # ten times the rounds, with room for caches and the garbage collector


def _time(game: str, *settings: str, repeats: int) -> float:
    options = [part for setting in settings for part in ("--set", setting)]
    return process_time([SUBGAME, "solve", game, "--concept", "spne", *options], repeats)


def measure() -> Iterator[Row]:
    entry = _time("entry", repeats=10)
    yield at_most("Centipede, 100 rounds", "the entry game", _time("centipede", repeats=10), entry, 2)
    short, long = (_time("centipede", f"rounds={rounds}", repeats=3) - entry for rounds in (10_000, 100_000))
    yield at_most("Centipede, 100,000 rounds", "10,000 rounds", long, short, _LINEAR)
    for work, taken in (
        ("Tic-tac-toe", _time("tic-tac-toe", repeats=5)),
        ("Stone removal, 1,000 stones", _time("stone-removal", "stones=1000", repeats=5)),
    ):
        yield at_most(work, "the entry game", taken, entry, 2)
