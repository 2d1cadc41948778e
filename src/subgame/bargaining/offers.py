"""Alternating offers: with a last round by backward induction (Ståhl, 1972), or for ever (Rubinstein, 1982).

Each offer gives the responder just what refusing is worth: the better of walking out and staying on.
"""

from __future__ import annotations

from fractions import Fraction
from typing import TYPE_CHECKING, NamedTuple

from subgame.bargaining.terms import Quantity, Terms, crossing
from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.base.numbers import to_float
from subgame.base.voice import option
from subgame.games.bargaining import DISCOUNT_REMEDY, check_rounds
from subgame.games.game import why_in_letters

if TYPE_CHECKING:
    from subgame.bargaining.letters import LetterTerms

MOST_ROUNDS_IN_FORMULAS = 16  # each round nests a formula deeper


class Round(NamedTuple):
    """`waiting` is the share now that the responder likes as well as refusing and staying."""

    waiting: Quantity
    offer: Quantity


class Offers:
    """`factors` say what part of a share next round is as good now. They are None if that is no constant."""

    def __init__(self, terms: Terms, budget: Budget) -> None:
        self.terms, self.budget, game = terms, budget, terms.game
        self.count = None if terms.rounds is None else self._count()
        if self.count is None and not game.discounts:
            raise GameError(
                "offers that can go on for ever need a discount factor",
                f"Add 'discount: 9/10' or 'rounds: 3', or use {option('concept', 'nash-bargaining')}.",
            )
        for discount in terms.discounts:
            cause = f"the discount factor is {terms.result(discount)}"
            terms.require(0, "<=", discount, cause, DISCOUNT_REMEDY)
            if self.count is None or not terms.proves(discount, "==", 1):
                terms.require(discount, "<", 1, cause, DISCOUNT_REMEDY)
        self.factors: list[Quantity] | None = terms.discounts
        self.unique = True
        if game.utilities:
            self._apply_utilities(terms)  # type: ignore[arg-type]

    def _count(self) -> int:
        rounds, game = self.terms.result(self.terms.rounds), self.terms.game
        if not isinstance(rounds, Fraction):
            raise GameError(
                f"the number of rounds is {rounds}, which is no number", why_in_letters(game, None)[1]
            )
        if game.pool.unset and check_rounds(rounds) > MOST_ROUNDS_IN_FORMULAS:
            cause = f"in letters, the limit is {MOST_ROUNDS_IN_FORMULAS} rounds"
            raise GameError(cause, why_in_letters(game, None)[1])
        return check_rounds(rounds)

    def _apply_utilities(self, terms: LetterTerms) -> None:
        """With the utility x^a, discounting it by δ is discounting the share by δ^(1/a)."""
        exponents = [terms.exponent(k) for k in (0, 1)]
        if None not in exponents:
            self.factors = [
                discount ** (1 / a) for discount, a in zip(terms.discounts, exponents, strict=True)
            ]
            if (self.count or 0) <= MOST_ROUNDS_IN_FORMULAS or all(own.is_Rational for own in self.factors):
                return
        if terms.game.pool.unset:
            problem, remedy = why_in_letters(terms.game, None)
            raise GameError(
                f"{problem}, and offers are solved in letters only for utilities like x^a", remedy
            )
        for k, name in enumerate(terms.game.players):
            if terms.game.utility(k, Fraction(0)):
                cause = f"{name}'s utility of nothing is not 0, so it is unclear what delay costs"
                raise GameError(cause, "Subtract a constant, as in log(1 + x) or 1 - exp(-x).")
        self.factors = None
        self.unique = all(terms.is_regular(k, 0, terms.pie, self.count is None) for k in (0, 1))

    def rounds(self) -> list[Round]:
        """From the first. With no last round there are two, which repeat."""
        if self.count is None:
            first = self._stationary(1)
            second = self._stationary(0) if self.factors else self._round(0, first).offer
            return [Round(self._waiting(1, second), first), Round(self._waiting(0, first), second)]
        last = self.terms.outside[self.count % 2]
        rounds = [Round(last * 0, last)]
        for now in range(self.count - 2, -1, -1):
            self.budget.check("working back through the rounds", len(rounds) / self.count)
            rounds.append(self._round(1 - now % 2, rounds[-1].offer))
        return rounds[::-1]

    def _round(self, responder: int, following: Quantity) -> Round:
        waiting, outside = self._waiting(responder, following), self.terms.outside[responder]
        if not self.factors:
            return Round(waiting, max(waiting, float(outside)))
        return Round(waiting, waiting if outside == 0 else self.terms.larger(outside, waiting))

    def _waiting(self, responder: int, following: Quantity) -> Quantity:
        terms = self.terms
        if self.factors:
            return self.factors[responder] * (terms.pie - following)
        share = max(float(terms.pie) - float(following), 0.0)
        worth = float(terms.discounts[responder]) * to_float(terms.game.utility(responder, share))
        return crossing(lambda x: terms.game.utility(responder, x) - worth, 0.0, share) if worth else 0.0

    def _stationary(self, responder: int) -> Quantity:
        """The offer that comes back to itself after two rounds."""
        terms, proposer = self.terms, 1 - responder
        if not self.factors:

            def gap(offer: float) -> float:
                return offer - self._round(responder, self._round(proposer, offer).offer).offer

            return self._round(
                responder, self._round(proposer, crossing(gap, 0.0, float(terms.pie))).offer
            ).offer
        own, other = self.factors[responder], self.factors[proposer]
        offer = own * (1 - other) * terms.pie / (1 - own * other)
        if terms.outside[proposer] != 0:
            offer = terms.smaller(own * (terms.pie - terms.outside[proposer]), offer)
        return offer if terms.outside[responder] == 0 else terms.larger(terms.outside[responder], offer)
