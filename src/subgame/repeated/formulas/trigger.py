"""The trigger strategy in formulas, and the least discount factor at which it holds."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple, TypeVar

import sympy

from subgame.base.budget import Budget
from subgame.base.numbers import ONE
from subgame.exact.roots import Point
from subgame.exact.symbolic.conditions import Condition, Expr, all_of, both, compare, either
from subgame.exact.symbolic.printing import tidy
from subgame.exact.symbolic.prover import Prover
from subgame.exact.symbolic.regions import simplified
from subgame.exact.symbolic.terms import to_fraction
from subgame.repeated.limited import Stake, with_stakes

T = TypeVar("T")


class Terms(NamedTuple):
    """One player's payoffs in a round. The two that are suprema may be infinite."""

    reward: Expr
    temptation: Expr  # of the best deviation from cooperation
    deviation: str | None
    punished: Expr
    reply: Expr  # of the best reply to the punishment


class Need(NamedTuple):
    """Deviating gains `gain` now, and loses `loss` in each round that it adds to the punishment."""

    player: int
    shirking: bool
    gain: Expr
    loss: Expr


@dataclass(frozen=True, eq=False)
class FormulaTrigger:
    """`cooperate` and `punish` have each player's play in words. It exists where `when` holds."""

    cooperate: tuple[str, ...]
    punish: tuple[str, ...]
    terms: tuple[Terms, ...]
    assumed: Prover
    when: Condition = True
    rounds: int | None = None

    @cached_property
    def stable(self) -> Condition:
        """That the punishment is an equilibrium of the stage game."""
        return all_of(
            not one.reply.is_infinite and compare(one.reply, "<=", one.punished) for one in self.terms
        )

    @cached_property
    def credible(self) -> bool | None:
        """None where that depends on the letters."""
        return self.assumed.given(self.when).decide(self.stable)

    @cached_property
    def needs(self) -> tuple[Need, ...]:
        found = []
        for player, one in enumerate(self.terms):
            loss = tidy(one.reward - (one.punished if self.rounds else one.reply))
            found.append(Need(player, False, tidy(one.temptation - one.reward), loss))
            if self.rounds and not self.credible:
                found.append(Need(player, True, tidy(one.reply - one.punished), loss))
        return tuple(found)

    @cached_property
    def binding(self) -> tuple[Need, ...] | None:
        """The needs of those who may gain; None if patience does not help one of them."""
        if any(x.has(sympy.oo, -sympy.oo) for need in self.needs for x in (need.gain, need.loss)):
            return None
        here = self.assumed.given(self.when)
        kept = tuple(need for need in self.needs if not here.proves(_harmless(need)))
        return None if any(here.refutes(_deterrable(need)) for need in kept) else kept

    @cached_property
    def provided(self) -> Condition:
        """What the threshold needs beyond the assumptions."""
        losses = (compare(need.loss, ">") for need in self.binding or ())
        needed = both(self.when, *losses)
        return self.assumed.proves(needed) or simplified(needed, self.assumed)

    @cached_property
    def prover(self) -> Prover:
        return self.assumed.given(self.provided)

    def settled(self) -> FormulaTrigger:
        """Itself, with its proofs done, so that showing it asks Z3 nothing."""
        _ = self.credible, self.provided, self.ratios
        return self

    @cached_property
    def ratios(self) -> tuple[Expr, ...]:
        return tuple(map(self.ratio, self.binding or ()))

    def ratio(self, need: Need) -> Expr:
        """The gain over the loss, and 0 where there is no gain."""
        return upright(largest([need.gain, sympy.S.Zero], self.prover) / need.loss, self.prover)

    def least(self, need: Need) -> Expr | None:
        """The discount factor that this need asks for. None if it is a root with no short formula."""
        gain = largest([need.gain, sympy.S.Zero], self.prover)
        if not self.rounds:
            return upright(gain / (gain + need.loss), self.prover)
        if need.shirking or self.rounds == 1:
            return sympy.root(self.ratio(need), self.rounds)
        return (sympy.sqrt(1 + 4 * self.ratio(need)) - 1) / 2 if self.rounds == 2 else None

    def weight(self, need: Need, delta: Expr) -> Expr:
        """What a loss of 1 in each round of punishment is worth now."""
        if not self.rounds:
            return delta / (1 - delta)
        return sum(delta**k for k in range(self.rounds if need.shirking else 1, self.rounds + 1))

    def holds_at(self, delta: Expr) -> Condition:
        if any(x.has(sympy.oo, -sympy.oo) for need in self.needs for x in (need.gain, need.loss)):
            return False
        return all_of(compare(need.gain, "<=", self.weight(need, delta) * need.loss) for need in self.needs)

    def threshold(self, budget: Budget) -> Threshold:
        if self.binding is None:  # a short punishment that is no loss may still tempt nobody
            may_hold = bool(self.rounds) and not self.prover.refutes(self.holds_at(sympy.S.One))
            return Threshold(None, implicit=may_hold)
        if self.rounds:
            ratios = list(map(to_fraction, self.ratios))
            if None not in ratios:
                stakes = [
                    Stake(
                        need.player,
                        need.shirking,
                        ratio,
                        ONE,
                        self.rounds if need.shirking else 1,
                        self.rounds,
                    )
                    for need, ratio in zip(self.binding, ratios, strict=True)
                    if ratio is not None
                ]
                return Threshold(with_stakes(self.rounds, stakes, budget).threshold)
            near_one = (compare(x.gain, "<", self.weight(x, sympy.S.One) * x.loss) for x in self.binding)
            if (below_one := simplified(all_of(near_one), self.prover)) is False:
                return Threshold(None)
        formulas = list(map(self.least, self.binding))
        value = None if None in formulas else largest(formulas or [sympy.S.Zero], self.prover)
        number = None if value is None else to_fraction(value)
        return Threshold(
            value if number is None else number, value is None, below_one if self.rounds else True
        )


