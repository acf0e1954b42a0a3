"""A day of the Bee as a sheet."""

import math
from collections.abc import Iterator, Sequence

from archive.bee import Puzzle, rules_named
from archive.export.sheets.sheet import Picture, Sheet, ring, tile
from archive.translation import Language, capitals, translatable

_RADIUS = 31
_STEP = 58
"""Of a cell, and from the middle cell to the others."""
_GOALS = {"Nice": translatable("Bud"), "Great": translatable("Flower"), "Genius": translatable("Garden")}
"""Readers get our own names for these ranks, as on the site."""


def sheet_of(puzzle: Puzzle, bonus_words: Sequence[str], language: Language, spelling: str) -> Sheet:
    centre, *others = list(capitals(puzzle.name, spelling))
    totals = language.gettext(
        "Words: {words}. Pangrams: {pangrams}. Points: {points}.",
        words=puzzle.answer_count,
        pangrams=puzzle.pangram_count,
        points=puzzle.points,
    )
    star = language.gettext("A star marks a pangram.")
    return Sheet(
        picture=_hive(centre, others),
        rows=[" ".join([*others[: len(others) // 2], f"[{centre}]", *others[len(others) // 2 :]])],
        rules=[" ".join(_rules(puzzle, language, spelling))],
        notes=[totals, *_goals(puzzle, language)],
        answers=[f"{answer.word}*" if answer.is_pangram else answer.word for answer in puzzle.answers],
        answer_notes=[totals, star, *_bonus_note(bonus_words, language)],
        answer_caption=star,
    )


def _bonus_note(words: Sequence[str], language: Language) -> Iterator[str]:
    if words:
        yield language.gettext("Some of the bonus words: {words}.", words=", ".join(words))


def _rules(puzzle: Puzzle, language: Language, spelling: str) -> Iterator[str]:
    rules = rules_named(puzzle.rules)
    yield language.gettext(
        "Make words of {length} letters or more. Each must use the centre letter, and letters may repeat.",
        length=rules.shortest_word,
    )
    if rules.scores_length:
        yield language.gettext(
            "A word of {length} letters scores 1 point, and a longer one a point a letter.",
            length=rules.shortest_word,
        )
    else:
        yield language.gettext("A word scores 1 point.")
    yield language.gettext("A pangram uses every letter, and scores {bonus} more.", bonus=rules.pangram_bonus)
    yield from language.note_on(spelling)


def _goals(puzzle: Puzzle, language: Language) -> Iterator[str]:
    if puzzle.ranks:
        goals = [
            f"{language.gettext(name)} {language.number(puzzle.ranks[rank])}" for rank, name in _GOALS.items()
        ]
        yield language.gettext("Points to aim for: {ranks}.", ranks=", ".join(goals))


def _hive(centre: str, others: list[str]) -> Picture:
    middle = _STEP + _RADIUS
    marks = tile((middle, middle), centre, _RADIUS, 6, is_black=True)
    for point, letter in zip(ring((middle, middle), _STEP, len(others), -math.pi / 2), others, strict=True):
        marks += tile(point, letter, _RADIUS, 6, is_black=False)
    return Picture(2 * middle, 2 * middle, marks)
