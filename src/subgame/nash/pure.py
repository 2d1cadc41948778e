"""Equilibria in pure strategies: listed if they are few, and otherwise counted."""

from __future__ import annotations

import itertools
import math
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from subgame.answers.request import Claim, Findings, Request
from subgame.base.budget import Budget, OutOfTime
from subgame.base.labels import counted
from subgame.base.limits import MAX_LISTED
from subgame.base.voice import command, option
from subgame.games.decomposition import Decomposition
from subgame.games.finite import FiniteGame
from subgame.games.plans import completions, count_completions, count_reduced_plans
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.solvers.backward.cases import TooMany, purest_first
from subgame.solvers.backward.groups import COUNTLESS, Tally
from subgame.solvers.pure_nash import Choices, table_equilibria, tree_equilibria

_LISTED_NODES = 1_000_000  # equilibria times nodes: each one is written out and judged in full
_EXAMPLES = 20
_TRIED_PROFILES = 20_000  # in reduced strategies; beyond this, counting is quicker than trying
_COUNTED_SPAN = 300_000  # the nodes of all subgames together, which bounds the groups that counting keeps
_HOPELESS_TRIES = 10**8
_SHARE_IF_HOPELESS = 0.1  # of the time


class Representatives(str):
    """The note on a list in which each profile stands for many."""


def find_pure(game: FiniteGame, request: Request, findings: Findings) -> None:
    findings.method = "best replies to every pure strategy"
    if isinstance(game, Table):
        _search_table(game, request.budget, findings)
        return
    assert isinstance(game, Tree)
    counts = [count_reduced_plans(game, player) for player in range(len(game.players))]
    if math.prod(counts) > _TRIED_PROFILES and _is_countable(game):
        with suppress(TooMany):
            _count_tree(game, request.budget, findings)
            return
    # All but the largest set of strategies are tried in turn. If that cannot end, only early luck can help.
    hopeless = math.prod(counts) // max(counts) > _HOPELESS_TRIES
    try:
        _search_tree(game, request.budget.share(_SHARE_IF_HOPELESS if hopeless else 1), findings)
    except OutOfTime:
        if not hopeless:
            raise
        findings.stopped = f"there are {count_text(math.prod(counts))} profiles, too many to try"
        findings.notes.append(
            f"Leave out {option('pure')} for an equilibrium that may mix. {command('check')} judges a "
            "profile of your own."
        )


def most_listed(tree: Tree) -> int:
    return max(2, min(MAX_LISTED, _LISTED_NODES // tree.node_count))


def list_tally(tally: Tally, findings: Findings) -> None:
    """All the equilibria if they are few enough, and otherwise their count and one for each payoff."""
    most, groups = most_listed(tally.stages.tree), tally.groups
    if tally.count <= most:
        findings.profiles = [(profile, ()) for profile in sorted(tally.profiles(), key=purest_first)]
        findings.complete = True
        return
    shown = groups[: min(_EXAMPLES, most)]
    findings.profiles = [(tally.profile(group), ()) for group in shown]
    findings.stopped = f"there are {count_text(tally.count)} pure ones, too many to list"
    if len(groups) == 1:
        findings.notes.append("All the pure ones pay the same.")
    else:
        listed = "each" if len(shown) == len(groups) else f"each of the first {len(shown)}"
        findings.notes.append(
            Claim(f"The pure ones have {len(groups):,} different payoffs; one is listed for {listed}.")
        )


def count_text(count: int) -> str:
    if count >= COUNTLESS:
        return "more than 1e999"
    return f"{count:,}" if count < 10**30 else f"about {Decimal(count):.2e}".replace("e+", "e")


def _search_table(table: Table, budget: Budget, findings: Findings) -> None:
    total = 0
    for total, cell in enumerate(table_equilibria(table), 1):
        budget.check()
        if total <= MAX_LISTED:
            findings.add(Profile.from_choices(table, cell))
    _close(findings, total)


def _is_countable(tree: Tree) -> bool:
    """Grouping by payoffs would cut a parameter's range wherever two of them cross."""
    span = int(tree.end.sum(dtype="int64")) - tree.node_count * (tree.node_count - 1) // 2
    return (
        tree.is_perfect_information
        and span <= _COUNTED_SPAN
        and all(isinstance(x, Fraction) for x in tree.values)
    )


def _count_tree(tree: Tree, budget: Budget, findings: Findings) -> None:
    from subgame.solvers.backward.nash import PureNashCount
    from subgame.solvers.backward.pure import PureInduction

    stages = Decomposition(tree)
    tally = PureNashCount(stages, budget)
    findings.method = "counting the threats that sustain each outcome"
    if tally.count <= most_listed(tree):
        list_tally(tally, findings)
        return
    credible = {group.payoffs: group for group in PureInduction(stages, budget).groups}
    tally.groups.sort(key=lambda group: group.payoffs not in credible)
    list_tally(tally, findings)
    for k, group in enumerate(tally.groups[: len(findings.profiles)]):
        if group.payoffs in credible:  # or its verdict would suggest that these payoffs need an empty threat
            findings.profiles[k] = tally.profile(credible[group.payoffs]), ()
    findings.notes.append(f"{option('concept', 'spne')} keeps those that are credible.")


def _search_tree(tree: Tree, budget: Budget, findings: Findings) -> None:
    """If there are too many, one stands for all that differ only off its path."""
    if not tree.has_perfect_recall:
        findings.notes.append("The game lacks perfect recall, so only deviations to pure strategies count.")
    total = 0
    reduced: list[tuple[Choices, ...]] = []
    try:
        for plans in tree_equilibria(tree, budget):
            if len(reduced) * (1 + tree.slot_count // 100) >= MAX_LISTED:
                findings.stopped = f"there are more than {_too_many(total)}"
                break
            reduced.append(plans)
            total += math.prod(count_completions(tree, player, plan) for player, plan in enumerate(plans))
    finally:
        each = None if total <= MAX_LISTED else 1
        for plans in reduced:
            full = (
                itertools.islice(completions(tree, player, plan), each) for player, plan in enumerate(plans)
            )
            for choices in itertools.product(*full):
                findings.add(Profile.from_choices(tree, itertools.chain(*choices)))
        if each:
            findings.notes.append(
                Representatives(
                    "Each one listed stands for all that differ from it only where a player's own earlier "
                    "move keeps them "
                    f"from arriving. {option('concept', 'spne')} keeps those that are credible."
                )
            )
    _close(findings, total)


def _close(findings: Findings, total: int) -> None:
    if total > MAX_LISTED and not findings.stopped:
        findings.stopped = f"there are {_too_many(total)}"
    findings.complete = True


def _too_many(total: int) -> str:
    return f"{counted(total, 'pure equilibrium', 'pure equilibria')}, too many to list"
