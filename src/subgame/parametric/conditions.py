"""With several parameters unset: the conditions under which each pure profile is an equilibrium."""

from __future__ import annotations

import itertools
import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from subgame.answers.answer import Answer
from subgame.answers.request import Request
from subgame.base.budget import Budget
from subgame.base.errors import GameError
from subgame.base.expressions import Expression
from subgame.base.voice import command, option
from subgame.games.finite import LEAF, FiniteGame
from subgame.games.pool import Pool
from subgame.games.profile import Profile
from subgame.games.table import Table
from subgame.games.tree import Tree
from subgame.parametric.inequalities import Inequality, simplified
from subgame.parametric.symbols import Symbolic, symbolic_values
from subgame.render.display import SCHEMA
from subgame.render.document import Block

MAX_PROFILES = 20_000


@dataclass(frozen=True)
class Candidate:
    """A pure profile that is an equilibrium exactly when all of `conditions` hold. Texts are Python."""

    strategy: Profile
    payoffs: tuple[str, ...]
    conditions: tuple[str, ...]


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Conditions(Answer):
    """Profiles that are not listed are never equilibria. `assuming` is what makes chance a lottery."""

    game: FiniteGame
    candidates: tuple[Candidate, ...]
    assuming: tuple[str, ...]
    method: str = "comparing each pure profile with every deviation"
    pure: bool = True

    def blocks(self) -> list[Block]:
        from subgame.parametric.presenters.equilibria import conditions_blocks

        return conditions_blocks(self)

    def __repr__(self) -> str:
        return f"<Conditions for {len(self.candidates)} pure profiles>"

    def to_dict(self) -> dict[str, Any]:
        return {
            "schema": SCHEMA,
            "players": list(self.game.players),
            "concept": self.concept,
            "pure": True,
            "method": self.method,
            "exact": True,
            "complete": self.complete,
            "stopped": self.stopped,
            "parameters": list(self.game.pool.unset),
            "assuming": list(self.assuming),
            "candidates": [
                {
                    "conditions": list(c.conditions),
                    "payoffs": list(c.payoffs),
                    "strategy": c.strategy.to_dict(),
                }
                for c in self.candidates
            ],
        }


def pure_conditions(game: FiniteGame, request: Request) -> Conditions:
    budget, gaps = request.budget, list(_assumed_gaps(game.pool))
    values = symbolic_values(replace(game.pool, formulas=(*game.pool.formulas, *(gap for gap, _ in gaps))))
    stated = list(map(Inequality.at_least_zero, values[len(values) - len(gaps) :]))
    strict = [
        own for own, (_, is_strict) in zip(stated, gaps, strict=True) if is_strict and not own.is_constant
    ]
    plans = _plans(game)
    assumed = list(_lottery_conditions(game, values)) if isinstance(game, Tree) else []
    assuming = simplified(assumed, [], Budget())
    if assuming is None:
        raise GameError("no values make the probabilities of chance a lottery", "Correct their formulas.")
    assumed = [inequality for inequality in (*assumed, *stated) if not inequality.is_constant]
    candidates = []
    with budget.guard() as stop:
        if isinstance(game, Table):
            subgames = [np.array(values, dtype=object)[game.cells]]
        else:
            subgames = _subgame_payoffs(game, values, plans, request)
        for cell in np.ndindex(subgames[0].shape[1:]):
            budget.check("comparing profiles")
            if (conditions := simplified(_no_gains(subgames, cell), assumed, budget, strict)) is not None:
                choices = itertools.chain(*(own[k] for own, k in zip(plans, cell, strict=True)))
                payoffs = tuple(map(str, subgames[0][:, *cell]))
                candidates.append(Candidate(Profile.from_choices(game, choices), payoffs, conditions))
    stopped = stop.reason or (None if request.pure else _pure_only())
    return Conditions(
        game=game, concept=request.concept, candidates=tuple(candidates), assuming=assuming, stopped=stopped
    )


