"""Score boards and list their words. A word counts once, however many paths spell it."""

import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, TypeVar

import numpy as np

from archive import compiled
from archive.boggle.boards import parse_board
from archive.boggle.results import Answer, Score, Solved
from archive.boggle.rules import Rules, rules_for
from archive.boggle.scoring import MOST_STEPS, MOST_STEPS_AT_ONCE, SMALL_BOARD, Scorer
from archive.boggle.tiles import BLANK, tiles_of
from archive.errors import InputError, LimitError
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
from archive.words import WordList
from archive.words.arrays import Ints, letter_numbers, word_lengths

if TYPE_CHECKING:
    from archive.boggle.set_scoring import SetScorer

Result = TypeVar("Result")


class _Scorers(NamedTuple):
    """One thread's own. Only the tracing one finds paths and reads tiles in brackets."""

    tracing: Scorer
    fastest: "Scorer | SetScorer"


class Solver:
    """Holds a list's trie, for boards of one shape. Threads may share it."""

    def __init__(
        self,
        word_list: WordList,
        shape: Shape | str,
        rules: str | None = None,
        *,
        plain_q: bool = False,
        starts_uncompiled: bool = True,
    ) -> None:
        """With `starts_uncompiled`, a first call for one small board does not wait for Numba to load."""
        check_word_list(word_list)
        self.shape = shape if isinstance(shape, Shape) else Shape.parse(str(shape))
        self.rules = rules_for(self.shape, rules, plain_q=plain_q)
        self.alphabet = word_list.alphabet
        self._words = word_list.words
        self._trie = self._trie_under(self.rules)
        by_length = np.array(self.rules.points_by_length, np.uint8)
        self._points = by_length.take(np.append(word_lengths(self._words), 0), mode="clip")
        self._own = threading.local()
        self._starts_uncompiled = starts_uncompiled

    def score(self, boards: Sequence[str]) -> list[Score]:
        """Each board may be typed as for the commands."""
        boards = self._parsed(boards)
        return list(map(Score, boards, *self._totals(boards).tolist()))

    def points(self, boards: Sequence[str]) -> list[int]:
        """Only the points, which is a quarter faster than `score`."""
        points: list[int] = self._totals(self._parsed(boards))[1].tolist()
        return points

    def solve(self, letters: str) -> Solved:
        letters = parse_board(letters, self.alphabet, self.shape, self.rules)
        return self._run([letters], lambda scorers: self._solve(scorers.tracing, letters))

    def words(self, letters: str) -> list[str]:
        """Give only the words, which is several times faster than `solve`."""
        letters = parse_board(letters, self.alphabet, self.shape, self.rules)
        numbers = self._run([letters], lambda scorers: self._word_numbers(scorers.tracing, letters))
        return [self._words[number] for number in numbers.tolist()]

    def scorer(self) -> "Scorer | SetScorer":
        """A new one, of the fastest kind for this shape and this processor."""
        from archive.boggle import set_scoring  # it loads Numba

        if set_scoring.can_score(self.shape):
            return set_scoring.new_scorer(self._trie, self._points, self.shape, self.alphabet)
        return self._tracing_scorer(MOST_STEPS_AT_ONCE)

    def _tracing_scorer(self, most_steps: int) -> Scorer:
        board = empty_board(self.shape, self.alphabet)
        trail = empty_trail(most_steps, self.alphabet)
        last_seen_on = np.zeros(len(self._points), np.int32)
        return Scorer(self._trie, self._points, board, trail, last_seen_on)

    def _trie_under(self, rules: Rules) -> Trie:
        return trie_of(self._words, self.alphabet, rules.tiles, repr(rules))

    @cached_property
    def _letter_for_letter(self) -> Trie:
        return self._trie_under(rules_for(self.shape, self.rules.name, plain_q=True))

    def _parsed(self, boards: Sequence[str]) -> Sequence[str]:
        if isinstance(boards, str):
            raise InputError("This takes a list of boards. Put one board in a list, or call solve.")
        boards = list(boards)
        with suppress(TypeError):  # parse_board names what is no string
            if set(map(len, boards)) == {self.shape.cell_count} and self.alphabet.spells("".join(boards)):
                return boards
        return [parse_board(board, self.alphabet, self.shape, self.rules) for board in boards]

    def _run(self, boards: Sequence[str], work: Callable[[_Scorers], Result]) -> Result:
        is_first = self._starts_uncompiled
        self._starts_uncompiled = False
        if is_first and len(boards) == 1 and len(boards[0]) <= SMALL_BOARD and "[" not in boards[0]:
            scorer = self._tracing_scorer(FEW_STEPS)
            with suppress(LimitError), compiled.uncompiled():
                return work(_Scorers(scorer, scorer))
        if not hasattr(self._own, "scorers"):
            self._own.scorers = _Scorers(self._tracing_scorer(MOST_STEPS_AT_ONCE), self.scorer())
        return work(self._own.scorers)

    def _solve(self, scorer: Scorer, letters: str) -> Solved:
        paths: dict[int, tuple[int, ...]] = {}
        for trail in self._trails(scorer, letters):
            words, steps = np.unique(trail["word"], return_index=True)
            for word, step in zip(words.tolist(), steps.tolist(), strict=True):
                if word != NO_WORD and word not in paths:
                    paths[word] = path_of(trail, step)
        if "[" in letters:
            cells = range(self.shape.cell_count)
            paths = {word: tuple(cell for cell in path if cell in cells) for word, path in paths.items()}
        answers = [Answer(self._words[word], self._points.item(word), paths[word]) for word in sorted(paths)]
        return Solved(letters, len(answers), sum(answer.points for answer in answers), answers)

    def _word_numbers(self, scorer: Scorer, letters: str) -> Ints:
        found = [trail["word"][trail["word"] != NO_WORD] for trail in self._trails(scorer, letters)]
        return np.unique(np.concatenate(found))

    def _totals(self, boards: Sequence[str]) -> Ints:
        """Word counts and points. The boards without brackets are scored in one call."""
        totals = np.zeros((2, len(boards)), np.int64)
        cell_count = self.shape.cell_count
        letters = "".join(boards)
        bracketed = []
        if "[" in letters:
            bracketed = [place for place, board in enumerate(boards) if "[" in board]
            letters = "".join(BLANK * cell_count if "[" in board else board for board in boards)

        def work(scorers: _Scorers) -> Ints:
            numbers = letter_numbers(letters, self.alphabet).reshape(-1, cell_count)
            if (scored := scorers.fastest.score_all(numbers, totals)) < len(boards):
                raise _too_many_paths(boards[scored])
            for place in bracketed:
                words = self._word_numbers(scorers.tracing, boards[place])
                totals[:, place] = len(words), self._points[words].sum()
            return totals

        return self._run(boards, work)

    def _trails(self, scorer: Scorer, letters: str) -> Iterator[Trail]:
        """All word paths of a board, in one trail or several. Each overwrites the one before."""
        trie = scorer.trie
        board = scorer.board
        spelled = letters
        tile_count = self.shape.cell_count
        if "[" in letters:
            tiles = tiles_of(letters, self.rules)
            trie = self._letter_for_letter
            board = _chained(board, tiles)
            spelled = "".join([*(tile[0] for tile in tiles), *(tile[1:] for tile in tiles)])
        lay_out(board, letter_numbers(spelled, self.alphabet))
        at_once = tile_count if tile_count <= SMALL_BOARD else 1
        step_total = 0
        for cell in range(0, tile_count, at_once):
            step_count = trace(trie, board, cell, cell + at_once, scorer.trail)
            step_total += step_count
            if step_count == TRAIL_FULL or step_total > MOST_STEPS:
                raise _too_many_paths(letters)
            trail = scorer.trail[:step_count]
            if len(spelled) > tile_count:  # no word ends inside a tile, at a cell that leads to an extra one
                trail["word"][board.neighbour[trail["cell"], 0] >= tile_count] = NO_WORD
            yield trail


def _chained(board: Board, tiles: Sequence[str]) -> Board:
    """Give each further letter of a tile an extra cell, numbered after the real ones.

    A path enters a tile at its own cell, must follow its extra cells, and goes on from the last of them.
    """
    owners = [cell for cell, tile in enumerate(tiles) for _ in tile[1:]]
    rows = np.array([*range(len(tiles)), *owners])
    last = list(range(len(tiles)))
    chained = Board(*(array[rows] for array in board))
    chained.letter_in_slot[:] = 0
    for extra, cell in enumerate(owners, len(tiles)):
        chained.neighbour_count[last[cell]] = 1
        chained.neighbour[last[cell], 0] = extra
        last[cell] = extra
    return chained


def _too_many_paths(letters: str) -> LimitError:
    return LimitError(f"The board {letters[:64]} has more word paths than the limit. Do its letters repeat?")
