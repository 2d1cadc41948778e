"""Which responses the receiver of a signalling game can make, and under which beliefs."""

from __future__ import annotations

import itertools
from collections.abc import Callable, Sequence
from typing import Any

from subgame.answers.presenters.algebra import Algebra, Form, combined, free_letters, mix_forms
from subgame.base.budget import Budget
from subgame.base.numbers import ZERO
from subgame.beliefs.reasons import type_name
from subgame.exact.mixtures import corners
from subgame.judge.signalling import Signalling
from subgame.nash.presenters.mixing import aligned
from subgame.render.document import Block, Bullets, Equations, Paragraph
from subgame.render.words import listing

Responses = tuple[int, ...]  # positions among the actions after one message


class Receiver:
    """With two types a belief is one number, `mu`: the probability of the first."""

    def __init__(self, game: Signalling, algebra: Algebra, budget: Budget) -> None:
        self.game, self.tree, self.algebra, self.budget = game, game.tree, algebra, budget
        self.name, self.types = game.tree.players[game.receiver], list(game.prior)
        self.mu = next(free_letters(game.tree, "μνβ"))

    def type_name(self, kind: int) -> str:
        return type_name(self.tree, kind)

    def message(self, heard: int) -> str:
        return self.tree.slot_label(next(iter(self.game.senders(heard).values())))

    def payoffs(self, heard: int) -> list[tuple[Any, ...]]:
        """For each response, what it pays against each type that can send the message."""
        return [option.payoffs for option in self.game.any_play.single_deviations(heard)]

    def beliefs_for(self, heard: int, responses: Responses) -> list[tuple[Any, ...]]:
        """The corners of the beliefs under which all of these are best."""
        paid = self.payoffs(heard)
        leads = [[x - y for x, y in zip(paid[k], other, strict=True)] for k in responses for other in paid]
        return corners([len(paid[0])], leads, [], self.budget)

    def bounds(self, heard: int, responses: Responses) -> tuple[Any, Any]:
        """The least and the greatest `mu` under which all of these are best. There must be one."""
        first = self.game.senders(heard).keys()
        values = [
            dict(zip(first, belief, strict=True)).get(self.types[0], ZERO)
            for belief in self.beliefs_for(heard, responses)
        ]
        return min(values), max(values)

    def ties(self, heard: int, allowed: Callable[[Responses], bool], pure: bool) -> list[Responses]:
        """The largest groups of responses that are best together under an allowed belief."""
        count, found = len(self.tree.slots(heard)), list[Responses]()
        for size in range(1 if pure else count, 0, -1):
            for group in itertools.combinations(range(count), size):
                inside = any(set(group) < set(larger) for larger in found)
                if not inside and self.beliefs_for(heard, group) and allowed(group):
                    found.append(group)
        return sorted(found)

    def belief_text(self, heard: int, responses: Responses) -> str:
        """'μ ≤ 1/2', or with more types the corners of the beliefs."""
        beliefs, kinds = self.beliefs_for(heard, responses), list(self.game.senders(heard))
        if len(beliefs) == len(kinds) and all(1 in belief for belief in beliefs):
            return "any belief"
        if len(self.types) == 2:
            return self.algebra.interval(self.mu, *self.bounds(heard, responses))
        texts = [self.lottery(kinds, belief) for belief in beliefs]
        return f"any mixture of the beliefs {listing(f'({x})' for x in texts)}" if texts[1:] else texts[0]

    def lottery(self, kinds: Sequence[int], belief: Sequence[Any]) -> str:
        held = [(self.type_name(kind), p) for kind, p in zip(kinds, belief, strict=True) if p]
        if len(held) == 1:
            return f"certainty of {held[0][0]}"
        return listing(f"{name} with probability {self.algebra.number(p)}" for name, p in held)

    def best_replies(self) -> list[Block]:
        names, blocks = [self.type_name(kind) for kind in self.types], list[Block]()
        prior = listing(self.algebra.number(p) for p in self.game.prior.values())
        opening = f"The types {listing(names)} have the prior probabilities {prior}."
        if len(names) == 2:
            opening += (
                f" After a message, let {self.mu} be the probability that {self.name} gives to {names[0]}."
            )
        blocks.append(Paragraph(opening))
        for heard in self.tree.infosets_of(self.game.receiver):
            blocks += self._best_replies_to(heard)
        return blocks

    def _best_replies_to(self, heard: int) -> list[Block]:
        algebra, kinds, actions = self.algebra, list(self.game.senders(heard)), self.tree.actions(heard)
        opening, paid = f"After {self.message(heard)}", self.payoffs(heard)
        if len(self.types) == 2:
            belief = mix_forms(len(kinds), iter([self.mu]))
            belief = belief if kinds[0] == self.types[0] else belief[::-1]
        else:
            belief = [{f"{self.mu}{self.types.index(kind) + 1}": 1} for kind in kinds]
            names = listing(map(self.type_name, kinds))
            opening += f", giving {names} the probabilities {listing(map(algebra.form, belief))}"
        if len(kinds) == 1:
            opening, belief = (
                f"After {self.message(heard)}, open only to {self.type_name(kinds[0])}",
                [{"": 1}],
            )
        sums = [(action, algebra.expectation(belief, own)) for action, own in zip(actions, paid, strict=True)]
        worth = [combined(zip(own, belief, strict=True)) for own in paid]
        return [
            Paragraph(f"{opening}, {self.name} expects:"),
            Equations(aligned(sums)),
            Bullets([self._when_best(heard, k, worth) for k in range(len(actions))]),
        ]

    def _when_best(self, heard: int, response: int, worth: Sequence[Form]) -> str:
        action, algebra = self.tree.actions(heard)[response], self.algebra
        if not self.beliefs_for(heard, (response,)):
            return f"{action} is never best."
        if (belief := self.belief_text(heard, (response,))) == "any belief":
            return f"{action} is best under any belief."
        own = algebra.form(worth[response])
        tests = listing(f"{own} ≥ {algebra.form(other)}" for k, other in enumerate(worth) if k != response)
        return f"{action} is best when {tests}" + (
            f", that is when {belief}." if len(self.types) == 2 else "."
        )
