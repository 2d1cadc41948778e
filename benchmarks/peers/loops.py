"""sgamesolver on a stochastic game: loops.py ARRAYS.npz DISCOUNT."""

import json
import sys
import time

import numpy as np
import sgamesolver

arrays = np.load(sys.argv[1])
payoffs, transitions = list(arrays["payoffs"]), list(arrays["transitions"])
start = time.perf_counter()
homotopy = sgamesolver.homotopy.LogTracing(sgamesolver.SGame(payoffs, transitions, float(sys.argv[2])))
homotopy.solver_setup()
homotopy.solver.verbose = 0
homotopy.solve()
print(json.dumps({"seconds": time.perf_counter() - start, "found": homotopy.equilibrium is not None}))
