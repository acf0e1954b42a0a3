"""Fill one grid: set the search up, restart it, and read the letters off.

An *attempt* is a search that gives up after so many failures. The attempts of one *round* start from what the
earlier rounds learned, and may run side by side. The first in their own order to end the search is taken, so
a seed gives the same fill on any number of cores.
"""

import random
from collections.abc import Iterator
from functools import partial
from threading import Event

import numpy as np

from archive.errors import ArchiveError, InputError, LimitError
from archive.grids.check import Cell
from archive.grids.crossword import Crossword, Entry
from archive.grids.fill import search
from archive.grids.fill.lexicon import LONGEST_ENTRY, Lexicon
from archive.grids.fill.search import (
    COUNT,
    EXHAUSTED,
    FAILURES,
    FILLED,
    FIRST,
    LEVEL,
    NONE,
    PAUSED,
    Layout,
    State,
)
from archive.grids.grid import WHITE, Map
from archive.translation import capitals

MOST_FILLS = 100_000

_ENDLESS_ROUNDS = 100
_FIRST_FAILURES = 30
_GROWTH = 1.3
_FIRST_GREED = 4.0
_GREED_KEPT = 0.7
"""*Greed* is how much a word's merit counts against the room that it leaves. Each round has less."""
_WEIGHT_KEPT = 0.4
_WIDEST_ROUND = 8
_PENALTY_FOR_REUSE = 2
_MOST_ALIKE_IN_A_ROW = 20
_STEPS_BETWEEN_PAUSES = 200


class NoFillError(ArchiveError):
    def __init__(self, cause: str = "every choice of words leads to a dead end") -> None:
        super().__init__(f"No fill exists with this word list: {cause}.")


class OutOfTimeError(ArchiveError):
    def __init__(self) -> None:
        super().__init__("Time ran out, and a fill may still exist. Give more --seconds, or a longer list.")


