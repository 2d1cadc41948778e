"""The peer's side of cases/search.py: search.py MOVES..., each like 7,5,2 with columns from 1."""

import json
import sys
import time

import bitbully

solver, seconds, scores = bitbully.BitBully(opening_book=None), [], []
for moves in sys.argv[1:]:
    board, times = bitbully.Board([int(column) - 1 for column in moves.split(",")]), []
    for _ in range(3):
        solver.reset_transposition_table()
        start = time.process_time()
        scored = solver.score_all_moves(board)
        times.append(time.process_time() - start)
    seconds.append(min(times))
    scores.append({column + 1: score for column, score in scored.items()})
print(json.dumps({"seconds": seconds, "scores": scores}))
