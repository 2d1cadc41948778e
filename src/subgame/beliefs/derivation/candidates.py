"""One guess at what each type of sender does, followed through to an equilibrium or to a deviation."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from typing import Any, NamedTuple

from subgame.answers.presenters.algebra import free_letters
from subgame.base.numbers import ONE, ZERO
from subgame.beliefs.derivation.incentives import Incentives, Signals
from subgame.beliefs.derivation.receiver import Receiver, Responses
from subgame.beliefs.reasons import type_name
from subgame.judge.assessments import expected, normalised
from subgame.judge.signalling import Signalling
from subgame.render.document import Block, Bullets, Paragraph
from subgame.render.words import listing

_MAX_CANDIDATES, _MAX_RESPONSES, _MAX_TYPES = 27, 5, 3
_KINDS = ("separating", "pooling", "partly separating")


class Trial(NamedTuple):
    holds: bool
    blocks: tuple[Block, ...]


def is_small(game: Signalling) -> bool:
    """Whether its candidates are few enough to be worked through."""
    tree = game.tree
    widths = [len(tree.slots(kind)) for kind in game.prior]
    responses = max(len(tree.slots(heard)) for heard in tree.infosets_of(game.receiver))
    return len(widths) <= _MAX_TYPES and math.prod(widths) <= _MAX_CANDIDATES and responses <= _MAX_RESPONSES


def message_of(game: Signalling, slot: int) -> int | str:
    """The receiver's set, or the label of a message that nobody answers."""
    heard = game.messages[slot].heard
    return game.tree.slot_label(slot) if heard is None else heard


def covers_mixing(game: Signalling) -> bool:
    """Mixed candidates are worked through for two types with the same two messages."""
    options = [{message_of(game, slot) for slot in game.tree.slots(kind)} for kind in game.prior]
    return len(options) == 2 and len(options[0]) == 2 and options[0] == options[1]


def candidates(game: Signalling, pure: bool) -> list[Signals]:
    """Separating, then pooling, then the rest; with no mixing before some."""
    mixing = not pure and covers_mixing(game)
    options = [
        [*((slot,) for slot in slots), *[tuple(slots)] * mixing] for slots in map(game.tree.slots, game.prior)
    ]
    found = [dict(zip(game.prior, choice, strict=True)) for choice in itertools.product(*options)]
    return sorted(found, key=lambda own: (sum(map(len, own.values())), _KINDS.index(kind_of(game, own))))


def kind_of(game: Signalling, signals: Signals) -> str:
    sent = [message_of(game, slot) for own in signals.values() for slot in own]
    return _KINDS[0 if len(set(sent)) == len(sent) else 1 if len(set(sent)) == 1 else 2]


def title_of(game: Signalling, signals: Signals) -> str:
    """'Pooling on beer', or 'Separating: strong sends beer, weak sends quiche'."""
    tree, kind = game.tree, kind_of(game, signals)
    if kind == "pooling":
        return f"Pooling on {tree.slot_label(next(iter(signals.values()))[0])}"
    if all(own[1:] for own in signals.values()):
        return "Both types mix"
    parts = (
        f"{type_name(tree, k)} {'mixes' if own[1:] else f'sends {tree.slot_label(own[0])}'}"
        for k, own in signals.items()
    )
    return f"{kind.capitalize()}: {', '.join(parts)}"


