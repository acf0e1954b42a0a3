"""How kernels are compiled and cached, and the processor instructions that Numba lacks.

The cache uses private names of Numba, so `pyproject.toml` allows only the versions that were tested.
"""

import hashlib
import inspect
import re
from collections.abc import Callable
from contextlib import suppress
from functools import cache, cached_property
from importlib import import_module
from pathlib import Path
from pickle import UnpicklingError
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.core.caching import FunctionCache
from numba.core.registry import cpu_target
from numba.extending import intrinsic, register_jitable

Function = TypeVar("Function", bound=Callable[..., Any])

_LONGEST_WAIT_SECONDS = 30
"""The process that holds a kernel's lock may have been suspended, or have failed to compile it."""


def compile_lazily(function: Function) -> Function:
    """Compile on first use, run without the GIL, and cache the code if any folder can be written."""
    compiled = numba.njit(function, nogil=True, error_model="numpy", no_cfunc_wrapper=True)
    with suppress(RuntimeError):
        compiled._cache = _Cache(function)
    return cast(Function, compiled)


def type_of(compiled: Any) -> Any:
    cpu_target.typing_context.refresh()
    return cpu_target.typing_context.resolve_value_type(compiled)


class _Cache(FunctionCache):  # type: ignore[misc]
    """Numba's own cache misses a change to a called kernel in another file, and fails on a damaged file. It
    also goes by a file's time, which each install changes.

    A process holds a kernel's lock while it compiles it, so that another waits and then loads the code.
    """

    def __init__(self, function: Callable[..., Any]) -> None:
        super().__init__(function)
        self._cache_file._version = (numba.__version__, _sources_digest(function.__module__))
        self._cache_file._source_stamp = None

    def load_overload(self, signature: Any, context: Any) -> Any:
        if loaded := self._load(signature, context):
            return loaded
        with suppress(OSError, NotImplementedError):  # a timeout, or a folder that takes no lock
            self._lock.acquire()
        if loaded := self._load(signature, context):
            self._lock.release()
        return loaded

    def save_overload(self, signature: Any, result: Any) -> None:
        with suppress(OSError, EOFError, UnpicklingError):
            super().save_overload(signature, result)
        self._lock.release()

    @cached_property
    def _lock(self) -> Any:
        from filelock import FileLock  # a tenth of a second that loading can do without

        return FileLock(f"{self._cache_file._index_path}.lock", timeout=_LONGEST_WAIT_SECONDS)

    def _load(self, signature: Any, context: Any) -> Any:
        try:
            return super().load_overload(signature, context)
        except Exception:  # unpickling damaged bytes may raise anything
            with suppress(OSError):
                self.flush()
            return None


@cache
def _sources_digest(module: str) -> str:
    """Covers a module, and if it has kernels, the modules that it takes kernels or constants from."""
    source = Path(inspect.getfile(import_module(module))).read_text(encoding="utf-8")
    imported = re.findall(r"^from (archive\.[\w.]+) import", source, re.MULTILINE)
    has_kernels = {"archive.compiled", __name__} & {*imported}
    parts = map(_sources_digest, [__name__, *imported] if has_kernels else [])
    return hashlib.sha256("".join([source, *parts]).encode()).hexdigest()


def helper(function: Function) -> Function:
    """A plain function that kernels may call. In a kernel it may make no array, which saves compiling."""
    return cast(Function, register_jitable(_nrt=False)(function))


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


@intrinsic(prefer_literal=True)  # type: ignore[untyped-decorator]
def overlapping(_typing: Any, rows: Any, row_length: Any, _row: Any, _mask: Any) -> Any:
    length = row_length.literal_value
    vector = ir.VectorType(ir.IntType(rows.dtype.bitwidth), length)
    zeros = vector(None)
    all_first = ir.VectorType(ir.IntType(32), length)(None)

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        array, _, number, mask = arguments
        row = builder.load(row_pointer(context, builder, signature, (array, number), vector), align=4)
        first = builder.insert_element(zeros, mask, ir.IntType(32)(0))
        masks = builder.shuffle_vector(first, zeros, all_first)
        overlaps = builder.icmp_unsigned("!=", builder.and_(row, masks), zeros)
        return builder.zext(builder.bitcast(overlaps, ir.IntType(length)), ir.IntType(64))

    return numba.int64(rows, row_length, numba.int64, rows.dtype), generate
