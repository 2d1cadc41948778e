"""The solver and the judge, against the exact LP on the explicit tree and another solver's figures."""

import functools
import itertools
from fractions import Fraction

import numpy as np
import pytest
from phevaluator import evaluate_cards

import subgame
from subgame.base.budget import Budget
from subgame.base.errors import SolverFault
from subgame.games.holdem.cards import card_text
from subgame.games.holdem.runouts import Runouts
from subgame.holdem.engine import Engine
from subgame.holdem.running import minimise_regret

pytestmark = pytest.mark.usefixtures("compiled")

UNIFORM = {"strategy": "uniform"}


def explicit(spot):
    """The same game as a tree of every deal, with showdowns settled by phevaluator."""
    lines = ["players: OOP, IP"]

    @functools.cache
    def rank(*cards):
        return evaluate_cards(*map(card_text, cards))

    def write(head, point, hands, indent):
        node, inner = point.node, indent + "  "
        if node.player is not None:
            lines.append(f"{indent}{head}:")
            lines.append(f'{inner}{spot.players[node.player]} ["{hands[node.player]} {point}"]:')
            for k, action in enumerate(node.actions):
                write(action, point.acted(k), hands, inner + "  ")
        elif node.sequel:
            cards = [card for card in range(52) if card not in (*point.board, *hands[0], *hands[1])]
            lines.extend([f"{indent}{head}:", f"{inner}chance:"])
            for card in cards:
                write(f"{card_text(card)} (1/{len(cards)})", point.dealt(card), hands, inner + "  ")
        else:
            if node.folder is None:
                first, second = (rank(*point.board, *hand) for hand in hands)
                share = Fraction(1, 2) if first == second else int(first < second)
            else:
                share = node.folder
            pot = Fraction(str(spot.rake.net(spot.pot + 2 * min(node.paid))))
            paid = [own * pot - min(node.paid) for own in (share, 1 - share)]
            lines.append(f"{indent}{head}: {paid[0]}, {paid[1]}")

    ranges = (
        zip(hands.tolist(), map(Fraction, own), strict=True)
        for hands, own in zip(spot.hands, spot.weights, strict=True)
    )
    deals = [((a, b), p * q) for (a, p), (b, q) in itertools.product(*ranges) if not set(a) & set(b)]
    lines.append("chance:")
    for k, (hands, weight) in enumerate(deals):
        write(f"deal{k} ({weight / sum(p for _, p in deals)})", spot.start, hands, "  ")
    return subgame.parse("\n".join(lines))


def tiny_river(**more):
    ranges = "AsAh, 8s8h:0.5, JhTh, AhQh, 6s5s:0.25", "AsAh, KdQh, AdQd, 8s7s:0.75"
    return subgame.holdem_spot(
        "Ks 7d 4h 3c 2s", *ranges, pot=10, stack=40, bets="50%, 150%", raises="3x", **more
    )


def tiny_turn(**more):
    return subgame.holdem_spot(
        "Ks 7s 4h 3h", "AsQs, 7c7d:0.5, 9c8c", "KcQs", pot=10, stack=12, bets="60%", **more
    )


@pytest.mark.parametrize("spot", [tiny_river(), tiny_turn(turn_raises="all-in")], ids=["river", "turn"])
def test_the_value_is_that_of_the_exact_lp(spot):
    exact = subgame.solve(explicit(spot), method="lp", time_limit=None).equilibria[0]
    found = subgame.solve(spot, epsilon=1e-3).equilibria[0]
    assert exact.regret == 0 and found.reached
    assert abs(found.payoffs[0] - exact.payoffs[0]) <= found.regret + 1e-9


@pytest.mark.parametrize("make", [tiny_river, tiny_turn])
def test_the_judge_agrees_with_that_of_trees(make):
    spot = make(rake="10% up to 3")
    tree = explicit(spot)
    uniform = {name: {} for name in tree.players}
    for k in range(tree.infoset_count):
        actions = tree.actions(k)
        uniform[tree.players[tree.owner[k]]][tree.infoset_label(k)] = [f"1/{len(actions)}"] * len(actions)
    ours, exact = subgame.check(spot, UNIFORM), subgame.check(tree, uniform)
    assert ours.payoffs + ours.gains == pytest.approx(list(map(float, exact.payoffs + exact.gains)), abs=1e-9)


@pytest.mark.parametrize(
    ("name", "facts", "equity", "figures"),
    [
        ("holdem-river", [[469, 441], 32, 61], 0.47458, [86.96846, 113.03154, 165.09003, 192.4658]),
        ("holdem-turn", [[478, 446], 132, 217], 0.4502, [57.66983, 62.33017, 161.53532, 239.479]),
    ],
)
def test_figures_from_postflop_solver(name, facts, equity, figures):
    info, judged = subgame.info(name).to_dict(), subgame.check(name, UNIFORM)
    assert [info["hands"], info["decisions"], info["endings"]] == facts
    assert info["equity"][0] == pytest.approx(equity, abs=2e-5)
    assert judged.payoffs + judged.gains == pytest.approx(figures, abs=1e-3)


@pytest.mark.parametrize(
    ("board", "oop", "locks", "boards"),
    [
        ("Qh 8h 5h 2h", "AA, JTs, A5o", {}, 23),
        ("Qh Qd 5s 5c", "AA, JTs, A5o", {}, 25),
        ("Qh 8h 5h 2h", "AA, JTs, AsKd", {}, 49),
        ("Qh 8h 5h 2h", "AA, JTs", {"check, check, 3s": "AA = check"}, 36),
        ("Qh 8h 5h", "AA, JTs", {}, 699),
    ],
)
def test_merging_suits_changes_no_value(board, oop, locks, boards):
    spot = subgame.holdem_spot(board, oop, "KK, 76s:0.5", pot=10, stack=10, bets="60%", locks=locks)
    assert len(Runouts(spot).boards) == boards
    # The judge deals every card, so a small regret proves the merged strategy right in the unmerged game.
    merged, plain = (minimise_regret(Runouts(spot, merge), 0.01, Budget(), None) for merge in (True, False))
    assert max(*merged.judged.gains, *plain.judged.gains) <= 0.01
    assert merged.judged.payoffs == pytest.approx(plain.judged.payoffs, abs=0.02)
    assert len(plain.strategy.runouts.boards) == (49 if spot.street else 2402)


def test_a_board_that_leaves_a_player_no_hand():
    spot = subgame.holdem_spot("Ks 7d 4h", "AsAh", "QsQh, AsKd", pot=10, stack=10, bets="all-in")
    found = subgame.solve(spot, epsilon=0.01).equilibria[0]
    assert found.reached and found.payoffs[0] == pytest.approx(10, abs=0.011)


def test_threads_change_no_digit(monkeypatch):
    runs = []
    for threads in (1, 3):
        monkeypatch.setattr("numba.config.NUMBA_NUM_THREADS", threads)
        runs.append(minimise_regret(Runouts(tiny_turn()), 0.05, Budget(), None))
    assert np.array_equal(runs[0].strategy.numbers, runs[1].strategy.numbers)
    assert runs[0].judged.gains == runs[1].judged.gains


def test_the_judge_rejects_a_false_claim(monkeypatch):
    monkeypatch.setattr(Engine, "estimated_regret", lambda engine: 0.0)
    with pytest.raises(SolverFault, match="the judge"):
        subgame.solve(tiny_river(), epsilon=1e-3)
