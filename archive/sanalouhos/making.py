"""Make boards that have few solutions.

A random path through all cells is cut into words, which gives one solution. While there are too many, the
word that the other solutions most often do without is swapped for another of its length.
"""

import random
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import accumulate, pairwise
from typing import Any

from archive.errors import InputError, LimitError
from archive.formatting import plural
from archive.levels import ANY, checked_level
from archive.sanalouhos.board import COLUMNS, SHAPE, SHORTEST_WORD
from archive.sanalouhos.solver import SolvedBoard, Solver
from archive.words import WordList
from archive.words.blocklist import blocked_words

LONGEST_WORD = 10
MOST_BOARDS = 3660
MOST_LAYOUTS = 150
"""Tried for one board."""

_SWAPS = 12
_TWISTS = 120
_LONG_WORD = 8
_NEIGHBOURS = SHAPE.neighbours()


@dataclass(frozen=True)
class Made:
    letters: str
    solved: SolvedBoard
    words: tuple[str, ...]
    """The words that were laid, in alphabetical order."""

    def __iter__(self) -> Iterator[Any]:
        """For `letters, solved = made`."""
        return iter((self.letters, self.solved))


class Maker:
    def __init__(
        self,
        word_list: WordList,
        *,
        frequencies: Mapping[str, float] | None = None,
        using: Collection[str] | None = None,
        theme: Iterable[str] = (),
        most_solutions: int = 1,
        seed: int | str | None = None,
        avoided: Iterable[str] = (),
    ) -> None:
        """Only words of `using` and the `theme` are laid, and the whole list judges the board. No board is
        like another that was made, or has the letters or the sorted and joined words in `avoided`."""
        self._rng, self._most_solutions = random.Random(seed), most_solutions
        self._theme = list(dict.fromkeys(theme))
        _check_theme(self._theme, word_list, most_solutions)
        self._by_length = defaultdict(list)
        barred = {*self._theme, *blocked_words()}
        for word in word_list.words:
            if (
                SHORTEST_WORD <= len(word) <= LONGEST_WORD
                and word not in barred
                and (using is None or word in using)
            ):
                self._by_length[len(word)].append(word)
        self._plans = _best_plans(
            list(map(len, self._theme)), {n: len(w) for n, w in self._by_length.items()}
        )
        self._solver, self._uses = Solver(word_list, starts_uncompiled=False), Counter[str]()
        self._seen = set(avoided)
        self._path = sorted(range(SHAPE.cell_count), key=_along_the_rows)

    def make(self, level: str = ANY) -> Made:
        checked_level(level)
        for tried in range(MOST_LAYOUTS):
            with suppress(LimitError):  # such a board has far too many solutions
                if made := self._repair(*self._lay_out(), needs_new_words=tried < MOST_LAYOUTS // 2):
                    return made
        raise InputError(
            f"{MOST_LAYOUTS} tries gave no new board with up to {plural(self._most_solutions, 'solution')}. "
            "The words are too few, or too alike. Give more, fewer theme words, or a higher --most-solutions."
        )

    def _lay_out(self) -> tuple[list[str], list[list[int]]]:
        words = list(self._theme)
        for length in self._rng.choice(self._plans):
            words.append(self._fresh_word(length, words))
        while True:
            self._rng.shuffle(words)
            self._twist()
            ends = accumulate(map(len, words), initial=0)
            paths = [self._path[start:end][:: self._rng.choice((1, -1))] for start, end in pairwise(ends)]
            if all(map(_bends, paths)):
                return words, paths

    def _twist(self) -> None:
        """Join an end of the path to a neighbour and cut the loop. The path still goes through every cell."""
        path, rng = self._path, self._rng
        for _ in range(_TWISTS):
            if rng.random() < 0.5:
                path.reverse()
            after = path.index(rng.choice(_NEIGHBOURS[path[-1]])) + 1
            path[after:] = path[after:][::-1]

    def _repair(self, words: list[str], paths: list[list[int]], *, needs_new_words: bool) -> Made | None:
        made = self._solve(words, paths)
        for _ in range(_SWAPS):
            free = [place for place, word in enumerate(words) if word not in self._theme]
            if made.solved.counts.solution_count <= self._most_solutions or not free:
                break
            weakest = min(free, key=lambda place: made.solved.words[words[place]] * self._rng.uniform(1, 2))
            swapped = list(words)
            swapped[weakest] = self._fresh_word(
                len(words[weakest]), [*words[:weakest], *words[weakest + 1 :]]
            )
            other = self._solve(swapped, paths)
            if other.solved.counts.solution_count <= made.solved.counts.solution_count:
                words, made = swapped, other
        marks = {made.letters, made.letters[::-1], *([" ".join(sorted(words))] if needs_new_words else [])}
        if made.solved.counts.solution_count > self._most_solutions or marks & self._seen:
            return None
        self._seen |= marks
        self._uses.update(words)
        return made

    def _fresh_word(self, length: int, taken: Sequence[str]) -> str:
        """The least used of a few."""
        words = self._by_length[length]
        few = self._rng.sample(words, min(len(words), len(taken) + 2))
        return min((word for word in few if word not in taken), key=self._uses.__getitem__)

    def _solve(self, words: Sequence[str], paths: Sequence[Sequence[int]]) -> Made:
        at = {
            cell: letter
            for word, path in zip(words, paths, strict=True)
            for letter, cell in zip(word, path, strict=True)
        }
        letters = "".join(at[cell] for cell in range(SHAPE.cell_count))
        return Made(letters, self._solver.solve(letters), tuple(sorted(words)))


def _along_the_rows(cell: int) -> tuple[int, int]:
    row, column = divmod(cell, COLUMNS)
    return row, -column if row % 2 else column


def _bends(path: Sequence[int]) -> bool:
    return len(path) == SHORTEST_WORD or len({after - before for before, after in pairwise(path)}) > 1


def _check_theme(theme: Sequence[str], word_list: WordList, most_solutions: int) -> None:
    words = set(word_list.words) if theme else set()
    if (total := sum(map(len, theme))) > SHAPE.cell_count:
        raise InputError(f"The theme words have {total} letters, and a board has {SHAPE.cell_count}.")
    for word in theme:
        if not SHORTEST_WORD <= len(word) <= LONGEST_WORD:
            raise InputError(
                f"A word on the board has {SHORTEST_WORD} to {LONGEST_WORD} letters, unlike {word}."
            )
        if word not in words:
            raise InputError(f"{word} is not in {word_list.name}. Add it with: puzzle-archive words edit")
        if most_solutions == 1 and (parts := next((p for p in _splits(word, words) if len(p) > 1), None)):
            raise InputError(
                f"The cells of {word} also spell {' and '.join(parts)}, so no board with it has just one "
                "solution. Raise --most-solutions."
            )


def _splits(letters: str, words: Collection[str]) -> Iterator[tuple[str, ...]]:
    if not letters:
        yield ()
    for length in range(SHORTEST_WORD, len(letters) + 1):
        for word in (letters[:length], letters[:length][::-1]):
            if word in words:
                yield from ((word, *rest) for rest in _splits(letters[length:], words))


def _best_plans(theme: list[int], supply: dict[int, int]) -> list[tuple[int, ...]]:
    """The lengths of the words that can fill the rest of a board, with as many wishes met as can be."""
    plans = list(_sums(SHAPE.cell_count - sum(theme), LONGEST_WORD, supply))
    if not plans:
        raise InputError(
            f"The {sum(supply.values()):,} usable words cannot fill {SHAPE.cell_count - sum(theme)} cells "
            f"with words of {SHORTEST_WORD} to {LONGEST_WORD} letters, none twice. "
            "Give more words, or other theme words."
        )

    def wishes(plan: tuple[int, ...]) -> tuple[bool, ...]:
        lengths = [*theme, *plan]
        is_mixed = len(set(lengths)) >= 3 and lengths.count(SHORTEST_WORD) <= 2
        return 5 <= len(lengths) <= 8, max(lengths) >= _LONG_WORD, is_mixed

    best = max(map(wishes, plans))
    return [plan for plan in plans if wishes(plan) == best]


def _sums(total: int, longest: int, supply: dict[int, int]) -> Iterator[tuple[int, ...]]:
    if total == 0:
        yield ()
    elif longest >= SHORTEST_WORD:
        for count in range(min(supply.get(longest, 0), total // longest) + 1):
            yield from (
                (longest,) * count + rest for rest in _sums(total - count * longest, longest - 1, supply)
            )
