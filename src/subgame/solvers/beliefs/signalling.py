"""Every sequential equilibrium of a signalling game lies among the equilibria of one two-player game."""

from __future__ import annotations

import operator
from dataclasses import replace
from fractions import Fraction

from subgame.judge.signalling import Signalling
from subgame.model.budget import Budget
from subgame.model.profile import Profile
from subgame.solvers.beliefs.faces import Used
from subgame.solvers.beliefs.regions import mixture_within
from subgame.solvers.extreme_equilibria import extreme_equilibria
from subgame.solvers.sequence_form import sequence_form

_MAX_CORNERS = 200_000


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
            if (own := used.intersection(tree.slots(heard))) not in self._known:
                options = {slots[0]: paid for slots, paid in self.game.any_play.single_deviations(heard)}
                gains = [
                    tuple(map(operator.sub, other, options[s])) for s in own for other in options.values()
                ]
                self._known[own] = mixture_within(gains, len(gains[0]), self.budget) is not None
            if not self._known[own]:
                return own
        return frozenset()