def _assumed_gaps(pool: Pool) -> Iterator[tuple[Expression, bool]]:
    """Formulas that `assume` makes at least 0, and whether strictly. A condition with 'or' gives none."""
    for condition in pool.assumptions:
        _, (_, *comparisons), *alternatives = condition.term
        for _, first, *rest in (own for own in comparisons if own[0] == "compare" and not alternatives):
            for left, (sign, right) in zip([first, *(term for _, term in rest)], rest, strict=False):
                for more, less in [(left, right)] * (sign[0] in ">=") + [(right, left)] * (sign[0] in "<="):
                    yield replace(condition, term=("chain", more, ("-", less))), len(sign) == 1


def _plans(game: FiniteGame) -> list[list[tuple[int, ...]]]:
    """Each player's full strategies."""
    widths = [[len(game.slots(k)) for k in game.infosets_of(player)] for player in range(len(game.players))]
    if math.prod(map(math.prod, widths)) > MAX_PROFILES:
        raise GameError(
            f"{', '.join(game.pool.unset)} have no value, and there are over {MAX_PROFILES:,} pure profiles",
            f"Give all but one a value with {option('set')}, or cover a grid with {command('sweep')}.",
        )
    return [list(itertools.product(*map(range, own))) for own in widths]


def _no_gains(subgames: list[NDArray[Any]], cell: tuple[int, ...]) -> Iterator[Inequality]:
    for payoffs in subgames:
        for player in range(len(cell)):
            line: tuple[Any, ...] = (player, *cell[:player], slice(None), *cell[player + 1 :])
            options = payoffs[line]
            yield from (Inequality.at_least_zero(options[cell[player]] - other) for other in options)


def _lottery_conditions(tree: Tree, values: list[Symbolic]) -> Iterator[Inequality]:
    for infoset in range(tree.infoset_count, len(tree.widths)):
        chances = [values[tree.odds[slot - tree.slot_count]] for slot in tree.slots(infoset)]
        excess = sum(chances[1:], chances[0]) - 1
        yield from map(Inequality.at_least_zero, [*chances, excess, excess * -1])


def _subgame_payoffs(
    tree: FiniteGame, values: list[Symbolic], plans: list[list[tuple[int, ...]]], request: Request
) -> list[NDArray[Any]]:
    """[player, s1, ..., sn] for the whole game, and for each other subgame that the concept looks at."""
    assert isinstance(tree, Tree)
    roots = (request.concept == "spne" and tree.subgame_roots) or (0,)
    shape = tuple(map(len, plans))
    subgames = [np.empty((len(plans), *shape), dtype=object) for _ in roots]
    for cell in np.ndindex(shape):
        request.budget.check("adding up payoffs")
        choices = [choice for own, k in zip(plans, cell, strict=True) for choice in own[k]]
        worth = _node_payoffs(tree, values, choices)
        for payoffs, root in zip(subgames, roots, strict=True):
            payoffs[:, *cell] = worth[root]
    return subgames


def _node_payoffs(tree: Tree, values: list[Symbolic], choices: list[int]) -> dict[int, list[Symbolic]]:
    worth: dict[int, list[Symbolic]] = {}
    nothing = [values[0] * 0] * len(tree.players)
    for node in reversed(range(tree.node_count)):
        infoset, outcome = tree.infoset[node], tree.outcome[node]
        total = nothing if outcome < 0 else [values[index] for index in tree.outcomes[outcome]]
        for position, child in enumerate(tree.children(node) if infoset != LEAF else ()):
            if infoset >= tree.infoset_count:
                chance = values[tree.odds[tree.edge[child] - tree.slot_count]]
                total = [x + chance * y for x, y in zip(total, worth[child], strict=True)]
            elif position == choices[infoset]:
                total = [x + y for x, y in zip(total, worth[child], strict=True)]
        worth[node] = total
    return worth


def _pure_only() -> str:
    return (
        f"with several parameters unset only pure profiles are examined ({option('pure')} asks for just "
        "those)"
    )
