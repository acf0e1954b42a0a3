"""Every puzzle of a word list at once.

A word's *mask* is its set of letters. A *hive* is the mask of some pangram, so each of its letters is the
centre of a possible puzzle. A *link* joins a hive to a mask inside it. A puzzle's totals are sums over its
hive's links whose mask holds the centre, so no word is ever compared with a puzzle.

All centres and rule sets share the links. No answers are stored: `bee_answers` is a view that follows them.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from archive.bee.mask_index import MaskIndex, Masks
from archive.bee.rules import RULES, Rules
from archive.errors import LimitError
from archive.words import WordList
from archive.words.arrays import Ints, mask_type, masks_and_lengths

MOST_PUZZLES = 4_000_000
MOST_LINKS = 50_000_000
_SUBSETS_AT_ONCE = 1 << 16
_BITS_A_PLACE = 6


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
        masks, lengths = masks_and_lengths(word_list.words, word_list.alphabet)
        shortest = min(rules.shortest_word for rules in RULES.values())
        playable = np.flatnonzero((lengths >= shortest) & (np.bitwise_count(masks) <= size))
        self._words = playable[_stable_order(masks[playable])]
        self._lengths = lengths[self._words]
        masks = masks[self._words]
        is_first = np.diff(masks, prepend=0) != 0
        self._masks = masks[is_first]
        self._mask_of_word = np.cumsum(is_first) - 1
        self._mask_of_hive = np.flatnonzero(np.bitwise_count(self._masks) == size)
        self._hives = self._masks[self._mask_of_hive]
        self._is_pangram = np.bitwise_count(masks) == size
        if len(self._hives) * size > MOST_PUZZLES:
            raise self._too_large()
        # One row a hive: its letters' bits, and their places in the alphabet.
        self._bits = _single_bits(self._hives, size)
        self._places = np.bitwise_count(self._bits - 1)
        self._blocks = self._find_subsets()

    def links(self) -> tuple[Ints, Ints]:
        """The hive and the mask of every link, sorted."""
        hive, _, mask = self._links
        return self._hives[hive], self._masks[mask]

    def puzzles(self, rules: Rules) -> Puzzles:
        word_points = self._word_points(rules)
        answer_count, points, pangram_count, is_valid = self._judge(rules, word_points)
        hive, centre = np.nonzero(is_valid)
        rotations = np.add.outer(range(self.size), range(self.size)) % self.size
        places = (
            self._places.take(rotations, axis=1).reshape(-1, self.size).compress(is_valid.ravel(), axis=0)
        )
        order = np.argsort(places @ (1 << _BITS_A_PLACE * np.arange(self.size)[::-1]))
        hive = hive[order]
        centre = centre[order]
        return Puzzles(
            name=self._spelled(places.take(order, axis=0)),
            letters=self._spelled(self._places)[hive],
            hive=self._hives[hive],
            centre_mask=self._bits[hive, centre],
            answer_count=answer_count[hive, centre],
            pangram_count=pangram_count[hive],
            points=points[hive, centre],
        )

    def words(self, rules: Rules) -> Words:
        word_points = self._word_points(rules)
        *_, is_valid = self._judge(rules, word_points)
        valid_centres = is_valid @ (1 << np.arange(self.size))
        hive, subset, mask = self._links
        puzzles_of_link = np.bitwise_count(valid_centres[hive] & subset)
        puzzle_count = _sum_by(mask, puzzles_of_link, len(self._masks))[self._mask_of_word]
        answers = np.flatnonzero(word_points * puzzle_count)
        return Words(
            word=np.array(self._word_list.words, object)[self._words[answers]],
            mask=self._masks[self._mask_of_word[answers]],
            points=word_points[answers],
            is_pangram=self._is_pangram[answers],
            puzzle_count=puzzle_count[answers],
        )

    def _find_subsets(self) -> list[NDArray[np.int32]]:
        """For each block of hives, by subset and hive, the subset's place among the masks from 1 on, or 0. A
        subset's row says which of the hive's letters it takes."""
        kind = np.uint32 if mask_type(self._word_list.alphabet) is np.uint32 else np.uint64
        index = MaskIndex(self._masks.astype(kind))
        hives_at_once = _SUBSETS_AT_ONCE >> self.size
        blocks = []
        link_count = 0
        for first in range(0, max(len(self._hives), 1), hives_at_once):
            subsets = _subsets(self._bits[first : first + hives_at_once].astype(kind))
            blocks.append(index.numbers(subsets.ravel()).reshape(subsets.shape))
            link_count += int(np.count_nonzero(blocks[-1]))
            if link_count > MOST_LINKS:
                raise self._too_large()
        return blocks

    @cached_property
    def _links(self) -> tuple[Ints, Ints, Ints]:
        """Each link's hive, subset and mask."""
        by_hive = np.concatenate([block.T for block in self._blocks])
        hive, subset = np.nonzero(by_hive)
        return hive, subset, by_hive[hive, subset].astype(np.int64) - 1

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

    def _judge(self, rules: Rules, word_points: Ints) -> tuple[Ints, Ints, Ints, NDArray[np.bool_]]:
        """Answers and points by hive and centre, pangrams by hive, and validity by hive and centre."""
        alphabet = self._word_list.alphabet
        banned = alphabet.mask("".join(filter(alphabet.spells, rules.banned_letters)))
        answers_of_mask = self._sum_by_mask(word_points > 0)
        # Both sums are taken in one number. The limits on a list keep the points below 2**32.
        both = self._sum_by_puzzle(answers_of_mask << 32 | self._sum_by_mask(word_points))
        answer_count = both >> 32
        points = both & 0xFFFFFFFF
        pangram_count = answers_of_mask[self._mask_of_hive]
        is_allowed = (pangram_count > 0) & (self._hives & banned == 0)
        return (
            answer_count,
            points,
            pangram_count,
            is_allowed[:, None] & (answer_count >= rules.fewest_answers),
        )

    def _sum_by_mask(self, of_word: NDArray[np.integer | np.bool_]) -> Ints:
        return _sum_by(self._mask_of_word, of_word, len(self._masks))

    def _sum_by_puzzle(self, of_mask: Ints) -> Ints:
        """The subsets that hold a hive's last letter are the later half. Folding it in drops that letter."""
        values = np.append(0, of_mask)
        sums = []
        for block in self._blocks:
            of_subset = values.take(block)
            by_centre = np.empty((block.shape[1], self.size), np.int64)
            for centre in reversed(range(self.size)):
                without = of_subset[: 1 << centre]
                holding = of_subset[1 << centre : 2 << centre]
                by_centre[:, centre] = holding.sum(axis=0)
                without += holding
            sums.append(by_centre)
        return np.concatenate(sums)

    def _spelled(self, places: NDArray[np.uint8]) -> NDArray[np.str_]:
        return np.array(list(self._word_list.alphabet.letters)).take(places).view(f"U{self.size}").ravel()


