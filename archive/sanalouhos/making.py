"""Make boards that have few solutions.

A random path through all cells is cut into words, which gives one solution. While there are too many, the
word that the other solutions most often do without is swapped for another of its length.
"""

import random
from collections import Counter, deque
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from itertools import chain, groupby, islice

from archive.errors import InputError, LimitError
from archive.formatting import plural
from archive.levels import ANY, EASY, HARD, MEDIUM, checked_level, level_on
from archive.sanalouhos.board import SHAPE, SHORTEST_WORD, level_of, suits
from archive.sanalouhos.covers import MOST_TRIES
from archive.sanalouhos.laying import Snake, lengths_that_fill, letters_of
from archive.sanalouhos.solver import SolvedBoard, Solver
from archive.tracing.lines import spells_in_a_line
from archive.words import WordList
from archive.words.blocklist import blocked_words

LONGEST_WORD = 10
MOST_LAYOUTS = 150
"""Tried for one board."""
BOARDS_OF_REST = 180
"""A word is avoided for so many boards. A longer rest would leave only the words that are hard to lay."""

_FIRST_TRIES = 100_000
_SWAPS = 12
_LONG_WORD = 8
_EASIER = {MEDIUM: (EASY,), HARD: (EASY, MEDIUM)}
_MOST_TOO_EASY = 5


