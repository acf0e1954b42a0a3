"""How kernels are compiled and cached, and the processor instructions that Numba lacks."""

import hashlib
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core.caching import FunctionCache
from numba.core.registry import cpu_target
from numba.extending import intrinsic, register_jitable

from archive.compiled import ROW_LENGTH

Function = TypeVar("Function", bound=Callable[..., Any])


def compile_lazily(function: Function) -> Function:
    """Compile on first use, run without the GIL, and cache the code if any folder can be written."""
    compiled = numba.njit(function, nogil=True, error_model="numpy")
    with suppress(RuntimeError):
        compiled._cache = _Cache(function)
    return cast(Function, compiled)


def type_of(compiled: Any) -> Any:
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_value_type(compiled)


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's own looks at a kernel's file alone, and so keeps the old code of a kernel that it calls."""

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        # The version is compared before anything is unpickled, so stale code may name modules that are gone.
        self._cache_file._version = (numba.__version__, _sources_digest())


@cache
def _sources_digest() -> str:
    sources = (path.read_bytes() for path in sorted(Path(__file__).parent.rglob("*.py")))
    return hashlib.sha256(b"".join(text for text in sources if b"archive.compile" in text)).hexdigest()


def helper(function: Function) -> Function:
    """A plain function, also for whole arrays, that kernels may call."""
    return cast(Function, register_jitable(function))


def instruction(function: Callable[..., Any]) -> Callable[..., Any]:
    """For kernels to call. The function gets argument types, and returns a signature and a code generator."""
    return cast(Callable[..., Any], intrinsic(function))


def row_pointer(context: Any, builder: Any, signature: Any, arguments: Any, vector: Any) -> Any:
    """For an instruction that takes a contiguous array and a row's number: that row as one vector."""
    data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
    return builder.gep(builder.bitcast(data, vector.as_pointer()), [arguments[1]])


@instruction
def count_bits(_typing: Any, _bits: Any) -> Any:
    return numba.int64(numba.int64), lambda _context, builder, _signature, bits: builder.ctpop(*bits)


@instruction
def lowest_bit(_typing: Any, _bits: Any) -> Any:
    return numba.int64(numba.int64), lambda _context, builder, _, bits: builder.cttz(*bits, ir.IntType(1)(0))


@instruction
def overlapping(_typing: Any, rows: Any, _row: Any, _mask: Any) -> Any:
    vector = ir.VectorType(ir.IntType(rows.dtype.bitwidth), ROW_LENGTH)
    all_first = ir.VectorType(ir.IntType(32), ROW_LENGTH)(None)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        row, zeros = (
            builder.load(row_pointer(context, builder, signature, arguments, vector), align=4),
            vector(None),
        )
        mask = builder.shuffle_vector(
            builder.insert_element(zeros, arguments[2], ir.IntType(32)(0)), zeros, all_first
        )
        overlaps = builder.icmp_unsigned("!=", builder.and_(row, mask), zeros)
        return builder.zext(builder.bitcast(overlaps, ir.IntType(ROW_LENGTH)), ir.IntType(64))

    return numba.int64(rows, numba.int64, rows.dtype), generate
