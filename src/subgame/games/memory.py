"""Refusing a tree that will not fit, before any of it is built."""

from __future__ import annotations

import os
from contextlib import suppress
from pathlib import Path

from subgame.base.errors import GameError
from subgame.base.voice import option

MOST_NODES = 2**31 - 2  # nodes are numbered in 32 bits

_ASSUMED_BYTES = 8 * 10**9  # where the system does not say
_CONTAINER_LIMITS = ("/sys/fs/cgroup/memory.max", "/sys/fs/cgroup/memory/memory.limit_in_bytes")


def usable_memory() -> int:
    """In bytes: the machine's memory, or less if a container or `ulimit -v` says so."""
    limits = []
    with suppress(AttributeError, ValueError, OSError):
        limits.append(os.sysconf("SC_PHYS_PAGES") * os.sysconf("SC_PAGE_SIZE"))
    for path in _CONTAINER_LIMITS:
        with suppress(ValueError, OSError):
            limits.append(int(Path(path).read_text()))
    with suppress(ImportError):
        import resource

        limits.append(resource.getrlimit(resource.RLIMIT_AS)[0])
    return min((limit for limit in limits if limit > 0), default=_ASSUMED_BYTES)


def bytes_per_node(players: int) -> float:
    """At the peak of building a tree in bulk, solving it and judging the result.

    Each player's payoffs list, for every leaf, the last move of every other player: hence the square.
    """
    return 110 + 10 * players + 2.5 * players**2


def require_room(nodes: float, players: int, at_least: bool = False) -> None:
    needed, usable = nodes * bytes_per_node(players), usable_memory()
    if needed <= usable and nodes <= MOST_NODES:
        return
    size = f"{nodes:,.0f}" if nodes < 1e15 else f"{nodes:.1e}"
    trouble = (
        f"would need about {needed / 1e9:,.{1 if needed < 1e11 else 0}f} GB of memory, "
        f"where there are {usable / 1e9:,.1f} GB"
        if nodes <= MOST_NODES
        else f"a tree can hold {MOST_NODES:,}"
    )
    raise GameError(
        f"the tree has {'at least ' * at_least}{size} nodes, and {trouble}",
        f"Make the game smaller, or write it as Rules and use {option('method', 'sampled')}, which needs no "
        "tree.",
    )