class Candidate:
    def __init__(self, receiver: Receiver, signals: Signals, pure: bool) -> None:
        self.receiver, self.signals, self.pure = receiver, signals, pure
        self.game, self.tree, self.algebra = receiver.game, receiver.tree, receiver.algebra
        self.mixers = [kind for kind, own in signals.items() if own[1:]]
        self.letters = dict(zip(self.mixers, free_letters(self.tree, "xyz"), strict=False))
        self.senders = {
            heard: [kind for kind, slot in self.game.senders(heard).items() if slot in signals[kind]]
            for heard in self.tree.infosets_of(self.game.receiver)
        }
        self.prior = self.game.prior[receiver.types[0]]
        self.blocks: list[Block] = []
        self.replies: dict[int, set[str]] = {heard: set() for heard in self.senders}  # in the cases that hold

    def trial(self) -> Trial:
        if self.mixers:
            self.say(self._mixing_text())
        sent = {heard: self._on_path(heard) for heard, own in self.senders.items() if own}
        unsent = [heard for heard, own in self.senders.items() if not own]
        if all(len(own) == len(own[0]) == 1 for own in sent.values()) and not self.mixers:
            # The payoffs are known, so each unsent message is a problem of its own.
            holds = self._cases(sent, plain=True) and all(
                self._cases(sent | {heard: self._off_path(heard)}, about=heard) for heard in unsent
            )
        else:
            holds = self._cases(sent | {heard: self._off_path(heard) for heard in unsent})
        self.say(
            f"So this is an equilibrium{self._replies_text()}."
            if holds
            else "So there is no such equilibrium."
        )
        return Trial(holds, tuple(self.blocks))

    def _replies_text(self) -> str:
        """Empty unless the receiver's part can be told message by message."""
        if self.mixers[1:] or any(len(own) != 1 or "" in own for own in self.replies.values()):
            return ""
        parts = (f"{own.copy().pop()} after {self.receiver.message(k)}" for k, own in self.replies.items())
        return f", in which {self.receiver.name} plays {', and '.join(parts)}"

    def say(self, text: str) -> None:
        """Sentences run on in one paragraph."""
        if self.blocks and isinstance(last := self.blocks[-1], Paragraph):
            self.blocks[-1] = Paragraph(f"{last.text} {text}".strip())
        else:
            self.blocks.append(Paragraph(text))

    # Beliefs, and the responses that they allow

    def _lead_message(self) -> int | str:
        """A mixing type's letter is the probability of this: the shared message, or an answered one."""
        shared = [own[0] for own in self.signals.values() if not own[1:]]
        return message_of(self.game, shared[0]) if shared else next(iter(self.senders))

    def _mixing_text(self) -> str:
        kind = self.mixers[0]
        slot = next(s for s in self.signals[kind] if message_of(self.game, s) == self._lead_message())
        parts = [f"{self.receiver.type_name(k)} with probability {x}" for k, x in self.letters.items()]
        bounds = listing(f"0 < {x} < 1" for x in self.letters.values())
        return f"Let {self.tree.slot_label(slot)} be sent by {' and by '.join(parts)}, where {bounds}."

    def _bayes_text(self, heard: int) -> str:
        """The formula for `mu`, where both of two types send the message."""
        terms = []
        for kind, chance in self.game.prior.items():
            letter, prior = self.letters.get(kind), self.algebra.number(chance)
            sending = letter if heard == self._lead_message() else f"(1 - {letter})"
            terms.append((f"({prior})" if " " in prior else prior) + f"·{sending}" * bool(letter))
        return f"{terms[0] if terms[0].isalnum() else f'({terms[0]})'}/({terms[0]} + {terms[1]})"

    def _reach(self) -> tuple[Any, Any]:
        """The open interval over which mixing moves `mu`."""
        if self.mixers[1:]:
            return ZERO, ONE
        return (ZERO, self.prior) if self.mixers[0] == self.receiver.types[0] else (self.prior, ONE)

    def _varies(self, heard: int) -> bool:
        return bool(self.mixers) and len(self.senders[heard]) > 1

    def _on_path(self, heard: int) -> list[Responses]:
        receiver, algebra, actions = self.receiver, self.algebra, self.tree.actions(heard)
        message, kinds = receiver.message(heard), self.senders[heard]
        if self._varies(heard):
            low, high = self._reach()
            ties = receiver.ties(
                heard, lambda own: (ends := receiver.bounds(heard, own))[0] < high and ends[1] > low, False
            )
            between = f", so {algebra.number(low)} < {receiver.mu} < {algebra.number(high)}"
            self.say(
                f"After {message}, Bayes' rule gives {receiver.mu} = {self._bayes_text(heard)}{between}."
            )
            if len(ties) == len(ties[0]) == 1:
                self.say(f"For every such {receiver.mu}, {receiver.name} plays {actions[ties[0][0]]}.")
            return ties
        members = list(self.game.senders(heard))
        belief = normalised([self.game.prior[kind] if kind in kinds else ZERO for kind in members])
        if len(receiver.types) == 2:
            first = dict(zip(members, belief, strict=True)).get(receiver.types[0], ZERO)
            held = f"{receiver.mu} = {algebra.number(first)}"
        else:
            held = receiver.lottery(members, belief)
        if not kinds[1:]:
            self.say(f"Only {receiver.type_name(kinds[0])} sends {message}, so Bayes' rule gives {held}.")
        else:
            same = "the prior, " * (len(kinds) == len(receiver.types))
            self.say(f"After {message}, Bayes' rule gives {same}{held}.")
        worth = [expected(belief, paid) for paid in receiver.payoffs(heard)]
        best = tuple(k for k, x in enumerate(worth) if x == max(worth))
        amounts = listing(f"{algebra.number(x)} from {a}" for x, a in zip(worth, actions, strict=True))
        choice = f"is indifferent between {listing(actions[k] for k in best)}" if best[1:] else ""
        self.say(f"{receiver.name} expects {amounts}, and {choice or f'plays {actions[best[0]]}'}.")
        return [(k,) for k in best] if self.pure else [best]

    def _off_path(self, heard: int) -> list[Responses]:
        receiver = self.receiver
        ties = receiver.ties(heard, lambda _: True, self.pure)
        self.say(f"Nobody sends {receiver.message(heard)}, so Bayes' rule leaves the belief there free.")
        if len(ties) == len(ties[0]) == 1:
            self.say(f"Whatever it is, {receiver.name} plays {self.tree.actions(heard)[ties[0][0]]}.")
        return ties

    # The sender's incentives

    def _cases(
        self, options: dict[int, list[Responses]], about: int | None = None, plain: bool = False
    ) -> bool:
        """Whether some responses keep every type in place. If `plain`, no letters are needed to tell."""
        holds, open_to = False, [heard for heard, own in options.items() if own[1:]]
        for number, chosen in enumerate(itertools.product(*options.values()), 1):
            case = Incentives(self.receiver, self.signals, dict(zip(options, chosen, strict=True)))
            if open_to:
                choices = (
                    f"{listing((self.tree.actions(k)[r] for r in case.answers[k]), 'or')} after "
                    + self.receiver.message(k)
                    for k in open_to
                )
                self.blocks.append(
                    Paragraph(f"Case {number}: {self.receiver.name} plays {listing(choices)}.")
                )
            if deviation := case.plain_deviation():
                self.say(deviation)
                continue
            if plain:
                for heard in case.answers:
                    self.replies[heard].add(case.reply_text(heard))
                self.say(" ".join(case.comparisons()))
                return True
            self.blocks += case.blocks(about)
            if case.solutions:
                holds |= self._conclude(case, about)
            elif not any("impossible" in str(line) for line in getattr(self.blocks[-1], "lines", ())):
                self.say("These cannot all hold.")
        return holds

    def _conclude(self, case: Incentives, about: int | None) -> bool:
        for heard in case.answers:
            self.replies[heard].add(case.reply_text(heard))
        if values := case.values(case.solutions):
            self.say(f"They hold when {self.algebra.region(values)}.")
        if self.mixers[1:]:
            outcomes = list(self._both_mixing(case))
        else:
            outcomes = [
                (True, self._belief_for(case, heard, support))
                for heard in case.answers
                if about in (None, heard) and (self._varies(heard) or not self.senders[heard])
                for support in case.supports(heard)
            ]
        if outcomes:
            self.blocks.append(Bullets([text for _, text in outcomes]))
        elif self.mixers:
            self.say(f"Any such {listing(self.letters.values())} will do.")
        return not outcomes or any(possible for possible, _ in outcomes)

    def _belief_for(self, case: Incentives, heard: int, support: Responses) -> str:
        receiver, algebra = self.receiver, self.algebra
        belief = receiver.belief_text(heard, support)
        text = f"{receiver.name} will {case.playing(heard, support)} given {belief}"
        if belief == "any belief" or len(receiver.types) > 2:
            return f"{text}."
        low, high = receiver.bounds(heard, support)
        if not self.senders[heard]:
            second = (
                f"{receiver.type_name(receiver.types[1])} has probability at least {algebra.number(1 - high)}"
            )
            return f"{text}, that is, if {second}." if low == 0 and high != 0 else f"{text}."
        start, stop = self._reach()
        letter, odds = self.letters[self.mixers[0]], self.prior / (1 - self.prior)
        ends = [
            mu / (1 - mu) / odds if start == 0 else (1 - mu) / mu * odds
            for mu in (max(low, start), min(high, stop))
        ]
        if min(ends) == 0 and max(ends) == 1:
            return f"{text}, and so for any {letter}."
        return f"{text}. By Bayes' rule above, that means {algebra.interval(letter, min(ends), max(ends))}."

    def _both_mixing(self, case: Incentives) -> Iterator[tuple[bool, str]]:
        """The prior is an average of the beliefs after the two messages, which is all that ties them."""
        receiver, algebra, prior = self.receiver, self.algebra, self.prior
        order = list(self.senders)
        for groups in itertools.product(*map(case.supports, order)):
            if not case.using(supports := dict(zip(order, groups, strict=True))):
                continue
            needs = (
                f"{case.playing(k, own)} given {receiver.belief_text(k, own)}" for k, own in supports.items()
            )
            text = f"{receiver.name} will {', and '.join(needs)}."
            bounds = [receiver.bounds(heard, own) for heard, own in supports.items()]
            (a, b), (c, d) = [*bounds, (ZERO, ONE)][:2]
            if bounds[1:] and not (a < prior < d or c < prior < b or max(a, c) <= prior <= min(b, d)):
                average = f"the prior, {algebra.number(prior)}, is an average of the two beliefs"
                yield False, f"{text} That is impossible, since {average} with positive weights."
            else:
                yield True, f"{text} {self._mixes_for((a, b), (c, d))}"

    def _mixes_for(self, first: tuple[Any, Any], second: tuple[Any, Any]) -> str:
        (x, y), prior, number = self.letters.values(), self.prior, self.algebra.number
        if first[0] != first[1] or (second[0] != second[1] and second != (0, 1)):
            return f"Any {x} and {y} for which Bayes' rule gives that will do."
        mu = first[0]
        if second[0] != second[1] or mu == prior:
            ratio = prior * (1 - mu) / ((1 - prior) * mu)
            product = x if number(ratio) == "1" else f"{self.algebra.factor(ratio)}·{x}"
            return f"By Bayes' rule above, that means {y} = {product}."
        share = (prior - second[0]) / (mu - second[0])  # how often the first message is sent
        solution = f"{x} = {number(share * mu / prior)} and {y} = {number(share * (1 - mu) / (1 - prior))}"
        return f"By Bayes' rule above, that means {solution}."
