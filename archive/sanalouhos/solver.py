"""Solve a board: find its placements, count its solutions, and list them on demand.

The count always fills the first free cell next, and remembers each set of covered cells. So it lists nothing.
"""

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache, cached_property
from itertools import islice
from operator import attrgetter
from typing import NamedTuple

import numpy as np

from archive import compiled
from archive.errors import InputError, LimitError
from archive.sanalouhos.board import SHAPE, SHORTEST_WORD, board_alphabet, parse_board
from archive.sanalouhos.covers import (
    EMPTY,
    FEW_TRIES,
    FULL,
    MOST_TRIES,
    Covers,
    find_covers,
    solutions_with_each,
    too_large,
)
from archive.sanalouhos.hints import as_words
from archive.sanalouhos.results import MOST_STORED_SOLUTIONS, Counts, Findings, Placement, Solution, WaysLeft
from archive.tracing.arguments import check_word_list
from archive.tracing.shape import Shape
from archive.tracing.tracer import (
    FEW_STEPS,
    TRAIL_FULL,
    Board,
    Trail,
    empty_board,
    empty_trail,
    lay_out,
    path_of,
    trace,
)
from archive.tracing.trie import NO_WORD, Trie, trie_of
from archive.tracing.walker import word_paths
from archive.words import FINNISH, WordList
from archive.words.arrays import Ints, letter_numbers

MOST_STEPS = 2_000_000
_MOST_CELLS = 32


class Solver:
    """Holds a list's trie, to solve any number of boards, one at a time."""

    def __init__(self, word_list: WordList, shape: Shape = SHAPE, *, starts_uncompiled: bool = True) -> None:
        """With `starts_uncompiled`, the first board does not wait for Numba to load, unless it is hard."""
        check_word_list(word_list)
        if shape.cell_count > _MOST_CELLS:
            raise InputError(f"A board to cover has at most {_MOST_CELLS} cells.")
        is_finnish = FINNISH.spells(word_list.alphabet.letters)
        self._alphabet = FINNISH if is_finnish else word_list.alphabet
        self._words = word_list.words
        self._shape = shape
        self._starts_uncompiled = starts_uncompiled

    def solve(self, letters: str, *, most_tries: int = MOST_TRIES) -> "SolvedBoard":
        """The letters may be typed as for the commands. With fewer `most_tries`, it gives up sooner."""
        letters = parse_board(letters, board_alphabet(self._alphabet.letters), self._shape)
        if self._starts_uncompiled:
            self._starts_uncompiled = False
            with suppress(LimitError), compiled.uncompiled():
                return SolvedBoard(self._words, self._walked(letters), len(letters), FEW_TRIES)
        return SolvedBoard(self._words, self._traced(letters), len(letters), most_tries)

    def _walked(self, letters: str) -> "Paths":
        every = word_paths(self._words, letters, self._shape, FEW_STEPS)
        found = [(word, path) for word, path in every if len(path) >= SHORTEST_WORD]
        used = [sum(1 << cell for cell in path) for _, path in found]
        words = [word for word, _ in found]
        return Paths(np.array(words, np.int64), np.array(used, np.int64), lambda number: found[number][1])

    def _traced(self, letters: str) -> "Paths":
        trie, board, room = self._for_tracing
        lay_out(board, letter_numbers(letters, self._alphabet))
        step_count = trace(trie, board, 0, len(letters), room)
        if step_count == TRAIL_FULL:
            raise too_large()
        trail = room[:step_count].copy()
        ends = np.flatnonzero(trail["word"] != NO_WORD)
        words = trail["word"][ends].astype(np.int64)
        return Paths(words, trail["used"][ends], lambda number: path_of(trail, ends.item(number)))

    @cached_property
    def _for_tracing(self) -> tuple[Trie, Board, Trail]:
        alphabet = self._alphabet

        def spell(word: str) -> str | None:
            return word if len(word) >= SHORTEST_WORD and alphabet.spells(word) else None

        trie = trie_of(self._words, alphabet, spell, "sanalouhos")
        return trie, empty_board(self._shape, alphabet), empty_trail(MOST_STEPS, alphabet)


class Paths(NamedTuple):
    """Those that spell words. A word's own are in order."""

    word: Ints
    used: Ints
    """The cells, as bits."""
    cells: Callable[[int], tuple[int, ...]]


