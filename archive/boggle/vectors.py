"""Write AVX-512 code with Python's operators. These objects exist only while Numba compiles."""

from dataclasses import dataclass
from typing import Any

from llvmlite import ir
from numba.core import cgutils
from numba.core.registry import cpu_target

VECTOR_BITS = 512

_INT32 = ir.IntType(32)
_INT64 = ir.IntType(64)
_PICK_FROM_TWO = {32: "llvm.x86.avx512.vpermi2var.d.512", 64: "llvm.x86.avx512.vpermi2var.q.512"}

Value = Any
"""One of LLVM's values: a number, a pointer, or a *mask*, which has a bit for each lane."""


def has_vectors() -> bool:
    """Whether Numba compiles for a processor that has AVX-512, with its instruction that counts bits."""
    _system, _processor, features = cpu_target.target_context.codegen().magic_tuple()
    return {"+avx512f", "+avx512vpopcntdq"} <= set(features.split(","))


@dataclass(frozen=True)
class Lanes:
    """Makes vectors whose lanes have 32 or 64 bits."""

    builder: ir.IRBuilder
    bits: int

    @property
    def count(self) -> int:
        return VECTOR_BITS // self.bits

    @property
    def type(self) -> ir.VectorType:
        return ir.VectorType(ir.IntType(self.bits), self.count)

    @property
    def name(self) -> str:
        return f"v{self.count}i{self.bits}"

    def first(self, count: Value) -> Value:
        """The mask of so many lanes."""
        one = _INT64(1)
        bits = self.builder.sub(self.builder.shl(one, count), one)
        narrow = self.builder.trunc(bits, ir.IntType(self.count))
        return self.builder.bitcast(narrow, ir.VectorType(ir.IntType(1), self.count))

    def add_count(self, number: Value, mask: Value) -> Value:
        """The number, plus one for each of the mask's lanes."""
        bits = self.builder.bitcast(mask, ir.IntType(self.count))
        return self.builder.add(number, self.builder.ctpop(self.builder.zext(bits, _INT64)))

    def load(self, array: Value, start: Value) -> "Vector":
        return Vector(self, self.builder.load(self.pointer(array, start), align=1))

    def pointer(self, array: Value, start: Value) -> Value:
        items = self.builder.bitcast(array, self.type.element.as_pointer())
        return self.builder.bitcast(self.builder.gep(items, [start]), self.type.as_pointer())

    def call(self, name: str, *arguments: Value) -> "Vector":
        kind = ir.FunctionType(self.type, [argument.type for argument in arguments])
        function = cgutils.get_or_insert_function(self.builder.module, kind, name)
        return Vector(self, self.builder.call(function, arguments))


@dataclass(frozen=True)
class Vector:
    lanes: Lanes
    value: Value

    def __add__(self, other: "Vector | int") -> "Vector":
        return self._apply(self.lanes.builder.add, other)

    def __sub__(self, other: "Vector | int") -> "Vector":
        return self._apply(self.lanes.builder.sub, other)

    def __and__(self, other: "Vector | int") -> "Vector":
        return self._apply(self.lanes.builder.and_, other)

    def __or__(self, other: "Vector | int") -> "Vector":
        return self._apply(self.lanes.builder.or_, other)

    def __rshift__(self, other: "Vector | int") -> "Vector":
        return self._apply(self.lanes.builder.lshr, other)

    def __invert__(self) -> "Vector":
        return self._apply(self.lanes.builder.xor, -1)

    def _apply(self, operation: Any, other: "Vector | int") -> "Vector":
        operand = other.value if isinstance(other, Vector) else self.lanes.type(other)
        return Vector(self.lanes, operation(self.value, operand))

    def is_not_zero(self) -> Value:
        return self.lanes.builder.icmp_unsigned("!=", self.value, self.lanes.type(0))

    def where(self, mask: Value, otherwise: "Vector | int" = 0) -> "Vector":
        return self._apply(lambda one, other: self.lanes.builder.select(mask, one, other), otherwise)

    def count_bits(self) -> "Vector":
        return self.lanes.call(f"llvm.ctpop.{self.lanes.name}", self.value)

    def look_up(self, table: Value, length: int, start: int = 0) -> "Vector":
        """The item at each lane's place, modulo the length, in a table that fills 1, 2, 4 or 8 vectors."""
        lanes = self.lanes
        if length > 2 * lanes.count:
            half = length // 2
            lower = self.look_up(table, half, start)
            upper = self.look_up(table, half, start + half)
            return upper.where((self & half).is_not_zero(), lower)
        lower = lanes.load(table, _INT64(start))
        upper = lanes.load(table, _INT64(start + length - lanes.count))
        return lanes.call(_PICK_FROM_TWO[lanes.bits], lower.value, self.value, upper.value)

    def gather(self, records: Value, record_type: Any, field: str) -> "Vector":
        """A field of the record at each lane's place. Single loads beat the processor's own gather."""
        builder = self.lanes.builder
        kind = ir.IntType(record_type.typeof(field).bitwidth)
        items = ir.VectorType(kind, self.lanes.count)(None)
        for lane in map(_INT32, range(self.lanes.count)):
            place = builder.zext(builder.extract_element(self.value, lane), _INT64)
            record = builder.gep(records, [place])
            item = cgutils.get_record_member(builder, record, record_type.offset(field), kind)
            items = builder.insert_element(items, builder.load(item, align=1), lane)
        return Vector(self.lanes, builder.sext(items, self.lanes.type))

    def append(self, array: Value, length: Value, mask: Value) -> None:
        """Store the mask's lanes side by side. The rest of a vector's room is overwritten too."""
        lanes = self.lanes
        packed = lanes.call(f"llvm.x86.avx512.mask.compress.{lanes.name}", self.value, self.value, mask)
        lanes.builder.store(packed.value, lanes.pointer(array, length), align=1)
