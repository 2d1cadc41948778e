"""What the receiver must do for each type of sender to keep to its part in a candidate."""

from __future__ import annotations

import itertools
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from subgame.answers.presenters.algebra import Form, combined, free_letters, mix_forms
from subgame.base.numbers import ONE, ZERO
from subgame.beliefs.derivation.receiver import Receiver, Responses
from subgame.exact.mixtures import corners
from subgame.nash.presenters.mixing import aligned
from subgame.render.document import Block, Equations, Paragraph
from subgame.render.words import listing

Signals = Mapping[int, tuple[int, ...]]  # type → the slots that it uses


class Condition(NamedTuple):
    """A type gets as much from the slot `used` as from `other`; exactly as much if it mixes them."""

    kind: int
    used: int
    other: int
    mixed: bool


class Incentives:
    """`answers` holds the responses among which the receiver may mix, after the messages that are looked at.

    `solutions` are the corners of the mixes that leave no type a reason to deviate.
    """

    def __init__(self, receiver: Receiver, signals: Signals, answers: Mapping[int, Responses]) -> None:
        self.receiver, self.answers, self.algebra = receiver, answers, receiver.algebra
        self.game, self.tree = receiver.game, receiver.tree
        letters = free_letters(self.tree, "rsuvw")
        self.mixes = {heard: mix_forms(len(own), letters) for heard, own in answers.items()}
        self.places = [(None, 0), *((heard, k) for heard, own in answers.items() for k in own)]
        self.conditions = [
            Condition(kind, own[0], other, other in own)
            for kind, own in signals.items()
            for other in self.tree.slots(kind)
            if other != own[0] and self.game.messages[other].heard in (None, *answers)
        ]
        rows = [(condition.mixed, self._lead(condition)) for condition in self.conditions]
        self.solutions = corners(
            [1, *map(len, answers.values())],
            [row for mixed, row in rows if not mixed],
            [row for mixed, row in rows if mixed],
            receiver.budget,
        )

    def _lead(self, condition: Condition) -> list[Any]:
        used, other = (
            [paid[k] if heard == place else ZERO for place, k in self.places]
            for heard, paid in (self.game.messages[condition.used], self.game.messages[condition.other])
        )
        return [x - y for x, y in zip(used, other, strict=True)]

    def _lottery(self, slot: int) -> tuple[list[Form], list[Any]]:
        heard, paid = self.game.messages[slot]
        if heard is None:
            return [{"": ONE}], [paid[0]]
        return self.mixes[heard], [paid[k] for k in self.answers[heard]]

    def _worth(self, slot: int) -> Form:
        chances, amounts = self._lottery(slot)
        return combined(zip(amounts, chances, strict=True))

    def plain_deviation(self) -> str | None:
        """One that pays whatever the letters are, since neither of its two payoffs has any."""
        for kind, *slots, mixed in self.conditions:
            if any(len(self._lottery(slot)[0]) > 1 for slot in slots):
                continue
            used, other = (self._worth(slot)[""] for slot in slots)
            if used < other or (mixed and used != other):
                first, second = map(self.tree.slot_label, slots)
                outcome = "so it would not mix them" if mixed else "so it would deviate"
                return (
                    f"The type {self.receiver.type_name(kind)} gets {self.algebra.number(used)} from {first} "
                    f"but {self.algebra.number(other)} from {second}, {outcome}."
                )
        return None

    def comparisons(self) -> Iterator[str]:
        """For conditions that hold and have no letters."""
        for kind, *slots, _ in self.conditions:
            used, other = (
                f"{self.algebra.form(self._worth(slot))} from {self.tree.slot_label(slot)}" for slot in slots
            )
            yield f"The type {self.receiver.type_name(kind)} gets {used}, which is no less than {other}."

    def reply_text(self, heard: int) -> str:
        """'duel with probability r ≥ 1/2'; empty if it takes more than one letter to tell."""
        actions = [self.tree.actions(heard)[k] for k in self.answers[heard]]
        values = self.values(self.solutions)
        if len(actions) > 2 or sum(min(own) != max(own) for own in values.values()) > 1:
            return ""
        if len(actions) == 1:
            return actions[0]
        own = values[letter := next(iter(self.mixes[heard][0]))]
        if min(own) == 1 or max(own) == 0:
            return actions[0] if min(own) == 1 else actions[1]
        return f"{actions[0]} with probability {self.algebra.interval(letter, min(own), max(own))}"

    def letters_text(self) -> str:
        """'Let Receiver play duel after quiche with probability r, and otherwise leave.'"""
        sentences = []
        for heard, own in self.answers.items():
            *named, last = (self.tree.actions(heard)[k] for k in own)
            odds = [
                f"{a} with probability {self.algebra.form(p)}"
                for a, p in zip(named, self.mixes[heard], strict=False)
            ]
            if odds:
                sentences.append(
                    f"After {self.receiver.message(heard)}, let {self.receiver.name} play {', '.join(odds)}, "
                    f"and otherwise {last}."
                )
        return " ".join(sentences)

    def blocks(self, about: int | None = None) -> list[Block]:
        """The payoffs and the conditions, solved; only those that involve the message `about`, if given."""
        label, name, algebra = self.tree.slot_label, self.receiver.type_name, self.algebra
        shown = [one for one in self.conditions if about in (None, self.game.messages[one.other].heard)]
        slots = sorted({(one.kind, slot) for one in shown for slot in (one.used, one.other)})
        sums = [
            (f"{name(kind)} from {label(s)}", algebra.expectation(*self._lottery(s))) for kind, s in slots
        ]
        tests = [
            (
                f"{name(kind)} is indifferent"
                if mixed
                else f"{name(kind)} will not switch to {label(other)}",
                algebra.solved(self._worth(used), "=" if mixed else "≥", self._worth(other)),
            )
            for kind, used, other, mixed in shown
        ]
        if not tests:
            return []
        return [
            Paragraph(f"{self.letters_text()} The types get:".strip()),
            Equations(aligned(sums)),
            Paragraph("The conditions are:"),
            Equations(aligned(tests)),
        ]

    def values(self, solutions: list[tuple[Any, ...]]) -> dict[str, list[Any]]:
        """Each letter's value at each of these corners."""
        return {
            next(iter(form)): [point[self.places.index((heard, k))] for point in solutions]
            for heard, own in self.answers.items()
            for k, form in zip(own[:-1], self.mixes[heard], strict=False)
        }

    def using(self, supports: Mapping[int, Responses]) -> list[tuple[Any, ...]]:
        """The corners of the solutions that use exactly these responses; empty if there are none."""
        places = [
            (k, heard, response) for k, (heard, response) in enumerate(self.places) if heard in supports
        ]
        inside = {k for k, heard, response in places if heard is not None and response in supports[heard]}
        kept = [x for x in self.solutions if not any(x[k] for k, _, _ in places if k not in inside)]
        return kept if all(any(x[k] for x in kept) for k in inside) else []

    def supports(self, heard: int) -> Iterator[Responses]:
        """The groups of responses to this message that some solution uses, the smallest first."""
        own = self.answers[heard]
        for size in range(1, len(own) + 1):
            yield from (group for group in itertools.combinations(own, size) if self.using({heard: group}))

    def playing(self, heard: int, responses: Responses) -> str:
        """'play duel after quiche', or 'mix duel and leave after quiche'."""
        actions = listing(self.tree.actions(heard)[k] for k in responses)
        return f"{'mix' if responses[1:] else 'play'} {actions} after {self.receiver.message(heard)}"
