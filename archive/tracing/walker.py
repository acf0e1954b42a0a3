"""Trace one board in plain Python. It needs no trie, and is done before the compiled tracer has loaded."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence

from archive.errors import LimitError
from archive.tracing.shape import Shape

Path = tuple[int, ...]


def word_paths(
    words: Sequence[str], letters: str, shape: Shape, most_steps: int
) -> Iterator[tuple[int, Path]]:
    """Each path that spells one of the sorted words, with that word's number. They come in order."""
    backwards = [cells[::-1] for cells in shape.neighbours()]
    firsts: dict[str, int | None] = {}
    stack: list[tuple[str, Path]] = [(letters[cell], (cell,)) for cell in reversed(range(len(letters)))]
    while stack:
        start, path = stack.pop()
        if start not in firsts:
            number = bisect_left(words, start)
            firsts[start] = number if number < len(words) and words[number].startswith(start) else None
        if (first := firsts[start]) is None:
            continue
        if (most_steps := most_steps - 1) < 0:
            raise LimitError("The board has too many paths to walk.")
        if words[first] == start:
            yield first, path
        stack += [(start + letters[cell], (*path, cell)) for cell in backwards[path[-1]] if cell not in path]
