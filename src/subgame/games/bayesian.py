"""Games of incomplete information as trees, after Harsanyi (1967): chance draws the types first."""

from __future__ import annotations

import inspect
import itertools
import math
from collections.abc import Callable, Hashable, Iterable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from subgame.base.errors import GameError, located
from subgame.base.expressions import Formula, as_formula, formula_text
from subgame.base.labels import counted, find_label, unique_labels
from subgame.base.limits import MAX_NODES
from subgame.base.numbers import ONE, ZERO
from subgame.games.assembler import TreeAssembler, lottery
from subgame.games.finite import LEAF
from subgame.games.tree import Tree

Positions = tuple[int, ...]


class Draw(NamedTuple):
    """Something that chance draws. `odds` is None for equal chances."""

    labels: Sequence[str]
    odds: Sequence[Formula] | None = None


class Decision(NamedTuple):
    """`knows` holds positions among the draws followed by the moves."""

    player: int
    actions: Sequence[str]
    knows: Sequence[int]


@dataclass(frozen=True)
class Bayesian:
    """`payoffs` takes what was drawn and then what was played; `weight`, a joint prior, only the former."""

    players: Sequence[str]
    draws: Sequence[Draw]
    moves: Sequence[Decision]
    payoffs: Callable[[Positions], Sequence[object]]
    weight: Callable[[Positions], object] | None = None

    def tree(self, title: str, description: str, parameters: Mapping[str, object] | None) -> Tree:
        options = [*(draw.labels for draw in self.draws), *(move.actions for move in self.moves)]
        if not 0 < (size := math.prod(map(len, options))) <= MAX_NODES // 2:
            raise GameError(
                f"the types and actions make {counted(size, 'outcome')}",
                f"Give at least one of each, and at most {MAX_NODES // 2:,} combinations.",
            )
        tree = TreeAssembler(self.players, parameters)
        prior = self._prior()
        names = (", ".join(options[k][drawn[k]] for k in range(len(drawn))) for drawn in prior)
        if self.draws:
            tree.node(tree.chance(names, prior.values()))
        infosets: dict[tuple[int, Positions], int] = {}
        outcomes: dict[tuple[object, ...], int] = {}
        stack = list(prior)[::-1]
        while stack:
            history = stack.pop()
            if len(history) == len(options):
                if (paid := tuple(self.payoffs(history))) not in outcomes:
                    outcomes[paid] = tree.outcome(paid)
                tree.node(LEAF, outcomes[paid])
                continue
            move = self.moves[len(history) - len(self.draws)]
            if (key := (len(history), tuple(history[k] for k in move.knows))) not in infosets:
                seen = (f"{'saw ' * (k >= len(self.draws))}{options[k][history[k]]}" for k in move.knows)
                infosets[key] = tree.infoset(move.player, move.actions, ", ".join(seen) or "start")
            tree.node(infosets[key])
            stack += [(*history, action) for action in reversed(range(len(move.actions)))]
        return tree.finish(title, description)

    def _prior(self) -> dict[Positions, Formula]:
        """Combinations that can never be drawn are left out."""
        combinations = itertools.product(*(range(len(draw.labels)) for draw in self.draws))
        if self.weight is None:
            chances = {drawn: self._independent(drawn) for drawn in combinations}
            return {drawn: chance for drawn, chance in chances.items() if chance != 0}
        weights = {drawn: w for drawn in combinations if (w := as_formula(self.weight(drawn))) != 0}
        numbers = [w for w in weights.values() if isinstance(w, Fraction)]
        if not weights or any(w < 0 for w in numbers):
            raise GameError("the prior is negative somewhere, or 0 everywhere", "Give weights of at least 0.")
        if len(numbers) == len(weights):
            total = sum(numbers, ZERO)
            return {drawn: w / total for drawn, w in zip(weights, numbers, strict=True)}
        texts = [formula_text(w) for w in weights.values()]
        whole = " + ".join(f"{texts.count(text)}*({text})" for text in dict.fromkeys(texts))
        return {drawn: as_formula(f"({text})/({whole})") for drawn, text in zip(weights, texts, strict=True)}

    def _independent(self, drawn: Positions) -> Formula:
        pairs = zip(self.draws, drawn, strict=True)
        odds = [draw.odds[k] if draw.odds else Fraction(1, len(draw.labels)) for draw, k in pairs]
        number = math.prod((p for p in odds if isinstance(p, Fraction)), start=ONE)
        formulas = [p for p in odds if not isinstance(p, Fraction)]
        if not formulas or not number:
            return number
        factors: list[Formula] = [*formulas] if number == 1 else [*formulas, number]
        return factors[0] if len(factors) == 1 else as_formula("*".join(f"({p})" for p in factors))


