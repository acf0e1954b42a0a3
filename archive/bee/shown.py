"""All of a list's puzzles as readers get them: without the hidden words, and with totals that agree."""

from collections.abc import Iterator
from functools import cached_property

from sqlalchemy import Connection

from archive import stored_words
from archive.bee import Puzzle, queries, rules_named
from archive.bee.picking import Filter
from archive.bee.stats import Stats, WordRow, stats_of
from archive.days.vocabulary import Vocabulary
from archive.words import WordList


class ShownBuild:
    """Nothing is worked out until it is asked for."""

    def __init__(self, connection: Connection, build: queries.Build) -> None:
        self._connection = connection
        self.build = build
        self._stored = stored_words.require(connection, build.word_list)
        self._vocabulary = Vocabulary(connection, build.word_list)
        self._hidden = self._vocabulary.hidden

    @property
    def content(self) -> object:
        """All that it depends on."""
        recipe = self._stored.recipe
        return self.build.rules, self.build.size, self._stored.digest, recipe.language, sorted(self._hidden)

    @property
    def quiet_words(self) -> tuple[str, ...]:
        return tuple(word for word in self._whole_list.words if word in self._vocabulary.quiet)

    @cached_property
    def _whole_list(self) -> WordList:
        return stored_words.load(self._connection, self._stored)

    @cached_property
    def word_list(self) -> WordList:
        whole = self._whole_list
        return WordList(
            whole.name, tuple(word for word in whole.words if word not in self._hidden), whole.recipe
        )

    def names(self, wanted: Filter | None = None) -> list[str]:
        """Sorted. A filter goes by the whole list."""
        shown = [row.name for row in self._rows[0]]
        return sorted({*shown} & {*queries.names(self._connection, self.build, wanted)}) if wanted else shown

    def stats(self, limit: int) -> Stats:
        return stats_of(self.build, *self._rows, limit)

    def every_puzzle(self) -> Iterator[Puzzle]:
        """In no set order. A puzzle that needs a hidden word to be valid is left out."""
        rules = rules_named(self.build.rules)
        for puzzle in queries.every_puzzle(self._connection, self.build):
            shown = [answer for answer in puzzle.answers if answer.word not in self._hidden]
            if len(shown) == puzzle.answer_count:
                yield puzzle
            elif (smaller := Puzzle.with_answers(puzzle.name, rules, shown)).is_valid:
                yield smaller

    @cached_property
    def _rows(self) -> tuple[list[queries.PuzzleRow], list[WordRow]]:
        from archive.bee.generate import Hives

        build = self.build
        rules = rules_named(self.build.rules)
        hives = Hives(self.word_list, build.size)
        puzzles = hives.puzzles(rules)
        answers = hives.words(rules)
        columns = (puzzles.name, puzzles.letters, puzzles.answer_count, puzzles.pangram_count, puzzles.points)
        rows = [
            queries.PuzzleRow(build.word_list, build.rules, build.size, name, name[0], *rest)
            for name, *rest in zip(*(column.tolist() for column in columns), strict=True)
        ]
        return rows, list(map(WordRow, answers.word.tolist(), answers.puzzle_count.tolist()))
