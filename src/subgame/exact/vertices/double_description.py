"""The extreme rays of a cone, in integers, by the double description method.

After Motzkin, Raiffa, Thompson and Thrall (1953), with the combinatorial adjacency test of Fukuda and
Prodon (1996). Ties need no special care, which is why it suits degenerate games.
"""

from __future__ import annotations

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
from numpy.typing import NDArray

from subgame.base.budget import Budget

_TEST_CELLS = 4_000_000  # bounds the memory of one vectorised adjacency test


class TooManyRays(Exception):
    """The cone outgrew the limit that the caller set."""


def _reduced(ray: list[Any]) -> tuple[Any, ...]:
    """A multiple of the ray with small entries."""
    try:
        divisor = math.gcd(*ray)
    except TypeError:  # the numbers of another ordered field, such as formulas in a parameter
        total = sum(ray)
        return tuple(x / total for x in ray)
    return tuple(x // divisor for x in ray)


class Cone:
    """Starts as the non-negative orthant. Bit k of `tight[r]` says that ray r lies on constraint k."""

    def __init__(self, dimension: int, budget: Budget, max_rays: int) -> None:
        self.budget, self.max_rays = budget, max_rays
        self.constraints = dimension
        self.rays = [tuple(int(i == j) for j in range(dimension)) for i in range(dimension)]
        self.tight = [(1 << dimension) - 1 - (1 << i) for i in range(dimension)]
        self._touched: list[int] = []
        self._span = self.rays
        self._on_an_edge = dimension - 2  # at least so many constraints are tight there

    @classmethod
    def spanned_by(cls, rays: list[tuple[int, ...]], budget: Budget, max_rays: int) -> Cone:
        """The cone of linearly independent rays, which may lie in a space of more dimensions."""
        cone = cls(len(rays), budget, max_rays)
        cone.rays = cone._span = [_reduced(list(ray)) for ray in rays]
        return cone

    def cut(self, row: Mapping[int, int], equality: bool = False) -> int:
        """Keep the part where `row . ray` is at least (or exactly) 0. Returns the constraint's bit."""
        self.budget.check()
        entries = list(row.items()) if self.rays else []
        sides = [sum(entry * ray[j] for j, entry in entries) for ray in self.rays]
        if not any(sides) and not any(sum(entry * ray[j] for j, entry in entries) for ray in self._span):
            self._on_an_edge += 1
        bit = 1 << self.constraints
        kept = [r for r, side in enumerate(sides) if side == 0 or (side > 0 and not equality)]
        rays = [self.rays[r] for r in kept]
        tight = [self.tight[r] | (0 if sides[r] else bit) for r in kept]
        for r, s in self._crossing_edges(sides):
            if not all(self.tight[r] & self.tight[s] & bits for bits in self._touched):
                continue
            a, b = abs(sides[s]), abs(sides[r])
            ray = [a * x + b * y for x, y in zip(self.rays[r], self.rays[s], strict=True)]
            rays.append(_reduced(ray))
            tight.append(self.tight[r] & self.tight[s] | bit)
            if len(rays) > self.max_rays:
                raise TooManyRays
        self.rays, self.tight = rays, tight
        self.constraints += 1
        return bit

    def keep_touching(self, bits: int) -> None:
        """Forget the rays that lie on none of these constraints, now and after later cuts.

        Later cuts stay right for the rays that do: such a ray comes from an edge on the same constraint,
        and so does any ray that could show a pair not to be an edge.
        """
        self._touched.append(bits)
        kept = [r for r, tight in enumerate(self.tight) if tight & bits]
        self.rays, self.tight = [self.rays[r] for r in kept], [self.tight[r] for r in kept]

    def _crossing_edges(self, sides: list[int]) -> Iterator[tuple[int, int]]:
        """Two rays span an edge when no third lies on all the constraints that they share."""
        listed = [(side > 0) - (side < 0) for side in sides]
        if 1 not in listed or -1 not in listed:
            return
        signs = np.array(listed)
        fewer = min((1, -1), key=lambda sign: np.count_nonzero(signs == sign))
        words = self._words()
        for r in np.flatnonzero(signs == fewer).tolist():
            self.budget.check(f"enumerating vertices: {len(self.rays):,} so far")
            shared = words & words[:, r : r + 1]
            near = np.flatnonzero(np.bitwise_count(shared).sum(axis=0, dtype=np.int32) >= self._on_an_edge)
            shared = shared[:, near]
            across = np.flatnonzero(signs[near] == -fewer)
            step = max(1, _TEST_CELLS // max(1, shared.size))
            for start in range(0, len(across), step):
                self.budget.check()
                batch = across[start : start + step]
                covering = ~(shared[:, batch, None] & ~shared[:, None, :]).any(axis=0)
                for s in near[batch[covering.sum(axis=1) == 2]].tolist():
                    yield r, s

    def _words(self) -> NDArray[np.uint64]:
        size = (self.constraints + 63) // 64
        packed = b"".join(tight.to_bytes(8 * size, "little") for tight in self.tight)
        return np.frombuffer(packed, dtype=np.uint64).reshape(-1, size).T.copy()
