"""Working a game by hand: dominance, the classroom analyses, and a game in another form."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

from subgame.api.loading import Source, as_analysable, as_game
from subgame.build import forms
from subgame.concepts.analysis import Analysis, analyse_game
from subgame.concepts.dominance import iterate_dominance
from subgame.model.budget import DEFAULT_TIME_LIMIT, Budget
from subgame.model.game import Game
from subgame.model.labels import LazySequence
from subgame.model.table import Table
from subgame.model.tree import Tree

__all__ = ["analyse", "dominance", "extensive_form", "normal_form", "subgame_after", "subgames"]


def dominance(
    game: Source,
    *,
    weak: bool = False,
    pure: bool = False,
    explain: bool = False,
    vary: str | None = None,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Any:
    """Eliminate strictly dominated strategies, round by round. A tree is taken in reduced normal form.

    `weak` removes weakly dominated strategies too, and `pure` lets only pure strategies dominate.
    """
    budget = Budget(time_limit)
    loaded = as_analysable(game, budget)
    if vary is not None or loaded.pool.unset:
        from subgame.parametric.dominance import vary_dominance

        return vary_dominance(loaded, vary, budget, weak=weak, pure=pure, explain=explain)
    return iterate_dominance(loaded, weak, pure, explain, budget)


def analyse(
    game: Source,
    topics: str | Sequence[str] = (),
    *,
    reduced: bool = False,
    explain: bool = False,
    time_limit: float | None = DEFAULT_TIME_LIMIT,
) -> Analysis:
    """The classroom analyses: the `topics` named, or else all that suit the game.

    They are "normal-form", "subgames", "best-replies", "beliefs", "maximin", "pareto" and "commitment".
    """
    budget = Budget(time_limit)
    names = topics.split(",") if isinstance(topics, str) else topics
    asked = [str(name).strip().lower().replace("_", "-") for name in names]
    loaded = as_game(game) if asked == ["subgames"] else as_analysable(game, budget)
    return analyse_game(loaded, asked, reduced, explain, budget)


def normal_form(game: Source, *, reduced: bool = False) -> Table:
    """A tree's table of expected payoffs. A reduced strategy omits the choices that it rules out."""
    return forms.normal_form(as_analysable(game, Budget()), reduced)


def extensive_form(game: Source) -> Tree:
    """A table as a tree, in which the players move in turn and see nothing."""
    return forms.as_tree(as_game(game))


def subgames(game: Source) -> Sequence[Game]:
    """Every subgame as a game of its own, the whole game first. Each is made when it is asked for."""
    tree = as_game(game)
    if not isinstance(tree, Tree):
        return [tree]
    return LazySequence(len(tree.subgame_roots), lambda k: forms.subgame_at(tree, tree.subgame_roots[k]))


def subgame_after(game: Source, moves: str | Sequence[object]) -> Tree:
    """The subgame that starts after these moves: ["Annex", "Escalate"] or "Annex, Escalate".

    If none starts there, the GameError names the information set that it would cut.
    """
    tree = extensive_form(game)
    history = moves if isinstance(moves, str) else [str(move) for move in moves]
    return forms.subgame_at(tree, forms.node_after(tree, history))
