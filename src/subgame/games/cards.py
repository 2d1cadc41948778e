"""The cards and the pot of Kuhn and Leduc poker, read from the moves of a hand."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from subgame.base.numbers import ONE, number_text
from subgame.games.tree import Tree

_RAISES = ("bet", "raise")
_BETTING = ("check", "fold", "call", *_RAISES)
_LEAVES_CHECKED, _SETS_CHECKED = 100, 1_000


@dataclass(frozen=True)
class Cards:
    """`hands` has a card for each seat, or None where it is face down. Chips are exact numbers as text."""

    hands: tuple[str | None, ...]
    board: str | None
    pot: str
    to_call: str


class _Position(NamedTuple):
    hands: Sequence[str]
    board: str | None
    stakes: list[Fraction]
    betting: list[str]
    folded: set[int]


@dataclass(frozen=True, eq=False)
class CardGame:
    """`deals` moves of chance give out the private cards. `bets` is the size before and after the board."""

    tree: Tree
    deals: int
    bets: tuple[Fraction, Fraction]

    def hands(self, node: int) -> Sequence[str]:
        dealt = self.tree.history(node)[: self.deals]
        return dealt if self.deals > 1 else dealt[0].split() if " " in dealt[0] else list(dealt[0])

    def _position(self, node: int) -> _Position:
        stakes = [ONE] * len(self.tree.players)
        board, seat, folded = None, 0, set()
        betting = self.tree.history(node)[self.deals :]
        for action in betting:
            if action not in _BETTING:
                board, seat = action, 0
                continue
            if action == "fold":
                folded.add(seat)
            elif action != "check":
                stakes[seat] = max(stakes) + (self.bets[board is not None] if action in _RAISES else 0)
            seat = (seat + 1) % len(stakes)
        return _Position(self.hands(node), board, stakes, betting, folded)

    def common(self, nodes: Sequence[int], seat: int) -> Cards:
        """The table as it is at all these nodes, which share their betting."""
        _, board, stakes, _, _ = self._position(nodes[0])
        held = (set(cards) for cards in zip(*map(self.hands, nodes), strict=True))
        hands = tuple(cards.pop() if len(cards) == 1 else None for cards in held)
        return Cards(
            hands, board, number_text(sum(stakes, Fraction())), number_text(max(stakes) - stakes[seat])
        )

    def on_the_table(self, leaf: int) -> object:
        """What everyone sees of a finished hand: the betting, and the cards in a showdown."""
        position = self._position(leaf)
        still_in = [(seat, card) for seat, card in enumerate(position.hands) if seat not in position.folded]
        return position.betting, still_in if len(still_in) > 1 else None

    def rank(self, card: str) -> str:
        return card[:-1] if self.deals > 1 else card

    def chances_to_bluff(self) -> Iterator[tuple[int, int, bool]]:
        """Where the lowest card, unpaired, can bet or raise: the set, that action, and whether it raises."""
        tree = self.tree
        positions = [self._position(tree.members(k)[0]) for k in range(tree.infoset_count)]
        ranks = [self.rank(position.hands[tree.owner[k]]) for k, position in enumerate(positions)]
        lowest = rank_names(len(set(ranks)))[0]
        for infoset, (position, rank) in enumerate(zip(positions, ranks, strict=True)):
            last = tree.actions(infoset)[-1]
            if rank == lowest and last in _RAISES and self.rank(position.board or "") != lowest:
                yield infoset, len(tree.actions(infoset)) - 1, last == "raise"

    def describes_its_tree(self) -> bool:
        """Whether the labels read as these rules would write them, and losers pay what they staked."""
        tree = self.tree
        row_of_leaf, rows = tree.leaf_payoffs
        for leaf, row in zip(tree.leaves[:_LEAVES_CHECKED].tolist(), row_of_leaf, strict=False):
            infoset = int(tree.infoset[tree.parent[leaf]])
            if tree.depth[leaf] <= self.deals or infoset >= tree.infoset_count:
                return False
            hands, _, stakes, betting, _ = self._position(leaf)
            if len(hands) != len(stakes) or betting[-1] not in _BETTING:
                return False
            if tree.infoset_label(infoset).split() != [hands[tree.owner[infoset]], *betting[:-1]]:
                return False
            if any(paid < 0 and paid != -stake for paid, stake in zip(rows[row], stakes, strict=True)):
                return False
        return True


def card_game(tree: Tree) -> CardGame | None:
    """The rules of Kuhn or Leduc poker, if the tree's deals, moves and stakes are those of either."""
    if tree.pool.unset or not tree.infoset_count or tree.infoset[0] < tree.infoset_count:
        return None
    if not all(set(tree.actions(k)) <= set(_BETTING) for k in range(min(tree.infoset_count, _SETS_CHECKED))):
        return None
    bet = -min(map(min, tree.leaf_payoffs.rows)) - 1  # in Kuhn poker, the worst loss is the ante and one bet
    candidates = CardGame(tree, 1, (bet, ONE)), CardGame(tree, 2, (Fraction(2), Fraction(4)))
    return next((game for game in candidates if game.describes_its_tree()), None)


def rank_names(count: int) -> tuple[str, ...]:
    """From the lowest up: J, Q, K for three, down to 2 for twelve, with the ace for 13, and then numbers."""
    if count > 13:
        return tuple(str(rank) for rank in range(1, count + 1))
    return tuple("23456789TJQKA" if count == 13 else "23456789TJQK"[-count:])