class SolvedBoard:
    counts: Counts
    words: dict[str, int]
    """Every word on the board, with the number of solutions that hold it."""

    def __init__(self, words: Sequence[str], paths: Paths, cell_count: int, most_tries: int) -> None:
        used = paths.used
        steps = np.unique(paths.word << _MOST_CELLS | used, return_index=True)[1]
        steps = steps[np.argsort(used[steps] & -used[steps], kind="stable")]
        word_of_placement = paths.word[steps]
        self._covers: Covers = find_covers(used[steps], cell_count, cell_count // SHORTEST_WORD, most_tries)
        self._placement = cache(
            lambda i: Placement(words[word_of_placement.item(i)], paths.cells(steps.item(i)))
        )

        word_of_move = word_of_placement[self._covers.moves.placement]
        useful = np.array(sorted(set(word_of_move.tolist())), np.int64)
        counts = solutions_with_each(self._covers, word_of_move, useful, most_tries)
        self.words = {words[word]: 0 for word in sorted(set(word_of_placement.tolist()))}
        self.words.update(zip((words[word] for word in useful.tolist()), counts.tolist(), strict=True))

        ways = self._covers.ways[EMPTY].tolist()
        self._lengths = [length for length, count in enumerate(ways) if count]
        fewest = min(self._lengths, default=0)
        self.counts = Counts(
            word_count=len(self.words),
            path_count=len(used),
            placement_count=len(steps),
            solution_count=sum(ways),
            fewest_words=fewest,
            most_words=max(self._lengths, default=0),
            fewest_words_solution_count=ways[fewest],
            useful_word_count=len(useful),
        )

    def solutions(self) -> Iterator[Solution]:
        """Lazily, with the fewest words first, and always in the same order."""
        placements, _ = self._useful
        return (tuple(map(placements.__getitem__, ranks)) for ranks in self._ranks_of_solutions())

    @cached_property
    def findings(self) -> Findings:
        return self.first_findings(MOST_STORED_SOLUTIONS)

    def first_findings(self, limit: int) -> Findings:
        placements, _ = self._useful
        word = [placement.word for placement in placements].__getitem__
        path = [",".join(map(str, placement.path)) for placement in placements].__getitem__
        rows = [
            (len(ranks), " ".join(map(word, ranks)), f"[[{'],['.join(map(path, ranks))}]]")
            for ranks in islice(self._ranks_of_solutions(), limit)
        ]
        return Findings(self.counts, self.words, rows)

    @cached_property
    def _useful(self) -> tuple[Solution, dict[int, int]]:
        """The placements that some solution has, in order. Also the *rank* of each there, by its number."""
        numbers = {self._placement(number): number for number in set(self._covers.moves.placement.tolist())}
        placements = _in_order(tuple(numbers))
        return placements, {numbers[placement]: rank for rank, placement in enumerate(placements)}

    def _ranks_of_solutions(self) -> Iterator[list[int]]:
        ways, (_, rank_of) = self._covers.ways, self._useful

        @cache
        def moves(state: int, length: int) -> list[tuple[int, int]]:
            """Those that lead to a solution with so many more words, the last first."""
            return [
                (rank_of[placement], target)
                for placement, target in reversed(self._moves_from[state])
                if ways.item(target, length - 1)
            ]

        stack: list[tuple[int, int, tuple[int, ...]]] = [
            (EMPTY, length, ()) for length in self._lengths[::-1]
        ]
        while stack:
            state, length, placed = stack.pop()
            if state == FULL:
                yield sorted(placed)
            else:
                for rank, target in moves(state, length):
                    stack.append((target, length - 1, (*placed, rank)))

    def ways_left(self, placed: Iterable[str]) -> WaysLeft:
        """The solutions that hold all these words, counted without listing them."""

        @cache
        def finish(state: int, needed: tuple[str, ...]) -> WaysLeft:
            if state == FULL:
                return WaysLeft(0, None) if needed else WaysLeft(1, ())
            count = 0
            shortest = None
            for number, target in self._moves_from.get(state, ()):
                placement = self._placement(number)
                rest = finish(target, _without(needed, placement.word))
                count += rest.count
                if rest.shortest is not None and (shortest is None or len(rest.shortest) + 1 < len(shortest)):
                    shortest = _in_order((placement, *rest.shortest))
            return WaysLeft(count, shortest)

        return finish(EMPTY, as_words(placed))

    @cached_property
    def _moves_from(self) -> dict[int, list[tuple[int, int]]]:
        moves_from = defaultdict(list)
        for source, placement, target in zip(
            *(column.tolist() for column in self._covers.moves), strict=True
        ):
            moves_from[source].append((placement, target))
        return moves_from


def _in_order(placements: Solution) -> Solution:
    return tuple(sorted(placements, key=attrgetter("word", "path")))


def _without(words: tuple[str, ...], word: str) -> tuple[str, ...]:
    if word not in words:
        return words
    place = words.index(word)
    return words[:place] + words[place + 1 :]
