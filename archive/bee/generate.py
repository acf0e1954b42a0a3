"""Every puzzle of a word list at once.

A word's *mask* is its set of letters. A *hive* is the mask of some pangram, so each of its letters is the
centre of a possible puzzle. A *link* joins a hive to a mask inside it. A puzzle's totals are sums over its
hive's links whose mask holds the centre, so no word is ever compared with a puzzle.
"""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from archive.bee.mask_index import MaskIndex, Masks
from archive.bee.rules import RULES, Rules
from archive.errors import LimitError
from archive.words import WordList
from archive.words.arrays import Ints, mask_type, word_lengths, word_masks

MOST_PUZZLES = 4_000_000
MOST_LINKS = 50_000_000
_SUBSETS_AT_ONCE = 1 << 17


@dataclass(frozen=True)
class Puzzles:
    """The valid puzzles of one rule set, as columns, in order of name."""

    name: NDArray[np.str_]
    letters: NDArray[np.str_]
    hive: Ints
    centre_mask: Ints
    answer_count: Ints
    pangram_count: Ints
    points: Ints


@dataclass(frozen=True)
class Words:
    """The words that answer at least one of those puzzles, as columns, in order of mask and word."""

    word: NDArray[np.object_]
    mask: Ints
    points: Ints
    is_pangram: NDArray[np.bool_]
    puzzle_count: Ints


