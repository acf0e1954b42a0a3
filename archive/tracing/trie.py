"""A flat trie. A node's children lie side by side, so a node is a mask of letters and a first child."""

from collections.abc import Callable, Sequence

import numpy as np
from numpy.typing import NDArray

from archive.cache import cached
from archive.compiled import count_bits, kernel
from archive.words.alphabet import Alphabet
from archive.words.arrays import Ints, letter_numbers, mask_type, word_lengths

ROOT = 0
NO_WORD = -1
_LARGE_LIST = 5000

Trie = NDArray[np.void]
"""An array of nodes."""


def node_type(alphabet: Alphabet) -> np.dtype[np.void]:
    """`word` is the number of the word that ends at the node, or NO_WORD."""
    return np.dtype([("next_letters", mask_type(alphabet)), ("first_child", np.uint32), ("word", np.int32)])


def trie_of(words: Sequence[str], alphabet: Alphabet, spell: Callable[[str], str | None], rules: str) -> Trie:
    """`words` are distinct and sorted. `spell` gives a word's tiles, in the same order, or None to leave it
    out, and `rules` names that way of spelling. A large list's trie is kept on disk."""

    def build() -> bytes:
        spelled = {tiles: number for number, word in enumerate(words) if (tiles := spell(word))}
        letters = letter_numbers("".join(spelled), alphabet)
        starts = np.concatenate([[0], np.cumsum(word_lengths(list(spelled)))])
        trie = np.zeros(len(letters) + 1, node_type(alphabet))
        trie = trie[: _build(letters, starts, trie)]
        trie["word"] = np.array([*spelled.values(), NO_WORD])[trie["word"]]
        return trie.tobytes()

    is_large = len(words) > _LARGE_LIST
    data = cached("\n".join([rules, alphabet.letters, *words]).encode(), build) if is_large else build()
    return np.frombuffer(data or b"", node_type(alphabet))


@kernel
def child(next_letters: int, first_child: int, letter_bit: int) -> int:
    earlier_letters: int = count_bits(next_letters & (letter_bit - 1))
    return first_child + earlier_letters


@kernel
def _build(letters: NDArray[np.uint8], starts: Ints, trie: Trie) -> int:
    """Breadth first. A node stands for the words `low` to `high`, which share their first `depth` letters."""
    low, high, depth = np.zeros((3, len(trie)), np.int32)
    high[ROOT] = len(starts) - 1
    node, node_count = ROOT, 1
    while node < node_count:
        next_letters, first_child, word = 0, node_count, NO_WORD
        for number in range(low[node], high[node]):
            place = starts[number] + depth[node]
            if place == starts[number + 1]:
                word = number
                continue
            if not next_letters >> int(letters[place]) & 1:
                next_letters |= 1 << int(letters[place])
                low[node_count], depth[node_count] = number, depth[node] + 1
                node_count += 1
            high[node_count - 1] = number + 1
        trie[node]["next_letters"] = next_letters
        trie[node]["first_child"] = first_child
        trie[node]["word"] = word
        node += 1
    return node_count
