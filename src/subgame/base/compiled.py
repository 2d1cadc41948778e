"""The one way to declare a Numba kernel. Importing this module imports Numba."""

from __future__ import annotations

import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import Any

import numba
from numba.core import caching, event


def kernel(function: Callable[..., Any] | None = None, **options: Any) -> Any:
    """Compiled on first use, free of the interpreter lock, and cached on disk.

    Numba caches beside the source or, where that is read-only, in the user's cache folder.
    """
    if function is None:
        return partial(kernel, **options)
    compiled = numba.njit(**{"nogil": True, "error_model": "numpy", **options})(function)
    with suppress(RuntimeError):  # no folder can be written to, so every run compiles
        compiled._cache = _Cache(function)  # as `cache=True` would set it
    return compiled


class _Cache(caching.FunctionCache):  # type: ignore[misc]
    """Numba's cache, except that a damaged file or a full disk costs only the time to compile."""

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except MemoryError:
            raise
        except Exception:  # a broken pickle can raise anything
            try:
                self.flush()
            except OSError:
                self.disable()
            return None

    def save_overload(self, signature: Any, compiled: Any) -> None:
        with suppress(OSError):
            super().save_overload(signature, compiled)


class _Announcer(event.Listener):  # type: ignore[misc]
    """Says once why the first run is slow. It also hears of whatever else the process compiles."""

    announced = False

    def on_start(self, happening: Any) -> None:
        function = getattr(happening.data["dispatcher"], "py_func", None)
        if not self.announced and str(getattr(function, "__module__", "")).startswith("subgame."):
            self.announced = True
            print("subgame: compiling kernels, on this first run only", file=sys.stderr, flush=True)

    def on_end(self, happening: Any) -> None:
        pass


event.register("numba:compile", _Announcer())
