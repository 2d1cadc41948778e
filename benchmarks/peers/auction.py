"""The peer's side of cases/auction.py: auction.py GAME.efg."""

import json
import sys
import time

import pygambit

game, times = pygambit.read_efg(sys.argv[1]), []
for _ in range(3):
    start = time.perf_counter()
    result = pygambit.nash.lcp_solve(game, rational=False)
    times.append(time.perf_counter() - start)
print(json.dumps({"seconds": min(times), "found": len(result.equilibria)}))
