"""Find a board's words with vector instructions. A set of cells is the bits of one lane.

Unlike the tracer, this keeps no paths. It works off a queue of *steps*, a vector of them at a time. A step
holds a path's trie node, the cells that the path has `used`, and those that it has yet to go `onward` to.
Each turn takes a step to the first of those cells, so there are as many turns as the tracer has steps.
"""

from functools import reduce
from operator import or_
from typing import Any, NamedTuple

import numba
import numpy as np
from numba.core import cgutils
from numpy.typing import NDArray

from archive.boggle.vectors import VECTOR_BITS, Lanes, Value, Vector
from archive.compiled import ZERO, kernel
from archive.compiler import instruction
from archive.tracing.shape import Shape
from archive.tracing.tracer import TRAIL_FULL
from archive.tracing.trie import NO_WORD, ROOT, Trie
from archive.words import Alphabet
from archive.words.arrays import NO_LETTER, mask_type

MOST_CELLS = 64
_GROUP = 4
"""A set of letters is looked up in groups of this many."""
_SPARE = 48
"""Room past the limit on steps. One turn may write two vectors there."""

CellSets = np.void
"""A board and its queue. As one record, it costs nothing to pass between kernels."""


class _Steps(NamedTuple):
    next_letters: Vector
    first_child: Vector
    used: Vector
    onward: Vector


def empty_sets(shape: Shape, alphabet: Alphabet, most_steps: int) -> CellSets:
    """`letter` has each cell's letter as a bit. `cells_with` has, for each subset of each group of letters,
    the cells that show them. `lay_out` fills in both."""
    letter_bits = np.iinfo(mask_type(alphabet)).bits
    lane_bits = max(letter_bits, 32 if shape.cell_count <= 32 else 64)
    lane = np.dtype(f"int{lane_bits}")
    fields = [
        ("neighbours", lane, (lane_bits,)),
        ("letter", lane, (lane_bits,)),
        ("cells_with", lane, (letter_bits // _GROUP, 2**_GROUP)),
        *((name, lane, (most_steps + _SPARE,)) for name in (*_Steps._fields, "word")),
    ]
    sets: CellSets = np.zeros(1, fields)[0]
    for cell, neighbours in enumerate(shape.neighbours()):
        sets["neighbours"][cell] = np.bitwise_or.reduce(1 << np.array(neighbours, lane))
    return sets


@kernel
def lay_out(sets: CellSets, letters: NDArray[np.uint8]) -> None:
    cells_with = sets["cells_with"]
    for group in range(len(cells_with)):
        for place in range(_GROUP):
            cells_with[group, 1 << place] = 0
    for cell in range(len(letters)):
        letter = int(letters[cell])
        sets["letter"][cell] = 0
        if letter != NO_LETTER:
            sets["letter"][cell] = 1 << letter
            cells_with[letter // _GROUP, 1 << letter % _GROUP] |= 1 << cell
    for group in range(len(cells_with)):
        for subset in range(1 << _GROUP):
            lowest = subset & -subset
            cells_with[group, subset] = cells_with[group, lowest] | cells_with[group, subset - lowest]


@kernel
def find_words(trie: Trie, sets: CellSets, first_cell: int, last_cell: int) -> int:
    """List in `word` what the paths from a range of cells spell. Returns the list's length, or TRAIL_FULL."""
    root = trie[ROOT]
    start = end = word_count = ZERO
    for cell in range(first_cell, last_cell):
        sets["next_letters"][end] = root["next_letters"]
        sets["first_child"][end] = root["first_child"]
        sets["used"][end] = 0
        sets["onward"][end] = 1 << cell
        end += root["next_letters"] & sets["letter"][cell] != 0
    while start < end:
        count = min(end - start, VECTOR_BITS // len(sets["letter"]))
        last_start = end - count
        while start <= last_start:  # these turns need not wait for each other
            if end > len(sets["onward"]) - _SPARE:
                return TRAIL_FULL
            end, word_count = _take_turn(trie, sets, start, count, end, word_count)
            start += count
    return word_count


@instruction
def _take_turn(_typing: Any, trie: Any, sets: Any, _start: Any, _count: Any, _end: Any, _words: Any) -> Any:
    """Extend up to a vector of steps. Returns the new lengths of the queue and of the list of words."""

    def generate(context: Any, builder: Any, signature: Any, arguments: Any) -> Value:
        array, record, start, count, end, word_count = arguments
        turn = _Turn(builder, sets, record, count)
        steps = turn.load(start)
        others = steps.onward & (steps.onward - 1)
        nodes = context.make_array(trie)(context, builder, array).data
        longer, words = turn.extend(steps._replace(onward=steps.onward - others), nodes, trie.dtype)
        end = turn.queue(steps._replace(onward=others), end)
        lengths = turn.queue(longer, end), turn.list_words(words, word_count)
        return context.make_tuple(builder, signature.return_type, lengths)

    number = numba.int64
    return numba.types.UniTuple(number, 2)(trie, sets, number, number, number, number), generate


class _Turn:
    """Writes the code of `_take_turn`. Only the first `count` lanes are *live*."""

    def __init__(self, builder: Any, sets_type: Any, sets: Value, count: Value) -> None:
        self._lanes = Lanes(builder, sets_type.typeof("onward").dtype.bitwidth)
        self._live = self._lanes.first(count)
        self._group_count = sets_type.typeof("cells_with").shape[0]
        self._fields = {
            name: cgutils.get_record_member(builder, sets, sets_type.offset(name), self._lanes.type)
            for name in sets_type.fields
        }

    def load(self, start: Value) -> _Steps:
        return _Steps(*(self._lanes.load(self._fields[name], start) for name in _Steps._fields))

    def extend(self, steps: _Steps, nodes: Value, node_type: Any) -> tuple[_Steps, Vector]:
        """Take each step to its one onward cell. Returns the longer steps and their words."""
        cell = (steps.onward - 1).count_bits()
        letter = cell.look_up(self._fields["letter"], self._lanes.bits)
        neighbours = cell.look_up(self._fields["neighbours"], self._lanes.bits)
        child = steps.first_child + (steps.next_letters & (letter - 1)).count_bits()
        child = child.where(self._live, ROOT)
        next_letters = child.gather(nodes, node_type, "next_letters")
        longer = _Steps(
            next_letters,
            first_child=child.gather(nodes, node_type, "first_child"),
            used=steps.used | steps.onward,
            onward=neighbours & ~steps.used & self._cells_with(next_letters),
        )
        return longer, child.gather(nodes, node_type, "word")

    def queue(self, steps: _Steps, end: Value) -> Value:
        """Add the steps that can go on, and return the queue's new length."""
        wanted = steps.onward.where(self._live).is_not_zero()
        for name, vector in steps._asdict().items():
            vector.append(self._fields[name], end, wanted)
        return self._lanes.add_count(end, wanted)

    def list_words(self, words: Vector, length: Value) -> Value:
        wanted = (words - NO_WORD).where(self._live).is_not_zero()
        words.append(self._fields["word"], length, wanted)
        return self._lanes.add_count(length, wanted)

    def _cells_with(self, letters: Vector) -> Vector:
        size = 2**_GROUP
        by_group = (
            (letters >> group * _GROUP).look_up(self._fields["cells_with"], size, group * size)
            for group in range(self._group_count)
        )
        return reduce(or_, by_group)
