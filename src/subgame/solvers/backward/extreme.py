"""The extreme subgame-perfect equilibria of a game for one or two players, continua included.

A subgame's equilibria form convex pieces, each a set of strategies for one player times a set for the other.
Within a piece each player is indifferent, so their strategy only sets the *other's* payoff, and does so
linearly. To the stage before, a piece is therefore a last move in which each player picks the other's payoff
from those of the piece's corners. The extreme Nash equilibria of the stage with these moves added give the
extreme subgame-perfect ones, including those that stop inside a piece, where an earlier mover is indifferent.
"""

from __future__ import annotations

import itertools
import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import NamedTuple

from subgame.base.budget import Budget
from subgame.base.numbers import ONE, ZERO
from subgame.exact.vertices.double_description import TooManyRays
from subgame.games.decomposition import Decomposition, Payoffs, TruncatedSubgame, expectation
from subgame.games.finite import CHANCE
from subgame.games.profile import Profile
from subgame.judge.reach import chance_reach
from subgame.solvers.backward.cases import Case, Record, TooMany, note, purest_first
from subgame.solvers.backward.plans import Layouts, StageSequences, Strategy, blend, is_edge
from subgame.solvers.continua import maximal_bicliques
from subgame.solvers.extreme_equilibria import extreme_equilibria
from subgame.solvers.sequence_form import Choice, SequenceForm, Side

_MAX_CORNERS = 40_000
_MAX_SEQUENCES = 300

Pair = tuple[Strategy, Strategy]
Corners = dict[Fraction, list[Strategy | None]]  # one player's corners of a piece, by what they pay the other
Piece = tuple[Corners, Corners]


class StagePlay(NamedTuple):
    """One player's part in an equilibrium of a stage."""

    weights: Sequence[Fraction]
    # By exit, the shares in which they give the other each payoff. At an exit left out, any corner will do.
    gifts: dict[int, dict[Fraction, Fraction]]


