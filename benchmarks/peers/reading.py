"""Reads an .efg file, and prints [seconds, bytes, nodes]. Runs in the peers' environment, or in ours.

python reading.py pygambit|subgame FILE

The bytes are how far reading raised the process's peak memory.
"""

import json
import re
import sys
import time
from pathlib import Path


def peak():
    # Unlike getrusage, this does not start from the peak of the parent process.
    return 1024 * int(re.search(r"VmHWM:\s*(\d+)", Path("/proc/self/status").read_text())[1])


if sys.argv[1] == "pygambit":
    from pygambit import read_efg as read
else:
    import subgame.formats.efg  # noqa: F401  (imports are not timed)
    from subgame import load as read

before, start = peak(), time.process_time()
game = read(sys.argv[2])
seconds, memory = time.process_time() - start, peak() - before
print(json.dumps([seconds, memory, len(game.nodes) if sys.argv[1] == "pygambit" else game.node_count]))