class Filler:
    """Raises NoFillError as soon as that is proved, and OutOfTimeError once `stop` is set."""

    def __init__(self, crossword: Crossword, lexicon: Lexicon, seed: int | str | None, stop: Event) -> None:
        _check_fillable(crossword)
        self._crossword = crossword
        self._lexicon = lexicon
        self._words = lexicon.words
        self._rng = random.Random(seed)
        self._stop = stop
        self._check_time()
        patterns = {entry: lexicon.spelled(crossword.answer(entry)) for entry in crossword.entries}
        entries = [entry for entry, pattern in patterns.items() if WHITE in pattern]
        unused = lexicon.without(
            [given for given in patterns.values() if WHITE not in given], in_any_form=True
        )
        matches = {pattern: unused.matching(pattern) for pattern in {patterns[entry] for entry in entries}}
        for entry in entries:
            if not len(matches[patterns[entry]]):
                raise NoFillError(f"no unused word fits {entry}, {crossword.answer(entry)}")
        self._layout, self._cell_numbers = self._lay_out(entries)
        self._root = search.first_state(self._words, self._layout, [matches[patterns[e]] for e in entries])
        if not search.settle(self._words, self._layout, self._root):
            entry = entries[self._root.counters[search.EMPTIED]]
            raise NoFillError(
                f"no unused word fits both {entry}, {crossword.answer(entry)}, and its crossings"
            )

    def quick_fill(self, rounds: int) -> Crossword | None:
        state = self._restart(rounds, map)
        return state and self._filled(state)

    def different_fills(self, map_: Map = map) -> Iterator[Crossword]:
        """Any two differ in half of the words that were not forced. Ends when no more of them turn up."""
        enough = max(np.count_nonzero(self._root.spans[0, :, COUNT] > 1) / 2, 1)
        self._words = self._words._replace(merit=self._words.merit.copy())
        earlier = list[set[int]]()
        alike = 0
        while alike < _MOST_ALIKE_IN_A_ROW and (state := self._restart(_ENDLESS_ROUNDS, map_)):
            laid = {search.word_at(state.chunks, row) for row in state.spans[state.counters[LEVEL], :, FIRST]}
            self._words.merit[list(laid)] -= _PENALTY_FOR_REUSE
            alike += 1
            if all(len(laid - words) >= enough for words in earlier):
                earlier = [*earlier, laid]
                alike = 0
                yield self._filled(state)

    def every_fill(self) -> Iterator[Crossword]:
        state = search.branch(self._root, 0, 1, self._rng.getrandbits(30))
        for found in range(MOST_FILLS + 1):
            outcome, state = self._go_on(state, _FIRST_GREED, 2**62, Event())
            if outcome == EXHAUSTED and not found:
                raise NoFillError
            if outcome == EXHAUSTED:
                return
            yield self._filled(state)
            if not search.take_back(state):
                return
        raise LimitError(f"There are more than {MOST_FILLS:,} fills, which is the limit. Use --count.")

    def _restart(self, rounds: int, map_: Map) -> State | None:
        root = self._root
        for number in range(rounds):
            width = min(number // 2 + 1, _WIDEST_ROUND)
            is_over = Event()
            greed = _FIRST_GREED * _GREED_KEPT**number
            failures = int(_FIRST_FAILURES * _GROWTH**number)
            starts = [search.branch(root, share, width, self._rng.getrandbits(30)) for share in range(width)]
            ended = []
            try:
                for outcome, state in map_(
                    partial(self._go_on, greed=greed, failures=failures, is_over=is_over), starts
                ):
                    if outcome == FILLED:
                        return State(*state)
                    if outcome == EXHAUSTED:
                        raise NoFillError
                    ended.append(state)
            finally:
                is_over.set()
            self._learn(ended)
        return None

    def _learn(self, ended: list[State]) -> None:
        """The old weights fade, and the new failures are added. A refuted word is ruled out for good."""
        root = self._root
        gained = sum(state.weights - root.weights for state in ended)
        root.weights[:] = 1 + (root.weights - 1) * _WEIGHT_KEPT + gained
        refuted = np.concatenate([state.refuted[: state.counters[search.REFUTED]] for state in ended])
        if not search.settle(self._words, self._layout, root, refuted):
            raise NoFillError

    def _go_on(self, state: State, greed: float, failures: int, is_over: Event) -> tuple[int, State]:
        outcome = PAUSED
        while outcome == PAUSED and state.counters[FAILURES] < failures and not is_over.is_set():
            self._check_time()
            state = search.with_room(state)
            outcome = search.search(self._words, self._layout, state, greed, _STEPS_BETWEEN_PAUSES, failures)
        return outcome, state

    def _check_time(self) -> None:
        if self._stop.is_set():
            raise OutOfTimeError

    def _filled(self, state: State) -> Crossword:
        masks = state.masks[state.counters[LEVEL]].tolist()
        alphabet = self._lexicon.word_list.alphabet
        letters = capitals(alphabet.letters, alphabet.language)
        return self._crossword.filled_in(
            {cell: letters[masks[number].bit_length() - 1] for cell, number in self._cell_numbers.items()}
        )

    def _lay_out(self, entries: list[Entry]) -> tuple[Layout, dict[Cell, int]]:
        """Also the numbers of the empty cells. Entries cross only there, so a rebus needs no more care."""
        lengths, (cell, crossing, crossing_place) = [], np.full((3, len(entries), LONGEST_ENTRY), NONE)
        first_met = dict[Cell, tuple[int, int]]()
        cell_count = 0
        for number, entry in enumerate(entries):
            cells = [at for at in entry.cells for _ in self._lexicon.spelled(self._crossword.places[at])]
            lengths.append(len(cells))
            for place, at in enumerate(cells):
                if other := first_met.get(at):
                    cell[number, place] = cell[other]
                    crossing[number, place], crossing_place[number, place] = other
                    crossing[other] = number
                    crossing_place[other] = place
                    continue
                cell[number, place] = cell_count
                cell_count = cell_count + 1
                if self._crossword.places[at] == WHITE:
                    first_met[at] = number, place
        numbers = {at: int(cell[place]) for at, place in first_met.items()}
        return Layout(np.array(lengths, np.int64), cell, crossing, crossing_place), numbers


def check_size(crossword: Crossword) -> None:
    height, width = len(crossword.cells), len(crossword.cells[0])
    if max(height, width) > LONGEST_ENTRY:
        raise LimitError(
            f"The grid is {height}x{width}; the limit for filling is {LONGEST_ENTRY} cells a side."
        )


def _check_fillable(crossword: Crossword) -> None:
    check_size(crossword)
    covered = {cell for entry in crossword.entries for cell in entry.cells}
    for (row, column), letters in crossword.places.items():
        if letters == WHITE and (row, column) not in covered:
            raise InputError(f"The empty cell at row {row}, column {column} is part of no entry.")
    first_with = dict[str, Entry]()
    for entry in crossword.entries:
        answer = crossword.answer(entry)
        if WHITE not in answer and first_with.setdefault(answer, entry) != entry:
            raise NoFillError(f"{first_with[answer]} and {entry} are both {answer}")
