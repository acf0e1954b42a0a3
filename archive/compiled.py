"""How kernels are compiled, and the processor instructions that Numba lacks.

Inside a kernel every integer is an int64, since Numba turns a mix of signed and unsigned into a float.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numba
from llvmlite import ir
from numba.extending import intrinsic

Function = TypeVar("Function", bound=Callable[..., Any])


def kernel(function: Function) -> Function:
    """Compile on first use, run without the GIL, and cache the code if any folder can be written."""
    try:
        return cast(Function, numba.njit(function, nogil=True, cache=True, error_model="numpy"))
    except RuntimeError:
        return cast(Function, numba.njit(function, nogil=True, error_model="numpy"))


def _bit_instruction(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typed(_typing: Any, _bits: Any) -> Any:
        def generate(_context: Any, builder: Any, _signature: Any, arguments: Any) -> Any:
            return emit(builder, arguments[0])

        return numba.int64(numba.int64), generate

    return cast(Callable[[int], int], intrinsic(typed))


count_bits = _bit_instruction(lambda builder, bits: builder.ctpop(bits))
lowest_bit = _bit_instruction(lambda builder, bits: builder.cttz(bits, ir.IntType(1)(0)))
"""The place of the lowest set bit."""
