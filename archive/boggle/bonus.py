"""Find a wide dictionary's words on a day's board. This needs no compiled code, so an export loads none."""

from collections.abc import Iterator

from archive.boggle.daily import Board, shortest_word
from archive.days.values import Day
from archive.words import WordList


class BonusFinder:
    def __init__(self, word_list: WordList) -> None:
        self._words = set(word_list.words)
        self._starts: set[str] = set()
        for word in word_list.words:
            start = word[:-1]
            while start and start not in self._starts:
                self._starts.add(start)
                start = start[:-1]

    def __call__(self, day: Day) -> Iterator[str]:
        board = Board.of(day.puzzle)
        tiles = board.tiles
        neighbours = [
            [(1 << cell, cell, tiles[cell]) for cell in cells] for cells in board.shape.neighbours()
        ]
        shortest = shortest_word(board.shape)
        paths = [(tile, cell, 1 << cell) for cell, tile in enumerate(tiles)]
        while paths:
            steps = [
                (spelled + tile, cell, used | bit)
                for spelled, last, used in paths
                for bit, cell, tile in neighbours[last]
                if not used & bit
            ]
            yield from (word for word, _, _ in steps if word in self._words and len(word) >= shortest)
            paths = [step for step in steps if step[0] in self._starts]
