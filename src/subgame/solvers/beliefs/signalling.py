"""Every sequential equilibrium of a signalling game lies among the equilibria of one two-player game."""

from __future__ import annotations

from dataclasses import replace
from fractions import Fraction

from subgame.judge.signalling import Signalling
from subgame.model.budget import Budget
from subgame.model.profile import Profile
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
