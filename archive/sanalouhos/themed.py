"""A *themed* board is covered by words of its theme. Its day keeps their cells, as other covers may exist."""

import random
from collections.abc import Callable, Collection, Iterator, Set
from contextlib import suppress
from dataclasses import replace

from archive.days.values import Day, Words
from archive.errors import LimitError
from archive.sanalouhos.board import SHAPE
from archive.sanalouhos.laying import Snake, letters_of
from archive.sanalouhos.own_words import solve_with
from archive.sanalouhos.results import MOST_STORED_SOLUTIONS, Placement, Solution
from archive.sanalouhos.theming import Choice
from archive.tracing.lines import spells_in_a_line

_LAYOUTS = 120
_LAYOUTS_COMPARED = 5
_STORED_SOLUTIONS = 10
_NEIGHBOURS = SHAPE.neighbours()

WordsOn = Callable[[str], tuple[Words, int]]
"""It gives a board's words and its number of solutions."""


def laid_solution(day: Day) -> Solution:
    """Give the theme's words on their own cells. A board without a theme has none."""
    paths = map(tuple, day.content.get("laid", ()))
    return tuple(Placement("".join(day.puzzle[cell] for cell in path), path) for path in paths)


def stored_solution_limit(day: Day) -> int:
    """A themed board has hundreds of chance covers, which are counted but hardly worth keeping."""
    return _STORED_SOLUTIONS if day.theme else MOST_STORED_SOLUTIONS


def themed_board(
    choice: Choice, words_on: WordsOn, blocked: Set[str], used: Collection[str], rng: random.Random
) -> Day | None:
    """Of a few layouts, take the one that has the fewest other covers."""
    found = []
    for letters, laid in _layouts(list(choice.words), blocked, used, rng):
        with suppress(LimitError):
            words, solution_count = words_on(letters)
            found.append((solution_count, letters, words, laid))
        if len(found) == _LAYOUTS_COMPARED:
            break
    if not found:
        return None
    _, letters, words, laid = min(found)
    content: dict[str, object] = {"laid": laid, "is_sly": choice.is_sly}
    return Day(letters, words, content=content, theme=choice.title, theme_words=choice.words)


def _layouts(
    words: list[str], blocked: Set[str], used: Collection[str], rng: random.Random
) -> Iterator[tuple[str, list[list[int]]]]:
    """As long as such layouts turn up, each word can be traced on one set of cells only."""
    snake = Snake(rng)
    has_had_a_clear_one = False
    for tried in range(_LAYOUTS):
        paths = snake.lay(words)
        letters = letters_of(words, paths)
        is_clear = all(len(_cell_sets(word, letters)) == 1 for word in words)
        has_had_a_clear_one |= is_clear
        is_clear_enough = is_clear or (tried > _LAYOUTS * 3 // 4 and not has_had_a_clear_one)
        if is_clear_enough and letters not in used and not spells_in_a_line(letters, SHAPE, blocked):
            yield letters, [path for _, path in sorted(zip(words, paths, strict=True))]


def with_more_words(day: Day, more: Set[str]) -> Day:
    """Give the day those of these words that are on its board."""
    if not more - {*day.words}:
        return day
    return replace(day, words=tuple(solve_with(day.puzzle, tuple(sorted({*day.words, *more}))).words))


def _cell_sets(word: str, letters: str) -> set[frozenset[int]]:
    paths: list[tuple[int, ...]] = [(cell,) for cell, letter in enumerate(letters) if letter == word[0]]
    for letter in word[1:]:
        paths = [
            (*path, cell)
            for path in paths
            for cell in _NEIGHBOURS[path[-1]]
            if letters[cell] == letter and cell not in path
        ]
    return set(map(frozenset, paths))