class ExtremeInduction:
    """Raises TooMany when a subgame has more than `limit` extreme equilibria. Needs perfect recall."""

    def __init__(
        self, stages: Decomposition, budget: Budget, limit: int, record: Record | None = None
    ) -> None:
        self.stages, self.budget, self.limit, self.record = stages, budget, limit, record
        if has_large_stage(stages):
            raise TooMany("a subgame is too large to list all its equilibria")
        self.layouts = Layouts(stages)
        pieces: dict[int, list[Piece]] = {
            leaf: [({(*paid, ZERO)[1]: [None]}, {paid[0]: [None]})] for leaf, paid in stages.paid.items()
        }
        found: dict[Pair, Payoffs] = {}
        for done, stage in enumerate(stages.backwards):
            budget.check("solving subgames", done / len(stages.backwards))
            found = self._solve(stage, [pieces.pop(node) for node in stage.exits])
            if stage.root:
                pieces[stage.root] = self._pieces(found)
        profiles = {pair: self._profile(pair) for pair in found}
        pairs = sorted(found, key=lambda pair: purest_first(profiles[pair]))
        budget.check()
        self.profiles = [profiles[pair] for pair in pairs]
        self.continua = maximal_bicliques(pairs, budget)

    def _profile(self, pair: Pair) -> Profile:
        self.budget.check()
        probabilities = [ZERO] * self.stages.tree.slot_count
        for strategy in pair:
            strategy.write(probabilities)
        return Profile(self.stages.tree, tuple(probabilities))

    def _pieces(self, found: dict[Pair, Payoffs]) -> list[Piece]:
        pairs = list(found)
        spans = maximal_bicliques(pairs, self.budget) if len(pairs) > 1 else []
        grouped = set(itertools.chain(*spans))
        pieces = []
        for span in [*spans, *((k,) for k in range(len(pairs)) if k not in grouped)]:
            piece: Piece = ({}, {})
            for player in (0, 1):
                for corner, gift in {pairs[k][player]: found[pairs[k]][1 - player] for k in span}.items():
                    piece[player].setdefault(gift, []).append(corner)
            pieces.append(piece)
        return pieces

    def _solve(self, stage: TruncatedSubgame, exits: list[list[Piece]]) -> dict[Pair, Payoffs]:
        if math.prod(map(len, exits)) > self.limit:
            raise TooMany
        layouts = self.layouts.of(stage, 0), self.layouts.of(stage, 1)
        odds = self._odds(stage)
        found: dict[Pair, Payoffs] = {}
        for after in itertools.product(*exits):
            for moves in self._stage_equilibria(stage, layouts, odds, after):
                first, second = (
                    self._strategies(layouts[k], moves[k], [p[k] for p in after]) for k in (0, 1)
                )
                reach = [
                    chance * moves[0].weights[s] * moves[1].weights[t]
                    for chance, s, t in zip(odds, layouts[0].at_exit, layouts[1].at_exit, strict=True)
                ]
                for (one, to_second), (two, to_first) in itertools.product(first, second):
                    self.budget.check()
                    given = tuple(zip(to_first, to_second, strict=True))
                    found[one, two] = expectation(reach, given)
                    self._note(stage, (one, two), given, found[one, two])
                    if len(found) > self.limit:
                        raise TooMany
        return found

    def _odds(self, stage: TruncatedSubgame) -> Sequence[Fraction]:
        """The probability that chance allows each exit."""
        if stage.mover is not None:
            return self.stages.odds(stage) if stage.mover == CHANCE else [ONE] * len(stage.exits)
        shape = self.stages.shape(stage)
        chances = chance_reach(shape)
        return [chances[leaf] for leaf in shape.leaves.tolist()]

    def _note(self, stage: TruncatedSubgame, pair: Pair, given: Sequence[Payoffs], paid: Payoffs) -> None:
        if self.record is not None:
            count, play = len(self.stages.tree.players), (*pair[0].behaviour, *pair[1].behaviour)
            note(self.record, stage.root, Case(tuple(row[:count] for row in given), play, paid[:count]))

    def _stage_equilibria(
        self,
        stage: TruncatedSubgame,
        layouts: Sequence[StageSequences],
        odds: Sequence[Fraction],
        after: Sequence[Piece],
    ) -> Iterator[Sequence[StagePlay]]:
        if stage.mover is None:
            yield from self._with_last_moves(layouts, odds, dict(enumerate(after)))
        elif stage.mover == CHANCE:
            yield StagePlay([ONE], {}), StagePlay([ONE], {})
        else:
            yield from self._single_move(stage.mover, after)

    def _single_move(self, mover: int, after: Sequence[Piece]) -> Iterator[Sequence[StagePlay]]:
        """Only the actions that can be best take part, so that a wide move stays cheap."""
        floor = max(min(piece[1 - mover]) for piece in after)
        live = {action: piece for action, piece in enumerate(after) if max(piece[1 - mover]) >= floor}
        order = slice(None, None, -1 if mover else 1)
        if len(live) == 1 or all(len(piece[1 - mover]) == 1 for piece in live.values()):
            for best in live:
                weights = [ONE, *(ONE if action == best else ZERO for action in range(len(after)))]
                yield [StagePlay(weights, {}), StagePlay([ONE], {})][order]
            return
        sequence = {action: s for s, action in enumerate(live, 1)}
        at_exit = [sequence.get(action, 0) for action in range(len(after))]
        choosing = StageSequences([Choice(0, range(1, len(live) + 1))], list(live), at_exit)
        layouts = [choosing, StageSequences([], [], [0] * len(after))][order]
        for moves in self._with_last_moves(layouts, [ONE] * len(after), live):
            own, other = moves[order]
            yield [StagePlay([ONE, *(own.weights[s] if s else ZERO for s in at_exit)], own.gifts), other][
                order
            ]

    def _with_last_moves(
        self, layouts: Sequence[StageSequences], odds: Sequence[Fraction], after: dict[int, Piece]
    ) -> Iterator[list[StagePlay]]:
        """The extreme equilibria of the stage, when each player may pick the other's payoff at each exit."""
        choices = [list(layout.choices) for layout in layouts]
        sizes = [len(layout.slots) + 1 for layout in layouts]
        giving: list[dict[int, dict[Fraction, int]]] = [
            {},
            {},
        ]  # by exit, the sequence that gives each payoff
        paid: list[dict[int, dict[int, Fraction]]] = [defaultdict(dict), defaultdict(dict)]
        for (position, piece), k in itertools.product(after.items(), (0, 1)):
            sequences: Sequence[int] = [layouts[k].at_exit[position]]
            if len(piece[k]) > 1:
                choices[k].append(Choice(sequences[0], range(sizes[k], sizes[k] + len(piece[k]))))
                sequences, sizes[k] = choices[k][-1].sequences, sizes[k] + len(piece[k])
            giving[k][position] = dict(zip(piece[k], sequences, strict=True))
            row = paid[1 - k][layouts[1 - k].at_exit[position]]
            for gift, s in giving[k][position].items():
                row[s] = row.get(s, ZERO) + odds[position] * gift
        if sum(sizes) > _MAX_SEQUENCES:
            raise TooMany
        one, two = (Side(choices[k], [paid[k][s] for s in range(sizes[k])]) for k in (0, 1))
        try:
            extremes = extreme_equilibria(
                SequenceForm(self.stages.tree, (one, two)), self.budget, _MAX_CORNERS
            )
        except TooManyRays:
            raise TooMany from None
        for plans in extremes.pairs:
            yield [_read_move(*parts) for parts in zip(plans, layouts, giving, strict=True)]

    def _strategies(
        self, layout: StageSequences, move: StagePlay, after: Sequence[Corners]
    ) -> list[tuple[Strategy, tuple[Fraction, ...]]]:
        """The ways to go on from a move, each with what it pays the other at every exit."""
        options = [self._sequels(corners, move.gifts.get(position)) for position, corners in enumerate(after)]
        if math.prod(map(len, options)) > self.limit:
            raise TooMany
        return [
            (layout.strategy(move.weights, [later for later, _ in sequels]), tuple(x for _, x in sequels))
            for sequels in itertools.product(*options)
        ]

    def _sequels(
        self, corners: Corners, gifts: dict[Fraction, Fraction] | None
    ) -> list[tuple[Strategy | None, Fraction]]:
        if gifts is None or len(gifts) == 1:
            return [(corner, gift) for gift in gifts or corners for corner in corners[gift]]
        # The stage sees one linear function of the piece, so its extreme points lie on the piece's edges.
        (low, _), (high, share) = gifts.items()
        everyone = list(filter(None, itertools.chain(*corners.values())))
        blends = []
        for first, second in itertools.product(filter(None, corners[low]), filter(None, corners[high])):
            self.budget.check()
            if (mixed := blend(first, second, share)) and is_edge(first, second, everyone, self.budget):
                blends.append(mixed)
        return [(mixed, low + share * (high - low)) for mixed in dict.fromkeys(blends)]


def has_large_stage(stages: Decomposition) -> bool:
    games = (stage for stage in stages.backwards if stage.mover is None)
    return any(len(stages.slots(stage)) > _MAX_SEQUENCES for stage in games)


def _read_move(
    plan: Sequence[Fraction], layout: StageSequences, giving: dict[int, dict[Fraction, int]]
) -> StagePlay:
    gifts = {
        position: {gift: plan[s] / reach for gift, s in sequences.items() if plan[s]}
        for position, sequences in giving.items()
        if (reach := plan[layout.at_exit[position]])
    }
    return StagePlay(plan[: len(layout.slots) + 1], gifts)
