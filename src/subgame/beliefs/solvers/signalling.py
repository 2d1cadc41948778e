"""Every sequential equilibrium of a signalling game lies among the equilibria of one two-player game."""

from __future__ import annotations

import itertools
import math
import operator
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from functools import cache

from subgame.base.budget import Budget
from subgame.beliefs.solvers.faces import Used
from subgame.beliefs.solvers.regions import mixture_within
from subgame.games.profile import Profile
from subgame.judge.assessments import expected
from subgame.judge.signalling import Signalling
from subgame.solvers.extreme_equilibria import extreme_equilibria
from subgame.solvers.sequence_form import sequence_form

Outcome = list[list[int]]  # for each information set, the actions that give and sustain one path of play
_MAX_CORNERS = 200_000
_FEW_SIGNALS = 1_000  # so few pure strategies of the sender are always worth trying in turn


def extreme_candidates(game: Signalling, budget: Budget) -> tuple[list[Profile], list[tuple[int, ...]]]:
    """The extreme Nash equilibria in which even a type that is never drawn does its best, and their continua.

    Raises TooManyRays.
    """
    tree = game.tree
    form = sequence_form(tree, budget)
    # The sender maximises type by type, so the prior drops out of the sender's payoffs.
    own, other = tree.slots_of(game.sender), tree.slots_of(game.receiver)
    payoffs: list[dict[int, Fraction]] = [{} for _ in range(len(own) + 1)]
    for slot, message in game.messages.items():
        columns = [0] if message.heard is None else [s - other.start + 1 for s in tree.slots(message.heard)]
        payoffs[slot - own.start + 1] = dict(zip(columns, message.payoffs, strict=True))
    one, two = (
        replace(side, payoffs=payoffs) if k == game.sender else side for k, side in enumerate(form.sides)
    )
    extremes = extreme_equilibria(replace(form, sides=(one, two)), budget, _MAX_CORNERS)
    return [form.profile(*pair) for pair in extremes.pairs], extremes.continua


class Responses:
    """Which of the receiver's mixes are best for some belief. Many equilibria share each answer."""

    def __init__(self, game: Signalling, budget: Budget) -> None:
        self.game, self.budget = game, budget
        self._known: dict[Used, bool] = {}

    def senseless(self, used: Used) -> Used:
        """The responses used after a message that no one belief makes all best; empty if there is none."""
        tree = self.game.tree
        for heard in tree.infosets_of(self.game.receiver):
            if not self.is_sensible(heard, own := used.intersection(tree.slots(heard))):
                return own
        return frozenset()

    def is_sensible(self, heard: int, used: Used) -> bool:
        if used not in self._known:
            options = {slots[0]: paid for slots, paid in self.game.any_play.single_deviations(heard)}
            gains = [tuple(map(operator.sub, other, options[s])) for s in used for other in options.values()]
            self._known[used] = mixture_within(gains, len(gains[0]), self.budget) is not None
        return self._known[used]


def suits_outcomes_first(game: Signalling) -> bool:
    """Otherwise the sender has so many strategies that the receiver's are the ones to try."""
    tree = game.tree
    signals, responses = (
        math.prod(len(tree.slots(k)) for k in tree.infosets_of(player))
        for player in (game.sender, game.receiver)
    )
    return signals <= max(responses, _FEW_SIGNALS)


def pure_outcomes(responses: Responses, budget: Budget) -> Iterator[Outcome]:
    """Every pure sequential equilibrium, by its path of play. Every type must be possible.

    After an unsent message the receiver may do whatever is sensible and tempts no type.
    """
    game, tree = responses.game, responses.game.tree
    receiver_sets = tree.infosets_of(game.receiver)
    senders = {heard: game.senders(heard) for heard in receiver_sets}
    sensible = {
        heard: [
            k for k, slot in enumerate(tree.slots(heard)) if responses.is_sensible(heard, frozenset([slot]))
        ]
        for heard in receiver_sets
    }

    @cache
    def best_responses(heard: int, kinds: tuple[int, ...]) -> list[int]:
        weights = [game.prior[kind] * (kind in kinds) for kind in senders[heard]]
        worth = [expected(weights, option.payoffs) for option in game.any_play.single_deviations(heard)]
        return [k for k, x in enumerate(worth) if x == max(worth)]

    def tempts(heard: int, response: int, paid: dict[int, Fraction]) -> bool:
        return any(
            game.messages[slot].payoffs[response] > paid[kind] for kind, slot in senders[heard].items()
        )

    unanswered = [
        (int(tree.slot_infoset[slot]), message.payoffs[0])
        for slot, message in game.messages.items()
        if message.heard is None
    ]
    for slots in itertools.product(*map(tree.slots, game.prior)):
        sent = {kind: game.messages[slot] for kind, slot in zip(game.prior, slots, strict=True)}
        pools: dict[int, tuple[int, ...]] = defaultdict(tuple)
        for kind, message in sent.items():
            if message.heard is not None:
                pools[message.heard] += (kind,)
        for chosen in itertools.product(*itertools.starmap(best_responses, pools.items())):
            budget.check("trying pure strategies")
            on_path: dict[int | None, int] = {None: 0, **dict(zip(pools, chosen, strict=True))}
            paid = {kind: message.payoffs[on_path[message.heard]] for kind, message in sent.items()}
            if any(tempts(k, on_path[k], paid) for k in pools) or any(x > paid[k] for k, x in unanswered):
                continue
            allowed = {k: [slot - tree.slots(k).start] for k, slot in zip(game.prior, slots, strict=True)}
            for k in receiver_sets:
                allowed[k] = (
                    [on_path[k]] if k in pools else [r for r in sensible[k] if not tempts(k, r, paid)]
                )
            if all(allowed.values()):
                yield [allowed[k] for k in range(tree.infoset_count)]
