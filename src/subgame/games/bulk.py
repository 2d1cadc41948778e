"""Games of "deal private cards, then act in public", built in bulk.

Python walks the public states once, whatever was dealt. Arrays pair each of them with each deal.
"""

from __future__ import annotations

from collections import Counter, defaultdict
from collections.abc import Hashable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import cache
from typing import Any, NamedTuple, Protocol

import numpy as np

from subgame.base.arrays import Ints
from subgame.base.budget import report_progress
from subgame.base.errors import GameError
from subgame.base.labels import counted
from subgame.games.assembler import lottery, player_labels
from subgame.games.finite import CHANCE
from subgame.games.memory import require_room
from subgame.games.pool import PoolBuilder
from subgame.games.rule_faults import blaming_rules
from subgame.games.rules import CHANCE_TURN, mover
from subgame.games.tree import Tree
from subgame.games.unfolding import OVER, Numbering, StateGraph, explore, subtree_sizes, unfold

Hands = tuple[Any, ...]
_IMPOSSIBLE = -1  # in place of the odds of a public card that the deal rules out


class CardRules(Protocol):
    """Rules in which everything after the deal is public. A state is hashable, and holds no private card.

    Equal states are worked out once, so keep in a state only what the rest of the game depends on: players
    remember the history anyway. With public chance, also define `odds(state, hands)`, which maps the actions
    that are possible after that deal to their probabilities. `title`, `description` and `parameters` are
    optional attributes. `tree_from_cards` has a whole example.

    Examples:
        >>> def size(rules: subgame.CardRules) -> int:
        ...     return subgame.tree_from_cards(rules).node_count
    """

    @property
    def players(self) -> Sequence[str]: ...

    def deals(self) -> Mapping[Hands, Any] | Iterable[Hands]:
        """Each deal, a hand for every player, with its probability; or a list of equally likely deals."""

    def start(self) -> Hashable:
        """The public state after the deal."""

    def turn(self, state: Any) -> str | int | None:
        """The mover's name or position, "chance", or None when the game is over."""

    def actions(self, state: Any) -> Iterable[Any]:
        """The mover's actions; for chance, all that can follow any deal."""

    def play(self, state: Any, action: Any) -> Hashable:
        """The state after an action."""

    def payoffs(self, state: Any, hands: Hands) -> Sequence[Any]:
        """A payoff for each player, once the game is over."""


def tree_from_cards(rules: CardRules, *, deal_in_turn: bool = False) -> Tree:
    """The whole tree of a card game, built in bulk.

    An information set is labelled with the hand and the public actions so far: "J check bet".

    Args:
        rules: An object with the members of CardRules.
        deal_in_turn: Let chance deal to one player after another, and not all hands in one move.

    Returns:
        The tree.

    Examples:
        >>> class Bet:
        ...     players = ["Ann"]
        ...     def deals(self): return [(1,), (-1,)]
        ...     def start(self): return ""
        ...     def turn(self, state): return None if state else "Ann"
        ...     def actions(self, state): return ["bet", "fold"]
        ...     def play(self, state, action): return action
        ...     def payoffs(self, state, hands): return [hands[0] * (state == "bet")]
        >>> subgame.tree_from_cards(Bet()).node_count
        7
    """
    if isinstance(rules, type):
        raise GameError("the rules are a class", f"Give an instance of it: {rules.__name__}().")
    with blaming_rules():
        graph = _CardGraph(rules).graph(deal_in_turn)
    heard = [graph.words[word] for word in np.flatnonzero(np.bincount(graph.signals.ravel())).tolist()]
    labels_differ = not any(" " in word or word == "start" for word in heard)
    title = str(getattr(rules, "title", type(rules).__name__))
    return unfold(graph, title, str(getattr(rules, "description", "")), labels_differ)


class _Draw(NamedTuple):
    """An edge of the deal."""

    source: Hands
    target: Hands
    chance: Fraction