class Threshold(NamedTuple):
    """`value` is None if no patience is enough, or if it is `implicit`: a root with no short formula.

    It is below 1 where `below_one` holds. Elsewhere no patience is enough.
    """

    value: Point | Expr | None
    implicit: bool = False
    below_one: Condition = True


def _harmless(need: Need) -> Condition:
    return both(compare(need.gain, "<="), compare(need.loss, ">="))


def _deterrable(need: Need) -> Condition:
    return either(compare(need.loss, ">"), _harmless(need))


def upright(formula: Expr, prover: Prover) -> Expr:
    """Tidied, with each bracket turned so that it is positive: (T - R)/(T - P), not (R - T)/(P - T)."""
    parts = []
    for base, power in (factor.as_base_exp() for factor in sympy.Mul.make_args(tidy(formula))):
        turned = base.is_Add and power.is_Integer and prover.proves(compare(base, "<"))
        parts += [(-1) ** power, (-base) ** power] if turned else [base**power]
    return sympy.Mul(*parts)


def unbeaten(options: Iterable[T], size: Callable[[T], Expr], prover: Prover) -> list[T]:
    """Without each option that another is proved to match or exceed. The first of equals stays."""
    kept: list[T] = []
    for option in options:
        if not any(prover.proves(compare(size(other), ">=", size(option))) for other in kept):
            kept = [other for other in kept if not prover.proves(compare(size(option), ">=", size(other)))]
            kept.append(option)
    return kept


def largest(formulas: Sequence[Expr], prover: Prover) -> Expr:
    return sympy.Max(*unbeaten(dict.fromkeys(formulas), lambda x: x, prover))


def least_patient(triggers: Sequence[FormulaTrigger], prover: Prover) -> FormulaTrigger | None:
    """The one that needs least patience with a punishment for ever. The first, where that is not plain."""

    def ease(one: FormulaTrigger) -> Expr:
        return sympy.S.NegativeOne if one.binding is None else -patience_of(one)

    covering = [one for one in triggers if one.provided is True] or triggers
    return next(iter(unbeaten(covering, ease, prover) if covering[1:] else covering), None)


def patience_of(trigger: FormulaTrigger) -> Expr:
    return largest([trigger.least(need) for need in trigger.binding or ()] or [sympy.S.Zero], trigger.prover)
