"""Plays Leduc hands in a Python loop over OpenSpiel's states, with both seats choosing evenly."""

import json
import random
import sys
import time

import pyspiel

hands = int(sys.argv[1])
game, rng = pyspiel.load_game("leduc_poker"), random.Random(1)
policy = {}
total, start = 0.0, time.process_time()
for _ in range(hands):
    state = game.new_initial_state()
    while not state.is_terminal():
        if state.is_chance_node():
            actions, chances = zip(*state.chance_outcomes(), strict=True)
        elif (key := state.information_state_string()) in policy:
            actions, chances = policy[key]
        else:
            legal = state.legal_actions()
            actions, chances = policy[key] = legal, [1 / len(legal)] * len(legal)
        state.apply_action(rng.choices(actions, chances)[0])
    total += state.returns()[0]
print(json.dumps({"seconds": time.process_time() - start, "mean": total / hands}))
