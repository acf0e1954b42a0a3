"""The gallery of the best stored boards."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from sqlalchemy import Connection

from archive import stored_words
from archive.boggle import queries
from archive.boggle.results import Score
from archive.boggle.rules import RULES
from archive.boggle.tiles import BLANK, tiles_of
from archive.days.vocabulary import Vocabulary
from archive.export.site.pages import MenuEntry, Pages, Source, Values
from archive.tracing.shape import Shape
from archive.translation import translatable


def add_pages(pages: Pages, source: Source, entry: MenuEntry) -> MenuEntry:
    connection = source.connection
    route = "boggle/index.html"
    counts = queries.collections(connection)
    if not counts:
        return entry
    pages.page(
        route, "boggle/index.html", {"collections": [_shown(connection, *item) for item in counts.items()]}
    )
    return replace(
        entry,
        link=entry.link or route,
        others={**entry.others, route: translatable("The best boards")},
        word_lists={*entry.word_lists, *(found.word_list for found in counts)},
    )


def _shown(connection: Connection, collection: queries.Collection, count: int) -> Values:
    rules = RULES[collection.rules]

    hidden = Vocabulary(connection, collection.word_list).hidden
    best = []
    for stored in queries.best(connection, collection):
        every = queries.answers(connection, collection, stored.letters)
        answers = {word: points for word, points in every.items() if word not in hidden}
        score = Score(stored.letters, len(answers), sum(answers.values()))
        best.append((score, tiles_of(score.letters, rules), answers))
    best.sort(key=lambda board: -board[0].points)
    used = {tile for _, tiles, _ in best for tile in tiles}
    return {
        "count": count,
        "lang": stored_words.language_of(connection, collection.word_list),
        "sides": Shape.parse(collection.shape).sides,
        "has_long_tiles": any(len(tile) > 1 for tile in used),
        "has_blanks": BLANK in used,
        "scale": _scale(rules.points_by_length),
        "best": best,
    }


def _scale(points_by_length: Sequence[int]) -> list[tuple[int, int | None, int]]:
    """The shortest and the longest word that get each number of points. The last has no longest."""
    steps = [
        length for length, (before, points) in enumerate(pairwise(points_by_length), 1) if points != before
    ]
    ends = [*(length - 1 for length in steps[1:]), None]
    return [(first, last, points_by_length[first]) for first, last in zip(steps, ends, strict=True)]
