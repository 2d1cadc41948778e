"""The one way to declare a Numba kernel. Importing this module imports Numba."""

from __future__ import annotations

import sys
from collections.abc import Callable
from functools import partial
from typing import Any

import numba
from numba.core import event


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """Compiled on first use, free of the interpreter lock, and cached on disk.

    Numba caches beside the source or, where that is read-only, in the user's cache folder.
    """
    if function is None:
        return partial(kernel, **options)
    options = {"nogil": True, "error_model": "numpy", **options}
    try:
        return numba.njit(cache=True, **options)(function)
    except RuntimeError:  # no folder can be written to, so every run compiles
        return numba.njit(**options)(function)


class _Announcer(event.Listener):  # type: ignore[misc]
    """Says once why the first run is slow."""

    announced = False

    def on_start(self, happening: Any) -> None:
        if not self.announced and happening.data["dispatcher"].py_func.__module__.startswith("subgame."):
            self.announced = True
            print("subgame: compiling kernels, on this first run only", file=sys.stderr, flush=True)

    def on_end(self, happening: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
