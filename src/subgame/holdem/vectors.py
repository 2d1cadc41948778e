"""Pointers and vectors of 16 floats for Numba kernels. LLVM lowers the vectors for any processor."""

from __future__ import annotations

import operator
from collections.abc import Callable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic, models, overload, register_model

from subgame.games.holdem.runouts import LANES

TILE = 8  # rows and columns that `transpose` turns at once

_INDEX = ir.IntType(32)
_VECTOR, _HALF = ir.VectorType(ir.FloatType(), LANES), ir.VectorType(ir.FloatType(), TILE)


class _VectorType(types.Type):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__("subgame.vector")


@register_model(_VectorType)
class _VectorModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


_vector = _VectorType()


def _shuffled(builder: Any, first: Any, second: Any, picks: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.Constant(ir.VectorType(_INDEX, len(picks)), picks))


def _address(builder: Any, pointer: Any, offset: Any, kind: Any) -> Any:
    return builder.bitcast(builder.gep(pointer, [offset], inbounds=True), kind.as_pointer())


@intrinsic
def start_of(_: Any, array: Any) -> Any:
    """A pointer, which is indexed with no check for negative numbers."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return context.make_array(array)(context, builder, arguments[0]).data

    return types.CPointer(array.dtype)(array), code


@intrinsic
def ahead(_: Any, pointer: Any, offset: Any) -> Any:
    """The pointer to so many items later."""
    return pointer(pointer, types.intp), lambda _, builder, __, x: builder.gep(x[0], [x[1]], inbounds=True)


@intrinsic
def load(_: Any, pointer: Any, offset: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(_address(builder, arguments[0], arguments[1], _VECTOR), align=4)

    return _vector(pointer, types.intp), code


@intrinsic
def store(_: Any, pointer: Any, offset: Any, value: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        start, step, vector = arguments
        builder.store(vector, _address(builder, start, step, _VECTOR), align=4)

    return types.void(pointer, types.intp, _vector), code


@intrinsic
def spread(_: Any, number: Any) -> Any:
    """The number in every lane."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        one = builder.insert_element(ir.Constant(_VECTOR, ir.Undefined), arguments[0], _INDEX(0))
        return _shuffled(builder, one, one, [0] * LANES)

    return _vector(types.float32), code


@intrinsic
def larger(_: Any, first: Any, second: Any) -> Any:
    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.select(builder.fcmp_ordered(">", *arguments), *arguments)

    return _vector(_vector, _vector), code


@intrinsic
def prefetch(_: Any, pointer: Any, offset: Any) -> Any:
    """Start to bring a line of memory into the second cache. Any address is safe."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        kind = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INDEX, _INDEX, _INDEX])
        function = cgutils.get_or_insert_function(builder.module, kind, "llvm.prefetch.p0")
        address = builder.bitcast(builder.gep(arguments[0], [arguments[1]]), cgutils.voidptr_t)
        builder.call(function, [address, _INDEX(0), _INDEX(2), _INDEX(1)])

    return types.void(pointer, types.intp), code


@intrinsic
def claim(_: Any, counter: Any) -> Any:
    """Add 1 to a counter that threads share, and return what it held."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.atomic_rmw("add", arguments[0], ir.IntType(64)(1), "seq_cst")

    return types.int64(counter), code


@intrinsic
def transpose(_: Any, target: Any, target_step: Any, source: Any, source_step: Any) -> Any:
    """Copy a tile, turning its rows into columns. The steps are between rows."""

    def code(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        to, to_step, start, step = arguments
        quarter = ir.VectorType(ir.FloatType(), 4)

        def piece(row: int, column: int) -> Any:
            offset = builder.add(builder.mul(step, step.type(row)), step.type(column))
            return builder.load(_address(builder, start, offset, quarter), align=4)

        def woven(rows: list[Any], picks: list[int]) -> list[Any]:
            both = [[k + half for k in picks] + [k + half + 4 for k in picks] for half in (0, 2)]
            return [_shuffled(builder, rows[0], rows[1], one) for one in both]

        # The loads join the halves of two rows, so that no shuffle has to cross a register's middle.
        for column in (0, 4):
            rows = [_shuffled(builder, piece(k, column), piece(k + 4, column), [*range(8)]) for k in range(4)]
            pairs = zip(woven(rows[:2], [0, 8, 1, 9]), woven(rows[2:], [0, 8, 1, 9]), strict=True)
            for k, row in enumerate(row for pair in pairs for row in woven([*pair], [0, 1, 8, 9])):
                offset = builder.mul(to_step, step.type(column + k))
                builder.store(row, _address(builder, to, offset, _HALF), align=4)

    return types.void(target, types.intp, source, types.intp), code


def _define(operation: Callable[..., Any], instruction: str) -> None:
    @intrinsic
    def apply(_: Any, first: Any, second: Any) -> Any:
        def code(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
            return getattr(builder, instruction)(*arguments, flags=["contract"])

        return _vector(_vector, _vector), code

    overload(operation)(lambda a, b: (lambda a, b: apply(a, b)) if a == b == _vector else None)


_define(operator.add, "fadd")
_define(operator.sub, "fsub")
_define(operator.mul, "fmul")
_define(operator.truediv, "fdiv")
