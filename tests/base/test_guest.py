"""subgame shares a process with its user's threads, compiled functions and scripts."""

import os
import subprocess
import sys
import threading
from concurrent.futures import ThreadPoolExecutor

import numba
import numpy as np
import pytest

import subgame
import subgame.base.compiled  # which starts listening to Numba
from subgame.base.budget import Budget
from subgame.base.reasons import kind_of
from subgame.solvers.sequence_form import sequence_form
from subgame.solvers.zero_sum import minimax_plans
from subgame.sweeps import workers


def test_eight_threads_solve_exactly_at_once():
    payoffs = np.random.default_rng(0).integers(0, 100, (8, 30, 30))
    games = [subgame.table_from_arrays(own, -own) for own in payoffs]
    together = threading.Barrier(8)

    def solved(game):
        form = sequence_form(game)
        together.wait()
        by_highs = form.profile(*minimax_plans(form, Budget()))
        return subgame.check(game, by_highs), subgame.solve(game)

    with ThreadPoolExecutor(8) as pool:
        for verdict, answer in pool.map(solved, games):
            assert verdict.regret == 0 and answer.complete and answer.exact
            assert answer.equilibria[0].payoffs == verdict.payoffs


def test_the_user_can_compile_a_function_that_has_no_module():
    made = {}
    exec("def double(x): return 2 * x", made)
    assert numba.njit(made["double"])(21) == 42


def test_a_damaged_cache_is_compiled_again_and_mended(tmp_path, monkeypatch):
    monkeypatch.setattr(numba.config, "CACHE_DIR", str(tmp_path))

    def double(x):
        return 2 * x

    def was_cached():
        compiled = subgame.base.compiled.kernel(double)
        assert compiled(21) == 42
        return bool(compiled.stats.cache_hits)

    assert not was_cached() and was_cached()
    for ending, content in (("nbi", b""), ("nbc", b""), ("nbc", b"\x80\x05junk")):
        next(tmp_path.rglob(f"*.{ending}")).write_bytes(content)
        assert not was_cached() and was_cached()


def test_lack_of_memory_is_a_stop_like_any_other():
    with Budget().guard() as stop:
        np.empty(2**59, dtype=np.int8)
    assert kind_of(stop.reason) == "memory"


@pytest.mark.skipif(os.name != "posix", reason="there is no fork server")
def test_a_sweep_from_an_unguarded_script_names_the_guard(tmp_path):
    script = tmp_path / "study.py"
    script.write_text(
        "import multiprocessing, subgame\n"
        "multiprocessing.set_start_method('forkserver', force=True)\n"
        "subgame.sweep('hawk-dove', {'V': [1, 2, 3]}, workers=2)\n"
    )
    done = subprocess.run([sys.executable, script], capture_output=True, text=True)
    last = [line for line in done.stderr.splitlines() if "GameError" in line][-1]
    assert done.returncode and '__name__ == "__main__"' in last and "memory" not in done.stderr


def test_windows_is_never_asked_for_more_workers_than_it_allows(monkeypatch):
    asked = []
    monkeypatch.setattr(workers, "ProcessPoolExecutor", lambda count, **_: asked.append(count))
    monkeypatch.setattr(workers, "sys", type("Windows", (), {"platform": "win32"}))
    workers.LocalCores(128)
    assert asked == [61]
