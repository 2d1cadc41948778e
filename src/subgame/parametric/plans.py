"""Whether the equilibria of a tree are whole strategies, or only realization plans."""

from __future__ import annotations

from subgame.games.finite import FiniteGame
from subgame.games.tree import Tree

WITH_BELIEFS = ("pbe", "sequential", "intuitive")


def lists_plans(game: FiniteGame, concept: str, pure: bool) -> bool:
    """Mixed Nash equilibria of a tree are realization plans: a move that its owner rules out is arbitrary."""
    whole = pure or concept in WITH_BELIEFS or works_backwards(game, concept)
    return isinstance(game, Tree) and not whole


def works_backwards(game: FiniteGame, concept: str) -> bool:
    """Without proper subgames, the subgame-perfect equilibria are the Nash equilibria."""
    return concept == "spne" and isinstance(game, Tree) and len(game.subgame_roots) > 1
