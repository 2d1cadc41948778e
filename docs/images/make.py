"""Draws the manual's pictures again: python docs/images/make.py"""

from pathlib import Path

import subgame

HERE = Path(__file__).parent
COORDINATION = """
title: Three conventions
players: One, Two
|       | Stag | Boar | Hare |
| Stag  | 4, 4 | 0, 1 | 0, 2 |
| Boar  | 1, 0 | 3, 3 | 1, 2 |
| Hare  | 2, 0 | 2, 1 | 2, 2 |
"""

subgame.draw(subgame.solve("entry", pure=True), equilibrium=1, subgames=True).save(HERE / "entry.svg")
subgame.draw(subgame.solve("stag-hunt"), "replies").save(HERE / "replies.svg")
subgame.draw(subgame.evolve(subgame.parse(COORDINATION))).save(HERE / "simplex.svg")
