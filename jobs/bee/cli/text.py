"""Bee results as lines for people."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from itertools import groupby
from typing import TYPE_CHECKING

from archive.bee import Hints, Puzzle
from archive.bee.history import Comparison
from archive.bee.queries import Build, PuzzleRow, WordPuzzles
from archive.formatting import plural
from archive.translation import capitals
from jobs.cli.output import bold, chart, table

if TYPE_CHECKING:
    from archive.bee.stats import Stats

_WIDTH = 79


def build_summary(build: Build) -> dict[str, object]:
    return {key: value for key, value in vars(build).items() if not key.endswith("id")}


def build_lines(builds: Iterable[Build]) -> Iterator[str]:
    rows = [
        (build.word_list, build.rules, build.size, build.puzzle_count, build.answer_count) for build in builds
    ]
    return table(["word list", "rules", "size", "Bee puzzles", "answers"], rows)


def puzzle_lines(puzzle: Puzzle, *, with_answers: bool = True) -> Iterator[str]:
    yield from _heading(puzzle)
    if puzzle.ranks:
        yield ""
        ranks = ", ".join(f"{rank} {points}".replace(" ", "~") for rank, points in puzzle.ranks.items())
        yield from (line.replace("~", " ") for line in textwrap.wrap(ranks, _WIDTH))
    if with_answers and puzzle.answers:
        yield ""
        rows = [
            (answer.word, answer.points, "pangram" if answer.is_pangram else "") for answer in puzzle.answers
        ]
        yield from table(["answer", "points", ""], rows)


def hint_lines(puzzle: Puzzle, hints: Hints) -> Iterator[str]:
    yield from _heading(puzzle)
    yield plural(hints.perfect_pangram_count, "perfect pangram") + (", BINGO" if hints.is_bingo else "")
    if not hints.answer_count:
        return
    rows = [
        [letter, *(lengths.get(length, "-") for length in hints.by_length), hints.by_letter[letter]]
        for letter, lengths in hints.by_letter_and_length.items()
    ]
    totals = ["total", *hints.by_length.values(), hints.answer_count]
    yield ""
    yield from table(["", *map(str, hints.by_length), "total"], [*rows, totals])
    yield ""
    for _, starts in groupby(hints.by_two_letters.items(), lambda item: item[0][0]):
        yield "  ".join(f"{start}-{count}" for start, count in starts)


def ranking_lines(rows: Sequence[PuzzleRow]) -> Iterator[str]:
    cells = [(row.name, row.points, row.answer_count, row.pangram_count) for row in rows]
    return table(["puzzle", "points", "answers", "pangrams"], cells)


def word_lines(found: WordPuzzles, own: Sequence[date], real: Sequence[date]) -> Iterator[str]:
    yield bold(f"{found.word} answers {plural(found.puzzle_count, 'puzzle')}")
    yield from textwrap.wrap(" ".join(found.puzzles), _WIDTH)
    yield from day_lines("In this archive's daily Bee", own)
    yield from day_lines("Accepted in the real Bee", real)


def day_lines(title: str, days: Sequence[date]) -> list[str]:
    text = f"{title} on {plural(len(days), 'day')}: {', '.join(map(str, days))}"
    return ["", *textwrap.wrap(text, _WIDTH, break_on_hyphens=False)] if days else []


def comparison_lines(word_list: str, found: Comparison) -> Iterator[str]:
    yield bold(f"{word_list} against {plural(found.day_count, 'real day')}")
    exact = plural(found.exact_day_count, "day")
    yield f"Precision {found.precision:.3%}, recall {found.recall:.3%}, {exact} exact"
    for title, misses in (("it lacks", found.missing), ("it wrongly has", found.extra)):
        if misses:
            yield from ("", *table([title, "days"], [(miss.word, miss.day_count) for miss in misses]))


def stats_lines(stats: "Stats") -> Iterator[str]:
    yield bold(f"{stats.word_list}, {stats.rules} rules, size {stats.size}")
    yield (
        f"{plural(stats.puzzle_count, 'puzzle')}, {plural(stats.answer_count, 'answer')} "
        f"({plural(stats.word_count, 'distinct word')}), {plural(stats.points, 'point')}"
    )
    if not stats.puzzle_count:
        return
    for title, puzzles in (("Best", stats.most_points), ("Worst", stats.fewest_points)):
        yield from ("", bold(f"{title} puzzles"), *ranking_lines(puzzles))
    for title, words in (
        ("Longest", stats.longest_answers),
        ("Most popular", stats.most_popular_words),
        ("Least popular", stats.least_popular_words),
    ):
        rows = [(row.word, len(row.word), row.puzzle_count) for row in words]
        yield from ("", bold(f"{title} answers"), *table(["word", "letters", "puzzles"], rows))
    bins = [(f"{bar.min_points}-{bar.max_points}", bar.puzzle_count) for bar in stats.histogram]
    yield from ("", *chart(["points", "puzzles"], bins, commas=True))


def _heading(puzzle: Puzzle) -> Iterator[str]:
    yield (
        bold(f"[{capitals(puzzle.centre)}] {' '.join(capitals(puzzle.name[1:]))}")
        + f"   {puzzle.name}, {puzzle.rules} rules"
    )
    yield ", ".join(
        [
            plural(puzzle.answer_count, "answer"),
            plural(puzzle.points, "point"),
            plural(puzzle.pangram_count, "pangram"),
        ]
    )
    if puzzle.faults:
        yield f"Not a valid puzzle: {'; '.join(puzzle.faults)}."
