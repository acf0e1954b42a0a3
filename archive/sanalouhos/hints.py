"""Hints, from the one that tells least to those that give a solution away."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass

from archive.sanalouhos.board import COLUMNS
from archive.sanalouhos.results import Solution
from archive.translation import capitals


@dataclass(frozen=True)
class Hint:
    kind: str
    """`fewest_words`, `start_cell`, `length` or `word`."""
    value: int | str
    text: str


def hints_for(solution: Solution, placed: Sequence[str] = ()) -> list[Hint]:
    """The number of words, and then three hints for each word that is not yet placed, longest first."""
    needs = "With those words, it takes" if placed else "The shortest solution has"
    return [
        Hint("fewest_words", len(solution), f"{needs} {len(solution)} words."),
        *_word_hints(solution, Counter(placed)),
    ]


def as_words(placed: Iterable[str]) -> tuple[str, ...]:
    """In lower case. One word, given for a row of them, is not taken letter by letter."""
    return tuple(word.lower() for word in ([placed] if isinstance(placed, str) else placed))


def holds_all(words: Iterable[str], placed: Iterable[str]) -> bool:
    return Counter(placed) <= Counter(words)


def _word_hints(solution: Solution, placed: Counter[str]) -> Iterator[Hint]:
    for placement in sorted(solution, key=lambda placement: -len(placement.word)):
        word = placement.word
        start = placement.path[0]
        if placed[word]:
            placed[word] -= 1
            continue
        row, column = divmod(start, COLUMNS)
        yield Hint(
            "start_cell",
            start,
            f"A word starts at the {capitals(word[0])} in row {row + 1}, column {column + 1}.",
        )
        yield Hint("length", len(word), f"It has {len(word)} letters.")
        yield Hint("word", word, f"It is {capitals(word)}.")
