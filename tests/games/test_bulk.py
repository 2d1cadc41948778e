"""Trees built in bulk are those that the same rules give node by node."""

import itertools
import tracemalloc
from fractions import Fraction

import pytest

import subgame
from subgame.catalog.poker import Kuhn, Leduc, LiarsDice
from subgame.games import memory
from subgame.games.cards import rank_names
from subgame.judge.reach import chance_reach


class OneByOne:
    """Card rules as ordinary rules. A state is the hands, the public state and the public actions."""

    def __init__(self, cards):
        self.cards, self.players = cards, cards.players
        deals = cards.deals()
        self.deals = deals if isinstance(deals, dict) else dict.fromkeys(deals, 1)

    def start(self):
        return None, self.cards.start(), ()

    def turn(self, state):
        return "chance" if state[0] is None else self.cards.turn(state[1])

    def actions(self, state):
        hands, public, _ = state
        if hands is None:
            return {deal: Fraction(share) / sum(self.deals.values()) for deal, share in self.deals.items()}
        if self.turn(state) == "chance":
            return self.cards.odds(public, hands)
        return self.cards.actions(public)

    def play(self, state, action):
        hands, public, said = state
        if hands is None:
            return action, public, said
        return hands, self.cards.play(public, action), (*said, str(action))

    def knows(self, state):
        return " ".join([str(state[0][self.turn(state)]), *state[2]])

    def payoffs(self, state):
        return self.cards.payoffs(state[1], state[0])


class Bluff:
    """Unequal deals, and a state that two histories share."""

    players = ("Ann", "Bob")

    def deals(self):
        return {("high", "low"): Fraction(1, 6), ("low", "high"): Fraction(1, 3), ("low", "low"): "1/2"}

    def start(self):
        return 0

    def turn(self, state):
        return state % 2 if state < 4 else None

    def actions(self, state):
        return ["push", "shove", "stop"]

    def play(self, state, action):
        return state + (10 if action == "stop" else 1)

    def payoffs(self, state, hands):
        return state * (hands[0] == "high"), hands.count("low") - state


class ExactBluff(Bluff):
    def deals(self):
        return {hands: Fraction(chance) for hands, chance in super().deals().items()}


def changed(**methods):
    return type("Changed", (Bluff,), {name: staticmethod(method) for name, method in methods.items()})()


@pytest.mark.parametrize(
    "cards",
    [
        ExactBluff(),
        Kuhn(rank_names(4), ("A", "B", "C"), {"bet": Fraction(3, 2)}, ""),
        Leduc(rank_names(2), 2, ""),
        LiarsDice(3, ""),
    ],
    ids=lambda cards: type(cards).__name__,
)
def test_the_same_tree_as_node_by_node(cards):
    plain = OneByOne(cards)
    plain.parameters = getattr(cards, "parameters", {})
    bulk, slow = subgame.tree_from_cards(cards), subgame.load(plain)
    assert bulk.parent.tolist() == slow.parent.tolist()
    assert bulk.leaf_slots.tolist() == slow.leaf_slots.tolist()
    assert subgame.Profile.uniform(bulk).to_dict() == subgame.Profile.uniform(slow).to_dict()
    assert leaves_of(bulk) == leaves_of(slow)


def leaves_of(tree):
    index, rows = tree.leaf_payoffs
    chances = chance_reach(tree)
    return [(chances[leaf], rows[row]) for leaf, row in zip(tree.leaves, index, strict=True)]


def test_dealing_in_turn_is_the_same_game():
    at_once, in_turn = (subgame.tree_from_cards(Bluff(), deal_in_turn=turns) for turns in (False, True))
    assert in_turn.node_count == at_once.node_count + 2
    assert leaves_of(in_turn) == leaves_of(at_once)


@pytest.mark.parametrize(
    ("methods", "cause"),
    [
        ({"deals": list}, "no deals"),
        ({"deals": lambda: ["JQ"]}, "a hand for each player"),
        ({"deals": lambda: {(1, 2): 0.4, (2, 1): 0.4}}, "add up"),
        ({"deals": lambda: [(1, 2), ("1", 2)]}, "equal labels"),
        ({"actions": lambda state: []}, "at least one"),
        ({"actions": lambda state: ["stop", "stop"]}, "label of its own"),
        ({"play": lambda state, action: state}, "Make every play end"),
        ({"payoffs": lambda state, hands: (1,)}, "1 payoff given for 2 players"),
        ({"payoffs": lambda state, hands: 1 / 0}, "ZeroDivisionError"),
        ({"start": list}, "unhashable"),
        ({"turn": lambda state: "Cy"}, "Cy"),
    ],
)
def test_faulty_rules_are_refused(methods, cause):
    with pytest.raises(subgame.GameError, match=cause):
        subgame.tree_from_cards(changed(**methods))


@pytest.mark.parametrize(
    ("arguments", "size"),
    [
        (["liars-dice", "--set", "sides=8"], "at least 8,388,544 nodes, and would need about 1.2 GB"),
        (["liars-dice", "--set", "sides=20"], "a tree can hold"),
        (["kuhn", "--set", "cards=1000"], "8,991,001 nodes"),
        (["leduc", "--set", "ranks=30", "--set", "raises=4"], "at least"),
    ],
)
def test_what_will_not_fit_is_refused(arguments, size, cli, monkeypatch):
    monkeypatch.setattr(memory, "usable_memory", lambda: 10**9)
    done = cli("solve", *arguments, "--epsilon", 0.1)
    assert done.status == 2 and size in done.err and "--method sampled" in done.err


def test_endless_deals_are_refused(monkeypatch):
    monkeypatch.setattr(memory, "usable_memory", lambda: 10**6)
    with pytest.raises(subgame.GameError, match="at least"):
        subgame.tree_from_cards(changed(deals=lambda: ((k, k) for k in itertools.count())))


@pytest.mark.parametrize(("name", "settings"), [("liars-dice", {"sides": 5}), ("kuhn", {"players": 5})])
def test_the_estimate_of_memory_covers_building_and_solving(name, settings):
    subgame.solve("kuhn", epsilon=0.1)  # loads the kernels
    tracemalloc.start()
    try:
        game = subgame.solve(subgame.load(name, **settings), epsilon=0.1).game
        peak = tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()
    assert 1 / 3 < peak / (game.node_count * memory.bytes_per_node(len(game.players))) < 1


def test_a_fault_in_the_rules_is_placed():
    class Broken:
        players = ("Ann", "Bob")

        def start(self):
            return 1 // 0

    with pytest.raises(subgame.GameError, match=r"ZeroDivisionError.* in start\(\) at line \d+"):
        subgame.tree_from_cards(Broken())
    with pytest.raises(subgame.GameError, match=r"instance of it: Broken\(\)"):
        subgame.tree_from_cards(Broken)