@dataclass(frozen=True)
class Made:
    letters: str
    solved: SolvedBoard
    words: tuple[str, ...]
    """The words that were laid, in alphabetical order."""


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
        earlier: Iterable[Sequence[str]] = (),
    ) -> None:
        """Every board has the `theme` words. Its other words come from `using`, if that is given.

        No board repeats an earlier one. `avoided` names more: by their letters, or by their words, sorted
        and joined with spaces. `earlier` has the words of the boards before these, the latest last.
        """
        self._solver = Solver(word_list, starts_uncompiled=False)
        self._seen = set(avoided)
        self._theme = list(dict.fromkeys(theme))
        self._most_solutions = most_solutions
        self._frequencies = frequencies or {}
        self._seed = seed
        self._listed = set(word_list.words)
        check_theme(self._theme, word_list, most_solutions)
        self._blocked = blocked_words(word_list.language).difference(self._theme)
        usable = self._listed.intersection(word_list.words if using is None else using)
        usable -= word_list.never_laid.union(self._theme)
        self._usable = [
            word for word in word_list.words if word in usable and SHORTEST_WORD <= len(word) <= LONGEST_WORD
        ]
        self._layers: dict[str, _Layer] = {}
        self._resting = deque(earlier, BOARDS_OF_REST)

    def make(self, level: str = ANY) -> Made:
        level = level_on(checked_level(level), None)
        if level not in self._layers:
            self._layers[level] = self._layer_at(level)
        layer = self._layers[level]
        layer.uses = Counter(chain.from_iterable(self._resting))
        made = self._nearest_to(level, self._new_boards(layer))
        self._seen |= {made.letters, made.letters[::-1], " ".join(made.words)}
        self._resting.append(made.words)
        return made

    def _nearest_to(self, level: str, boards: Iterator[Made]) -> Made:
        """Pass over a few boards that meet an easier level. A small list may have no others."""
        too_easy = None
        for made in islice(boards, _MOST_TOO_EASY):
            if level_of(made.words, self._frequencies) not in _EASIER.get(level, ()):
                return made
            too_easy = too_easy or made
        if too_easy:
            return too_easy
        raise InputError(
            f"{MOST_LAYOUTS} tries gave no new board with up to {plural(self._most_solutions, 'solution')}. "
            "The words are too few, or too alike. Give more, or fewer theme words, or allow more solutions."
        )

    def _layer_at(self, level: str) -> "_Layer":
        words = [word for word in self._usable if suits(level, word, self._frequencies)]
        if self._most_solutions == 1 and level != ANY:
            words = [word for word in words if not _other_reading(word, self._listed)]
        rng = random.Random(None if self._seed is None else f"{self._seed}/{level}")
        return _Layer({word: _looseness(word, self._listed) for word in words}, self._theme, rng)

    def _new_boards(self, layer: "_Layer") -> Iterator[Made]:
        """A board that is slow to solve seldom has few solutions, so the first layouts get little time."""
        for tried in range(MOST_LAYOUTS):
            with suppress(LimitError):
                made = self._repaired(layer, min(_FIRST_TRIES << tried // 8, MOST_TRIES))
                marks = {made.letters, made.letters[::-1]}
                if tried < MOST_LAYOUTS // 2:
                    marks.add(" ".join(made.words))
                if self._is_fit(made) and not marks & self._seen:
                    yield made

    def _is_fit(self, made: Made) -> bool:
        has_few_solutions = made.solved.counts.solution_count <= self._most_solutions
        return has_few_solutions and not spells_in_a_line(made.letters, SHAPE, self._blocked)

    def _repaired(self, layer: "_Layer", most_tries: int) -> Made:
        words, paths = layer.lay_out()
        made = self._solve(words, paths, most_tries)
        for _ in range(_SWAPS):
            free = [place for place, word in enumerate(words) if word not in self._theme]
            if made.solved.counts.solution_count <= self._most_solutions or not free:
                break
            weakest = min(free, key=lambda place: made.solved.words[words[place]] * layer.rng.uniform(1, 2))
            before, after = words[:weakest], words[weakest + 1 :]
            swapped = [*before, layer.fresh_word(len(words[weakest]), before + after), *after]
            other = self._solve(swapped, paths, most_tries)
            if other.solved.counts.solution_count <= made.solved.counts.solution_count:
                words = swapped
                made = other
        return made

    def _solve(self, words: Sequence[str], paths: Sequence[Sequence[int]], most_tries: int) -> Made:
        letters = letters_of(words, paths)
        return Made(letters, self._solver.solve(letters, most_tries=most_tries), tuple(sorted(words)))


class _Layer:
    """It draws words at random, and lays them."""

    def __init__(self, looseness: dict[str, int], theme: list[str], rng: random.Random) -> None:
        self._looseness = looseness
        self._theme = theme
        self.rng = rng
        self.uses = Counter[str]()
        self._by_length = {length: list(some) for length, some in groupby(sorted(looseness, key=len), len)}
        self._plans = _best_plans(list(map(len, theme)), {n: len(w) for n, w in self._by_length.items()})
        self._snake = Snake(rng)

    def lay_out(self) -> tuple[list[str], list[list[int]]]:
        words = list(self._theme)
        for length in self.rng.choice(self._plans):
            words.append(self.fresh_word(length, words))
        return words, self._snake.lay(words)

    def fresh_word(self, length: int, taken: Sequence[str]) -> str:
        """Take the least used of a few in the latest boards, and of those the least loose."""
        words = self._by_length[length]
        few = self.rng.sample(words, min(len(words), len(taken) + 2))
        return min(
            (word for word in few if word not in taken),
            key=lambda word: (self.uses[word], self._looseness[word]),
        )


def check_theme(theme: Sequence[str], word_list: WordList, most_solutions: int) -> None:
    if (total := sum(map(len, theme))) > SHAPE.cell_count:
        raise InputError(f"The theme words have {total} letters, and a board has {SHAPE.cell_count}.")
    for word in theme:
        if reason := why_not_laid(word, word_list, most_solutions):
            raise InputError(reason)


def why_not_laid(word: str, word_list: WordList, most_solutions: int) -> str | None:
    if not SHORTEST_WORD <= len(word) <= LONGEST_WORD:
        return f"A word on the board has {SHORTEST_WORD} to {LONGEST_WORD} letters, unlike {word}."
    if word not in word_list.words:
        return f"{word} is not in {word_list.name}. Add it with: puzzle-archive words edit"
    if most_solutions == 1 and (parts := _other_reading(word, word_list.words)):
        return (
            f"The cells of {word} also spell {' and '.join(parts)}, so no board with it has just one "
            "solution. Raise --most-solutions."
        )
    return None


def _looseness(word: str, words: Collection[str]) -> int:
    """In how many ways it can lend letters to a neighbour and stay a word. Each invites a second solution."""
    return sum(
        part in words for part in (word[1:], word[2:], word[:-1], word[:-2]) if len(part) >= SHORTEST_WORD
    )


def _other_reading(word: str, words: Collection[str]) -> tuple[str, ...]:
    """Other words that cover its cells however it is laid, such as `cat` and `nip` for `catnip`."""
    return next((parts for parts in _splits(word, words) if parts != (word,)), ())


def _splits(letters: str, words: Collection[str]) -> Iterator[tuple[str, ...]]:
    if not letters:
        yield ()
    for length in range(SHORTEST_WORD, len(letters) + 1):
        for word in (letters[:length], letters[:length][::-1]):
            if word in words:
                yield from ((word, *rest) for rest in _splits(letters[length:], words))


def _best_plans(theme: list[int], supply: dict[int, int]) -> list[tuple[int, ...]]:
    """The lengths of the words that can fill the rest of a board, with as many wishes met as can be."""
    plans = list(lengths_that_fill(SHAPE.cell_count - sum(theme), LONGEST_WORD, supply))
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