def _stable_order(masks: Ints) -> Ints:
    """Plain numbers sort several times as fast, so each mask carries its place where there is room."""
    if masks.max(initial=0) >> 32:
        return np.argsort(masks, kind="stable")
    return (
        np.sort(masks.astype(np.uint64) << 32 | np.arange(len(masks), dtype=np.uint64)) & 0xFFFFFFFF
    ).astype(np.int64)


def _single_bits(masks: Ints, count: int) -> Ints:
    """A row for each mask, lowest bit first."""
    bits = []
    for _ in range(count):
        bits.append(masks & -masks)
        masks = masks ^ bits[-1]
    return np.stack(bits, axis=1)


def _subsets(bits: Masks) -> Masks:
    """A column for each hive, with the masks of all its subsets."""
    subsets = np.zeros((1 << bits.shape[1], len(bits)), bits.dtype)
    for place, bit in enumerate(bits.T):
        np.bitwise_or(subsets[: 1 << place], bit, out=subsets[1 << place : 2 << place])
    return subsets


def _sum_by(groups: Ints, values: NDArray[np.integer | np.bool_], group_count: int) -> Ints:
    """Exact although it adds doubles: the limits on a list keep every sum far below 2**53."""
    return np.bincount(groups, values, group_count).astype(np.int64)