class Hives:
    """All the hives of one list and size, and their links. Every rule set shares them."""

    def __init__(self, word_list: WordList, size: int) -> None:
        self.size = size
        self._word_list = word_list
        masks, lengths = word_masks(word_list.words, word_list.alphabet), word_lengths(word_list.words)
        shortest = min(rules.shortest_word for rules in RULES.values())
        playable = np.flatnonzero((lengths >= shortest) & (np.bitwise_count(masks) <= size))
        self._words = playable[np.argsort(masks[playable], kind="stable")]
        self._lengths = lengths[self._words]
        self._masks, self._mask_of_word = np.unique(masks[self._words], return_inverse=True)
        self._mask_of_hive = np.flatnonzero(np.bitwise_count(self._masks) == size)
        self._hives = self._masks[self._mask_of_hive]
        self._is_pangram = np.bitwise_count(masks[self._words]) == size
        if len(self._hives) * size > MOST_PUZZLES:
            raise self._too_large()
        # One row a hive: its letters' places in the alphabet, and their bits.
        self._places = np.nonzero(self._hives[:, None] >> np.arange(len(word_list.alphabet.letters)) & 1)[
            1
        ].reshape(-1, size)
        self._bits = 1 << self._places
        self._hive_of_link, self._subset_of_link, self._mask_of_link = self._find_links()
        self._first_links = np.searchsorted(self._hive_of_link, np.arange(len(self._hives)))
        self._holds_centre = [self._subset_of_link & 1 << centre != 0 for centre in range(size)]

    def links(self) -> tuple[Ints, Ints]:
        """The hive and the mask of every link, sorted."""
        return self._hives[self._hive_of_link], self._masks[self._mask_of_link]

    def puzzles(self, rules: Rules) -> Puzzles:
        word_points = self._word_points(rules)
        answer_count, pangram_count, is_valid = self._judge(rules, word_points)
        hive, centre = np.nonzero(is_valid)
        letters = np.array(list(self._word_list.alphabet.letters))[self._places[hive]]
        rotation = (centre[:, None] + np.arange(self.size)) % self.size
        names = self._joined(np.take_along_axis(letters, rotation, axis=1))
        order = np.argsort(names)
        hive, centre = hive[order], centre[order]
        return Puzzles(
            name=names[order],
            letters=self._joined(letters)[order],
            hive=self._hives[hive],
            centre_mask=self._bits[hive, centre],
            answer_count=answer_count[hive, centre],
            pangram_count=pangram_count[hive],
            points=self._sum_by_puzzle(self._sum_by_mask(word_points))[hive, centre],
        )

    def words(self, rules: Rules) -> Words:
        word_points = self._word_points(rules)
        *_, is_valid = self._judge(rules, word_points)
        valid_centres = is_valid @ (1 << np.arange(self.size))
        puzzles_of_link = np.bitwise_count(valid_centres[self._hive_of_link] & self._subset_of_link)
        puzzle_count = _sum_by(self._mask_of_link, puzzles_of_link, len(self._masks))[self._mask_of_word]
        answers = np.flatnonzero(word_points * puzzle_count)
        return Words(
            word=np.array(self._word_list.words, object)[self._words[answers]],
            mask=self._masks[self._mask_of_word[answers]],
            points=word_points[answers],
            is_pangram=self._is_pangram[answers],
            puzzle_count=puzzle_count[answers],
        )

    def _find_links(self) -> list[Ints]:
        """Each link's hive, which of the hive's letters it takes (as bits), and its mask."""
        kind = np.uint32 if mask_type(self._word_list.alphabet) is np.uint32 else np.uint64
        index, hives_at_once = MaskIndex(self._masks.astype(kind)), _SUBSETS_AT_ONCE >> self.size
        found, link_count = [], 0
        for first in range(0, max(len(self._hives), 1), hives_at_once):
            links, masks = index.find(
                _subsets(self._bits[first : first + hives_at_once].astype(kind)).ravel()
            )
            found.append((first + (links >> self.size), links & (1 << self.size) - 1, masks))
            link_count += len(links)
            if link_count > MOST_LINKS:
                raise self._too_large()
        return [np.concatenate(column) for column in zip(*found, strict=True)]

    def _too_large(self) -> LimitError:
        return LimitError(
            f"At size {self.size}, {self._word_list.name} is past the limit of {MOST_PUZZLES:,} puzzles or "
            f"{MOST_LINKS:,} links between letter sets. Use a smaller list or size."
        )

    def _word_points(self, rules: Rules) -> Ints:
        lengths = range(self._lengths.max(initial=0) + 1)
        points = np.array([[rules.points(length, False), rules.points(length, True)] for length in lengths])
        word_points: Ints = points[self._lengths, self._is_pangram.astype(int)]
        return word_points

    def _judge(self, rules: Rules, word_points: Ints) -> tuple[Ints, Ints, NDArray[np.bool_]]:
        """Answers by hive and centre, pangrams by hive, and validity by hive and centre."""
        alphabet = self._word_list.alphabet
        banned = alphabet.mask("".join(filter(alphabet.spells, rules.banned_letters)))
        answers_of_mask = self._sum_by_mask(word_points > 0)
        answer_count = self._sum_by_puzzle(answers_of_mask)
        pangram_count = answers_of_mask[self._mask_of_hive]
        is_allowed = (pangram_count > 0) & (self._hives & banned == 0)
        return answer_count, pangram_count, is_allowed[:, None] & (answer_count >= rules.fewest_answers)

    def _sum_by_mask(self, of_word: NDArray[np.integer | np.bool_]) -> Ints:
        return _sum_by(self._mask_of_word, of_word, len(self._masks))

    def _sum_by_puzzle(self, of_mask: Ints) -> Ints:
        of_link = of_mask[self._mask_of_link]
        return np.stack(
            [np.add.reduceat(of_link * holds, self._first_links) for holds in self._holds_centre], axis=1
        )

    def _joined(self, letters: NDArray[np.str_]) -> NDArray[np.str_]:
        return np.ascontiguousarray(letters).view(f"U{self.size}").ravel()


def _subsets(bits: Masks) -> Masks:
    """A row for each hive, with the masks of all its subsets."""
    subsets = np.zeros((1, len(bits)), bits.dtype)
    for bit in bits.T:
        subsets = np.concatenate([subsets, subsets | bit])
    return subsets.T


def _sum_by(groups: Ints, values: NDArray[np.integer | np.bool_], group_count: int) -> Ints:
    """Exact although it adds doubles: the limits on a list keep every sum far below 2**53."""
    return np.bincount(groups, values, group_count).astype(np.int64)
