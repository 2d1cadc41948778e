"""The intuitive criterion (Cho and Kreps, 1987), which depends only on what each type gets in equilibrium.

A type would never send a message if every sensible response to it pays less than the equilibrium does. An
equilibrium fails if some type gains from the message once the receiver rules those types out.
A type that chance never draws takes no part.
"""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from subgame.base.budget import Budget
from subgame.beliefs.solvers.faces import centre
from subgame.beliefs.solvers.regions import Region, certainties, mixture_within
from subgame.games.profile import Profile
from subgame.judge.assessments import Belief, Play, expected
from subgame.judge.signalling import Signalling
from subgame.solvers.continua import mixtures

Piece = list[Profile]  # the corners of a convex set of equilibria, which differ in the receiver's strategy


class Speech(NamedTuple):
    """The test of one message, which reaches the receiver's set `heard`. The mappings are by type."""

    heard: int
    staying: Mapping[int, Fraction]
    at_best: Mapping[int, Fraction]
    ruled_out: tuple[int, ...]
    responses: tuple[int, ...]  # those that are best for some belief in the other types
    at_worst: Mapping[int, Fraction]  # of those responses

    @property
    def breaker(self) -> int | None:
        """A type that is sure to gain."""
        return next((kind for kind, worst in self.at_worst.items() if worst > self.staying[kind]), None)


class Criterion:
    def __init__(self, game: Signalling, budget: Budget) -> None:
        self.game, self.budget = game, budget
        self.heard = game.tree.infosets_of(game.receiver)
        self._known: dict[tuple[int, tuple[int, ...]], tuple[int, ...]] = {}

    def payoffs(self, profile: Profile) -> dict[int, Fraction]:
        """What each type gets from its best message."""

        def worth(slot: int) -> Fraction:
            heard, paid = self.game.messages[slot]
            return paid[0] if heard is None else expected(profile.mix(heard), paid)

        return {kind: max(map(worth, self.game.tree.slots(kind))) for kind in self.game.prior}

    def speech(self, heard: int, payoffs: Mapping[int, Fraction], slack: Fraction = Fraction()) -> Speech:
        senders = self.game.senders(heard).items()
        paid = {kind: self.game.messages[slot].payoffs for kind, slot in senders if self.game.prior[kind]}
        sensible = self.responses(heard, ())
        at_best = {kind: max(own[k] for k in sensible) for kind, own in paid.items()}
        ruled_out = tuple(kind for kind in paid if at_best[kind] < payoffs[kind] - slack)
        responses = self.responses(heard, ruled_out)
        at_worst = {
            kind: min(own[k] for k in responses) for kind, own in paid.items() if kind not in ruled_out
        }
        staying = {kind: payoffs[kind] + slack for kind in paid}
        return Speech(heard, staying, at_best, ruled_out, responses, at_worst)

    def objection(self, profile: Profile, slack: Fraction = Fraction()) -> Speech | None:
        """What breaks an exact sequential equilibrium. A message that is sent never does."""
        payoffs = self.payoffs(profile)
        speeches = (self.speech(heard, payoffs, slack) for heard in self.heard)
        return next((speech for speech in speeches if speech.breaker is not None), None)

    def responses(self, heard: int, ruled_out: tuple[int, ...]) -> tuple[int, ...]:
        """The positions of the responses that are best under some belief in the other types."""
        if (heard, ruled_out) not in self._known:
            self.budget.check("applying the intuitive criterion")
            kinds = enumerate(self.game.senders(heard))
            kept = [k for k, kind in kinds if self.game.prior[kind] and kind not in ruled_out]
            options = [[d.payoffs[k] for k in kept] for d in self.game.any_play.single_deviations(heard)]
            self._known[heard, ruled_out] = tuple(
                position
                for position, own in enumerate(options if kept else ())
                for gains in [[tuple(x - y for x, y in zip(other, own, strict=True)) for other in options]]
                if mixture_within(gains, len(kept), self.budget) is not None
            )
        return self._known[heard, ruled_out]

    def plausible_beliefs(self, play: Play) -> Iterator[tuple[int, Belief]]:
        """Off the path, beliefs that support the play and spare the types ruled out, where there are any."""
        payoffs = self.payoffs(play.exact)
        for heard in self.heard:
            ruled_out = self.speech(heard, payoffs).ruled_out
            kinds = self.game.senders(heard)
            corners = zip(certainties(len(kinds)), kinds, play.routes(heard), strict=True)
            kept = [corner for corner, kind, route in corners if route and kind not in ruled_out]
            if not ruled_out or not kept or play.bayes(heard):
                continue
            if belief := Region(play, heard, kept, whole_plans=False).point(self.budget):
                yield heard, belief

    def passing_pieces(self, piece: Piece) -> list[Piece]:
        """The part of a convex set of equilibria that passes, as convex sets.

        A type's payoff is linear on the piece, and the verdict changes only where it crosses one of its
        payoffs in the game. Between such levels it is the centre's; what passes is a closed set.
        """
        self.budget.check("applying the intuitive criterion")
        payoffs = [self.payoffs(corner) for corner in piece]
        columns = {kind: [own[kind] for own in payoffs] for kind in self.game.prior}
        varying = {kind: column for kind, column in columns.items() if min(column) < max(column)}
        for kind, column in varying.items():
            levels = {x for slot in self.game.tree.slots(kind) for x in self.game.messages[slot].payoffs}
            if inside := sorted(level for level in levels if min(column) < level < max(column)):
                level = inside[len(inside) // 2]
                halves = [self._part(piece, [sign * (x - level) for x in column]) for sign in (1, -1)]
                parts = [self.passing_pieces(half) for half in halves]
                if all(part == [half] for part, half in zip(parts, halves, strict=True)):
                    return [piece]
                return self._joined([*parts[0], *parts[1]])
        if self.objection(centre(piece)) is None:
            return [piece]
        ends = (
            [corner for corner, x in zip(piece, column, strict=True) if x == end(column)]
            for column in varying.values()
            for end in (min, max)
        )
        return self._joined([part for face in ends for part in self.passing_pieces(face)])

    def _part(self, piece: Piece, heights: Sequence[Fraction]) -> Piece:
        """Where the height, linear on the piece, is at least 0."""
        pairs = list(zip(piece, heights, strict=True))
        points = [corner.listed for corner, height in pairs if height >= 0]
        for (high, up), (low, down) in itertools.product(pairs, pairs):
            if up > 0 > down:
                ends = zip(high.listed, low.listed, strict=True)
                points.append(tuple((up * y - down * x) / (up - down) for x, y in ends))
        return self._corners(points)

    def _corners(self, points: list[Sequence[Fraction]]) -> Piece:
        distinct = list(dict.fromkeys(points))
        inner = mixtures(distinct, self.budget)
        return [Profile(self.game.tree, tuple(point)) for point in distinct if point not in inner]

    def _joined(self, pieces: list[Piece]) -> list[Piece]:
        """Without those that lie inside another."""
        kept: list[Piece] = []
        for piece in pieces:
            if not any(self._holds(other, piece) for other in kept):
                kept = [*(other for other in kept if not self._holds(piece, other)), piece]
        return kept

    def _holds(self, outer: Piece, inner: Piece) -> bool:
        hull = self._corners([corner.listed for corner in (*outer, *inner)])
        return {corner.listed for corner in hull} == {corner.listed for corner in outer}
