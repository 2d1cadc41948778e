"""Every stationary equilibrium of a small game, by trying every support.

States that lead to one another form a block. Blocks are solved from the last one back, so that only the
supports within a block multiply.
"""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from typing import NamedTuple

import numpy as np

from subgame.base.budget import Budget
from subgame.base.numbers import ZERO
from subgame.exact.linear_algebra import subsets
from subgame.games.states import END, Stationary
from subgame.games.stochastic import StochasticGame
from subgame.stochastic.conditions import Block, Mixes, Plan, Values
from subgame.stochastic.real_solutions import Solution, System


class Part(NamedTuple):
    """An equilibrium of some states. Unless it is `exact`, its fractions are 50 digits of irrationals."""

    mixes: Mixes
    values: Values
    exact: bool


def successors(game: StochasticGame, state: int) -> set[int]:
    draws = (outcome.draw for outcome in game.states[state].outcomes)
    return {target for draw in draws for target, p in draw if target != END and game.exact_numbers[p]}


def blocks_of(game: StochasticGame) -> list[list[int]]:
    """Each comes after all that it leads to."""
    count = len(game.states)
    reach = [sum(1 << j for j in successors(game, k) | {k}) for k in range(count)]
    for via in range(count):  # Warshall's closure, on sets of bits
        through, bit = reach[via], 1 << via
        reach = [own | through if own & bit else own for own in reach]
    blocks: dict[int, list[int]] = {}
    for k in np.argsort([own.bit_count() for own in reach], kind="stable").tolist():
        blocks.setdefault(reach[k], []).append(k)
    return list(blocks.values())


def count_supports(game: StochasticGame, states: Sequence[int], pure: bool) -> int:
    return math.prod(size if pure else 2**size - 1 for k in states for size in game.states[k].shape)


@dataclass(eq=False)
class Enumeration:
    """The search and its record. It proves the list complete if it ends with none of the three doubts set."""

    game: StochasticGame
    blocks: Sequence[Sequence[int]]
    pure: bool
    budget: Budget
    tried: int = 0
    continuum: bool = False
    undecided: bool = False
    rounded: bool = False  # a block was solved from values that are not exact
    _solved: dict[object, list[Part]] = field(default_factory=dict)

    def equilibria(self) -> Iterator[Stationary]:
        """Depth first, so that some are found early."""
        pending, chosen = [self._parts(0, [])], list[Part]()
        while pending:
            self.budget.check()
            del chosen[len(pending) - 1 :]
            if (part := next(pending[-1], None)) is None:
                pending.pop()
                continue
            chosen.append(part)
            if len(chosen) < len(self.blocks):
                pending.append(self._parts(len(chosen), list(chosen)))
                continue
            number = Fraction if all(own.exact for own in chosen) else float
            mixes = {k: own for each in chosen for k, own in each.mixes.items()}
            yield [[list(map(number, mix)) for mix in mixes[k]] for k in range(len(mixes))]

    def _parts(self, position: int, later: Sequence[Part]) -> Iterator[Part]:
        states = self.blocks[position]
        exits = {k for state in states for k in successors(self.game, state)}
        used = [part for part in later if not exits.isdisjoint(part.values)]
        beyond = {k: tuple(own) for part in used for k, own in part.values.items() if k in exits}
        exact = all(part.exact for part in used)
        self.rounded |= not exact and count_supports(self.game, states, True) > 1
        key = (position, exact, *beyond.items())
        if key in self._solved:
            yield from self._solved[key]
            return
        block, found = Block(self.game, states, beyond, self.budget), []
        for mixes, rational in self._search(block):
            found.append(Part(mixes, block.values(mixes), exact and rational))
            yield found[-1]
        self._solved[key] = found

    def _search(self, block: Block) -> Iterator[tuple[Mixes, bool]]:
        options = [
            [[(a,) for a in range(own[k])] if self.pure else list(subsets(own[k])) for own in block.shapes]
            for k in block.players
        ]
        total, places = count_supports(self.game, block.states, self.pure), len(block.states)
        ruled_out: set[object] = set()
        for done, flat in enumerate(itertools.product(*itertools.chain(*options))):
            self.budget.check("trying supports", done / total)
            self.tried += 1
            plans = [flat[k * places : (k + 1) * places] for k in block.players]
            for solution in self._solutions(block, plans, ruled_out):
                yield _mixes(block, plans, solution.values), solution.exact

    def _solutions(self, block: Block, plans: Sequence[Plan], ruled_out: set[object]) -> Iterator[Solution]:
        """With two players, each one's conditions are on the other's probabilities alone.

        `ruled_out` then holds each player and plans under which that player's cannot be a best reply. Nor can
        any wider plan of theirs.
        """
        groups = [([0], [1]), ([1], [0])] if len(plans) == 2 else [(list(block.players),) * 2]
        groups.sort(key=lambda group: sum(len(own) for k in group[1] for own in plans[k]))
        doomed = [k for k in (0, 1) if len(plans) == 2 and not ruled_out.isdisjoint(_narrower(k, plans))]
        if doomed:
            ruled_out.update((k, *plans) for k in doomed)
            return
        systems, results = [], []
        for choosers, mixers in groups:
            systems.append(_system(block, plans, choosers, mixers))
            if systems[-1].is_plainly_impossible():
                ruled_out.add((choosers[0], *plans))
                return
        for system, (choosers, _) in zip(systems, groups, strict=True):
            results.append(system.solve(self.budget))
            if not results[-1].found and results[-1].extent == "finite":
                ruled_out.add((choosers[0], *plans))
                return
        self.undecided |= any(own.extent == "undecided" for own in results)
        for each in itertools.product(*(own.found for own in results)):
            self.continuum |= any(own.extent == "continuum" for own in results)
            yield Solution(
                {k: x for own in each for k, x in own.values.items()}, all(own.exact for own in each)
            )


def _narrower(player: int, plans: Sequence[Plan]) -> Iterator[object]:
    """The player and the plans, with one action taken out of that player's."""
    own = plans[player]
    for place, support in enumerate(own):
        for fewer in itertools.combinations(support, len(support) - 1):
            yield player, *plans[:player], (*own[:place], fewer, *own[place + 1 :]), *plans[player + 1 :]


def _system(block: Block, plans: Sequence[Plan], choosers: Sequence[int], mixers: Sequence[int]) -> System:
    equal, at_most = zip(*(block.conditions(k, plans) for k in choosers), strict=True)
    mixed = [(k, place, own) for k in mixers for place, own in enumerate(plans[k]) if len(own) > 1]
    return System(
        [x for own in mixed for x in block.unknowns(*own)],
        list(itertools.chain(*equal)),
        list(itertools.chain(*at_most)),
        [p for own in mixed for p in block.mix(*own).values()],
    )


def _mixes(block: Block, plans: Sequence[Plan], values: Mapping[int, Fraction]) -> Mixes:
    def mix(player: int, place: int) -> list[Fraction]:
        support = plans[player][place]
        free = [values[k] for k in block.unknowns(player, place, support)]
        chances = dict(zip(support, [*free, 1 - sum(free, ZERO)], strict=True))
        return [chances.get(action, ZERO) for action in range(block.shapes[place][player])]

    return {state: [mix(k, place) for k in block.players] for place, state in enumerate(block.states)}
