"""Connect Four beside BitBully and OpenSpiel's bot, Hex 5 × 5, and the memory of a long search."""

from __future__ import annotations

import sys
import time
from collections.abc import Iterator
from dataclasses import replace

import pyspiel
from harness import SUBGAME, Row, at_most, output, run_peer, seconds

import subgame
from subgame.base.budget import Budget
from subgame.games.rules_game import RulesGame
from subgame.play.boards.game_in_play import GameInPlay
from subgame.play.boards.players import TreeSearcher
from subgame.search.analyst import Analyst
from subgame.search.study import Study

TITLE = "Search"
METHOD = """
Connect Four: twelve positions after 8 to 20 moves. Each solver starts each position with an empty table and
no book, and finds every move's result and length; the two must agree. Times are processor time, the best of
three, summed. `solve` also finds a line of best play and replays the proof. Hex starts from the empty board.
In the games, subgame's Monte Carlo tree search, with no alpha-beta, and OpenSpiel's C++ `MCTSBot` take turns
to start. The bot has 20 ms a move and stops early when it has a proof, so subgame is held to the bot's
average. Memory is the peak of the whole process, searching Connect Four from the empty board.
"""
PEERS = ("bitbully",)

POSITIONS = (
    "7,5,2,2,7,5,4,6",
    "6,6,5,6,2,5,1,7",
    "5,1,1,1,2,2,5,1,7,4",
    "1,1,5,7,1,4,1,7,3,4",
    "1,1,7,6,1,2,2,1,4,4,6,4",
    "1,1,1,2,5,6,2,1,5,3,3,5",
    "7,5,2,6,2,2,6,6,5,2,6,4",
    "3,4,7,5,4,3,5,2,6,1,2,2,4,5",
    "2,3,4,6,3,2,6,4,7,7,7,2,2,4",
    "5,6,1,2,2,3,7,3,5,6,5,5,5,7,2,4,7,7,6,2",
    "1,1,2,2,2,1,6,3,3,6,3,2,5,4,1,4,6,5,1,7",
    "6,7,6,4,2,6,2,4,7,5,3,7,4,4,3,3,7,3,6,2",
)
GAMES, MOVE_SECONDS, LONG_SEARCH = 100, 0.02, 20
PEAK = """
import resource, subprocess, sys
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def measure() -> Iterator[Row]:
    yield from connect_four()
    yield from hex_board()
    yield against_the_bot()
    yield memory()


def scored(game: RulesGame) -> tuple[float, Study]:
    duel, start, budget = game.as_duel(), time.process_time(), Budget()
    analyst = Analyst(duel, budget)
    study = analyst.study(game.start)
    for work in (analyst.prove_value, analyst.measure, analyst.prove_moves, analyst.measure_moves):
        work(study, budget)
    return time.process_time() - start, study


def in_discs(game: RulesGame, study: Study) -> dict[str, int]:
    """BitBully's scale: one more than the discs that the winner has left, negative for the mover's loss."""
    scores = {}
    for label, bounds in zip(study.labels, study.moves, strict=True):
        lead = bounds.seen_by(study.mover or 0).low[0]
        scores[label] = lead // 2 * ((44 - len(game.history) - (bounds.length or 0)) // 2)
    return scores


def connect_four() -> Iterator[Row]:
    games = [subgame.subgame_after("connect-four", moves) for moves in POSITIONS]
    subgame.solve(games[-1])
    best = [min((scored(game) for _ in range(3)), key=lambda run: run[0]) for game in games]
    peer = run_peer("search.py", *POSITIONS)
    agreed = [in_discs(game, study) for game, (_, study) in zip(games, best, strict=True)] == peer["scores"]
    row = at_most(
        "Connect Four, every move", "BitBully", sum(run[0] for run in best), sum(peer["seconds"]), 2
    )
    yield replace(row, met=row.met and agreed, result=row.result + ", but they disagree" * (not agreed))
    start = time.process_time()
    checked = sum(subgame.solve(game, time_limit=10).checked for game in games)
    whole = seconds(time.process_time() - start)
    yield Row("the same by `solve`", "", whole, "", f"{checked} of 12 replayed to the end", "none", True)


def hex_board() -> Iterator[Row]:
    game = subgame.load("hex", size=5)
    subgame.solve(subgame.load("hex", size=2))
    start, budget = time.perf_counter(), Budget(60)
    analyst = Analyst(game.as_duel(), budget)
    study = analyst.study(game.start)
    with budget.guard():
        analyst.prove_value(study, budget)
    taken, won = seconds(time.perf_counter() - start), study.bounds.lead == 2
    yield Row("Hex 5 × 5, the win", "", taken, "", "proved" if won else "not proved", "within 60 s", won)
    with budget.guard():
        analyst.prove_moves(study, budget)
    taken, wins = seconds(time.perf_counter() - start), sum(own.lead == 2 for own in study.moves)
    proved = sum(own.lead is not None for own in study.moves)
    yield Row("and the 25 first moves", "", taken, "", f"{proved} proved, of which {wins} win", "none", True)


def against_the_bot() -> Row:
    game, theirs = subgame.load("connect-four"), pyspiel.load_game("connect_four")
    TreeSearcher("warm", MOVE_SECONDS).choose(GameInPlay(game))
    results, spent, moves, allowed = [], [0.0, 0.0], [0, 0], 0.8 * MOVE_SECONDS
    for number in range(GAMES):
        rollouts = pyspiel.RandomRolloutEvaluator(1, number)
        bot = pyspiel.MCTSBot(
            theirs, rollouts, 2.0, 10**9, 1000, True, number, False, max_wall_clock_time=MOVE_SECONDS
        )
        if number:  # what is over or under the bot's average so far is made up for
            own, other = spent[0] / moves[0], spent[1] / moves[1]
            allowed = max(other / 4, 0.95 * other - 4 * max(0.0, own - other))
        player, seat = TreeSearcher(str(number), allowed), number % 2
        playing, state = GameInPlay(game), theirs.new_initial_state()
        while playing.turn is not None:
            start, side = time.perf_counter(), int(playing.turn != seat)
            column = bot.step(state) if side else int(playing.labels[player.choose(playing).move]) - 1
            spent[side], moves[side] = spent[side] + time.perf_counter() - start, moves[side] + 1
            playing.take(playing.labels.index(str(column + 1)))
            state.apply_action(column)
        results.append(playing.payoffs[seat])
    ours, other = (f"{seconds(spent[side] / moves[side])} a move" for side in (0, 1))
    record = f"won {results.count(1)}, drew {results.count(0)}, lost {results.count(-1)}"
    met = results.count(1) >= 0.6 * len(results) and spent[0] / moves[0] <= 1.05 * spent[1] / moves[1]
    return Row(f"{len(results)} games of Connect Four", "OpenSpiel", ours, other, record, "wins 60%", met)


def memory() -> Row:
    command = [SUBGAME, "solve", "connect-four", "--time-limit", LONG_SEARCH]
    peak = int(output([sys.executable, "-c", PEAK, *command])) / 1024
    return Row(f"a search of {LONG_SEARCH} s", "", f"{peak:.0f} MB", "", "", "under 800 MB", peak < 800)
