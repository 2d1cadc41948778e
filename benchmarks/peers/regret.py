"""Runs a peer until no player can gain more than EPSILON, and prints [seconds, regret] after every check.

python regret.py openspiel|DCFR|PCFR|CFRplus GAME EPSILON [MOST_SECONDS]

Only setting up the solver and iterating are timed. Loading the game and measuring regret are not.
"""

import importlib
import json
import math
import os
import sys
import time

import pyspiel


def openspiel_solver(game):
    solver = pyspiel.CFRPlusSolver(game)

    def regret():
        policy = solver.tabular_average_policy()
        root = game.new_initial_state()
        values = pyspiel.expected_returns(root, policy, -1, True)
        return max(pyspiel.TabularBestResponse(game, k, policy).value("") - values[k] for k in range(2))

    return solver.evaluate_and_update_policy, regret


def liteefg_solver(environment, variant):
    graph = importlib.import_module(f"LiteEFG.baselines.{variant}").graph()
    environment.set_graph(graph)
    averages_itself = variant == "DCFR"

    def step():
        graph.update_graph(environment)
        if not averages_itself:
            environment.update_strategy(graph.current_strategy())

    def regret():
        kind = "default" if averages_itself else "linear-avg-iterate"
        return max(environment.exploitability(graph.current_strategy(), kind))

    return step, regret


def main(peer, name, epsilon, most_seconds=math.inf):
    game = pyspiel.load_game_as_turn_based(name)
    if peer != "openspiel":
        import LiteEFG

        os.environ["HOME"] = sys.prefix  # it keeps a text copy of each game under the home folder
        game = LiteEFG.OpenSpielEnv(game)
    start = time.perf_counter()
    step, regret = openspiel_solver(game) if peer == "openspiel" else liteefg_solver(game, peer)
    spent, done, due, curve = time.perf_counter() - start, 0, 2, []
    while spent < most_seconds and (not curve or curve[-1][1] > epsilon):
        start = time.perf_counter()
        while done < due and spent + time.perf_counter() - start < most_seconds:
            step()
            done += 1
        spent += time.perf_counter() - start
        curve.append([spent, regret()])
        # Checks close in on the target, so that the peer is not charged for overshooting it.
        due = math.ceil(due * min(2, max(1.02, (curve[-1][1] / epsilon) ** 0.4)))
    print(json.dumps({"iterations": done, "curve": curve}))


if __name__ == "__main__":
    main(sys.argv[1], sys.argv[2], *map(float, sys.argv[3:]))
