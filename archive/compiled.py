"""Kernels: plain Python that Numba compiles on first use.

Importing Numba and loading compiled code takes half a second, which is longer than one small board takes
without it. So inside `with uncompiled()`, the same kernels run as ordinary Python.

To give the same results both ways, kernels follow two rules. They avoid uint64, since Numba turns a mix of it
and int64 into a float. They convert an array's item with `int` before a shift, or NumPy keeps it narrow.

Kernels assign a row item by item, since assigning it whole takes Numba seconds to compile.
"""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cached_property, update_wrapper
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

Function = TypeVar("Function", bound=Callable[..., Any])

ZERO = cast(int, np.int64(0))
"""To start a count that is passed to another kernel. Given a literal 0, Numba compiles that kernel twice."""

_is_uncompiled = ContextVar("is_uncompiled", default=False)


class _Kernel:
    def __init__(self, function: Callable[..., Any], instruction: str | None = None) -> None:
        self._function = function
        self._instruction = instruction
        update_wrapper(self, function)

    def __call__(self, *arguments: Any) -> Any:
        return self._function(*arguments) if _is_uncompiled.get() else self._compiled(*arguments)

    @cached_property
    def _compiled(self) -> Any:
        from archive import compiler

        if self._instruction:
            return getattr(compiler, self._instruction)
        return compiler.compile_lazily(self._function)

    @property
    def _numba_type_(self) -> Any:
        """What Numba asks for when it meets this in another kernel."""
        from archive import compiler

        return compiler.type_of(self._compiled)


def kernel(function: Function) -> Function:
    return cast(Function, _Kernel(function))


def _instruction(function: Function) -> Function:
    """Compiled, it is the processor's own instruction, from the function of the same name in `compiler`."""
    return cast(Function, _Kernel(function, function.__name__))


@contextmanager
def uncompiled() -> Iterator[None]:
    earlier = _is_uncompiled.set(True)
    try:
        yield
    finally:
        _is_uncompiled.reset(earlier)


@_instruction
def count_bits(bits: int) -> int:
    return int(bits).bit_count()


@_instruction
def lowest_bit(bits: int) -> int:
    """The place of the lowest set bit."""
    return (int(bits) & -int(bits)).bit_length() - 1


@_instruction
def overlapping(rows: NDArray[np.integer], row_length: int, row: int, mask: int) -> int:
    """Which of a row's masks overlap another mask, as bits. `row_length` must be a constant."""
    return int.from_bytes(np.packbits(rows[row, :row_length] & mask, bitorder="little").tobytes(), "little")
