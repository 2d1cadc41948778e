"""Working a game by hand: dominance, the classroom analyses, and a game in another form."""

from __future__ import annotations

from collections.abc import Sequence
from typing import TYPE_CHECKING

from subgame.api.loading import Source, as_analysable, as_finite, open_source
from subgame.base.budget import DEFAULT_TIME_LIMIT, Budget, Seconds
from subgame.base.labels import LazySequence
from subgame.classroom.analysis import Analysis, analyse_game
from subgame.dominance.elimination import Dominance, iterate_dominance
from subgame.games import forms
from subgame.games.alike import AlikeGame
from subgame.games.finite import FiniteGame
from subgame.games.game import Game
from subgame.games.rules_game import RulesGame
from subgame.games.table import Table
from subgame.games.tree import Tree

if TYPE_CHECKING:
    from subgame.alike.dominance import AlikeDominance
    from subgame.parametric.dominance import VariedDominance


def dominance(
    game: Source,
    *,
    weak: bool = False,
    pure: bool = False,
    explain: bool = False,
    vary: str | None = None,
    time_limit: Seconds = DEFAULT_TIME_LIMIT,
) -> Dominance | VariedDominance | AlikeDominance:
    """Eliminate strictly dominated strategies, round by round. A tree is taken in reduced normal form.

    Args:
        game: A game, or anything that `load` takes.
        weak: Remove weakly dominated strategies too.
        pure: Let only pure strategies dominate.
        explain: Record the working in the result's `steps`.
        vary: A parameter and its range, like "K=0..1". The result then has `regions`.
        time_limit: Seconds, or None for no limit. At the limit or on Ctrl-C, the result holds what was found.

    Returns:
        The `rounds` of removals and the `survivors`; or `regions` of them, if a parameter is varied or unset.

    Examples:
        >>> [len(own) for own in subgame.dominance("prisoners-dilemma").survivors.values()]
        [1, 1]
    """
    budget = Budget(time_limit)
    if isinstance(opened := open_source(game, {}), AlikeGame) and vary is None:
        from subgame.alike import dominance as among_alike

        return among_alike.iterate_dominance(opened, weak, pure, budget)
    loaded = as_analysable(opened, budget)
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
    time_limit: Seconds = DEFAULT_TIME_LIMIT,
) -> Analysis:
    """The classroom analyses of a table or a tree.

    Args:
        game: A game, or anything that `load` takes.
        topics: Any of "normal-form", "subgames", "best-replies", "beliefs", "maximin", "pareto" and
            "commitment". By default, all that suit the game.
        reduced: Use a tree's reduced strategies.
        explain: Show the working.
        time_limit: Seconds, or None for no limit. At the limit or on Ctrl-C, the result holds what was found.

    Returns:
        A report with an attribute for each topic.

    Examples:
        >>> subgame.analyse("matching-pennies", "maximin").maximin[0].mixed_level
        Fraction(0, 1)
    """
    budget = Budget(time_limit)
    names = topics.split(",") if isinstance(topics, str) else topics
    asked = [str(name).strip().lower().replace("_", "-") for name in names]
    loaded = as_finite(game) if asked == ["subgames"] else as_analysable(game, budget)
    return analyse_game(loaded, asked, reduced, explain, budget)


def normal_form(game: Source, *, reduced: bool = False) -> Table:
    """A tree's table of expected payoffs.

    Args:
        game: A game, or anything that `load` takes.
        reduced: Let a strategy omit the choices that its own earlier moves rule out.

    Returns:
        The table. A table is returned as it is.

    Examples:
        >>> subgame.normal_form("entry", reduced=True).shape
        (3, 2)
    """
    return forms.normal_form(as_analysable(game, Budget()), reduced)


def extensive_form(game: Source) -> Tree:
    """A table as a tree, in which the players move in turn and see nothing.

    Args:
        game: A game, or anything that `load` takes.

    Returns:
        The tree. A tree is returned as it is.

    Examples:
        >>> subgame.extensive_form("chicken").node_count
        7
    """
    return forms.as_tree(as_finite(game))


def subgames(game: Source) -> Sequence[FiniteGame]:
    """Every subgame as a game of its own.

    Args:
        game: A game, or anything that `load` takes.

    Returns:
        A sequence that starts with the whole game. Each game is made when it is asked for.

    Examples:
        >>> len(subgame.subgames("entry"))
        2
    """
    tree = as_finite(game)
    if not isinstance(tree, Tree):
        return [tree]
    return LazySequence(len(tree.subgame_roots), lambda k: forms.subgame_at(tree, tree.subgame_roots[k]))


def subgame_after(game: Source, moves: str | Sequence[object]) -> Game:
    """The subgame that starts after some moves.

    Args:
        game: A game, or anything that `load` takes.
        moves: A list like ["Annex", "Escalate"], or the text "Annex, Escalate".

    Returns:
        The subgame. If none starts there, the GameError names the information set that it would cut.
        Rules that have no tree stay rules, from that position on.

    Examples:
        >>> subgame.subgame_after("entry", "Enter").node_count
        7
    """
    history = moves if isinstance(moves, str) else [str(move) for move in moves]
    source = open_source(game, {})
    loaded = source.tree if isinstance(source, RulesGame) and not source.stays_rules else source
    if not isinstance(loaded, FiniteGame):
        return loaded.after(history)
    tree = forms.as_tree(loaded)
    return forms.subgame_at(tree, forms.node_after(tree, history))
