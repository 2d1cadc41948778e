"""Gambit on tables of many players: many_players.py logit|enumpoly PAYOFFS.npy, with one game on each row."""

import json
import sys
import time

import numpy as np
import pygambit

SOLVERS = {"logit": pygambit.nash.logit_solve, "enumpoly": pygambit.nash.enumpoly_solve}

results = []
for payoffs in np.load(sys.argv[2]):
    game = pygambit.Game.from_arrays(*payoffs.astype(object))
    start = time.perf_counter()
    found = SOLVERS[sys.argv[1]](game).equilibria
    seconds = time.perf_counter() - start
    strategies = [strategy for player in game.players for strategy in player.strategies]
    results.append({"seconds": seconds, "equilibria": [[float(one[s]) for s in strategies] for one in found]})
print(json.dumps(results))
