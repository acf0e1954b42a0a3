"""A flat trie. A node's children lie side by side, so a node is a mask of letters and a first child."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from archive.compiled import count_bits, kernel
from archive.words.alphabet import Alphabet
from archive.words.arrays import Ints, letter_numbers, word_lengths

ROOT = 0
NO_WORD = -1


class Trie(NamedTuple):
    next_letters: NDArray[np.uint32]
    first_child: NDArray[np.int32]
    word: NDArray[np.int32]
    """The number of the word that ends at each node, or NO_WORD."""


def build_trie(words: Sequence[str], alphabet: Alphabet) -> Trie:
    """`words` are distinct and sorted."""
    starts = np.concatenate([[0], np.cumsum(word_lengths(words))])
    return Trie(*_build(letter_numbers("".join(words), alphabet), starts))


@kernel
def child(trie: Trie, node: int, letter_bit: int) -> int:
    first_child: int = trie.first_child[node]
    return first_child + count_bits(trie.next_letters[node] & (letter_bit - 1))


@kernel
def _build(
    letters: NDArray[np.uint8], starts: Ints
) -> tuple[NDArray[np.uint32], NDArray[np.int32], NDArray[np.int32]]:
    """Breadth first. A node stands for the words `low` to `high`, which share their first `depth` letters."""
    size = len(letters) + 1
    next_letters, first_child = np.zeros(size, np.uint32), np.zeros(size, np.int32)
    low, high, depth = np.zeros(size, np.int32), np.zeros(size, np.int32), np.zeros(size, np.int32)
    word = np.full(size, NO_WORD, np.int32)
    high[ROOT] = len(starts) - 1
    node, node_count = ROOT, 1
    while node < node_count:
        first_child[node] = node_count
        for number in range(low[node], high[node]):
            place = starts[number] + depth[node]
            if place == starts[number + 1]:
                word[node] = number
                continue
            if not next_letters[node] >> letters[place] & 1:
                next_letters[node] |= 1 << letters[place]
                low[node_count], depth[node_count] = number, depth[node] + 1
                node_count += 1
            high[node_count - 1] = number + 1
        node += 1
    return next_letters[:node_count].copy(), first_child[:node_count].copy(), word[:node_count].copy()
