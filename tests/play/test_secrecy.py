"""Nothing that an agent or a person is given may vary with a card that they cannot see."""

import itertools
import random

import pytest
from hypothesis import given
from random_games import trees

import subgame
from subgame.play.arena import Arena
from subgame.play.hands import Hand
from subgame.play.observation import Observer
from subgame.play.roster import entrant, opponent_names

KUHN = Arena(subgame.load("kuhn"))


class Snoop(subgame.Agent):
    """Its move depends on every character of everything that it has ever been given."""

    def begin(self):
        self.given = ""

    def act(self, view):
        self.given += repr(vars(view))
        return random.Random(self.given).choice(view.actions)

    def observe(self, outcome):
        self.given += repr(vars(outcome))


def node_after(arena, *moves):
    node = 0
    for move in moves:
        node = int(arena.children(node)[arena.tree.actions(arena.tree.infoset[node]).index(move)])
    return node


def moves_of(agent, seat, deals, show_cards=False):
    """The agent's chances and choices against someone who checks and folds, up to the first showdown."""
    observer = Observer(KUHN, show_cards)
    player = entrant(agent, observer).make("seed")
    mixing, made = random.Random(0), []
    for deal, opening in deals:
        hand = Hand(observer, [player, None] if seat == 0 else [None, player], "", mixing)
        hand.node = node_after(KUHN, deal, *opening)
        hand.advance()
        while not hand.over:
            hand.take(0)
            hand.advance()
        made.append([(draw.chances, draw.choice) for draw in hand.draws])
    return made


@pytest.mark.parametrize("agent", [*opponent_names(KUHN.game), Snoop])
def test_a_move_does_not_change_when_only_the_hidden_card_does(agent):
    for own in "JQK":
        low, high = (card for card in "JQK" if card != own)
        assert moves_of(agent, 0, [(own + low, [])]) == moves_of(agent, 0, [(own + high, [])])
        for opening in (["check"], ["bet"]):
            assert moves_of(agent, 1, [(low + own, opening)]) == moves_of(agent, 1, [(high + own, opening)])


@pytest.mark.parametrize("agent", ["learner:safe", "learner:restricted", "learner:best", Snoop])
def test_folded_cards_never_change_later_moves_unless_they_are_shown(agent):
    def later_moves(folded, show_cards):
        earlier = [(folded + "J", ["check", "bet", "fold"])] * 40
        deals = ["".join(deal) for deal in itertools.permutations("JQK", 2)]
        return moves_of(agent, 1, earlier + [(deal, ["check"]) for deal in deals[2::2]], show_cards)

    assert later_moves("Q", False) == later_moves("K", False)
    if agent is Snoop:
        observer = Observer(KUHN, True)
        shown = [observer.outcome(1, node_after(KUHN, deal, "check", "bet", "fold")) for deal in ("QJ", "KJ")]
        assert [outcome.cards.hands for outcome in shown] == [("Q", "J"), ("K", "J")]


def test_in_leduc_only_a_showdown_turns_a_card_over():
    arena = Arena(subgame.load("leduc"))
    observer = Observer(arena, False)
    for leaf in arena.tree.leaves[::37].tolist():
        moves = arena.tree.history(leaf)
        for seat in (0, 1):
            outcome, hidden = observer.outcome(seat, leaf), moves[1 - seat]
            assert (hidden in str(outcome.to_dict())) == (moves[-1] != "fold")
    for infoset in range(0, arena.tree.infoset_count, 7):
        view = observer.view(infoset)
        assert view.cards.hands[1 - view.seat] is None
        assert view.moves[1 - view.seat].action is None


@given(trees(moves=8))
def test_in_any_tree_an_outcome_is_the_same_for_every_ending_that_looks_alike(tree):
    arena = Arena(tree)
    for seat, leaf in itertools.product(arena.seats, tree.leaves.tolist()):
        outcome = Observer(arena, False).outcome(seat, leaf)
        assert arena.leaf_number[leaf] in outcome.endings
        for other in tree.leaves[list(outcome.endings)].tolist():
            assert Observer(arena, False).outcome(seat, other) == outcome
            assert all(
                seen.action in (None, made)
                for seen, made in zip(outcome.moves, tree.history(other), strict=False)
            )


def test_a_person_is_told_the_same_whichever_card_the_computer_folds():
    told = {}
    for seed in range(40):
        session = subgame.play(KUHN.game, "always-fold", seat="first", seed=seed)
        session.deal()
        before = session.view.to_dict(), session.advice().to_json()
        card = session.view.infoset
        session.move("bet")
        everything = before, session.outcome.to_dict(), session.review().to_json()
        assert told.setdefault(card, everything) == everything
    assert sorted(told) == ["J", "K", "Q"]