class _CardGraph:
    def __init__(self, rules: Any) -> None:
        self.rules = rules
        self.players = player_labels(rules.players)
        self.pool = PoolBuilder(getattr(rules, "parameters", None))
        self.words = Numbering({"": 0})
        self.outcomes = Numbering()
        self.movers: list[int] = []
        self.actions: list[list[Any]] = []
        self.states, self.widths, self.target = explore(rules.start(), self.successors)
        self.deals = self.checked_deals()

    def successors(self, state: Any) -> list[Any]:
        turn = mover(self.rules, state)
        actions = [] if turn is None else list(self.rules.actions(state))
        labels = {str(action).strip() for action in actions} - {""}
        if turn is not None and not 0 < len(labels) == len(actions):
            raise GameError(
                f"the actions in the state {state!r:.80} are {actions!r:.80}",
                "Give at least one, each with a label of its own.",
            )
        self.movers.append(OVER if turn is None else CHANCE if turn == CHANCE_TURN else int(turn))
        self.actions.append(actions)
        return [self.rules.play(state, action) for action in actions]

    def checked_deals(self) -> dict[Hands, Fraction]:
        given = self.rules.deals()
        # However few public cards a deal leaves, the moves before them are there for every deal.
        moves = np.array(self.movers) != CHANCE
        certain = subtree_sizes(self.widths * moves, self.target[np.repeat(moves, self.widths)])[0]
        counts: dict[Hands, int] = defaultdict(int)
        for hands in given:
            if not isinstance(hands, tuple) or len(hands) != len(self.players):
                raise GameError(f"a deal is {hands!r:.60}", "Give a tuple with a hand for each player.")
            counts[hands] += 1
            if len(counts) % 50_000 == 0:
                require_room(len(counts) * max(certain, len(self.states)), len(self.players), at_least=True)
        if not counts:
            raise GameError("there are no deals", "Return at least one from deals().")
        require_room(len(counts) * max(certain, len(self.states)), len(self.players), at_least=True)
        total = sum(counts.values())
        if not isinstance(given, Mapping):
            shares = {count: Fraction(count, total) for count in set(counts.values())}
            return {hands: shares[count] for hands, count in counts.items()}
        deals = {}
        for hands, chance in zip(counts, lottery(given.values()), strict=True):
            if not isinstance(chance, Fraction):
                raise GameError(f"the probability of a deal is {chance}", "Give a number.")
            if chance:
                deals[hands] = chance
        return deals

    def draws(self, in_turn: bool) -> list[_Draw]:
        """The edges of the deal, grouped by the hands dealt before them."""
        if not in_turn:
            return [_Draw((), hands, chance) for hands, chance in self.deals.items()]
        edges = []
        for before in range(len(self.players)):
            branches: dict[Hands, dict[Hands, Fraction]] = defaultdict(lambda: defaultdict(Fraction))
            for hands, chance in self.deals.items():
                branches[hands[:before]][hands[: before + 1]] += chance
            for source, chances in branches.items():
                total = sum(chances.values())
                edges += [_Draw(source, target, chance / total) for target, chance in chances.items()]
        return edges

    def draw_words(self, draw: _Draw) -> list[int]:
        """The action, and then each player's signal."""
        dealt = [str(hand) for hand in draw.target[len(draw.source) :]]
        action = ("" if all(len(hand) == 1 for hand in dealt) else " ").join(dealt)
        signals = [""] * len(draw.source) + dealt + [""] * (len(self.players) - len(draw.target))
        return [self.words[word] for word in (action, *signals)]

    def check_hand_labels(self) -> None:
        for name, hands in zip(self.players, map(set, zip(*self.deals, strict=True)), strict=True):
            if len({str(hand).strip() for hand in hands} - {""}) < len(hands):
                raise GameError(f"the hands of {name} have blank or equal labels", "Give each its own.")

    def each_deal(self, wanted: str) -> Iterator[Hands]:
        for done, hands in enumerate(self.deals):
            if done % 50 == 0:
                report_progress(
                    f"working out the {wanted} of {len(self.deals):,} deals", done / len(self.deals)
                )
            yield hands

    def public_odds(self) -> Ints:
        """[deal, public edge]: a pool index, or _IMPOSSIBLE. It is 0 at the players' edges."""
        odds = np.zeros((len(self.deals), len(self.target)), dtype=np.int32)
        first_edge = np.cumsum(self.widths) - self.widths

        @cache
        def pooled(chances: tuple[Any, ...]) -> list[int]:
            return [self.pool.add(p) if p != 0 else _IMPOSSIBLE for p in lottery(chances)]

        lotteries = np.flatnonzero(np.array(self.movers) == CHANCE).tolist()
        for row, hands in zip(odds, self.each_deal("odds") if lotteries else (), strict=False):
            previous = None
            for number in lotteries:
                state, actions = self.states[number], self.actions[number]
                given = self.rules.odds(state, hands)
                if not set(given) <= set(actions):
                    raise GameError(f"odds() and actions() disagree in {state!r:.80}", "List every action.")
                chances = tuple(given.get(action, 0) for action in actions)
                if chances != previous:  # fractions are slow to hash, and often the same in every state
                    indexes, previous = pooled(chances), chances
                row[first_edge[number] : first_edge[number] + len(actions)] = indexes
        return odds

    def public_outcomes(self, possible: Any) -> Ints:
        """[deal, public state]. The rules are not asked about endings that cannot follow the deal."""
        deals, edges = np.nonzero(possible)
        offsets = deals * len(self.states)
        sources = offsets + np.repeat(np.arange(len(self.states)), self.widths)[edges]
        targets = offsets + self.target[edges]
        reached = np.zeros((len(self.deals), len(self.states)), dtype=bool)
        reached[:, 0] = True
        while len(fresh := targets[reached.flat[sources] & ~reached.flat[targets]]):
            reached.flat[fresh] = True
        outcome = np.full(reached.shape, -1, dtype=np.int32)
        endings = reached & (self.widths == 0)
        paid = Numbering()
        for row, hands, ends in zip(outcome, self.each_deal("payoffs"), endings, strict=True):
            states = (self.states[number] for number in np.flatnonzero(ends).tolist())
            row[ends] = [paid[tuple(self.rules.payoffs(state, hands))] for state in states]
        outcome[endings] = np.array([self.outcome(payoffs) for payoffs in paid])[outcome[endings]]
        return outcome

    def outcome(self, payoffs: tuple[Any, ...]) -> int:
        if len(payoffs) != len(self.players):
            raise GameError(
                f"{counted(len(payoffs), 'payoff')} given for {counted(len(self.players), 'player')}",
                "Return one for each player from payoffs().",
            )
        return self.outcomes[self.pool.add_all(payoffs)]

    def graph(self, in_turn: bool) -> StateGraph:
        """The states of the deal, and then a copy of the public states for each deal."""
        self.check_hand_labels()
        draws = self.draws(in_turn)
        dealing = Counter(draw.source for draw in draws)
        starts = len(dealing) + len(self.states) * np.arange(len(self.deals))
        numbers = dict(zip([*dealing, *self.deals], [*range(len(dealing)), *starts.tolist()], strict=True))
        odds = self.public_odds()
        possible = odds != _IMPOSSIBLE
        outcome = self.public_outcomes(possible)
        deals, edges = np.nonzero(possible)
        source = deals * len(self.states) + np.repeat(np.arange(len(self.states)), self.widths)[edges]
        spoken = np.array([self.words[str(action)] for own in self.actions for action in own], np.int32)[
            edges
        ]
        words = np.hstack(
            [
                np.array([self.draw_words(draw) for draw in draws]).T,
                np.tile(spoken, (len(self.players) + 1, 1)),
            ]
        )
        odds = _joined([self.pool.add(draw.chance) for draw in draws], odds[possible])
        return StateGraph(
            players=self.players,
            pool=self.pool.finish(),
            words=list(self.words),
            outcomes=np.array(list(self.outcomes)),
            mover=_joined([CHANCE] * len(dealing), np.tile(self.movers, len(self.deals))),
            widths=_joined(list(dealing.values()), np.bincount(source, minlength=outcome.size)),
            outcome=_joined([-1] * len(dealing), outcome.ravel()),
            target=_joined([numbers[draw.target] for draw in draws], starts[deals] + self.target[edges]),
            action=words[0],
            signals=words[1:],
            odds=odds,
        )


def _joined(dealing: list[int], public: Ints) -> Ints:
    return np.concatenate([dealing, public], dtype=np.int32)
