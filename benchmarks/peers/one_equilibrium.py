"""Prints the seconds that QuantEcon's Lemke-Howson takes on each table in a .npy file, the best of three."""

import json
import sys
import timeit
from functools import partial

import numpy as np
from quantecon.game_theory import NormalFormGame, Player, lemke_howson

games = [NormalFormGame([Player(first), Player(second.T)]) for first, second in np.load(sys.argv[1])]
runs = [partial(lemke_howson, game, capping=10) for game in games]
runs[0]()  # compiles
print(json.dumps([min(timeit.repeat(run, number=1, repeat=3)) for run in runs]))
