"""What is said of a whole region must hold, by the definitions, at each value in it."""

import itertools
import random
from fractions import Fraction as F

import pytest
from hypothesis import given
from lettered_games import RANGE, fewer, values_in, with_letters
from random_games import random_tree, seeds

import subgame
from subgame.judge.responses import payoffs


def test_assured_destruction_reads_like_a_textbook():
    answer = subgame.solve("assured-destruction", "spne", vary="K=0..")
    story, _, boundaries = " ".join(str(answer).split()).partition("At the boundaries")
    assert (
        "For K > 1 there are exactly 2 subgame-perfect equilibria: (Peace, Retreat; Escalate, Retreat) "
        "paying 0 each and (Annex, Doomsday; Ignore, Doomsday) paying (1, -1). The second rests on weakly "
        "dominated moves"
    ) in story
    assert story.strip().endswith("The game has 6 pure Nash equilibria here.")
    assert "At K = 1/2 there" in boundaries
    last = answer.to_dict()["regions"][-1]
    assert last["pure_nash_count"] == 6
    assert [[m["action"] for m in e["dominated_moves"]] for e in last["equilibria"]] == [[], ["Doomsday"] * 2]


def test_a_remark_that_holds_for_part_of_a_region_is_not_made():
    game = subgame.table_from_arrays([[1, "K"], [1, 0]], [[1, 0], [1, 0]])

    def remarked(vary):
        (region,) = subgame.solve(game, pure=True, vary=vary).regions
        return [move.action for found in region.equilibria for move in found.dominated_moves]

    assert (remarked("K=1..2"), remarked("K=-2..-1"), remarked("K=0..2")) == (["2"], ["1"], [])


def is_dominated(game, move):
    player = game.players.index(move.player)
    infoset = next(k for k in game.infosets_of(player) if game.infoset_label(k) == move.infoset)

    def earnings(action):
        choices = [[action] if k == infoset else range(len(game.slots(k))) for k in range(game.infoset_count)]
        return [payoffs(subgame.Profile.from_choices(game, c))[player] for c in itertools.product(*choices)]

    now = earnings(list(game.actions(infoset)).index(move.action))
    others = map(earnings, range(len(game.slots(infoset))))
    return any(other != now and all(map(F.__ge__, other, now)) for other in others)


@fewer
@given(seeds)
def test_remarks_hold_by_brute_force(seed):
    game = with_letters(random_tree(seed, moves=4), seed)
    for region in subgame.solve(game, "spne", pure=True, vary=RANGE).regions:
        for value in sorted(values_in(region.stretch, random.Random(seed)))[::3]:
            fixed = game.with_parameters(K=value)
            moves = {move for found in region.equilibria for move in found.dominated_moves}
            assert all(is_dominated(fixed, move) for move in moves)
            if region.pure_nash_count is not None:
                assert region.pure_nash_count == len(subgame.solve(fixed, pure=True).equilibria)


@pytest.mark.parametrize(
    ("name", "sizes", "vary", "breakpoints"),
    [
        ("cournot", {}, "cost=0..4", (1, 2, 3)),
        ("stackelberg", {"most": 1}, "demand=0..5", (2, 3)),
        ("alternating-offers", {"pie": 2}, "discount=1/4..3/4", (F(1, 2),)),
    ],
)
def test_the_catalogs_economics_can_be_varied(name, sizes, vary, breakpoints):
    answer = subgame.solve(subgame.load(name, **sizes), "spne", pure=True, vary=vary)
    assert (answer.breakpoints, answer.complete) == (breakpoints, True)