def bayesian_game(
    types: Mapping[str, Iterable[Any] | Mapping[Any, object]],
    actions: Mapping[str, Iterable[Any]],
    payoffs: Callable[..., Iterable[object]],
    *,
    prior: Callable[..., object] | Mapping[tuple[Any, ...], object] | None = None,
    sees: Mapping[str, Iterable[str]] | None = None,
    title: str = "",
    parameters: Mapping[str, object] | None = None,
) -> Tree:
    """A tree in which each player learns their own type and then acts.

    Args:
        types: For each player, a list of equally likely types, or type → probability. They are independent,
            and those of "nature" are seen by nobody.
        actions: For each player, their actions.
        payoffs: Called with the types and then the actions; returns a payoff for each player of `actions`.
        prior: Weights for whole combinations of types, as a function or a mapping.
        sees: For a player, the earlier movers whose actions they observe.
        title: What the game is called.
        parameters: Name → default value, or None, for the letters in the payoffs.

    Returns:
        The tree.

    Examples:
        >>> def guess(coin, call):
        ...     return [int(coin == call)]
        >>> game = subgame.bayesian_game({"Ann": ["heads", "tails"]}, {"Ann": ["heads", "tails"]}, guess)
        >>> subgame.solve(game).equilibria[0].payoffs
        (Fraction(1, 1),)
    """
    _require_lists("types", types)
    _require_lists("actions", actions)
    _require_lists("sees", sees or {})
    players, owners = list(actions), list(types)
    _require_function(payoffs, "payoffs", len(owners), len(players))
    if prior is not None and not isinstance(prior, Mapping):
        _require_function(prior, "prior", len(owners), 0)
    for owner in (*owners, *(sees or ())):
        if owner not in players and (owner not in types or owner.lower() not in ("nature", "chance")):
            raise GameError(f"'{owner}' has no actions", "Give every player actions, or call it 'nature'.")
    if not owners:
        raise GameError("nobody has types", "Use table_from_function for a game without them.")
    values = [list(own) for own in (*types.values(), *actions.values())]
    draws = []
    for owner, own, listed in zip(owners, types.values(), values, strict=False):
        if isinstance(own, Mapping) and prior is not None:
            raise GameError(f"{owner}'s types have probabilities beside the prior", "Keep one of the two.")
        with located(f"{owner}'s types"):
            draws.append(
                Draw(unique_labels(listed), lottery(own.values()) if isinstance(own, Mapping) else None)
            )
    moves = []
    for k, player in enumerate(players):
        watched = (sees or {}).get(player, ())
        names = [watched] if isinstance(watched, str) else watched
        earlier = [len(owners) + find_label(name, players[:k], "earlier mover", player) for name in names]
        own_type = [owners.index(player)] if player in owners else []
        moves.append(Decision(k, unique_labels(values[len(owners) + k]), own_type + earlier))

    def chosen(positions: Positions) -> tuple[Any, ...]:
        return tuple(own[k] for own, k in zip(values, positions, strict=False))

    def paid(positions: Positions) -> Sequence[object]:
        result = payoffs(*chosen(positions))
        if isinstance(result, Mapping):
            row = tuple(map(result.get, players)) if len(result) == len(players) else ()
        else:
            row = tuple(result) if isinstance(result, Iterable) and not isinstance(result, str) else ()
        if len(row) != len(players) or not all(x is not None and isinstance(x, Hashable) for x in row):
            raise GameError(
                f"the function returned {result!r:.60} for {chosen(positions)}", "Return a payoff per player."
            )
        return row

    def weight(positions: Positions) -> object:
        assert prior is not None
        return prior.get(chosen(positions), 0) if isinstance(prior, Mapping) else prior(*chosen(positions))

    for key in prior if isinstance(prior, Mapping) else ():
        if (
            not isinstance(key, tuple)
            or len(key) != len(owners)
            or any(t not in own for t, own in zip(key, values, strict=False))
        ):
            raise GameError(
                f"the prior has the key {key!r:.60}", f"Use a tuple of types of {', '.join(owners)}."
            )
    return Bayesian(players, draws, moves, paid, None if prior is None else weight).tree(
        title, "", parameters
    )


def _require_lists(name: str, given: object) -> None:
    if not isinstance(given, Mapping) or not all(isinstance(player, str) for player in given):
        raise GameError(f"{name} is not a dictionary by player", f'Write {name}={{"Ann": [...]}}.')
    for player, own in given.items():
        if not isinstance(own, Iterable):
            raise GameError(f"{name} has {own!r:.40} for {player}", "Give a list, or a range.")


def _require_function(function: object, name: str, types: int, actions: int) -> None:
    arguments = counted(types, "type") + f" and then {counted(actions, 'action')}" * (actions > 0)
    remedy = f"Give a function of {arguments}, each as an argument of its own."
    if not callable(function):
        raise GameError(f"{name} is not a function", remedy)
    try:
        with suppress(ValueError):  # some built-in functions have no signature
            inspect.signature(function).bind(*range(types + actions))
    except TypeError:
        raise GameError(f"{name} does not take {counted(types + actions, 'argument')}", remedy) from None


def signalling_game(
    types: Iterable[Any] | Mapping[Any, object],
    messages: Iterable[Any],
    responses: Iterable[Any],
    payoffs: Callable[[Any, Any, Any], Iterable[object]],
    *,
    players: tuple[str, str] = ("Sender", "Receiver"),
    title: str = "",
    parameters: Mapping[str, object] | None = None,
) -> Tree:
    """A tree in which the receiver sees the sender's message, but not their type.

    Args:
        types: A list of equally likely types, or type → probability.
        messages: The sender's actions.
        responses: The receiver's actions.
        payoffs: Called with the type, the message and the response; pays the sender and the receiver.
        players: The names of the sender and the receiver.
        title: What the game is called.
        parameters: Name → default value, or None, for the letters in the payoffs.

    Returns:
        The tree.

    Examples:
        >>> def agree(state, message, action):
        ...     return (int(action == state),) * 2
        >>> talk = subgame.signalling_game(["rain", "sun"], ["red", "blue"], ["rain", "sun"], agree)
        >>> len(subgame.solve(talk, "pbe", pure=True).equilibria)
        6
    """
    if len(players) != 2 or players[0] == players[1]:
        raise GameError(f"the players are {players!r:.60}", "Name two: the sender, then the receiver.")
    sender, receiver = players
    return bayesian_game(
        {sender: types},
        {sender: messages, receiver: responses},
        payoffs,
        sees={receiver: [sender]},
        title=title,
        parameters=parameters,
    )
