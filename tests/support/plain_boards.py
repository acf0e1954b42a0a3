"""The plain twins of Boggle and Sanalouhos."""

import itertools
import re
from functools import cache


@cache
def _touching(sides):
    points = list(itertools.product(*map(range, sides)))
    return [
        [
            cell
            for cell, other in enumerate(points)
            if max(abs(a - b) for a, b in zip(point, other, strict=True)) == 1
        ]
        for point in points
    ]


def prefixes_of(words):
    return {word[:length] for word in words for length in range(1, len(word) + 1)}


def word_paths(tiles, sides, words, prefixes=None):
    """Every (word, path) on the board."""
    touching, prefixes = _touching(sides), prefixes or prefixes_of(words)

    def extend(path, text):
        if text in words:
            yield text, path
        for cell in touching[path[-1]]:
            if cell not in path and text + tiles[cell] in prefixes:
                yield from extend((*path, cell), text + tiles[cell])

    return [found for cell, tile in enumerate(tiles) for found in extend((cell,), tile)]


def solutions(letters, sides, words, prefixes=None):
    """Every Sanalouhos solution, as a set of (word, cells)."""
    placements = {
        (word, frozenset(path))
        for word, path in word_paths(letters, sides, words, prefixes)
        if len(word) >= 3
    }

    def cover(free, candidates):
        if not free:
            yield frozenset()
            return
        lowest = min(free)
        for word, cells in candidates:
            if lowest in cells:
                apart = [other for other in candidates if other[1].isdisjoint(cells)]
                yield from (rest | {(word, cells)} for rest in cover(free - cells, apart))

    return list(cover(frozenset(range(len(letters))), placements))


def boggle(letters, sides, words, rules, prefixes=None, plain_q=False):
    """A board's words, with their points. No word has a `#`, so a blank needs no code."""
    q = "q" if plain_q or rules == "cube" else "qu"
    tiles = [bracketed or bare.replace("q", q) for bracketed, bare in re.findall(r"\[(.+?)\]|(.)", letters)]
    found = word_paths(tiles, sides, words, prefixes)
    if rules == "cube":
        return {word: 1 for word, _ in found}
    return {word: {3: 1, 4: 1, 5: 2, 6: 3, 7: 5}.get(len(word), 11) for word, _ in found if len(word) >= 3}
