"""Eight counts side by side, as one vector value in a kernel. Numba has no such type of its own.

Counts are unsigned and saturate: a sum past 64 bits stays at SATURATED through every later addition, so an
overflow can always be seen at the end. For drawing, where they are weights, the same lanes hold doubles.
"""

from typing import Any

import numba
import numpy as np
from llvmlite import ir
from numba.core import cgutils
from numba.extending import models, register_model
from numpy.typing import DTypeLike, NDArray

from archive.compiler import instruction, row_pointer

LANES = 8
SATURATED = np.uint64(2**64 - 1)

Lanes = Any
"""The vector value, which exists only inside kernels."""

Rows = NDArray[Any]
"""A contiguous array with LANES columns."""

_VECTOR = ir.VectorType(ir.IntType(64), LANES)
_DOUBLES = ir.VectorType(ir.DoubleType(), LANES)
_ZERO = ir.Constant(_VECTOR, None)


class _LanesType(numba.types.Type):  # type: ignore[misc]
    pass


_lanes = _LanesType("lanes")
register_model(_LanesType)(lambda manager, kind: models.PrimitiveModel(manager, kind, _VECTOR))


def empty_rows(count: int, kind: DTypeLike = np.uint64) -> Rows:
    """Each row fills exactly one cache line."""
    spare = np.empty((count + 1) * LANES, kind)
    start = -spare.ctypes.data // spare.itemsize % LANES
    return spare[start : start + count * LANES].reshape(count, LANES)


@instruction
def zeros(_typing: Any) -> Any:
    return _lanes(), lambda *_: _ZERO


@instruction
def load(_typing: Any, rows: Any, _row: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        return builder.load(row_pointer(context, builder, signature, arguments, _VECTOR), align=8)

    return _lanes(rows, numba.int64), generate


@instruction
def store(_typing: Any, rows: Any, _row: Any, _counts: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        builder.store(arguments[2], row_pointer(context, builder, signature, arguments, _VECTOR), align=8)

    return numba.void(rows, numba.int64, _lanes), generate


@instruction
def add(_typing: Any, like: Any, _one: Any, _other: Any) -> Any:
    """As the items of the array `like` add."""

    def generate(_context: Any, builder: Any, _signature: Any, operands: Any) -> Any:
        arguments = operands[1:]
        if like.dtype == numba.float64:
            return builder.bitcast(
                builder.fadd(*(builder.bitcast(lanes, _DOUBLES) for lanes in arguments)), _VECTOR
            )
        kind = ir.FunctionType(_VECTOR, [_VECTOR, _VECTOR])
        return builder.call(
            cgutils.get_or_insert_function(builder.module, kind, f"llvm.uadd.sat.v{LANES}i64"), arguments
        )

    return _lanes(like, _lanes, _lanes), generate


@instruction
def masked(_typing: Any, _counts: Any, _mask: Any) -> Any:
    return _lanes(_lanes, _lanes), lambda _context, builder, _signature, arguments: builder.and_(*arguments)


@instruction
def is_any(_typing: Any, _counts: Any) -> Any:
    def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
        bits = builder.bitcast(builder.icmp_unsigned("!=", arguments[0], _ZERO), ir.IntType(LANES))
        return builder.icmp_unsigned("!=", bits, ir.IntType(LANES)(0))

    return numba.boolean(_lanes), generate
