"""Answers found in a tree's reduced normal form, brought back to the tree."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from fractions import Fraction
from typing import Any

from subgame.base.numbers import ZERO
from subgame.games.finite import FiniteGame
from subgame.games.forms import normal_form_plans
from subgame.games.profile import Profile
from subgame.games.tree import Tree


def as_behaviour(tree: FiniteGame) -> Callable[[Profile], Profile]:
    """Turns mixes over reduced strategies into the behaviour that plays the same (Kuhn, 1953)."""
    if not isinstance(tree, Tree):
        return lambda mixed: mixed
    plans = [normal_form_plans(tree, player, reduced=True) for player in range(len(tree.players))]

    def convert(mixed: Profile) -> Profile:
        weights = [[ZERO] * width for width in tree.widths[: tree.infoset_count].tolist()]
        for player, own in enumerate(plans):
            for plan, p in zip(own, mixed.mix(player), strict=True):
                for infoset, choice in zip(tree.infosets_of(player), plan.choices, strict=True):
                    if choice is not None:
                        weights[infoset][choice] += Fraction(p)
        mixes: Iterator[list[Any]] = (
            [x / sum(own) for x in own] if any(own) else [1, *own[1:]] for own in weights
        )
        return Profile.from_mixes(tree, (mix if mixed.exact else map(float, mix) for mix in mixes))

    return convert
