"""The functions of IntegerRules in machine code, and how a kernel calls them.

A kernel reaches them by address. It is therefore compiled and cached once, and serves every game.
"""

from __future__ import annotations

import functools
import operator
from typing import TYPE_CHECKING, Any

import numba
from numba import types
from numba.core import cgutils
from numba.core.errors import NumbaError
from numba.extending import intrinsic, is_jitted

from subgame.base.compiled import kernel
from subgame.base.errors import GameError

if TYPE_CHECKING:
    from subgame.games.rules_integer import IntegerRules

_CONSTANTS = 8
_INT, _PAIR, _FIXED = types.int64, types.UniTuple(types.int64, 2), types.UniTuple(types.int64, _CONSTANTS)
_SIGNATURES = {
    "legal": _INT(_INT, _INT, _FIXED),
    "after": _PAIR(_INT, _INT, _INT, _FIXED),
    "result": _INT(_INT, _INT, _FIXED),
    "order": _INT(_INT, _INT, _INT, types.int64[::1], _FIXED),
    "symmetry": _PAIR(_INT, _INT, _FIXED),
    "bounds": _PAIR(_INT, _INT, _FIXED),
}
_REQUIRED = ("legal", "after", "result")
LEGAL, AFTER, RESULT, ORDER, SYMMETRY, BOUNDS = range(len(_SIGNATURES))


class Compiled:
    """`hooks` and `constants` are what a kernel needs to play the game."""

    def __init__(self, rules: IntegerRules) -> None:
        if missing := [name for name in _REQUIRED if not hasattr(rules, name)]:
            raise GameError(f"the rules lack {', '.join(missing)}", "Write each as a static method.")
        given = tuple(map(operator.index, rules.constants))
        if len(given) > _CONSTANTS or not all(-(2**63) <= x < 2**63 for x in (*given, *rules.opening)):
            raise GameError(
                "the constants or the opening do not fit", "Give up to eight constants, all of 64 bits."
            )
        self.constants = given + (0,) * (_CONSTANTS - len(given))
        self._rules = rules
        self._functions = {name: _compiled(getattr(type(rules), name), name) for name in _REQUIRED}

    def call(self, name: str, *arguments: int) -> Any:
        return self._functions[name](*arguments, self.constants)

    @functools.cached_property
    def hooks(self) -> tuple[int, ...]:
        """The address of each function, or 0 for one that the rules leave out."""
        given = {name: getattr(type(self._rules), name, None) for name in _SIGNATURES}
        return tuple(_address(_compiled(own, name), name) if own else 0 for name, own in given.items())


@functools.cache  # which also keeps the machine code alive
def _compiled(function: Any, name: str) -> Any:
    signature = _SIGNATURES[name]
    made = function if is_jitted(function) else numba.njit(function)
    try:
        made.compile(signature)
    except (NumbaError, TypeError) as error:
        lines = [line for line in str(error).splitlines() if line.strip() and "Failed in" not in line]
        raise GameError(
            f"Numba cannot compile {name}(): {lines[0][:200].rstrip('.')}",
            f"Make it a static method of {len(signature.args)} arguments that works on integers, "
            "and put @numba.njit on the functions that it calls.",
        ) from error
    if made.overloads[signature.args].signature.return_type != signature.return_type:
        raise GameError(f"{name}() is compiled with another type of result", "Return 64-bit signed integers.")
    return made


def _address(function: Any, name: str) -> int:
    result = function.overloads[_SIGNATURES[name].args]
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def _caller(name: str) -> Any:
    """For kernels: `call(address, (arguments))`. An exception in the rules passes through to Python."""
    returned, taken = _SIGNATURES[name].return_type, _SIGNATURES[name].args

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention = context.call_conv
        function = builder.inttoptr(values[0], convention.get_function_type(returned, taken).as_pointer())
        given = zip(cgutils.unpack_tuple(builder, values[1]), signature.args[1], taken, strict=True)
        arguments = [context.cast(builder, *each) for each in given]
        status, result = convention.call_function(builder, function, returned, taken, arguments)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    return intrinsic(lambda typing, address, arguments: (returned(_INT, arguments), generate))


call_legal, call_after, call_result, call_order, call_symmetry, call_bounds = map(_caller, _SIGNATURES)


@kernel
def mixed(first: int, second: int) -> int:
    """A hash of a position, from 0 to 2^31."""
    product = (first ^ first >> 29) * 0x2545F4914F6CDD1D + second
    return (product ^ product >> 32) * 0x5851F42D4C957F2D >> 33 & 0x7FFFFFFF
